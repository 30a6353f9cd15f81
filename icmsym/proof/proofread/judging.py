"""The verdict on a display. Floats say what is worth asking, and the kernel answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from icmsym.proof.language.syntax import COMPARISONS, Node

from .doubting import Suspicion, suspicion
from .exact import hypotheses_of_proof
from .prose import DEFINED, DERIVED, IMPOSED
from .reading import Claim
from .report import ASSUMED, PROVED, SUSPECT, UNKNOWN, Judgement
from .said import DEFINITION, EQUATION, Fact, is_name
from .sampling import Sampler
from .setting import Means, Setting
from .steps import Step, as_rounded, steps_of
from .translation import PI, Untranslatable
from .trees import has, letters, shown

_MOST_EQUATIONS = 8


class _Screened(NamedTuple):
    claim: Claim
    step: Step
    hopes: list[Setting]
    is_claimed: bool


def judge(claims: Sequence[Claim], *, takes_positives: bool) -> Judgement:
    def doubt(claim: Claim, step: Step, steps: Sequence[Step]) -> Suspicion | None:
        def is_provable(mended: Step) -> bool:
            return any(map(_proof, _hopes(claim, mended, takes_positives=takes_positives)[:2]))

        return suspicion(claim, step, steps, is_provable, takes_positives=takes_positives)

    screened: list[_Screened] = []
    hints: dict[Step, str] = {}
    for claim in claims:
        steps = [*steps_of(claim.tree)]
        for step in steps:
            is_laid_down = _is_laid_down(claim, step)
            hopes = [] if is_laid_down else _hopes(claim, step, takes_positives=takes_positives)
            is_claimed = not is_laid_down and _is_claimed(claim, step)
            if not is_laid_down and not any(hope.looks_true for hope in hopes):
                found = doubt(claim, step, steps)
                if found and found.answer:
                    return _suspect(step, found)
                if found:
                    hints[step], is_claimed = found.reason, True
            screened.append(_Screened(claim, step, hopes, is_claimed))
    for one in screened:
        if one.is_claimed and not one.hopes:
            return _open(one.step, hints.get(one.step) or _why_hopeless(one.step))
    uses: dict[str, None] = {}
    is_proved: dict[Claim, bool] = {}
    doubtful = []
    for claim, step, hopes, is_claimed in screened:
        if (used := next(filter(None, map(_proof, hopes[:2])), None)) is not None:
            uses |= dict.fromkeys(used)
            is_proved[claim] = True
        elif is_claimed:
            found = doubt(claim, step, [step])
            if found and found.answer:
                return _suspect(step, found)
            is_likely = any(hope.looks_true for hope in hopes)
            return _open(step, "it holds at samples, but " * is_likely + "no proof was found")
        elif step.place and _has_head(step):
            is_proved[claim] = False  # That two names agree says nothing of their value.
        elif step.links == 1 and not _is_laid_down(claim, step) and not _is_new(claim, step):
            doubtful.append(step)
    if not any(is_proved.values()):
        return Judgement(ASSUMED, _what_it_says(screened))
    if doubtful:
        return _open(doubtful[0], "it may be a claim, as the other rows are")
    named = ", ".join(filter(None, uses))
    return Judgement(PROVED, f"using {named}" if named else "it needs no hypothesis")


def _is_new(claim: Claim, step: Step) -> bool:
    """Whether it defines a name of which no equation has spoken."""
    if not _has_head(step):
        return False
    said = (fact for fact in claim.facts if fact.kind in (DEFINITION, EQUATION))
    return not any(step.goal.args[0] in fact.tree.walk() for fact in said)


def _suspect(step: Step, found: Suspicion) -> Judgement:
    return Judgement(SUSPECT, f"{_row(step)} {found.reason}", step.line, found.answer, found.repair)


def _open(step: Step, why: str) -> Judgement:
    return Judgement(UNKNOWN, f"{_row(step)} is not decided: {why}", step.line)


def _row(step: Step) -> str:
    text = str(step)
    return f"{text if len(text) < 200 else text[:197] + '...'} (line {step.line})"


def _why_hopeless(step: Step) -> str:
    if step.is_comparison and step.goal.text not in set(COMPARISONS) - {"~="}:
        return f"the sign {step.goal.text} has no exact meaning here"
    return "it does not follow from what was read"


def _what_it_says(screened: Sequence[_Screened]) -> str:
    if not screened:
        return "it claims nothing"
    heads = [one.step.goal.args[0] for one in screened if _has_head(one.step)]
    if len(heads) < len(screened):
        return "it constrains its symbols"
    return f"it defines {', '.join(dict.fromkeys(map(shown, heads)))}"


def _has_head(step: Step) -> bool:
    """Whether it says what a name at the head of a chain stands for."""
    if step.is_behind_work or step.premises or not step.is_comparison or step.goal.text != "=":
        return False
    head, value = step.goal.args
    if head.op == "notation" and head.text == "diff":
        return _has_head(step.edited(head, head.args[0]))
    if head.op == "notation" and is_name(head):
        # E[(X - c)^2] = E[X^2] - ... works a mean out.
        means = [n for n in value.walk() if n.op == "notation" and is_name(n)]
        return letters(head).isdisjoint(letters(*means)) or has([value], "bind", "unknown")
    return is_name(head)


def _is_laid_down(claim: Claim, step: Step) -> bool:
    """Then nothing is asked of it."""
    if claim.is_denied:
        return True
    is_own = not step.place and not step.premises and claim.cue == DEFINED
    return is_own and (_has_head(step) or (step.is_comparison and is_name(step.goal.args[0])))


def _is_claimed(claim: Claim, step: Step) -> bool:
    """Otherwise it is taken as said, unless it is proved or looks like a slip."""
    if step.place and _has_head(step):
        return False
    if step.premises or (step.place and step.place < step.links - 1):
        return True
    if not letters(step.goal) and not has([step.goal], "unknown", "call"):
        return True
    if step.place:
        *_, last = step.goal.args
        is_new_name = last.op == "name" and not any(last.text in f.symbols for f in claim.facts)
        is_new_name &= last.text not in letters(*claim.tree.args[:-1]) and step.goal.text == "="
        return not is_new_name and not (claim.cue == IMPOSED and not letters(last))
    if _has_head(step):
        head = step.goal.args[0]
        if _is_worked_out(head, claim.facts):
            return claim.cue != IMPOSED
        return claim.is_theorem and step.links == 1
    if step.links > 1:
        return claim.cue not in (IMPOSED, DEFINED) or step.goal.text == "="
    if claim.cue in (IMPOSED, DEFINED) or claim.is_solving:
        return False
    is_equation = step.is_comparison and step.goal.text == "="
    return (
        not is_equation
        or claim.cue == DERIVED
        or claim.is_theorem
        or claim.is_universal
        or (has([step.goal], "bind", "unknown"))
    )


def _is_worked_out(head: Node, facts: Sequence[Fact]) -> bool:
    """f(2) and dV/dr are no new names once f and V are defined."""
    is_derivative = head.text == "diff"
    stem = head.args[0].text if is_derivative else head.text
    for fact in (fact for fact in facts if fact.kind == DEFINITION and not fact.is_stale):
        is_same = fact.head.op in ("name", "call") and fact.head.text == stem
        if is_same and (is_derivative or (fact.parameters and fact.head != head)):
            return not has([fact.value], "unknown")
    return False


def _hopes(claim: Claim, step: Step, *, takes_positives: bool) -> list[Setting]:
    """The settings in which a proof is worth a try, the most modest first."""
    found: list[Setting] = []
    seen: set[tuple[Node, ...]] = set()
    for setting in _settings(claim, step, takes_positives=takes_positives):
        if (key := (setting.goal, *setting.given)) in seen:
            continue
        seen.add(key)
        if not _is_worth_a_try(setting):
            continue
        if takes_positives and not _holds_for_any_signs(setting):
            setting = Setting(
                setting.step, claim.facts, setting.means._replace(takes_positives=True)
            )
        found.append(setting)
        if setting.looks_true:
            return found[::-1]
    return found


def _is_worth_a_try(setting: Setting) -> bool:
    if not setting.is_opaque:
        return setting.looks_true is not False
    goal = setting.goal
    if not setting.looks_true or (PI in letters(goal) and has([goal], "infinity")):
        return False  # To the prover, pi is only some number near 3.1416.
    # An inequality between unknowns often holds at a few points by chance.
    return goal.text == "=" or setting.sampler.looks_true(goal, 40) is True


def _holds_for_any_signs(setting: Setting) -> bool:
    if setting.goal.text == "=":
        return True
    wide = Sampler([*setting.given], setting.goal, setting.bets, is_wide=True)
    is_polynomial = not any("/" in n.text or n.text == "sqrt" for n in setting.goal.walk())
    return is_polynomial and bool(wide.looks_true(setting.goal, 40))


def _settings(claim: Claim, step: Step, *, takes_positives: bool) -> Iterator[Setting]:
    rounded = as_rounded(step.goal)
    if step.goal.text == "~=" and not rounded:
        return
    exact = [] if step.goal.text == "~=" else [step]
    with suppress(Untranslatable):
        for one in exact + ([step._replace(goal=rounded)] if rounded else []):
            has_more = has([one.goal], "bind", "notation")
            for has_definitions in (False, True):
                for is_coarse in (True, False)[: 1 + (has_more or has_definitions)]:
                    yield Setting(one, claim.facts, Means(has_definitions, is_coarse))
        for one in exact:
            yield from _with_equations(claim, one, takes_positives=takes_positives)


def _with_equations(claim: Claim, step: Step, *, takes_positives: bool) -> Iterator[Setting]:
    """The fewest earlier equations with which it looks true."""
    equations = [fact for fact in claim.facts if fact.kind == EQUATION][-_MOST_EQUATIONS:]
    if not equations or (claim.cue == IMPOSED and not step.place and step.goal.text == "="):
        return
    definitions = [fact for fact in claim.facts if fact.kind == DEFINITION]
    choices = [Means(), Means(True, has_functions=False), Means(True)]
    for means in choices[: 1 + bool(definitions) + any(f.parameters for f in definitions)]:
        means = means._replace(takes_positives=takes_positives and step.goal.text != "=")

        def using(some: Sequence[Fact], means: Means = means) -> Setting:
            return Setting(step, claim.facts, means._replace(equations=tuple(some)))

        some = equations
        while some and (setting := using(some)).looks_true is None:
            some = some[(len(some) + 1) // 2 :]
        if some and setting.looks_true:
            for fact in list(some):
                if (fewer := using([f for f in some if f is not fact])).looks_true:
                    some, setting = list(fewer.means.equations), fewer
            yield setting


def _proof(setting: Setting) -> list[str] | None:
    """What it uses, in words."""
    setting.suppose_convergence()
    if (used := hypotheses_of_proof(setting, setting.goal)) is None:
        return None
    bets = ", ".join(sorted(setting.bets - setting.unknowns.keys()))
    finite = f"{bets} random with finitely many values" * bool(bets)
    return [*map(str, setting.definitions), *(setting.given[tree] for tree in used), finite]
