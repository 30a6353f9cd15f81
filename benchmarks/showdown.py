"""A flop against all 1,081 hands: icmsym.showdown beside bare loops over the same evaluator.

The peers are those of phevaluator 0.6; the pure-Python 0.5 has neither.
"""

from itertools import combinations

import phevaluator
from measure import best_of, report
from phevaluator import _pheval

import icmsym

HAND, FLOP = ("Ah", "Kh"), ("Qh", "7h", "2c")
TARGET = 1.5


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
    report(rows)


if __name__ == "__main__":
    main()
