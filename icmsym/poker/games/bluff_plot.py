"""A plot of bluffing and calling against the size of the bet."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from math import nan
from typing import TYPE_CHECKING

from icmsym.base.amounts import Amount, Amounts, check_units, is_symbolic, read_chance, read_stake
from icmsym.base.errors import InputError, LimitError
from icmsym.readers.arguments import checked_prizes, checked_stacks, listed, numbered
from icmsym.render.figures import finish_axes, new_figure

from .bluff import Bluffing, bluff
from .values import read_pot

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

STEPS = 60
MAX_POTS = 10**9


def plot_bluffing(
    pot: Amount = 1,
    *,
    prior: Amount = Fraction(1, 2),
    stacks: Amounts | None = None,
    prizes: Amounts | None = None,
    largest_bet: Amount | None = None,
) -> Figure:
    """Plot the equilibrium chances of bluffing and of calling against the size of the bet.

    Args:
        pot: What is in the pot before the bet; above 0.
        prior: The chance that the bettor has the better hand.
        stacks: The chips behind: the bettor's, the caller's, then the others'. With them and
            `prizes`, the cash game is drawn dashed beside the tournament.
        prizes: From first place down.
        largest_bet: Where the plot ends; by default at three pots, or at the shorter stack.

    Returns:
        A Matplotlib figure, which shows in a notebook and has `savefig`.

    Raises:
        InputError: Matplotlib is missing, an amount is a symbol, or `bluff` refuses the game.
        LimitError: The largest bet is not within a factor of 10^9 of the pot, or the table is too
            large for exact equities.

    >>> plot_bluffing(100, largest_bet=200).axes[0].get_xlabel()
    'Bet, in pots'
    """
    figure = new_figure()
    held = [] if stacks is None else listed(stacks, "stacks")
    check_units([("the pot", pot), ("the largest bet", largest_bet), *numbered(held, "stack")])
    chips = None if stacks is None else checked_stacks(held)
    paid = None if prizes is None else checked_prizes(prizes)
    middle, chance = read_pot(pot), read_chance(prior, "the prior")
    usual = 3 * middle if chips is None else min(chips[:2])
    largest = usual if largest_bet is None else read_stake(largest_bet, "the largest bet")
    if any(map(is_symbolic, (middle, chance, largest))) or largest == 0:
        raise InputError("a plot needs numbers, and room for a bet above 0")
    if not Fraction(1, MAX_POTS) <= largest / middle <= MAX_POTS:
        raise LimitError(f"a plot needs a largest bet within a factor of {MAX_POTS:,} of the pot")
    # The largest bet comes first, so that a refusal names it.
    bets = [largest * step / STEPS for step in range(STEPS, 0, -1)]
    results = [bluff(middle, bet, prior=chance, stacks=chips, prizes=paid) for bet in bets]

    axes = figure.add_subplot()
    sizes = [float(bet / middle) for bet in bets]
    _draw(axes, sizes, results, "" if chips is None else ", ICM", "-")
    if chips is not None:
        _draw(axes, sizes, [result.cash or result for result in results], ", cash", "--")
    axes.set(xlabel="Bet, in pots", ylabel="Chance in equilibrium", xlim=(0, sizes[0]))
    axes.set_ylim(-0.02, 1.02)
    finish_axes(figure, axes)
    return figure


def _draw(axes: Axes, sizes: list[float], results: list[Bluffing], game: str, style: str) -> None:
    """A line through the low ends, and a bar wherever there is a range."""
    for label, colour, ranges, line in (
        ("Bluffs a losing hand", "tab:red", [result.bluff_range for result in results], list),
        ("Calls a bet", "tab:blue", [result.call_range for result in results], _with_gaps),
    ):
        lows, highs = ([float(ends[i]) for ends in ranges] for i in (0, 1))
        xs, ys = zip(*line(zip(sizes, lows, strict=True)), strict=True)
        axes.plot(xs, ys, style, color=colour, label=label + game)
        axes.vlines(sizes, lows, highs, color=colour, alpha=0.3)


def _with_gaps(points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    """Calling stops with a jump, and a line across it would show chances of no equilibrium."""
    runs = groupby(points, key=lambda point: point[1] == 0)
    return [point for _, run in runs for point in (*run, (nan, nan))][:-1]
