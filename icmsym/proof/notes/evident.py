"""Signs that a reader sees at once, from the form of a term and from what is known."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import prod

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import ARITHMETIC, conjuncts, definition, multiply, unfold
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    substitute,
    truth,
)
from icmsym.proof.prover.polynomials import length
from icmsym.proof.tactics.atoms import fingerprint

_LONGEST, _MOST_FACTS_IN_A_SUM = 120, 2


def is_same(one: Term, other: Term) -> bool:
    with suppress(KernelError):
        if _fingerprint(one) == _fingerprint(other):  # Most pairs differ, and this is far quicker.
            algebra.identity(one, other)
            return True
    return False


@lru_cache(maxsize=1 << 12)
def _fingerprint(term: Term) -> int:
    return fingerprint(unfold(term), {})


class Known:
    """What some relations say: equations, and terms that are not negative."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        parts = [part for relation in relations for part in conjuncts(truth(relation))]
        self.equations = [p.args for p in parts if p.op == "=" and p.args[0] is not p.args[1]]
        self.gaps = [gap for part in parts if (gap := gap_of(part)) and length(gap) <= _LONGEST]
        self.gaps += [Term("sum", gap.args) for gap in self.gaps if gap.op == "least"]

    def sign(self, term: Term, facts: int = _MOST_FACTS_IN_A_SUM) -> int:
        """1 if it is plainly not negative, -1 if it is plainly not positive, and else 0."""
        if term.op == "number":
            return -1 if term.value < 0 else 1
        if term.op in ("abs", "sqrt", "exp", "len") or (term.op == "max" and ZERO in term.args):
            return 1
        if length(term) > _LONGEST:
            return 0
        if term.op == "^":
            return self.sign(term.args[0], facts) if term.args[1].value % 2 else 1
        for gap in (gap for gap in self.gaps if gap.free == term.free):
            if is_same(term, gap) or is_same(-term, gap):
                return 1 if is_same(term, gap) else -1
        if term.op in ("*", "/"):
            return prod(self.sign(factor, facts) for factor in term.args)
        if term.op in ("+", "-", "neg"):
            return next((s for s in (1, -1) if self._adds_up(_summands(term, s), facts)), 0)
        body = definition(term) if term.op == "call" else None
        return self.sign(body, facts) if body and body.op in ARITHMETIC else 0

    def _adds_up(self, parts: Counter[Term], facts: int) -> bool:
        """Whether it is a sum of terms that are not negative, and of so many known ones."""
        doubtful = [
            part
            for part, n in parts.items()
            if n * self.sign(part, facts) <= 0 and parts[Term("abs", (part,))] < abs(n)
        ]
        return not doubtful or any(
            self._adds_up(_less(parts, gap), facts - 1)
            for gap in map(_summands, self.gaps if facts else ())
            if gap[doubtful[0]] * parts[doubtful[0]] > 0
        )

    def follows_by_equations(self, gap: Term) -> bool:
        """Whether it is plainly not negative, once equations have replaced some of its terms."""
        return any(
            self._adds_up(p, _MOST_FACTS_IN_A_SUM) for p in self._replaced(_summands(gap), 2)
        )

    def _replaced(self, parts: Counter[Term], times: int) -> Iterator[Counter[Term]]:
        for left, right in self.equations if times else ():
            for sign in (1, -1):
                if any(parts[part] * n > 0 for part, n in _summands(left, sign).items()):
                    yield (new := _less(parts, _summands(left - right, sign)))
                    yield from self._replaced(new, times - 1)

    def with_values(self, term: Term) -> Term:
        """Unfolded, and with the values that equations give to names."""
        values = {name: value for name, value in self.equations if name.op == "variable"}
        return substitute(unfold(term), values)

    def as_product(self, term: Term) -> Term:
        """With equal factors together, each turned to the side on which it is positive."""
        number, powers = Fraction(1), Counter[Term]()
        for factor, n in _factors(term):
            if factor.op == "number":
                number *= factor.value**n
                continue
            turned = next((gap for gap in self.gaps if is_same(-factor, gap)), None)
            if turned and factor.op in ("+", "-"):
                factor, number = turned, number * Fraction(-1) ** n
            powers[next((other for other in powers if is_same(other, factor)), factor)] += n
        odd = [f for f, n in powers.items() if n % 2 and f.op == "-" and f.args[1].op == "number"]
        if number < 0 and odd and not self.sign(odd[0]):
            powers[_difference(*odd[0].args[::-1])], number = powers.pop(odd[0]), -number
        top = _multiplied(abs(number.numerator), powers)
        bottom = _multiplied(number.denominator, {f: -n for f, n in powers.items()})
        whole = top if bottom is ONE else top / bottom
        return -whole if number < 0 else whole


def _multiplied(number: int, powers: Mapping[Term, int]) -> Term:
    factors = [factor if n == 1 else factor**n for factor, n in powers.items() if n > 0]
    return multiply(factors if number == 1 else [as_term(number), *factors])


def gap_of(comparison: Term) -> Term | None:
    """The larger side less the smaller."""
    if comparison.op not in ("<", "<=", ">", ">="):
        return None
    larger, smaller = comparison.args if ">" in comparison.op else comparison.args[::-1]
    return _difference(larger, smaller)


def _difference(larger: Term, smaller: Term) -> Term:
    for part, n in _summands(smaller).items():
        for _ in range(abs(n)):
            larger = larger - part if n > 0 else larger + part
    return larger


def _summands(term: Term, sign: int = 1) -> Counter[Term]:
    """How often each is added. Those that cancel are left out."""
    found = Counter[Term]()
    for part, n in (waiting := [(term, sign)]):
        if part.op in ("+", "-"):
            waiting += (part.args[0], n), (part.args[1], n if part.op == "+" else -n)
        elif part.op == "neg":
            waiting.append((part.args[0], -n))
        elif part is not ZERO:
            found[part] += n
    return _less(found, Counter())


def _less(parts: Counter[Term], others: Counter[Term]) -> Counter[Term]:
    counts = {part: parts[part] - others[part] for part in (*parts, *others)}
    return Counter({part: n for part, n in counts.items() if n})


def _factors(term: Term, power: int = 1) -> Iterator[tuple[Term, int]]:
    if term.op in ("*", "/"):
        yield from _factors(term.args[0], power)
        yield from _factors(term.args[1], power if term.op == "*" else -power)
    elif term.op == "^":
        yield from _factors(term.args[0], power * int(term.args[1].value))
    elif term.op == "neg":
        yield from (*_factors(term.args[0], power), (as_term(-1), power))
    else:
        yield term, power
