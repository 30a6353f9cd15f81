"""SymPy to terms, by way of text in the language, so that both meet one parser and its limits."""

from collections.abc import Iterable

import sympy
from sympy.logic.boolalg import BooleanAtom

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, to_fraction
from icmsym.proof.kernel.terms import Relation, Term, as_term

from .limits import MAX_CHARACTERS, MAX_NESTING, TOO_DEEP
from .parser import parse_conditions, parse_expression
from .problem import parse_problem
from .tokens import is_name

_SIGNS = {"<": "negative", "=": "zero", ">": "positive"}
# What holds of every rational of a sign. A proof covers the reals, and a witness is rational.
_FACTS = {
    op: sympy.Dummy(rational=True, **{sign: True}).assumptions0 for op, sign in _SIGNS.items()
}


def as_text(
    statement: object, given: Iterable[object], symbols: Iterable[object] = ()
) -> tuple[str, list[str]]:
    """The sign assumptions of every symbol met, and of `symbols`, are added to the conditions."""
    if isinstance(statement, bool | BooleanAtom):
        raise InputError(
            f"the statement became {statement} before icmsym saw it; pass it as text, "
            "or build it with Eq(a, b, evaluate=False), Lt(a, b, evaluate=False) and the like"
        )
    writer = _Writer()
    text = writer.relation(statement)
    conditions: list[str] = []
    lost = None
    for number, condition in enumerate(given, 1):
        if isinstance(condition, bool):
            raise InputError(f"a condition is Python's {condition}; write Eq(a, b) or Ne(a, b)")
        if condition is sympy.false:
            raise InputError(
                "a condition contradicts its symbols' assumptions: SymPy made it False"
            )
        if condition is sympy.true:
            lost = lost or number
        else:
            parts = condition.args if isinstance(condition, sympy.And) else [condition]
            conditions += map(writer.relation, parts)
    for symbol in symbols:
        if isinstance(symbol, sympy.Symbol):
            writer.text(symbol)
    # A condition that became True follows from assumptions, which only a symbol can bring along.
    for variable in parse_problem(text, conditions).variables if lost else ():
        if variable.name not in writer.symbols:
            raise InputError(
                f"SymPy made condition {lost} True before icmsym saw it, and the {variable.name} "
                "in the text has no symbol's assumptions; pass the condition as text too"
            )
    return text, [*conditions, *writer.assumptions()]


def to_term(expression: sympy.Expr) -> Term:
    """Arranged as one would by hand, for expressions that SymPy has computed."""
    if expression.is_Rational:
        return as_term(to_fraction(expression))
    return parse_expression(_Writer(by_hand=True).text(expression), "a SymPy expression")


def assumed_signs(expressions: Iterable[sympy.Expr]) -> list[Relation]:
    """What their symbols assume. Anything but rational functions and derivatives is refused."""
    writer = _Writer(is_rational=True)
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


def _assumed_sign(symbol: sympy.Symbol) -> str | None:
    """The comparison with 0 that says all that the symbol assumes, such as ">="."""
    assumed = symbol.assumptions0
    allowed = [
        op
        for op, facts in _FACTS.items()
        if all(facts.get(fact, value) == value for fact, value in assumed.items())
    ]
    # Were one of these ignored, a witness might not be one.
    unused = {fact for op in allowed for fact in assumed if fact not in _FACTS[op]}
    if unused or not allowed:
        declared = ", ".join(
            f"{fact}={value}"
            for fact, value in symbol._assumptions_orig.items()
            if (fact, value) != ("commutative", True)
        )
        raise InputError(
            f"{symbol.name} must range over the reals, but has {declared}; assume only its sign"
        )
    signs = "".join(allowed)
    return {"<=>": None, "=>": ">=", "<>": "!="}.get(signs, signs)


class _Writer:
    def __init__(self, *, by_hand: bool = False, is_rational: bool = False) -> None:
        self._by_hand, self._is_rational = by_hand, is_rational
        self.symbols: dict[str, sympy.Symbol] = {}

    def relation(self, relation: object, depth: int = 0) -> str:
        if isinstance(relation, str):
            return relation
        if depth > MAX_NESTING:
            raise LimitError(f"a SymPy expression: {TOO_DEEP}")
        if isinstance(relation, sympy.And | sympy.Or):
            word = " and " if isinstance(relation, sympy.And) else " or "
            text = word.join(self.relation(part, depth + 1) for part in relation.args)
            return f"({text})" if depth else text
        if not isinstance(relation, sympy.Rel):
            kind = type(relation).__name__
            raise InputError(f"expected text or a SymPy relation such as x < 1, but got {kind}")
        return f"{self.text(relation.lhs)} {relation.rel_op} {self.text(relation.rhs)}"

    def assumptions(self) -> list[str]:
        signs = {name: _assumed_sign(symbol) for name, symbol in sorted(self.symbols.items())}
        return [f"{name} {op} 0" for name, op in signs.items() if op]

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
            case sympy.Abs() | sympy.Min() | sympy.Max() if not self._is_rational:
                inside = ", ".join(self.text(argument, depth) for argument in node.args)
                return f"{type(node).__name__.lower()}({inside})"
        more = "" if self._is_rational else ", their derivatives, sqrt, Abs, Min and Max"
        raise InputError(
            f"SymPy's {type(node).__name__} cannot be used; use rational functions{more}"
        )

    def _product(self, factors: Iterable[sympy.Basic], depth: int) -> str:
        sign, above, below = "", [], []
        for factor in factors:
            if factor.is_Rational and factor < 0 and not sign:
                sign, factor = "-", -factor
            base, power = factor.args if factor.is_Pow else (factor, sympy.S.One)
            roots = self._square_roots(power, depth)
            text = "sqrt(" * roots + self.text(base, depth + roots) + ")" * roots
            text = (
                text
                if roots or base.is_Symbol or base.is_Function or text.isdigit()
                else f"({text})"
            )
            power *= 2**roots
            text += "" if abs(power) == 1 else f"^{fraction_text(abs(int(power)))}"
            if power < 0:
                below.append(text)
            elif text != "1":
                above.append(text)
        divisor = f"/({'*'.join(below)})" if below else ""
        size = ("*".join(above) or "1") + divisor
        return f"-({size})" if sign and self._by_hand else sign + size

    def _square_roots(self, power: sympy.Expr, depth: int) -> int:
        """How many make the power whole."""
        if power.is_Integer:
            return 0
        if power.is_Rational and power.q.bit_count() == 1 and not self._is_rational:
            return int(power.q).bit_length() - 1
        hint = "" if self._is_rational else "; the only roots are square roots"
        raise InputError(f"a power must be an integer, not {quoted(self.text(power, depth))}{hint}")

    def _name(self, symbol: sympy.Symbol) -> str:
        name = str(symbol.name)
        if not is_name(name):
            raise InputError(f"rename the symbol {quoted(name)}: use letters, digits and _")
        if self.symbols.setdefault(name, symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {name}; use one throughout")
        return name
