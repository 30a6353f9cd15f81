from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import InputError
from ...files import write_whole
from ..output import JsonFlag, note, print_json, say

if TYPE_CHECKING:
    from ...betting.bluff import Bluffing


def command(
    pot: Annotated[str, typer.Option(metavar="P", help="The pot before the bet, or a name.")],
    bet: Annotated[str, typer.Option(metavar="B", help="The bet, or a name.")],
    prior: Annotated[
        str, typer.Option(metavar="H", help="The chance that the bettor is ahead, or a name.")
    ] = "1/2",
    stacks: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Chips behind: the bettor, the caller, then the others."),
    ] = None,
    prizes: Annotated[
        str | None, typer.Option(metavar="LIST|FILE", help="The prizes, from first place down.")
    ] = None,
    pool: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="The money, for prizes in percent.")
    ] = None,
    latex: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the result and its proofs as LaTeX.")
    ] = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Leave out the LaTeX preamble, for \\input.")
    ] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Plot both chances against the bet: .png, .pdf or .svg."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find how often to bluff and to call on the river.

    The bettor knows who is ahead, and checks or bets; the caller calls or folds. Names in place
    of numbers give the closed forms. With stacks and prizes, the ICM values each ending.

    \b
    Examples:
      icmsym bluff --pot 100 --bet 50 --plot bluffing.png
      icmsym bluff --pot P --bet b --prior h --latex bluffing.tex
      icmsym bluff --pot 1k --bet 1k --stacks 5k,2k,1k,1k --prizes 50,30,20
    """
    from ...betting.bluff import bluff
    from ...readers.amounts import parse_amount
    from ...readers.prizes import prizes_from_option
    from ...readers.stacks import stacks_from_list
    from ...render.bluff_plot import plot_bluffing, save_plot

    if (pool and prizes is None) or (fragment and not latex):
        raise InputError("--pool goes with --prizes, and --fragment with --latex")
    chips = None if stacks is None else stacks_from_list(stacks).stacks
    paid = None if prizes is None else prizes_from_option(prizes, pool)
    amounts = paid.amounts if paid else None
    result = bluff(pot, bet, prior=prior, stacks=chips, prizes=amounts)
    if plot:
        if result.regimes:
            raise InputError("--plot needs a pot, a bet and a prior that are numbers")
        largest = None if chips else max(3 * parse_amount(pot, "--pot"), parse_amount(bet, "--bet"))
        figure = plot_bluffing(pot, prior=prior, stacks=chips, prizes=amounts, largest_bet=largest)
        save_plot(figure, plot)
    if latex:
        write_whole(latex, result.latex(fragment=fragment))
    if as_json:
        print_json(_as_json(result))
    else:
        say(repr(result))
    if paid and chips:
        for remark in paid.notes:
            note(remark)
        if len(paid.amounts) > len(chips):
            note(f"With {len(chips)} players, the prizes after place {len(chips)} are left out.")
        if paid.in_percent:
            note("Equities are in percentage points; --pool gives money.")
    for path in filter(None, (plot, latex)):
        note(f"Wrote {path}")


def _as_json(result: "Bluffing") -> dict[str, object]:
    keys = ["bluff", "call", "values", "bluff_range", "call_range", "value_bet", "fills_ranges"]
    document = {key: _exact(getattr(result, key)) for key in keys}
    if result.cash:
        plays = [play._asdict() for play in result.equilibria]
        tournament = {"equities": result.equities, "gains": result.gains, "equilibria": plays}
        return document | tournament | {"cash": _as_json(result.cash)}
    if result.regimes:
        keys = ["name", "condition", "bluff_range", "call_range", "values"]
        regimes = [{key: _exact(getattr(regime, key)) for key in keys} for regime in result.regimes]
        return document | {"regimes": regimes}
    return document | {"regime": result.regime}


def _exact(value: object) -> object:
    """An expression is written as SymPy prints it."""
    if isinstance(value, tuple):
        return list(map(_exact, value))
    return value if isinstance(value, Fraction | bool) else str(value)
