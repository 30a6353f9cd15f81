"""Each law of the library through `icmsym prove`, against `icmsym verify lemma-1 --max-k 9`.

Both are timed as whole processes, in processor time, from an empty cache.
"""

import resource
import subprocess
import sys
from pathlib import Path

from measure import empty_cache, report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.laws import questions

MOST = 5


def seconds(*arguments, status=0):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    with empty_cache():
        run = subprocess.run([sys.executable, "-m", "icmsym", *arguments], capture_output=True)
    return spent() - before if run.returncode == status else float("inf")


if __name__ == "__main__":
    peer = min(seconds("verify", "lemma-1", "--max-k", "9") for _ in range(3))
    print(f"verify lemma-1 --max-k 9: {peer:.2f} s\n")
    rows = []
    for players in (9, 30):
        for status, asked in enumerate(questions(players)):
            for name, (statement, given) in asked.items():
                ratio = (
                    seconds("prove", statement, "--given", ", ".join(given), status=status) / peer
                )
                work = f"{players} stacks, {('proved', 'refuted')[status]}: {name}"
                rows.append((work, f"{ratio:.1f}", f"at most {MOST}", ratio <= MOST))
    report(rows)
