"""The search for one small edit with which a step looks true."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from icmsym.proof.language.syntax import Node

from .edits import HOLE, Edit, edits, turned
from .floats import UNDEFINED, OutOfReach
from .reading import Claim
from .said import is_name
from .setting import Setting
from .steps import Step, as_rounded
from .translation import Untranslatable
from .trees import has, letters, number, shown, size, substituted

# Work is counted in nodes, so that the verdicts do not depend on the machine.
_MOST_WORK, _TO_TRANSLATE, _TO_DESCEND = 400_000, 25, 60
_LARGEST = 400
_MOST_SLACK, _SHARP = 0.15, 2e-3


class Repair(NamedTuple):
    """With the edit, `step` looks true. `harm` is how many more of the chain's other steps then
    look false."""

    harm: int
    rank: int
    edit: Edit
    step: Step


class Repairs:
    """Of one step, in one setting after another, until the work allowed for it is done."""

    def __init__(
        self, claim: Claim, step: Step, steps: Sequence[Step], looks_true: Callable[[Step], bool]
    ) -> None:
        self._step, self._steps, self._looks_true = step, steps, looks_true
        self._is_general = claim.is_theorem or claim.is_universal or step.links > 1
        is_head = is_bare(step.goal.args[0]) and not step.place and not step.premises
        # A definition would often hold if it spoke of its own head.
        names = [x for x in _names(claim, step.goal) if not is_head or x != step.goal.args[0].text]
        sides = () if size(step.goal) > _LARGEST else (1,) if is_head else (1, 0)
        found = [(n, edit) for n in sides for edit in edits(step.goal.args[n], names)]
        found = [(n, edit) for n, edit in found if not _swaps_equals(edit, step.goal)]
        # Two unknowns that are spelt almost alike may well be equal.
        if has([step.goal], "call", "unknown") and any(
            edit.whole == step.goal.args[1 - n] for n, edit in found
        ):
            found = []
        self._edits = sorted(found, key=lambda one: one[1].rank)
        self._work = 0

    def likely(self, setting: Setting) -> list[Repair]:
        """The likeliest first."""
        return sorted(self._fitting(setting), key=attrgetter("harm", "rank"))

    def _fitting(self, setting: Setting) -> Iterator[Repair]:
        step, lone = self._step, _lone_unknowns(setting)
        if len(lone) > 2:
            return
        inside = {part for key in lone for part in setting.unknowns[key].walk()}
        for edit in turned(step.goal):
            if setting.sampler.looks_true(replace(setting.goal, text=edit.whole.text)):
                yield Repair(0, edit.rank, edit, step._replace(goal=edit.whole))
        most = (self._work + _MOST_WORK) // 2  # The rest is for the other settings.
        for n, proposed in self._edits:
            if self._work > most:
                return
            if lone and inside.isdisjoint((proposed.old, *proposed.old.args)):
                continue
            effort, side = setting.sampler.effort, step.goal.args[n]
            fitted = self._fitted(setting, n, proposed)
            self._work += size(side) * (setting.sampler.effort - effort)
            if fitted is None:
                continue
            edit, goal = fitted
            mended = step.edited(side, edit.whole)
            if (
                _is_telling(setting, mended)
                and (slack := self._slack(setting, goal)) <= _MOST_SLACK
            ):
                others = [s for s in self._steps if s.goal != step.goal and side in s.goal.args]
                harm = sum(
                    self._looks_true(s) - self._looks_true(s.edited(side, edit.whole))
                    for s in others
                )
                yield Repair(harm, edit.rank + 3 * (slack > 0), edit, mended)

    def _fitted(self, setting: Setting, n: int, edit: Edit) -> tuple[Edit, Node] | None:
        """If it looks true with the edit of its side n: that edit, and the goal as translated."""
        sides = list(setting.goal.args)
        is_plain = sides[n] == self._step.goal.args[n]
        self._work += size(sides[n]) * (1 if is_plain else _TO_TRANSLATE)
        try:
            sides[n] = edit.whole if is_plain else setting.translated(edit.whole)
        except Untranslatable:
            return None
        goal = replace(setting.goal, args=tuple(sides))
        if edit.has_hole:
            if (value := _solved(setting, goal)) is None:
                return None
            edit, goal = edit.filled(value), substituted(goal, {HOLE: value})
        is_true = edit.new != edit.old and setting.sampler.holds_at_samples(goal)
        return (edit, goal) if is_true else None

    def _slack(self, setting: Setting, goal: Node) -> float:
        """How near an inequality comes to equality, since some edit makes any of them loosely
        true. One that may be a mere condition must reach equality, and not only tend to it."""
        if goal.text in ("=", "~=", "!="):
            return float(goal.text == "!=")
        self._work += _TO_DESCEND * size(goal)
        least, _ = setting.sampler.least_margin(goal, is_near=True)
        if least < _SHARP and "=" in goal.text:
            return 0 if setting.sampler.looks_true(goal) else 1
        if not self._is_general or not setting.sampler.looks_true(goal):
            return 1
        return max(setting.sampler.least_margin(goal)[0], _SHARP)


def is_bare(head: Node) -> bool:
    """As x and f(x) are, which may well be defined anew."""
    return head.op in ("name", "call") and all(part.op == "name" for part in head.args)


def _names(claim: Claim, goal: Node) -> list[str]:
    """Its own, and those with another index that the document has spoken of."""
    own = letters(goal) | {node.args[0].text for node in goal.walk() if node.op == "bind"}
    stems = {re.sub(r"_.*", "_", one) for one in own if "_" in one}
    said = letters(*(fact.tree for fact in claim.facts))
    return sorted(own | {one for one in said if one.startswith(tuple(stems))})


def _swaps_equals(edit: Edit, goal: Node) -> bool:
    """Within the event J = j, the names X_J and X_j are one."""
    events = (node for side in goal.args for node in side.walk() if node.text == "=")
    for one, other in (e.args for e in events if all(side.op == "name" for side in e.args)):
        if len({shown(tree).replace(one.text, other.text) for tree in (edit.old, edit.new)}) == 1:
            return True
    return False


def _lone_unknowns(setting: Setting) -> list[str]:
    """They cannot cancel, so only an edit inside one of them helps."""
    trees = [setting.goal, *(tree for tree in setting.given if tree.text == "=")]
    counts = Counter(node.text for tree in trees for node in tree.walk())
    return [key for key in setting.unknowns.keys() & letters(setting.goal) if counts[key] == 1]


def _is_telling(setting: Setting, mended: Step) -> bool:
    """That x^2 = x becomes x = x says nothing."""
    step, (left, right) = setting.step, mended.goal.args
    is_lone = step.links == 1 and not step.premises and not setting.means.equations
    if mended.goal.text not in ("=", "~="):
        is_bound = any(side.op in ("name", "call") for side in (left, right))
        if is_bound or number(0) in {left, right} - {*step.goal.args}:
            return False
    is_short = is_lone and letters(mended.goal) and size(mended.goal) < 9 and not is_name(left)
    is_zero = is_lone and number(0) in mended.goal.args and not has([left], "bind", "notation")
    is_same = left == right and size(left) < 12
    return not is_same and not is_short and not (is_zero and letters(left) and size(left) < 12)


def _solved(setting: Setting, goal: Node) -> Node | None:
    """The number for the hole, by the secant method at one point."""
    if goal.text not in ("=", "~="):
        return None
    with suppress(*UNDEFINED, OutOfReach, StopIteration):
        point = next(setting.sampler.points())

        def gap(value: float) -> float:
            point[HOLE] = value
            try:
                return point.gap(goal)
            finally:
                del point[HOLE]

        (a, at_a), (b, at_b) = ((x, gap(x)) for x in (2.0, 3.0))
        for _ in range(12):
            a, at_a, b = b, at_b, b - at_b * (b - a) / (at_b - at_a)
            if abs(b - a) < 1e-9 * abs(b) or not (at_b := gap(b)):
                break
        if (rounded := as_rounded(setting.step.goal)) and goal.args[1].text == HOLE:
            return number(f"{b:.{len(rounded.args[1].text.partition('.')[2])}f}")
        if 0 < (value := Fraction(b).limit_denominator(1)) < 10**12 and abs(value - b) < 1e-4:
            return number(int(value))
    return None
