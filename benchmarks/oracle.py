"""Exact equity and proven bounds against their peers: python benchmarks/oracle.py [CHECKOUT]

Each piece of work runs in a process of its own, so that its peak memory is its own. Times are
processor times without the imports. Every answer is compared with its peer's before a time is
reported. The bounds also race those of commit d4869fc, from git unless its checkout is given.
"""

import json
import os
import random
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from measure import best_of, report, whole_process

RACES, GIGABYTE = 100_000, 1024
ROOT, BASELINE = Path(__file__).resolve().parents[1], "d4869fc"


def tournament(players, paid, largest):
    stacks = random.Random(players).choices(range(1, largest + 1), k=players)
    return stacks, [10**6 // place for place in range(1, paid + 1)]


def exact():
    from icmsym import equity

    return equity


def bounded(digits):
    from icmsym import equity_bounds

    return lambda stacks, prizes: [low for low, _ in equity_bounds(stacks, prizes, digits)]


def bounded_with_bar(digits):
    """The command's own route, which draws its progress bar if standard error is a terminal."""
    from icmsym.cli.output import progress
    from icmsym.poker.models.interface import Situation
    from icmsym.poker.models.registry import resolve_model
    from icmsym.poker.tournament.equity_report import EquityRequest, equity_report

    def work(stacks, prizes):
        situation = Situation(tuple(map(Fraction, stacks)), tuple(map(Fraction, prizes)))
        request = EquityRequest(situation, resolve_model("icm"), "bounded", digits)
        with progress() as bar:
            found = equity_report(request, bar)
        return [low for low, _ in found.equities]

    return work


def pokerkit():
    from pokerkit import calculate_icm

    return lambda stacks, prizes: calculate_icm(prizes, stacks)


def subset_recursion():
    """The chance that each set of players takes the top places, built up one place at a time."""

    def work(stacks, prizes):
        values, chances = [Fraction(0)] * len(stacks), {frozenset(): Fraction(1)}
        for prize in prizes:
            larger = {}
            for placed, chance in chances.items():
                rest = [i for i in range(len(stacks)) if i not in placed]
                per_chip = chance / sum(stacks[i] for i in rest)
                for i in rest:
                    next_place = per_chip * stacks[i]
                    values[i] += next_place * prize
                    larger[placed | {i}] = larger.get(placed | {i}, 0) + next_place
            chances = larger
        return values

    return work


def simulation():
    """Races of exponential clocks, in batches that fit the cache, sorting the paid places only."""
    import numpy as np

    def work(stacks, prizes, batch=100):
        generator, slowness = np.random.default_rng(0), 1 / np.array(stacks)
        won, weights = np.zeros(len(stacks)), np.tile(np.array(prizes, float), batch)
        for _ in range(RACES // batch):
            times = generator.standard_exponential((batch, len(stacks))) * slowness
            paid = times.argpartition(len(prizes), axis=1)[:, : len(prizes)]
            order = np.take_along_axis(times, paid, axis=1).argsort(axis=1)
            won += np.bincount(np.take_along_axis(paid, order, axis=1).ravel(), weights, len(won))
        return won / RACES

    return work


# name: (the calculator's maker, players, paid, largest stack, repeats)
WORK = {
    "exact 9": (exact, 9, 9, 10**6, 20),
    "pokerkit 9": (pokerkit, 9, 9, 10**6, 3),
    "exact 12": (exact, 12, 12, 10**6, 10),
    "recursion 12": (subset_recursion, 12, 12, 10**6, 1),
    "exact 100": (exact, 100, 15, 300, 3),
    "bounds 100": (lambda: bounded(10), 100, 15, 300, 1),
    "bounds 1000": (lambda: bounded(10), 1000, 150, 10**6, 10),
    "bounds 10000": (lambda: bounded(10), 10_000, 1500, 10**6, 1),
    "simulation 1000": (simulation, 1000, 150, 10**6, 3),
    "bar 1000": (lambda: bounded_with_bar(8), 1000, 150, 10**6, 2),
    "bar 3000": (lambda: bounded_with_bar(8), 3000, 450, 10**6, 2),
    "bar 10000": (lambda: bounded_with_bar(8), 10_000, 1500, 10**6, 1),
}


def run_here(name):
    maker, *size, repeats = WORK[name]
    calculator, table, answers = maker(), tournament(*size), []
    seconds = best_of(repeats, lambda: answers.append(calculator(*table)), time.process_time)
    print(json.dumps({"seconds": seconds, "values": [float(value) for value in answers[-1]]}))


class Measured:
    def __init__(self, name, checkout=ROOT):
        with patch.dict(os.environ, PYTHONPATH=str(checkout), OPENBLAS_NUM_THREADS="1"):
            run = whole_process(__file__, "--work", name)
        result = json.loads(run.output)
        self.seconds, self.values = result["seconds"], result["values"]
        self.megabytes, self.fits = run.megabytes, run.megabytes < GIGABYTE

    def __str__(self):
        return f"{self.seconds * 1000:,.1f} ms, {self.megabytes:.0f} MB"

    def require_agreement(self, other, tolerance):
        """The differences, summed, as a part of the pool."""
        gaps = (abs(a - b) for a, b in zip(self.values, other.values, strict=True))
        if not sum(gaps) <= tolerance * sum(self.values):
            raise SystemExit("a calculator disagrees with its peer")


def race(work, ours, peer, peer_name, factor):
    ratio = peer.seconds / ours.seconds
    measured = f"{ours}; {peer_name}: {peer.seconds * 1000:,.0f} ms; {ratio:,.1f} times faster"
    target = f"{factor} times faster" if factor > 1 else "sooner"
    return work, measured, f"{target}, under 1 GB", ratio >= factor and ours.fits


def against_baseline(work, name, ours, checkout, factor):
    before = Measured(name, checkout)
    ours.require_agreement(before, 1e-10)
    ratio = before.seconds / ours.seconds
    measured = f"{ours}; {BASELINE}: {before}; {ratio:.1f} times faster"
    is_met = ratio >= factor and ours.megabytes <= before.megabytes
    return work, measured, f"{factor} times faster, in no more memory", is_met


def main(checkout):
    if not (checkout / "icmsym").is_dir():
        raise SystemExit(f"there is no icmsym in {checkout}")
    runs = {name: Measured(name) for name in WORK}
    runs["exact 9"].require_agreement(runs["pokerkit 9"], 1e-9)
    runs["exact 12"].require_agreement(runs["recursion 12"], 0)
    runs["exact 100"].require_agreement(runs["bounds 100"], 1e-10)
    runs["bounds 1000"].require_agreement(runs["simulation 1000"], 0.1)
    units, largest = sum(tournament(100, 15, 300)[0]), runs["bar 10000"]
    pool = sum(tournament(10_000, 1500, 10**6)[1])
    growth = "; ".join(f"{n:,} players: {runs[f'bar {n}']}" for n in (1000, 3000, 10_000))
    report([
        race("Exact, 9 players, 9 paid", runs["exact 9"], runs["pokerkit 9"], "pokerkit", 100),
        race("Exact, 12 players, 12 paid", runs["exact 12"], runs["recursion 12"],
             "`Fraction` recursion over subsets", 100),
        race(f"Exact, 100 players, 15 paid, {units:,} chip units", runs["exact 100"],
             runs["pokerkit 9"], "pokerkit at 9 and 9", 1),
        race("Bounds to 1e-10, 1,000 players, 150 paid", runs["bounds 1000"],
             runs["simulation 1000"], f"NumPy, {RACES:,} races", 10),
        against_baseline("The same", "bounds 1000", runs["bounds 1000"], checkout, 3.3),
        against_baseline("Bounds to 1e-10, 10,000 players, 1,500 paid", "bounds 10000",
                         runs["bounds 10000"], checkout, 5),
        ("Bounds to 1e-8, 15% paid, up to 10,000 players", growth, "finishes, under 1 GB",
         largest.fits and abs(sum(largest.values) - pool) <= 1e-8 * pool),
    ])  # fmt: skip


if __name__ == "__main__":
    if sys.argv[1:2] == ["--work"]:
        run_here(sys.argv[2])
    elif sys.argv[1:]:
        main(Path(sys.argv[1]).resolve())
    else:
        with TemporaryDirectory() as folder:
            files = subprocess.check_output(["git", "-C", ROOT, "archive", BASELINE, "icmsym"])
            subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
            main(Path(folder))
