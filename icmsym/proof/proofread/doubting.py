"""Whether a step that looks false is a slip, and not a definition or an equation to be solved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice
from typing import Any, NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.notes.answers import answer_for

from .exact import hypotheses_of_proof, refutation
from .floats import UNDEFINED, OutOfReach, last_place
from .prose import DEFINED, DERIVED, IMPOSED
from .reading import Claim
from .repairs import Edit, edits, turned
from .said import EQUATION, Fact, is_name
from .sampling import Sampler
from .setting import Means, Setting
from .steps import Step, as_rounded
from .translation import Untranslatable
from .trees import NOWHERE, compared, has, letters, name, number, size

_LARGEST, _MOST_PROOFS, _MOST_SLACK = 400, 3, 0.05
# These may be constants that the document takes for granted.
_CONSTANTS = {"e", "i"}
_HOLE = "#hole"


class Suspicion(NamedTuple):
    """Without an `answer`, which has the witness, it is only a hint."""

    reason: str
    answer: Any = None
    repair: str | None = None


def suspicion(
    claim: Claim, step: Step, steps: Sequence[Step], *, takes_positives: bool
) -> Suspicion | None:
    if not step.is_comparison or not _may_be_slip(claim, step):
        return None
    with suppress(Untranslatable):
        return _Doubt(claim, step, steps, takes_positives=takes_positives).suspicion()
    return None


def _may_be_slip(claim: Claim, step: Step) -> bool:
    left = step.goal.args[0]
    if step.premises or not (letters(step.goal) or has([step.goal], "call", "unknown")):
        return True
    if step.place and step.place < step.links - 1:
        return True
    is_imposed = claim.cue in (IMPOSED, DEFINED)
    if step.place:
        return not (is_imposed or claim.is_solving) or bool(letters(step.goal.args[1]))
    if step.links > 1 and not is_name(left):
        return not is_imposed or step.goal.text == "="
    if is_name(left):
        return not is_imposed and (claim.cue == DERIVED or not _is_bare(left))
    return not is_imposed and not claim.is_solving


def _is_bare(head: Node) -> bool:
    """As x and f(x) are, which may well be defined anew."""
    return head.op in ("name", "call") and all(part.op == "name" for part in head.args)


def _holds_for_complements(setting: Setting) -> bool:
    """That q is 1 - p often goes without saying."""
    for one, other in combinations(sorted(letters(setting.goal))[:6], 2):
        total = compared(Node("+", NOWHERE, (name(one), name(other)), "+"), "=", number(1))
        sampler = Sampler([*setting.given, total], setting.goal, setting.bets)
        if setting.goal.text == "=" and sampler.looks_true(setting.goal):
            return True
    return False


class _Doubt:
    def __init__(
        self, claim: Claim, step: Step, steps: Sequence[Step], *, takes_positives: bool
    ) -> None:
        self._claim, self._step, self._steps = claim, step, steps
        self._takes_positives = takes_positives
        self._defined = self._setting(step, Means(True, False))

    def _setting(self, step: Step, means: Means) -> Setting:
        is_order = step.goal.text not in ("=", "~=")
        means = means._replace(takes_positives=self._takes_positives and is_order)
        return Setting(step, self._claim.facts, means)

    def suspicion(self) -> Suspicion | None:
        step, bare = self._step, self._setting(self._step, Means(False, False))
        if (rounded := as_rounded(step.goal)) and not letters(self._defined.goal):
            if not self._is_far_off(self._defined.translated(rounded)):
                return None
            self._step = step._replace(goal=rounded)
            self._defined = bare = self._setting(self._step, Means(True, False))
        elif step.goal.text == "~=":
            return None
        equations = [f for f in self._claim.facts if f.kind == EQUATION and self._bears(f)]
        readable = tuple(fact for fact in equations if self._is_readable(fact))
        full = self._defined
        if readable:
            full = self._setting(full.step, Means(True, False, readable))
        if not full.keep_to_domains():
            return None
        if full.is_opaque or (full.looks_true is None and not full.definitions and not readable):
            repair = self._repair([bare]) if bare.looks_true is False and step.place else None
            if repair or full.is_opaque:
                return Suspicion(f"it would be proved with {repair}") if repair else None
        is_certain = len(readable) == len(equations) and self._is_plainly_claimed(full)
        repair = None
        if full.looks_true is False:
            repair = self._repair([bare, self._defined, full])
        if not repair and (not is_certain or _holds_for_complements(full)):
            return None
        if (ruling := refutation(full)) is None:
            return Suspicion(f"it would be proved with {repair}") if repair else None
        said = [*map(str, full.definitions), *map(str, readable)]
        reason = "is false at the witness" if ruling.point else "is false"
        reason += f", given {', '.join(said)}" * bool(said)
        return Suspicion(reason, answer_for(ruling), repair and str(repair))

    def _is_far_off(self, rounded: Node) -> bool:
        """Authors cut digits off, and round on the way."""
        with suppress(*UNDEFINED, OutOfReach, StopIteration):
            point = next(self._defined.sampler.points())
            slack = 0.05 * abs(point.value(rounded.args[1])) * (self._step.goal.text == "~=")
            return abs(point.gap(rounded)) > max(slack, 1.0001 * last_place(rounded.args[1]))
        return False

    def _bears(self, fact: Fact) -> bool:
        """Whether it limits the step's symbols, as an identity does not."""
        with suppress(Untranslatable):
            alone = Setting(Step(fact.tree), self._claim.facts, Means(True, False))
            return bool(letters(self._defined.goal)) and not alone.looks_true
        return True

    def _is_readable(self, fact: Fact) -> bool:
        with suppress(Untranslatable):
            return not Setting(Step(fact.tree), self._claim.facts, Means(True, False)).is_opaque
        return False

    def _is_plainly_claimed(self, full: Setting) -> bool:
        """Then it is suspect even if no small edit repairs it."""
        claim, step = self._claim, self._step
        left, right = step.goal.args
        free = letters(full.goal)
        if not letters(step.goal) and not full.definitions:
            return True
        is_old = any(fact.is_stale for fact in full.definitions)
        if full.bets or free & _CONSTANTS or is_old or step.premises:
            return False
        if not step.place and is_name(left) and (left.op == "name" or not full.definitions):
            return False
        if step.goal.text not in ("=", "~="):
            # Any other may be a condition, or rest on one that is only in words.
            is_bound = is_name(left) or is_name(right)
            return claim.is_universal and free <= full.declared and not is_bound
        lefts, rights = (letters(side) for side in full.goal.args)
        if step.place:
            return lefts == rights and min(size(left), size(right)) > 1
        if is_name(left) and all(part.op == "name" for part in left.args):
            return claim.cue == DERIVED and right.op == "call" and left.text == right.text
        is_worked_out = left.op in ("bind", "call") or left.text == "diff"
        if is_worked_out and rights <= lefts and (rights or not lefts):
            return claim.cue == DERIVED or left.op != "call" or not lefts
        return claim.is_universal and lefts == rights and step.links > 1

    # Repairs

    def _repair(self, settings: Sequence[Setting]) -> Edit | None:
        if size(self._step.goal) > _LARGEST:
            return None
        seen = set()
        for setting in settings:
            key = (setting.goal, *setting.given)
            if key in seen or setting.looks_true is not False or not self._may_mend_in(setting):
                continue
            seen.add(key)
            ranked = sorted(self._fitting(setting), key=lambda found: found[:2])
            for _, _, edit, step in ranked[:_MOST_PROOFS]:
                mended = self._setting(step, setting.means)
                mended.suppose_convergence()
                if hypotheses_of_proof(mended, mended.goal) is not None:
                    return edit
        return None

    def _may_mend_in(self, setting: Setting) -> bool:
        """Where the symbols have fixed values, some edit fits almost anything."""
        step = self._step
        is_fixed = setting.means.equations or (setting.definitions and not letters(setting.goal))
        if not step.place and _is_bare(step.goal.args[0]) and not step.premises:
            is_short = all(size(fact.value) < 4 for fact in setting.definitions)
            if is_short and not setting.means.equations:
                return False
        return not is_fixed or self._claim.cue == DERIVED or step.place > 0

    def _fitting(self, setting: Setting) -> Iterator[tuple[int, int, Edit, Step]]:
        """The edits with which it looks true, each with how many other steps then look false."""
        step = self._step
        is_general = self._claim.is_theorem or self._claim.is_universal or step.links > 1
        most_slack = _MOST_SLACK * is_general
        for edit in turned(step.goal):
            if self._fits(setting, edit.whole):
                yield 0, edit.rank, edit, step._replace(goal=edit.whole)
        for side in step.goal.args[::-1]:

            def solve(put: Callable[[Node], Node], side: Node = side) -> Node | None:
                return self._solved(setting, step.edited(side, put(name(_HOLE))).goal)

            for edit in edits(side, step.goal, solve):
                mended = step.edited(side, edit.whole)
                if self._is_telling(mended) and self._fits(setting, mended.goal):
                    if (slack := self._slack(setting, mended.goal)) > most_slack:
                        continue
                    others = [s for s in self._steps if s is not step and side in s.goal.args]
                    failing = sum(not self._looks_true(s.edited(side, edit.whole)) for s in others)
                    kept = sum(not self._looks_true(s) for s in others)
                    yield failing - kept, edit.rank + 3 * (slack > 0), edit, mended

    def _is_telling(self, mended: Step) -> bool:
        """That x^2 = x becomes x = x says nothing."""
        left, right = mended.goal.args
        is_lone = self._step.links == 1 and not self._step.premises
        if mended.goal.text not in ("=", "~=") and (is_name(left) or is_name(right)):
            return False
        is_bare = is_lone and letters(mended.goal) and size(mended.goal) < 9 and not is_name(left)
        is_zero = is_lone and number(0) in mended.goal.args and not has([left], "bind", "notation")
        return left != right and not is_bare and not (is_zero and letters(left) and size(left) < 12)

    def _slack(self, setting: Setting, goal: Node) -> float:
        """How near an inequality comes to equality. Some edit makes any of them loosely true."""
        if goal.text in ("=", "~="):
            return 0
        tree, found = setting.translated(goal), [1.0]
        for point in [*setting.sampler.level_points(), *islice(setting.sampler.points(), 60)]:
            with suppress(*UNDEFINED, OutOfReach):
                left, right = map(point.value, tree.args)
                found.append(abs(left - right) / (max(abs(left), abs(right)) or 1))
        return min(found) if min(found) > 1e-9 else 0

    def _looks_true(self, step: Step) -> bool:
        with suppress(Untranslatable):
            return bool(self._setting(step, Means(True, False)).looks_true)
        return False

    def _fits(self, setting: Setting, goal: Node) -> bool:
        with suppress(Untranslatable):
            enough = 8 if goal.text == "=" else 60
            return bool(setting.sampler.looks_true(setting.translated(goal), enough))
        return False

    def _solved(self, setting: Setting, goal: Node) -> Node | None:
        """The number for the hole, by the secant method at one point."""
        if goal.text not in ("=", "~="):
            return None
        with suppress(*UNDEFINED, OutOfReach, Untranslatable, StopIteration):
            point, tree = next(islice(setting.sampler.points(), 1)), setting.translated(goal)

            def gap(value: float) -> float:
                point[_HOLE] = value
                try:
                    return point.gap(tree)
                finally:
                    del point[_HOLE]

            (a, at_a), (b, at_b) = ((x, gap(x)) for x in (2.0, 3.0))
            for _ in range(12):
                a, at_a, b = b, at_b, b - at_b * (b - a) / (at_b - at_a)
                if abs(b - a) < 1e-9 * abs(b) or not (at_b := gap(b)):
                    break
            if (rounded := as_rounded(self._step.goal)) and goal.args[1].text == _HOLE:
                return number(f"{b:.{len(rounded.args[1].text.partition('.')[2])}f}")
            if 0 < (value := Fraction(b).limit_denominator(1)) < 10**12 and abs(value - b) < 1e-4:
                return number(int(value))
        return None
