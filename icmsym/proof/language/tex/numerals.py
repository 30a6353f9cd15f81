"""Numbers as they are typeset, and the powers that can be stated."""

import re

from icmsym.base.errors import quoted
from icmsym.proof.language.notation import ATOM, POWER, PRODUCT

from . import vocabulary as v
from .cursor import Cursor, two_readings
from .layout import Gap
from .runs import Piece

_PLAIN = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+")
# One comma before three digits is a decimal point in many countries, unless they are all zeros.
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}(?:(?: [0-9]{3})+|(?:,[0-9]{3}){2,}|,000|,[0-9]{3}(?=\.))(?:\.[0-9]+)?"
)


def number(signs: Cursor) -> Piece:
    start, pieces = signs.next, list[str]()
    signs.take(r"\$")
    while signs.next.text.isdecimal() or signs.next.text in (".", v.DIGIT_COMMA):
        sign = signs.pop()
        pieces.append(" " * bool(pieces and sign.gap == Gap.PRINTED) + sign.text.strip("{}"))
    typed = "".join(pieces)
    if not (_PLAIN.fullmatch(typed) or _GROUPED.fullmatch(typed)):
        raise start.error(
            f"{quoted(typed)} is not one plain number: a comma, a space or a point in it may "
            "part thousands, decimals or factors; write 1250, 1.25 or 2 \\cdot 3"
        )
    text = re.sub("[, ]", "", typed)
    e, sign, digit = (signs.ahead(n) for n in range(3))
    is_tight = not (e.gap or sign.gap or digit.gap)
    if e.text in ("e", "E") and sign.text in ("+", "-") and digit.text.isdecimal() and is_tight:
        power_of_ten = f"{text}*10^({sign.text}{digit.text}...)"
        raise two_readings(e, power_of_ten, f"{text}*{e.text} {sign.text} {digit.text}...")
    if e.text == v.DOTS:
        raise e.error("dots after a number are not read; write \\approx before a rounded value")
    return Piece(f"{text}/100", PRODUCT, start) if signs.take(r"\%") else Piece(text, ATOM, start)


def power(base: Piece, exponent: Piece) -> Piece:
    """A power of a half is one of the square root."""
    text = {"0.5": "1/2", "-0.5": "-1/2"}.get(exponent.text, exponent.text)
    found = re.fullmatch(r"(-?)([0-9]+)(/2)?", re.sub("[()]", "", text))
    if not found:
        raise exponent.at.error(
            f"the power {quoted(f'{base.within(ATOM)}^{exponent.within(ATOM)}')} is not read; "
            "an exponent must be a whole number or half of one"
        )
    minus, whole, halved = found.groups()
    if halved and minus + whole == "1":
        return Piece(f"sqrt({base.text})", ATOM, base.at)
    # An even number of halves keeps its root, which says that the base is not negative.
    raised = f"sqrt({base.text})" if halved else base.within(ATOM)
    return Piece(f"{raised}^(-{whole})" if minus else f"{raised}^{whole}", POWER, base.at)
