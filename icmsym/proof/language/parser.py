"""Statements and conditions as the kernel's terms, exactly as they were written."""

from collections.abc import Callable
from typing import TypeVar

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import parse_fraction
from icmsym.proof.kernel import definitions
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, as_term, fold, relate, variable

from . import limits
from .tokens import Passage, Token, tokens_of

T = TypeVar("T")
USAGE = {
    "p": "p(x1, ..., xk)",
    "q": "q(x, y, z1, ..., zk)",
    "g": "g(w, y, z1, ..., zk)",
    "equity": "equity([s1, ..., sn], [m1, ..., mk])",
    "diff": "diff(e, w) or diff(e, w, 2), where w is a variable",
}


def parse_statement(text: str, place: str = "the statement") -> Relation:
    """One comparison.

    >>> parse_statement("x² ≤ 0.5")
    Relation(left=^(x, 2), op='<=', right=1/2)
    """
    parser = Parser(Passage(text, place))
    left = parser.expression()
    if parser.next.kind == "!=":
        raise parser.error("!= is for conditions only; state < or >")
    statement = relate(left, parser.comparison(), parser.expression())
    if parser.next.kind in SIGNS:
        raise parser.error("a statement holds one comparison; prove each separately, or use derive")
    return parser.finish(statement)


def parse_expression(text: str, place: str) -> Term:
    parser = Parser(Passage(text, place))
    return parser.finish(parser.expression())


def parse_conditions(text: str, place: str = "a condition") -> list[Relation]:
    """Comparisons, which may be chained, with commas between them."""
    parser = Parser(Passage(text, place))
    return parser.finish(parser.conditions())


class Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, source: Passage) -> None:
        self._source = source
        self._tokens = tokens_of(source)[::-1]
        self._sizes: dict[Term, limits.Size] = {}
        self._depth = 0
        self._lone_p: Token | None = None

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    def error(
        self, complaint: str, at: Token | None = None, kind: type[InputError] = InputError
    ) -> InputError:
        return self._source.error((at or self.next).position, complaint, kind)

    def finish(self, result: T) -> T:
        if self.next.kind in (")", "]"):
            raise self.error("this bracket closes nothing")
        self._expect("end", "the end")
        if self._lone_p and variable("p") in self._sizes:
            complaint = "p is also a variable here, so this may be a product; write p*(...) if so"
            raise self.error(complaint, self._lone_p)
        return result

    def conditions(self) -> list[Relation]:
        found = []
        while True:
            left = self.expression()
            while True:
                found.append(relate(left, self.comparison(), left := self.expression()))
                if self.next.kind not in SIGNS:
                    break
            if self.next.text not in (",", ";", "and"):
                return found
            self._tokens.pop()

    def comparison(self) -> str:
        kind = self.next.kind if self.next.kind in SIGNS else "="
        return self._expect(kind, "one of = < <= > >=").kind

    def expression(self) -> Term:
        return self._chain(("+", "-"), lambda: self._chain(("*", "/"), self._signed))

    def _chain(self, signs: tuple[str, str], operand: Callable[[], Term]) -> Term:
        term = operand()
        while sign := self._take(*signs):
            term = self._checked(Term(sign.kind, (term, operand())), sign)
        return term

    def _signed(self) -> Term:
        self._depth += 1
        if self._depth > limits.MAX_NESTING:
            raise self.error(limits.TOO_DEEP, kind=LimitError)
        if sign := self._take("+", "-"):
            term = self._signed() if sign.kind == "+" else self._checked(-self._signed(), sign)
        else:
            term = self._atom()
            if sign := self._take("^"):
                start = self.next
                term = self._checked(term ** self._integer(self._signed(), start), sign)
        if self.next.kind in ("name", "number", "(") and self.next.text not in ("and", "or"):
            raise self.error("an operator is missing; write * for a product, as in 2*x")
        self._depth -= 1
        return term

    def _integer(self, term: Term, at: Token) -> int:
        if term.op == "neg":
            return -self._integer(term.args[0], at)
        if term.op == "^" and term.args[1].value >= 0:
            value = int(self._integer(term.args[0], at) ** int(term.args[1].value))
        elif term.op == "number" and term.value.denominator == 1:
            value = int(term.value)
        else:
            raise self.error("a power must be an integer, such as 2 or -1", at)
        if abs(value) > limits.MAX_POWER:
            raise self.error(limits.TOO_HIGH, at, LimitError)
        return value

    def _atom(self) -> Term:
        if token := self._take("number"):
            return self._number(token)
        if token := self._take("name"):
            is_call = self.next.kind == "("
            return self._checked(self._call(token) if is_call else variable(token.text), token)
        self._expect("(", 'a number, a name or "("')
        term = self.expression()
        self._expect(")", '")"')
        return term

    def _number(self, token: Token) -> Term:
        digits, _, exponent = token.text.lower().partition("e")
        if len(exponent) > 6 or len(digits) + abs(int(exponent or 0)) > limits.MAX_DIGITS:
            complaint = f"this number is past the limit of {limits.MAX_DIGITS:,} digits"
            raise self.error(complaint, token, LimitError)
        return as_term(parse_fraction(token.text))

    def _call(self, name: Token) -> Term:
        if name.text not in USAGE:
            complaint = f"{name.text} is not one of the functions {', '.join(USAGE)}"
            raise self.error(f"{complaint}; for a product, write {name.text}*(...)", name)
        wanted = f"as in {USAGE[name.text]}"
        if name.text == "equity":
            tables = self._listed("()", lambda: self._listed("[]", self.expression, wanted), wanted)
            if len(tables) == 2:
                return definitions.equity(*tables)
        else:
            match name.text, self._listed("()", self.expression, wanted):
                case "p", shares:
                    self._lone_p = name if len(shares) == 1 else self._lone_p
                    return definitions.p(*shares)
                case "q" | "g", [first, second, *others]:
                    function = definitions.q if name.text == "q" else definitions.g
                    return function(first, second, *others)
                case "diff", [term, Term(op="variable") as by]:
                    return definitions.diff(term, by)
                case "diff", [term, Term(op="variable") as by, Term(op="number", value=order)] if (
                    order.denominator == 1 and order > 0
                ):
                    return definitions.diff(term, by, min(int(order), limits.MAX_DERIVATIVES + 1))
        raise self.error(f"write {USAGE[name.text]}", name)

    def _listed(self, brackets: str, item: Callable[[], T], wanted: str) -> list[T]:
        self._expect(brackets[0], f'"{brackets[0]}", {wanted}')
        found = [item()]
        while self._take(",", ";"):
            found.append(item())
        self._expect(brackets[1], f'"," or "{brackets[1]}", {wanted}')
        return found

    def _checked(self, term: Term, at: Token) -> Term:
        if complaint := limits.excess(term, fold(term, limits.size_of, done=self._sizes)):
            raise self.error(complaint, at, LimitError)
        return term

    def _take(self, *kinds: str) -> Token | None:
        return self._tokens.pop() if self.next.kind in kinds else None

    def _expect(self, kind: str, wanted: str) -> Token:
        if self.next.kind != kind:
            found = "the end" if self.next.kind == "end" else quoted(self.next.text)
            raise self.error(f"found {found} but expected {wanted}")
        return self.next if kind == "end" else self._tokens.pop()
