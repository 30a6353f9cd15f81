"""Someone else's ICM calculator against exact values and the model's laws."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice

from icmsym.base.amounts import Amount, to_amount, to_chance
from icmsym.base.errors import InputError, quoted
from icmsym.base.progress import OnProgress

from .calculator import Calculator
from .examination import Examination
from .findings import Audit, Failure, counted
from .function_calculator import CalculatorFunction, FunctionCalculator
from .generation import asking, check_draw, tables
from .judge import WRONG_LENGTH, AnswerJudge
from .program_calculator import ProgramCalculator
from .tables import EQUITIES, FULL_TABLE, LARGE_FIELD, ORDINARY, TRAITS, PokerTable, arguments_for

MAX_TIMEOUT = 3600


def audit(
    function: CalculatorFunction | str | None = None,
    *,
    command: str | Sequence[str] | None = None,
    quantity: str = EQUITIES,
    args: str | None = None,
    tolerance: Amount = 1e-9,
    timeout: Amount = 2,
    seed: int = 0,
    count: int = 500,
    skip: str | Iterable[str] = (),
    strict: bool = False,
    progress: OnProgress | None = None,
) -> Audit:
    """Test an ICM calculator against exact equities and the model's laws.

    The calculator runs in another process, with your rights. A pass covers the cases that were
    run, and is no proof.

    Args:
        function: The calculator, as a function or as `MODULE:FUNCTION`. It gets whole amounts
            as `int` and the others as `float`.
        command: In place of a function, a program that speaks JSON lines, as one line or as
            its words. No shell runs it.
        quantity: What it gives: `equities`; `bubble-factor`, of the first player against the
            second; or `needed-equity`, of the big blind, who is last, against the first player's
            all-in. The last takes `blinds` and `ante` after the stacks and prizes.
        args: Another order of the function's arguments, such as `prizes,stacks`.
        tolerance: The error allowed in one equity, as a share of all the prizes. For a ratio it is
            a share of that ratio, or of 1 if that is more.
        timeout: The seconds allowed for one answer, at most 3,600.
        seed: Chooses the cases, as in `vectors`.
        count: How many cases, at most 20,000.
        skip: Kinds of case to leave out, such as `"busted,huge-ratio"`. A table of each size
            from 2 to 10 runs whatever is skipped, and is not counted among the cases.
        strict: Whether it is a failure, and not a warning, to accept invalid input or to give
            up on a large field.
        progress: Called with a label, the amount done and the total.

    Returns:
        An `Audit`, which is true if cases were run and none failed.

    Raises:
        InputError: An option is out of range, there is not exactly one calculator, it cannot be
            loaded or started, or a program answers one request twice.
        LimitError: `count` is past its limit.

    >>> def chip_chop(stacks, prizes):
    ...     return [stack / sum(stacks) * sum(prizes) for stack in stacks]
    >>> report = audit(chip_chop, count=2)
    >>> report.ok, report.failures[0].symptom
    (False, 'wrong value')
    """
    allowed, seconds = to_chance(tolerance, "the tolerance"), to_amount(timeout, "the timeout")
    if not 0 <= allowed < 1:
        raise InputError("the tolerance is a share of the pool, at least 0 and below 1, like 1e-9")
    if not 0 < seconds <= MAX_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT} seconds")
    skipped = _kinds(skip)
    order = _order(args, quantity)
    chosen = _chosen_tables(seed, count, skipped, quantity)
    with closing(_calculator(function, command, order, quantity, float(seconds))) as calculator:
        examination = Examination(AnswerJudge(calculator, allowed), progress or (lambda *_: None))
        examination.check_values(chosen)
        if quantity == EQUITIES:
            examination.check_laws(chosen)
            examination.check_refusals()
        failures, warnings = examination.findings(strict)
    notes, not_run = calculator.notes, len(chosen) - examination.cases
    if skipped:
        notes.append(f"Skipped on request: {', '.join(skipped)}.")
    if LARGE_FIELD in skipped:
        notes[-1] += f" Each table size from 2 to {FULL_TABLE} is tried all the same."
    if not_run:
        notes.append(f"Not run, after hangs or crashes: {counted(not_run, 'case')}.")
    if function is not None and quantity == EQUITIES and any(map(_looks_swapped, failures)):
        notes.append("It returns one value a prize. Is the order of its arguments (args) right?")
    return Audit(
        examination.cases,
        not_run,
        examination.laws,
        float(allowed),
        failures,
        warnings,
        (*notes,),
        quantity,
    )


def _kinds(skip: str | Iterable[str]) -> list[str]:
    given = [skip] if isinstance(skip, str) else skip
    kinds = [kind for item in given for kind in item.replace(",", " ").split()]
    for kind in kinds:
        if kind not in TRAITS:
            raise InputError(f"cannot skip {quoted(kind)}; the kinds are {', '.join(TRAITS)}")
    return kinds


def _order(args: str | None, quantity: str) -> Sequence[str]:
    names = arguments_for(quantity)
    order = names if args is None else [name.strip() for name in str(args).split(",")]
    if sorted(order) != sorted(names):
        raise InputError(
            f"the arguments are {','.join(names)} in some order, not {quoted(str(args))}"
        )
    return order


def _chosen_tables(
    seed: int, count: int, skipped: Sequence[str], quantity: str
) -> list[PokerTable]:
    check_draw(seed, count)
    wanted = (
        table for table in asking(quantity, tables(seed)) if set(table.traits).isdisjoint(skipped)
    )
    return list(islice(wanted, count))


def _calculator(
    function: CalculatorFunction | str | None,
    command: str | Sequence[str] | None,
    order: Sequence[str],
    quantity: str,
    timeout: float,
) -> Calculator:
    if function is not None and command is None:
        return FunctionCalculator(function, order, timeout, is_ratio=quantity != EQUITIES)
    if command is not None and function is None:
        return ProgramCalculator(command, timeout, is_ratio=quantity != EQUITIES)
    raise InputError('give either a function, like my_icm:equity, or a command, like "node icm.js"')


def _looks_swapped(failure: Failure) -> bool:
    is_ordinary = (failure.kind, failure.symptom) == (ORDINARY, WRONG_LENGTH)
    return is_ordinary and len(failure.got or ()) == len(failure.prizes)
