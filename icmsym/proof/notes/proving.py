"""`icmsym.prove`: a statement goes to a child process, and a verdict comes back."""

from collections.abc import Iterable
from typing import TypeAlias

from icmsym.base.amounts import Expression
from icmsym.base.confined import MEGABYTES, SECONDS, Limits
from icmsym.base.errors import InputError
from icmsym.proof.language.problem import positive_conditions, simplex_conditions

from .lone import checked_alone, lone_result
from .verdict import Verdict, verdict_from

Statement: TypeAlias = str | Expression


def prove(
    statement: Statement,
    given: Statement | Iterable[Statement] | None = (),
    *,
    positive: Statement | Iterable[Statement] | None = (),
    simplex: Statement | Iterable[Statement] | None = (),
    by: str | Iterable[str] | None = (),
    time_limit: float = SECONDS,
    memory_limit: int = MEGABYTES,
) -> Verdict:
    """Prove a statement, or refute it with an exact witness.

    Args:
        statement: As text, as LaTeX between dollars, or as a SymPy relation.
        given: The hypotheses, of any of these kinds.
        positive: Variables that are positive, as "x,y" or in a list.
        simplex: Variables that are positive and add up to less than 1.
        by: Ids of the library to cite, for a law that is not found by itself.
        time_limit: Seconds. Past them the verdict is unknown.
        memory_limit: Megabytes, likewise.

    Returns:
        The verdict, which is true only if the statement is proved.

    Raises:
        InputError: The text cannot be read, is past a limit, or has contradictory hypotheses.

    >>> prove("x/(1 - x) > x", given=["0 < x < 1"]).verdict
    'proved'
    >>> prove("x^2 >= x", positive="x").witness
    {'x': Fraction(1, 2)}
    """
    limits = Limits(time_limit, memory_limit)
    conditions, positives, shares = map(_several, (given, positive, simplex))
    parts = [statement, *conditions, *positives, *shares]
    if is_text := all(isinstance(part, str) for part in parts):
        text, texts = str(statement), list(map(str, conditions))
    else:
        from icmsym.proof.language.from_sympy import as_text

        text, texts = as_text(statement, conditions, [*positives, *shares])
    for names, conditions_for in ((positives, positive_conditions), (shares, simplex_conditions)):
        if names:
            texts += conditions_for(",".join(map(str, names)))
    ids = [id.strip() for listed in _several(by) for id in str(listed).split(",")]
    result, found = checked_alone(lone_result, text, texts, ids, limits=limits)
    verdict = verdict_from(found, result.problem.statement, result.problem.hypotheses)
    if verdict.witness and not is_text:
        from icmsym.proof.language.from_sympy import check_witness

        check_witness(verdict.witness, parts)
    return verdict


def _several(value: object) -> list[object]:
    if isinstance(value, bytes):
        raise InputError("expected text or SymPy objects, but got bytes")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]
