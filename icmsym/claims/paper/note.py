"""The results of proofs/paper.md and models.md, for the claims that rest on them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from icmsym.claims.argument import ClaimIsFalse, Witness, confirm
from icmsym.claims.noted import Noted
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import library
from icmsym.proof.notes.reading import NoteReader
from icmsym.proof.notes.structure import Note
from icmsym.proof.prover.given import NotShown
from icmsym.proof.shipped import shipped


class Misprint(NamedTuple):
    """For a false variant: the note, with `wrong` for the first `right` after the result's id."""

    id: str
    right: str
    wrong: str

    def put_in(self, text: str) -> str:
        start = text.index(self.right, text.index(f' {self.id} "'))
        return text[:start] + self.wrong + text[start + len(self.right) :]


@cache
def paper(misprint: Misprint | None = None, note: str = "paper.md") -> Note:
    def text(name: str) -> str:
        right = Path(name).read_text(encoding="utf-8")
        return misprint.put_in(right) if misprint else right

    return NoteReader(text, library).note(str(shipped(note)))


@cache
def _checker() -> Checker:
    return Checker()


def proved(id: str, misprint: Misprint | None = None, note: str = "paper.md") -> Noted:
    whole = paper(misprint, note)
    noted = Noted(whole.citable[id], _checker(), whole)
    ruling, statement = noted.ruling, noted.result.problem.statement
    if ruling.verdict == "refuted":
        part = "" if ruling.goal == statement else "a step of "
        raise ClaimIsFalse(f"{part}the note's {id} is refuted")
    if ruling.theorem is None:
        raise NotShown(statement if ruling.goal is None else ruling.goal)
    return noted


def refuted(id: str, misprint: Misprint | None = None) -> Witness:
    result = paper(misprint).citable[id]
    ruling = _checker().lenient_ruling(result)
    confirm(ruling.verdict == "refuted", f"the note's witness refutes {id}")
    return Witness(result.problem.statement, ruling.point, result.problem.hypotheses)
