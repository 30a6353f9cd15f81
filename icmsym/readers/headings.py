"""What people call the columns of a stack or prize table, and the rows that sum it up."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from icmsym.base.errors import InputError, quoted


class Layout(NamedTuple):
    """Patterns for the heading of the amounts and of their labels, the most telling first."""

    noun: str
    amounts: tuple[str, ...]
    labels: tuple[str, ...]


PLACE = r"(place|rank|position|pos|finish|platz|rang|puesto)s?|#|no|nr"
RANK = rf"{PLACE}|seat"
_FIRST_PLACE = rf"(({PLACE}) )?(from|start|min|von)( ({PLACE}))?"
LAST_PLACE = rf"(({PLACE}) )?(to|end|max|until|through|bis)( ({PLACE}))?"
HOW_MANY = r"((number|no) of )?(winners|players|places)( paid)?|count|quantity|qty|times|x"
_NAME = r"(player ?|nick ?|screen ?|user ?|full )?names?|players?|nick|spieler|joueur|jugador|nom"
_CHIPS = r"(chip ?)?stacks?( ?size)?|chips?( ?counts?)?|jetons|fichas"
_PRIZE = r"(prize|payout|pay out|payment|award)s?( ?(money|amount))?|preis(geld)?|gewinn|premio"
_PERCENT = r".*(%|\b(percent(age)?|pct|share)\b).*"
_BLINDS = r".*\b(bbs?|big blinds?)\b.*"
_PLAIN = r"(?!.*(%|\b(percent|pct|bbs?|total|pool|bounty|average|avg|start(ing)?|change)\b))"
_EACH = rf"(({_PRIZE}) )?(per (player|place|person)|each)"
# A share may as well be out of 1, so only a percentage counts.
_UNITS = {
    "%": r"%|\b(percent(age)?|pct)\b",
    "m": r"\b(millions?|mio|m|mm|000 000s?)\b",
    "k": r"\b(thousands?|tsd|k|x? ?1? ?000s?)\b",
    "bb": r"\b(bbs?|big blinds?)\b",
}

STACKS = Layout(
    "stack",
    (_CHIPS, rf"{_PLAIN}.*\b({_CHIPS})\b.*", "amount|count|total( chips)?", _BLINDS),
    (_NAME,),
)
PRIZES = Layout(
    "prize",
    (_EACH, _PRIZE, rf"{_PLAIN}.*\b({_PRIZE})\b.*", "amounts?|money|cash|winnings", _PERCENT),
    (PLACE, _FIRST_PLACE, rf"(finish(ing)?|final) ({PLACE})"),
)

_TOTAL = re.compile(
    r"(grand )?totals?( (chips|chip count|stacks|prizes?|payouts?|paid|prize pool|in play))*"
    r"|all|overall|sum|summe|gesamt|prize ?pool|chips in play"
)
_FACT = (
    "(sub)?totals?|average|avg|median|(larg|small|bigg|short|high|low)est|starting|blinds|antes?|"
    "pot|level|stakes|buy ?in|entries|entrants|rebuys|players|remaining|paid|payouts?|prizes?|"
    "guaranteed?|updated"
)
_FILLER = (
    r"\d+(k|m|bb)?|%|usd|eur|chips?|counts?|stacks?|size|big|small|blind|[bs]b|current|next|first|"
    "1st|last|main|places?|pool|left|number|of|in|play|sub"
)
# Every word must belong, so `Average Joe` and `Big stack` are players.
_SUMMARY = re.compile(
    rf"(({_FILLER}) )*({_FACT})( ({_FACT}|{_FILLER}))*|chips|table|hand|{_TOTAL.pattern}"
)
_MAY_BE_SUMMARY = re.compile(f"{_FACT}|buy|chips|table|hand|all|sum|gesamt")  # Only for speed.
STATISTIC = r"subtotals?|average|avg|median|\w+est|blinds"
TITLE_WORD = (
    r"\b(table|chips|chip counts?|stacks|standings|players|payouts?|prizes|structure|event|"
    r"tournament|level|blinds|results|report|export(ed)?|generated|updated|source|note)\b"
)


def words_of(heading: str) -> str:
    """`chipCount`, `CHIP_COUNT` and `Chip count:` are all `chip count`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading[:100])
    return " ".join(re.findall(r"[^\W_]+|[%#]", spaced.casefold()))


def called(patterns: Sequence[str], headings: Sequence[str]) -> list[int]:
    """The columns that fit the first pattern that any fits."""
    names = [words_of(heading) for heading in headings]
    for pattern in patterns:
        if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, name)]:
            return found
    return []


def amount_column(layout: Layout, headings: Sequence[str], where: str) -> int | None:
    found = called(layout.amounts, headings)
    if len(found) > 1:
        first, second = (quoted(headings[i]) for i in found[:2])
        raise InputError(
            f"{where}: {first} and {second} may each hold the {layout.noun}s; remove or rename one"
        )
    return found[0] if found else None


def unit_under(heading: str) -> str:
    """What `Share (%)` or `Prize ($000)` puts after each number below it."""
    return next((unit for unit, words in _UNITS.items() if re.search(words, words_of(heading))), "")


def is_summary(text: str, *, total: bool = False) -> bool:
    """Whether a row or its label is about the whole table; or, with `total`, its sum."""
    if not _MAY_BE_SUMMARY.search(text.casefold()):
        return False
    words = re.sub(r"^(\d+[km]? )+|( (\d+[km]?|%|usd|eur|bb))+( chips)?$", "", words_of(text))
    return bool((_TOTAL if total else _SUMMARY).fullmatch(words))
