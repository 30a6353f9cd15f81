"""What an author is told of a goal that was neither proved nor refuted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from icmsym.base.errors import shortened
from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.kernel.terms import KernelError, Relation, Term, relate
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.proof.prover.given import NotShown
from icmsym.proof.tactics import search
from icmsym.proof.tactics.citing import candidates
from icmsym.proof.tactics.context import Context, Lemma, OutOfEffort
from icmsym.proof.tactics.side_goals import prepare
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.tidying import normal

from .ruling import NOTHING_FOUND

_IN_WORDS = {
    "induction": "the induction hypothesis",
    "definition": "the definition of the model",
    "hypothesis": "a hypothesis",
}
_MOST_LAWS, _MOST_LACKING, _FEWEST_SAMPLES = 3, 3, 2


def why_not(context: Context, goal: Relation, left_over: Relation) -> str:
    """From the search that has just failed."""
    attempt = context.attempt
    cited = {lemma.name for lemma in context.lemmas}
    missing = [m for m in attempt.missing if m.lemma in cited and m.lemma not in attempt.found]
    if missing:
        nearest = max(missing, key=lambda m: m.shown_before)
        return f"{in_words(nearest.lemma)} needs {short(nearest.hypothesis)}, which was not shown"
    if left_over != goal:
        is_defined = left_over.left is left_over.right
        wanted = f"{short(left_over.left)} is defined" if is_defined else short(left_over)
        return f"it was not shown that {wanted}"
    if unfit := [name for name in cited - attempt.found if name not in _IN_WORDS]:
        return f"no instance of {min(unfit)} fits; give one, as in by {min(unfit)}(x = a)"
    return NOTHING_FOUND


def at_hand(context: Context) -> tuple[str, ...]:
    return tuple(f"at hand: {short(fact.conclusion)}" for fact in context.theorems)


def on_goal(
    context: Context, goal: Relation, laws: Sequence[Lemma], samples: int
) -> tuple[str, ...]:
    """`samples` is the number of points at which it was evaluated. It held at each."""
    lines = list(at_hand(context))
    start = Context(context.attempt, context.hypotheses, context.theorems)
    near: list[tuple[str, list[Relation]]] = []
    with suppress(OutOfEffort, KernelError, NotShown, RecursionError):
        for law in () if is_formula(goal) else laws:
            if lacking := min(_lacking(start, goal, law), key=len, default=None):
                near.append((law.name, lacking))
    for name, lacking in sorted(near, key=lambda entry: len(entry[1]))[:_MOST_LAWS]:
        needs = shortened(", ".join(plain_conditions(lacking, goal)), 200)
        lines.append(f"{name} would give it, but needs {needs}")
    if samples >= _FEWEST_SAMPLES:
        lines.append(f"it held at all {samples} points that were sampled, which is no proof")
    return tuple(lines)


def _lacking(context: Context, goal: Relation, law: Lemma) -> Iterator[list[Relation]]:
    """For each instance that would settle the goal, those of its hypotheses that are open."""
    prepare(context)
    forms = [goal.left, goal.right, normal(context, gap_of(goal)).conclusion.right]
    for hypotheses, conclusion, _ in candidates(context, law, forms):
        lacking = [h for h in hypotheses if not context.may_show(h)]
        if not 0 < len(lacking) <= _MOST_LACKING:
            continue
        if any(context.may_show(relate(h.left, OPPOSITE[h.op], h.right)) for h in lacking):
            continue
        with suppress(NotShown):
            search.solve(context.also(*lacking, conclusion), goal)
            yield lacking


def in_words(name: str) -> str:
    return _IN_WORDS.get(name, name)


def short(value: Relation | Term) -> str:
    return shortened(plain(value), 200)
