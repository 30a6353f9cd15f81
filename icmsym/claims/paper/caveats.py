"""Remarks in the paper's prose that need a condition, or one more step of proof."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import add_up, equity
from icmsym.proof.kernel.terms import ZERO, Term, relate, substitute, variable
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.given import Given
from icmsym.render.blocks import Inline, Table

from .corollary import Pool
from .symbols import EXAMPLES, numbered, positive, second_beats_last, u, w, x, y
from .table import coin_flip
from .theorem_1 import bettor
from .theorem_2 import bystander

m1, m2, m3 = PRIZES = numbered("m", 3)


@claim(
    "abstract-always", 'The abstract\'s "always" needs the theorems\' condition on the prizes',
    PAPER, "the abstract", falling_prizes={"prizes": (3, 2, 1)},
)  # fmt: skip
def abstract_always(scope: Scope, prizes: Sequence[int] = (3, 1, 1)) -> Argument:
    lost, won = equity([x - w, y + w, u], PRIZES), equity([x + w, y - w, u], PRIZES)
    before = equity([x, y, u], PRIZES)
    point = {x: 2, y: 2, u: 2, w: 1} | dict(zip(PRIZES, prizes, strict=True))
    linear = m2 + (m1 - m2) * x / (x + y + u)
    sizes = range(3, scope.max_players + 1)
    curves = [(curve(n), op) for n in sizes for curve, op in ((bettor, "<"), (bystander, ">"))]
    bets = [curve.fair_bets(op, *second_beats_last(curve.players)) for curve, op in curves]
    return Argument(
        "caveat",
        "for prizes that never rise, second prize must exceed the last",
        statement=[
            Prose(
                "Printed: a fair bet between two players always lowers their equity, and always "
                "raises that of the others."
            ),
            Witness(lost + won < 2 * before, point, given=[m1 >= m2, m2 >= m3]),
            Prose(
                "When all places after the first pay alike, equity is linear in chips, so neither "
                "happens."
            ),
            Given(*positive(x, y, u)).equal(equity([x, y, u], [m1, m2, m2]), linear),
            Prose(
                "Correction: if the prizes never rise, second prize must exceed the last, as the "
                "theorems say. With three players that is {}. Both then hold, by Jensen's "
                "inequality, as checked here for up to {} players; claims theorem-1 and theorem-2 "
                "prove it for any number.",
                [*second_beats_last(3)],
                scope.max_players,
            ),
        ],
        unprinted=[*bets, *(curve.steps for curve, _ in curves)],
        examples=EXAMPLES,
    )


@claim(
    "tiny-stack", "A tiny bystander can spoil a three-way counterexample",
    PAPER, "the remark after Theorem 1", nobody_busts={"stacks": (2, 2, 3)},
)  # fmt: skip
def tiny_stack(scope: Scope, stacks: Sequence[int] = (1, 1, 2)) -> Argument:
    bet, prizes, tiny = (1, 1, -2), (1, 1), Fraction(1, 1000)
    alone, watched = coin_flip(stacks, bet, prizes), coin_flip([*stacks, tiny], [*bet, 0], prizes)
    confirm(all(late < early for early, late in watched[:3]), "all three bettors lose")
    before, after = variable("before"), variable("after")
    rows: list[list[Inline]] = [
        [name, *without, *beside]
        for name, without, beside in zip("ABC", alone, watched, strict=False)
    ]
    deeper = (2, 2, 3)
    kept = coin_flip([*deeper, tiny], [*bet, 0], prizes)[0]
    uneven, all_in = (1, 2, 3), (1, 2, -3)
    spared = coin_flip([*uneven, tiny], [*all_in, 0], prizes)[0]

    t = variable("epsilon")
    total = add_up([x, y, u, t])
    formula = x / total * add_up([1 + y / (x + u + t), u / (x + y + t), t / (x + y + u)])
    same = [
        Given(*positive(*table)).equal(
            equity(table, prizes), substitute(formula, {s: ZERO for s in (u, t) if s not in table})
        )
        for table in ([x, y, u, t], [x, y, u], [x, y, t], [x, y])
    ]
    defined = Given(x > 0, y > 0, u >= 0, t >= 0).show(relate(formula, "=", formula))
    return Argument(
        "caveat",
        "it can fail if two bettors bust at once; the continuity step is not checked",
        statement=[
            Prose("Printed: a player with very few chips can be added to a three-way "
                 "counterexample. Let the prizes be {}, and let a coin change the stacks {} by {} "
                 "or the opposite. Players who bust together share their prizes.",
                 [*prizes], [*stacks], [*bet]),
            Computed("A gains, {}. But beside D, who holds {}, all three lose.",
                     relate(alone[0][1], ">", alone[0][0]), tiny),
            Table(["Player", "Before", "After", "Before, with D", "After, with D"], rows),
            Witness(after > before, {before: watched[0][0], after: watched[0][1]},
                    details={"stacks": ", ".join(map(str, [*stacks, tiny]))}),
            Prose("Correction: for these prizes, three bettors and one tiny stack, it is enough "
                 "that no outcome busts two bettors."),
            same[0],
            Prose("The right side has no pole when {} or {} is zero, and is then the equity "
                 "without that player. So with one bust at most, equity is continuous in "
                 "the tiny stack, and a small enough one leaves a strict gain. This last step, "
                 "from no pole to a small enough stack, is not checked by the kernel.", u, t),
            Computed("With the stacks {}, A still gains beside {}: {}.",
                     [*deeper], tiny, relate(kept[1] - kept[0], ">", 0)),
            Computed("The condition is not needed. With the stacks {} and the changes {}, A and B "
                     "bust at once, and A still gains beside {}: {}.",
                     [*uneven], [*all_in], tiny, relate(spared[1] - spared[0], ">", 0)),
        ],
        unprinted=[*same, defined],
        examples=[{x: 1, y: 1, u: 1, t: tiny}],
    )  # fmt: skip


@claim(
    "corollary-reduction", "After a bust, the Corollary's later bets may gain nothing",
    PAPER, "proof of Corollary 1", strict_throughout={"later_bets": ">"},
)  # fmt: skip
def corollary_reduction(scope: Scope, later_bets: str = ">=") -> Argument:
    merged: Term = equity([u, x + y], PRIZES)
    point = {u: 1, x: 2, y: 1, m1: 1, m2: 1, m3: 1}
    return Argument(
        "caveat",
        "a gap in the proof; the Corollary needs no added condition",
        statement=[
            Prose(
                "Printed: a pool is a sequence of bets to which Theorem 2 applies. But let three "
                "of four equal stacks go all in, with three equal prizes. The first bet busts a "
                "player, so everyone left is paid, and the second bet changes nothing."
            ),
            Witness(merged > equity([u, x, y], PRIZES), point),
            Prose(
                "This is a gap in the proof, and the Corollary needs no added condition. The first "
                "bet gains strictly and the later ones take nothing back, by Jensen's inequality. "
                "Here are three all-ins among four players; claim corollary-1 proves every case."
            ),
            Pool(4, 3, 3).gain(later_bets=later_bets),
        ],
        examples=EXAMPLES,
    )
