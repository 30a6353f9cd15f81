"""What an edit costs in a note of 100 results: a second `check`, and the language server."""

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
EDITS, ROUNDS = 1000, 5


def check(note, status):
    start = time.perf_counter()
    words = [sys.executable, "-m", "icmsym", "check", "--time-limit", "10", note]
    if (run := subprocess.run(words, capture_output=True, text=True)).returncode != status:
        sys.exit(run.stdout + run.stderr)
    return time.perf_counter() - start


def second_checks(folder):
    """In turns, so that all three meet the same load."""
    texts = NOTE, NOTE.replace(LAST, STUCK), NOTE.replace(f"{LAST}\n```", f"```\n{block(ENDLESS)}")
    notes = [(folder / f"{n}.md", 3 if n else 0) for n in range(3)]
    for (note, status), text in zip(notes, texts, strict=True):
        note.write_text(text)
        check(note, status)
    rounds = [[check(*note) for note in notes] for _ in range(ROUNDS)]
    return map(median, zip(*rounds, strict=True))


def edits(note):
    """Each makes a new statement, by turns true and false. Gives seconds and megabytes."""
    seconds, megabytes = [], []
    with Editor() as editor:
        editor.write(note, NOTE)
        editor.settled(note)
        for n in range(EDITS):
            bound = f"{n + 2}*x" if n % 2 else f"x^2 - {n}"
            start = time.perf_counter()
            editor.write(
                note, NOTE.replace("show icm([11, 2, 3], [1, 1]) < 1", f"show x^2 + 1 > {bound}")
            )
            if len(editor.settled(note)) != n % 2:
                sys.exit(f"edit {n} got the wrong verdict")
            seconds.append(time.perf_counter() - start)
            processes = [psutil.Process(editor.server.pid), *editor.processes()]
            megabytes.append(sum(process.memory_info().rss for process in processes) / 2**20)
    return seconds, megabytes


def ratio(work, measured, peer, unit, most):
    text = f"{measured:.2f} {unit} / {peer:.2f} {unit} = {measured / peer:.2f}"
    return work, text, f"at most {most}", measured <= most * peer


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, empty_cache():
        plain, stuck, endless = second_checks(Path(folder))
        seconds, megabytes = edits(Path(folder, "0.md"))
    early, late = max(megabytes[EDITS // 10 : EDITS // 5]), max(megabytes[-EDITS // 10 :])
    report(
        [
            ratio("A second check with an unknown, over one without", stuck, plain, "s", 1.2),
            ratio("The same, if its search ran out of time", endless, plain, "s", 1.2),
            ratio("From an edit to its verdict, over that check", median(seconds), plain, "s", 0.2),
            ratio("Memory in the last 100 edits, over the second 100", late, early, "MB", 1.05),
        ]
    )
