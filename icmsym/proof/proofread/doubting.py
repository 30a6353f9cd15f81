"""Whether a step that looks false is a slip, and not a definition or an equation to be solved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.notes.answers import Answer

from .clock import OutOfTime
from .floats import UNDEFINED, OutOfReach, last_place
from .prose import DEFINED, DERIVED, IMPOSED
from .reading import Claim
from .repairs import Repair, Repairs, is_bare
from .said import DEFINITION, EQUATION, Fact, is_name, is_special_value
from .sampling import Sampler
from .setting import BY_LAWS, Means, Setting
from .steps import Step, as_rounded
from .translation import Untranslatable
from .trees import NOWHERE, compared, has, letters, name, number, size
from .witnesses import witness

_MOST_PROOFS, _MOST_EQUATIONS, _FAR_FETCHED = 3, 8, 4
# In lines. What follows so soon on an equation is still about the same thing.
_RECENT = 6
# These may be constants that the document takes for granted.
_CONSTANTS = {"e", "i"}


class Suspicion(NamedTuple):
    """Without an `answer`, which has the witness, it is only a hint."""

    reason: str
    answer: Answer | None = None
    repair: str | None = None


def suspicion(
    claim: Claim,
    step: Step,
    steps: Sequence[Step],
    is_provable: Callable[[Step], bool],
    *,
    takes_positives: bool,
) -> Suspicion | None:
    if not step.is_comparison or not _may_be_slip(claim, step):
        return None
    with suppress(Untranslatable):
        doubt = _Doubt(claim, step, steps, is_provable, takes_positives=takes_positives)
        return doubt.suspicion()
    return None


def _may_be_slip(claim: Claim, step: Step) -> bool:
    left, right = step.goal.args
    if step.premises or not (letters(step.goal) or has([step.goal], "call", "unknown")):
        return True
    if step.place and step.place < step.links - 1:
        return True
    is_imposed = claim.cue in (IMPOSED, DEFINED)
    if step.place:
        return not (is_imposed or claim.is_solving) or bool(letters(right))
    if is_bare(left) and claim.cue != DERIVED:
        is_soon = any(0 <= step.line - fact.line <= _RECENT for fact in claim.facts)
        return not is_imposed and step.links == 1 and is_soon
    if is_name(left):
        return not is_imposed
    if step.links > 1:
        return not is_imposed or step.goal.text == "="
    if claim.cue == DEFINED:  # It has no new symbol to define.
        return step.goal.text == "=" and letters(left) == letters(right)
    return claim.cue != IMPOSED


def _is_one_piece(fact: Fact) -> bool:
    """c(x) = 1 is nearly always said of some x only."""
    return fact.kind == DEFINITION and bool(fact.parameters) and fact.value.op == "number"


def _holds_for_complements(setting: Setting) -> bool:
    """That q is 1 - p often goes without saying."""
    for one, other in combinations(sorted(letters(setting.goal))[:6], 2):
        total = compared(Node("+", NOWHERE, (name(one), name(other)), "+"), "=", number(1))
        sampler = Sampler([*setting.given, total], setting.goal, setting.bets)
        if setting.goal.text == "=" and sampler.looks_true(setting.goal):
            return True
    return False


def _has_a_solution(setting: Setting) -> bool:
    sampler = Sampler([setting.goal], setting.goal, setting.bets, is_wide=True)
    # Far out, any two sides of one growth look equal.
    return any(all(abs(x) < 1e4 for x in point.values()) for point in sampler.points())


def _found(setting: Setting, answer: Answer) -> Suspicion:
    reason = "is false at the witness" if answer.point else "is false"
    if said := [*map(str, setting.definitions), *map(str, setting.means.equations)]:
        reason += f", given {', '.join(said)}"
    if setting.unknowns.keys() & {node.text for node in setting.goal.walk()}:
        reason += ", unless its unknowns are tied in a way that was not read"
    return Suspicion(reason, answer)


class _Doubt:
    def __init__(
        self,
        claim: Claim,
        step: Step,
        steps: Sequence[Step],
        is_provable: Callable[[Step], bool],
        *,
        takes_positives: bool,
    ) -> None:
        claim = claim._replace(facts=tuple(f for f in claim.facts if not _is_one_piece(f)))
        self._claim, self._step, self._steps = claim, step, steps
        self._is_provable, self._takes_positives = is_provable, takes_positives
        self._defined = self._setting(step, Means(True, False))

    def _setting(self, step: Step, means: Means) -> Setting:
        is_order = step.goal.text not in ("=", "~=")
        means = means._replace(takes_positives=self._takes_positives and is_order)
        return Setting(step, self._claim.facts, means)

    def suspicion(self) -> Suspicion | None:
        claim, step = self._claim, self._step
        if (rounded := as_rounded(step.goal)) and not letters(self._defined.goal):
            if not self._is_far_off(self._defined.translated(rounded)):
                return None
            self._step = step = step._replace(goal=rounded)
            self._defined = self._setting(step, Means(True, False))
        elif step.goal.text == "~=":
            return None
        is_lone = step.links == 1 and not step.premises and not is_name(step.goal.args[0])
        is_to_solve = claim.is_solving and is_lone and letters(step.goal)
        if is_to_solve and (step.goal.text != "=" or _has_a_solution(self._defined)):
            return None
        equations = [f for f in claim.facts if f.kind == EQUATION and self._bears(f)]
        readable = tuple(fact for fact in equations if self._is_readable(fact))
        full = self._setting(step, Means(True, False, readable)) if readable else self._defined
        is_read = len(readable) == len(equations) and not full.is_opaque
        if full.is_opaque and step.goal.text != "=":
            full = full.by(has_outcomes=True)
        is_in_domain = full.keep_to_domains()
        # Too many inequalities between unknowns are one edit away from a true one.
        if full.looks_true if step.goal.text == "=" else full.is_opaque:
            return None
        may_be_true = full.looks_true is not False and step.goal.text != "="
        richest = [full] * is_in_domain
        if not may_be_true and (found := self._with_repair(equations, richest)):
            return found
        if is_read and is_in_domain and not is_to_solve and self._is_plainly_claimed(full):
            answer = None if _holds_for_complements(full) else witness(full)
            return answer and _found(full, answer)
        return None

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

    def _with_repair(self, equations: Sequence[Fact], richest: list[Setting]) -> Suspicion | None:
        """The witness meets all that was read if it can, and else what the repair rests on."""
        tried: set[Node] = set()
        for repair, setting in self._likely_repairs(equations):
            if repair.step.goal not in tried:
                if found := self._repaired(repair, [*richest, setting, setting.by(is_coarse=True)]):
                    return found
                tried.add(repair.step.goal)
                if len(tried) == _MOST_PROOFS:
                    break
        return None

    def _likely_repairs(self, equations: Sequence[Fact]) -> Iterator[tuple[Repair, Setting]]:
        """A far-fetched one waits until every setting has been searched."""
        repairs, waiting = Repairs(self._claim, self._step, self._steps, self._looks_true), []
        for setting in self._settings(equations):
            if self._may_mend_in(setting) and setting.looks_true is False:
                for repair in repairs.likely(setting):
                    if not self._is_evidence(repair, setting):
                        continue
                    if repair.rank < _FAR_FETCHED:
                        yield repair, setting
                    else:
                        waiting.append((repair, setting))
        yield from waiting

    def _repaired(self, repair: Repair, settings: Sequence[Setting]) -> Suspicion | None:
        if repair.step.goal.text == "=":
            if not self._is_provable(repair.step):
                return None
            found = self._witnessed(repair, settings)
        else:
            # An inequality is quickly refuted, and its repair may take too long to prove.
            found = self._witnessed(repair, settings)
            try:
                if not self._is_provable(repair.step):
                    return None
            except OutOfTime:
                if found and repair.rank <= 1:
                    return found
                raise
        hint = Suspicion(f"it would be proved with {repair.edit}")
        return found._replace(repair=str(repair.edit)) if found else hint

    def _witnessed(self, repair: Repair, settings: Sequence[Setting]) -> Suspicion | None:
        """Only where the mended step holds: any two unknowns differ at some point."""
        for setting in sorted(dict.fromkeys(settings), key=lambda one: has([one.goal], "infinity")):
            with suppress(Untranslatable):
                mended = setting.translated(repair.step.goal)
                is_telling = setting.looks_true is False and setting.sampler.looks_true(mended)
                if is_telling and (answer := witness(setting)):
                    return _found(setting, answer)
        return None

    def _settings(self, equations: Sequence[Fact]) -> Iterator[Setting]:
        """Without equations, with the latest, and with all that agree with each other."""
        plain = [Means(False, False), Means(True, False), Means(), Means(True)]
        plain += [Means(True, has_functions=False), Means(True, False, has_bets=False)]
        plain += [BY_LAWS._replace(has_distributions=False), BY_LAWS]
        if has([self._step.goal], "unknown"):
            plain.append(Means(True, False, has_outcomes=True))
        alone = self._distinct(plain)
        yield from sorted(alone, key=lambda one: has([one.goal], "bind"))
        serving = [f for f in self._claim.facts if f in equations or is_special_value(f)]
        latest = tuple(serving[::-1][:_MOST_EQUATIONS])
        for whole in self._distinct([m._replace(equations=latest) for m in plain if latest]):
            agreeing: list[Fact] = []
            for fact in whole.bearing():
                if next(whole.sampler_with([*agreeing, fact]).points(), None) is not None:
                    agreeing.append(fact)
                    if len(agreeing) == 1:
                        yield whole.by(equations=(fact,))
            if len(agreeing) > 1:
                yield whole.by(equations=tuple(agreeing[::-1]))

    def _distinct(self, choices: Sequence[Means]) -> Iterator[Setting]:
        seen = set()
        for means in choices:
            with suppress(Untranslatable):
                setting = self._setting(self._step, means)
                if (key := (setting.goal, *setting.given)) not in seen:
                    seen.add(key)
                    yield setting

    def _may_mend_in(self, setting: Setting) -> bool:
        step = self._step
        if not setting.keep_to_domains() or (setting.is_opaque and step.goal.text != "="):
            return False
        if step.place or step.premises or not is_bare(step.goal.args[0]):
            return True
        is_short = all(size(fact.value) < 4 for fact in setting.definitions)
        if is_short and not setting.means.equations:
            return False
        return self._claim.cue == DERIVED or self._is_recent(setting)

    def _is_recent(self, setting: Setting) -> bool:
        said = [*setting.definitions, *setting.means.equations]
        return any(0 <= self._step.line - fact.line <= _RECENT for fact in said)

    def _is_evidence(self, repair: Repair, setting: Setting) -> bool:
        step = self._step
        if self._claim.cue == DERIVED or step.place or step.goal.text not in ("=", "~="):
            return True
        if is_bare(step.goal.args[0]) and any(
            fact.tree == repair.step.goal for fact in self._claim.facts
        ):
            return False  # A variant of an earlier definition.
        # Where the symbols have fixed values, some number fits almost anything.
        is_fixed = setting.means.equations or (setting.definitions and not letters(setting.goal))
        return not is_fixed or (self._is_recent(setting) and repair.rank <= 1)

    def _looks_true(self, step: Step) -> bool:
        with suppress(Untranslatable):
            return bool(self._setting(step, Means(True, False)).looks_true)
        return False
