"""The paper's p, q and g, whose subscripts must fit their arguments."""

from icmsym.proof.language.syntax import Node, row

from . import vocabulary as v
from .layout import Sign
from .numerals import integer, notation
from .runs import shifted
from .symbols import Symbol, Symbols, combined, constant, letters_of

# How many arguments come before those that the subscript counts.
_UNCOUNTED = {"p": 0, "q": 2, "g": 2}


def call(node: Node, groups: list[tuple[str, list[Node]]], symbols: Symbols) -> Node | None:
    """None unless the symbol can only be the paper's function."""
    symbol, index = symbols[node], node.args[0] if node.args else None
    name = symbol.base
    arguments = [item for mark, items in groups if mark != v.MID for item in items]
    behind = [item for mark, items in groups if mark == v.MID for item in items]
    is_plain = symbol == Symbol(name, primes=symbol.primes if name == "g" else 0)
    if not is_plain or symbols.is_function(name) or (behind and name != "q"):
        return None
    if index is None and not (arguments and name in symbols.context.bare_papers):
        return None
    if len(arguments) == 1 and not _is_list(arguments[0]):
        # Beside a variable p_2, p_1(1 - p_2) is a product.
        known = (*symbols.standing, *symbols.context.variables)
        has_kin = any(other.rstrip("0123456789_") == name for other in known)
        if index is None or name == "q" or has_kin or not symbols.is_settled:
            return None
        if name == "g":
            arguments += _understood(index, symbols)
    singles = arguments[: _UNCOUNTED[name]]
    if len(singles) < _UNCOUNTED[name] or any(map(_is_list, singles)):
        raise node.error(f"{name} needs two single arguments before any list")
    if index is not None:
        _check_subscript(node, arguments[len(singles) :], symbols)
    later = [Node("bar", node.at, tuple(behind))] if behind else []
    found = Node("call", node.at, (*arguments, *later), name)
    if not symbol.primes:
        return found
    by, *others = arguments
    if by.op != "symbol" or any(by in other.walk() for other in others):
        raise node.error("a prime on g is read only at a variable of its own, as in g_k'(w)")
    order = [integer(symbol.primes, node.at)] if symbol.primes > 1 else []
    return notation("diff", node.at, found, by, *order)


def _is_list(node: Node) -> bool:
    return (node.op, node.text) == ("bind", "list")


def _understood(index: Node, symbols: Symbols) -> list[Node]:
    """The paper writes g_k(w), and leaves y and z_1, ..., z_k understood."""
    at = index.at.sign(v.DOTS) if isinstance(index.at, Sign) else index.at
    y = symbols.node(Symbol("y"), at)
    if (count := constant(index)) is not None and count < 100:
        return [y, *(symbols.node(Symbol("z"), at, integer(n + 1, at)) for n in range(count))]
    place = symbols.node(Symbol("i", primes=1), at)
    domain = Node("range", at, (integer(1, at), index))
    return [y, Node("bind", at, (place, domain, symbols.node(Symbol("z"), at, place)), "list")]


def _check_subscript(node: Node, counted: list[Node], symbols: Symbols) -> None:
    lengths, singles = list[Node](), 0
    for item in counted:
        if not _is_list(item):
            singles += 1
        elif item.args[1].op == "range" and (low := constant(item.args[1].args[0])) is not None:
            lengths.append(shifted(item.args[1].args[1], 1 - low))
        else:
            raise node.error("this subscript cannot be compared with the arguments; leave it out")
    count = integer(0, node.at)
    if lengths:
        count = row("+", lengths[0], [("+", length) for length in lengths[1:]])
    count = shifted(count, singles)
    gap = combined((1, count), (-1, node.args[0]))
    if gap is None or gap[1] or letters_of(gap):
        name, right = symbols[node].base, symbols.shown(count).replace(" ", "")
        raise node.error(
            f"the subscript of {name}_{{{symbols.subscript(node)}}} does not fit its arguments, "
            f"which make it {name}_{{{right}}}"
        )
