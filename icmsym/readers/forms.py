"""The forms that a row can have. A form matches a whole row, and a table has one form.

A row is matched as a line of text in which a tab stands for a separator, or for a run of spaces.
"""

import re
from collections.abc import Sequence
from functools import cache

from icmsym.base.amounts import CURRENCY, UNIT

from .headings import PRIZES, called
from .places import PLACES

# In order of preference. Asides before and after the amount are left out, with a note.
FORMS = {
    "a seat line": r"seat \d+:\s(?P<login>.+)\s{in_brackets}(?P<after>,?\s\D*)?",
    "a seat, a name and an amount": (
        r"seat \d+(?::|\s{dash})\s{login}(?:,|\s{dash}|(?<=\D\)))\s{amount}"
    ),
    "an amount": "{amount}(?P<after>{again})?",
    "a place, a dash and an amount": r"(?!seat){rank}\s{dash}\s{share}{amount}{after}",
    "a place and an amount": "(?!seat){rank}{gap}{share}{amount}{after}",
    "a place, a name and an amount": "{rank}{gap}{name}{gap}{before}{amount}{after}",
    "a name and an amount": "{name}{gap}{before}{amount}{after}",
    "an amount and a name": r"{amount}{gap}(?!\d{{3}}){name}{after}",
    "a name and an amount in brackets": r"{name}\s{in_brackets}",
}

# A stack again, in big blinds.
BLINDS = r"\d[\d.,]*+ ?(?:bbs?|big blinds?)\b"
# After three digits, a slash before big blinds or a share is no fraction's.
_SLASH = rf"(?<=\d{{3}}|[\d.]\d[km]|\.\d\d|ips) ?/ ?(?={BLINDS}|[\d.,]++ ?%)"
# It finds where an amount ends. What the amount is worth, base/amounts.py says.
AMOUNT = (
    rf"[-+\u2212]?(?:(?:{CURRENCY}) ?-?)?(?:\.\d+|(?:[1-9]\d{{0,2}}(?:(?: \d{{3}}){{1,4}}|"
    r"(?:[.,'\u2019_]\d{2,3})*[.,'\u2019_]\d{3})|\d++)(?:[.,]\d++|\.)?)"
    rf"(?:e[-+]?\d+|(?!{_SLASH}) ?/ ?\d+)?(?: ?[km])?(?: ?(?:{UNIT}))?"
)
_DASH, _RANK = r"[-\u2013\u2014]", r"seat \d+|#?\d{1,6}(?:st|nd|rd|th)?[.)]?"
# A word of a typed name is no number, save in `Player 1`, and holds no separator.
_WORD = (
    rf"(?>(?!{AMOUNT}(?:[\s,:/]|$)|\( ?{AMOUNT} ?\)$)(?:\([^()]*\)|(?:player|seat) \d+(?=[\s:=,])"
    r"(?! 0\d\d)|(?:[^\s:=,;|]|[:=](?!\s|\D?\d))+))"
)
_TYPED_NAME = rf"[^:=\t,;|]+?(?=\s?[:=]\s?{AMOUNT}(?:\s|$))|{_WORD}(?:(?:[:,]| =)?\s{_WORD})*+"
_TYPED_GAP = rf"(?:\s?[:=]\s?|,?\s(?:{_DASH}\s)?)"
_SHARE = r"(?<!%\s)(?>[\d.,]+ ?%)(?!\s[\d.,]+ ?%)"
# A number that is long enough to be a stack, as a later word of a name.
NUMBER_IN_NAME = r"(?<!player)(?<!seat)\s\(?[^\s\d]?(?:\d[,.]?\d[,.]?\d|[\d.]+(?:[km]| ?bb)\b)"
_LOGIN = rf"(?P<login>(?:(?!{NUMBER_IN_NAME}|, \d+, \d).)+?)"
_FOOTNOTE = r"[*\u2020\u2021]{1,3}"
_AGAIN = rf"{_SLASH}(?:{BLINDS}|{_SHARE})| ?\((?:{BLINDS}|{_SHARE})\)"
_ANNOTATED = re.compile(rf"({AMOUNT})(?:{_FOOTNOTE}|{_AGAIN})", re.IGNORECASE)
_CELL = rf"(?!{AMOUNT}(?:\t|$))[^\t]++"


@cache
def patterns(*, typed: bool, of_prizes: bool) -> dict[str, re.Pattern[str]]:
    name, gap, remark = (_TYPED_NAME, _TYPED_GAP, r"\([^()]*\)") if typed else (_CELL, r"\t", _CELL)
    aside, amount = f"(?:{remark}|{_SHARE}|{BLINDS})", f"(?P<amount>{AMOUNT})"
    parts = {
        "rank": f"(?P<rank>{PLACES.pattern if of_prizes else _RANK})",
        "name": f"(?P<name>{name})",
        "login": _LOGIN,
        "again": _AGAIN,
        "before": f"(?P<before>(?:{aside}{gap}|{BLINDS} ?/ ?)*?)",
        "share": f"(?P<before>(?:{_SHARE}{gap})??)",
        "after": f"(?P<after>(?:(?:{gap}|{_SLASH}){aside})*)",
        "in_brackets": rf"\( ?{amount}(?<!bb)(?<!%)(?: in chips)?(?:, [^()]*bounty)? ?\)",
    }
    return {
        words: re.compile(form.format(**parts, amount=amount, gap=gap, dash=_DASH), re.IGNORECASE)
        for words, form in FORMS.items()
        if "login" not in form or (typed and not of_prizes)
    }


def pattern_under(headings: Sequence[str]) -> re.Pattern[str]:
    """A typed row with one named group for each heading."""
    places, part = called(PRIZES.labels, headings), f"{AMOUNT}(?:{_AGAIN})?|{_TYPED_NAME}"
    parts = (f"{PLACES.pattern}|{part}" if i in places else part for i in range(len(headings)))
    return re.compile(_TYPED_GAP.join(f"(?P<c{i}>{p})" for i, p in enumerate(parts)), re.IGNORECASE)


def bare_cell(cell: str) -> str:
    """An amount without the footnote's mark, the share or the big blinds that follow it."""
    found = cell[-1:] in "*\u2020\u2021)%bBsS" and _ANNOTATED.fullmatch(cell)
    return found[1] if found else cell


def typed_line(line: str) -> str:
    """Without its bullet, its closing punctuation, and the `t` that forums put before chips."""
    line = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3})", "'", line)  # Never a gap between cells.
    line = re.sub(r"\s\s+", "\t", re.sub(r"[^\S\t]", " ", line).strip())
    line = re.sub(r"(?:(?<=\()|(?<=\D: ))t(?=\d[\d,.]*\)?(?:$| \(| /))", "", line)
    return re.sub(rf"^[-*•]\s|\seach[,;.]?$|[,;.]$|(?<=[\d€]){_FOOTNOTE}(?=\t|$)", "", line)


def typed_name(text: str) -> str:
    return re.sub(rf'^"|"$|\s?{_DASH}$|:$', "", " ".join(text.split()))
