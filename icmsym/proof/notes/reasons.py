"""Why a step holds, as a page says it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from icmsym.proof.kernel.terms import LISTS, Term, variable
from icmsym.proof.language.binders import named_body
from icmsym.proof.language.latex_terms import box_of
from icmsym.proof.language.poker import TABLES
from icmsym.proof.language.typeset import Math
from icmsym.proof.prover import methods
from icmsym.render.arithmetic import Notation
from icmsym.render.blocks import Inline, Span
from icmsym.render.boxes import Box, bracket

from .answers import Answer
from .grounds import HYPOTHESIS, Grounds, Instance, read_grounds, stays
from .library import library
from .proofs import INDUCTION
from .structure import Citation, Proof, Result, says_only_defined
from .working import Form

TO_THE_CERTIFICATE = "an estimate that was checked by machine and is not printed"
_IN_WORDS = {
    "hypothesis": "the hypotheses",
    "a hypothesis": "the hypotheses",
    methods.FORMULAS: methods.ALGEBRA,
    methods.GROEBNER: "the hypotheses",
    "cases of abs": "cases on the absolute values, minima and maxima",
    methods.LINEAR: "the hypotheses",
    "working it out": "direct computation",
    "laws and bounds of exp and log": "the properties of powers and logarithms",
    "no point is in this case": "the hypotheses, which exclude this case",
}
PLAIN = ("algebra", "the hypotheses")
_WIDEST_INSTANCE = 38  # ems
_MOST_INSTANCES, _MOST_DEFINITIONS, _EMPTY_SEAT = 2, 2, "empty-seat"


class Reason(NamedTuple):
    """`facts` are the earlier lines that it uses, `used` all else, and `forms` show a sign.

    With `is_mixture` it is shown for bets with two outcomes. `induction` is as in `Grounds`.
    """

    facts: Sequence[int] = ()
    used: Sequence[Inline] = ()
    forms: Sequence[Form] = ()
    is_mixture: bool = False
    induction: Sequence[Term] = ()
    is_cited: bool = False


# By line, and by part of an induction.
Reasons = Mapping[tuple[int, str], Reason]


def reasons_in(
    answer: Answer, result: Result | None = None, links: Mapping[str, Inline] = MappingProxyType({})
) -> Reasons:
    """A line that was shown in pieces has the reasons of them all."""
    asked = dict(_citations_by_line(result.proof, "", ())) if result else {}
    idle = _bookkeeping(result, answer) if result else set()
    steps = (s for p in result.proof.parts() for s in (*p.facts, *p.chain)) if result else ()
    by_induction = {s.line for s in steps if [c.name for c in s.citations] == [INDUCTION]}
    pieces: dict[tuple[int, str], list[Grounds]] = {}
    for line, text in answer.grounds:
        grounds = read_grounds(text)
        if line in by_induction:  # What else the search unfolded is no part of the author's step.
            grounds = grounds._replace(unfolded=())
        key = line, grounds.part
        pieces.setdefault(key, []).append(_as_cited(grounds, asked.get(key, ()), idle))
    for line, reason in () if answer.grounds else answer.reasons:
        pieces |= {(line, part): [Grounds(part, reason)] for part in ("", "base", "step")}
    return {key: _reason(key[0], found, links) for key, found in pieces.items()}


def _citations_by_line(
    proof: Proof, part: str, around: Sequence[Citation]
) -> Iterator[tuple[tuple[int, str], Sequence[Citation]]]:
    cited = (*proof.citations, *around)
    yield (proof.line, part), cited
    yield from (
        ((step.line, part), step.citations or cited) for step in (*proof.facts, *proof.chain)
    )
    for case in proof.cases:
        yield from _citations_by_line(case.proof, part, cited)
    if proof.induction:
        yield from _citations_by_line(proof.induction.base, "base", cited)
        yield from _citations_by_line(proof.induction.step, "step", cited)


def _bookkeeping(result: Result, answer: Answer) -> set[str]:
    if says_only_defined(result.problem.statement):
        return set()
    sources = sources_of(result, answer).items()
    return {id for id, source in sources if says_only_defined(source.problem.statement)}


def _as_cited(grounds: Grounds, citations: Sequence[Citation], idle: Collection[str]) -> Grounds:
    """The values that the author gave say more than all those at which the search used a result."""
    names = [name for name in grounds.reason.split(", ") if name not in idle]
    asked = [(c.source.id if c.source else HYPOTHESIS, c) for c in citations]
    if (names[1:] or grounds.facts) and _EMPTY_SEAT not in dict(asked):
        names = [name for name in names if name != _EMPTY_SEAT]
    given = [
        (name, tuple((leaf, value) for leaf, value in cited.values if not stays(leaf, value)))
        for name, cited in asked
        if name and cited.values
    ]
    found = [(name, values) for name, values in grounds.instances if name not in dict(given)]
    return grounds._replace(reason=", ".join(names) or "algebra", instances=[*given, *found])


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


def joined(parts: Sequence[Inline], word: str = "and") -> Inline:
    *others, last = parts
    return Span([others, f" {word} ", last]) if others else last


def _reason(line: int, pieces: Sequence[Grounds], links: Mapping[str, Inline]) -> Reason:
    facts = sorted({line + offset for grounds in pieces for offset in grounds.facts} - {line})
    forms = (pieces[0].working or ()) if len(pieces) == 1 else ()
    used = _distinct([part for grounds in pieces for part in _used(grounds, links, bool(forms))])
    is_left = TO_THE_CERTIFICATE in used
    idle = (*PLAIN, _IN_WORDS["cases of abs"]) if is_left or forms else PLAIN
    telling = [part for part in used if part not in idle]
    plainest = [part for part in used if part != "algebra" or "the hypotheses" not in used]
    used = telling or ([] if facts or forms else plainest)
    is_mixture = any("jensen" in grounds.rules for grounds in pieces)
    is_cited = any(
        name in links or name == HYPOTHESIS for p in pieces for name in p.reason.split(", ")
    )
    induction = pieces[0].induction if len(pieces) == 1 else ()
    return Reason(facts, used, forms, is_mixture, induction, is_cited)


def _used(grounds: Grounds, links: Mapping[str, Inline], is_worked: bool) -> Iterator[Inline]:
    reason = grounds.reason.replace(methods.BRANCHES, "cases of abs")
    names = reason.split(", ")
    cited = [name for name in names if name in links or name == HYPOTHESIS]
    is_unasked = "induction" in grounds.rules and HYPOTHESIS in cited and grounds.part != "step"
    if is_unasked and not grounds.induction:
        yield "induction"
    if not cited or (cited == [HYPOTHESIS] and len(grounds.unfolded) <= _MOST_DEFINITIONS):
        yield from _definitions(
            [head for head in grounds.unfolded if head.name not in TABLES or not cited]
        )
    if (
        not cited
        and "integrals" not in reason
        and not {"differentiate", "derivative"}.isdisjoint(grounds.rules)
    ):
        yield "the rules of differentiation"
    for method in (m for name in names if name not in cited for m in name.split("; ")):
        if method not in methods.SEARCHES:
            yield _IN_WORDS.get(method, method)
        elif not is_worked:
            is_plain = grounds.working == () or "specialize" in grounds.rules
            yield "the hypotheses" if is_plain else TO_THE_CERTIFICATE
    applied = {
        name: [values for other, values in grounds.instances if other == name]
        for name in cited
        if name != HYPOTHESIS or grounds.induction or not is_unasked
    }
    # The longest comes last, so that it is plain where its instances end.
    for name in sorted(applied, key=lambda name: sum(map(bool, applied[name]))):
        yield _applied(links.get(name, name), [] if is_unasked else applied[name])


def _definitions(heads: Sequence[Term]) -> Iterator[Inline]:
    if own := [Math(head) for head in heads if head.name not in TABLES]:
        yield Span(["the definitions of " if own[1:] else "the definition of ", joined(own)])
    if len(own) < len(heads):
        yield "the definition of the model"


def _applied(name: Inline, instances: Sequence[Instance | None]) -> Inline:
    """An instance for each term of a sum, or for each outcome of a bet, is not spelled out.

    Nor is one that is longer than the step from which it can be read.
    """
    changed = [_telling(values) for values in dict.fromkeys(instances) if values]
    width = sum(box_of(value).width + 3 for values in changed for _, value in values)
    if len(changed) > _MOST_INSTANCES or width > _WIDEST_INSTANCE:
        return name
    ways: list[Inline] = ["as it stands"] if () in instances and changed else []
    ways += [Span(["with ", [*map(_replacement, values)]]) for values in changed]
    if not ways:
        return name
    if not ways[1:]:
        return Span([name, " ", ways[0]])
    return Span([name, ", ", joined([Span(["once ", way]) for way in ways])])


def _telling(instance: Instance) -> Instance:
    """Beside a term that takes the place of a name, a mere change of letter goes without saying."""
    return tuple(pair for pair in instance if pair[1].op != "variable") or instance


def _replacement(pair: tuple[Term, Term]) -> Inline:
    """The name is the cited result's, so it takes no part in the lettering of this one."""
    name, value = pair
    old, new = box_of(variable(name.name)), value
    if value.op == "lambda":
        argument, new = named_body(value)
        old += bracket(box_of(argument))
    arrow = Notation(
        f"{old.tex if value.op == 'lambda' else name.name} -> ", old + Box(r" \mapsto {}", 1.4)
    )
    has_brackets = len(new.args) == 1 and box_of(new).tex.startswith(("(", r"\left("))
    if name.op not in LISTS or (has_brackets and "span" in new.args[0].operations):
        return Span([arrow, Math(new)])
    if new.op == "items" and not new.args:
        return Span([Notation(name.name, old), " empty"])
    return Span([arrow, "(", Math(new), ")"])


def _distinct(parts: Sequence[Inline]) -> list[Inline]:
    return [part for i, part in enumerate(parts) if part not in parts[:i]]
