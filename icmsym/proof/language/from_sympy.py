"""SymPy's expressions and relations as syntax trees."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text, to_fraction
from icmsym.base.irrational import Irrational
from icmsym.proof.kernel.terms import Relation, Term, as_term

from .elaboration import Elaborator
from .functions import USAGE
from .limits import MAX_CHARACTERS, MAX_NESTING, TOO_DEEP
from .parser import parse_conditions
from .problem import parse_problem
from .scope import Scope
from .syntax import Node, joined, row
from .tokens import is_name
from .written import written

_SIGNS = {"<": "negative", "=": "zero", ">": "positive"}
# What holds of every rational, or of every integer, of a sign.
_FACTS = {
    kind: {op: sympy.Dummy(**{kind: True, sign: True}).assumptions0 for op, sign in _SIGNS.items()}
    for kind in ("rational", "integer")
}
_REAL = sympy.Dummy(real=True).assumptions0
_FUNCTIONS = {
    sympy.Abs: "abs",
    sympy.Min: "min",
    sympy.Max: "max",
    sympy.exp: "exp",
    sympy.log: "log",
    sympy.floor: "floor",
    sympy.factorial: "factorial",
    sympy.binomial: "binomial",
}
_CONNECTIVES = {sympy.And: "and", sympy.Or: "or", sympy.Not: "not", sympy.Implies: "implies"}
_SETS = {sympy.Naturals0: "naturals", sympy.Integers: "integers"}


class _InSymPy:
    """SymPy's objects have no columns."""

    def error(self, complaint: str, kind: type[InputError] = InputError) -> InputError:
        return kind(f"a SymPy expression: {complaint}")


_HERE = _InSymPy()


def as_text(
    statement: object, given: Iterable[object], symbols: Iterable[object] = ()
) -> tuple[str, list[str]]:
    """The assumptions of every symbol met, and of `symbols`, are added to the conditions."""
    if isinstance(statement, bool | BooleanAtom):
        raise InputError(
            f"the statement became {statement} before icmsym saw it; pass it as text, "
            "or build it with Eq(a, b, evaluate=False), Lt(a, b, evaluate=False) and the like"
        )
    given = list(given)
    reader = _Reader(gaps=[gap for condition in given for gap in _gaps(condition)])

    def text_of(relation: object) -> str:
        return relation if isinstance(relation, str) else written(reader.relation(relation))

    text = text_of(statement)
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
            conditions += map(text_of, parts)
    for symbol in symbols:
        if isinstance(symbol, sympy.Symbol):
            reader.term(symbol)
    # A condition that became True follows from assumptions, which only a symbol can bring along.
    declared = [f"function({name})" for name in sorted(reader.functions)]
    for variable in parse_problem(text, [*conditions, *declared]).variables if lost else ():
        if variable.name not in (*reader.symbols, *reader.functions):
            raise InputError(
                f"SymPy made condition {lost} True before icmsym saw it, and the {variable.name} "
                "in the text has no symbol's assumptions; pass the condition as text too"
            )
    return text, [*conditions, *declared, *reader.assumptions()]


def check_witness(witness: Mapping[str, object], objects: Iterable[object]) -> None:
    """A proof covers the reals, but a rational symbol cannot be refuted at a root."""
    found = (part.free_symbols for part in objects if isinstance(part, sympy.Basic))
    for symbol in set[sympy.Symbol]().union(*found):
        if symbol.is_rational and isinstance(witness.get(symbol.name), Irrational):
            raise InputError(
                f"the statement fails at an irrational {symbol.name}, and icmsym cannot tell "
                "whether it holds for the rationals; leave out rational=True"
            )


def to_term(expression: sympy.Expr) -> Term:
    """Arranged as one would by hand, for expressions that SymPy has computed."""
    if expression.is_Rational:
        return as_term(to_fraction(expression))
    return Elaborator(Scope()).term(_Reader(by_hand=True).term(expression))


def assumed_signs(expressions: Iterable[sympy.Expr]) -> list[Relation]:
    """What their symbols assume. Anything but rational functions and derivatives is refused."""
    reader = _Reader(is_rational=True)
    for expression in expressions:
        reader.term(expression)
    return [relation for sign in reader.assumptions() for relation in parse_conditions(sign)]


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


def _gaps(condition: object) -> Iterator[sympy.Expr]:
    """What a condition plainly says is not negative. Of text, only bounds on a name are used."""
    if isinstance(condition, sympy.And):
        yield from (gap for part in condition.args for gap in _gaps(part))
    elif isinstance(condition, sympy.Ge | sympy.Gt | sympy.Le | sympy.Lt):
        yield _by_name(condition.gts - condition.lts)
    elif isinstance(condition, sympy.Contains) and condition.args[1] is sympy.Naturals0:
        yield _by_name(condition.args[0])
    elif isinstance(condition, str):
        with suppress(InputError):
            for left, op, right in parse_conditions(condition):
                if {left.op, right.op} <= {"variable", "number"} and op[0] in "<>":
                    one, other = (
                        sympy.Symbol(side.name) if side.free else side.value
                        for side in (left, right)
                    )
                    yield sympy.sympify(one - other if op[0] == ">" else other - one)


def _by_name(expression: sympy.Expr) -> sympy.Expr:
    """Without assumptions, as a name in text has none."""
    return expression.xreplace({s: sympy.Symbol(s.name) for s in expression.atoms(sympy.Symbol)})


def _assumed(symbol: sympy.Symbol, *, may_be_whole: bool) -> list[str]:
    """The conditions that say all that the symbol assumes."""
    assumed, name = symbol.assumptions0, symbol.name
    is_whole = may_be_whole and symbol.is_integer and not symbol.is_zero
    known = _FACTS["integer" if is_whole else "rational"]
    allowed = [
        op
        for op, facts in known.items()
        if all(facts.get(fact, value) == value for fact, value in assumed.items())
    ]
    # Were one of these ignored, a witness might not be one.
    unused = {fact for op in allowed for fact in assumed if fact not in known[op]}
    if unused or not allowed:
        declared = ", ".join(
            f"{fact}={value}"
            for fact, value in symbol._assumptions_orig.items()
            if (fact, value) != ("commutative", True)
        )
        raise InputError(
            f"{name} must range over the reals{' or the integers' if may_be_whole else ''}, "
            f"but has {declared}; assume only its sign"
        )
    signs = "".join(allowed)
    if is_whole and signs in ("=>", ">"):
        return [f"{name} in naturals", *([f"{name} >= 1"] if signs == ">" else [])]
    op = {"<=>": None, "=>": ">=", "<>": "!="}.get(signs, signs)
    return [*([f"{name} in integers"] if is_whole else []), *([f"{name} {op} 0"] if op else [])]


def _node(op: str, *args: Node, text: str = "") -> Node:
    return Node(op, _HERE, args, text)


def _number(value: int) -> Node:
    return _node("number", text=fraction_text(value))


def _negated(node: Node) -> Node:
    """As a minus sign that is typed before it."""
    if node.op != "*":
        return _node("neg", node)
    return _node("*", _negated(node.args[0]), *node.args[1:], text=node.text)


def _without_minus(node: Node) -> Node | None:
    if node.op == "*" and (first := _without_minus(node.args[0])):
        return _node("*", first, *node.args[1:], text=node.text)
    return node.args[0] if node.op == "neg" else None


def _factors(nodes: list[Node]) -> Node:
    first, *others = nodes or [_number(1)]
    return row("*", first, [("*", other) for other in others])


class _Reader:
    """`gaps` are known not to be negative."""

    def __init__(
        self, *, by_hand: bool = False, is_rational: bool = False, gaps: Iterable[sympy.Expr] = ()
    ) -> None:
        self._by_hand, self._is_rational, self._gaps = by_hand, is_rational, list(gaps)
        self._depth = self._nodes = 0
        self._bound: list[sympy.Symbol] = []
        self._named: dict[str, sympy.Symbol] = {}
        self.symbols: dict[str, sympy.Symbol] = {}
        self.functions: set[str] = set()

    def assumptions(self) -> list[str]:
        symbols = (symbol for _, symbol in sorted(self.symbols.items()))
        return [
            c for symbol in symbols for c in _assumed(symbol, may_be_whole=not self._is_rational)
        ]

    def relation(self, relation: object) -> Node:
        self._deeper()
        match relation:
            case sympy.Rel():
                sides = map(self.term, relation.args)
                node = _node("chain", *sides, text=relation.rel_op.replace("==", "="))
            case sympy.And() | sympy.Or() | sympy.Not() | sympy.Implies():
                node = _node(_CONNECTIVES[type(relation)], *map(self.relation, relation.args))
            case sympy.Equivalent():
                first, *others = map(self.relation, relation.args)
                node = joined("and", [_node("iff", first, other) for other in others])
            case sympy.Contains(args=(member, members)) if members in _SETS:
                node = _node("in", self.term(member), _node("set", text=_SETS[members]))
            case _:
                kind = type(relation).__name__
                raise InputError(f"expected text or a SymPy relation such as x < 1, but got {kind}")
        self._depth -= 1
        return node

    def term(self, expression: sympy.Basic) -> Node:
        self._deeper()
        node = self._arithmetic(expression) or (not self._is_rational and self._other(expression))
        if not node:
            more = "" if self._is_rational else ", roots, powers, sums, products, limits, integrals"
            more += "" if self._is_rational else f", Piecewise, {', '.join(map(str, _FUNCTIONS))}"
            kind = type(expression).__name__
            raise InputError(f"SymPy's {kind} cannot be used here; use rational functions{more}")
        self._depth -= 1
        return node

    def _deeper(self, levels: int = 1) -> None:
        self._depth, self._nodes = self._depth + levels, self._nodes + 1
        if self._depth > MAX_NESTING:
            raise _HERE.error(TOO_DEEP, LimitError)
        if self._nodes > MAX_CHARACTERS:
            raise LimitError(
                f"a SymPy expression is past the limit of {MAX_CHARACTERS:,} parts; "
                "as text, p, q, g and equity stay short"
            )

    def _arithmetic(self, expression: sympy.Basic) -> Node | None:
        match expression:
            case sympy.Float():
                raise InputError(
                    f"the Float {float(expression)} is not exact; use a Rational, or pass the "
                    "statement as text, where decimals are exact"
                )
            case sympy.Rational(p=top, q=bottom):
                size = row("*", _number(abs(top)), [("/", _number(bottom))] if bottom > 1 else [])
                return _negated(size) if top < 0 else size
            case sympy.Symbol():
                return self._name(expression)
            case sympy.Add():
                summands = expression.as_ordered_terms() if self._by_hand else expression.args
                parts = [(part, _without_minus(part)) for part in map(self.term, summands)]
                (first, _), *others = sorted(parts, key=lambda pair: pair[1] is not None)
                return row("+", first, [("-", size) if size else ("+", p) for p, size in others])
            case sympy.Mul() | sympy.Pow():
                split = _factors_by_hand if self._by_hand else sympy.Mul.make_args
                return self._product(split(expression))
            case sympy.Derivative():
                node = self.term(expression.expr)
                for by, order in expression.variable_count:
                    node = _node("notation", node, self.term(by), self.term(order), text="diff")
                return node
        return None

    def _other(self, expression: sympy.Basic) -> Node | None:
        match expression:
            case _ if type(expression) in _FUNCTIONS:
                name = _FUNCTIONS[type(expression)]
                return _node("notation", *map(self.term, expression.args), text=name)
            case sympy.E:
                return _node("notation", _number(1), text="exp")
            case sympy.ceiling(args=(value,)):
                return _node("neg", _node("notation", self.term(-value), text="floor"))
            case AppliedUndef(name=name, args=(value,)):
                if not is_name(name) or (name in USAGE and len(name) > 1):
                    raise InputError(f"rename the function {quoted(name)}")
                if expression.func.default_assumptions.items() - _REAL.items():
                    raise InputError(f"assume nothing of the function {name}; give conditions")
                self.functions.add(name)
                return _node("call", self.term(value), text=name)
            case sympy.Piecewise(args=pieces):
                self._deeper(len(pieces))
                node = _node("*", _number(1), _number(0), text="/")
                for value, test in reversed(pieces):
                    taken = self.term(value)
                    is_last = test is sympy.true
                    node = taken if is_last else _node("if", taken, self.relation(test), node)
                self._depth -= len(pieces)
                return node
            case sympy.Sum() | sympy.Product() | sympy.Integral():
                return self._over(type(expression).__name__.lower(), *expression.args)
            case sympy.Limit(args=(body, by, point, side)):
                towards = "" if point.is_infinite or str(side) == "+-" else str(side)
                if by.is_integer and point is not sympy.oo:
                    raise InputError(f"the integer {by} can only tend to oo")
                domain = _node(
                    "towards", self._end(point), text="naturals" if by.is_integer else towards
                )
                self._bound.append(by)
                node = _node("bind", self.term(by), domain, self.term(body), text="limit")
                self._bound.pop()
                return node
        return None

    def _over(self, word: str, body: sympy.Expr, *ranges: sympy.Tuple) -> Node:
        """The last range is the outermost."""
        if not ranges:
            return self.term(body)
        if len(ranges[-1]) != 3:
            raise InputError("give an Integral both of its ends")
        by, low, high = ranges[-1]

        def between(low: sympy.Expr, high: sympy.Expr) -> Node:
            domain, known = _node("range", self._end(low), self._end(high)), self._gaps
            inside = [] if word == "integral" else [by - low, high - by]
            self._gaps = [gap for gap in known if not gap.has(sympy.Symbol(str(by.name)))]
            self._gaps += [_by_name(gap) for gap in inside if not gap.has(sympy.oo, -sympy.oo)]
            self._bound.append(by)
            self._deeper()
            node = _node(
                "bind", self.term(by), domain, self._over(word, body, *ranges[:-1]), text=word
            )
            self._bound.pop()
            self._gaps, self._depth = known, self._depth - 1
            return node

        if word == "integral" or self._is_forward(low, high):
            return between(low, high)
        # SymPy takes away the terms of a range that runs backwards. One of these two is empty.
        op, sign = ("+", "-") if word == "sum" else ("*", "/")
        return row(op, between(low, high), [(sign, between(high + 1, low - 1))])

    def _is_forward(self, low: sympy.Expr, high: sympy.Expr) -> bool:
        count = high - low + 1
        # An index takes every value of its range, whatever its symbol assumes.
        count = count.xreplace({index: _by_name(index) for index in self._bound})
        if high.is_infinite or low.is_infinite or count.is_nonnegative:
            return True
        return any((_by_name(count) - gap).expand().is_nonnegative for gap in self._gaps)

    def _end(self, end: sympy.Expr) -> Node:
        if end in (sympy.oo, -sympy.oo):
            return _node("infinity") if end > 0 else _node("neg", _node("infinity"))
        if any(symbol.name == "infinity" for symbol in end.free_symbols):
            raise InputError("rename the symbol infinity, or use oo")
        return self.term(end)

    def _product(self, factors: Iterable[sympy.Basic]) -> Node:
        is_negative, above, below = False, [], []
        for factor in factors:
            if factor.is_Rational and factor < 0 and not is_negative:
                is_negative, factor = True, -factor
            base, power = factor.args if factor.is_Pow else (factor, sympy.S.One)
            if power.is_Rational and power < 0:
                below.append(self._power(base, -power))
            elif factor != 1:
                above.append(self._power(base, power))
        size = _factors(above)
        if below:
            parts = size.args if len(above) > 1 else (size,)
            size = _node("*", *parts, _factors(below), text="* " * (len(parts) - 1) + "/")
        if not is_negative:
            return size
        return _node("neg", size) if self._by_hand else _negated(size)

    def _power(self, base: sympy.Expr, power: sympy.Expr) -> Node:
        """A power such as 3/4 is one of square roots, which are algebra."""
        node = self.term(base)
        if self._is_rational and not power.is_Integer:
            raise InputError(f"a power must be an integer, not {quoted(written(self.term(power)))}")
        if power.is_Rational and power.q.bit_count() == 1:
            roots = int(power.q).bit_length() - 1
            self._deeper(roots)
            for _ in range(roots):
                node = _node("notation", node, text="sqrt")
            power, self._depth = power * power.q, self._depth - roots
        return node if power == 1 else _node("^", node, self.term(power))

    def _name(self, symbol: sympy.Symbol) -> Node:
        name = str(symbol.name)
        if not is_name(name):
            raise InputError(f"rename the symbol {quoted(name)}: use letters, digits and _")
        if self._named.setdefault(name, symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {name}; use one throughout")
        if symbol not in self._bound:
            self.symbols[name] = symbol
        return _node("name", text=name)
