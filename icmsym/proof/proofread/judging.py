"""The verdict on a display. Floats say what is worth asking, and the kernel answers."""

from collections.abc import Sequence
from typing import NamedTuple

from icmsym.proof.language.syntax import COMPARISONS, Node

from .attempts import Attempts, Proof
from .doubting import Suspicion, suspicion
from .prose import DEFINED, DERIVED, IMPOSED
from .randomness import is_mean
from .reading import Claim
from .report import ASSUMED, PROVED, SUSPECT, UNKNOWN, Judgement
from .said import DEFINITION, EQUATION, Fact, is_name
from .steps import Step, steps_of
from .trees import has, letters, shown


class _Screened(NamedTuple):
    """It has no `attempts` if it is laid down."""

    claim: Claim
    step: Step
    attempts: Attempts | None
    is_claimed: bool


def judge(claims: Sequence[Claim], *, takes_positives: bool) -> Judgement:
    def doubt(claim: Claim, step: Step, steps: Sequence[Step]) -> Suspicion | None:
        def is_provable(mended: Step) -> bool:
            return Attempts(claim, mended, takes_positives=takes_positives).proof() is not None

        return suspicion(claim, step, steps, is_provable, takes_positives=takes_positives)

    screened: list[_Screened] = []
    hints: dict[Step, str] = {}
    for claim in claims:
        steps = [*steps_of(claim.tree)]
        for step in steps:
            if _is_laid_down(claim, step):
                screened.append(_Screened(claim, step, None, False))
                continue
            attempts = Attempts(claim, step, takes_positives=takes_positives)
            if not attempts.looks_true and (found := doubt(claim, step, steps)):
                if found.answer:
                    return _suspect(step, found)
                hints[step] = found.reason
            screened.append(
                _Screened(claim, step, attempts, step in hints or _is_claimed(claim, step))
            )
    for one in screened:
        if one.is_claimed and not (one.attempts and one.attempts.hopes):
            return _open(one.step, hints.get(one.step) or _why_hopeless(one.step))
    proofs: list[Proof | None] = [None] * len(screened)
    for n in sorted(range(len(screened)), key=lambda n: not screened[n].is_claimed):
        claim, step, tried, is_claimed = screened[n]
        is_head = not is_claimed and not step.place and step.links > 1
        if not (is_head and any(proof and not proof.is_repeat for proof in proofs)):
            proofs[n] = tried.proof() if tried else None
        if tried and is_claimed and not proofs[n]:
            if (found := doubt(claim, step, [step])) and found.answer:
                return _suspect(step, found)
            return _open(
                step, "it holds at samples, but " * tried.looks_true + "no proof was found"
            )
    return _summed_up(screened, proofs)


def _summed_up(screened: Sequence[_Screened], proofs: Sequence[Proof | None]) -> Judgement:
    """Each step that is a claim has a proof. One of them must be more than a repeat."""
    uses: list[str] = []
    is_proved: dict[Claim, bool] = {}
    doubtful, heads = [], []
    for (claim, step, attempts, _), proof in zip(screened, proofs, strict=True):
        if proof:
            uses += [*proof.uses, *claim.guesses]
            is_proved[claim] = is_proved.get(claim, False) or not proof.is_repeat
        elif step.place and _has_head(step):
            uses.append(f"{_row(step)} as it stands")
            is_proved[claim] = False  # That two names agree says nothing of their value.
        elif step.links == 1 and attempts and not _is_new(claim, step):
            doubtful.append(step)
        elif _has_head(step) and step.goal.args[0].op != "name":
            heads.append(f"; it takes {shown(step.goal.args[0])} as a name for the rest")
    named = ", ".join(dict.fromkeys(uses))
    if not any(is_proved.values()):
        is_repeat = bool(proofs) and all(proof and proof.is_repeat for proof in proofs)
        return Judgement(ASSUMED, f"it restates {named}" if is_repeat else _what_it_says(screened))
    if doubtful:
        return _open(doubtful[0], "it may be a claim, as the other rows are")
    reason = f"using {named}" if named else "it needs no hypothesis"
    return Judgement(PROVED, reason + "".join(heads))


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
    if step.place and is_mean(value):
        return False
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
