"""The bluff study against pokerkit's bare replay of the same hands, and against itself on a tenth.

With the path of a .phhs file, gzipped or not, it takes those hands in place of generated ones.
"""

import gzip
import random
import re
import sys
import tempfile
from pathlib import Path

from measure import report, whole_process

HANDS, REPEATS = 3_000, 3
# Each prints the processor time of its work, without its imports.
TIMED = "import sys, time\n{}\nstart = time.process_time()\n{}\nprint(time.process_time() - start)"
BARE = TIMED.format(
    "from pokerkit import HandHistory",
    "for hand in HandHistory.load_all(open(sys.argv[1], 'rb')):\n    for state in hand: pass",
)
STUDY = TIMED.format(
    "import pokerkit, scipy.stats; from icmsym import study_bluffs",
    "study_bluffs(sys.argv[1]).csv()",
)


def generated_hand(rng, number):
    """Six players, of whom the blinds stay in. One hand in five has a bet on the river."""
    deck = rng.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 17)
    actions = [f"d dh p{seat} {deck.pop()}{deck.pop()}" for seat in range(1, 7)]
    actions += ["p3 f", "p4 f", "p5 f", "p6 f", "p1 cbr 300"]
    if rng.random() < 1 / 5:
        actions += ["p2 cc", f"d db {''.join(deck[:3])}", "p1 cc", "p2 cc", f"d db {deck[3]}"]
        actions += ["p1 cc", "p2 cc", f"d db {deck[4]}", f"p1 cbr {rng.randrange(100, 900)}"]
    return (
        f"[{number}]\nvariant = 'NT'\nantes = {[0] * 6}\nblinds_or_straddles = [50, 100]\n"
        f"min_bet = 100\nstarting_stacks = {[10_000] * 6}\nactions = {[*actions, 'p2 f']}\n"
    )


def read_hands(path):
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
        return re.split(r"(?m)^(?=\[\d+\]$)", file.read())[1:]


def main():
    rng = random.Random(0)
    hands = (
        read_hands(sys.argv[1]) if sys.argv[1:] else [generated_hand(rng, n) for n in range(HANDS)]
    )
    with tempfile.TemporaryDirectory() as folder:
        whole, tenth = Path(folder, "whole.phhs"), Path(folder, "tenth.phhs")
        whole.write_text("".join(hands), encoding="utf-8")
        tenth.write_text("".join(hands[::10]), encoding="utf-8")
        jobs = (BARE, tenth), (STUDY, tenth), (BARE, whole), (STUDY, whole)
        repeats = range(1 if sys.argv[1:] else REPEATS)
        rounds = [[whole_process("-c", program, path) for program, path in jobs] for _ in repeats]
    runs = [min(tries, key=lambda run: float(run.output)) for tries in zip(*rounds, strict=True)]
    _, small, bare, study = (float(run.output) for run in runs)
    bare_growth, growth = (runs[i + 2].megabytes - runs[i].megabytes for i in (0, 1))
    report([
        (
            f"{len(hands):,} hands, over the bare replay",
            f"{study:.1f} s / {bare:.1f} s = {study / bare:.2f}",
            "at most 1.5",
            study <= 1.5 * bare,
        ),
        (
            "Over a tenth of them",
            f"{study:.1f} s / {small:.1f} s = {study / small:.1f}",
            "at most 12",
            study <= 12 * small,
        ),
        (
            "Memory beyond that for a tenth",
            f"{growth:.1f} MB, on {runs[1].megabytes:.0f} MB",
            f"under a quarter of the bare replay's {bare_growth:.0f} MB",
            growth < bare_growth / 4,
        ),
    ])  # fmt: skip


if __name__ == "__main__":
    main()
