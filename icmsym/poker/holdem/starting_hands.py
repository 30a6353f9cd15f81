"""The 169 classes of starting hands, in the order of a player's chart, and ranges of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple, TypeAlias

from icmsym.render.number_text import amount_text

from .cards import RANKS, Hand, card_names, unseen

Range: TypeAlias = dict[Hand, Fraction]


class Chances(NamedTuple):
    """Of one hand against another."""

    win: Fraction
    tie: Fraction
    lose: Fraction

    @property
    def equity(self) -> Fraction:
        return self.win + self.tie / 2


def class_name(hand: Hand) -> str:
    """Which of the 169 starting hands it is, such as `AKs`."""
    high, low = (RANKS[card // 4] for card in hand)
    return high + low + ("" if high == low else "s" if hand[0] % 4 == hand[1] % 4 else "o")


CHART_RANKS = RANKS[::-1]
# Row by row: pairs on the diagonal, suited hands above it.
CLASSES = tuple(
    a + b if i == j else a + b + "s" if i < j else b + a + "o"
    for i, a in enumerate(CHART_RANKS)
    for j, b in enumerate(CHART_RANKS)
)
HANDS: list[Hand] = list(combinations(unseen(), 2))
CLASS_OF = {hand: CLASSES.index(class_name(hand)) for hand in HANDS}
SIZES = tuple(size for _, size in sorted(Counter(CLASS_OF.values()).items()))


def class_weights(hands: Range) -> list[Fraction]:
    """The mean weight of each class's hands."""
    means = [Fraction(0)] * len(CLASSES)
    for hand, weight in hands.items():
        means[CLASS_OF[hand]] += weight / SIZES[CLASS_OF[hand]]
    return means


def split_class(hands: Range) -> str | None:
    """A class whose hands differ in weight, if the range tells suits apart."""
    means = class_weights(hands)
    return next((class_name(h) for h, w in hands.items() if w != means[CLASS_OF[h]]), None)


def range_text(weights: Sequence[Fraction], written: Callable[[Fraction], str]) -> str:
    """The usual notation, which `parse_range` reads back."""
    if set(weights) == {1}:
        return "any"
    weight_of = dict(zip(CLASSES, weights, strict=True))
    tokens = []
    for ladder in _ladders():
        for weight, run in groupby(ladder, key=weight_of.__getitem__):
            best, *rest = run
            span = best if not rest else rest[-1] + ("+" if best == ladder[0] else f"-{best}")
            if weight:
                tokens.append(span if weight == 1 else f"{span}:{written(weight)}")
    return ", ".join(tokens) or "none"


def hands_text(hands: Range) -> str:
    """The same for any range: a class whose hands differ in weight is listed hand by hand."""
    means = class_weights(hands)
    split = {CLASS_OF[hand] for hand, weight in hands.items() if weight != means[CLASS_OF[hand]]}
    whole = [Fraction(0) if number in split else mean for number, mean in enumerate(means)]
    tokens = [range_text(whole, amount_text)] if any(whole) or not split else []
    for hand, weight in hands.items():
        if CLASS_OF[hand] in split:
            tokens.append(card_names(hand) + ("" if weight == 1 else f":{amount_text(weight)}"))
    return ", ".join(tokens)


def _ladders() -> Iterator[list[str]]:
    """The classes that one token can span, from the best down."""
    yield [rank + rank for rank in CHART_RANKS]
    for suffix in "so":
        for i, top in enumerate(CHART_RANKS):
            yield [top + kicker + suffix for kicker in CHART_RANKS[i + 1 :]]
