"""A LIST on the command line: `5k,3k,2k`, `"5,000 3,000"`, `"50, 30, 20"`."""

import re
from fractions import Fraction

from icmsym.base.amounts import CURRENCY, is_amount
from icmsym.base.errors import InputError, quoted

from .column import Entry, check_count, read_column

LOST_GROUP = re.compile(r"0\d\d(?!\d)")
_LOOSE_SYMBOL = re.compile(rf"(?<=\d) (?=(?:[%km]|bb|{CURRENCY})(?:[,;]|$| \d))", re.IGNORECASE)


def split_list(text: str, what: str) -> list[str]:
    """Split at spaces and semicolons if there are any, and otherwise at commas."""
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
    return items


def _lost_parts(items: list[str], text: str) -> list[str]:
    """Items with a leading zero, and the bare halves of amounts in `$1,500,$900`."""
    bare = [item for item in items if item.isdigit() and item != "0"]
    signs = len(re.findall(CURRENCY, text))
    is_cut = signs > 1 and not re.search("[ ;]", text) and re.search(r"\d,\d{3}(?!\d)", text)
    return [item for item in items if re.match(r"0\d", item)] + (bare if is_cut else [])


def comma_notes(text: str, what: str) -> list[str]:
    """`5,500,3,250` is four amounts, but may have been meant as two."""
    if not re.fullmatch(rf"(?:{CURRENCY})?\d\d?,\d{{3}}(,\d\d?,\d{{3}})*(,\d{{3}})*", text):
        return []
    first = text.partition(",")[0]
    return [f"{what}: each comma separates two amounts, so the first is {first}."]


def list_entries(text: str, what: str) -> list[Entry]:
    return [
        Entry(f"{what}, item {number}", item, dot_is_decimal=True)
        for number, item in enumerate(split_list(text, what), 1)
    ]


def parse_list(text: str, what: str) -> list[Fraction]:
    """Amounts of either sign. A list that is all in percent gives percentage points.

    >>> [int(amount) for amount in parse_list("1,500 -2k", "--outcome")]
    [1500, -2000]
    """
    return read_column(list_entries(text, what)).values
