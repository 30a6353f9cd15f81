"""All that `icmsym equity` shows, by one method: exact if it can be, and otherwise bounded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

from icmsym.base.errors import InputError, LimitError
from icmsym.base.exact import fraction_text
from icmsym.base.progress import OnProgress
from icmsym.poker.icm.bounds.intervals import UNKNOWN
from icmsym.poker.icm.budget import BOUNDS_BUDGET, EXACT_BUDGET, OnPartDone
from icmsym.poker.models.interface import GivesBounds, Situation, TournamentModel
from icmsym.render.blocks import Table
from icmsym.render.number_text import Cell, amount_text, column_places, json_value, outward, rounded

from .bubble import (
    bubble_bounds,
    bubble_factors,
    bubble_seconds,
    bubble_tables,
    check_bubble_bounds,
    check_players,
)
from .places import place_bounds, place_bounds_seconds, place_situations
from .player_tables import CellRows, table_of_columns, table_of_rows

# The column of fractions is shown without being asked for if all their terms are below this.
_SHORT_TERM = 10**12


@dataclass(frozen=True)
class EquityRequest:
    """`method` is "exact", "bounded", or None for the best that can be had."""

    situation: Situation
    model: TournamentModel
    method: str | None = None
    digits: int | None = None
    places: bool = False
    bubble: bool = False

    @property
    def paid_places(self) -> int:
        stacks, prizes = self.situation
        return max((n for n, prize in enumerate(prizes[: len(stacks)], 1) if prize), default=1)


@dataclass(frozen=True)
class EquityReport:
    """`bubble` holds the factors, the break-even chances and the risk premiums."""

    request: EquityRequest
    method: str
    digits: int | None
    equities: Sequence[Cell]
    places: CellRows
    bubble: Sequence[CellRows]
    why_bounded: str = ""

    def tables(self, names: Sequence[str], *, fractions: bool) -> Iterator[Table]:
        yield self._equity_table(names, fractions)
        if self.places:
            headers = [str(place) for place in range(1, len(self.places[0]) + 1)]
            title = "Chance of each place:"
            yield table_of_rows(
                title, headers, names, self.places, fractions=fractions, percent=True
            )
        if self.bubble:
            yield from bubble_tables(names, self.bubble, fractions=fractions)

    def json_players(self, names: Sequence[str]) -> Iterator[dict[str, object]]:
        grids = dict(zip(("bubble", "break_even", "risk_premium"), self.bubble, strict=False))
        if self.places:
            grids = {"places": self.places, **grids}
        for i, value in enumerate(self.equities):
            player: dict[str, object] = {
                "name": names[i],
                "stack": self.request.situation.stacks[i],
            }
            if isinstance(value, tuple):
                player["low"], player["high"] = value
            else:
                player["equity"] = json_value(value)
            yield player | {key: [*map(json_value, grid[i])] for key, grid in grids.items()}

    def notes(self, *, fractions: bool) -> Iterator[str]:
        if self.why_bounded:
            yield f"These are proven bounds, since {self.why_bounded}."
        if self.places and (n := len(self.places[0])) < len(self.places):
            yield f"Chances are given down to place {n:,}, the last paid; the rest cost too much."
        if fractions and self.method != "exact":
            yield f"There are no fractions to print: these values are {self.method}."
        if any(UNKNOWN in row for grid in self.bubble for row in grid):
            yield '"unknown": the bounds cannot tell that gain from zero; more --digits may.'
        if self.method == "approximate" and self._has_gaps():
            yield (
                "Some all-ins have no entry: the model's digits cannot tell their gain or loss "
                "from zero. More --digits may."
            )

    def _has_gaps(self) -> bool:
        """Whether an entry is missing between two players who both have chips."""
        live = [seat for seat, stack in enumerate(self.request.situation.stacks) if stack]
        return any(grid[i][j] is None for grid in self.bubble for i, j in permutations(live, 2))

    def _equity_table(self, names: Sequence[str], fractions: bool) -> Table:
        model, equities = self.request.model.title, self.equities
        caveat = "" if isinstance(self.request.model, GivesBounds) else ", with no proven bound"
        title = {
            "exact": f"Exact equity under the {model}",
            "bounded": f"Proven bounds on equity under the {model}, to {self.digits} digits",
            "approximate": f"Approximate equity under the {model}{caveat}",
        }[self.method]
        columns = {"Player": names, "Stack": [*map(amount_text, self.request.situation.stacks)]}
        if bounds := [
            outward(*e, (self.digits or 0) + 2) for e in equities if isinstance(e, tuple)
        ]:
            columns["Low"], columns["High"] = zip(*bounds, strict=True)
        if values := [e for e in equities if isinstance(e, Fraction | Decimal)]:
            places = column_places(values, self.request.digits)
            columns["Equity"] = [rounded(value, places) for value in values]
        exact = [e for e in equities if isinstance(e, Fraction)]
        short = all(max(e.numerator, e.denominator) < _SHORT_TERM for e in exact)
        if exact and (short or fractions):
            columns["Exact"] = [*map(fraction_text, exact)]
        elif exact:
            title += ", rounded (--fractions gives every digit)"
        return table_of_columns(f"{title}:", columns)


def equity_report(request: EquityRequest, bar: OnProgress) -> EquityReport:
    model, reason = request.model, ""
    if request.bubble:
        check_players(request.situation.stacks)
    if request.method != "bounded":
        if not (part := _part_past_the_budget(request)):
            return _by_values(request, bar)
        size = request.situation.description
        reason = f"exact {part} are out of reach for {size} with these stacks"
    if request.method != "exact" and isinstance(model, GivesBounds):
        return _by_bounds(request, model, bar, reason)
    if reason:
        raise model.too_costly(reason, "--bounded gives proven bounds")
    raise InputError(
        "--bounded is for the icm and power models only; leave out --bounded or --model"
    )


def _part_past_the_budget(request: EquityRequest) -> str | None:
    if request.model.seconds([request.situation]) > EXACT_BUDGET:
        return "equities"
    if request.bubble and bubble_seconds(request.model, request.situation) > EXACT_BUDGET:
        return "bubble factors"
    if request.places and not _places_fit(request, request.paid_places):
        return "place chances"
    return None


def _places_fit(request: EquityRequest, count: int) -> bool:
    return request.model.seconds(place_situations(request.situation.stacks, count)) <= EXACT_BUDGET


def _by_values(request: EquityRequest, bar: OnProgress) -> EquityReport:
    model, (stacks, prizes) = request.model, request.situation
    bar("Equities", 0, 1)
    found = model.equities(stacks, prizes)
    if request.method == "exact" and not found.exact:
        raise LimitError(
            f"the {model.title} has no exact values for these stacks; "
            "leave out --exact for approximate ones"
        )
    places: CellRows = ()
    bubble: Sequence[CellRows] = ()
    if request.places:
        bar("Place chances", 0, 1)
        count = len(stacks) if _places_fit(request, len(stacks)) else request.paid_places
        places = model.places(stacks, count).labelled_rows()
    if request.bubble:
        bar("Bubble factors", 0, 1)
        odds = bubble_factors(stacks, prizes, model=model)
        bubble = odds.factors, odds.break_even, odds.risk_premium
    return EquityReport(
        request, found.method, found.digits, found.labelled_values(), places, bubble
    )


def _by_bounds(
    request: EquityRequest, model: GivesBounds, bar: OnProgress, reason: str
) -> EquityReport:
    def stage(label: str) -> OnPartDone:
        bar(label, 0, 1000)
        return lambda done: bar(label, round(1000 * done), 1000)

    situation, stacks = request.situation, request.situation.stacks
    digits = request.digits or model.quick_digits(situation)
    count = _bounded_places(request, model, digits) if request.places else 0
    if request.bubble:
        check_bubble_bounds(model, situation, digits)
    values = model.bounds(situation, digits, stage("Bounding equities"))
    places: CellRows = ()
    bubble: Sequence[CellRows] = ()
    if request.places:
        places = place_bounds(model, stacks, count, digits, stage("Bounding place chances"))
    if request.bubble:
        bubble = bubble_bounds(model, situation, digits, stage("Bounding bubble factors"))
    return EquityReport(request, "bounded", digits, values, places, bubble, reason)


def _bounded_places(request: EquityRequest, model: GivesBounds, digits: int) -> int:
    """All the places if that is about as quick as an exact answer, and otherwise those paid."""
    stacks, paid = request.situation.stacks, request.paid_places
    if place_bounds_seconds(model, stacks, len(stacks), digits) <= EXACT_BUDGET:
        return len(stacks)
    if place_bounds_seconds(model, stacks, paid, digits) > BOUNDS_BUDGET:
        raise LimitError(
            f"the chances of {paid:,} places for {len(stacks):,} players are past the limit, even "
            "as bounds; for one place, give prizes that pay 1 there and 0 elsewhere"
        )
    return paid
