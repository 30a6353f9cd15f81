"""Why a step holds, as a page says it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from icmsym.proof.language.parser import Parser
from icmsym.proof.language.tokens import Passage
from icmsym.proof.language.typeset import Math
from icmsym.render.blocks import Inline, Span

from .answers import Answer
from .library import library
from .structure import Result

# The names of the sign searches, which tell a reader nothing that can be followed.
_SEARCHES = ("slack", "square", "multiplier", "splitting the", "and factoring")
_LONG = "a long sign check: see the certificate"
_WIDEST_FORM = 20


def reasons_in(
    answer: Answer, links: Mapping[str, Inline] = MappingProxyType({})
) -> dict[int, Inline]:
    """By line. A list has one entry for each thing that was used."""
    workings = dict(answer.workings)
    found: dict[int, Inline] = {}
    for line, reason in answer.reasons:
        named = (_named(name, links) for name in reason.split(", "))
        found[line] = (line in workings and _worked(*workings[line])) or _distinct([*named])
    return found


def sources_of(result: Result, answer: Answer) -> dict[str, Result]:
    """What its reasons name. A result that it does not cite can only be the library's."""
    cited = {c.source.id: c.source for c in result.proof.all_citations() if c.source}
    names = [name for _, reason in answer.reasons for name in reason.split(", ") if " " not in name]
    found = {
        name: cited.get(name) or library().citable.get(name)
        for name in names
        if name != "algebra" or name in cited
    }
    return {name: source for name, source in found.items() if source}


def _worked(is_left: bool, text: str) -> Span | str | None:
    if not text:
        return "the hypotheses"
    form = Math(Parser(Passage(text, "the working")).expression())
    sides = "left minus right is " if is_left else "right minus left is "
    return Span([sides, form]) if form.box().width <= _WIDEST_FORM else None


def _named(name: str, links: Mapping[str, Inline]) -> Inline:
    if name in links:
        return links[name]
    is_search = " " in name and any(word in name for word in _SEARCHES)
    return _LONG if is_search else name.partition(";")[0]


def _distinct(parts: Sequence[Inline]) -> list[Inline]:
    return [part for i, part in enumerate(parts) if part not in parts[:i]]
