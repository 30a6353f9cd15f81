"""A draft lottery: the ICM's order for the first picks, and the standings for the rest."""

from collections import defaultdict
from fractions import Fraction
from math import comb, gcd, lcm
from numbers import Integral

from flint import fmpq

from icmsym.base.amounts import Amounts, check_units, holding
from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import as_fraction
from icmsym.readers.arguments import listed, numbered

MAX_TEAMS = 500
# Additions of fractions, and those additions times the size of their denominators in bits.
MAX_STEPS, MAX_BIT_STEPS = 10**6, 10**11


def draft_lottery(weights: Amounts, draws: int) -> tuple[tuple[Fraction, ...], ...]:
    """The chance of each pick for each team.

    Each drawn pick goes to a team that has none yet, in proportion to its weight. The other teams
    follow in the order given.

    Args:
        weights: Each team's tickets or percentage.
        draws: How many picks are drawn, at most one for each team with a positive weight.

    Returns:
        Exact chances, as rows `[team][pick]`.

    Raises:
        InputError: A weight is negative or unreadable, all are 0, or `draws` is out of range.
        LimitError: There are more than 500 teams, or too many draws among them.

    >>> [str(chance) for chance in draft_lottery([3, 2, 1], 1)[2]]
    ['1/6', '0', '5/6']
    """
    tickets = _tickets(weights)
    _check_draws(tickets, draws)
    teams = range(len(tickets))
    rows = [[fmpq(0)] * len(teams) for _ in teams]
    # The chance that just these teams hold the picks drawn so far.
    drawn: dict[frozenset[int], fmpq] = {frozenset(): fmpq(1)}
    for pick in range(draws):
        following: dict[frozenset[int], fmpq] = defaultdict(fmpq)
        for winners, chance in drawn.items():
            left = [team for team in teams if tickets[team] and team not in winners]
            per_ticket = chance / sum(tickets[team] for team in left)
            for team in left:
                wins = per_ticket * tickets[team]
                rows[team][pick] += wins
                following[winners | {team}] += wins
        drawn = following
    for winners, chance in drawn.items():
        for pick, team in enumerate((team for team in teams if team not in winners), draws):
            rows[team][pick] += chance
    return tuple(tuple(map(as_fraction, row)) for row in rows)


def _tickets(weights: Amounts) -> list[int]:
    """The smallest whole numbers in the proportions of the weights."""
    items = listed(weights, "weights")
    if all(isinstance(item, str) and item.endswith("%") for item in items):
        items = [str(item).removesuffix("%") for item in items]
    amounts = [holding(item, f"weight {team}") for team, item in enumerate(items, 1)]
    check_units(numbered(items, "weight"))
    if len(amounts) > MAX_TEAMS:
        raise LimitError(f"a lottery takes at most {MAX_TEAMS} teams")
    if not any(amounts):
        raise InputError("a lottery needs a team with a positive weight")
    unit = Fraction(gcd(*(a.numerator for a in amounts)), lcm(*(a.denominator for a in amounts)))
    return [int(amount / unit) for amount in amounts]


def _check_draws(tickets: list[int], draws: int) -> None:
    entrants = sum(map(bool, tickets))
    if isinstance(draws, bool) or not isinstance(draws, Integral) or not 0 <= draws <= entrants:
        raise InputError(
            f"draws must be a whole number from 0 to {entrants}, "
            "the number of teams with a positive weight"
        )
    steps = len(tickets) * sum(comb(entrants, size) for size in range(draws + 1))
    divisors = min(sum(tickets), sum(comb(entrants, size) for size in range(draws)))
    if steps > MAX_STEPS or steps * divisors * sum(tickets).bit_length() > MAX_BIT_STEPS:
        raise LimitError(
            f"{draws} draws among these {len(tickets)} teams are past the limit of exact "
            "arithmetic; use fewer draws, fewer teams or rounder weights"
        )
