"""What an author is told of a goal that was neither proved nor refuted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from icmsym.base.errors import shortened
from icmsym.proof.derived.connectives import OPPOSITE
from icmsym.proof.kernel.terms import KernelError, Relation, Term, relate
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.proof.language.problem import variables_of
from icmsym.proof.prover.formulas import PIECEWISE, pieces
from icmsym.proof.prover.polynomials import linear_form
from icmsym.proof.prover.signs.goal import NotShown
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
NO_POINT = (
    "no point was found that satisfies the hypotheses, nor a contradiction among them; "
    "check that they can all hold, and drop those that the statement does not need"
)
_MANY_VARIABLES, _MANY_PIECES = 5, 3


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


def undecided(statement: Relation, missing: Relation, hypotheses: Sequence[Relation]) -> str:
    """`missing` is the statement, or a condition for it to be defined."""
    if missing != statement:
        return (
            f"it is defined only where {short(missing)}, which was neither proved nor refuted; "
            "add that as a hypothesis if you mean it"
        )
    return f"{NOTHING_FOUND}: {_obstacle(statement, hypotheses)}"


def _obstacle(statement: Relation, hypotheses: Sequence[Relation]) -> str:
    """What most likely made the search too long or too weak, and the way round it."""
    terms = sides([statement, *hypotheses])
    count = len(variables_of([statement, *hypotheses]))
    rough = pieces([term for term in terms if not PIECEWISE.isdisjoint(term.operations)])
    curved = [h for h in hypotheses if h.op == "=" and linear_form(h.left - h.right) is None]
    if len(rough) >= _MANY_PIECES:
        return (
            f"each of its {len(rough)} roots, absolute values and extremes adds a variable or a "
            "case; bound them one at a time, in the steps of a derivation"
        )
    if curved:
        return (
            f"the equation {short(curved[0])} is not linear; try a substitution that satisfies "
            "it, or a form of the statement that does not need it"
        )
    if count >= _MANY_VARIABLES:
        return (
            f"with {count} variables the polynomials grow long; order variables that play the "
            "same part, give some a value, or split it into the steps of a derivation"
        )
    return (
        "it may be tight, or nearly so, at points that the search cannot place exactly; "
        "allow some slack, narrow the domain, or split it into the steps of a derivation"
    )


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
