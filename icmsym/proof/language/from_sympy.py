"""SymPy relations as text in the language, so that they meet the same parser and limits."""

from collections.abc import Iterable

import sympy
from sympy.logic.boolalg import BooleanAtom

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, to_fraction

from .limits import MAX_CHARACTERS, MAX_NESTING, TOO_DEEP
from .tokens import is_name

# Strongest first.
_ASSUMPTIONS = {
    "zero": "=", "positive": ">", "negative": "<",
    "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!=",
}  # fmt: skip


def as_text(statement: object, given: Iterable[object]) -> tuple[str, list[str]]:
    """The symbols' sign assumptions are added to the conditions."""
    if isinstance(statement, bool | BooleanAtom):
        raise InputError(
            f"the statement became {statement} before icmsym saw it; pass it as text, "
            "or build it with Eq(a, b, evaluate=False), Lt(a, b, evaluate=False) and the like"
        )
    writer = _Writer()
    text = writer.relation(statement)
    conditions: list[str] = []
    for condition in given:
        if isinstance(condition, bool):
            raise InputError(f"a condition is Python's {condition}; write Eq(a, b) or Ne(a, b)")
        if condition is sympy.false:
            raise InputError(
                "a condition contradicts its symbols' assumptions: SymPy made it False"
            )
        # SymPy turns a condition into True only if it follows from the symbols' assumptions.
        if condition is not sympy.true:
            parts = condition.args if isinstance(condition, sympy.And) else [condition]
            conditions += map(writer.relation, parts)
    return text, [*conditions, *writer.assumptions()]


class _Writer:
    def __init__(self) -> None:
        self._symbols: dict[str, sympy.Symbol] = {}

    def relation(self, relation: object) -> str:
        if isinstance(relation, str):
            return relation
        if not isinstance(relation, sympy.Rel):
            kind = type(relation).__name__
            raise InputError(f"expected text or a SymPy relation such as x < 1, but got {kind}")
        return f"{self._text(relation.lhs, 0)} {relation.rel_op} {self._text(relation.rhs, 0)}"

    def assumptions(self) -> list[str]:
        found = []
        for name, symbol in sorted(self._symbols.items()):
            signs = [op for fact, op in _ASSUMPTIONS.items() if symbol.assumptions0.get(fact)]
            found += [f"{name} {op} 0" for op in signs[:1]]
        return found

    def _text(self, node: sympy.Basic, depth: int) -> str:
        if depth > MAX_NESTING:
            raise LimitError(f"a SymPy expression: {TOO_DEEP}")
        text = self._written(node, depth + 1)
        if len(text) > MAX_CHARACTERS:
            raise LimitError(
                f"a SymPy expression is past the limit of {MAX_CHARACTERS:,} characters; "
                "as text, p, q, g and equity stay short"
            )
        return text

    def _written(self, node: sympy.Basic, depth: int) -> str:
        match node:
            case sympy.Float():
                raise InputError(
                    f"the Float {float(node)} is not exact; use a Rational, or pass the statement "
                    "as text, where decimals are exact"
                )
            case sympy.Rational():
                return fraction_text(to_fraction(node))
            case sympy.Symbol():
                return self._name(node)
            case sympy.Add():
                parts = [self._text(part, depth) for part in node.args]
                first, *others = sorted(parts, key=lambda part: part.startswith("-"))
                return first + "".join(f" - {o[1:]}" if o[0] == "-" else f" + {o}" for o in others)
            case sympy.Mul() | sympy.Pow():
                return self._product(sympy.Mul.make_args(node), depth)
            case sympy.Derivative():
                text = self._text(node.expr, depth)
                for by, order in node.variable_count:
                    text = f"diff({text}, {self._text(by, depth)}, {self._text(order, depth)})"
                return text
        raise InputError(
            f"SymPy's {type(node).__name__} cannot be used; a statement holds rational functions "
            "and their derivatives"
        )

    def _product(self, factors: Iterable[sympy.Basic], depth: int) -> str:
        sign, above, below = "", [], []
        for factor in factors:
            if factor.is_Rational and factor < 0 and not sign:
                sign, factor = "-", -factor
            base, power = factor.args if factor.is_Pow else (factor, sympy.S.One)
            if not power.is_Integer:
                raise InputError(
                    f"a power must be an integer, not {quoted(self._text(power, depth))}"
                )
            text = self._text(base, depth)
            text = text if base.is_Symbol or text.isdigit() else f"({text})"
            text += "" if abs(power) == 1 else f"^{fraction_text(abs(int(power)))}"
            if power < 0:
                below.append(text)
            elif text != "1":
                above.append(text)
        divisor = f"/({'*'.join(below)})" if below else ""
        return sign + ("*".join(above) or "1") + divisor

    def _name(self, symbol: sympy.Symbol) -> str:
        name = str(symbol.name)
        if not is_name(name):
            raise InputError(f"rename the symbol {quoted(name)}: use letters, digits and _")
        if self._symbols.setdefault(name, symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {name}; use one throughout")
        # Were these ignored, a witness might not be one.
        is_restricted = symbol.is_integer is not None or symbol.is_rational is False
        if (is_restricted and not symbol.is_zero) or symbol.is_real is False:
            raise InputError(f"{name} must range over the reals; assume only its sign")
        return name
