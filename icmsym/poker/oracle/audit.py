"""Someone else's ICM calculator against exact values and the model's laws."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import islice

from icmsym.base.amounts import to_amount, to_chance
from icmsym.base.errors import InputError, quoted
from icmsym.base.progress import OnProgress

from .calculator import Calculator
from .examination import Examination
from .findings import Audit, Failure, counted
from .function_calculator import CalculatorFunction, FunctionCalculator
from .generation import check_draw, tables
from .judge import WRONG_LENGTH, AnswerJudge
from .program_calculator import ProgramCalculator
from .tables import ORDINARY, TRAITS, PokerTable

MAX_TIMEOUT = 3600


def audit(
    function: CalculatorFunction | str | None = None,
    *,
    command: str | Sequence[str] | None = None,
    args: str = "stacks,prizes",
    tolerance: float | Fraction | str = 1e-9,
    timeout: float = 2,
    seed: int = 0,
    count: int = 500,
    skip: str | Iterable[str] = (),
    strict: bool = False,
    progress: OnProgress | None = None,
) -> Audit:
    """Audit a function, given as itself or as `MODULE:FUNCTION`, or a JSON-lines `command`.

    `tolerance` is the error allowed in an equity, as a share of the prize pool, and `timeout` the
    seconds allowed for an answer. `skip` names kinds of case to leave out. With `strict`, accepting
    invalid input and giving up on a large field are failures instead of warnings.
    """
    allowed, seconds = to_chance(tolerance, "the tolerance"), to_amount(timeout, "the timeout")
    if not 0 <= allowed < 1:
        raise InputError("the tolerance is a share of the pool, at least 0 and below 1, like 1e-9")
    if not 0 < seconds <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT} seconds")
    skipped = _kinds(skip)
    chosen = _chosen_tables(seed, count, skipped)
    with closing(_calculator(function, command, args, float(seconds))) as calculator:
        examination = Examination(AnswerJudge(calculator, allowed), progress or (lambda *_: None))
        examination.check_values(chosen)
        examination.check_laws(chosen)
        examination.check_refusals()
        failures, warnings = examination.findings(strict)
    notes, not_run = calculator.notes, len(chosen) - examination.cases
    if skipped:
        notes.append(f"Skipped on request: {', '.join(skipped)}.")
    if not_run:
        notes.append(f"Not run, after hangs or crashes: {counted(not_run, 'case')}.")
    if function is not None and any(map(_looks_swapped, failures)):
        notes.append("It returns one value a prize. Is the order of its arguments (args) right?")
    return Audit(
        examination.cases, not_run, examination.laws, float(allowed), failures, warnings, (*notes,)
    )


def _kinds(skip: str | Iterable[str]) -> list[str]:
    given = [skip] if isinstance(skip, str) else skip
    kinds = [kind for item in given for kind in item.replace(",", " ").split()]
    for kind in kinds:
        if kind not in TRAITS:
            raise InputError(f"cannot skip {quoted(kind)}; the kinds are {', '.join(TRAITS)}")
    return kinds


def _chosen_tables(seed: int, count: int, skipped: Sequence[str]) -> list[PokerTable]:
    check_draw(seed, count)
    wanted = (table for table in tables(seed) if set(table.traits).isdisjoint(skipped))
    return list(islice(wanted, count))


def _calculator(
    function: CalculatorFunction | str | None,
    command: str | Sequence[str] | None,
    args: str,
    timeout: float,
) -> Calculator:
    if function is not None and command is None:
        return FunctionCalculator(function, args, timeout)
    if command is not None and function is None:
        return ProgramCalculator(command, timeout)
    raise InputError('give either a function, like my_icm:equity, or a command, like "node icm.js"')


def _looks_swapped(failure: Failure) -> bool:
    is_ordinary = (failure.kind, failure.symptom) == (ORDINARY, WRONG_LENGTH)
    return is_ordinary and len(failure.got or ()) == len(failure.prizes)
