"""A statement on its own, as a note of one result."""

from collections.abc import Sequence

from icmsym.proof.language.problem import parse_problem

from .library import library
from .reading import find_result, standing_alone
from .structure import Citation, Proof, Result


def lone_result(text: str, given: Sequence[str], by: Sequence[str]) -> Result:
    problem = parse_problem(text, given, standing_alone(library))
    citations = tuple(Citation(id, find_result(id, {}, library)) for id in by)
    return Result("lemma", None, "", "the statement", 0, problem, Proof(0, citations))
