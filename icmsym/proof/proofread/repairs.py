"""The search for one small edit with which a step is proved."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from icmsym.proof.language.syntax import Node

from .edits import Edit, edits, turned
from .floats import UNDEFINED, OutOfReach
from .reading import Claim
from .said import is_name
from .setting import Setting
from .steps import Step, as_rounded
from .translation import Untranslatable
from .trees import has, letters, name, number, size

_LARGEST, _MOST_SLACK, _SHARP = 400, 0.05, 1e-4
_HOLE = "#hole"


class Repair(NamedTuple):
    """With the edit, `step` looks true in the setting. `harm` is how many more of the chain's
    other steps then look false."""

    harm: int
    rank: int
    edit: Edit
    step: Step


def likely_repairs(
    claim: Claim, steps: Sequence[Step], setting: Setting, looks_true: Callable[[Step], bool]
) -> list[Repair]:
    """Of the setting's step, the likeliest first."""
    if size(setting.step.goal) > _LARGEST:
        return []
    return sorted(_repairs(claim, steps, setting, looks_true), key=lambda found: found[:2])


def _repairs(
    claim: Claim, steps: Sequence[Step], setting: Setting, looks_true: Callable[[Step], bool]
) -> Iterator[Repair]:
    step = setting.step
    most_slack = _MOST_SLACK * (claim.is_theorem or claim.is_universal or step.links > 1)
    for edit in turned(step.goal):
        if _fits(setting, edit.whole):
            yield Repair(0, edit.rank, edit, step._replace(goal=edit.whole))
    names = _names(claim, step.goal)
    for side in step.goal.args[::-1]:

        def solve(put: Callable[[Node], Node], side: Node = side) -> Node | None:
            return _solved(setting, step.edited(side, put(name(_HOLE))).goal)

        others = [s for s in steps if s.goal != step.goal and side in s.goal.args]
        for edit in edits(side, names, solve):
            mended = step.edited(side, edit.whole)
            if not (_fits(setting, mended.goal) and _is_telling(step, mended)):
                continue
            if (slack := _slack(setting, mended.goal)) <= most_slack:
                harm = sum(looks_true(s) - looks_true(s.edited(side, edit.whole)) for s in others)
                yield Repair(harm, edit.rank + 3 * (slack > 0), edit, mended)


def _names(claim: Claim, goal: Node) -> list[str]:
    """Its own, and those with another index that the document has spoken of."""
    own = letters(goal)
    stems = {re.sub(r"_.*", "_", one) for one in own if "_" in one}
    said = letters(*(fact.tree for fact in claim.facts))
    return sorted(own | {one for one in said if one.startswith(tuple(stems))})


def _is_telling(step: Step, mended: Step) -> bool:
    """That x^2 = x becomes x = x says nothing."""
    left, right = mended.goal.args
    is_lone = step.links == 1 and not step.premises
    if mended.goal.text not in ("=", "~=") and (is_name(left) or is_name(right)):
        return False
    is_bare = is_lone and letters(mended.goal) and size(mended.goal) < 9 and not is_name(left)
    is_zero = is_lone and number(0) in mended.goal.args and not has([left], "bind", "notation")
    is_same = left == right and size(left) < 12
    return not is_same and not is_bare and not (is_zero and letters(left) and size(left) < 12)


def _fits(setting: Setting, goal: Node) -> bool:
    with suppress(Untranslatable):
        return bool(setting.sampler.looks_true(setting.translated(goal)))
    return False


def _slack(setting: Setting, goal: Node) -> float:
    """How near an inequality comes to equality. Some edit makes any of them loosely true."""
    if goal.text in ("=", "~=", "!="):
        return float(goal.text == "!=")
    least, _ = setting.sampler.least_margin(setting.translated(goal))
    return least if least > _SHARP else 0


def _solved(setting: Setting, goal: Node) -> Node | None:
    """The number for the hole, by the secant method at one point."""
    if goal.text not in ("=", "~="):
        return None
    with suppress(*UNDEFINED, OutOfReach, Untranslatable, StopIteration):
        point, tree = next(setting.sampler.points()).moved(), setting.translated(goal)

        def gap(value: float) -> float:
            point[_HOLE] = value
            return point.gap(tree)

        (a, at_a), (b, at_b) = ((x, gap(x)) for x in (2.0, 3.0))
        for _ in range(12):
            a, at_a, b = b, at_b, b - at_b * (b - a) / (at_b - at_a)
            if abs(b - a) < 1e-9 * abs(b) or not (at_b := gap(b)):
                break
        if (rounded := as_rounded(setting.step.goal)) and goal.args[1].text == _HOLE:
            return number(f"{b:.{len(rounded.args[1].text.partition('.')[2])}f}")
        if 0 < (value := Fraction(b).limit_denominator(1)) < 10**12 and abs(value - b) < 1e-4:
            return number(int(value))
    return None
