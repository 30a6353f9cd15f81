"""All that `icmsym equity` shows, by one method: exact if it can be, and otherwise bounded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, LimitError
from icmsym.base.progress import OnProgress
from icmsym.poker.icm.exact.cost import BUDGET
from icmsym.poker.icm.exact.exact_icm import within_reach
from icmsym.poker.icm.field import Field
from icmsym.poker.models.interface import is_icm, model_equities, resolve_model
from icmsym.render.number_text import Cell

from .bubble import bubble_factors, bubble_within_reach, check_players
from .equity import equity
from .places import place_chances, places_within_reach

Rows: TypeAlias = Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Request:
    """`method` is "exact", "bounded", or None for the best that can be had."""

    method: str | None = None
    model: str = "icm"
    digits: int | None = None
    places: bool = False
    bubble: bool = False


@dataclass(frozen=True)
class Report:
    """`bubble` holds the factors, the break-even chances and the risk premiums."""

    method: str
    equities: Sequence[Cell]
    places: Rows = ()
    bubble: Sequence[Rows] = ()
    digits: int | None = None
    fallback: str = ""


def build_report(
    stacks: ExactAmounts, prizes: ExactAmounts, request: Request, bar: OnProgress
) -> Report:
    model = resolve_model(request.model, digits=request.digits)
    if request.bubble:
        check_players(stacks)
    if not is_icm(model):
        return _under_model(stacks, prizes, request, bar)
    if request.method == "bounded":
        return _bounded(stacks, prizes, request, bar, "")
    field, paid = Field(stacks, prizes), _paid_places(stacks, prizes)
    if not within_reach([field]):
        too_much = "equities"
    elif request.bubble and not bubble_within_reach(stacks, prizes):
        too_much = "bubble factors"
    elif request.places and not places_within_reach(stacks, paid):
        too_much = "place chances"
    else:
        everyone = request.places and places_within_reach(stacks, len(stacks))
        bar("Exact equities", 0, 1)
        values = equity(stacks, prizes)
        extras = _extras(stacks, prizes, request, len(stacks) if everyone else paid, bar)
        return Report("exact", values, *extras)
    reason = f"exact {too_much} are out of reach for {field.description} with these stacks"
    if request.method == "exact":
        raise LimitError(f"{reason}; --bounded gives proven bounds")
    return _bounded(stacks, prizes, request, bar, reason)


def _paid_places(stacks: ExactAmounts, prizes: ExactAmounts) -> int:
    return max((place for place, prize in enumerate(prizes[: len(stacks)], 1) if prize), default=1)


def _extras(
    stacks: ExactAmounts, prizes: ExactAmounts, request: Request, count: int, bar: OnProgress
) -> tuple[Rows, Sequence[Rows]]:
    places: Rows = ()
    if request.places:
        bar("Place chances", 0, 1)
        places = place_chances(stacks, places=count, model=request.model, digits=request.digits)
    if not request.bubble:
        return places, ()
    bar("Bubble factors", 0, 1)
    found = bubble_factors(stacks, prizes, model=request.model, digits=request.digits)
    return places, (found.factors, found.break_even, found.risk_premium)


def _under_model(
    stacks: ExactAmounts, prizes: ExactAmounts, request: Request, bar: OnProgress
) -> Report:
    if request.method == "bounded":
        raise InputError("--bounded is for the icm model only; leave out --bounded or --model")
    bar("Equities", 0, 1)
    found = model_equities(resolve_model(request.model, digits=request.digits), stacks, prizes)
    if request.method == "exact" and not found.exact:
        raise LimitError(
            f"the {request.model} model has no exact values for these stacks; "
            "leave out --exact for approximate ones"
        )
    extras = _extras(stacks, prizes, request, len(stacks), bar)
    return Report(found.method, [*map(found.labelled, found.values)], *extras, found.digits)


def _bounded(
    stacks: ExactAmounts, prizes: ExactAmounts, request: Request, bar: OnProgress, reason: str
) -> Report:
    # Imported here, so that exact answers do not wait for NumPy.
    from icmsym.poker.icm.bounds import bounded_extras as extras
    from icmsym.poker.icm.bounds.bounds import field_bounds, quick_digits

    def stage(label: str) -> Callable[[float], None]:
        bar(label, 0, 1000)
        return lambda done: bar(label, round(1000 * done), 1000)

    field = Field(stacks, prizes)
    digits, count = request.digits or quick_digits(field), len(stacks)
    if request.places and extras.places_seconds(stacks, count, digits) > BUDGET:
        count = _paid_places(stacks, prizes)
        extras.check_places(stacks, count, digits)
    if request.bubble:
        extras.check_bubble(stacks, prizes, digits)
    values = field_bounds(field, digits, stage("Bounding equities"))
    places: Rows = ()
    bubble: Sequence[Rows] = ()
    if request.places:
        places = extras.place_bounds(stacks, count, digits, stage("Bounding place chances"))
    if request.bubble:
        bubble = extras.bubble_bounds(stacks, prizes, digits, stage("Bounding bubble factors"))
    return Report("bounded", values, places, bubble, digits, reason)
