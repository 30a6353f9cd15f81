"""The equilibria of the river game for cash, in closed form, read from the notes' theorems."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from icmsym.proof.kernel.definitions import conjuncts
from icmsym.proof.kernel.terms import ONE, ZERO, Relation, Term, relate, truth, variable
from icmsym.proof.language.typeset import Phrase, Prose, inline
from icmsym.proof.notes.excerpts import ruling_of, shipped_note, with_their_leads, written_excerpt
from icmsym.proof.notes.structure import Result
from icmsym.render.blocks import Block, Inline

# The pot, the bet, the chance that the bettor has the better hand, and those of a bluff and a call.
P, b, h, f, c = map(variable, "Pbhfc")
REGIME_HEADINGS = "If", "Bluff", "Call", "Bettor's value"
MIXED, FREE_BET = "both mix", "nothing is bet"


class Span(NamedTuple):
    low: Term
    high: Term


ANY = Span(ZERO, ONE)


@dataclass(frozen=True, eq=False)
class ClosedForm:
    """Where `conditions` hold, every bluff and call in the spans is an equilibrium."""

    name: str
    conditions: tuple[Relation, ...]
    bluff: Span
    call: Span
    value: Term
    theorem: Result

    @property
    def values(self) -> tuple[Term, Term]:
        """The two players share the pot."""
        return self.value, ZERO if self.value is P else P if self.value is ZERO else P - self.value

    def require_proof(self) -> None:
        if ruling_of(self.theorem).verdict != "proved":
            raise ArithmeticError(f"the regime where {self.name} is not proved: this is a bug")


@cache
def closed_forms() -> list[ClosedForm]:
    results = shipped_note("river.md").citable.values()
    theorems = sorted((r for r in results if r.kind == "theorem"), key=lambda r: (r.note, r.line))
    return [*map(_closed_form, theorems)]


def _closed_form(theorem: Result) -> ClosedForm:
    given = theorem.problem.hypotheses
    about_the_game = (r for r in given if (r.left - r.right).free <= {P, b, h} and r != (P > 0))
    conditions = tuple(_about(h, relation) for relation in about_the_game)
    value = conjuncts(truth(theorem.problem.statement))[-1].args[1]
    spans = _span_of(f, given), _span_of(c, given)
    return ClosedForm(theorem.title.lower(), conditions, *spans, value, theorem)


def _span_of(chance: Term, given: Sequence[Relation]) -> Span:
    bounds = {op: end for name, op, end in (_about(chance, r) for r in given) if name is chance}
    return Span(bounds["="], bounds["="]) if "=" in bounds else Span(bounds[">="], bounds["<="])


def _about(name: Term, relation: Relation) -> Relation:
    """With the name on the left, if it is a side."""
    left, op, right = relation
    if right is name:
        return relate(right, op.translate(str.maketrans("<>", "><")), left)
    return relation


def written_proofs(forms: Sequence[ClosedForm]) -> list[Block]:
    if not forms:
        return []
    post = shipped_note("bluffing.md")
    gains = with_their_leads([post.citable["bettors-gain"], post.citable["callers-gain"]], post)
    parts = [*gains, *(form.theorem for form in forms)]
    own_letters = Prose("The proofs are for the general game, and have letters of their own.")
    return [own_letters, *written_excerpt(post, parts)]


def regime_row(
    conditions: Sequence[Relation], bluff: Span, call: Span, value: Term
) -> list[Inline]:
    cells: list[Phrase] = [[*conditions] or "always", _span(bluff, "bluff"), _span(call, "call")]
    return [*map(inline, cells), inline(value)]


def _span(span: Span, name: str) -> Phrase:
    chance = variable(name)
    if span.low is span.high or span == ANY:
        return "any" if span == ANY else span.low
    return relate(chance, "<=", span.high) if span.low is ZERO else relate(chance, ">=", span.low)
