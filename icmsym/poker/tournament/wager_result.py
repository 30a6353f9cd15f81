"""A valued bet, and its table for the screen, as JSON, as LaTeX and as CSV."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from icmsym.base.exact import fraction_text
from icmsym.base.wrong_arguments import explaining
from icmsym.poker.models.registry import DEFAULT_MODEL
from icmsym.render.blocks import Paragraph, Table
from icmsym.render.csv_text import csv_text, inert
from icmsym.render.latex import NARROW, WIDE, Latex, document
from icmsym.render.latex_text import escape
from icmsym.render.number_text import amount_text, column_places, json_value, rounded
from icmsym.render.result import Shown

from .latex_tables import WIDEST_NUMBER, broken, name_cell, number_cell
from .place_by_place import lettered
from .player_tables import table_of_columns
from .wager_working import ValuedTable, WagerWorking

CSV_DIGITS = 15


@dataclass(frozen=True)
class WagerOutcome:
    """One way for a bet to end: its chance, and each player's stack and equity afterwards."""

    chance: Fraction
    stacks: tuple[Fraction, ...]
    equities: tuple[Fraction | Decimal, ...]


@dataclass(frozen=True, repr=False)
class Wager(Shown):
    """A bet's effect. The attributes up to `chip_change` have one entry for each player.

    Attributes:
        names: The players' names.
        stacks: Their chips before the bet.
        before: Their equities without the bet.
        after: Their equities with it, as means over the outcomes.
        change: `after` less `before`.
        chip_change: The chips that they win on average.
        outcomes: Each way for the bet to end, in the order given.
        method: "exact", with Fractions, or "approximate", with Decimals.
    """

    names: tuple[str, ...]
    stacks: tuple[Fraction, ...]
    before: tuple[Fraction | Decimal, ...]
    after: tuple[Fraction | Decimal, ...]
    change: tuple[Fraction | Decimal, ...]
    chip_change: tuple[Fraction, ...]
    outcomes: tuple[WagerOutcome, ...]
    method: str
    _model: str
    _prizes: tuple[Fraction, ...] = field(default=(), compare=False)
    _ties: str = field(default="share", compare=False)

    @property
    def fair(self) -> bool:
        """Whether no player wins or loses chips on average."""
        return not any(self.chip_change)

    @explaining
    def latex(
        self,
        *,
        fragment: bool = False,
        fractions: bool = False,
        digits: int | None = None,
        working: bool = True,
    ) -> str:
        """The table as a LaTeX document, and for a small bet its calculation.

        Args:
            fragment: Leave out the preamble, for `\\input`.
            fractions: Give exact values as fractions. Those too long for the table follow it.
            digits: The significant digits of the largest equity; 6 by default.
            working: Show the calculation, or say why it is too long. Otherwise the table is all.
        """
        steps = _working(self) if working and self.method == "exact" else None
        reason = steps.why_not_shown() if steps else "these values are approximate"
        shown = self if reason else replace(self, names=tuple(lettered(self.names)))
        columns, below = _columns(shown, digits, fractions), []
        amounts = [cell for column in [*columns.values()][2:] for cell in column]
        widest = max(len(term) for cell in amounts for term in cell.split("/"))
        if fractions and self.method == "exact" and widest > WIDEST_NUMBER:
            below = [
                f"{{\\raggedright\\noindent {name_cell(name)}, {header.lower()}: "
                f"{broken(columns[header][i])}\\par}}"
                for i, name in enumerate(columns["Player"])
                for header in ("Before", "After", "Change")
            ]
            columns, fractions = _columns(shown, digits, False), False
        lines = zip(*columns.values(), strict=True)
        table = Latex().table(
            [*columns], [[name_cell(n), *map(number_cell, cells)] for n, *cells in lines]
        )
        body = [f"\\noindent {escape(_title(self, fractions))}", table, *below]
        if steps and not reason:
            body.append(Latex(NARROW if fragment else WIDE).blocks(steps.blocks()))
        elif working:
            body.append(Latex().block(Paragraph(f"The working is not shown, since {reason}.")))
        return document("Equity before and after a wager", "\n\n".join(body), fragment=fragment)

    @explaining
    def csv(self, *, digits: int | None = None) -> str:
        """The table with each value as a decimal and, if the method is exact, as a fraction.

        Args:
            digits: The significant digits of each decimal; 15 by default.
        """
        equities = {"before": self.before, "after": self.after, "change": self.change}
        columns = {
            "player": [*map(inert, self.names)],
            "stack": [*map(amount_text, self.stacks)],
            "chip_change": [*map(amount_text, self.chip_change)],
        }
        for header, values in equities.items():
            columns[header] = [rounded(v, column_places([v], digits or CSV_DIGITS)) for v in values]
        if self.method == "exact":
            for header, values in equities.items():
                columns[f"{header}_exact"] = [fraction_text(Fraction(v)) for v in values]
        return csv_text(columns, zip(*columns.values(), strict=True))

    def _blocks(self) -> list[Table]:
        return [wager_table(self)]


def wager_table(bet: Wager, digits: int | None = None, *, fractions: bool = False) -> Table:
    return table_of_columns(_title(bet, fractions), _columns(bet, digits, fractions))


def wager_json(bet: Wager) -> dict[str, object]:
    keys = ("name", "stack", "before", "after", "change", "chip_change")
    columns = bet.names, bet.stacks, bet.before, bet.after, bet.change, bet.chip_change
    rows = zip(*columns, strict=True)
    return {
        "method": bet.method,
        "fair": bet.fair,
        "players": [dict(zip(keys, map(json_value, row), strict=True)) for row in rows],
        "outcomes": [
            {"chance": o.chance, "stacks": o.stacks, "equities": [*map(json_value, o.equities)]}
            for o in bet.outcomes
        ],
    }


def _working(bet: Wager) -> WagerWorking:
    def exact(values: tuple[Fraction | Decimal, ...]) -> list[Fraction]:
        return [value for value in values if isinstance(value, Fraction)]

    before = ValuedTable(Fraction(1), bet.stacks, exact(bet.before))
    outcomes = [ValuedTable(o.chance, o.stacks, exact(o.equities)) for o in bet.outcomes]
    results, is_icm = (exact(bet.after), exact(bet.change)), bet._model == DEFAULT_MODEL
    return WagerWorking(before, outcomes, *results, bet._prizes, bet._ties, is_icm)


def _title(bet: Wager, fractions: bool) -> str:
    fairness = "The bet is fair" if bet.fair else "The bet is not fair"
    chips = "nobody wins chips" if bet.fair else "some players win chips"
    rounding = ", rounded" if bet.method == "exact" and not fractions else ""
    model = "" if bet._model == DEFAULT_MODEL else f" under the {bet._model} model"
    return f"{fairness}: {chips} on average. {bet.method.capitalize()} equities{model}{rounding}:"


def _columns(bet: Wager, digits: int | None, fractions: bool) -> dict[str, list[str]]:
    places = column_places(bet.before + bet.after, digits)

    def text(value: Fraction | Decimal) -> str:
        exactly = fractions and isinstance(value, Fraction)
        return fraction_text(Fraction(value)) if exactly else rounded(value, places)

    def signed(value: Fraction | Decimal) -> str:
        return "+" * (value > 0) + text(value) if value else "0"

    columns = {"Player": [" ".join(name.split()) for name in bet.names]}
    columns["Stack"] = [*map(amount_text, bet.stacks)]
    if not bet.fair:
        columns["Chips won"] = ["+" * (c > 0) + amount_text(c) for c in bet.chip_change]
    columns["Before"], columns["After"] = [*map(text, bet.before)], [*map(text, bet.after)]
    columns["Change"] = [*map(signed, bet.change)]
    return columns
