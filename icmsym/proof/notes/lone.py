"""A statement on its own, as a note of one result."""

from collections.abc import Sequence

from icmsym.proof.language.problem import read_problem
from icmsym.proof.language.tokens import Passage

from .dollars import with_latex_read
from .library import library
from .reading import find_result, library_layouts, standing_alone
from .structure import Citation, Proof, Result


def lone_result(text: str, given: Sequence[str], by: Sequence[str]) -> Result:
    typed = [Passage(condition, f"condition {n}") for n, condition in enumerate(given, 1)]
    passages = [Passage(text, "the statement"), *typed]
    shown, *conditions = with_latex_read(passages, lambda: library_layouts(library))
    problem = read_problem(shown, conditions, standing_alone(library))
    citations = tuple(Citation(id, find_result(id, {}, library)) for id in by)
    return Result("lemma", None, "", "the statement", 0, problem, Proof(0, citations))
