"""The leading term at infinity.

A term is expanded into a quotient of polynomials in two kinds of atom. Those of the *scale* are
positive, such as x, log(x) and exp(2*x), and a product of their powers is 1, vanishes or grows.
The *small* ones tend to 0. If the leading terms cancel, the expansion is taken further.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias

from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, multiply
from icmsym.proof.kernel.terms import ONE, SIGNS, ZERO, KernelError, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.polynomials import Monomial, written
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import Field, factors_of, reduced
from icmsym.proof.tactics.steps import after, congruence, gap_of, same, then
from icmsym.proof.theories.analysis.laws import exp_of_sum
from icmsym.proof.theories.analysis.shapes import exp, log

from .outcomes import decide
from .pieces import truth_of
from .tails import Tail

# The coefficient of each product of small atoms, for each product of atoms of the scale.
_Polynomial: TypeAlias = dict[Term, dict[Monomial, Term]]
# `atom = something nearer to the two kinds of atom`, to this order.
Step: TypeAlias = Callable[["Asymptotics", Term, int], Theorem]
ORDERS = (0, 1, 2, 3, 5)
_MOST_MONOMIALS = 400


class Estimate(NamedTuple):
    """`term = scale*unit`, where the unit tends to the coefficient. It is 0 if the term is."""

    equation: Theorem
    scale: Term
    unit: Term
    coefficient: Term


class Asymptotics(Tail):
    """The `base` of the scale is the variable, or its floor for a sequence."""

    def __init__(self, context: Context, name: Term, base: Term, step: Step) -> None:
        super().__init__(context, name)
        self.base, self._step = base, step
        self._logs: dict[Term, Term] = {}
        self._small: set[Term] = set()
        self._expanded: dict[tuple[Term, int], Theorem] = {}
        self._estimates: dict[tuple[Term, int], Estimate | None] = {}
        self._growth: dict[Term, int] = {ONE: 0}

    def limit(self, term: Term) -> Theorem:
        """An outcome."""
        if term in self.limits or not self.varies(term):
            return self.by_arithmetic(term)
        for equation, scale, unit, c in self._estimates_of(term):
            if (growth := self.growth(scale)) <= 0:
                if growth < 0:
                    self._vanishing(scale)
                elif scale is not ONE:
                    self.like(self._as_one(scale))
                self.tending_to(scale * unit, ZERO if growth else c)
                return self.like(equation)
            if self._is_nonzero(c):
                self._vanishing(inverse := reduced(1 / scale))
                premises = self.like(same(1 / scale, inverse)), self.limits[unit]
                fact = self.eventually(equation)
                return self.cite("no-limit-growing", fact, *premises, f=term, s=scale, h=unit, c=c)
        raise NotShown(relate(term, "=", term))

    def leading(self, term: Term) -> Estimate:
        """Its coefficient is not 0, unless the term is."""
        for estimate in self._estimates_of(term):
            if estimate.unit is ZERO or self._is_nonzero(estimate.coefficient):
                return estimate
        raise NotShown(relate(term, "!=", 0))

    def largest_part(self, term: Term) -> Estimate:
        """Its coefficient is not 0 if its scale grows."""
        for estimate in self._estimates_of(term):
            if self.growth(estimate.scale) <= 0 or self._is_nonzero(estimate.coefficient):
                return estimate
        raise NotShown(relate(term, "=", term))

    def holds(self, relation: Relation) -> bool:
        if is_formula(relation):
            return bool(self.context.show(relation))
        if not self.varies(gap := gap_of(relation)):
            return decide(self.context, relation)
        return self._sign(gap) in SIGNS[relation.op]

    def _sign(self, term: Term) -> int:
        _, _, unit, coefficient = self.leading(term)
        return 0 if unit is ZERO else 1 if decide(self.context, coefficient > 0) else -1

    def far_out(self, relation: Relation) -> Theorem:
        left, op, right = relation
        if left.op == "integer":
            return self.context.show(relation)
        if is_formula(relation):
            return truth_of(left, self.holds)[1]
        if left is right:
            equation = self.expanded(left, 0)
            return logic.chain(equation, flip(equation))
        gap = gap_of(relation)
        if all(map(self.is_of_scale, atoms_of(gap))):
            with suppress(KernelError):
                return logic.restate(self._positive(gap), relation)
        if (sign := self._sign(gap)) not in SIGNS[op]:
            raise NotShown(relation)
        equation, scale, unit, c = self.leading(gap)
        facts = [self._positive(scale)]
        if sign:
            law = "eventually-positive" if sign > 0 else "eventually-negative"
            facts.append(self.learn(self.cite(law, self.by_arithmetic(unit), f=unit, c=c)))
        return logic.restate(
            logic.chain(equation, algebra.structure(scale * unit, *facts)), relation
        )

    def _positive(self, scale: Term) -> Theorem:
        return algebra.structure(scale, *(logic.assume(atom > 0) for atom in atoms_of(scale)))

    def _is_nonzero(self, coefficient: Term) -> bool:
        if coefficient.op == "number":
            return coefficient is not ZERO
        return decide(self.context, relate(coefficient, "!=", 0))

    # Expansions

    def expanded(self, term: Term, order: int) -> Theorem:
        """`term = arithmetic` on constants and the two kinds of atom."""
        if (term, order) not in self._expanded:
            rough = [
                atom
                for atom in atoms_of(term)
                if self.varies(atom) and not self.is_of_scale(atom) and atom not in self._small
            ]
            if rough == [term]:
                equation = self._step(self, term, order)
                if equation.conclusion.right is not term:
                    equation = then(equation, self.expanded(equation.conclusion.right, order))
            else:
                equation = _on_atoms(term, [self.expanded(atom, order) for atom in rough])
            self._expanded[term, order] = equation
        return self._expanded[term, order]

    def small(self, term: Term) -> Theorem:
        """`term = a small atom`. Its limit must be known to be 0."""
        atom = Term("max", (term, term))
        equation = logic.discharge(branch(atom, 0), logic.restate(itself(term), term >= term))
        if atom not in self._small:
            self.like(equation)
            self._small.add(atom)
        return flip(equation)

    def _estimates_of(self, term: Term) -> Iterator[Estimate]:
        for order in ORDERS:
            if (term, order) not in self._estimates:
                self._estimates[term, order] = self._estimate(self.expanded(term, order))
            if estimate := self._estimates[term, order]:
                yield estimate

    def _estimate(self, equation: Theorem) -> Estimate | None:
        """None if the leading terms of the divisor cancel."""
        form = equation.conclusion.right
        field = Field([form])
        value = field.of(form)
        if len(value.top) + len(value.bottom) > _MOST_MONOMIALS:
            raise NotShown(equation.conclusion)
        above, below = (written(field.monomials(part)) for part in (value.top, value.bottom))
        top, bottom = self._of_polynomial(above), self._of_polynomial(below)
        if not self._is_nonzero(bottom.coefficient):
            return None
        scale, unit, c = ONE, ZERO, ZERO
        if top.unit is not ZERO:
            scale, unit = reduced(top.scale / bottom.scale), top.unit / bottom.unit
            c = reduced(top.coefficient / bottom.coefficient)
        self.tending_to(unit, c)
        # The divisor's unit tends to a number other than 0, so that no division needs a search.
        law = self.cite(
            "eventually-nonzero", self.limits[bottom.unit], f=bottom.unit, c=bottom.coefficient
        )
        signs = self._positive(bottom.scale), self.learn(law)
        divisor = algebra.structure(bottom.scale * bottom.unit, *signs)
        parts = congruence(above / below, [top.equation, bottom.equation])
        parts = then(parts, same(parts.conclusion.right, scale * unit))
        equation = then(equation, after(same(form, above / below), parts))
        return Estimate(logic.discharge(equation, divisor), scale, unit, c)

    def _of_polynomial(self, term: Term) -> Estimate:
        equation = itself(term)
        while simpler := self._simpler(equation.conclusion.right):
            equation = then(equation, simpler)
        polynomial = self._collected(equation.conclusion.right)
        largest, parts = self._largest(polynomial), []
        for scale, coefficients in polynomial.items():
            if (ratio := reduced(scale / largest)) is not ONE:
                self._vanishing(ratio)
            parts.append(ratio * _written(coefficients))
        unit, coefficient = add_up(parts), polynomial.get(largest, {}).get((), ZERO)
        self.tending_to(unit, coefficient)
        equation = then(equation, same(equation.conclusion.right, largest * unit))
        return Estimate(equation, largest, unit, coefficient)

    def _collected(self, term: Term) -> _Polynomial:
        field = Field([term])
        found: dict[Term, dict[Monomial, dict[Monomial, Fraction]]] = {}
        for atoms, weight in field.monomials(field.of(term).top).items():
            scale = reduced(multiply(filter(self.is_of_scale, atoms)))
            small = tuple(atom for atom in atoms if atom in self._small)
            constants = tuple(atom for atom in atoms if not self.varies(atom))
            found.setdefault(scale, {}).setdefault(small, {})[constants] = weight
        return {s: {m: written(c) for m, c in parts.items()} for s, parts in found.items()}

    def _largest(self, polynomial: _Polynomial) -> Term:
        def larger(one: Term, other: Term) -> Term:
            return other if self.growth(reduced(other / one)) > 0 else one

        return reduce(larger, polynomial) if polynomial else ONE

    def _simpler(self, term: Term) -> Theorem | None:
        """Without a second spelling of the largest scale, or a coefficient of it that is 0."""
        polynomial = self._collected(term)
        largest = self._largest(polynomial)
        for scale, coefficients in polynomial.items():
            if scale is not largest and not self.growth(ratio := reduced(scale / largest)):
                return _exchanged(term, largest * _written(coefficients), self._as_one(ratio))
        for small, coefficient in polynomial.get(largest, {}).items():
            if coefficient.op != "number" and (
                zero := self.context.may_show(relate(coefficient, "=", 0))
            ):
                return _exchanged(term, multiply([largest, *small]), zero)
        return None

    # The scale

    def is_of_scale(self, atom: Term) -> bool:
        if atom not in self._logs and self._height(atom) is not None:
            self._logs[atom] = log(atom)
            if atom.op == "log":
                self.is_of_scale(below := atom.args[0])
                premises = self.limits[1 / below], self.eventually(logic.assume(below > 0))
                self.learn(self.cite("log-eventually-positive", *premises, f=below))
                self.limits[1 / atom] = self.cite("log-grows", *premises, f=below)
                self.limits[atom / below] = self.cite("log-slower", *premises, f=below)
            else:
                kind = "floor" if atom.args else "variable"
                self.learn(self.cite(f"{kind}-eventually-positive"))
                self.limits[1 / atom] = self.cite(f"{kind}-grows")
        return atom in self._logs

    def _height(self, atom: Term) -> int | None:
        """How many logarithms of the base it is."""
        if atom.op == "log" and (below := self._height(atom.args[0])) is not None:
            return below + 1
        return 0 if atom is self.base else None

    def add_to_scale(self, positive: Theorem) -> None:
        atom = positive.conclusion.left
        self.learn(self.eventually(positive))
        self._logs[atom] = atom.args[0] if atom.op == "exp" else log(atom)

    def as_exponential(self, scale: Term) -> Theorem:
        """`scale = exp(its logarithm)`"""
        powers = factors_of(scale).powers
        if not powers:
            return algebra.compute(relate(ONE, "=", exp(ZERO)))
        law = exp_of_sum(self.context, [(self._logs[atom], n) for atom, n in powers.items()])
        undone = (self.context.use("exp-log", x=atom) for atom in powers if atom.op != "exp")
        law = then(law, _on_atoms(law.conclusion.right, [*undone]))
        return flip(then(law, same(law.conclusion.right, scale)))

    def _logarithm(self, scale: Term) -> Term:
        return self.as_exponential(scale).conclusion.right.args[0]

    def _as_one(self, scale: Term) -> Theorem:
        equation = self.as_exponential(scale)
        power = equation.conclusion.right.args[0]
        zero = then(self.leading(power).equation, same(ONE * ZERO, ZERO))
        return link(equation, congruence(exp(power), [zero]), flip(self.as_exponential(ONE)))

    def growth(self, scale: Term) -> int:
        """1 if it grows, -1 if it vanishes, and 0 if it is 1."""
        if scale not in self._growth:
            powers = factors_of(scale).powers
            heights = {self._height(atom): n for atom, n in powers.items()}
            if None in heights:
                self._growth[scale] = self._sign(self._logarithm(scale))
            else:
                self._growth[scale] = 1 if heights[min(h or 0 for h in heights)] > 0 else -1
        return self._growth[scale]

    def _vanishing(self, scale: Term) -> Theorem:
        if scale in self.limits:
            return self.limits[scale]
        powers = factors_of(scale).powers
        if factors := self._vanishing_factors(powers):
            self.tending_to(multiply(factors), ZERO)
            return self.like(same(scale, multiply(factors)))
        equation = self.as_exponential(scale)
        power = equation.conclusion.right.args[0]
        premises = self.limit(1 / power), self.eventually(logic.assume(power < 0))
        self.limits[exp(power)] = self.cite("exp-vanishes", *premises, f=power)
        return self.like(equation)

    def _vanishing_factors(self, powers: dict[Term, int]) -> list[Term]:
        """Such as 1/x and log(x)/x, if the scale is a product of those."""
        if any(self._height(atom) is None for atom in powers):
            return []
        if all(n < 0 for n in powers.values()):
            return [1 / atom for atom, n in powers.items() for _ in range(-n)]
        if sorted(powers.values()) != [-1, 1]:
            return []
        low, high = sorted(powers, key=powers.__getitem__)
        factors = []
        while high is not low:
            factors.append(high / (high := high.args[0]))
        return factors


def _written(coefficients: dict[Monomial, Term]) -> Term:
    return add_up(multiply([coefficient, *small]) for small, coefficient in coefficients.items())


def _on_atoms(term: Term, equations: list[Theorem]) -> Theorem:
    """Equals for these atoms, and not for their occurrences in the others."""
    changed = {equation.conclusion.left for equation in equations}
    kept = [itself(atom) for atom in atoms_of(term) if atom.args and atom not in changed]
    return logic.rewrite(itself(term), *equations, *kept)


def _exchanged(term: Term, multiple: Term, equation: Theorem) -> Theorem:
    """`term = a polynomial`, in which this multiple of the left side is that of the right."""
    old, _, new = equation.conclusion
    field = Field([whole := term - multiple * (old - new)])
    result = written(field.monomials(field.of(whole).top))
    zero = logic.restate(equation, relate(old - new, "=", 0))
    change = congruence(multiple * (old - new), [None, zero])
    total = congruence(result + multiple * (old - new), [None, change])
    return link(same(term, total.conclusion.left), total, same(total.conclusion.right, result))
