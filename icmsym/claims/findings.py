"""Checking a claim, what that found, and how a set of findings shows in a notebook."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from icmsym.base.errors import shortened
from icmsym.proof.coq.build import CoqFailure, proved_theorems
from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.language.plain import plain
from icmsym.proof.notes.answers import answer_for
from icmsym.proof.notes.excerpts import ruling_of, shipped_note, with_their_leads, written_excerpt
from icmsym.proof.notes.sources import with_sources
from icmsym.proof.notes.structure import Result
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.render.blocks import Block, Environment, Paragraph, Span, Strong, Table, run_in
from icmsym.render.latex import Latex
from icmsym.render.result import Shown

from .claim import Claim, ClaimIsFalse, Scope, confirm

_LONGEST_COMPLAINT = 160
MEANINGS = {
    "proved": "shown with no bound on size",
    "reproduced": "recomputed in exact numbers",
    "erratum": "false as printed, with a witness and a checked correction",
    "caveat": "right in substance, but needs a condition, a looser reading or one more step",
    "unknown": "no proof was found",
    "failed": "a check did not pass",
}


class _ForANotebook(Latex):
    """Its preamble has no theorem environments."""

    def environment(self, whole: Environment) -> str:
        title = Span([" (", whole.title, ")"]) if whole.title else ""
        lead = Paragraph("{}{}.", Span([whole.name], "strong"), title)
        return self.blocks(run_in([lead, *whole.blocks]))


@dataclass(frozen=True)
class CheckedClaim(Shown):
    """What checking one claim found. `witness` is the point at which a printed claim fails."""

    id: str
    title: str
    status: str
    scope: str
    witness: dict[str, str] | None
    _claim: Claim = field(repr=False)
    # What it says beside the results of its note.
    _words: Sequence[Block] = field(repr=False, compare=False)

    def _steps(self) -> list[Block]:
        if not self._claim.results:
            return [*self._words]
        note = shipped_note(self._claim.note)
        parts = [*with_their_leads(results_of(self._claim), note)]
        return [*self._words, *written_excerpt(note, parts)]

    def _blocks(self) -> list[Block]:
        heading = Paragraph("{}: {} ({}; {})", Strong(self.id), self.title, self.status, self.scope)
        return [heading, *self._steps()]

    def _repr_latex_(self) -> str:
        return _ForANotebook().blocks(self._blocks())


def results_of(claim: Claim, ids: str | None = None) -> list[Result]:
    """By default, those that it prints."""
    wanted = claim.results if ids is None else ids
    return [shipped_note(claim.note).citable[id] for id in wanted.split()]


def check(claim: Claim, scope: Scope) -> CheckedClaim:
    has_coq = scope.coq and "{coq}" in claim.scope
    try:
        results = results_of(claim, f"{claim.results} {claim.rests_on}")
        # What is cited comes first: if it is false, the results that cite it are only unknown.
        witnesses = {result: _require_as_stated(result) for result in with_sources(results)}
        points = [witnesses[result] for result in results if witnesses[result]]
        blocks, figures, details = claim.computation()
        claim.cross_check(scope)
        confirm(bool(results or blocks), "anything was checked")
        confirm(not has_coq or claim.id in proved_theorems(), f"Coq proves {claim.id}")
        witness = dict(details or (points[0] if points else {})) or None
        needs_witness = claim.status in ("erratum", "caveat")
        confirm(needs_witness == (witness is not None), "the status fits the witnesses")
    except NotShown as error:
        goal = shortened(plain(error.goal), _LONGEST_COMPLAINT)
        return _unproved(claim, "unknown", f"no proof was found of {goal}")
    except (KernelError, ClaimIsFalse, CoqFailure) as error:
        return _unproved(claim, "failed", shortened(str(error), _LONGEST_COMPLAINT))
    coq = ", in Coq too" if has_coq else ""
    reach = claim.scope.format(k=scope.max_k, n=scope.max_players, coq=coq, **figures)
    return CheckedClaim(claim.id, claim.title, claim.status, reach, witness, claim, blocks)


def _require_as_stated(result: Result) -> Mapping[str, str]:
    """Gives the witness of a counterexample."""
    ruling, statement = ruling_of(result), result.problem.statement
    if result.kind == "counterexample":
        confirm(ruling.verdict == "refuted", f"the note's witness refutes {result.id}")
        return {name: str(value) for name, value in (answer_for(ruling).witness or {}).items()}
    if ruling.verdict == "unknown":
        raise NotShown(statement if ruling.goal is None else ruling.goal)
    if ruling.verdict == "refuted":
        part = "" if ruling.goal == statement else "a step of "
        raise ClaimIsFalse(f"{part}the note's {result.id} is refuted")
    return {}


def _unproved(claim: Claim, status: str, why: str) -> CheckedClaim:
    words = Paragraph("Not shown: {}.", why.removesuffix("."))
    return CheckedClaim(claim.id, claim.title, status, why, None, claim, (words,))


@dataclass(frozen=True, repr=False)
class Verification(Shown):
    """The findings of one run. Iterate over it, or index it by a claim's id."""

    claims: tuple[CheckedClaim, ...]

    @property
    def ok(self) -> bool:
        """Whether something was checked, and nothing failed or stayed unknown."""
        return bool(self.claims) and all(f.status not in ("failed", "unknown") for f in self)

    def __bool__(self) -> bool:
        return self.ok

    def __iter__(self) -> Iterator[CheckedClaim]:
        return iter(self.claims)

    def __getitem__(self, id: str) -> CheckedClaim:
        return {finding.id: finding for finding in self}[id]

    def __repr__(self) -> str:
        return "\n".join(f"{f.id}: {f.status} ({f.scope})" for f in self)

    def _blocks(self) -> list[Block]:
        if len(self.claims) == 1:
            return self.claims[0]._blocks()
        rows = [[f.id, f.title, f.status, f.scope] for f in self]
        return [Table(["Id", "Claim", "Status", "Scope"], rows, text_columns=4)]

    def _repr_latex_(self) -> str:
        return _ForANotebook().blocks(self._blocks())
