"""A checked result of a note, as a part of a claim."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from icmsym.proof.notes.answers import Answer, answer_for
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import is_in_library
from icmsym.proof.notes.reasons import sources_of
from icmsym.proof.notes.ruling import Ruling
from icmsym.proof.notes.structure import Note, Result
from icmsym.proof.notes.write_up import written_proof, written_statement
from icmsym.render.blocks import Block, Link


@dataclass(frozen=True)
class Noted:
    result: Result
    checker: Checker
    note: Note | None = None

    @property
    def ruling(self) -> Ruling:
        return self.checker.lenient_ruling(self.result)

    def link(self) -> Link:
        """A document decides where it leads."""
        place = "library" if is_in_library(self.result) else "note"
        return Link(self.result.id or "", f"{place}-{self.result.id}")

    def statement(self) -> list[Block]:
        return written_statement(self.result.problem)

    def proof(self) -> list[Block]:
        links = {source.result.id or "": source.link() for source in self.sources()}
        return written_proof(self.result, self.answer, links)

    def sources(self) -> Iterator["Noted"]:
        """The results that its proof names."""
        for source in sources_of(self.result, self.answer).values():
            yield Noted(source, self.checker)

    @cached_property
    def answer(self) -> Answer:
        return answer_for(self.ruling, is_explained=True)


def with_sources(results: Iterable[Noted]) -> list[Noted]:
    """With all that their proofs rest on, in the order of the notes."""
    found: dict[Result, Noted] = {}
    waiting = list(results)
    while waiting:
        if (noted := waiting.pop()).result not in found:
            found[noted.result] = noted
            waiting += noted.sources()
    return sorted(found.values(), key=lambda n: (not is_in_library(n.result), n.result.line))
