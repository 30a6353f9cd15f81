"""The audit as one assertion, for other people's test suites."""

from typing import Any

from icmsym.poker.oracle.audit import audit
from icmsym.poker.oracle.findings import Audit
from icmsym.poker.oracle.function_calculator import CalculatorFunction

__all__ = ["assert_matches_icm"]


def assert_matches_icm(function: CalculatorFunction | str | None = None, **options: Any) -> Audit:
    """Raise `AssertionError`, with the report, unless `function(stacks, prizes)` gives the ICM.

    The options are those of `icmsym.audit`.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line and the report alone.
    report = audit(function, **options)
    if not report.ok:
        raise AssertionError(f"the calculator does not match the ICM\n\n{report!r}")
    return report
