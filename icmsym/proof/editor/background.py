"""The thread that checks drafts, one result at a time and the latest edit first."""

import threading
import traceback
from collections.abc import Callable
from contextlib import suppress

from icmsym.base.confined import Cancelled, Limits
from icmsym.base.errors import InputError
from icmsym.proof.notes.answers import Answer
from icmsym.proof.notes.note_worker import NoteWorker
from icmsym.proof.notes.structure import Result

from .drafts import Draft, Finding


class Background:
    """`publish` is called in the thread, with all that there is to say of a draft so far."""

    def __init__(self, limits: Limits, publish: Callable[[Draft, list[Finding]], None]) -> None:
        self._publish = publish
        self._waiting: dict[str, Draft] = {}
        self._is_closed = False
        self._changed = threading.Condition()
        self._cancel = threading.Event()
        self._worker = NoteWorker(limits, self._cancel)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def check(self, draft: Draft) -> None:
        """Work on another file is put off, and work on an older draft is dropped."""
        with self._changed:
            self._waiting.pop(draft.name, None)
            self._waiting[draft.name] = draft
            self._cancel.set()
            self._changed.notify()

    def drop(self, name: str) -> None:
        with self._changed:
            if self._waiting.pop(name, None):
                self._cancel.set()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._cancel.set()
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        with self._worker:
            while draft := self._next():
                with suppress(Cancelled):
                    self._check(draft)
                    with self._changed:
                        if self._waiting.get(draft.name) is draft:
                            del self._waiting[draft.name]

    def _next(self) -> Draft | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            self._cancel.clear()
            return None if self._is_closed else next(reversed(self._waiting.values()))

    def _check(self, draft: Draft) -> None:
        try:
            unchecked = draft.unchecked()
            for done, result in enumerate(unchecked):
                if self._cancel.is_set():
                    raise Cancelled
                more = len(unchecked) - done - 1
                text = f"checking this and {more:,} more" if more else "checking"
                busy = Finding("information", text, draft.line_of(result.note, result.line))
                self._publish(draft, [*draft.findings(), busy])
                draft.settle(result, self._answer(draft, result))
            self._publish(draft, list(draft.findings()))
        except InputError as error:
            self._publish(draft, [Finding("error", str(error), 1)])
        except Exception:
            self._publish(draft, [Finding("error", _bug(), 1)])

    def _answer(self, draft: Draft, result: Result) -> Answer:
        try:
            return self._worker.answer(draft.reading.opened, result, draft.answers)
        except RuntimeError:
            return Answer("unknown", _bug(), result.line)


def _bug() -> str:
    """The server goes on, since the next edit may avoid it."""
    traceback.print_exc()
    return "this is a bug in icmsym, and no verdict; the editor's log has a traceback to report"
