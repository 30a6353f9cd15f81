"""The short form in which an inequality's sign can be seen, taken from its theorem's steps."""

from collections.abc import Iterator
from contextlib import suppress

from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.definitions import ARITHMETIC, multiply
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, as_term, fold, substitute
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import operands, summands
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.polynomials import factors_of, length, linear_form

_MOST_STEPS, _LONGEST_SIDES, _LONGEST_FORM = 200, 200, 90


def working(theorem: Theorem) -> tuple[bool, str] | None:
    """Whether it is left minus right, and that difference in plain text. The kernel checks it.

    The text is empty for a linear consequence of linear hypotheses, and for an equation that is
    a hypothesis rearranged. These need no other form.
    """
    left, op, right = theorem.conclusion
    is_arithmetic = (left - right).operations <= {*ARITHMETIC, "number", "variable"}
    given = (h.left - h.right for h in theorem.hypotheses if h.op == op == "=")
    if is_arithmetic and any(_same(left - right, h) or _same(right - left, h) for h in given):
        return True, ""
    if op == "=" or not is_arithmetic or not (left - right).free:
        return None
    if linear_form(left - right) is not None and all(
        linear_form(h.left - h.right) is not None for h in theorem.hypotheses
    ):
        return True, ""
    steps = _steps(theorem)
    if len(steps) > _MOST_STEPS or len(plain(left - right)) > _LONGEST_SIDES:
        return None
    forms = list(_forms(steps))
    supposed = [h.left - h.right for h in theorem.hypotheses if h.op != "="]
    for is_left, difference in ((True, left - right), (False, right - left)):
        form = _evident(difference, forms, supposed, 2)
        if form is None:
            continue
        if negated := _without_minus(form := _tidy(form)):
            is_left, difference, form = not is_left, -difference, _tidy(negated)
        if len(text := plain(form)) <= _LONGEST_FORM and _same(difference, form):
            return is_left, text
    return None


def _without_minus(term: Term) -> Term | None:
    if term.op == "/":
        top = _without_minus(term.args[0])
        return top and top / term.args[1]
    op, rest = _signed("+", term)
    return rest if op == "-" else None


def _steps(theorem: Theorem) -> list[Theorem]:
    found = [theorem]
    for step in found:
        if len(found) <= _MOST_STEPS:
            found += (a for a in step.arguments if isinstance(a, Theorem) and a not in found)
    return found


def _forms(steps: list[Theorem]) -> Iterator[tuple[Term, list[Term]]]:
    """Each term whose sign was read off, with the parts whose signs that took for granted."""
    for step in steps:
        if step.rule == "structure":
            yield step.arguments[0], [fact.conclusion.left for fact in step.arguments[1:]]
        elif step.rule == "instantiate" and step.arguments[0].rule == "coefficients":
            signed, slacks = step.arguments
            product = factors_of(signed.conclusion.left)
            if product and length(product.term) <= _LONGEST_SIDES:
                powers = [(substitute(base, slacks), n) for base, n in product.powers.items()]
                kept = [(base, n) for base, n in powers if not _same(base, ONE)]
                top = multiply([product.coefficient, *(b**n for b, n in kept if n > 0)])
                yield top / multiply(b**-n for b, n in kept if n < 0), list(slacks.values())


def _evident(
    term: Term, forms: list[tuple[Term, list[Term]]], supposed: list[Term], depth: int
) -> Term | None:
    """A form of the term that takes for granted only the hypotheses' own signs."""

    def is_given(part: Term) -> bool:
        return not part.free or any(_same(part, h) or _same(-part, h) for h in supposed)

    for form, parts in forms if depth else ():
        if _same(term, form):
            inner = {p: _evident(p, forms, supposed, depth - 1) for p in parts if not is_given(p)}
            if all(inner.values()):
                return _with_parts(form, {part: new for part, new in inner.items() if new})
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
