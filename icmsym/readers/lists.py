"""A LIST on the command line: `5k,3k,2k`, `"5,000 3,000"`, `"50, 30, 20"`."""

import os
import re

from icmsym.base.amounts import CURRENCY, is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry, check_count, check_fractions

LOST_GROUP = re.compile(r"0\d\d(?!\d)")
_ENDING = rf"(?:\.\d+)?[km]?(?:{CURRENCY})?"
# `5,500,3,250` and `900,1,500`, but not `169,301,817` or `500,50,200`.
_MAY_BE_GROUPED = re.compile(
    rf"(?:{CURRENCY})?(?:(?:\d{{3}},)++(?=[1-9],))?"
    rf"[1-9]\d?,\d{{3}}{_ENDING}(?:,(?:\d\d?,)?\d{{3}}{_ENDING})*+",
    re.IGNORECASE,
)
_LOOSE_SYMBOL = re.compile(rf"(?<=\d) (?=(?:[%km]|bb|{CURRENCY})(?:[,;]|$| \d))", re.IGNORECASE)


def split_list(text: str, what: str, count: int | None = None) -> list[str]:
    """Split at spaces and semicolons if there are any, and otherwise at commas.

    Where the `count` of amounts is known, it settles what `50,100` or `50/100` is.

    >>> split_list("1,500 -2k", "--outcome"), split_list("50,100", "--blinds", 2)
    (['1,500', '-2k'], ['50', '100'])
    """
    text = re.sub(r"\s+", " ", text, flags=re.ASCII).strip()
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1].strip()
    text = _LOOSE_SYMBOL.sub("", text).rstrip(",; ")
    if not text:
        raise InputError(f"{what} is empty; give a list such as 50,30,20")
    for piece in text.split(";") if ";" in text else ():
        if re.search(r"\d \d", piece) and is_amount(piece):
            raise InputError(
                f"{what}: {quoted(piece.strip())} may be one number or several; "
                "leave out the space, or put a semicolon there"
            )
    items = re.split(r" ?[,;] | ?;| " if re.search("[ ;]", text) else ",", text)
    check_count(len(items), what)
    for item in _lost_parts(items, text):
        raise InputError(
            f"{what}: {quoted(item)} in {quoted(text)} looks like part of a larger number; "
            'write 5000,3000 or, with a space between the amounts, "5,000 3,000"'
        )
    if count is None:
        _check_commas(text, what)
        _check_dots(items, what)
        check_fractions([Entry(what, item) for item in items if is_amount(item)])
    return items


def _lost_parts(items: list[str], text: str) -> list[str]:
    """Items with a leading zero, and the bare halves of amounts in `$1,500,$900`."""
    bare = [item for item in items if item.isdigit() and item != "0"]
    signs = len(re.findall(CURRENCY, text))
    is_cut = signs > 1 and not re.search("[ ;]", text) and re.search(r"\d,\d{3}(?!\d)", text)
    return [item for item in items if re.match(r"0\d", item)] + (bare if is_cut else [])


def _check_commas(text: str, what: str) -> None:
    if _MAY_BE_GROUPED.fullmatch(text):
        grouped = re.sub(r"(?<=\d{3}),", " ", text)
        raise InputError(
            f"{what}: the commas in {quoted(text)} may separate amounts or group thousands; put "
            f"spaces between the amounts, as in {quoted(text.replace(',', ' '))} or "
            f"{quoted(grouped if ' ' in grouped else text.replace(',', ''))}"
        )


def _check_dots(items: list[str], what: str) -> None:
    """Beside `900`, `7.500` is likelier 7500 than 7.5, unless another item has decimals."""
    numbers = [re.sub(CURRENCY, "", item) for item in items]
    dotted = [number for number in numbers if "." in number]
    has_hundreds = any(re.fullmatch(r"\d{3}", number) for number in numbers)
    if dotted and has_hundreds and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", n) for n in dotted):
        raise InputError(
            f"{what}: the dot in {quoted(dotted[0])} may be a decimal point or group thousands; "
            f"write {dotted[0].replace('.', '')} or {dotted[0]}0"
        )


def names_file(text: str, what: str) -> bool:
    """Whether an option that takes a LIST or a FILE was given a file; `-` is standard input."""
    pieces = re.findall(r"[^\s,;()\[\]]+", text)
    if text == "-" or (not all(map(is_amount, pieces)) and os.path.exists(text)):  # noqa: PTH110
        return True
    if (pieces and not any(map(is_amount, pieces))) or re.search(r"\.[A-Za-z]{3,4}$", text):
        raise InputError(f"{what}: {quoted(text, 200)} is neither a file nor a list like 50,30,20")
    return False


def list_entries(text: str, what: str) -> list[Entry]:
    return [
        Entry(f"{what}, item {number}", item, dot_is_decimal=True)
        for number, item in enumerate(split_list(text, what), 1)
    ]
