"""Remarks in the paper's prose that need a condition, or one more step of proof."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.terms import relate, variable
from icmsym.proof.language.typeset import Prose
from icmsym.render.blocks import Inline, Table

from .note import Misprint, proved, refuted
from .symbols import u, x, y
from .table import coin_flip

a, b, c, d, t = map(variable, "abcdt")


@claim(
    "abstract-always", 'The abstract\'s "always" needs the theorems\' condition on the prizes',
    PAPER, "the abstract",
    falling_prizes={"misprint": Misprint("abstract-always", "m2 = 1", "m2 = 2")},
)  # fmt: skip
def abstract_always(scope: Scope, misprint: Misprint | None = None) -> Argument:
    theorems = proved("theorem-1"), proved("theorem-2")
    return Argument(
        "caveat",
        "for prizes that never rise, second prize must exceed the last",
        statement=[
            Prose("Printed: a fair bet between two players always lowers their equity, and always "
                  "raises that of the others."),
            refuted("abstract-always", misprint),
            Prose("When all places after the first pay alike, equity is linear in chips, so "
                  "neither happens."),
            proved("flat-prizes"),
            Prose("Correction: if the prizes never rise, second prize must exceed the last. Both "
                  "then hold, by {} and {}.", *(theorem.link() for theorem in theorems)),
        ],
        unprinted=theorems,
    )  # fmt: skip


@claim(
    "g-endpoint", "g is positive only inside the range of wagers", PAPER, "proof of Theorem 1",
    other_end={"misprint": Misprint("g-vanishes", "g(-y", "g(x")},
)  # fmt: skip
def g_endpoint(scope: Scope, misprint: Misprint | None = None) -> Argument:
    inside = proved("g-convex")
    return Argument(
        "caveat",
        "g_k is 0 when B is all in and loses",
        statement=[
            Prose("Printed: g is positive on the whole range of wagers."),
            refuted("g-endpoint"),
            Prose("Correction: it is zero at the lower end, for every k."),
            proved("g-vanishes", misprint),
            Prose("Inside the range it is positive, by {}, and Jensen's inequality needs no more.",
                  inside.link()),
        ],
        unprinted=[inside],
    )  # fmt: skip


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
    enough = proved("tiny-stack")
    return Argument(
        "caveat",
        "it can fail if two bettors bust at once",
        statement=[
            Prose("Printed: a player with very few chips can be added to a three-way "
                 "counterexample. Let the prizes be {}, and let a coin change the stacks {} by {} "
                 "or the opposite. Players who bust together share their prizes.",
                 [*prizes], [*stacks], [*bet]),
            Computed("A gains, {}. But beside D, who holds {}, all three lose.",
                     relate(alone[0][1], ">", alone[0][0]), tiny),
            Table(["Player", "Before", "After", "Before, with D", "After, with D"], rows),
            Witness(after > before, {before: watched[0][0], after: watched[0][1]},
                    details={"stacks": ", ".join(map(str, [*stacks, tiny]))},
                    words="So the gain of A does not survive the tiny stack."),
            Prose("Correction: for these prizes, three bettors and one tiny stack, it is enough "
                  "that no outcome busts two bettors. They hold {} before the bet and {} after it, "
                  "any two of them always keep at least {}, and the tiny stack is {}.",
                  [x, y, u], [a, b, c], d, t),
            enough,
            Computed("With the stacks {}, A still gains beside {}: {}.",
                     [*deeper], tiny, relate(kept[1] - kept[0], ">", 0)),
            Computed("The condition is not needed. With the stacks {} and the changes {}, A and B "
                     "bust at once, and A still gains beside {}: {}.",
                     [*uneven], [*all_in], tiny, relate(spared[1] - spared[0], ">", 0)),
        ],
        proof=enough.proof(),
    )  # fmt: skip


@claim(
    "corollary-reduction", "After a bust, the Corollary's later bets may gain nothing",
    PAPER, "proof of Corollary 1",
    strict_throughout={"misprint": Misprint("three-all-ins", ">= icm", "> icm")},
    third_unpaid={"misprint": Misprint("corollary-reduction", "m3 = 1", "m3 = 0")},
)  # fmt: skip
def corollary_reduction(scope: Scope, misprint: Misprint | None = None) -> Argument:
    example, corollary = proved("three-all-ins", misprint), proved("corollary-1")
    return Argument(
        "caveat",
        "a gap in the proof; the Corollary needs no added condition",
        statement=[
            Prose("Printed: a pool is a sequence of bets to which Theorem 2 applies. But let three "
                  "of four equal stacks go all in, with three equal prizes. The first bet busts a "
                  "player, so everyone left is paid, and the second bet changes nothing."),
            refuted("corollary-reduction", misprint),
            Prose("This is a gap in the proof, and the Corollary needs no added condition: see {}. "
                  "The first bet gains strictly, and the later ones take nothing back. Here are "
                  "three all-ins among four players.", corollary.link()),
            example,
        ],
        proof=example.proof(),
        unprinted=[corollary],
    )  # fmt: skip
