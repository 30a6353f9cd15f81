r"""What follows \in: a set of numbers, an interval, a range of integers or a few members."""

from itertools import pairwise

from icmsym.base.errors import InputError
from icmsym.proof.language.syntax import Node, joined, row

from . import vocabulary as v
from .arithmetic import Arithmetic
from .layout import Sign, shown
from .numerals import integer
from .runs import DOTS, falls
from .symbols import constant

_BOUNDS = {"": "", "+": ">", ">0": ">", ">=0": ">="}
_BOUNDS_OF_NATURALS = {**_BOUNDS, "0": "", "*": ">"}


def domain_of(member: Node, reader: Arithmetic) -> tuple[Node, Node | None]:
    """A domain of the language, and a further condition on the member."""
    at = reader.signs.pop()
    if at.text in v.SETS:
        whole = Node("set", at, text=v.SETS[at.text])
        scripts = reader.signs.scripts()
        mark = "".join(shown(s.parts[0]) for s in scripts.values()).replace(" ", "")
        if mark == "+" and "_" in scripts and whole.text != "naturals" and not reader.is_lenient:
            raise at.error(r"this set may have 0 in it or not; write _{>0} or _{\ge 0}")
        bound = (_BOUNDS_OF_NATURALS if whole.text == "naturals" else _BOUNDS).get(mark)
        if bound is None:
            raise _unread(at)
        return whole, row("chain", member, [(bound, integer(0, at))]) if bound else None
    if at.text not in v.GROUPS:
        raise _unread(at)
    items = [reader.sum()]
    while reader.signs.take(","):
        items.append(reader.sum())
    closing = reader.signs.take(r"\}") if at.text == r"\{" else reader.signs.take(")", "]")
    if closing is None:
        raise reader.signs.unexpected()
    if any(item.op == DOTS for item in items):
        return _range(items, at), None
    reals = Node("set", at, text="reals")
    if at.text == r"\{":
        return reals, joined("or", [row("chain", member, [("=", item)]) for item in items])
    if len(items) != 2:
        raise _unread(at)
    return reals, _interval(member, items, at, closing)


def _range(items: list[Node], at: Sign) -> Node:
    place, *others = (n for n, item in enumerate(items) if item.op == DOTS)
    before, after = items[:place], items[place + 1 :]
    neighbours = [*pairwise(before), *pairwise(after)]
    goes_up = all(constant(row("+", later, [("-", one)])) == 1 for one, later in neighbours)
    if (
        at.text != r"\{"
        or not before
        or others
        or not goes_up
        or (after and not neighbours and falls(before[0], after[-1]))
    ):
        raise at.error("these dots are not read; a set of integers goes up in steps of one")
    return Node("range", at, (before[0], after[-1] if after else Node("infinity", at)))


def _interval(member: Node, ends: list[Node], opening: Sign, closing: Sign) -> Node | None:
    low, high = ends
    below, above = ("=" if end.text in "[]" else "" for end in (opening, closing))
    has_low = not (low.op == "neg" and low.args[0].op == "infinity")
    if high.op == "infinity":
        return row("chain", member, [(">" + below, low)]) if has_low else None
    if not has_low:
        return row("chain", member, [("<" + above, high)])
    return row("chain", low, [("<" + below, member), ("<" + above, high)])


def _unread(at: Sign) -> InputError:
    return at.error(
        "this set is not read; write \\mathbb{N}, \\mathbb{Z}, \\mathbb{R}, an interval, or "
        "\\{1, \\dots, n\\}"
    )
