"""What the search is told of limits, series and integrals."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from icmsym.proof.derived.connectives import FALSE, refuting
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import (
    SIGNS,
    VARIABLE,
    KernelError,
    Relation,
    Term,
    as_term,
    fold,
    relate,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Context, Lemma, OutOfEffort
from icmsym.proof.tactics.counting import counters, on_integer
from icmsym.proof.tactics.search import solve
from icmsym.proof.tactics.signs import facts
from icmsym.proof.tactics.steps import gap_of, then
from icmsym.proof.tactics.theory import Method, Prove, Theory
from icmsym.proof.tactics.tidying import Undecided, canonical, normal

from .approaches import LIMITS, limit
from .enclosures import Enclosure, of_integral, of_series
from .integrals import integral, is_defined
from .outcomes import LIMITING, in_both_cases, settled, value_of
from .series import series

_EFFORT, _MOST_CASES = 40_000, 6
_AT_WORK = "at work"
_ENCLOSING = {"integral": of_integral, "series": of_series}
_STRICT_WAYS = {"<": "<", "<=": "<", ">": ">", ">=": ">", "!=": "<>", "=": ""}


class Limits(Theory):
    symbols = LIMITING

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        found = outcome(context, atom)
        value = value_of(found) if found else None
        if value is None or atom in subterms([value]):
            return None
        context.attempt.rewritten.add(_reason(atom))
        return found

    def facts_about(self, context: Context, atom: Term) -> Iterable[Theorem]:
        """What is assumed of a term without a value is absurd."""
        if (supposed := context.known(relate(atom, "=", atom))) is None:
            return []
        found = outcome(context, atom)
        return [tautology(FALSE, found, supposed)] if found and value_of(found) is None else []

    def shortcuts(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if goal.left.op == "not" and (denied := goal.left.args[0]).op in SIGNS:
            for left, _, right in conditions(*denied.args):
                if left is right and left.op in LIMITING:
                    yield partial(_for_lack_of_value, context, denied, left)

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        is_definedness = goal.left is goal.right and goal.left.op == "integral"
        return is_defined(context, goal.left) if is_definedness else None

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        if is_formula(goal):
            return
        tidy = normal(context, gap_of(goal)).conclusion.right
        atoms = [t for t in subterms([tidy]) if t.op in LIMITING and t.is_closed]
        if atoms and not any(atom.free for atom in atoms):
            yield from _by_bounds(context, goal, relate(tidy, goal.op, 0), atoms, prove)
        if goal.op == "=" and goal.left in atoms and len(context.given) == len(context.hypotheses):
            for name in counters(context, [goal])[:1]:
                step = partial(_from_the_last, name, prove)
                yield partial(on_integer, context, goal, name, prove, step)


def _reason(atom: Term) -> str:
    kind = "limits" if atom.op in LIMITS else "series" if atom.op == "series" else "integrals"
    return f"the laws of {kind}"


def _from_the_last(
    name: Term, prove: Prove, context: Context, goal: Relation, hypothesis: Lemma
) -> Theorem:
    """As a fact, the last case is at hand for integration by parts."""
    return prove(context.also(theorems=[context.settle(hypothesis.theorem())]), goal)


def _by_bounds(
    context: Context, goal: Relation, tidy: Relation, atoms: list[Term], prove: Prove
) -> Iterator[Method]:
    """The widest bounds that seem to do."""

    def proved(chosen: Sequence[Enclosure]) -> Theorem:
        bounds = [bound for enclosure in chosen for bound in enclosure.proof(prove)]
        shown = solve(context.also(theorems=bounds), goal, to_the_end=True)
        context.attempt.methods.append("bounds on what has no closed form")
        return shown

    if not all(atom.op in _ENCLOSING for atom in atoms):
        return
    for chosen in zip(*(_ENCLOSING[atom.op](context, atom) for atom in atoms), strict=False):
        corners = (
            dict(zip(atoms, map(as_term, ends), strict=True))
            for ends in product(*(e[:2] for e in chosen))
        )
        gaps = [fold(tidy.left, Term.with_args, done=corner) for corner in corners]
        if (
            tidy.left.free
            or any(
                all(holds(relate(gap, op, 0), {}) for gap in gaps) for op in _STRICT_WAYS[tidy.op]
            )
            or goal.left is goal.right
        ):
            yield partial(proved, chosen)
            if not tidy.left.free:
                return


def _for_lack_of_value(context: Context, comparison: Term, atom: Term) -> Theorem:
    if (found := outcome(context, atom)) is None or value_of(found) is not None:
        raise NotShown(relate(atom, "=", atom))
    supposed = logic.assume(relate(comparison.args[0], comparison.op, comparison.args[1]))
    has_value = logic.side_conditions(supposed, logic.assume(relate(atom, "=", atom)))
    context.attempt.used.append(_reason(atom))
    return refuting(comparison, tautology(FALSE, has_value, found))


def outcome(context: Context, atom: Term) -> Theorem | None:
    """It has an effort of its own, and a tenth of that counts."""
    body, attempt = atom.args[0].args[0], context.attempt
    facts(context)
    # The contexts that the work opens tidy the same facts again, and must not start on them.
    if _AT_WORK in attempt.worked_out or (body.op == "apply" and body.args[1] is VARIABLE):
        return None
    effort, attempt.effort = attempt.effort, attempt.effort + _EFFORT
    attempt.worked_out[_AT_WORK] = None
    try:
        return _work_out(context, atom)
    except Undecided as error:
        context.waiting[truth(error.relation)] = None
    except (NotShown, KernelError):
        return None
    finally:
        del attempt.worked_out[_AT_WORK]
        attempt.effort = effort - (effort + _EFFORT - attempt.effort) // 10
    return None


def _work_out(context: Context, atom: Term, cases: int = _MOST_CASES) -> Theorem:
    known, key = context.attempt.worked_out, (atom, *context.hypotheses, *context.theorems)
    latest = known.get(atom)
    if latest and not latest.suppositions and latest.hypotheses <= context.hypotheses.keys():
        return latest
    if key not in known:
        known[key] = None
        try:
            known[key] = known[atom] = _afresh(context, atom, cases)
        except (Undecided, OutOfEffort):
            del known[key]
            raise
    if (found := known[key]) is None:
        raise NotShown(relate(atom, "=", atom))
    return found


def _afresh(context: Context, atom: Term, cases: int) -> Theorem:
    method = limit if atom.op in LIMITS else series if atom.op == "series" else integral
    try:
        found = settled(context, method(context, atom, partial(_work_out, cases=cases)))
    except Undecided as error:
        relation = error.relation
        if not cases or is_formula(relation) or not (relation.left - relation.right).free:
            raise NotShown(relation) from None
        return in_both_cases(context, atom, relation, partial(_work_out, cases=cases - 1))
    if (value := value_of(found)) is not None and LIMITING.isdisjoint(value.operations):
        with suppress(NotShown):
            return context.settle(then(found, canonical(context, value)))
    return found
