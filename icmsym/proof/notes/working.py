"""The short form in which an inequality's sign can be seen, taken from its theorem's steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import ARITHMETIC, both, conjuncts, multiply
from icmsym.proof.kernel.terms import (
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    fold,
    relate,
    substitute,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import is_formula, operands, summands
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.polynomials import factors_of, length, linear_form

# In characters, the longest form fills about half a page.
_MOST_STEPS, _MOST_CASES, _LONGEST_SIDES, _LONGEST_FORM = 400, 4, 400, 900
_MOST_FACTORS = 8


class Form(NamedTuple):
    """Left minus right, or else right minus left, is the term where the condition holds."""

    is_left: bool
    term: Term
    condition: Term | None = None
    about: Term | None = None  # The comparison, if it is one of several.


def working(
    theorem: Theorem, steps: Sequence[Theorem], facts: Sequence[Theorem]
) -> list[Form] | None:
    """`steps` lead to it from the `facts`. The kernel checks that each form is the difference.

    A linear consequence of linear hypotheses needs no form.
    """
    left, op, right = goal = theorem.conclusion
    given = [*theorem.hypotheses, *(fact.conclusion for fact in facts)]
    if left.op == "and":
        return _of_each(conjuncts(left), steps, facts)
    if op == "=" or is_formula(goal) or not (left - right).free:
        return [] if op == "=" else None
    if linear_form(left - right) is not None and all(
        linear_form(h.left - h.right) is not None for h in theorem.hypotheses
    ):
        return []
    if len(steps) > _MOST_STEPS or len(plain(left - right)) > _LONGEST_SIDES:
        return None
    supposed = [h.left - h.right for h in given if h.op != "=" and not is_formula(h)]
    if any(_same(left - right, h) or _same(right - left, h) for h in supposed):
        return []
    if _same(left, right):
        return []
    own = set(steps)
    found = _by_cases(theorem, goal, own, supposed, ())
    is_short = found and sum(len(plain(form.term)) for form in found) <= _LONGEST_FORM
    return found if is_short else None


def _of_each(
    parts: Sequence[Term], steps: Sequence[Theorem], facts: Sequence[Theorem]
) -> list[Form] | None:
    shown = {truth(step.conclusion): step for step in reversed([*steps, *facts])}
    found: list[Form] = []
    for part in parts:
        forms = working(shown[part], steps, facts) if part in shown else None
        if forms is None:
            return None
        found += (form._replace(about=part) for form in forms)
    return found


def _by_cases(
    step: Theorem, goal: Relation, own: set[Theorem], supposed: list[Term], where: tuple[Term, ...]
) -> list[Form] | None:
    below = _below(step, own)
    forms = list(_forms(below))
    for is_left, difference in ((True, goal.left - goal.right), (False, goal.right - goal.left)):
        if form := _evident(difference, forms, supposed, 3) or _quotient(
            difference, forms, supposed
        ):
            if negated := _without_minus(form := _tidy(form)):
                is_left, difference, form = not is_left, -difference, _tidy(negated)
            if _same(difference, form):
                return [Form(is_left, form, both(*where) if where else None)]
    split = next((s for s, values in below.items() if s.rule == "cases" and not values), None)
    if split is None or len(where) >= 2:
        return None
    left, right, *branches = split.arguments
    found: list[Form] = []
    for branch in dict.fromkeys(branches):
        signs = {sign for sign, other in zip((-1, 0, 1), branches, strict=True) if other is branch}
        op = next((op for op in SIGNS if SIGNS[op] == signs), None)
        inner = op and _by_cases(
            branch, goal, own, [*supposed, left - right], (*where, truth(relate(left, op, right)))
        )
        if not inner:
            return None
        found += inner
    return found if len(found) <= _MOST_CASES else None


def _without_minus(term: Term) -> Term | None:
    if term.op == "/":
        top = _without_minus(term.args[0])
        return top and top / term.args[1]
    op, rest = _signed("+", term)
    return rest if op == "-" else None


def _below(theorem: Theorem, own: set[Theorem]) -> dict[Theorem, Mapping[Term, Term]]:
    """Its steps outside any case, each with the terms that its names come to stand for."""
    found: dict[Theorem, Mapping[Term, Term]] = {theorem: {}}
    for step in (waiting := [theorem]):
        values = found[step]
        if step.rule == "instantiate":
            values = {**values, **{n: substitute(v, values) for n, v in step.arguments[1].items()}}
        for premise in step.arguments if step.rule != "cases" else ():
            if isinstance(premise, Theorem) and premise in own and premise not in found:
                found[premise] = values
                waiting.append(premise)
    return found


def _forms(steps: Mapping[Theorem, Mapping[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    """Each term whose sign was read off, with the parts whose signs that took for granted."""
    for step, values in steps.items():
        if step.rule == "structure":
            parts = [substitute(fact.conclusion.left, values) for fact in step.arguments[1:]]
            yield substitute(step.arguments[0], values), parts
        elif step.rule == "coefficients":
            product = factors_of(signed := step.conclusion.left)
            if product and length(product.term) <= _LONGEST_FORM:
                powers = [(substitute(base, values), n) for base, n in product.powers.items()]
                kept = [(base, n) for base, n in powers if not _same(base, ONE)]
                top = multiply([product.coefficient, *(b**n for b, n in kept if n > 0)])
                parts = [substitute(name, values) for name in signed.free]
                yield top / multiply(b**-n for b, n in kept if n < 0), parts


def _evident(
    term: Term, forms: list[tuple[Term, list[Term]]], supposed: list[Term], depth: int
) -> Term | None:
    """A form of the term that takes for granted only the signs of hypotheses and linear parts."""

    def is_given(part: Term) -> bool:
        return not part.free or any(_same(part, h) or _same(-part, h) for h in supposed)

    def inner(part: Term) -> Term | None:
        is_plain = linear_form(part) is not None or part.op not in ARITHMETIC
        return part if is_plain else _evident(part, forms, supposed, depth - 1)

    for form, parts in forms if depth else ():
        if parts != [form] and _same(term, form):
            found = {part: inner(part) for part in parts if not is_given(part)}
            if all(found.values()):
                return _with_parts(form, {part: new for part, new in found.items() if new})
    return None


def _quotient(
    term: Term, forms: list[tuple[Term, list[Term]]], supposed: list[Term]
) -> Term | None:
    """The search may have shown the sign of a multiple of the term."""
    few = [form for form, _ in forms if form.free][:_MOST_FACTORS]
    for top, bottom in permutations(few, 2):
        if _same(term * bottom, top):
            over, under = (_evident(part, forms, supposed, 3) for part in (top, bottom))
            if over and under:
                return over / under
    return None


def _with_parts(form: Term, parts: dict[Term, Term]) -> Term:
    return fold(form, Term.with_args, done=parts)


def _same(one: Term, other: Term) -> bool:
    with suppress(KernelError):
        algebra.identity(one, other)
        return True
    return False


def _tidy(term: Term) -> Term:
    """Without the ones, zeros and negative weights that a search leaves."""

    def tidy(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        if node.op in ("/", "^") and args[1] is ONE:
            return args[0]
        if node.op == "*":
            return multiply(f for arg in args for f in _factors(arg) if f is not ONE)
        if node.op not in ("+", "-"):
            return node
        if node.op == "+" and args[1].op == "-" and args[1].args[0].op == "neg":
            node = args[0] + args[1].args[0] - args[1].args[1]
        signed = [_signed(op, part) for op, part in summands(node) if linear_form(part) != {}]
        kept = [(op, part) for op, part in signed if part is not ZERO] or [("+", ZERO)]
        (op, total), *others = sorted(kept, key=lambda entry: entry[0] == "-")
        total = total if op == "+" else -total
        for op, part in others:
            total = Term(op, (total, part))
        return total

    return fold(term, tidy)


def _factors(term: Term) -> list[Term]:
    return operands(term) if term.op == "*" else [term]


def _signed(op: str, part: Term) -> tuple[str, Term]:
    if part.op == "neg":
        return _signed("-" if op == "+" else "+", part.args[0])
    first, *others = _factors(part)
    if first.op != "number" or first.value >= 0:
        return op, part
    factors = (f for f in (as_term(-first.value), *others) if f is not ONE)
    return "-" if op == "+" else "+", multiply(factors)
