"""The parent's side of checking a note: one result at a time, each under its own limits."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Self

from icmsym.base.confined import ConfinedRun, Limits, Worker
from icmsym.base.errors import InputError, LimitError

from .answers import Answer, answer_from
from .sources import Opened, with_sources
from .structure import Result

_JOBS = f"{__package__}.jobs"
# The parent has read the same text already, so this only ends a child that hangs.
_SECONDS_TO_READ = 600


class NoteWorker:
    """A process that a limit ends is followed by another, which reads the note again."""

    def __init__(self, limits: Limits, cancel: Event | None = None) -> None:
        self._limits, self._cancel = limits, cancel
        self._worker = Worker(_JOBS)
        self._has_read: Opened | None = None
        self._numbers: dict[Result, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def answer(
        self,
        opened: Opened,
        result: Result,
        earlier: Mapping[Result, Answer],
        *,
        is_explained: bool = False,
    ) -> Answer:
        """`earlier` has the answers for the results that it cites, the library's aside."""
        self._read(opened)
        unproved = [s for s in result.sources if s in earlier and earlier[s].verdict != "proved"]
        request = {
            "number": self._numbers[result],
            "unproved": [self._numbers[source] for source in unproved],
            "is_explained": is_explained,
            "limits": [float(self._limits.seconds), int(self._limits.megabytes)],
        }
        run = self._worker.run("result_job", request, self._limits, self._cancel)
        _keep_failure(run)
        return answer_from(run, result.line)

    def certificate(self, opened: Opened, results: Sequence[Result]) -> str:
        self._read(opened)
        limits = Limits(min(self._limits.seconds * len(results), 1e6), self._limits.megabytes)
        request = {"numbers": [self._numbers[result] for result in results]}
        run = self._worker.run("certificate_job", request, limits)
        if not run.result:
            cause = run.stopped or "a result was not shown again"
            raise InputError(f"no certificate was written: {cause}")
        return str(run.result["text"])

    def _read(self, opened: Opened) -> None:
        if not self._worker.is_alive:
            self._worker.close()
            self._worker, self._has_read = Worker(_JOBS), None
        if self._has_read is not opened:
            self._has_read, name = None, opened.note.name
            request = {"name": name, "texts": opened.texts}
            limits = Limits(_SECONDS_TO_READ, self._limits.megabytes)
            if stopped := self._worker.run("read_job", request, limits, self._cancel).stopped:
                raise LimitError(f"{name} could not be read: {stopped}")
            self._has_read = opened
            self._numbers = {r: n for n, r in enumerate(with_sources(opened.note.results))}


def _keep_failure(run: ConfinedRun) -> None:
    """A process that a limit ends cannot do it."""
    at_risk = [report["at_risk"] for report in run.progress if "at_risk" in report]
    if run.is_at_limit and at_risk:
        from .memory import Failure  # Only the child needs the prover, which this imports.

        Failure(*at_risk[-1])._replace(stopped=run.stopped).keep()
