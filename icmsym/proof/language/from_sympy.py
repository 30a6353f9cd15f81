"""SymPy to terms, by way of text in the language, so that both meet one parser and its limits."""

from collections.abc import Iterable

import sympy
from sympy.logic.boolalg import BooleanAtom

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, to_fraction
from icmsym.proof.kernel.terms import Relation, Term, as_term

from .limits import MAX_CHARACTERS, MAX_NESTING, TOO_DEEP
from .parser import parse_conditions, parse_expression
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


def to_term(expression: sympy.Expr) -> Term:
    """Arranged as one would by hand, for expressions that SymPy has computed."""
    if expression.is_Rational:
        return as_term(to_fraction(expression))
    return parse_expression(_Writer(by_hand=True).text(expression), "a SymPy expression")


def assumed_signs(expressions: Iterable[sympy.Expr]) -> list[Relation]:
    """What their symbols assume. Whatever the language cannot say is refused."""
    writer = _Writer()
    for expression in expressions:
        writer.text(expression)
    return [relation for sign in writer.assumptions() for relation in parse_conditions(sign)]


def _factors_by_hand(product: sympy.Expr) -> list[sympy.Expr]:
    """The number joins the one fraction bar, and a difference takes in its minus sign."""
    number, rest = product.as_coeff_Mul()
    factors = []
    for factor in rest.as_ordered_factors():
        base, power = factor.as_base_exp()
        if number < 0 and power.is_odd and base.is_Add and any(map(_is_negated, base.args)):
            number, factor = -number, sympy.Pow(-base, power, evaluate=False)
        factors.append(factor)
    divisor = [sympy.Pow(number.q, -1, evaluate=False)] if number.q > 1 else []
    return [sympy.Integer(number.p), *divisor, *factors]


def _is_negated(expression: sympy.Expr) -> bool:
    return bool(expression.as_coeff_Mul()[0] < 0)


class _Writer:
    def __init__(self, *, by_hand: bool = False) -> None:
        self._by_hand = by_hand
        self._symbols: dict[str, sympy.Symbol] = {}

    def relation(self, relation: object) -> str:
        if isinstance(relation, str):
            return relation
        if not isinstance(relation, sympy.Rel):
            kind = type(relation).__name__
            raise InputError(f"expected text or a SymPy relation such as x < 1, but got {kind}")
        return f"{self.text(relation.lhs)} {relation.rel_op} {self.text(relation.rhs)}"

    def assumptions(self) -> list[str]:
        found = []
        for name, symbol in sorted(self._symbols.items()):
            signs = [op for fact, op in _ASSUMPTIONS.items() if symbol.assumptions0.get(fact)]
            found += [f"{name} {op} 0" for op in signs[:1]]
        return found

    def text(self, node: sympy.Basic, depth: int = 0) -> str:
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
                summands = node.as_ordered_terms() if self._by_hand else node.args
                parts = [self.text(summand, depth) for summand in summands]
                first, *others = sorted(parts, key=lambda part: part.startswith("-"))
                return first + "".join(f" - {o[1:]}" if o[0] == "-" else f" + {o}" for o in others)
            case sympy.Mul() | sympy.Pow():
                factors = _factors_by_hand(node) if self._by_hand else sympy.Mul.make_args(node)
                return self._product(factors, depth)
            case sympy.Derivative():
                text = self.text(node.expr, depth)
                for by, order in node.variable_count:
                    text = f"diff({text}, {self.text(by, depth)}, {self.text(order, depth)})"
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
                    f"a power must be an integer, not {quoted(self.text(power, depth))}"
                )
            text = self.text(base, depth)
            text = text if base.is_Symbol or text.isdigit() else f"({text})"
            text += "" if abs(power) == 1 else f"^{fraction_text(abs(int(power)))}"
            if power < 0:
                below.append(text)
            elif text != "1":
                above.append(text)
        divisor = f"/({'*'.join(below)})" if below else ""
        size = ("*".join(above) or "1") + divisor
        return f"-({size})" if sign and self._by_hand else sign + size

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
