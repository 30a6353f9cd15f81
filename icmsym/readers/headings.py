"""What people call the columns of a stack table and of a prize table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from icmsym.base.errors import InputError, quoted


class Layout(NamedTuple):
    """Patterns for the heading of the amounts and of their labels, the most telling first."""

    noun: str
    example: str
    amounts: tuple[str, ...]
    labels: tuple[str, ...]


PLACE = r"(place|rank|position|pos|finish|platz|rang|puesto)s?|#|no|nr"
_FIRST_PLACE = rf"(({PLACE}) )?(from|start|min|von)( ({PLACE}))?"
LAST_PLACE = rf"(({PLACE}) )?(to|end|max|until|through|bis)( ({PLACE}))?"
_NAME = r"(player ?|nick ?|screen ?|user ?|full )?names?|players?|nick|spieler|joueur|jugador|nom"
_CHIPS = r"(chip ?)?stacks?( ?size)?|chips?( ?counts?)?|jetons|fichas"
_PRIZE = r"(prize|payout|pay out|payment|award)s?( ?(money|amount))?|preis(geld)?|gewinn|premio"
_PERCENT = r".*(%|\b(percent(age)?|pct|share)\b).*"
_BLINDS = r".*\b(bbs?|big blinds?)\b.*"
_PLAIN = r"(?!.*(%|\b(percent|pct|bbs?|total|pool|bounty|average|avg|start(ing)?|change)\b))"
_TOTAL = re.compile(
    r"(grand )?totals?( (chips|chip count|stacks|prizes?|payouts?|paid|prize pool|in play))*"
    r"|all|overall|sum|summe|gesamt|prize ?pool|chips in play"
)
_SUMMARY = re.compile(
    rf"{_TOTAL.pattern}|(sub ?total|average|avg|median|starting)( (stack|chips))?"
    r"|blinds|level|buy ?in|entrants|entries|players( left| remaining)?"
)

STACKS = Layout(
    "stack",
    "name,chips",
    (_CHIPS, rf"{_PLAIN}.*\b({_CHIPS})\b.*", "amount|count|total( chips)?", _BLINDS),
    (_NAME,),
)
PRIZES = Layout(
    "prize",
    "place,prize",
    (_PRIZE, rf"{_PLAIN}.*\b({_PRIZE})\b.*", "amounts?|money|cash|winnings|each", _PERCENT),
    (PLACE, _FIRST_PLACE, rf"(finish(ing)?|final) ({PLACE})"),
)


def words_of(heading: str) -> str:
    """`chipCount`, `CHIP_COUNT` and `Chip count:` are all `chip count`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:100])
    return " ".join(re.findall(r"[^\W_]+|[%#]", spaced.casefold()))


def columns_called(patterns: Sequence[str], headings: Sequence[str]) -> list[int]:
    """The columns that fit the first pattern that any fits."""
    names = [words_of(heading) for heading in headings]
    for pattern in patterns:
        if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, name)]:
            return found
    return []


def amount_column(layout: Layout, headings: Sequence[str], where: str) -> int | None:
    found = columns_called(layout.amounts, headings)
    if len(found) > 1:
        first, second = (quoted(headings[i]) for i in found[:2])
        raise InputError(
            f"{where}: {first} and {second} may each hold the {layout.noun}s; remove or rename one"
        )
    return found[0] if found else None


def says_percent(heading: str) -> bool:
    """A share may as well be out of 1, so only a percentage counts."""
    return bool(re.search(r"%|\b(percent(age)?|pct)\b", words_of(heading)))


def is_total(label: str) -> bool:
    return bool(_TOTAL.fullmatch(words_of(label)))


def is_summary(label: str) -> bool:
    """A row about the whole table, and not about one player or place."""
    return bool(_SUMMARY.fullmatch(words_of(label)))
