"""What `jamfold` returns, and how it is written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from icmsym.base.errors import InputError
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.latex import document
from icmsym.render.number_text import amount_text, column_places, outward, rounded
from icmsym.render.result import Shown

from .decision import ChartLatex, JamFoldDecision
from .inputs import Setting
from .plots import draw_charts, draw_triangle
from .rules import SEAT_NAMES, SEATS, TURNS

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class TournamentState:
    """The start of one hand of a tournament. Each tuple is for the button and the two blinds.

    Attributes:
        stacks: The chips, before posting.
        values: What the rest of the tournament is worth, to within the result's `value_error`.
        icm: The equities under the ICM.
        gain: An exact upper bound on what any one player can win from here by changing strategy.
        ranges: The range of each decision.
    """

    stacks: tuple[Fraction, ...]
    values: tuple[Fraction, ...]
    icm: tuple[Fraction, ...]
    gain: Fraction
    ranges: Mapping[str, str]

    @property
    def icm_error(self) -> tuple[Fraction, ...]:
        """By how much the ICM overstates each value."""
        return tuple(icm - value for icm, value in zip(self.icm, self.values, strict=True))


@dataclass(frozen=True, repr=False)
class JamFold(Shown):
    """Strategies for going all in or folding, with their exact check.

    Attributes:
        values: Each player's expected stack after the hand, or with prizes their expected equity.
        gain: An exact upper bound on what any one player can win by changing the decisions that
            are not fixed, in the unit of `values`.
        decisions: Each `JamFoldDecision`, by name.
        gives_up: If decisions are fixed, what each player would win by playing theirs best against
            the same opponents.
        equilibrium_values: If decisions are fixed, the values with none fixed.
        value_error: How far `values` may be from the strategies' true values; 0 for one hand.
        states: For a tournament, every `TournamentState`.
    """

    values: tuple[Fraction, ...]
    gain: Fraction
    decisions: Mapping[str, JamFoldDecision]
    _setting: Setting = field(compare=False)
    _is_solved: bool = field(compare=False)
    gives_up: tuple[Fraction, ...] | None = None
    equilibrium_values: tuple[Fraction, ...] | None = None
    value_error: Fraction = Fraction(0)
    states: tuple[TournamentState, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """The players of `values`, if a file named them."""
        return self._setting.names

    def latex(self, *, fragment: bool = False, gains: bool = False) -> str:
        """The values and the charts as a LaTeX document.

        With `fragment` there is no preamble, and `gains` adds what each hand gains by going all in.
        """
        return document("Jam or fold", ChartLatex().blocks(self._blocks(gains)), fragment=fragment)

    def plot(self) -> Figure:
        """The charts as a Matplotlib figure, with what each hand gains by going all in."""
        charts = [decision for decision in self.decisions.values() if decision._has_chart]
        if not charts:
            raise InputError("there is no chart to plot: with these stacks nobody has a choice")
        return draw_charts(charts)

    def plot_icm_error(self) -> Figure:
        """For a tournament, the ICM's error for each seat over the triangle of stacks."""
        if not self.states:
            raise InputError("the ICM's error is known only for a whole tournament")
        return draw_triangle({state.stacks: state.icm_error for state in self.states})

    def _blocks(self, gains: bool = False) -> list[Block]:
        charts = (block for d in self.decisions.values() for block in d._blocks(gains))
        summary = self._tournament_summary() if self.states else self._hand_summary()
        return [self._heading(), self._players(), *summary, *charts]

    def _heading(self) -> Paragraph:
        prizes, posts = self._setting.prizes, self._setting.posts
        if self.states:
            return Paragraph("A tournament of {} states, with {}.", f"{len(self.states):,}", posts)
        worth = "expected stacks" if prizes is None else "expected equities under the ICM"
        return Paragraph("One hand with {}. The values are {} after it.", posts, worth)

    def _players(self) -> Table:
        stacks, seats = self._setting.stacks, SEATS[self._setting.players]
        start = next((state for state in self.states if state.stacks == stacks), None)
        columns = {
            "Value": self.values,
            "In equilibrium": self.equilibrium_values,
            "ICM": start and start.icm,
        }
        shown = {header: column for header, column in columns.items() if column}
        places = column_places(self.values)
        names = [*self.names] or [f"Player {n}" for n in range(1, len(stacks) + 1)]
        for i, seat in enumerate(SEAT_NAMES[seat] for seat in seats):
            names[i] = f"{names[i]} ({seat})" if self.names else seat.capitalize()
        rows: list[list[Inline]] = [
            [
                names[i],
                amount_text(stack),
                *(rounded(column[i], places) for column in shown.values()),
            ]
            for i, stack in enumerate(stacks)
        ]
        return Table(["Player", "Stack", *shown], rows)

    def _hand_summary(self) -> list[Block]:
        turns, seats = TURNS[self._setting.players], SEATS[self._setting.players]
        kinds = {decision.kind for decision in self.decisions.values()}
        change = (
            "changing a decision that is not fixed" if "fixed" in kinds else "changing strategy"
        )
        if "solved" not in kinds:
            sentences = ["No decision is left to solve."]
        elif self.gain:
            sentences = [f"No player can gain more than {_at_most(self.gain)} by {change}."]
        else:
            sentences = [f"No player can gain by {change}: the check gives exactly 0."]
        for seat in sorted({turns[turn].seat for turn in self._setting.fixed}):
            lost = self.gives_up[seat] if self.gives_up else Fraction(0)
            sentences.append(
                f"Against this play, the {SEAT_NAMES[seats[seat]]}'s fixed decisions give up "
                f"{rounded(lost, column_places([lost], 4)) if lost else 'nothing'}."
            )
        return [Paragraph("{}", " ".join(sentences)), *self._shortfall()]

    def _tournament_summary(self) -> list[Block]:
        errors = [(abs(e), e, i, s) for s in self.states for i, e in enumerate(s.icm_error)]
        size, error, seat, state = max(errors, key=lambda found: found[0])
        mean = sum(float(found[0]) for found in errors) / len(errors)
        places = column_places([size], 4)
        return [
            Paragraph(
                "From these stacks no player can gain more than {} by changing strategy, and from "
                "no state more than {}. The values are within {} of those of the strategies.",
                *map(_at_most, (self.gain, self._largest_gain, self.value_error)),
            ),
            *self._shortfall(),
            Paragraph(
                "Over all states and seats the ICM is off by {} on average. It is furthest off at "
                "stacks of {}, where it gives the {} {} too {}. The charts are for the first hand.",
                rounded(Fraction(mean), places),
                [*map(amount_text, state.stacks)],
                SEAT_NAMES[SEATS[3][seat]],
                rounded(size, places),
                "much" if error > 0 else "little",
            ),
        ]

    def _shortfall(self) -> list[Block]:
        text = "The search stopped short of its goal, so this may be far from an equilibrium."
        return [] if self._is_solved else [Paragraph(text)]

    @property
    def _largest_gain(self) -> Fraction:
        return max(state.gain for state in self.states)

    def _json(self) -> dict[str, object]:
        decisions = {name: decision._json() for name, decision in self.decisions.items()}
        found: dict[str, object] = {
            "values": self.values,
            "gain": self.gain,
            "decisions": decisions,
        }
        if self.names:
            found["names"] = self.names
        if self.gives_up is not None:
            found |= {"gives_up": self.gives_up, "equilibrium_values": self.equilibrium_values}
        if self.states:
            states = [vars(state) | {"icm_error": state.icm_error} for state in self.states]
            found |= {"value_error": self.value_error, "states": states}
        return found


def _at_most(bound: Fraction) -> str:
    return outward(bound, bound, 2)[1]
