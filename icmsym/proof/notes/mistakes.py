"""All that is wrong with the text of a note, so that one run reports it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.proof.language.grammar import Grammar
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import COMPARISONS

from .lines import Line
from .proofs import without_citations
from .structure import Note

MAX_MISTAKES = 100
_PLACE = re.compile(r", line (\d+)(?:, column (\d+))?:? ")


class Mistake(NamedTuple):
    """Lines and columns count from 1, and are 0 if the message names none."""

    line: int
    column: int
    complaint: str
    message: str


class Unreadable(InputError):
    """`note` has what could be read. `waiting` has the file and line of each part that was left
    out since it needs one of the `lost` definitions or ids."""

    def __init__(
        self,
        mistakes: Sequence[Mistake],
        note: Note,
        waiting: Sequence[tuple[str, int]],
        lost: frozenset[str],
    ) -> None:
        self.mistakes = sorted(mistakes)
        self.note, self.waiting, self.lost = note, waiting, lost
        messages = [mistake.message for mistake in self.mistakes]
        if len(messages) >= MAX_MISTAKES:
            messages.append(f"{note.name}: the reading stopped after {MAX_MISTAKES} mistakes")
        super().__init__("\n".join(messages))

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        """Terms cannot be pickled, and a pool of processes may have to pass this on."""
        return InputError, (str(self),)


def located(error: InputError | str, name: str, line: int = 0) -> Mistake:
    """At the line of the file `name` that the message begins with, or else at `line`."""
    message = str(error)
    if message.startswith(name) and (place := _PLACE.match(message, len(name))):
        return Mistake(int(place[1]), int(place[2] or 0), message[place.end() :], message)
    return Mistake(line, 0, message, f"{name}, line {line}: {message}" if line else message)


def syntax_errors(lines: Sequence[Line], scope: Scope) -> Iterator[InputError]:
    """Of each line by itself. They need no name to be known, so none follows from another."""
    for line in lines:
        if line.keyword not in _READS or "$" in line.text:
            continue
        try:
            grammar = Grammar(without_citations(line.passage), scope)
            if line.keyword == "=":
                grammar.take(*COMPARISONS)
            grammar.finish(_READS[line.keyword](grammar))
        except InputError as error:
            yield error


_READS = {
    "define": Grammar.clause_trees,
    "given": Grammar.conditions_tree,
    "show": Grammar.formula_tree,
    "have": Grammar.formula_tree,
    "": Grammar.term_tree,
    "=": Grammar.term_tree,
}
