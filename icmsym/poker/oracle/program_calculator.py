"""Any program that speaks JSON lines as the calculator."""

import json
import shlex
from collections.abc import Sequence

from icmsym.base.errors import InputError

from .calculator import HANG, Answer, Calculator, ended
from .program_run import ProgramRun
from .tables import Table

_SECONDS_TO_SETTLE = 0.05


class ProgramCalculator(Calculator):
    def __init__(self, command: str | Sequence[str], timeout: float) -> None:
        super().__init__(timeout)
        try:
            self._words = shlex.split(command) if isinstance(command, str) else list(command)
        except ValueError as error:
            raise InputError(f"cannot split the command into words: {error}") from None
        if not self._words:
            raise InputError('the command is empty; give one like "node icm.js"')
        self._run: ProgramRun
        self._is_running = False
        self._needs_end_of_input = False

    def _is_warm(self) -> bool:
        return self._is_running

    def _start(self) -> None:
        self._run, self._is_running = ProgramRun(self._words), True

    def _exchange(self, table: Table, seconds: float) -> Answer:
        run = self._run
        has_worked = run.answers > 0
        run.send(json.dumps(table.as_sent()))
        if self._needs_end_of_input:
            run.end_input()
        answer = run.receive(seconds)
        if answer and answer.symptom == HANG and not self.has_answered:
            answer = self._after_end_of_input(run) or answer
        if answer and answer.values is not None and not self.has_answered:
            run.check_silence(_SECONDS_TO_SETTLE)
        if answer is None or answer.symptom == HANG or self._needs_end_of_input:
            self.close()
        if answer is None and has_worked:
            # The program may have ended after its last answer, through no fault of this table.
            self._start()
            return self._exchange(table, seconds + self._start_up)
        return answer or ended(run.process.returncode, run.last_words())

    def _after_end_of_input(self, run: ProgramRun) -> Answer | None:
        """A program that reads all its input first, or never flushes, answers only now."""
        run.end_input()
        answer = run.receive(self.timeout / 4)
        if answer is None or answer.symptom == HANG:
            return None
        if not self._needs_end_of_input:
            self.notes.append(
                "The program answers only when its input ends, so it was started for each case. "
                "The audit is faster if it answers and flushes line by line."
            )
        self._needs_end_of_input = True
        return answer

    def close(self) -> None:
        if self._is_running:
            self._run.stop()
            self._is_running = False
