"""What `call` returns, and how it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Self, TypeAlias

from flint import fmpq

from icmsym.base.exact import as_fmpq, as_fraction
from icmsym.poker.holdem.ranges import RangeLike, spelled_out
from icmsym.poker.holdem.starting_hands import CLASSES, SIZES, Chances, range_text
from icmsym.poker.icm.bounds.intervals import Interval, minus, over
from icmsym.render.blocks import Block, Inline, Paragraph, Table
from icmsym.render.latex import document
from icmsym.render.number_text import amount_text, cell_text, column_places, outward
from icmsym.render.result import Shown

from .call_working import working
from .decision import ChartLatex, chart, gains_chart
from .payoffs import over_one_divisor
from .spot import ENDINGS, Spot

Value: TypeAlias = Fraction | Interval
_ROWS = "Fold", "Call and win", "Call and tie", "Call and lose"


class HeldHand(NamedTuple):
    name: str
    chances: Chances


@dataclass(frozen=True, repr=False)
class Call(Shown):
    """Calling an all-in against folding, for the caller, in prize money or else in chips.

    If `method` is `"bounded"` and not `"exact"`, each number is a proven pair `(low, high)`.

    Attributes:
        fold, win, tie, lose: The value after each ending.
        needed: (fold - lose)/(win - lose); None unless winning is known to differ from losing.
        gains: What each of the 169 classes gains by calling, split pots counted.
        range: The classes that gain.
        undecided: The classes whose bounds do not show whether they gain.
        equity, gain: For a given hand, its share of the pot and what it gains by calling.
    """

    method: str
    fold: Value
    win: Value
    tie: Value
    lose: Value
    needed: Value | None
    gains: Mapping[str, Value]
    equity: Value | None
    gain: Value | None
    _spot: Spot = field(compare=False)
    _held: HeldHand | None = field(compare=False)
    _jammed: RangeLike = field(compare=False)

    @classmethod
    def _of(
        cls,
        spot: Spot,
        values: Sequence[Interval],
        is_exact: bool,
        chances: Sequence[Chances],
        held: HeldHand | None,
        jammed: RangeLike,
    ) -> Self:
        fold, win, tie, lose = values
        ends = zip(*(minus(value, fold) for value in (win, tie, lose)), strict=True)
        # Over one divisor, since the values may have 100,000 digits.
        leads, divisor = over_one_divisor([[*map(as_fmpq, side)] for side in ends])

        def kept(bounds: Interval) -> Value:
            return bounds[0] if is_exact else bounds

        def gain(chances: Chances) -> Value:
            def end(side: int) -> Fraction:
                terms = (as_fmpq(p) * lead for p, lead in zip(chances, leads[side], strict=True))
                return as_fraction(sum(terms, fmpq()) / divisor)

            return end(0) if is_exact else (end(0), end(1))

        needed = over(minus(fold, lose), minus(win, lose))
        return cls(
            "exact" if is_exact else "bounded",
            kept(fold), kept(win), kept(tie), kept(lose),
            needed=kept(needed) if isinstance(needed, tuple) else None,
            gains=dict(zip(CLASSES, map(gain, chances), strict=True)),
            equity=held and kept((held.chances.equity,) * 2),
            gain=held and gain(held.chances),
            _spot=spot, _held=held, _jammed=jammed,
        )  # fmt: skip

    @property
    def range(self) -> str:
        """The classes that gain by calling, as text for `showdown` or `jamfold`."""
        return _range_of([name for name, gain in self.gains.items() if _ends(gain)[0] > 0])

    @property
    def undecided(self) -> tuple[str, ...]:
        """The classes whose bounds do not show whether they gain."""
        return tuple(name for name, gain in self.gains.items() if _is_open(gain))

    def latex(self, *, fragment: bool = False) -> str:
        """The answer with its working, as a LaTeX document; with `fragment`, without a preamble."""
        exact = [v for v in self._values if isinstance(v, Fraction)]
        steps = working(
            self._spot, exact, self._held and self._held.chances, self.needed, self.gain
        )
        body = ChartLatex().blocks([*self._blocks(gains=True), *steps])
        return document("Call or fold", body, fragment=fragment)

    @property
    def _values(self) -> tuple[Value, ...]:
        return self.fold, self.win, self.tie, self.lose

    @property
    def _is_decided(self) -> bool:
        return not self.undecided and not (self.gain and _is_open(self.gain))

    def _blocks(self, gains: bool = False) -> list[Block]:
        return [
            self._heading(),
            spelled_out("The jam", self._jammed),
            self._endings(),
            self._needs(),
            *self._verdict(),
            *self._charts(gains),
        ]

    def _heading(self) -> Paragraph:
        spot, setting = self._spot, self._spot.setting
        text = "{} goes all in at a table of {}, with {}. {} has {} to call, for a pot of {}."
        if setting.players > 2:
            text += " Everyone else is taken to fold, with any cards."
        if setting.prizes is not None:
            text += f" The values are equities under the ICM among {len(setting.stacks):,} players"
            text += "." if self.method == "exact" else ", as proven bounds."
        cost, pot = map(amount_text, spot.price)
        jammer, caller = spot.label(spot.jammer), spot.label(spot.caller)
        return Paragraph(text, jammer, str(setting.players), setting.posts, caller, cost, pot)

    def _endings(self) -> Table:
        spot, is_exact = self._spot, self.method == "exact"
        seats = spot.jammer, spot.caller
        places = column_places([_ends(self.win)[1]]) if is_exact else 6
        headers: list[Inline] = ["Ending", *map(spot.label, seats)]
        rows: list[list[Inline]] = [
            [row, *(amount_text(stacks[seat]) for seat in seats)]
            for row, stacks in zip(_ROWS, spot.stacks_after().values(), strict=True)
        ]
        if spot.setting.prizes is not None:
            headers.append("Caller's value")
            for row, value in zip(rows, self._values, strict=True):
                row.append(cell_text(value, places))
        return Table(headers, rows)

    def _needs(self) -> Paragraph:
        cost, pot = self._spot.price
        if self.needed is None or _ends(self.win)[1] < _ends(self.lose)[0]:
            shown = "is" if self.method == "exact" else "may be"
            return Paragraph(f"Winning {shown} worth no more than losing, so no equity is given.")
        text = f"A call needs an equity of {_percent(self.needed)}"
        if self._spot.setting.prizes is None:
            return Paragraph(f"{text}.")
        return Paragraph(f"{text}, if no pot is split. For chips it needs {_percent(cost / pot)}.")

    def _verdict(self) -> list[Block]:
        if self._held is None or self.gain is None:
            return []
        low, high = _ends(self.gain)
        if _is_open(self.gain):
            advice = f"the bounds leave it undecided. A call gains {_size(self.gain)}"
        elif low > 0:
            advice = f"call, which gains {_size(self.gain)}"
        elif low:
            advice = f"fold, since a call loses {_size(-low if low == high else (-high, -low))}"
        else:
            advice = "calling and folding are worth the same"
        equity = _percent(self._held.chances.equity)
        return [Paragraph("{} has an equity of {}: {}.", self._held.name, equity, advice)]

    def _charts(self, gains: bool) -> list[Block]:
        cells = {n: n if _ends(gain)[0] > 0 else "." for n, gain in self.gains.items()}
        share = Fraction(sum(s for n, s in zip(CLASSES, SIZES, strict=True) if cells[n] == n))
        cells |= dict.fromkeys(self.undecided, "?")
        title = f"Call with {_percent(share / sum(SIZES))} of hands"
        blocks: list[Block] = [chart(title, cells.__getitem__), Paragraph("Range: {}", self.range)]
        if self.undecided:
            blocks.append(Paragraph("The bounds leave undecided: {}", _range_of(self.undecided)))
        elif self.method != "exact":
            blocks.append(Paragraph("The bounds decide every class."))
        if gains:
            least = "" if self.method == "exact" else " (the lower bounds, rounded)"
            lows = {name: _ends(gain)[0] for name, gain in self.gains.items()}
            blocks.append(gains_chart(f"What calling gains over folding{least}", lows))
        return blocks

    def _json(self) -> dict[str, object]:
        def written(value: Value | None) -> object:
            return {"low": value[0], "high": value[1]} if isinstance(value, tuple) else value

        keys = [*ENDINGS, "needed", *(("equity", "gain") if self._held else ())]
        return {key: written(getattr(self, key)) for key in keys} | {
            "gains": {name: written(gain) for name, gain in self.gains.items()},
            "range": self.range,
            "undecided": self.undecided,
            "method": self.method,
        }


def _ends(value: Value) -> Interval:
    return value if isinstance(value, tuple) else (value, value)


def _is_open(gain: Value) -> bool:
    low, high = _ends(gain)
    return low <= 0 < high


def _range_of(classes: Sequence[str]) -> str:
    return range_text([Fraction(name in classes) for name in CLASSES], amount_text)


def _percent(value: Value) -> str:
    return cell_text(value, 2, percent=True)


def _size(value: Value) -> str:
    if isinstance(value, tuple):
        return "..".join(outward(*value, 4))
    return cell_text(value, column_places([value], 3))
