"""What is known in one case of a proof, with the linear part kept in a tidy form."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from icmsym.base.exact import as_fraction
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import ONE, KernelError, Term, as_term
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import as_linear, linear_term, primitive
from icmsym.proof.prover.program import Point, Program
from icmsym.proof.prover.simplex_method import nonnegative_weights

from .chart import Chart, connected
from .facts import ONE_IS_POSITIVE, as_fact, clash, implies, op_of, rewritten, term_of
from .farkas import LinearFacts, vector_of


@dataclass(frozen=True, eq=False)
class Region:
    """`facets` are linear inequalities, none implied by the rest; `others` are all other facts.

    Each equation in `solved` gives a variable in terms of those that remain.
    """

    facets: tuple[Theorem, ...] = ()
    others: tuple[Theorem, ...] = ()
    solved: tuple[Theorem, ...] = ()
    contradiction: Theorem | None = None

    def adding(self, *theorems: Theorem) -> Region:
        region = self
        for theorem in theorems:
            if region.contradiction is None:
                region = region._with(as_fact(theorem))
        return region

    def without(self, fact: Theorem) -> Region:
        return replace(self, others=tuple(other for other in self.others if other is not fact))

    def around(self, term: Term) -> Region:
        """Only the facts that can bear on the term."""
        groups = connected([*self.facets, *self.others])
        near = {f for group in groups if _variables(group) & term.free for f in group}
        if len(near) == len(self.facets) + len(self.others):
            return self
        facets, others = (
            tuple(f for f in kind if f in near) for kind in (self.facets, self.others)
        )
        return replace(self, facets=facets, others=others)

    def solving(self, equation: Theorem) -> Region:
        """Eliminate the variable on the equation's left."""
        solved = (*(logic.rewrite(old, equation) for old in self.solved), equation)
        untouched = tuple(f for f in self.facets if term_of(equation) not in term_of(f).free)
        changed = [fact for fact in self.facets if fact not in untouched]
        return Region(untouched, (), solved).adding(*changed, *self.others)

    def equations_for(self, term: Term) -> list[Theorem]:
        return [equation for equation in self.solved if term_of(equation) in term.free]

    def completed(self, point: Point) -> Point:
        """A variable that an equation fixes follows the others wherever they move."""
        values = map(as_fraction, self._solving.values(point) or ())
        return point | dict(zip(self.solutions, values, strict=False))

    @cached_property
    def solutions(self) -> dict[Term, Term]:
        return {term_of(equation): equation.conclusion.right for equation in self.solved}

    @cached_property
    def _solving(self) -> Program:
        return Program(list(self.solutions.values()))

    @cached_property
    def linear(self) -> LinearFacts:
        return LinearFacts(self.facets)

    @cached_property
    def chart(self) -> Chart:
        return Chart(self.facets)

    @cached_property
    def curved(self) -> list[Theorem]:
        return [fact for fact in self.others if as_linear(term_of(fact)) is None]

    def _with(self, fact: Theorem) -> Region:
        if equations := self.equations_for(term_of(fact)):
            fact = rewritten(fact, *equations)
        term, op, _ = fact.conclusion
        try:
            form = as_linear(term)
        except KernelError:  # A divisor has become zero, which the fact about that divisor shows.
            return self
        if form is None:
            return replace(self, others=(*self.others, fact))
        scale, tidy = primitive(form)
        fact = carried(fact if scale == 1 else algebra.structure(scale * term, fact), tidy)
        if not tidy.free:
            actual = algebra.structure(tidy)
            is_true = implies(op_of(actual), op)
            return self if is_true else Region(contradiction=clash(fact, actual))
        if op == "=":
            return self.solving(_solution(fact))
        if op == "!=":
            return replace(self, others=(*self.others, fact))
        return self._with_facet(fact)

    def _with_facet(self, new: Theorem) -> Region:
        group = next(g for g in connected([*self.facets, new]) if new in g)
        if len(group) > 1 and (empty := LinearFacts(group).contradiction()):
            return Region(contradiction=empty)
        if len(group) > 1 and (opposite := LinearFacts(group[:-1]).show(term_of(new), "<=")):
            return self._with(algebra.structure(term_of(new), new, opposite))
        facets, others = [*self.facets, new], list(self.others)
        # Of two facets that differ only in strictness, the weak one goes.
        for fact in sorted([new, *group[:-1]], key=lambda fact: op_of(fact) == ">"):
            rest = [ONE_IS_POSITIVE, *(f for f in group if f is not fact and f in facets)]
            vectors = [vector_of(term_of(f)) for f in rest]
            if (weights := nonnegative_weights(vectors, vector_of(term_of(fact)))) is not None:
                facets.remove(fact)
                if op_of(fact) == ">" and all(op_of(rest[i]) != ">" for i in weights):
                    others.append(fact)  # It still excludes a corner.
        return replace(self, facets=tuple(facets), others=tuple(others))


def _variables(facts: Iterable[Theorem]) -> set[Term]:
    return {variable for fact in facts for variable in term_of(fact).free}


def _solution(fact: Theorem) -> Theorem:
    """A linear equation, solved for its last variable."""
    form = as_linear(term_of(fact)) or {}
    variable = in_order(form.keys() - {ONE})[-1]
    value = linear_term({a: -n / form[variable] for a, n in form.items() if a is not variable})
    return solution(fact, variable, value, as_term(form[variable]))


def solution(fact: Theorem, variable: Term, value: Term, slope: Term) -> Theorem:
    """`variable = value`, from the fact `slope*(variable - value) = 0`."""
    spelled = algebra.identity(variable, value + term_of(fact) / slope)
    dropped = logic.rewrite(spelled, fact)
    return logic.chain(dropped, algebra.identity(dropped.conclusion.right, value))
