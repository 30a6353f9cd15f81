"""What holds eventually, as a variable tends to infinity, and the arithmetic of limits.

A theorem about the variable may assume whatever holds eventually. `eventually` settles that.
"""

from abc import ABC, abstractmethod
from functools import reduce

from icmsym.proof.derived.connectives import supposing
from icmsym.proof.derived.quantifiers import obtained, witnessed
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, implication
from icmsym.proof.kernel.propositions import generalize, specialize, tautology
from icmsym.proof.kernel.terms import (
    ZERO,
    Operand,
    Relation,
    Term,
    abstract,
    as_term,
    claim,
    opened,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import fingerprint
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import same, then

from .outcomes import cite

_LAWS = {"+": "limit-sum", "*": "limit-product", "/": "limit-quotient"}
_THRESHOLD = variable("m ")


class Tail(ABC):
    """`limits` has the theorem of each term whose limit is known."""

    def __init__(self, context: Context, name: Term) -> None:
        self.context, self.name = context, name
        self.limits: dict[Term, Theorem] = {}
        self._facts: dict[Relation, Theorem] = {}
        self._defining: dict[Relation, Relation] = {}
        self._open: set[Relation] = set()

    @abstractmethod
    def far_out(self, relation: Relation) -> Theorem:
        """The relation, from simpler ones that hold eventually."""

    def varies(self, *terms: Term) -> bool:
        return any(self.name in term.free for term in terms)

    def cite(self, law: str, /, *premises: Theorem, **values: Operand) -> Theorem:
        """The values of f, h and s are terms in the variable."""
        self.context.attempt.spend()
        functions = {n: abstract(self.name, as_term(v)) for n, v in values.items() if n in "fhs"}
        return cite(self.context, law, *premises, **(values | functions))

    def learn(self, fact: Theorem) -> Theorem:
        """From `exists m: forall x: x > m implies P`, P as an assumption."""
        general = opened(fact.conclusion.left.args[0], _THRESHOLD)
        relation = claim(opened(general.args[0], self.name).args[1])
        self._facts.setdefault(relation, fact)
        for condition in conditions(relation.left, relation.right):
            self._defining.setdefault(condition, relation)
        return logic.assume(relation)

    def eventually(self, theorem: Theorem) -> Theorem:
        """`exists m: forall x: x > m implies` the conclusion."""
        for need in self._needs(theorem):
            self._establish(need)
            if need not in self._facts:
                theorem = logic.side_conditions(logic.assume(self._defining[need]), theorem)
        needs, name = self._needs(theorem), self.name
        thresholds = [variable(f"threshold {i}") for i in range(len(needs))]
        highest = reduce(lambda one, other: Term("max", (one, other)), thresholds, ZERO)
        beyond, lemmas = logic.assume(name > highest), []
        for need in reversed(needs):
            others, own = beyond.conclusion.right.args
            both = cite(self.context, "beyond-both", beyond, x=name, a=others, b=own)
            general = logic.assume(claim(opened(self._facts[need].conclusion.left.args[0], own)))
            lemmas.append(tautology(need, specialize(general, name), both))
            beyond = tautology(name > others, both)
        shown = supposing(truth(name > highest), logic.discharge(theorem, *lemmas))
        body = implication(truth(name > _THRESHOLD), truth(theorem.conclusion))
        exists = Term("exists", (abstract(_THRESHOLD, Term("forall", (abstract(name, body),))),))
        found = witnessed(exists, highest, generalize(name, shown))
        for need, threshold in zip(needs, thresholds, strict=True):
            found = obtained(self._facts[need], threshold, found)
        return found

    def _needs(self, theorem: Theorem) -> list[Relation]:
        needs = (h for h in theorem.hypotheses if self.varies(h.left, h.right))
        return sorted(needs, key=lambda h: fingerprint(truth(h), self.context.attempt.fingerprints))

    def _establish(self, relation: Relation) -> None:
        if relation in self._facts or relation in self._defining:
            return
        if relation in self._open:
            raise NotShown(relation)
        self._open.add(relation)
        try:
            shown = self.far_out(relation)
            if relation not in self._facts:
                self._facts[relation] = self.eventually(shown)
        finally:
            self._open.remove(relation)

    def by_arithmetic(self, term: Term) -> Theorem:
        """The limit of sums, products and quotients of terms whose limits are known."""
        if term not in self.limits:
            if not self.varies(term):
                return self.cite("limit-constant", c=term)
            if term.op not in _LAWS:
                raise NotShown(relate(term, "=", term))
            (f, h), parts = term.args, [*map(self.by_arithmetic, term.args)]
            a, b = (part.conclusion.right for part in parts)
            self.limits[term] = self.cite(_LAWS[term.op], *parts, f=f, h=h, a=a, b=b)
        return self.limits[term]

    def tending_to(self, term: Term, value: Term) -> Theorem:
        """Its limit by arithmetic, written as this value."""
        limit = self.by_arithmetic(term)
        self.limits[term] = then(limit, same(limit.conclusion.right, value))
        return self.limits[term]

    def like(self, equation: Theorem) -> Theorem:
        """The limit of the left side, which eventually equals the right."""
        left, _, right = equation.conclusion
        limit = self.by_arithmetic(right)
        if left is not right:
            c = limit.conclusion.right
            self.learn(self.cite("eventually-defined", limit, f=right, c=c))
            fact = self.eventually(equation)
            self.limits[left] = limit = self.cite("limit-same", limit, fact, f=left, h=right, c=c)
        return limit
