"""One way to ask any model: the ICM, its rivals, or a function that a user wrote.

Stacks and prizes arrive here already read: Fractions, none negative, and some stack positive.
Results hold Fractions even when they are approximate, so pass each through the result's
`labelled` before a user sees it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from icmsym.base.errors import InputError, LimitError, quoted

from .chances import Equities, Order, Places
from .own_model import ask

NAMES = ("icm", "ruin", "brownian")
DEFAULT_DIGITS, MAX_DIGITS = 15, 10_000


class Model(Protocol):
    """A function from the stacks of two or more players, all positive, to their chances.

    It returns either a mapping from finishing orders (tuples of indices, the winner first) to
    chances, or a table `[player][place]`. Integers and Fractions count as exact, and any other
    number as approximate. An attribute `digits` declares the model approximate, with each chance
    right to that many decimal places.
    """

    def __call__(
        self, stacks: tuple[Fraction, ...], /
    ) -> Mapping[Order, object] | Iterable[Iterable[object]]: ...


@dataclass(frozen=True)
class BuiltIn:
    """A model with a name. `digits` applies only where it cannot be exact."""

    name: str
    digits: int = DEFAULT_DIGITS

    def __call__(self, stacks: tuple[Fraction, ...], /) -> Iterable[Iterable[object]]:
        places = self.places(stacks)
        return [[places.labelled(chance) for chance in row] for row in places.rows]

    def places(self, stacks: tuple[Fraction, ...]) -> Places:
        # Imported here, so that no model pays for another's libraries.
        if self.name == "ruin":
            from .ruin import ruin

            return ruin(stacks, self.digits)
        if self.name == "brownian":
            from .brownian import brownian

            return brownian(stacks, self.digits)
        from icmsym.poker.tournament.places import place_chances

        return Places(None, place_chances(stacks))


def resolve_model(model: str | Model, *, digits: int | None = None) -> Model:
    """The model of that name, working to so many significant digits; a user's own is unchanged."""
    if digits is not None:
        if not isinstance(digits, int) or isinstance(digits, bool) or digits < 1:
            raise InputError("digits must be a whole number, 1 or more")
        if digits > MAX_DIGITS:
            raise LimitError(f"a model gives at most {MAX_DIGITS:,} digits")
    if isinstance(model, BuiltIn):
        return BuiltIn(model.name, digits or model.digits)
    if isinstance(model, str) and model.lower() in NAMES:
        return BuiltIn(model.lower(), digits or DEFAULT_DIGITS)
    if callable(model):
        return model
    raise InputError(f"there is no model {quoted(str(model))}; choose from {', '.join(NAMES)}")


def is_icm(model: str | Model) -> bool:
    resolved = resolve_model(model)
    return isinstance(resolved, BuiltIn) and resolved.name == "icm"


def model_name(model: str | Model) -> str:
    resolved = resolve_model(model)
    if isinstance(resolved, BuiltIn):
        return resolved.name
    return str(getattr(resolved, "__name__", type(resolved).__name__))


def live_places(model: str | Model, stacks: tuple[Fraction, ...]) -> Places:
    """The model's own answer, for stacks that are all positive."""
    resolved = resolve_model(model)
    if len(stacks) == 1:
        return Places.from_orders({(0,): Fraction(1)})
    if isinstance(resolved, BuiltIn):
        return resolved.places(stacks)
    return ask(resolved, model_name(resolved), stacks)


def model_places(model: str | Model, stacks: Sequence[Fraction]) -> Places:
    """Each player's chance of each place. Players without chips share the bottom places."""
    live = live_places(model, tuple(stack for stack in stacks if stack))
    rows, zero, busted = iter(live.rows), (Fraction(0),), len(stacks) - len(live.rows)
    bottom = zero * len(live.rows) + tuple(Fraction(1, busted) for _ in range(busted))
    return Places(live.digits, tuple(next(rows) + zero * busted if s else bottom for s in stacks))


def model_equities(
    model: str | Model, stacks: Sequence[Fraction], prizes: Sequence[Fraction]
) -> Equities:
    """Each player's expected prize. A place that nobody can take pays nothing."""
    if is_icm(model):
        from icmsym.poker.tournament.equity import equity

        return Equities(None, equity(stacks, prizes))
    places = model_places(model, stacks)
    values = (
        sum((chance * prize for chance, prize in zip(row, prizes, strict=False)), Fraction(0))
        for row in places.rows
    )
    return Equities(places.digits, tuple(values))
