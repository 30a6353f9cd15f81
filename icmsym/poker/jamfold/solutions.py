"""From a search to a result. Every figure in a result comes from the exact checks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from flint import fmpq

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.base.progress import OnProgress
from icmsym.poker.holdem.starting_hands import CLASSES, range_text
from icmsym.poker.holdem.tables import heads_up_table, three_way_table
from icmsym.render.number_text import amount_text

from . import three_players, two_players
from .check import HandCheck, RowSums, Strategies
from .decision import JamFoldDecision
from .inputs import Setting
from .payoffs import Payoffs, over_one_divisor, value_endings
from .result import JamFold, TournamentState
from .rules import TURNS, endings
from .tournament import Tournament
from .tournament_check import holds
from .tournament_search import search

# A larger gain counts as unsolved: for a hand a part of the pool, and for a tournament a part of
# the gap between the largest prize and the smallest.
HAND_GOAL, TOURNAMENT_GOAL = Fraction(1, 10**9), Fraction(1, 30_000)


def solve_hand(setting: Setting, progress: OnProgress) -> JamFold:
    stacks, prizes, stakes, _, fixed, *_ = setting
    players, turns = setting.players, TURNS[setting.players]
    after = [setting.after(ending.is_in, ending.beaten_by) for ending in endings(players)]
    progress("Valuing the endings", 0, 1)
    payoffs = value_endings(stacks, after, prizes)
    progress("Preparing the showdowns", 0, 1)
    table = heads_up_table() if players == 2 else three_way_table(progress)
    progress("Solving", 0, 1)
    solve, sums = two_players.solve if players == 2 else three_players.solve, RowSums(table)
    forced = {i: [Fraction(1)] * len(CLASSES) for i, t in enumerate(turns) if stakes.is_forced(t)}

    def gains(check: HandCheck, at: Sequence[int]) -> list[Fraction]:
        own = ([i for i in at if turns[i].seat == seat] for seat in range(len(stacks)))
        return [as_fraction(sum((check.gain(payoffs, i) for i in mine), fmpq())) for mine in own]

    def play(given: Mapping[int, Sequence[Fraction]]) -> tuple[Strategies, HandCheck, Fraction]:
        strategies = solve(table, payoffs, given)
        check = HandCheck(sums, strategies)
        return (
            strategies,
            check,
            max(gains(check, [i for i in range(len(turns)) if i not in given])),
        )

    def values(check: HandCheck) -> tuple[Fraction, ...]:
        return tuple(as_fraction(check.value(payoffs, player)) for player in range(len(stacks)))

    strategies, check, gain = play(forced | fixed)
    _, unfixed, unfixed_gain = play(forced) if fixed else (strategies, check, gain)
    return JamFold(
        values=values(check),
        gain=gain,
        decisions=_decisions(setting, strategies, check, payoffs),
        gives_up=tuple(gains(check, [i for i in fixed if i not in forced])) if fixed else None,
        equilibrium_values=values(unfixed) if fixed else None,
        _setting=setting,
        _is_solved=max(gain, unfixed_gain) <= HAND_GOAL * sum(stacks if prizes is None else prizes),
    )


def solve_tournament(setting: Setting, progress: OnProgress) -> JamFold:
    stakes, prizes = setting.stakes, setting.prizes or ()
    table = three_way_table(progress)
    progress("Listing the states", 0, 1)
    game = Tournament(stakes, prizes)
    claim = search(table, game, progress)
    if holds(table, game, claim, progress):
        lower, upper = ([n * claim.unit for n in bound] for bound in (claim.lower, claim.upper))
    else:
        lower, upper = ([as_fmpq(end(prizes))] * len(claim.lower) for end in (min, max))
    # The three values add up to the pool, so the lower bounds bound them from above too.
    missing = [as_fmpq(sum(prizes)) - sum(lower[i : i + 3]) for i in range(0, len(lower), 3)]
    values = [low + missing[i // 3] / 3 for i, low in enumerate(lower)]
    states = [
        TournamentState(
            stacks=tuple(stack * setting.unit for stack in state.stacks),
            values=tuple(map(as_fraction, values[3 * i : 3 * i + 3])),
            icm=tuple(map(as_fraction, game.icm[i])),
            gain=as_fraction(max(upper[j] - lower[j] for j in range(3 * i, 3 * i + 3))),
            ranges={
                t.name: range_text(row, amount_text) for t, row in zip(TURNS[3], rows, strict=True)
            },
        )
        for i, (state, rows) in enumerate(zip(game.states, claim.strategies, strict=True))
    ]
    start, values = game.numbers[stakes.stacks], values + game.final
    after = zip(*game.successors[start], strict=True)
    payoffs = over_one_divisor([[(values[a] + values[b]) / 2 for a, b in seats] for seats in after])
    strategies = claim.strategies[start]
    return JamFold(
        values=states[start].values,
        gain=states[start].gain,
        decisions=_decisions(setting, strategies, HandCheck(RowSums(table), strategies), payoffs),
        value_error=as_fraction(max(missing) * 2 / 3),
        states=tuple(sorted(states, key=lambda state: state.stacks)),
        _setting=setting,
        _is_solved=max(s.gain for s in states) <= TOURNAMENT_GOAL * (max(prizes) - min(prizes)),
    )


def _decisions(
    setting: Setting, strategies: Strategies, check: HandCheck, payoffs: Payoffs
) -> dict[str, JamFoldDecision]:
    decisions = {}
    for i, turn in enumerate(check.turns):
        kind, gains = _kind(setting, i), check.gains_by_class(payoffs, i)
        decisions[turn.name] = JamFoldDecision(
            name=turn.name,
            kind=kind,
            hands=dict(zip(CLASSES, strategies[i], strict=True)),
            gains={
                name: None if gain is None or kind == "forced" else as_fraction(gain)
                for name, gain in zip(CLASSES, gains, strict=True)
            },
            reached=as_fraction(check.chance_of(i)),
        )
    return decisions


def _kind(setting: Setting, turn: int) -> Literal["solved", "fixed", "forced", "impossible"]:
    if not setting.stakes.can_come(TURNS[setting.players][turn]):
        return "impossible"
    if setting.stakes.is_forced(TURNS[setting.players][turn]):
        return "forced"
    return "fixed" if turn in setting.fixed else "solved"
