"""The audit as one assertion, for other people's test suites."""

from collections.abc import Iterable, Sequence
from typing import TypedDict, Unpack

from icmsym.base.amounts import Amount
from icmsym.base.progress import OnProgress
from icmsym.base.wrong_arguments import explaining
from icmsym.poker.oracle.audit import audit
from icmsym.poker.oracle.findings import Audit
from icmsym.poker.oracle.function_calculator import CalculatorFunction

__all__ = ["assert_matches_icm"]


class _Options(TypedDict, total=False):
    command: str | Sequence[str] | None
    quantity: str
    args: str | None
    tolerance: Amount
    timeout: Amount
    seed: int
    count: int
    skip: str | Iterable[str]
    strict: bool
    progress: OnProgress | None


def assert_matches_icm(
    function: CalculatorFunction | str | None = None, **options: Unpack[_Options]
) -> Audit:
    """Assert that a calculator passes `icmsym.audit`.

    Args:
        function: The calculator, as a function of stacks and prizes or as `MODULE:FUNCTION`.
        **options: The keywords of `icmsym.audit`, such as `tolerance`, `skip` or `command`.

    Returns:
        The `Audit`, with any warnings.

    Raises:
        AssertionError: The audit failed. The message holds the whole report.
        InputError: The audit could not be run, as in `icmsym.audit`.

    >>> import icmsym
    >>> assert_matches_icm(icmsym.equity, count=2, tolerance=0).cases
    2
    """
    __tracebackhide__ = True  # pytest then shows the caller's line and the report alone.
    report = explaining(audit)(function, **options)
    if not report.ok:
        raise AssertionError(f"the calculator does not match the ICM\n\n{report!r}")
    return report
