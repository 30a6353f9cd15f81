"""What words say of the formulas beside them: "positive reals", "independent", "with mean m"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE, UNKNOWN

from .distributions import NAMES, recognised
from .prose import FORMULA
from .said import (
    ALIKE,
    CONDITION,
    DEFINITION,
    DISTRIBUTION,
    EQUATION,
    INDEPENDENT,
    NO_NUMBER,
    RANDOM,
    stem,
)
from .trees import compared, member, name, number

_SIGNS = {"positive": ">", "nonnegative": ">=", "negative": "<", "nonzero": "!="}
_ADJECTIVES = re.compile(
    r"\s*(?:be|is|are)\s+((?:(?!if|when|and [^i]|then|not|pairw)[\w.()-]+\s*)*)"
)
_CUMULATIVE = re.compile(r"\b(?:cdf|distribution function)$")
_IID = r"\bi\.?i\.?d\b"
_INDEPENDENT = re.compile(rf"\bindependent\b(?!\s+of)|{_IID}")
_ALIKE = re.compile(rf"\bidentically\b|{_IID}")
_CONDITIONAL = re.compile(r"conditionally|\b(?:if|iff|when|given)\s*$")
_ON_A_BET = re.compile(
    r"\s*(?:be|is|denotes?)\b(?:[^,.;]*\b(?:wins|loses|gains) (?:on|in))? (?:an?|the) "
    r"(?:fair )?(?:bet|wager)\b(?! size)"
)


def subjects_of(tree: Node) -> list[Node]:
    if tree.op == "chain":
        return [part for part in tree.args if part.op == "name"][:1]
    if tree.op in ("and", ","):
        return [subject for part in tree.args for subject in subjects_of(part)]
    parts = tree.args if tree.op == "several" else [tree]
    return [part for part in parts if part.op in ("name", "list")]


def with_lists(subjects: list[Node]) -> list[Node]:
    """x_1, x_2 and x_n, in formulas of their own, are a list."""
    starts = {subject.text[:-2] for subject in subjects if subject.text.endswith("_1")}
    ends = (re.fullmatch(r"(.+)_([a-z])", subject.text) for subject in subjects)
    lists = [(end[1], name(end[2])) for end in ends if end and end[1] in starts]
    return [*subjects, *(Node("list", end.at, (end,), start) for start, end in lists)]


def of_kinds(subject: Node, kinds: set[str]) -> Iterator[tuple[str, Node]]:
    if "other" in kinds or "random" in kinds:
        yield (NO_NUMBER if "other" in kinds else RANDOM), subject
        return
    for kind in sorted(kinds):
        if kind in _SIGNS:
            yield CONDITION, compared(subject, _SIGNS[kind], number(0))
        elif kind == "chance":
            yield CONDITION, Node("chain", subject.at, (number(0), subject, number(1)), "<= <=")
        elif kind != "real" or kinds == {"real"}:
            yield CONDITION, member(subject, f"{kind}s")


def is_about_chance(words: str) -> bool:
    """Of those after a formula."""
    return bool(_ON_A_BET.match(words) or _INDEPENDENT.search(words[:80]) or _family(words[:80]))


def of_random_variables(
    subjects: Sequence[Node], gaps: Sequence[str], later: Sequence[Node | None], *, is_fair: bool
) -> Iterator[tuple[str, Node]]:
    """`later` are the formulas after the subjects, and `gaps` the words before each and after all.
    `is_fair` if the document's bets are."""
    if _ON_A_BET.match(words := FORMULA.join(gaps)) and (is_fair or "fair" in words):
        for bet in subjects:
            yield RANDOM, bet
            yield EQUATION, compared(Node("notation", bet.at, (bet,), "E"), "=", number(0))
    if not (found := _ADJECTIVES.match(gaps[0])) or not subjects:
        return
    adjectives, together = found[1], Node("several", subjects[0].at, tuple(subjects))
    if _CONDITIONAL.search(gaps[0][: found.end() + 5]):
        return
    if _INDEPENDENT.search(adjectives):
        yield INDEPENDENT, together
    if _ALIKE.search(adjectives):
        yield ALIKE, together
    is_listed = any(subject.op == "list" for subject in subjects)
    each = [s for s in subjects if s.op == "list" or not is_listed]
    if later[1:] and _CUMULATIVE.search(gaps[0].rstrip()) and re.search("pdf|density", gaps[1]):
        cumulative, density, *_ = later
        if cumulative and density and cumulative.op == density.op == "name":
            yield from _with_density(_one_of(each[0]), cumulative, density)
    for gap, formula in zip(gaps, later, strict=False):
        if formula is None or re.search(r"\b(?:then|so|let|if)\b", gap):
            return
        yield from _by_formula(each, adjectives, gap.rstrip(" ,"), formula)


def _by_formula(
    subjects: Sequence[Node], adjectives: str, gap: str, formula: Node
) -> Iterator[tuple[str, Node]]:
    values = formula.args if formula.op in ("several", ",") else (formula,) * len(subjects)
    for subject, value in zip(subjects, values, strict=False):
        for head, said in _values(_one_of(subject), gap, value):
            yield DEFINITION, compared(head, "=", said)
        if re.search(r"\b(?:parameters?|rates?)$", gap) and (family := _family(adjectives)):
            law = recognised(Node("call", value.at, (value,), family))
        else:
            law = recognised(value) if gap.endswith(adjectives.rstrip()) else None
        if law:
            yield DISTRIBUTION, replace(compared(subject, "~", law), at=subject.at)


def _values(variable: Node, gap: str, value: Node) -> Iterator[tuple[Node, Node]]:
    """Means and chances, by the word before the formula."""
    at, x = variable.at, name("x")
    if (value.op, value.text) == ("bind", "list"):
        value = Node("list", at, text=stem(value.args[2].text))
    x = value.args[0] if value.op == "call" and len(value.args) == 1 else x
    function = Node("call", at, (x,), value.text)
    if value.op == "list":
        function = Node("call", at, (name("i"), x), f"{value.text}_")
    is_function = value.op in ("name", "call", "list") and x.op == "name"
    if moment := re.search(r"\b(?:with|and) (?:common )?(mean|variance)$", gap):
        yield Node("notation", at, (variable,), "E" if moment[1] == "mean" else "var"), value
    elif is_function and _CUMULATIVE.search(gap):
        yield Node(UNKNOWN, at, (compared(variable, "<=", x),), CHANCE), function
    elif is_function and re.search(r"\b(?:pgf|probability generating function)s?$", gap):
        yield Node("notation", at, (Node("^", at, (x, variable)),), "E"), function
    elif is_function and re.search(r"\b(?:mgf|moment generating function)s?$", gap):
        power = Node("notation", at, (Node("*", at, (x, variable), "*"),), "exp")
        yield Node("notation", at, (power,), "E"), function


def _with_density(variable: Node, cumulative: Node, density: Node) -> Iterator[tuple[str, Node]]:
    x = name("x")
    slope, height = (
        Node("call", x.at, (x,), text) for text in (f"{cumulative.text}'", density.text)
    )
    yield DEFINITION, compared(slope, "=", height)
    below = Node(UNKNOWN, x.at, (compared(variable, "<", x),), CHANCE)
    yield DEFINITION, compared(below, "=", replace(height, text=cumulative.text))


def _one_of(subject: Node) -> Node:
    return name(f"{stem(subject.text)}_i") if subject.op == "list" else subject


def _family(words: str) -> str:
    return next((family for family in NAMES if re.search(rf"\b{family}(?:ly)?\b", words)), "")
