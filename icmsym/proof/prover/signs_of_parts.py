"""The sign of a term, from the signs of its linear parts and of whatever lemmas speak of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import ARITHMETIC, unfold
from icmsym.proof.kernel.terms import ZERO, KernelError, Term, fold
from icmsym.proof.kernel.theorem import Theorem

from .farkas import LinearFacts, linked
from .polynomials import Linear, factored, linear_form, linear_term
from .signs.facts import as_fact


class SignsOfParts:
    """`settle` discharges side conditions, and `parent` knows a part of the lemmas."""

    def __init__(
        self,
        lemmas: Sequence[Theorem],
        settle: Callable[[Theorem], Theorem],
        parent: SignsOfParts | None,
    ) -> None:
        self._lemmas, self._settle, self._parent = lemmas, settle, parent
        self._forms: dict[Term, Linear | None] = parent._forms if parent else {}
        self._signs: dict[Term, Theorem | None] = {}
        for lemma in lemmas:
            left, op, right = lemma.conclusion
            if right is ZERO and op != "=" and self.linear(left) is None:
                self._signs[left] = lemma

    def sign(self, term: Term) -> Theorem | None:
        if term not in self._signs and (found := self._strict_sign_at_once(term)):
            self._signs[term] = found
        return fold(term, self._sign_of, self._parts, self._signs)

    def linear(self, term: Term) -> Linear | None:
        return self._forms[term] if term in self._forms else linear_form(term, self._forms)

    @cached_property
    def _linear_sign(self) -> Callable[[Term], Theorem | None]:
        gaps = ((lemma, lemma.conclusion.left - lemma.conclusion.right) for lemma in self._lemmas)
        facts = [as_fact(lemma) for lemma, gap in gaps if self.linear(gap)]
        return cache(lambda term: LinearFacts(linked(term, facts)).sign(term))

    def _inherited(self, node: Term) -> Theorem | None:
        """A strict sign cannot get sharper, so one that was found with less assumed will do."""
        if self._parent is None:
            return None
        found = self._parent._signs.get(node) or self._parent._inherited(node)
        return found if is_strict_sign(found) else None

    def _strict_sign_at_once(self, term: Term) -> Theorem | None:
        """One use of the structure rule is much faster than one for each part, when it works."""
        leaves: list[Term] = []

        def parts(node: Term) -> Sequence[Term]:
            if node.op in ARITHMETIC and node not in self._signs and self.linear(node) is None:
                return node.args
            leaves.append(node)
            return ()

        fold(term, lambda *_: None, parts)
        found = None if leaves == [term] else _from_facts(term, map(self.sign, leaves))
        return found if is_strict_sign(found) else None

    def _parts(self, node: Term) -> Sequence[Term]:
        if self._inherited(node) or self.linear(node) is not None:
            return ()
        if node.op in ARITHMETIC:
            return node.args
        return () if unfold(node) is node else (unfold(node),)

    def _sign_of(self, node: Term, parts: list[Theorem | None]) -> Theorem | None:
        if found := self._inherited(node):
            return found
        if (form := self.linear(node)) is not None:
            return self._via(node, self._linear_sign(linear_term(form)))
        if node.op not in ARITHMETIC:
            return self._via(node, parts[0]) if parts else None
        if found := _from_facts(node, parts):
            return found
        # The parts of 1 - x/d have no common sign, but (d - x)/d may have one.
        product = factored(node) if node.op in ("+", "-") and all(parts) else None
        if product is None:
            return None
        bases = (base for base in _bases(product) if self.linear(base) is not None)
        return self._via(node, _from_facts(product, map(self.sign, bases)))

    def _via(self, term: Term, sign: Theorem | None) -> Theorem | None:
        """Carry a sign over from an equal term."""
        if sign is None or sign.conclusion.left is term:
            return sign
        same = algebra.identity(term, sign.conclusion.left)
        if same.hypotheses:
            same = self._settle(logic.side_conditions(sign, same))
        return logic.chain(same, sign)


def _from_facts(term: Term, facts: Iterable[Theorem | None]) -> Theorem | None:
    try:
        return algebra.structure(term, *filter(None, facts))
    except KernelError:
        return None


def _bases(product: Term) -> list[Term]:
    """Of a number times powers, as `factored` writes it."""
    return [*_bases(product.args[0]), product.args[1].args[0]] if product.op == "*" else []


def is_strict_sign(sign: Theorem | None) -> bool:
    return sign is not None and sign.conclusion.op in ("<", ">")
