"""The ICM worked by hand for a small table: each place's chance, then each equity."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import permutations
from math import perm
from operator import mul
from string import ascii_uppercase

from icmsym.poker.models.interface import Situation
from icmsym.render.arithmetic import Arithmetic, Notation, added, amount, exact, letter, worked
from icmsym.render.blocks import Block, Inline, Paragraph, Strong

from .places import place_chances

MAX_PLAYERS, MAX_PRODUCTS, MAX_DIGITS = 9, 150, 20
_PLACES = "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"

THE_MODEL = Paragraph(
    "Under the Independent Chip Model (ICM), a player's chance of first place is their share of "
    "the chips. Each later place goes in the same way to one of the players who are left, by their "
    "share of the chips that are left. We write {} for the chance that player A takes place 2. "
    "A's equity {} is the prize that A can expect: the sum of each prize times its chance.",
    letter("A", "2"),
    letter("E", "A"),
)


def label(seat: int) -> str:
    """E is kept for equities."""
    return ascii_uppercase.replace("E", "")[seat]


def lettered(names: Sequence[str]) -> list[str]:
    return [f"{label(seat)}: {name}" for seat, name in enumerate(names)]


def _paid_places(situation: Situation) -> int:
    stacks, prizes = situation
    live = sum(map(bool, stacks))
    return max((place for place, prize in enumerate(prizes[:live], 1) if prize), default=1)


def too_long(values: Sequence[Fraction], digits: int = MAX_DIGITS) -> str:
    if all(max(abs(value.numerator), value.denominator) < 10**digits for value in values):
        return ""
    return f"its fractions have more than {digits} digits"


def too_many_players(count: int) -> str:
    return f"there are more than {MAX_PLAYERS} players" if count > MAX_PLAYERS else ""


def too_many_products(tables: Sequence[Situation], seats: int | None = None) -> str:
    """Why nobody would follow the working for the first so many seats; empty if they would."""
    count = 0
    for table in tables:
        live, shown = sum(map(bool, table.stacks)), sum(map(bool, table.stacks[:seats]))
        # The last place needs no products: its chance is what the others leave.
        places = range(min(_paid_places(table), live - 1))
        count += shown * sum(perm(live - 1, ahead) for ahead in places)
    if count <= MAX_PRODUCTS:
        return ""
    return f"it would take {count:,} products, and the limit is {MAX_PRODUCTS}"


def place_by_place(
    situation: Situation,
    equities: Sequence[Fraction],
    out: Mapping[int, Fraction],
    *,
    explained: bool = True,
) -> list[Block]:
    """For the first players, as many as have `equities`. `out` is what those without chips get."""
    stacks, prizes = situation
    live = [seat for seat, stack in enumerate(stacks) if stack]
    shown = [seat for seat in live if seat < len(equities)]
    paid = _paid_places(situation)
    chances = place_chances(stacks, places=paid)
    total = sum(stacks, Fraction(0))
    blocks: list[Block] = []
    for place in range(paid):
        if explained:
            blocks.append(_explanation(place, len(live), total))
        for seat in shown:
            if place and place == len(live) - 1:
                forms = [reduce(Arithmetic.__sub__, map(exact, chances[seat][:place]), exact(1))]
            else:
                others = [other for other in live if other != seat]
                orders = [_order(stacks, (*ahead, seat)) for ahead in permutations(others, place)]
                forms = [added(orders), added(exact(order.value) for order in orders)]
            blocks.append(worked(letter(label(seat), str(place + 1)), chances[seat][place], *forms))
    if explained:
        blocks.append(Paragraph("{} Each prize is weighted by its chance.", Strong("Equities.")))
    for seat in shown:
        terms = [amount(m) * exact(c) for m, c in zip(prizes, chances[seat], strict=False) if m]
        blocks.append(worked(equity_of(seat), equities[seat], added(terms)))
    for seat in (seat for seat in out if seat < len(equities)):
        text = f"{label(seat)} has no chips, and is paid for a bottom place, or shares it in a tie:"
        blocks += [Paragraph(text), worked(equity_of(seat), equities[seat], exact(out[seat]))]
    return blocks


def equity_of(seat: int) -> Notation:
    return letter("E", label(seat))


def amounts(values: Sequence[Fraction]) -> Inline:
    return [amount(value) for value in values]


def _order(stacks: Sequence[Fraction], seats: Sequence[int]) -> Arithmetic:
    """The chance that these players take the first places in turn."""
    left, shares = sum(stacks, Fraction(0)), []
    for seat in seats:
        shares.append(amount(stacks[seat]) / amount(left))
        left -= stacks[seat]
    return reduce(mul, shares)


def _explanation(place: int, players: int, total: Fraction) -> Paragraph:
    heading = Strong(f"{_PLACES[place]} place.")
    if place == 0:
        return Paragraph("{} Each stack is divided by all {} chips.", heading, amount(total))
    if place == players - 1:
        return Paragraph("{} It is the last, so its chance is what the others leave.", heading)
    if place == 1:
        text = (
            "{} There is a product for each rival who may win: that rival's chance, times the "
            "player's share of the chips without the rival's."
        )
        return Paragraph(text, heading)
    text = (
        f"{{}} There is a product for each way to fill the {place} places above, in alphabetical "
        "order. Each factor is one stack over the chips that are still left."
    )
    return Paragraph(text, heading)
