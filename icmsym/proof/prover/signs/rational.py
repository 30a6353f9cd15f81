"""Whole statements about rational functions: derivatives, side conditions, contradictions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import ARITHMETIC, conditions, unfold
from icmsym.proof.kernel.terms import ZERO, KernelError, Relation, Term, fold
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover import methods
from icmsym.proof.prover.polynomials import Linear, linear_form
from icmsym.proof.prover.squares.effort import Effort, Memory

from .facts import as_fact, clash, op_of, term_of
from .farkas import LinearFacts, linked
from .goal import NotShown
from .region import Region
from .samples import seems_inhabited
from .sign_search import SignSearch

SIDE_BUDGET = 200


class RationalDomain:
    def __init__(self, hypotheses: Sequence[Relation], trying: Callable[[str], None]) -> None:
        self.hypotheses = hypotheses
        self._trying = trying
        self._memory: Memory = {}
        self._failed: dict[Relation, int] = {}  # the greatest budget that a lemma has had
        self._lemmas = {hypothesis: logic.assume(hypothesis) for hypothesis in hypotheses}
        for hypothesis in hypotheses:
            for condition in conditions(hypothesis.left, hypothesis.right):
                lemma = logic.side_conditions(logic.assume(hypothesis), logic.assume(condition))
                self._lemmas.setdefault(condition, lemma)
        self.region = Region()
        facts = [as_fact(lemma) for lemma in self._lemmas.values()]
        self._facts = {term_of(fact): fact for fact in facts}
        self._linear = [fact for fact in facts if linear_form(term_of(fact))]
        self._signs: dict[Term, Theorem | None] = {}
        for fact in sorted(facts, key=lambda fact: _worked_out(term_of(fact)) is not term_of(fact)):
            term = _worked_out(term_of(fact))
            with suppress(NotShown, KernelError):
                self.region = self.region.adding(self._settled(carried(fact, term), [term]))
        self._failed.clear()  # The region has grown since.

    def prove(self, statement: Relation, budget: int) -> tuple[Theorem, list[str]]:
        """A theorem and the methods that found it. Raises NotShown."""
        left, op, right = statement
        if statement in self._lemmas:
            return self._lemmas[statement], ["a hypothesis"]
        difference = left if right is ZERO else left - right
        if op == "=":
            self._trying(methods.ALGEBRA)
            with suppress(KernelError):
                return self._settled(algebra.identity(left, right), [left, right]), [
                    methods.ALGEBRA
                ]
        elif ZERO in (left, right):
            self._trying(methods.PARTS)
            with suppress(NotShown, KernelError):
                theorem = logic.restate(self._of_parts(difference), statement)
                return self._settled(theorem, [difference], budget), [methods.PARTS]
        term = _worked_out(difference)
        for search in self._searches(budget, self._trying):
            if found := search.show(term, op, self.region):
                break
        else:
            raise NotShown(statement)
        if term is not difference:
            found = logic.chain(algebra.identity(difference, term), found)
        theorem = self._settled(logic.restate(found, statement), [difference, term], budget)
        return theorem, list(dict.fromkeys(search.used)) or ["the hypotheses"]

    def contradiction(self, budget: int) -> Theorem | None:
        """A proof that no point satisfies the hypotheses."""
        if self.region.contradiction:
            return self.region.contradiction
        for lemma in self._lemmas.values():
            left, op, right = lemma.conclusion
            if op == "!=" and right is ZERO and not left.free:
                with suppress(KernelError):
                    return clash(lemma, algebra.identity(left, ZERO))
        for fact in () if seems_inhabited(self.region) else self.region.others:
            opposite = term_of(fact), OPPOSITE[op_of(fact)], self.region.without(fact)
            # Sums of squares treat all facts alike, so one try is enough.
            share = budget if fact is self.region.others[-1] else min(budget, SIDE_BUDGET)
            for search in self._searches(share, lambda _: None):
                if found := search.show(*opposite):
                    return clash(fact, found)
        return None

    def lemma(self, condition: Relation, budget: int) -> Theorem:
        if condition not in self._lemmas:
            if budget <= self._failed.get(condition, -1):
                raise NotShown(condition)
            self._failed[condition] = budget
            self._lemmas[condition] = self.prove(condition, budget)[0]
        return self._lemmas[condition]

    def _of_parts(self, term: Term) -> Theorem:
        """From the signs of its linear parts, with nothing multiplied out. Raises KernelError."""
        whole, forms = unfold(term), dict[Term, Linear | None]()
        linear_form(whole, forms)
        leaves: list[Term] = []

        def parts(node: Term) -> Sequence[Term]:
            if node.op in ARITHMETIC and forms[node] is None and node not in self._facts:
                return node.args
            leaves.append(node)
            return ()

        fold(whole, lambda *_: None, parts)
        for leaf in leaves:
            if leaf.free and forms[leaf] is not None and leaf not in self._signs:
                self._signs[leaf] = LinearFacts(linked(leaf, self._linear)).sign(leaf)
        known = (self._signs.get(leaf) or self._facts.get(leaf) for leaf in leaves)
        return carried(algebra.structure(whole, *filter(None, known)), term)

    def _searches(self, budget: int, trying: Callable[[str], None]) -> Iterator[SignSearch]:
        if budget > SIDE_BUDGET:
            from .deep_search import DeepSearch  # It imports SciPy, which takes a while.

            yield DeepSearch(Effort.of(budget, self._memory), trying)
        yield (search := SignSearch(budget, trying))
        if search.has_halved:
            yield SignSearch(budget, trying, evenly=True)

    def _settled(self, theorem: Theorem, terms: list[Term], budget: int = SIDE_BUDGET) -> Theorem:
        """Prove what the theorem assumes about these terms being defined."""
        needed = theorem.hypotheses.difference(self.hypotheses)
        lemmas = [self.lemma(c, budget) for c in conditions(*terms) if c in needed]
        return logic.discharge(theorem, *lemmas) if lemmas else theorem


def _worked_out(term: Term) -> Term:
    """Without derivatives, under which no variable can be replaced."""
    return fold(
        term,
        lambda node, parts: unfold(node) if node.op == "diff" else node.with_args(parts),
        lambda node: () if node.op == "diff" else node.args,
    )
