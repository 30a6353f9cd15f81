"""Functions with their arguments. The subscripts of the paper's p, q and g must fit."""

from icmsym.proof.language.notation import ATOM

from .layout import Sign
from .runs import Piece, members
from .symbols import Index, Scope, Symbol

BUILT_IN = {
    "abs",
    "min",
    "max",
    "sqrt",
    "sum",
    "product",
    "len",
    "icm",
    "equity",
    "fair",
    "falling",
}
# How many arguments come before those that the subscript counts.
_UNCOUNTED = {"p": 0, "q": 2, "g": 2}


def call(name: str, arguments: list[Piece], at: Sign) -> Piece:
    return Piece(f"{name}({', '.join(piece.text for piece in arguments)})", ATOM, at)


def of_the_paper(symbol: Symbol, arguments: list[Piece], at: Sign, scope: Scope) -> Piece | None:
    """None unless the symbol can only be the paper's function."""
    name, index = symbol.base, symbol.position
    if name not in _UNCOUNTED or symbol.marks or name in scope.functions or not arguments:
        return None
    if symbol.primes and name != "g":
        return None
    if len(arguments) == 1 and not arguments[0].length:
        # Beside a variable p_2, p_1(1 - p_2) is a product.
        has_kin = any(other.rstrip("0123456789_") == name for other in scope.standing)
        if index is None or name == "q" or has_kin:
            return None
        if name == "g":
            arguments = [*arguments, *_understood(index, at, scope)]
    if symbol.subscript:
        _check_subscript(symbol, arguments[_UNCOUNTED[name] :], at)
    if len(arguments) < _UNCOUNTED[name] or any(a.length for a in arguments[: _UNCOUNTED[name]]):
        raise at.error(f"{name} needs two single arguments before any list")
    piece = call(name, arguments, at)
    if not symbol.primes:
        return piece
    by, *others = arguments
    if by.symbol is None or any(
        other.symbol == by.symbol or not _is_name(other) for other in others
    ):
        raise at.error("a prime on g is read only at a variable of its own, as in g_k'(w)")
    return Piece(
        f"diff({piece.text}, {by.text}{f', {symbol.primes}' * (symbol.primes > 1)})", ATOM, at
    )


def followed_by(q: Piece, behind: list[Piece]) -> Piece:
    """The players after the bar of a q."""
    later = ", ".join(piece.text for piece in behind)
    return q._replace(text=f"{q.text[:-1]} | {later})") if behind else q


def _is_name(piece: Piece) -> bool:
    return bool(piece.symbol or piece.length)


def _understood(index: Index, at: Sign, scope: Scope) -> list[Piece]:
    """The paper writes g_k(w), and leaves y and z_1, ..., z_k understood."""
    y = Piece(scope.name(Symbol("y"), at), ATOM, at, Symbol("y"))
    if index == Index("", 0):
        return [y]
    return [y, *members(Symbol("z"), Index("", 1), index, at, scope)]


def _check_subscript(symbol: Symbol, counted: list[Piece], at: Sign) -> None:
    letters = sorted(piece.length.letter for piece in counted if piece.length)
    total = sum(piece.length.offset if piece.length else 1 for piece in counted)
    right = str(Index("+".join(letters), total))
    if sorted(symbol.subscript.split("+")) != sorted(right.split("+")):
        raise at.error(
            f"the subscript of {symbol} does not fit its arguments, which make it "
            f"{symbol._replace(subscript=right)}"
        )
