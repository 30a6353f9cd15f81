"""Equities as a LaTeX document, with the whole calculation if the table is small."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from icmsym.base.amounts import Amounts
from icmsym.poker.models.interface import Situation
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import DEFAULT_MODEL, resolve_model
from icmsym.readers.arguments import checked_prizes, checked_stacks
from icmsym.render.arithmetic import added, amount, exact, letter, worked
from icmsym.render.blocks import Block, Paragraph, Strong
from icmsym.render.latex import NARROW, WIDE, Latex, document

from . import place_by_place as by_hand
from .equity_report import EquityReport, EquityRequest, equity_report
from .latex_tables import fitted_tables
from .outcomes import busted_prizes
from .player_tables import checked_names

_LONGEST_FRACTION, _MOST_PRIZES = 60, 20


def equity_latex(
    stacks: Amounts,
    prizes: Amounts,
    *,
    names: Iterable[str] | None = None,
    model: str | Model = "icm",
    digits: int | None = None,
    fragment: bool = False,
) -> str:
    """The equities as a LaTeX document. Under the ICM a small table is worked place by place.

    Args:
        stacks: Each player's chips. Players without any share the bottom places.
        prizes: From first place down.
        names: One for each player; by default "Player 1", and so on.
        model: The name of a built-in model, or a `Model` of your own.
        digits: The significant digits of the table of results.
        fragment: Leave out the preamble, for `\\input`.

    Returns:
        The document. For a larger table it has the result alone, exact or bounded, and says why.

    Raises:
        InputError: An amount is negative or unreadable, nobody has chips, or the model is unknown.
        LimitError: The table is too large for the model.

    >>> "Second place" in equity_latex([50, 30, 20], [70, 30])
    True
    """
    situation = Situation(checked_stacks(stacks), checked_prizes(prizes))
    labels = checked_names(names, len(situation.stacks))
    request = EquityRequest(situation, resolve_model(model, digits=digits), digits=digits)
    return report_latex(equity_report(request, lambda *_: None), labels, fragment=fragment)


def report_latex(
    report: EquityReport, names: Sequence[str], *, fragment: bool, fractions: bool = False
) -> str:
    situation, latex = report.request.situation, Latex(NARROW if fragment else WIDE)
    equities = [value for value in report.equities if isinstance(value, Fraction)]
    reason = _why_no_working(report, equities)
    names = names if reason else by_hand.lettered(names)
    tables = [*report.tables(names, fractions=fractions)]
    notes = [*report.notes(fractions=fractions)]
    cells = (str(cell) for table in tables for row in table.rows for cell in row[1:])
    if fractions and any("/" in cell and len(cell) > _LONGEST_FRACTION for cell in cells):
        tables = [*report.tables(names, fractions=False)]
        notes.append("The fractions are too long for a page; the screen and --json have them.")
    prizes = situation.prizes[: len(situation.stacks)]
    more = f", and {len(prizes) - _MOST_PRIZES:,} more" * (len(prizes) > _MOST_PRIZES)
    setting = Paragraph(
        f"From first place down, the prizes are {{}}{more}.", by_hand.amounts(prizes[:_MOST_PRIZES])
    )
    working: list[Block] = [*map(Paragraph, notes)]
    if reason:
        working.append(Paragraph(f"The working is not shown, since {reason}."))
    else:
        working += _working(situation, equities)
    parts = latex.block(setting), *map(fitted_tables, tables), latex.blocks(working)
    return document("Each player's equity", "\n\n".join(parts), fragment=fragment)


def _why_no_working(report: EquityReport, equities: Sequence[Fraction]) -> str:
    situation = report.request.situation
    if report.request.model.name != DEFAULT_MODEL:
        return "only the ICM is worked by hand"
    return (
        by_hand.too_many_players(len(situation.stacks))
        or by_hand.too_many_products([situation])
        or ("" if equities else "these are bounds, not exact values")
        or by_hand.too_long([*equities, *situation.stacks])
    )


def _working(situation: Situation, equities: Sequence[Fraction]) -> list[Block]:
    stacks, prizes = situation
    paid = prizes[: len(stacks)]
    forms = added(map(exact, equities)), added(amount(prize) for prize in paid if prize)
    return [
        by_hand.THE_MODEL,
        *by_hand.place_by_place(
            situation, equities, busted_prizes(stacks, stacks, prizes, "share")
        ),
        Paragraph("{} The equities add up to the prize pool {}.", Strong("Check."), letter("T")),
        worked(letter("T"), forms[1].value, forms[0]),
    ]
