"""Any program that speaks JSON lines as the calculator."""

import contextlib
import json
import os
import queue
import re
import shlex
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import IO

from icmsym.base.children import kill_group, tied
from icmsym.base.errors import InputError, quoted
from icmsym.base.json_text import parse_json

from .calculator import HANG, MALFORMED, REFUSED, Answer, Calculator, ended, no_answer
from .tables import PokerTable

_SECONDS_TO_SETTLE = 0.05
_LONGEST_LINE = 2**22
_BARE_NUMBER = re.compile(r'[-+]?(\d[\d.e+-]*|nan|inf(inity)?)|null|"[\d/-]+"', re.IGNORECASE)


class ProgramRun:
    """Threads drain its output, so that no amount of it blocks either side."""

    def __init__(self, words: list[str], is_ratio: bool) -> None:
        self._is_ratio = is_ratio
        try:
            self.process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run {quoted(words[0])}: {error.strerror}") from None
        self._tie = contextlib.ExitStack()
        self._tie.enter_context(tied(self.process.pid))
        self.answers = 0
        self._said = self._complaint = ""
        self._replies: queue.SimpleQueue[Answer | None] = queue.SimpleQueue()
        tasks = self._read_output, self._read_errors
        self._readers = [threading.Thread(target=task, daemon=True) for task in tasks]
        for reader in self._readers:
            reader.start()

    def _read_output(self) -> None:
        for line in _lines(self.process.stdout):
            is_bare = self._is_ratio and _BARE_NUMBER.fullmatch(line)
            if not (answer := _as_answer(f"[{line}]" if is_bare else line)):
                self._said = line
            elif self._replies.qsize() < 2:
                self._replies.put(answer)
        self._replies.put(None)

    def _read_errors(self) -> None:
        for line in _lines(self.process.stderr):
            # A stack trace has the cause at its top in some languages and at its end in others.
            if re.search(r"(?i)error|exception|panic", line) and not line.startswith("at "):
                self._complaint = line
            self._said = line

    def last_words(self) -> str:
        words = self._complaint or self._said
        return f"; it printed {quoted(words, 120)}" if words else ""

    def send(self, line: str) -> None:
        self.check_silence(0)
        with contextlib.suppress(OSError):
            if self.process.stdin:
                self.process.stdin.write(f"{line}\n".encode())
                self.process.stdin.flush()

    def end_input(self) -> None:
        with contextlib.suppress(OSError):
            if self.process.stdin:
                self.process.stdin.close()

    def receive(self, seconds: float) -> Answer | None:
        """None if the output has ended."""
        try:
            answer = self._replies.get(timeout=seconds)
        except queue.Empty:
            return no_answer(seconds, self.last_words())
        self.answers += 1
        if answer is None:
            self._replies.put(None)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(min(seconds, 1))
        return answer

    def check_silence(self, seconds: float) -> None:
        """With two answers to one request, no later answer could be matched to its request."""
        with contextlib.suppress(queue.Empty):
            if self.answers and self._replies.get(timeout=seconds):
                raise InputError(
                    "the program wrote two answers to one request; "
                    "send JSON that is not the answer to standard error"
                )
            if self.answers:
                self._replies.put(None)

    def stop(self) -> None:
        kill_group(self.process.pid)
        self.process.kill()
        self._tie.close()
        self.process.wait()
        self.end_input()
        for reader in self._readers:
            reader.join(timeout=1)


def _lines(stream: IO[bytes] | None) -> Iterator[str]:
    if stream:
        with stream:
            while line := stream.readline(_LONGEST_LINE):
                if text := line.decode(errors="replace").strip("\ufeff \t\r\n"):
                    yield text


def _as_answer(line: str) -> Answer | None:
    """A list, `{"equities": [...]}` or `{"error": "..."}`. Any other line is a stray print."""
    if not line.startswith(("[", "{")):
        return None
    # C and Python print what JSON has no word for.
    line = re.sub(r"(?<=[\[, ])[-+]?(nan|inf|Inf)(?= *[,\]])", r'"\g<0>"', line)
    try:
        reply = parse_json(line, "the answer", lines=True)
    except InputError:
        return None
    if isinstance(reply, dict):
        if reply.get("error"):
            return Answer(None, REFUSED, f"it reported {quoted(str(reply['error']), 120)}")
        if "equities" not in reply:
            return None
        reply = reply["equities"]
    if not isinstance(reply, list):
        return Answer(None, MALFORMED, f"it answered {quoted(line)}")
    return Answer(tuple(str(v) if isinstance(v, str) else json.dumps(v) for v in reply))


def words_of(command: str, platform: str) -> list[str]:
    """As a POSIX shell splits it. On Windows, backslashes and apostrophes belong to paths."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if platform == "win32":
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"cannot split the command into words: {error}") from None


class ProgramCalculator(Calculator):
    def __init__(self, command: str | Sequence[str], timeout: float, *, is_ratio: bool) -> None:
        super().__init__(timeout)
        self._is_ratio = is_ratio
        self._words = words_of(command, sys.platform) if isinstance(command, str) else list(command)
        if not self._words:
            raise InputError('the command is empty; give one like "node icm.js"')
        self._run: ProgramRun
        self._is_running = False
        self._needs_end_of_input = False

    def _is_warm(self) -> bool:
        return self._is_running

    def _start(self) -> None:
        self._run, self._is_running = ProgramRun(self._words, self._is_ratio), True

    def _exchange(self, table: PokerTable, seconds: float) -> Answer:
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
