"""The bookkeeping rules: assuming, discharging, rearranging, substituting, splitting."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .definitions import conditions, defined, spread
from .signs import add_signs, comparison, negate
from .terms import (
    NAMED,
    SIGNS,
    VARIABLE,
    ZERO,
    Relation,
    Term,
    applied,
    fold,
    is_total,
    relate,
    substitute,
)
from .theorem import Inference, Theorem, require, rule, sides, suppositions_of


@rule
def assume(relation: Relation) -> Inference:
    return Inference(relation, hypotheses=[relation])


@rule
def discharge(theorem: Theorem, *lemmas: Theorem) -> Inference:
    """Replace the hypotheses that the lemmas prove by the lemmas' own."""
    left_over = theorem.hypotheses - {lemma.conclusion for lemma in lemmas}
    return Inference(theorem.conclusion, lemmas, left_over, suppositions_of(theorem))


@rule
def side_conditions(theorem: Theorem, goal: Theorem) -> Inference:
    """A theorem's sides are defined, so the goal need not assume what their definedness needs."""
    left, _, right = theorem.conclusion
    left_over = goal.hypotheses - set(conditions(left, right))
    return Inference(goal.conclusion, [theorem], left_over, suppositions_of(goal))


@rule
def restate(theorem: Theorem, goal: Relation) -> Inference:
    """Swap the sides, weaken the comparison, or pass between `a < b` and `a - b < 0`."""
    follows = any(
        (a, b) == (c, d) and known <= wanted
        for a, b, known in _readings(theorem.conclusion)
        for c, d, wanted in _readings(relate(*goal))
    )
    require(follows, "the goal does not restate the theorem")
    return Inference(goal, [theorem])


def _readings(relation: Relation) -> Iterator[tuple[Term, Term, frozenset[int]]]:
    left, op, right = relation
    for a, b, signs in ((left, right, SIGNS[op]), (right, left, negate(SIGNS[op]))):
        yield a, b, signs
        if b is ZERO and a.op == "-":
            yield a.args[0], a.args[1], signs


@rule
def chain(first: Theorem, second: Theorem) -> Inference:
    """From `a < b` and `b <= c`, `a < c`; and likewise for the other comparisons."""
    (a, one, b), (middle, other, c) = first.conclusion, second.conclusion
    require(b is middle, "the second link does not start where the first ends")
    op = comparison(add_signs(SIGNS[one], SIGNS[other]))
    return Inference(Relation(a, op, c), [first, second])


@rule
def rewrite(theorem: Theorem, *equations: Theorem) -> Inference:
    """Put equals for equals on the right side, outermost first, but never under a derivative."""
    require(all(e.conclusion.op == "=" for e in equations), "only equations rewrite")
    done = {e.conclusion.left: e.conclusion.right for e in equations}
    left, op, right = theorem.conclusion

    def parts(node: Term) -> Sequence[Term]:
        return () if node.op == "diff" else node.args[:1] if node.op == "^" else node.args

    def rebuild(node: Term, args: list[Term]) -> Term:
        return node.with_args([*args, *node.args[len(args) :]])

    return Inference(Relation(left, op, fold(right, rebuild, parts, done)), [theorem, *equations])


@rule
def instantiate(theorem: Theorem, values: Mapping[Term, Term]) -> Inference:
    """Substitute throughout. The values must be defined, which becomes a hypothesis."""
    suppositions = suppositions_of(theorem)
    require(all(n.op in NAMED and v.is_closed for n, v in values.items()), "that is no instance")
    if any(_has_random_length(v) if n.is_random else v.is_random for n, v in values.items()):
        # Without a mean, a theorem holds outcome by outcome.
        terms = sides([theorem.conclusion, *theorem.hypotheses])
        require(all("E" not in term.operations for term in terms), "a constant cannot become a bet")
    hypotheses = [*instances(theorem.hypotheses, values), *conditions(*values.values())]
    for name, value in values.items():
        if name.op == "mapping" and not is_total(body := applied(value, VARIABLE)):
            hypotheses.append(Term("forall", (Term("lambda", (defined(body),), "x"),)) > 0)
    return Inference(instance(theorem.conclusion, values), [], hypotheses, suppositions)


def _has_random_length(members: Term) -> bool:
    if members.op in ("items", "mapped"):
        return any(map(_has_random_length, members.args))
    return members.op == "span" and members.is_random


def instance(relation: Relation, values: Mapping[Term, Term]) -> Relation:
    left, op, right = relation
    used = {name: values[name] for name in left.free | right.free if name in values}
    return relate(substitute(left, used), op, substitute(right, used)) if used else relation


def instances(hypotheses: Iterable[Relation], values: Mapping[Term, Term]) -> list[Relation]:
    return [part for hypothesis in hypotheses for part in spread(instance(hypothesis, values))]


@rule
def cases(left: Term, right: Term, below: Theorem, equal: Theorem, above: Theorem) -> Inference:
    """Split on how `left` compares with `right`. One theorem may serve two of the cases."""
    require(below.conclusion == equal.conclusion == above.conclusion, "the cases disagree")
    require(not (left - right).is_random, "the case would depend on the outcome")
    hypotheses = set(conditions(left, right))
    for sign, case in ((-1, below), (0, equal), (1, above)):
        hypotheses |= case.hypotheses - {
            relate(left, op, right) for op in SIGNS if sign in SIGNS[op]
        }
    return Inference(below.conclusion, [], hypotheses, suppositions_of(below, equal, above))


@rule
def absurd(theorem: Theorem, goal: Relation) -> Inference:
    """Anything follows from `a < a`: this closes a case that no point belongs to."""
    left, op, right = theorem.conclusion
    require(left is right and 0 not in SIGNS[op], "the theorem is no contradiction")
    return Inference(goal, [theorem])
