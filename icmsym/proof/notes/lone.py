"""A statement or a derivation file, as a note of one result."""

import re
from collections.abc import Callable, Sequence

from icmsym.base.confined import Limits, run_confined
from icmsym.base.errors import InputError, LimitError
from icmsym.proof.kernel.terms import SIGNS
from icmsym.proof.language.limits import MAX_STEPS
from icmsym.proof.language.problem import read_problem
from icmsym.proof.language.tokens import Cursor, Passage

from .answers import Answer, answer_from
from .dollars import with_latex_read
from .library import library
from .lines import Line
from .proofs import read_chain
from .reading import find_result, library_layouts, standing_alone
from .structure import Citation, Proof, Result

_GIVEN = re.compile(r"\s*given(?:\s*:|\s|$)", re.IGNORECASE)


def lone_result(text: str, given: Sequence[str], by: Sequence[str]) -> Result:
    typed = [Passage(condition, f"condition {n}") for n, condition in enumerate(given, 1)]
    passages = [Passage(text, "the statement"), *typed]
    shown, *conditions = with_latex_read(passages, lambda: library_layouts(library))
    problem = read_problem(shown, conditions, standing_alone(library))
    citations = tuple(Citation(id, find_result(id, {}, library)) for id in by)
    return Result("lemma", None, "", "the statement", 0, problem, Proof(0, citations))


def parse_derivation(text: str, name: str) -> Result:
    """`given` lines, a first expression, then one step a line."""
    given: list[Passage] = []
    chain: list[Line] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        code, _, remark = line.partition("#")
        keyword = _GIVEN.match(code)
        passage = Passage(code, name, keyword.end() if keyword else 0, number)
        parser = Cursor(passage)
        if keyword and chain:
            raise parser.error("put every given line before the first expression")
        if keyword:
            given.append(passage)
        elif not chain and parser.next.kind in SIGNS:
            raise parser.error("a step needs an expression on a line above it")
        elif parser.next.kind != "end":
            chain.append(Line("=" if chain else "", passage, 0, remark.strip()))
        if len(chain) > MAX_STEPS + 1:
            raise LimitError(f"{name} has more steps than the limit of {MAX_STEPS}")
    scope = standing_alone(library)
    result = read_chain(chain, given, scope, lambda id: find_result(id, {}, library))
    if result is None:
        raise InputError(
            f"{name} has no step; write an expression, and below it lines such as = ... or < ..."
        )
    return result


def checked_alone(
    read: Callable[..., Result], *texts: str | list[str], limits: Limits
) -> tuple[Result, Answer]:
    """Both processes `read` the texts, with one of the functions above."""
    result, request = read(*texts), {"reader": read.__name__, "texts": texts}
    return result, answer_from(run_confined(f"{__package__}.jobs:lone_job", request, limits))
