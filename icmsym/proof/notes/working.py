"""The short form in which an inequality's sign can be seen, taken from its theorem's steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, permutations
from typing import NamedTuple

from icmsym.proof.kernel.definitions import ARITHMETIC, add_up, both, conjuncts, multiply, unfold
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
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.polynomials import factors_of, length, linear_form

from .evident import Known, gap_of, is_same

# In characters, the longest form fills about half a page.
_MOST_STEPS, _MOST_CASES, _LONGEST_SIDES, _LONGEST_FORM = 1500, 8, 400, 900
_MOST_FACTORS, _MOST_FACTS, _DEEPEST_CASE = 8, 8, 4
_Steps = Mapping[Theorem, Mapping[Term, Term]]


class Form(NamedTuple):
    """Left minus right, or else right minus left, is the term where the condition holds."""

    is_left: bool
    term: Term
    condition: Term | None = None
    about: Term | None = None  # The comparison, if it is one of several.


def working(
    theorem: Theorem, steps: Sequence[Theorem], facts: Sequence[Theorem]
) -> list[Form] | None:
    """`steps` lead to it from the `facts`. The kernel has each form equal to the difference.

    What is plain from the hypotheses and the facts needs no form.
    """
    given = _given(theorem, facts)
    known, parts = Known(given), conjuncts(truth(theorem.conclusion))
    shown = {truth(step.conclusion): step for step in reversed([theorem, *steps])}
    found: list[Form] = []
    for part in parts:
        if _needs_no_form(part, known, given):
            continue
        forms = _searched(shown[part], steps, given) if part in shown else None
        options = [
            o for o in (forms, _factored(part, known) if forms != [] else None) if o is not None
        ]
        if not options:
            return None
        forms = min(options, key=_size)
        about = part if parts[1:] or part.args[1] is ZERO else None
        found += (_as_product(f, known)._replace(about=f.about or about) for f in forms)
    found = [form for form in found if form.term not in (ZERO, *(form.about or ONE).args[:1])]
    return found if _size(found) <= _LONGEST_FORM else None


def _size(forms: Sequence[Form]) -> int:
    return sum(len(plain(form.term)) for form in forms)


def making_it_plain(theorem: Theorem, facts: Sequence[Theorem]) -> list[Theorem] | None:
    """Few of the facts, with which the inequalities of the theorem can be seen at once."""
    parts = conjuncts(truth(theorem.conclusion))

    def is_plain(kept: Sequence[Theorem]) -> bool:
        given = _given(theorem, kept)
        known, stated = Known(given), {c for fact in given for c in conjuncts(truth(fact))}
        rest = (part for part in parts if part not in stated)
        return all(part.op != "=" and _needs_no_form(part, known, given) for part in rest)

    kept = [*facts[-_MOST_FACTS:]]
    if not any((gap := gap_of(part)) and gap.free for part in parts) or not is_plain(kept):
        return None
    for fact in [*kept]:
        kept = fewer if is_plain(fewer := [other for other in kept if other is not fact]) else kept
    return kept


def _given(theorem: Theorem, facts: Sequence[Theorem]) -> list[Relation]:
    return [*sorted(theorem.hypotheses, key=repr), *(fact.conclusion for fact in facts)]


def is_identity(theorem: Theorem) -> bool:
    """Then earlier lines can only have shown that its terms are defined."""
    left, op, right = theorem.conclusion
    is_small = len(plain(left - right)) <= _LONGEST_SIDES and (left - right).operations.isdisjoint(
        TABLES
    )
    if op != "=" or not is_small:
        return False
    with suppress(KernelError):
        return is_same(Known([*theorem.hypotheses]).with_values(left - right), ZERO)
    return False


def _needs_no_form(comparison: Term, known: Known, given: Sequence[Relation]) -> bool:
    if comparison.op in ("=", "rounds") or comparison in map(truth, given):
        return True
    if comparison.op == "iff":
        return all(side.op == "=" for side in comparison.args)
    if (gap := gap_of(comparison)) is None:
        return False
    is_linear = all(linear_form(h.left - h.right) is not None for h in given)
    if (is_linear and linear_form(gap) is not None) or not gap.free:
        return True
    return known.sign(gap) == 1 or known.follows_by_equations(gap)


def _searched(
    theorem: Theorem, steps: Sequence[Theorem], given: Sequence[Relation]
) -> list[Form] | None:
    left, _, right = goal = theorem.conclusion
    if is_formula(goal) or len(steps) > _MOST_STEPS or len(plain(left - right)) > _LONGEST_SIDES:
        return None
    supposed = [h.left - h.right for h in given if h.op != "=" and not is_formula(h)]
    if any(is_same(left - right, h) or is_same(right - left, h) for h in (ZERO, *supposed)):
        return []
    found = _shown(theorem, goal, set(steps), supposed, ())
    is_linear = all(linear_form(h.left - h.right) is not None for h in theorem.hypotheses)
    if found is None and is_linear and (product := _linear_factors(left - right)):
        return [_positive(True, product)]
    return found


def _factored(comparison: Term, known: Known) -> list[Form] | None:
    """With the values that equations give to names, if then the sign of each factor is plain."""
    gap = gap_of(comparison)
    if gap is None or len(plain(gap)) > _LONGEST_SIDES or not gap.operations.isdisjoint(TABLES):
        return None
    with suppress(KernelError):
        product = factors_of(known.with_values(gap))
        if product and known.sign(term := known.as_product(_tidy(product.term))) == 1:
            return [Form(">" in comparison.op, term)]
    return None


def _as_product(form: Form, known: Known) -> Form:
    is_left, term, *_ = _positive(form.is_left, known.as_product(form.term))
    return form._replace(is_left=is_left, term=term)


def _shown(
    step: Theorem, goal: Relation, own: set[Theorem], supposed: list[Term], where: tuple[Term, ...]
) -> list[Form] | None:
    """One form, or one for each case, or one with a factor whose sign is then shown by cases."""
    below = _below(step, own)
    splits = [s for s, values in below.items() if s.rule == "cases" and not values]
    if (form := _form(goal, below, supposed)) is not None:
        return [form._replace(condition=both(*where) if where else None)]
    if len(splits) != 1 or len(where) >= _DEEPEST_CASE:
        return None
    split, found = splits[0], []
    part = split.conclusion.left - split.conclusion.right
    is_whole = is_same(goal.left - goal.right, part) or is_same(goal.right - goal.left, part)
    if not is_whole:
        if where or (form := _form(goal, below, [*supposed, part])) is None:
            return None
        found.append(form)
    left, right, *branches = split.arguments
    for branch in dict.fromkeys(branches):
        signs = {sign for sign, other in zip((-1, 0, 1), branches, strict=True) if other is branch}
        op = next(op for op in SIGNS if SIGNS[op] == signs) if len(signs) < 3 else "="
        one, other = left.args if left.op == "-" and right is ZERO else (left, right)
        case = (*where, truth(relate(_tidy(one), op, _tidy(other))))
        inner = _shown(
            branch, goal if is_whole else split.conclusion, own, [*supposed, left - right], case
        )
        if inner is None:
            return None
        found += (
            inner if is_whole else (f._replace(about=_tidy(truth(split.conclusion))) for f in inner)
        )
    return found if len(found) <= _MOST_CASES else None


def _form(goal: Relation, below: _Steps, supposed: list[Term]) -> Form | None:
    """The difference may first be rewritten by an equation that the steps show."""
    forms = list(_forms(below))
    equations = [
        [substitute(side, values) for side in step.conclusion[::2]]
        for step, values in below.items()
        if step.conclusion.op == "=" and step.rule in ("rewrite", "chain")
    ][:_MOST_FACTORS]
    for is_left, difference in ((True, goal.left - goal.right), (False, goal.right - goal.left)):
        equal = (b for pair in equations for a, b in (pair, pair[::-1]) if is_same(difference, a))
        for term in chain([difference], equal):
            form = _evident(term, forms, supposed, 3) or _quotient(term, forms, supposed)
            if form is not None and is_same(term, form := _tidy(form)):
                return _positive(is_left, form)
    return None


def _positive(is_left: bool, term: Term) -> Form:
    negated = _without_minus(term := _tidy(term))
    return Form(not is_left, _tidy(negated)) if negated else Form(is_left, term)


def _without_minus(term: Term) -> Term | None:
    if term.op == "/":
        top = _without_minus(term.args[0])
        return top and top / term.args[1]
    op, rest = _signed("+", term)
    return rest if op == "-" else None


def _below(theorem: Theorem, own: set[Theorem]) -> _Steps:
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


def _forms(steps: _Steps) -> Iterator[tuple[Term, list[Term]]]:
    """Each term whose sign was read off, with the parts whose signs that took for granted."""
    for step, values in steps.items():
        if step.rule == "structure":
            parts = [substitute(fact.conclusion.left, values) for fact in step.arguments[1:]]
            yield substitute(step.arguments[0], values), parts
        elif step.rule == "coefficients":
            product = factors_of(signed := step.conclusion.left)
            if product and length(product.term) <= _LONGEST_FORM:
                powers = [(substitute(base, values), n) for base, n in product.powers.items()]
                kept = [(base, n) for base, n in powers if not is_same(base, ONE)]
                top = multiply([as_term(product.number), *(b**n for b, n in kept if n > 0)])
                parts = [substitute(name, values) for name in signed.free]
                yield top / multiply(b**-n for b, n in kept if n < 0), parts


def _evident(
    term: Term, forms: list[tuple[Term, list[Term]]], supposed: list[Term], depth: int
) -> Term | None:
    """A form of the term that takes for granted only the signs of hypotheses and linear parts."""

    def is_given(part: Term) -> bool:
        return not part.free or any(is_same(part, h) or is_same(-part, h) for h in supposed)

    def inner(part: Term) -> Term | None:
        is_plain = linear_form(part) is not None or part.op not in ARITHMETIC
        return part if is_plain else _evident(part, forms, supposed, depth - 1)

    for form, parts in forms if depth else ():
        if parts != [form] and is_same(term, form):
            found = {part: inner(part) for part in parts if not is_given(part)}
            if all(found.values()):
                return _with_parts(form, {part: new for part, new in found.items() if new})
    return None


def _linear_factors(term: Term) -> Term | None:
    product = factors_of(unfold(term)) if term.operations.isdisjoint(TABLES) else None
    if product is None or any(n % 2 and linear_form(b) is None for b, n in product.powers.items()):
        return None
    return multiply([as_term(product.number), *(base**n for base, n in product.powers.items())])


def _quotient(
    term: Term, forms: list[tuple[Term, list[Term]]], supposed: list[Term]
) -> Term | None:
    """The search may have shown the sign of a multiple of the term."""
    few = [form for form, _ in forms if form.free][:_MOST_FACTORS]
    for top, bottom in permutations(few, 2):
        if is_same(term * bottom, top):
            over, under = (_evident(part, forms, supposed, 3) for part in (top, bottom))
            if over and under:
                return over / under
    return None


def _with_parts(form: Term, parts: dict[Term, Term]) -> Term:
    return fold(form, Term.with_args, done=parts)


def _tidy(term: Term) -> Term:
    """Without the ones, zeros and negative weights that a search leaves."""

    def tidy(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        if node.op in ("/", "^") and args[1] is ONE:
            return args[0]
        if node.op == "^" and args[1].value < 0:
            return ONE / (args[0] if args[1].value == -1 else args[0] ** int(-args[1].value))
        if node.op == "*":
            return _product([f for arg in args for f in _factors(arg) if f is not ONE])
        if node.op not in ("+", "-"):
            return node
        node = _collected(node)
        if (
            node.op == "+"
            and node.args[1] is args[1]
            and args[1].op == "-"
            and args[1].args[0].op == "neg"
        ):
            node = args[0] + args[1].args[0] - args[1].args[1]
        signed = [_signed(op, part) for op, part in summands(node) if linear_form(part) != {}]
        kept = [(op, part) for op, part in signed if part is not ZERO] or [("+", ZERO)]
        (op, total), *others = sorted(kept, key=lambda entry: entry[0] == "-")
        total = total if op == "+" else -total
        for op, part in others:
            total = Term(op, (total, part))
        return total

    return fold(term, tidy)


def _product(factors: Sequence[Term]) -> Term:
    """With all its divisors under one bar."""
    top = [part for f in factors for part in _factors(f.args[0] if f.op == "/" else f)]
    bottom = [part for f in factors if f.op == "/" for part in _factors(f.args[1])]
    over = multiply(part for part in top if part is not ONE)
    return over / multiply(bottom) if bottom else over


def _collected(total: Term) -> Term:
    """A linear sum with each name once, such as w + 1 for v + (w - v) + 1."""
    form = linear_form(total)
    names = [name for name in total.free if plain(total).count(name.name) > 1]
    if not form or not names:
        return total
    parts = (
        as_term(c) if name is ONE else name if c == 1 else c * name for name, c in form.items()
    )
    return add_up(
        sorted(parts, key=lambda part: (not part.free, plain(part).lstrip("-0123456789/*")))
    )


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
