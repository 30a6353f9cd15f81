"""Numbers as they are typeset, and powers."""

import re

from icmsym.base.errors import quoted
from icmsym.proof.language.syntax import Node, Position, row

from . import vocabulary as v
from .cursor import Cursor, two_readings
from .layout import Gap

_PLAIN = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+")
# One comma before three digits is a decimal point in many countries, unless they are all zeros.
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}(?:(?: [0-9]{3})+|(?:,[0-9]{3}){2,}|,000|,[0-9]{3}(?=\.))(?:\.[0-9]+)?"
)


def number(signs: Cursor) -> Node:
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
    if e.text == v.DOTS and "." in text:
        raise e.error("dots after a number are not read; write \\approx before a rounded value")
    found = Node("number", start, text=text)
    return quotient(found, integer(100, start)) if signs.take(r"\%") else found


def integer(value: int, at: Position) -> Node:
    found = Node("number", at, text=str(abs(value)))
    return found if value >= 0 else negated(found)


def negated(node: Node) -> Node:
    return Node("neg", node.at, (node,))


def quotient(top: Node, bottom: Node) -> Node:
    return row("*", top, [("/", bottom)])


def notation(name: str, at: Position, *arguments: Node) -> Node:
    return Node("notation", at, arguments, name)


def power(base: Node, exponent: Node) -> Node:
    """A power of a half is one of the square root."""
    is_negative = exponent.op == "neg"
    size = exponent.args[0] if is_negative else exponent
    if (size.op, size.text) == ("number", "0.5"):
        size = quotient(integer(1, size.at), integer(2, size.at))
    if (size.op, size.text) != ("*", "/") or size.args[1] != integer(2, size.at):
        return Node("^", base.at, (base, exponent))
    halves = negated(size.args[0]) if is_negative else size.args[0]
    digits = halves.args[0] if halves.op == "neg" else halves
    if digits.op != "number" or not digits.text.isdecimal():
        return Node("^", base.at, (base, exponent))
    # An even number of halves keeps its root, which says that the base is not negative.
    root = notation("sqrt", base.at, base)
    return root if halves == integer(1, base.at) else Node("^", base.at, (root, halves))
