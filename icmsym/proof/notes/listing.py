"""`icmsym.library`: the results that anybody may cite, with their statements."""

from dataclasses import dataclass

from icmsym.base.errors import InputError, quoted
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.plain import plain, plain_clauses, plain_conditions

from . import library as shipped
from .reading import find_result
from .structure import Result


@dataclass(frozen=True, repr=False)
class Law:
    """A result of the library. `definitions` are the clauses that its statement rests on."""

    id: str
    kind: str
    title: str
    statement: str
    given: tuple[str, ...]
    definitions: tuple[str, ...]

    def __repr__(self) -> str:
        given = [f"  given {', '.join(self.given)}"] if self.given else []
        heading = f"{self.kind} {self.id}" + (f' "{self.title}"' if self.title else "")
        return "\n".join([heading, *given, f"  show {self.statement}"])


def library(*ids: str, lemmas: bool = False) -> tuple[Law, ...]:
    """The results that `prove` tries by itself, and that any note may cite.

    Args:
        ids: The results to list; by default the theorems and corollaries.
        lemmas: Whether to list the lemmas as well. They are used only where they are cited.

    Returns:
        Each result with its statement, in the order of the library.

    Raises:
        InputError: An id is unknown.

    >>> library("chip-share")[0].statement
    'icm([c, z...], [t]) = t*c/(c + sum(z...))'
    """
    for id in ids:
        if not isinstance(id, str):
            raise InputError(f"an id is text, such as theorem-1, and not {quoted(repr(id))}")
    if not ids and lemmas:
        citable = shipped.library().citable
        listed = (citable[id] for id in citable if shipped.is_listed(id))
        return tuple(law_of(result) for result in listed if result.kind != "counterexample")
    chosen = [find_result(id, {}, shipped.library) for id in ids]
    return tuple(map(law_of, chosen or shipped.laws()))


def law_of(result: Result) -> Law:
    statement, hypotheses = result.problem.statement, result.problem.hypotheses
    heads = definitions_in(sides([statement, *hypotheses]))
    clauses = tuple(clause for head in heads for clause in plain_clauses(head))
    given = plain_conditions(hypotheses, statement)
    return Law(result.id or "", result.kind, result.title, plain(statement), given, clauses)
