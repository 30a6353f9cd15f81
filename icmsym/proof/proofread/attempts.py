"""The settings in which a step may be proved. Floats say which are worth the kernel's time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE

from .exact import hypotheses_of_proof
from .expansion import TooLong
from .gaussians import gaussian
from .prose import IMPOSED
from .randomness import is_mean
from .reading import Claim
from .said import BOUND, DEFINITION, DISTRIBUTION, EQUATION, Fact, is_special_value
from .sampling import Sampler
from .setting import BY_LAWS, OUTCOMES, TERMS, Means, Setting
from .steps import Step, as_rounded
from .translation import Untranslatable
from .trees import compared, has, symbols

_MOST_EQUATIONS, _MOST_PROOFS = 10, 3


class Proof(NamedTuple):
    """`uses` are the hypotheses, in words. It `is_repeat` if the step only restates its one."""

    uses: list[str]
    is_repeat: bool = False


class Attempts:
    """`hopes` are the first settings that are worth a try, the likeliest first."""

    def __init__(self, claim: Claim, step: Step, *, takes_positives: bool) -> None:
        self._claim, self._step, self._takes_positives = claim, step, takes_positives
        self._later = self._worth_a_try()
        self.hopes: list[Setting] = []
        for setting in self._later:
            self.hopes.insert(0, setting)
            if setting.looks_true:
                break

    @property
    def looks_true(self) -> bool:
        return any(hope.looks_true for hope in self.hopes)

    def proof(self) -> Proof | None:
        later = (setting for setting in self._later if setting.looks_true)
        repeat = None
        for setting in islice(chain(self.hopes[:2], later), _MOST_PROOFS):
            if (found := _proof(setting)) and not found.is_repeat:
                return found
            if found and self._step.links > 1:
                return found
            repeat = repeat or found
        return repeat

    def _worth_a_try(self) -> Iterator[Setting]:
        seen: set[tuple[Node, ...]] = set()
        for setting in self._settings():
            if (key := (setting.goal, *setting.given)) in seen:
                continue
            seen.add(key)
            if not _is_worth_a_try(setting):
                continue
            if self._takes_positives and not _holds_for_any_signs(setting):
                yield setting.by(takes_positives=True)
            else:
                yield setting

    def _setting(self, step: Step, means: Means) -> Iterator[Setting]:
        """None, if the means do not apply."""
        try:
            setting = Setting(step, self._claim.facts, means)
        except Untranslatable:
            return
        yield setting

    def _settings(self) -> Iterator[Setting]:
        step, facts = self._step, self._claim.facts
        rounded = as_rounded(step.goal)
        exact = [] if step.goal.text == "~=" else [step]
        # What has a density has not finitely many values.
        has_bets = not any(fact.kind == DISTRIBUTION for fact in facts)
        is_weak = step.goal.text in ("=", "<=", ">=")
        for one in exact + ([step._replace(goal=rounded)] if rounded else []):
            yield from self._setting(one, Means())
            if is_weak and has([one.goal], "infinity"):
                yield from self._term_by_term(one)
            yield from self._setting(one, Means(False, False, has_bets=has_bets))
            if any(fact.kind == DEFINITION and not symbols(fact.value) for fact in facts):
                yield from self._setting(one, Means(True, has_values=False))
            yield from self._setting(one, Means(True))
            yield from self._setting(one, Means(True, False, has_bets=has_bets))
            yield from self._setting(one, BY_LAWS._replace(is_coarse=True, has_distributions=False))
            yield from self._setting(one, BY_LAWS._replace(has_distributions=False))
            yield from self._setting(one, BY_LAWS)
        for one in exact:
            if is_weak:
                yield from self._setting(one, Means(True, termwise=OUTCOMES))
                yield from self._term_by_term(one)
            if any(fact.original for fact in facts):
                yield from self._setting(one, Means(True, False, has_bets=False, is_original=True))
            yield from self._with_equations(one)
            if any(node.text == "sqrt" for node in one.goal.walk()):
                yield from self._setting(one, Means(True, False, has_positive_roots=True))

    def _term_by_term(self, step: Step) -> Iterator[Setting]:
        """Not where the sums are seen to diverge."""
        for setting in self._setting(step, BY_LAWS._replace(termwise=TERMS)):
            whole = setting.by(termwise="")
            whole.suppose_convergence()
            if whole.is_opaque or whole.looks_true:
                yield setting

    def _with_equations(self, step: Step) -> Iterator[Setting]:
        claim = self._claim
        if claim.cue == IMPOSED and not step.place and step.goal.text == "=":
            return
        equations = [fact for fact in claim.facts if _may_serve(fact)][::-1][:_MOST_EQUATIONS]
        definitions = [fact for fact in claim.facts if fact.kind == DEFINITION]
        has_means = any(map(is_mean, step.goal.walk()))
        choices = [
            Means(),
            *[Means(True, has_functions=False)] * bool(definitions),
            *[Means(True)] * any(fact.parameters for fact in definitions),
            *[Means(True, False, has_bets=False)] * has([step.goal], "bind"),
            *[BY_LAWS] * has_means,
            *[Means(True, False)] * (has_means and not has([step.goal], "bind")),
            *[BY_LAWS._replace(termwise=TERMS)] * has([step.goal], "bind"),
        ]
        for means in choices if equations else ():
            means = means._replace(takes_positives=self._takes_positives and step.goal.text != "=")
            for whole in self._setting(step, means._replace(equations=tuple(equations))):
                if some := _fewest(whole):
                    yield whole.by(equations=some)


def _may_serve(fact: Fact) -> bool:
    """What is said of the built-in p, q and g is an identity, and slow to work out at samples."""
    is_built_in = any(n.op == "notation" and n.text in ("p", "q", "g") for n in fact.tree.walk())
    return (fact.kind in (EQUATION, BOUND) or is_special_value(fact)) and not is_built_in


def _fewest(setting: Setting) -> tuple[Fact, ...]:
    """Equations with which it looks true, less the idle ones."""

    def looks_true(facts: Sequence[Fact]) -> bool | None:
        return setting.sampler_with(facts).looks_true(setting.goal)

    def enough(bearing: Sequence[Fact]) -> list[Fact]:
        """Those of one line, or else the latest that agree with each other."""
        for _, group in groupby(bearing, attrgetter("line")):
            if len(together := [*group]) > 1 and looks_true(together):
                return together
        found: list[Fact] = []
        for fact in bearing:
            if verdict := looks_true([*found, fact]):
                return [*found, fact]
            found += [fact] * (verdict is not None)
        return []

    if not (bearing := setting.bearing()) or setting.sampler_with([]).looks_true(setting.goal, 40):
        return ()
    chosen = enough(bearing)
    for fact in chosen[::-1] if chosen[1:] else ():
        if (fewer := [other for other in chosen if other is not fact]) and looks_true(fewer):
            chosen = fewer
    return tuple(chosen[::-1])


def _is_worth_a_try(setting: Setting) -> bool:
    if _is_trivial(setting):
        return True
    if any(map(_is_gaussian, setting.goal.walk())):
        return False
    if not setting.is_opaque:
        return setting.looks_true is not False
    if not setting.looks_true:
        return False
    # An inequality between unknowns often holds at a few points by chance.
    return setting.goal.text == "=" or setting.sampler.looks_true(setting.goal, 40) is True


def _is_gaussian(node: Node) -> bool:
    """The kernel has no pi, and would spend its time in vain."""
    with suppress(TooLong):
        return gaussian(node) is not None
    return False


def _holds_for_any_signs(setting: Setting) -> bool:
    if setting.goal.text == "=":
        return True
    wide = Sampler([*setting.given], setting.goal, setting.bets, is_wide=True)
    is_polynomial = not any("/" in n.text or n.text == "sqrt" for n in setting.goal.walk())
    return is_polynomial and bool(wide.looks_true(setting.goal, 40))


def _is_trivial(setting: Setting) -> bool:
    goal = setting.goal
    return goal.op == "chain" and goal.text == "=" and goal.args[0] == goal.args[1]


def _proof(setting: Setting) -> Proof | None:
    said = [*map(str, setting.definitions), *setting.laws]
    if _is_trivial(setting) and said and len(setting.definitions) + bool(setting.laws) == 1:
        return Proof([*said, *filter(None, setting.needed)], is_repeat=True)
    setting.suppose_convergence()
    if (used := hypotheses_of_proof(setting, setting.goal)) is None:
        return None
    bets = ", ".join(sorted(setting.bets - setting.unknowns.keys()))
    uses = [*said, *setting.needed, *(setting.given[tree] for tree in used)]
    uses.append(f"{bets} random with finitely many values" * bool(bets))
    is_repeat = any(_restates(setting.goal, tree) for tree in used if setting.given[tree])
    is_repeat &= len(said) < 2 and not (
        setting.laws or any(f.parameters for f in setting.definitions)
    )
    return Proof([*filter(None, uses)], is_repeat or _is_case_of_law(setting))


def _is_case_of_law(setting: Setting) -> bool:
    """Whether the laws state the value of the whole left side, and nothing is left to work out."""
    step, means = setting.step, setting.means
    if step.links > 1 or setting.definitions or not (step.is_comparison and setting.laws):
        return False
    left, right = step.goal.args
    is_simple = left.text == CHANCE and len(left.args[0].signs) == 1
    is_whole = (is_simple or left.text == "integral") and not has([right], "bind")
    is_closed = not any(map(is_mean, right.walk())) and not has([setting.goal], "bind")
    return is_whole and is_closed and not (means.termwise or means.equations)


def _restates(goal: Node, hypothesis: Node) -> bool:
    if goal.op != "chain" or hypothesis.op != "chain":
        return goal == hypothesis
    turned = compared(goal.args[1], goal.text.translate({60: ">", 62: "<"}), goal.args[0])
    links = zip(hypothesis.args, hypothesis.signs, hypothesis.args[1:], strict=False)
    return any(compared(*link) in (goal, turned) for link in links)
