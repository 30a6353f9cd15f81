"""Every number of players: the results of proofs/paper.md, and Coq's second opinion."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from icmsym.claims.argument import Noted, confirm
from icmsym.claims.claim import Scope
from icmsym.proof.coq.build import proved_theorems
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.typeset import Prose
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import library, shipped
from icmsym.proof.notes.reading import NoteReader
from icmsym.proof.notes.structure import Note
from icmsym.proof.notes.write_up import written_definition, written_proof, written_statement
from icmsym.render.blocks import Block


class Reach(NamedTuple):
    scope: str
    noted: tuple[Noted, ...]
    blocks: list[Block]


@cache
def paper() -> Note:
    reader = NoteReader(lambda name: Path(name).read_text(encoding="utf-8"), library)
    return reader.note(str(shipped("paper.md")))


@cache
def _checker() -> Checker:
    return Checker()


def reach(scope: Scope, *ids: str, in_coq: str | None = None) -> Reach:
    """Check these results of the note, and with --coq the theorem of that name in Coq."""
    results = {result.id: result for result in paper().results}
    noted = tuple(Noted(results[id], _checker().lenient_ruling(results[id])) for id in ids)
    for result, ruling in noted:
        confirm(ruling.verdict == "proved", f"the note proves {result.id}: {ruling.reason}")
    blocks = [*_written(noted)]
    every = "every N"
    if scope.coq and in_coq:
        confirm(in_coq in proved_theorems(), f"Coq proves {in_coq}")
        blocks.append(Prose("Coq has checked a proof for any number of players too."))
        every = "every N, in Coq too"
    return Reach(f"{every}; also expanded for N <= {scope.max_players}", noted, blocks)


def _written(noted: tuple[Noted, ...]) -> Iterator[Block]:
    problems = [result.problem for result, _ in noted]
    relations = [r for problem in problems for r in (problem.statement, *problem.hypotheses)]
    if heads := definitions_in(sides(relations)):
        yield Prose("The statement for every size uses these definitions.")
    for head in heads:
        yield from written_definition(head)
    for result, ruling in noted:
        yield from written_statement(result)
        yield from written_proof(result.proof, ruling.reasons)


def by_expansion(scope: Scope) -> Prose:
    return Prose(
        "As a cross-check, the paper's own route is followed for up to {} players, with Jensen's "
        "inequality.",
        scope.max_players,
    )
