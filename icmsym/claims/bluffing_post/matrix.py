"""The post's game with a pot of 1 and a fair coin: its matrix, and the equilibrium of it."""

from collections.abc import Sequence
from fractions import Fraction

from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import BLUFFING_POST
from icmsym.poker.games.equilibria import Matrix, extreme_equilibria
from icmsym.poker.games.regimes import b
from icmsym.poker.games.river import PLANS, REPLIES, Play, chips_won, expected, payoff_matrix
from icmsym.proof.kernel.terms import ONE, ZERO, Operand, as_term, relate, substitute, variable
from icmsym.proof.language.typeset import Prose, inline
from icmsym.proof.prover.given import Given
from icmsym.render.blocks import Inline, Table

HALF = Fraction(1, 2)
ROWS, COLUMNS = ("Never bluff", "Always bluff"), ("Fold", "Call")
# The bettor's payoffs as printed; the caller's are printed as the rest of the pot.
PRINTED: Matrix = ((HALF, Fraction(1)), (Fraction(1), HALF))
ANY_BET: Sequence[Sequence[Operand]] = ((HALF, (1 + b) / 2), (1, HALF))


def matrices(plans: Sequence[tuple[int, int]] = PLANS[:2]) -> tuple[Matrix, Matrix]:
    won = chips_won(Fraction(1), Fraction(1), Fraction(0))
    return payoff_matrix(won[0], HALF, plans), payoff_matrix(won[1], HALF, plans)


def _table(bettor: Sequence[Sequence[Operand]], caller: Sequence[Sequence[Operand]]) -> Table:
    rows: list[list[Inline]] = [
        [name, inline([own[0], other[0]]), inline([own[1], other[1]])]
        for name, own, other in zip(ROWS, bettor, caller, strict=True)
    ]
    return Table(["Bettor, caller", *COLUMNS], rows)


@claim(
    "bluffing-matrix", "The payoff matrix follows from the rules", BLUFFING_POST, "the matrix",
    another_bet={"bet": 2}, wrong_entry={"any_bet": ((HALF, b), (1, HALF))},
)  # fmt: skip
def matrix(scope: Scope, bet: int = 1, any_bet: Sequence[Sequence[Operand]] = ANY_BET) -> Argument:
    bettor = [list(map(as_term, row)) for row in any_bet]
    caller = [
        [1 - entry if entry.free else as_term(1 - entry.value) for entry in r] for r in bettor
    ]
    derived, agrees = [], []
    for i, plan in enumerate(PLANS[:2]):
        for j in REPLIES:
            play, printed = Play(*map(as_term, (*plan, j))), (PRINTED[i][j], 1 - PRINTED[i][j])
            for won, table, entry in zip(
                chips_won(ONE, b, ZERO), (bettor, caller), printed, strict=True
            ):
                derived.append(Given().equal(expected(won, as_term(HALF), play), table[i][j]))
                agrees.append(Given().equal(substitute(table[i][j], {b: as_term(bet)}), entry))
    called = bettor[0][1]
    return Argument(
        "caveat",
        f"it needs a bet of {bet}, which is never stated",
        statement=[
            Prose(
                "The pot is 1, a fair coin gives one player the better hand, and only the bettor "
                "sees it. The bettor bets every winning hand, and the caller may fold or call. "
                "The post names no size for the bet, and prints these payoffs:"
            ),
            _table(PRINTED, [[1 - entry for entry in row] for row in PRINTED]),
            Prose("Averaging over the endings of the hand, with a bet of {}, gives", b),
            _table(bettor, caller),
            Witness(relate(called, "=", PRINTED[0][1]), {b: 2}, [b > 0]),
            Prose("With {} all {} entries are the printed ones.", relate(b, "=", bet), len(agrees)),
        ],
        unprinted=[*derived, *agrees],
    )


@claim(
    "bluffing-equilibrium", "The game has one equilibrium, and it is mixed", BLUFFING_POST,
    "after the matrix",
    values_swapped={"values": (Fraction(1, 4), Fraction(3, 4))},
    other_mix={"mix": Fraction(1, 3)}, larger_gain={"percent": 75},
)  # fmt: skip
def equilibrium(
    scope: Scope,
    mix: Fraction = HALF,
    values: tuple[Fraction, Fraction] = (Fraction(3, 4), Fraction(1, 4)),
    percent: int = 50,
) -> Argument:
    bettor, caller = matrices()
    found, *others = extreme_equilibria(bettor, caller)
    confirm(not others, "the equilibrium is unique")
    wider = extreme_equilibria(*matrices(PLANS))
    confirm(
        [(e.row[:2], e.column) for e in wider] == [(found.row, found.column)],
        "checking a winning hand changes nothing",
    )
    confirm(
        (found.row[1], found.column[1], found.values) == (mix, mix, values), "the print is right"
    )
    guarantee = max(map(min, bettor))
    ratio = relate(found.values[0], "=", (1 + as_term(percent) / 100) * guarantee)
    return Argument(
        "reproduced",
        f"both mix {mix}; values {values[0]} and {values[1]}",
        statement=[
            Prose(
                "With a pot and a bet of 1, no pair of pure strategies is an equilibrium. In the "
                "only equilibrium, the bettor bluffs with chance {} and the caller calls with "
                "chance {}; they expect {} and {}.",
                found.row[1], found.column[1], *found.values,
            ),
            Computed(
                f"A pure strategy guarantees the bettor at most {{}}, so mixing adds {percent}%: "
                "{}.", guarantee, ratio,
            ),
        ],
        proof=[
            *(_way_out(bettor, caller, i, j) for i in range(2) for j in REPLIES),
            Prose(
                "All extreme equilibria were enumerated exactly, and there is one. It stays the "
                "only one when the bettor may also check a winning hand."
            ),
        ],
    )  # fmt: skip


def _way_out(bettor: Matrix, caller: Matrix, i: int, j: int) -> Computed:
    mover, now, then = "bettor", bettor[i][j], bettor[1 - i][j]
    if then <= now:
        mover, now, then = "caller", caller[i][j], caller[i][1 - j]
    cell = f"{ROWS[i]} against {COLUMNS[j].lower()}"
    return Computed(f"{cell}: the {mover} gains by switching, {{}}.", relate(then, ">", now))


@claim(
    "bluffing-labels", "The two indifference equations", BLUFFING_POST, "the equations",
    own_payoffs={"owners": (1, 0)}, values_swapped={"printed": (Fraction(3, 4), Fraction(1, 4))},
)  # fmt: skip
def labels(
    scope: Scope,
    owners: tuple[int, int] = (0, 1),
    printed: tuple[Fraction, Fraction] = (Fraction(1, 4), Fraction(3, 4)),
) -> Argument:
    """`owners` says whose payoffs each equation compares: 0 is player 1, the bettor.

    `printed` holds the value under each equation.
    """
    p, q = (variable(name) for name in "pq")
    first = relate(HALF * q + 1 * (1 - q), "=", 1 * q + HALF * (1 - q))
    second = relate(HALF * p + 0 * (1 - p), "=", 0 * p + HALF * (1 - p))
    bettor, caller = matrices()
    (found,) = extreme_equilibria(bettor, caller)
    confirm(found.column[0] == found.row[0] == HALF, "both chances are the printed ones")
    confirm(found.values[::-1] == printed, "each line states its own player's value")
    payoffs = bettor, list(zip(*caller, strict=True))
    notes, from_the_matrix = [], []
    for equation, x, chance, owner in zip(
        (first, second), (q, p), (found.column[0], found.row[0]), owners, strict=True
    ):
        sides = equation.left, equation.right
        for side, (one, other) in zip(sides, payoffs[owner], strict=True):
            from_the_matrix.append(Given().equal(side, one * x + other * (1 - x)))
        value = found.values[owner]
        solved = (relate(substitute(side, {x: as_term(chance)}), "=", value) for side in sides)
        template = f"With {{}} for {{}} the sides are {{}} and {{}}, player {owner + 1}'s value."
        notes.append(Computed(template, chance, x, *solved))
    return Argument(
        "reproduced",
        "each finds its player's mix; the values are right",
        statement=[
            Prose(
                "Each of the post's two lines is headed by the player who mixes: {} by player 2, "
                "and {} by player 1. A mix must leave the opponent indifferent, so the sides are "
                "the opponent's payoffs.", first, second,
            ),
            Prose(
                "Both chances are {}, as printed. The value under each line is that of the player "
                "who heads it: {} for player 2 and {} for player 1.", HALF, *printed,
            ),
        ],
        proof=notes,
        unprinted=from_the_matrix,
    )  # fmt: skip
