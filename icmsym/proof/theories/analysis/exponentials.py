"""What the search is told of exp, log and real powers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import whole
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.cases import on_relation
from icmsym.proof.tactics.citing import discharged, instances_of, with_instances
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.formulas import as_rules
from icmsym.proof.tactics.signs import facts, sign
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.theory import Method, Prove, Theory
from icmsym.proof.tactics.tidying import normal

from .bounds import decimals
from .elementary import by_analysis
from .inequalities import Means
from .laws import is_root, raised_root
from .pade import HIGHEST_ORDER
from .samples import ELEMENTARY, Sample
from .shapes import TRANSCENDENTAL, is_transcendental
from .witnesses import suspects

_EFFORT, _SIDE_EFFORT = 15_000, 1_000
_ROUNDS = [
    Means(0, 1), Means(0, 5), Means(1, 1), Means(2, 1), Means(0, HIGHEST_ORDER), Means(3, 1),
    Means(2, HIGHEST_ORDER), Means(5, 5), Means(8, 1),
]  # fmt: skip


class Exponentials(Theory):
    symbols = TRANSCENDENTAL

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        match atom.op, atom.args:
            case "exp", (Term(op="log", args=(inside,)),):
                return context.use("exp-log", x=inside)
            case "log", (Term(op="exp", args=(inside,)),):
                return context.use("log-exp", x=inside)
            case "exp", (zero,) if zero is ZERO:
                return algebra.compute(relate(atom, "=", ONE))
            case "log", (one,) if one is ONE:
                return algebra.compute(relate(atom, "=", ZERO))
            case "power", (base, power) if not context.may_show(whole(power) > 0):
                if context.may_show(base > 0):
                    return context.use("real-power", x=base, y=power)
                if base is ZERO and context.may_show(power > 0):
                    return context.use("power-of-zero", y=power)
        return None

    def facts_about(self, context: Context, atom: Term) -> Iterable[Theorem]:
        found: list[Theorem] = []
        with suppress(NotShown, KernelError):  # The first lemmas are proved without the later ones.
            found.extend(_facts(context, atom) if atom.op != "power" else ())
        return found

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        if is_formula(goal) or goal.left is goal.right:
            return None
        term = normal(context, gap_of(goal)).conclusion.right
        near = (gap for h in context.hypotheses if (gap := gap_of(h)).free & term.free)
        if all(part.operations.isdisjoint(["exp", "log"]) for part in (term, *near)):
            return None
        return by_analysis(
            context, goal, _ROUNDS[:3], min(_SIDE_EFFORT, context.attempt.effort // 2)
        )

    def shortcuts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if not (gap := gap_of(goal)).free and is_transcendental(gap):
            yield partial(algebra.compute, goal)

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if is_formula(goal):
            return
        term = normal(context, gap_of(goal)).conclusion.right
        for base, power in (t.args for t in subterms([term]) if t.op == "power" and t.is_closed):
            if not context.may_show(whole(power) > 0) and context.may_show(base >= 0):
                yield partial(on_relation, context, goal, base > 0, prove, prove)
                return
        if not _has_only_whole_powers(context, term):
            yield partial(_with_citations, context, goal, term)

    def last_resorts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        term = normal(context, gap_of(goal)).conclusion.right
        if not is_formula(goal) and _has_only_whole_powers(context, term):
            yield partial(_with_citations, context, goal, term)

    def suspects(
        self, given: Sequence[Relation], goal: Relation, *, thoroughly: bool
    ) -> Iterable[Point]:
        return suspects(given, goal, thoroughly=thoroughly)


def _has_only_whole_powers(context: Context, term: Term) -> bool:
    """Induction is then the likelier way."""
    terms = [term, *map(term_of, facts(context))]
    return all({"exp", "log"}.isdisjoint(t.operations) for t in terms) and all(
        context.may_show(whole(t.args[1]) > 0)
        for t in subterms(terms)
        if t.op == "power" and t.is_closed
    )


def _facts(context: Context, atom: Term) -> Iterator[Theorem]:
    """Each is about the atom alone, so that it draws the atom into no other question."""
    inside = atom.args[0]
    if atom.op == "exp":
        yield context.use("exp-positive", x=atom.args[0])
    if not atom.free and atom.operations <= ELEMENTARY:
        for bound in islice(decimals(atom), 2, 4):
            yield algebra.compute(
                relate(bound.gap, ">" if Sample({}).value(bound.gap) > 0 else "<", 0)
            )
    centre = ZERO if atom.op == "exp" else ONE
    known = sign(context, inside if atom.op == "exp" else inside - ONE)
    if known and (op := known.conclusion.op) not in ("=", "!="):
        low, high = (centre, inside) if op[0] == ">" else (inside, centre)
        yield context.use(f"{atom.op}-rises" + ("-weak" if "=" in op else ""), x=low, y=high)
    if is_root(atom):
        yield raised_root(context, atom)


def _with_citations(context: Context, goal: Relation, term: Term) -> Theorem:
    rules = (rule for lemma in context.lemmas for rule in as_rules(lemma))
    cited = [
        i for rule in rules for i in instances_of(context, rule, [goal.left, goal.right, term])
    ]
    found = by_analysis(with_instances(context, cited), goal, _ROUNDS, _EFFORT)
    context.attempt.methods.append("laws and bounds of exp and log")
    return discharged(context, found, cited)
