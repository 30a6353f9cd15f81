"""Someone else's calculator, kept in another process so that it can crash or hang."""

import time
from abc import ABC, abstractmethod
from typing import NamedTuple

from .tables import PokerTable

CRASH, REFUSED, HANG, MALFORMED = "crash", "refused", "hang", "not a list"
MOST_VALUES = 10_000
# The first answer may have to wait for a compiler or a virtual machine.
_START_UP_IN_TIMEOUTS = 2


class Answer(NamedTuple):
    """The values as text, or else a symptom."""

    values: tuple[str, ...] | None
    symptom: str = ""
    detail: str = ""


class Calculator(ABC):
    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self.has_answered = False
        self.seconds_lost = 0.0
        self.notes: list[str] = []
        self._start_up = _START_UP_IN_TIMEOUTS * timeout

    def ask(self, table: PokerTable, timeout: float | None = None) -> Answer:
        """Starts the process if need be. `seconds_lost` counts the calls that ended it."""
        seconds = (timeout or self.timeout) + (0 if self._is_warm() else self._start_up)
        if not self._is_warm():
            self._start()
        start = time.monotonic()
        answer = self._exchange(table, seconds)
        spent = time.monotonic() - start
        if not self.has_answered and answer.symptom == HANG:
            self._start_up = 0
        elif not self.has_answered and answer.values is not None:
            self.has_answered, self._start_up = True, min(self._start_up, 3 * spent)
        if answer.values is None and not self._is_warm():
            self.seconds_lost += spent
        return answer

    @abstractmethod
    def _is_warm(self) -> bool: ...

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _exchange(self, table: PokerTable, seconds: float) -> Answer: ...

    @abstractmethod
    def close(self) -> None:
        """End the process, and any that it started."""


def no_answer(seconds: float, remark: str = "") -> Answer:
    return Answer(None, HANG, f"no answer in {seconds:.2g} s{remark}")


def ended(status: int | None, remark: str = "") -> Answer:
    how = f"signal {-status}" if status and status < 0 else f"exit status {status}"
    return Answer(None, CRASH, f"the process ended with {how}{remark}")
