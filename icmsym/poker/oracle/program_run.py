"""One run of a program that speaks JSON lines."""

import contextlib
import json
import os
import queue
import re
import subprocess
import threading
from collections.abc import Iterator
from typing import IO

from icmsym.base.errors import InputError, quoted
from icmsym.readers.json_text import parse_json

from .calculator import CRASH, MALFORMED, Answer, kill_group, no_answer

_LONGEST_LINE = 2**22


class ProgramRun:
    """Threads drain its output, so that no amount of it blocks either side."""

    def __init__(self, words: list[str]) -> None:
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
        self.answers = 0
        self._said = self._complaint = ""
        self._replies: queue.SimpleQueue[Answer | None] = queue.SimpleQueue()
        tasks = self._read_output, self._read_errors
        self._readers = [threading.Thread(target=task, daemon=True) for task in tasks]
        for reader in self._readers:
            reader.start()

    def _read_output(self) -> None:
        for line in _lines(self.process.stdout):
            if not (answer := _as_answer(line)):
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
        reply = parse_json(line, "the answer")
    except InputError:
        return None
    if isinstance(reply, dict):
        if reply.get("error"):
            return Answer(None, CRASH, f"it reported {quoted(str(reply['error']), 120)}")
        if "equities" not in reply:
            return None
        reply = reply["equities"]
    if not isinstance(reply, list):
        return Answer(None, MALFORMED, f"it answered {quoted(line)}")
    return Answer(tuple(str(v) if isinstance(v, str) else json.dumps(v) for v in reply))
