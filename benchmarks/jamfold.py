"""Preflop tables and jam/fold, beside T: a bare loop over phevaluator 0.6 for one matchup.

Each piece of work has a process of its own and starts from an empty cache folder, but for the
three-way table once that is counted. Times are CPU times, and leave out the imports.
"""

import json
import sys
import time
from itertools import combinations

import phevaluator
from measure import empty_cache, report, whole_process

import icmsym
from icmsym.poker.holdem.tables import heads_up_table, three_way_table

GAME = {"stacks": [4500] * 3, "blinds": [300, 600], "prizes": [50, 30, 20]}


def bare_loop():
    """Two evaluations for each board, and nothing else: no comparing and no counting."""
    evaluate = phevaluator.evaluate_7cards
    for a, b, c, d, e in combinations(range(4, 52), 5):
        evaluate(0, 1, a, b, c, d, e)
        evaluate(2, 3, a, b, c, d, e)


def heads_up():
    heads_up_table()


def heads_up_hand():
    return float(icmsym.jamfold(**GAME, active=2).gain)


def three_way():
    three_way_table()


def three_player_hand():
    return float(icmsym.jamfold(**GAME).gain)


def tournament():
    return float(max(state.gain for state in icmsym.jamfold(**GAME, tournament=True).states))


# The work, its target in T, the largest gain allowed, and the most megabytes.
TARGETS = {
    "All heads-up matchups, from nothing": (heads_up, 1, None, None),
    "A heads-up equilibrium with its check, given the table": (heads_up_hand, 0.1, 0, None),
    "The three-way table": (three_way, 60, None, 1500),
    "A three-player hand, with loading the table": (three_player_hand, 1, 1e-9 * 100, None),
    "The 946 states, with their check": (tournament, 300, 0.001, None),
}


def time_here(name):
    work = globals()[name]
    if work is heads_up_hand:
        icmsym.jamfold([1, 1], [1, 1])
    start = time.process_time()
    gain = work()
    print(json.dumps([time.process_time() - start, gain]))


def measure(work):
    run = whole_process(__file__, work.__name__)
    return *json.loads(run.output), run.megabytes


def main():
    with empty_cache():
        unit = min(measure(bare_loop)[0] for _ in range(3))
        print(f"T is {unit:.2f} s.\n", flush=True)
        rows = []
        for name, (work, most, most_gain, most_memory) in TARGETS.items():
            seconds, gain, megabytes = measure(work)
            measured = f"{seconds:.2f} s, {seconds / unit:.3g} T, {megabytes:.0f} MB"
            target, met = f"{most:g} T", seconds <= most * unit
            if most_gain is not None:
                measured, target = f"{measured}, gain {gain:.2g}", f"{target}, gain {most_gain:g}"
                met = met and gain <= most_gain
            if most_memory is not None:
                target, met = f"{target}, {most_memory} MB", met and megabytes <= most_memory
            print(f"{name}: {measured}", file=sys.stderr)
            rows.append((name, measured, target, met))
    report(rows)


if __name__ == "__main__":
    time_here(sys.argv[1]) if sys.argv[1:] else main()
