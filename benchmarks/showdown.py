"""A flop against all 1,081 hands: icmsym.showdown beside bare loops over the same evaluator.
Then icmsym call beside icmsym showdown.

The peers are those of phevaluator 0.6; the pure-Python 0.5 has neither.
"""

import resource
import shlex
from itertools import combinations

import phevaluator
from measure import best_of, empty_cache, report, whole_process
from phevaluator import _pheval

import icmsym

HAND, FLOP = ("Ah", "Kh"), ("Qh", "7h", "2c")
TARGET, CALL_TARGET = 1.5, 1.1
JAM = "22+, A2+, KT+, QJ, JT"
RANGES = f"showdown random '{JAM}'"
CALL = (
    "call --stacks 8150,23400,5275,31900,12625,9350,17800,6475,14025 --blinds 400,800,800 "
    f"--prizes 300,200,140,100,75,60,50,40,35 --jammer CO --caller BTN --range '{JAM}'"
)


def bare_loop(evaluate):
    """One evaluation for each deal, and nothing else: no comparing and no counting."""
    known = [phevaluator.Card.to_id(card) for card in (*FLOP, *HAND)]
    a, b, c = known[:3]
    deck = [card for card in range(52) if card not in known]
    for d, e in combinations(deck, 2):
        for f, g in combinations([card for card in deck if card not in (d, e)], 2):
            evaluate(a, b, c, d, e, f, g)


def main():
    ours = best_of(5, lambda: icmsym.showdown("".join(HAND), "random", board="".join(FLOP)))
    rows = []
    for name, evaluate in (
        ("phevaluator's public function", phevaluator.evaluate_7cards),
        ("phevaluator's C function", _pheval.evaluate_7cards),
    ):
        peer = best_of(3, lambda evaluate=evaluate: bare_loop(evaluate))
        rows.append(
            (
                f"A flop against 1,081 hands, beside a bare loop over {name}",
                f"{ours:.3f} s against {peer:.3f} s: {ours / peer:.2f} times",
                f"at most {TARGET} times",
                ours <= TARGET * peer,
            )
        )
    report([*rows, call_row()])


def call_row():
    """Whole processes. The first call counts the heads-up table, and later ones read it."""

    def seconds(command):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        whole_process("-m", "icmsym", *shlex.split(command))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    runs = []
    for _ in range(3):
        with empty_cache():
            runs.append([seconds(command) for command in (RANGES, CALL, CALL)])
    peer, first, ours = map(min, zip(*runs, strict=True))
    return (
        "A call at a table of nine, beside showdown for that range against every hand",
        f"{ours:.2f} s against {peer:.2f} s of CPU time: {ours / peer:.2f} times; "
        f"with an empty cache {first / peer:.2f} times",
        f"at most {CALL_TARGET} times",
        ours <= CALL_TARGET * peer,
    )


if __name__ == "__main__":
    main()
