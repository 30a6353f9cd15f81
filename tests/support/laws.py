"""The library's laws as a user asks them: written out for a large table with nine prizes."""

from itertools import pairwise
from typing import NamedTuple

PRIZES = [f"m{i}" for i in range(1, 10)]
FALLING = [f"{high} > {low}" for high, low in pairwise([*PRIZES, "0"])]
RISING = [f"{high} > {low}" for low, high in pairwise(["0", *PRIZES])]
ONE_PRIZE = ["m1"]


class Question(NamedTuple):
    statement: str
    given: list[str]


def questions(players):
    """By name: the true laws, and their false neighbours."""
    stacks = [f"s{i}" for i in range(1, players + 1)]
    a, b, c, *rest = stacks
    chips = " + ".join(stacks)

    def e(*first, prizes=PRIZES, others=rest):
        return f"icm([{', '.join([*first, *others])}], [{', '.join(prizes)}])"

    def ask(statement, *given, order=FALLING):
        return Question(statement, [*(f"{stack} > 0" for stack in stacks), *order, *given])

    def comparisons(**table):
        """Each holds for falling prizes."""

        def t(*first):
            return e(*first, **table)

        now, won, lost = t(a, b, c), t(f"{a} + w", f"{b} - w", c), t(f"{a} - w", f"{b} + w", c)
        watched = t(c, f"{a} + w", f"{b} - w"), t(c, f"{a} - w", f"{b} + w")
        flip = "w > 0", f"w <= {a}", f"w <= {b}"
        pool = f"({a}*{t(c, f'{a} + {b}', '0')} + {b}*{t(c, '0', f'{a} + {b}')})/({a} + {b})"
        return {
            "below first prize": (f"{now} < m1",),
            "own stack": (f"{t(f'{a} + w', b, c)} > {now}", "w > 0"),
            "concave": (f"{t(f'{a} + w', b, c)} + {t(f'{a} - w', b, c)} < 2*{now}", *flip),
            "an opponent's stack": (f"{t(a, f'{b} + w', c)} < {now}", "w > 0"),
            "a larger stack": (f"{now} > {t(b, a, c)}", f"{a} > {b}"),
            "doubling up": (f"{t(f'2*{a}', f'{b} - {a}', c)} < 2*{now}", f"{a} <= {b}"),
            "bubble factor": (f"({now} - {lost})/({won} - {now}) > 1", *flip),
            "Theorem 1, a coin flip": (f"({won} + {lost})/2 < {now}", *flip),
            "Theorem 1, any bet": (f"E[{lost}] < {now}", f"fair(w, -{b}, {a})"),
            "Theorem 2, a coin flip": (f"({' + '.join(watched)})/2 > {t(c, a, b)}", *flip),
            "Theorem 2, any bet": (f"E[{watched[1]}] > {t(c, a, b)}", f"fair(w, -{b}, {a})"),
            "the Corollary, a pool": (f"{pool} > {t(c, a, b)}",),
            "the Corollary, a merger": (f"{t(c, f'{a} + {b}')} > {t(c, a, b)}",),
        }

    everybody = " + ".join(e(s, others=[t for t in stacks if t != s]) for s in stacks)
    places = (e(a, b, c, prizes=["0"] * i + ["1"]) for i in range(len(PRIZES)))
    by_place = " + ".join(f"{m}*{place}" for m, place in zip(PRIZES, places, strict=True))
    last = PRIZES[-1] if players == len(PRIZES) else "0"
    paid_two = e(
        c, f"{a} + w", f"{b} + v", f"{rest[0]} - w - v", prizes=PRIZES[:2], others=rest[1:]
    )
    three_way = "random(v, w)", "E[w] = 0", "E[v] = 0", "E[w^2] > 0", f"{a} + w >= 0"
    true = {
        "adding up": ask(f"{everybody} = {' + '.join(PRIZES)}"),
        "linear": ask(f"{e(a, b, c)} = {by_place}"),
        "scale": ask(f"{e(others=[f'k*{s}' for s in stacks])} = {e(a, b, c)}", "k > 0"),
        "order": ask(f"{e(a, others=stacks[:0:-1])} = {e(a, b, c)}"),
        "chip share": ask(f"{e(a, b, c, prizes=ONE_PRIZE)} = m1*{a}/({chips})"),
        "above last prize": ask(f"{e(a, b, c)} > {last}"),
        **{name: ask(*parts) for name, parts in comparisons().items()},
        "two places": ask(
            f"E[{paid_two}] > {e(c, a, b, prizes=PRIZES[:2])}",
            *three_way, f"{b} + v >= 0", f"{rest[0]} - w - v >= 0",
        ),
    }  # fmt: skip
    still_true = {"below first prize", "own stack", "concave", "an opponent's stack"}
    still_true |= {"a larger stack"}
    false = {
        **{f"{n}, rising prizes": ask(*q, order=RISING) for n, q in comparisons().items()},
        **{
            f"{name}, one prize": ask(*parts)
            for name, parts in comparisons(prizes=ONE_PRIZE).items()
            if name not in still_true
        },
    }
    del false["doubling up, rising prizes"]  # It needs only that no prize is negative.
    del false["bubble factor, rising prizes"]  # Turning the prizes over keeps the ratio.
    return true, false
