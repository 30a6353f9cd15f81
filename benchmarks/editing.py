"""What an edit costs in a note of 100 results: a second `check`, and the language server."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from measure import empty_cache, report
from notes import RESULTS

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.editor import Editor
from support.notes import ENDLESS, block

NOTE = "".join(RESULTS.format(n=n + 2) for n in range(20))
LAST = "counterexample\ngiven x > 0\nshow x^2 > 21*x"
# The search for this one ends by itself, and that for ENDLESS at the time limit.
STUCK = "lemma\ngiven z... > 0\nshow sum(y^2 for y in z...)^3 >= sum(y^3 for y in z...)^2"
EXAMPLE = "show icm([2, 2, 3], [1, 1]) < 1"
TIMED_EDITS, EDITS, ROUNDS = 20, 1000, 3


def check(note, status):
    """Its seconds by the clock, and of processor time with its worker's."""
    start, used = time.perf_counter(), sum(os.times()[2:4])
    words = [sys.executable, "-m", "icmsym", "check", "--time-limit", "10", note]
    if (run := subprocess.run(words, capture_output=True, text=True)).returncode != status:
        sys.exit(run.stdout + run.stderr)
    return time.perf_counter() - start, sum(os.times()[2:4]) - used


def medians(rows):
    return [median(column) for column in zip(*rows, strict=True)]


def second_checks(folder):
    """In turns, so that all three meet the same load."""
    texts = NOTE, NOTE.replace(LAST, STUCK), NOTE.replace(f"{LAST}\n```", f"```\n{block(ENDLESS)}")
    notes = [(folder / f"{n}.md", 3 if n else 0) for n in range(3)]
    for (note, status), text in zip(notes, texts, strict=True):
        note.write_text(text)
        check(note, status)
    rounds = [[check(*note) for note in notes] for _ in range(ROUNDS)]
    return map(medians, zip(*rounds, strict=True))


def edits(note, text, count):
    """Each makes a new statement, by turns true and false. Gives both times, and megabytes."""
    with Editor() as editor:
        editor.write(note, text)
        editor.settled(note)
        processes = [psutil.Process(editor.server.pid), *editor.processes()]

        def used():
            return sum(sum(process.cpu_times()[:2]) for process in processes)

        for n in range(count):
            bound = f"{n + count}*x" if n % 2 else f"x^2 - {n + count}"
            start, before = time.perf_counter(), used()
            editor.write(note, text.replace(EXAMPLE, f"show x^2 + 1 > {bound}"))
            if len(editor.settled(note)) != n % 2:
                sys.exit(f"edit {n} got the wrong verdict")
            seconds = time.perf_counter() - start
            yield seconds, used() - before, sum(p.memory_info().rss for p in processes) / 2**20


def ratio(work, measured, peer, unit, most):
    text = f"{measured:.2f} {unit} / {peer:.2f} {unit} = {measured / peer:.2f}"
    return work, text, f"at most {most}", measured <= most * peer


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, empty_cache():
        plain, stuck, endless = second_checks(Path(folder))
        edit = medians(edits(Path(folder, "0.md"), NOTE, TIMED_EDITS))
        sizes = [size for *_, size in edits(Path(folder, "short.md"), RESULTS.format(n=2), EDITS)]
    early, late = max(sizes[EDITS // 10 : EDITS // 5]), max(sizes[-EDITS // 10 :])
    report(
        [
            ratio("A second check with an unknown, over one without", stuck[1], plain[1], "s", 1.2),
            ratio("The same, if its search ran out of time", endless[1], plain[1], "s", 1.2),
            ratio("From an edit to its verdict, over that check", edit[1], plain[1], "s", 0.2),
            ratio("The same, by the clock", edit[0], plain[0], "s", 0.2),
            ratio("Memory in the last 100 edits, over the second 100", late, early, "MB", 1.05),
        ]
    )
