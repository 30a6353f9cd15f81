"""Each law of the library through `icmsym prove`, against `icmsym verify lemma-1 --max-k 9`.

Both are timed as whole processes, in processor time. The first run of each, which searches for the
library's proofs and fills the cache, is reported too.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.laws import questions

MOST = 5


def seconds(*arguments, status=0):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    run = subprocess.run([sys.executable, "-m", "icmsym", *arguments], capture_output=True)
    return spent() - before if run.returncode == status else float("inf")


def first_and_later(*arguments, status=0):
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ICMSYM_CACHE"] = cache
        return [seconds(*arguments, status=status) for _ in range(2)]


if __name__ == "__main__":
    runs = [first_and_later("verify", "lemma-1", "--max-k", "9") for _ in range(3)]
    peers = [min(times) for times in zip(*runs, strict=True)]
    print(f"verify lemma-1 --max-k 9: {peers[0]:.2f} s at first, and then {peers[1]:.2f} s\n")
    rows = []
    for players in map(int, sys.argv[1:] or [9, 30]):
        for status, asked in enumerate(questions(players)):
            for name, (statement, given) in asked.items():
                times = first_and_later(
                    "prove", statement, "--given", ", ".join(given), status=status
                )
                first, later = (time / peer for time, peer in zip(times, peers, strict=True))
                work = f"{players} stacks, {('proved', 'refuted')[status]}: {name}"
                rows.append(
                    (
                        work,
                        f"{first:.1f} at first, then {later:.1f}",
                        MOST,
                        max(first, later) <= MOST,
                    )
                )
    report(rows)
