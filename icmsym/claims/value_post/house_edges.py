"""The post's figures for roulette and craps, from the wheel and the dice."""

from fractions import Fraction

from icmsym.base.exact import decimal_text
from icmsym.claims.argument import Argument, Computed, Witness, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import VALUE_POST
from icmsym.poker.games import table_games
from icmsym.poker.games.table_games import POINTS, WHEELS, chance, point_is_made, total
from icmsym.poker.games.values import craps_value, roulette_value
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import Term, as_term, relate
from icmsym.proof.language.typeset import Prose
from icmsym.render.blocks import Inline, Table


def _loss_in_percent(value: Fraction, printed: str) -> str:
    percent = decimal_text(-100 * value, 2)
    confirm(percent == printed, f"a loss of {percent}% is the printed {printed}%")
    return f"{percent}%"


def _profit(win: Fraction, pays: Fraction | int) -> Term:
    return as_term(win) * pays - (1 - as_term(win))


@claim(
    "roulette-black", "The chance of black", VALUE_POST, "the bet on black",
    misprint_is_right={"corrected": 16}, no_misprint={"printed": 18},
)  # fmt: skip
def roulette_black(scope: Scope, printed: int = 16, corrected: int = 18) -> Argument:
    pockets, black = len(WHEELS["american"]), table_games.roulette_bets("american")["black"].win
    returned, misprinted = (
        decimal_text(Fraction(200 * n, pockets), 2) for n in (corrected, printed)
    )
    confirm(returned == "94.74", "the corrected chance gives the post's next line")
    right, wrong = as_term(corrected) / pockets, as_term(printed) / pockets
    return Argument(
        "erratum",
        f"black has chance {corrected}/{pockets}, not {printed}/{pockets}",
        statement=[
            Prose("The post gives black the chance {} on an American wheel.", wrong),
            Witness(
                relate(wrong, "=", black), {},
                details={"black pockets": str(black * pockets), "all pockets": str(pockets)},
                words=f"But {black * pockets} of its {pockets} pockets are black.",
            ),
            Computed(
                f"Counting the pockets gives {{}}. The post's next line agrees: a bet of 100 "
                f"returns {returned} on average, where the printed chance would give "
                f"{misprinted}. The value of the bet is {{}}.",
                relate(right, "=", black),
                relate(right * 200 - 100, "=", roulette_value("black", stake=100)),
            ),
        ],
    )  # fmt: skip


@claim(
    "roulette-edge", "Almost every roulette bet loses the same share", VALUE_POST, "table games",
    no_exception={"exceptions": ()}, last_digit={"printed": "5.27"},
)  # fmt: skip
def roulette_edge(
    scope: Scope, printed: str = "5.26", exceptions: tuple[str, ...] = ("five-number",)
) -> Argument:
    bets, usual = table_games.roulette_bets("american"), roulette_value("straight")
    values = {name: roulette_value(name) for name in bets}
    others = tuple(name for name, value in values.items() if value != usual)
    confirm(others == exceptions, f"the bets that differ are {exceptions}")
    pockets = len(WHEELS["american"])
    rows: list[list[Inline]] = [
        [name, bet.win * pockets, bet.pays, values[name]] for name, bet in bets.items()
    ]
    return Argument(
        "reproduced",
        f"loses {-usual}; the {others[0]} bet loses {-values[others[0]]}",
        statement=[
            Computed(
                f"On the American wheel, {len(bets) - len(others)} of the {len(bets)} kinds of bet "
                f"lose {_loss_in_percent(usual, printed)} of the stake; a single number, say, is "
                f"worth {{}}. The {others[0]} bet is worse: {{}}.",
                relate(_profit(bets["straight"].win, bets["straight"].pays), "=", usual),
                relate(values[others[0]], "<", usual),
            ),
        ],
        proof=[
            Prose("Each bet wins on the pockets that it covers, at the usual odds:"),
            Table(["Bet", f"Pockets of {pockets}", "Pays, to 1", "Value"], rows),
            Prose("The value is the chance of winning times the odds, less the chance of losing."),
        ],
    )


@claim(
    "craps-pass", "The edge on the pass line", VALUE_POST, "table games",
    last_digit={"printed": "1.40"}, twelve_wins={"naturals": (7, 11, 12)},
)  # fmt: skip
def craps_pass(
    scope: Scope, printed: str = "1.41", naturals: tuple[int, ...] = (7, 11)
) -> Argument:
    value, win = craps_value("pass"), table_games.craps_bets()["pass"].win
    at_once = chance(total(*naturals))
    later = [(point, chance(total(point)), point_is_made(point)) for point in POINTS]
    ways = add_up([as_term(at_once), *(as_term(set_) * made for _, set_, made in later)])
    percent = _loss_in_percent(value, printed)
    return Argument(
        "reproduced",
        f"loses {-value}, or {percent}",
        statement=[
            Computed(
                f"At even money the pass line is worth {{}} of the stake: it loses {percent}.",
                relate(_profit(win, 1), "=", value),
            )
        ],
        proof=[
            Prose(
                "The first roll wins with a total among {}, which has chance {}. A point wins if "
                "it comes again before a 7:", [*naturals], at_once,
            ),
            Table(["Point", "Rolled first", "Then made"], later),
            Computed("So the chance of winning is {}.", relate(ways, "=", win)),
        ],
    )  # fmt: skip


@claim(
    "hard-eight", "The edge on the hard eight", VALUE_POST, "table games",
    ten_to_one={"pays": 10}, last_digit={"printed": "9.10"},
)  # fmt: skip
def hard_eight(scope: Scope, printed: str = "9.09", pays: int = 9) -> Argument:
    value, win = craps_value("hard-8", pays=pays), table_games.hard_way(8)
    percent = _loss_in_percent(value, printed)
    return Argument(
        "reproduced",
        f"loses {-value}, or {percent}, at {pays} to 1",
        statement=[
            Computed(
                "The bet wins if two fours come before a 7 or any other 8, which has chance {}. "
                f"The post names no odds; at the usual {pays} to 1 it is worth {{}} of the stake, "
                f"a loss of {percent}.",
                win, relate(_profit(win, pays), "=", value),
            )
        ],
    )  # fmt: skip
