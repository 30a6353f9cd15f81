"""`icmsym.proofread`: the displays go to child processes, and a report comes back."""

import base64
import pickle
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event

import loky

from icmsym.base.confined import MEGABYTES, Limits, Worker
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress
from icmsym.proof.language.tex import scan_latex, scan_markdown
from icmsym.proof.language.tex.pieces import Document
from icmsym.readers.text import read_text, source_name

from .prose import speaks_of_positives
from .reading import Claim, Reader, Task
from .report import SUSPECT, UNKNOWN, Judgement, Proofreading

SECONDS = 5
# A process takes as long to start as this many displays take to judge.
_LEAST_SHARE = 8
# In seconds. A child may check lemmas off its own clock, which Windows does not have.
_GRACE = 10 if sys.platform == "win32" else 90
_STARTING = Limits(300)


def proofread(
    file: FilePath,
    *,
    time_limit: float = SECONDS,
    memory_limit: int = MEGABYTES,
    progress: OnProgress | None = None,
) -> Proofreading:
    """Look for slips in the displays of a document, which needs no marks.

    Args:
        file: LaTeX, or Markdown or text with `$$` displays. "-" is standard input, and a
            string of several lines is the document itself.
        time_limit: Seconds of processor time for each display. Past them it is unknown.
        memory_limit: Megabytes for each process, likewise.
        progress: Called with a label, the number of displays done, and their total.

    Returns:
        A verdict for each display, in order. It is true if none is suspect, unknown or unread.

    Raises:
        InputError: The file cannot be read, or is past the limit on size.

    >>> proofread("A square:\\n$$(a + b)^2 = a^2 + 3ab + b^2$$").suspects[0].repair
    '2*a*b in place of 3*a*b'
    """
    limits = Limits(time_limit, memory_limit)
    document = open_document(file)
    reader = Reader(document)
    with Pool(limits, takes_positives=speaks_of_positives(document.pieces)) as pool:
        found = judged(reader.tasks, lambda tasks: pool.judge(tasks, progress))
    return Proofreading.of(document, reader.tasks, found, reader.troubles)


def open_document(file: FilePath) -> Document:
    if isinstance(file, str) and "\n" in file:
        name, text = "the document", file
    else:
        name, text = source_name(file), read_text(file)
    suffix = Path(name).suffix.lower()
    has_commands = any(word in text for word in (r"\documentclass", r"\section", r"\newcommand"))
    is_latex = suffix in (".tex", ".ltx") or (suffix not in (".md", ".markdown") and has_commands)
    return scan_latex(text, name) if is_latex else scan_markdown(text, name)


def judged(
    tasks: Sequence[Task], judge: Callable[[dict[int, list[Claim]]], dict[int, Judgement]]
) -> list[Judgement]:
    """What a suspect display says is no hypothesis, so those that heard it are judged again."""
    found = {task.number: Judgement(*task.settled) for task in tasks if task.settled}
    found |= judge({task.number: task.claims for task in tasks if not task.settled})
    suspects = {number for number, one in found.items() if one.verdict == SUSPECT}
    again = {}
    for task in tasks:
        claims = [
            claim._replace(facts=tuple(f for f in claim.facts if f.display not in suspects))
            for claim in task.claims
        ]
        heard = {fact.display for claim in task.claims for fact in claim.facts} - {task.number}
        if not task.settled and not suspects.isdisjoint(heard):
            again[task.number] = claims
    found |= judge(again)
    return [found[task.number] for task in tasks]


class Pool(ExitStack):
    """A child process for each core. One that a limit ends is replaced."""

    def __init__(self, limits: Limits, *, takes_positives: bool) -> None:
        super().__init__()
        self._limits, self._takes_positives = limits, takes_positives
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._cancel = Event()

    def judge(
        self, tasks: dict[int, list[Claim]], progress: OnProgress | None = None
    ) -> dict[int, Judgement]:
        found = {}
        with ThreadPoolExecutor(min(loky.cpu_count(), len(tasks) // _LEAST_SHARE) or 1) as threads:
            try:
                numbers = {threads.submit(self._one, claims): n for n, claims in tasks.items()}
                for done in as_completed(numbers):
                    found[numbers[done]] = done.result()
                    if progress:
                        progress("Proofreading", len(found), len(tasks))
            except BaseException:
                self._cancel.set()
                threads.shutdown(cancel_futures=True)
                raise
        return found

    def _one(self, claims: list[Claim]) -> Judgement:
        try:
            worker = self._idle.get_nowait()
        except Empty:
            worker = self.enter_context(Worker(f"{__package__}.jobs"))
            worker.run("start_job", {}, _STARTING, self._cancel)
        packed = base64.b64encode(pickle.dumps(claims)).decode()
        seconds = float(self._limits.seconds)
        request = {"claims": packed, "takes_positives": self._takes_positives, "seconds": seconds}
        # The child counts processor time. The clock only ends one that does not stop by itself.
        limits = replace(self._limits, seconds=min(4 * seconds + _GRACE, 1_000_000))
        run = worker.run("display_job", request, limits, self._cancel)
        if worker.is_alive:
            self._idle.put(worker)
        return Judgement(*run.result["found"]) if run.result else Judgement(UNKNOWN, run.stopped)
