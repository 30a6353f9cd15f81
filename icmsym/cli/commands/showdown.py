import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from icmsym.base.errors import InputError, quoted
from icmsym.cli.named_values import named_values
from icmsym.cli.output import JsonFlag, print_json, print_tables, progress, say

if TYPE_CHECKING:
    from icmsym.poker.holdem.ranges import RangeLike


def command(
    hand: Annotated[
        str, typer.Argument(metavar="HAND", help="Your two cards, such as AhKh, or a range.")
    ],
    ranges: Annotated[
        list[str] | None,
        typer.Argument(metavar="RANGE", help='One for each opponent, such as "QQ+, AKo:0.5".'),
    ] = None,
    board: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The flop, turn or river, if there is one.")
    ] = None,
    dead: Annotated[
        str, typer.Option(metavar="CARDS", help="Cards that are out of the deck.")
    ] = "",
    pot: Annotated[str | None, typer.Option(metavar="P", help="The pot before the bet.")] = None,
    bet: Annotated[
        str | None, typer.Option(metavar="B", help="The bet to call; each opponent has put it in.")
    ] = None,
    pot_includes_bet: Annotated[
        bool, typer.Option("--pot-includes-bet", help="--pot counts the opponents' bets already.")
    ] = False,
    showdowns: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Past showdowns of one more opponent, to read a range from."
        ),
    ] = None,
    tell: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A column of --showdowns, and what you see now."),
    ] = None,
    classes: Annotated[
        list[str] | None,
        typer.Option("--class", metavar="NAME=RANGE", help="A class of hands for --showdowns."),
    ] = None,
    by_strength: Annotated[
        bool,
        typer.Option("--by-strength", help="Class hands by strength on the board."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Count the exact equities of hold'em hands and ranges.

    Every deal is enumerated. With a pot and a bet, it gives the value of calling.

    \b
    Examples:
      icmsym showdown AcAs KhKd QsJs --dead 2c2d
      icmsym showdown "QQ+, AK" "22+, [40]AQs, AJs[/40]"
      icmsym showdown AhKh "QQ+, A2s-A5s, AKo:0.5" --board Qh7h2c --pot 400 --bet 100
      icmsym showdown AhKh random "22+" --board Qh7h2c9d
      icmsym showdown AhKh --board Qh7h2c --showdowns seen.csv --tell bet=1.5 --tell tanked=no
    """
    from icmsym.poker.holdem.hand_reading import chances_table, fit_tells
    from icmsym.poker.holdem.showdown import showdown

    opponents: list[RangeLike] = [*(ranges or ())]
    for text in [hand, *(ranges or ())][:-1]:
        if text.endswith((",", ";")):
            raise InputError(
                f"{quoted(text)} looks like part of a range, but each argument is one opponent; "
                'put a whole range in quotes, as in "QQ+, AKs"'
            )
    if board is not None and not board.strip():
        raise InputError("the board needs 3, 4 or 5 cards; before the flop, leave --board out")
    chances, scored = {}, {}
    if showdowns is not None:
        seen = named_values(tell, "--tell")
        if not seen:
            raise InputError("the tells are missing; give each as --tell NAME=VALUE")
        if by_strength and classes:
            raise InputError("--by-strength sets the classes; leave out either it or --class")
        kinds = "strength" if by_strength else named_values(classes, "--class") or None
        fit = fit_tells(showdowns, classes=kinds, tells=list(seen))
        chances, scored = fit.chances(seen), {"held_out": fit.held_out and fit.held_out._asdict()}
        opponents.append(fit.range(seen, board=board))
    elif tell or classes or by_strength:
        raise InputError("tells and classes need a table of past showdowns: --showdowns FILE")
    with progress() as report:
        result = showdown(
            hand, *opponents, board=board or "", dead=dead,
            pot=pot, bet=bet, pot_includes_bet=pot_includes_bet, progress=report,
        )  # fmt: skip
    if as_json:
        print_json(result._json() | ({"classes": chances} if chances else {}) | scored)
        return
    if chances:
        print_tables([chances_table(chances)])
        say(f"\n{textwrap.fill(fit._verdict(), 100)}\n")
    say(repr(result))
