"""Terms that are worked out only as far as the facts allow: `if`, and recursion on a number."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from icmsym.proof.derived.connectives import denial
from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.recursion import body_of
from icmsym.proof.kernel.terms import KernelError, Term, as_term, claim, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.functions import meaning_of

from .atoms import atoms_of, subterms
from .context import Context
from .quotients import expansion


def branch_taken(context: Context, term: Term) -> Theorem | None:
    """`term = the branch`, if the facts decide the condition."""
    if (decision := _decision(context, term)) is None:
        return None
    return _lazily_equal(context, term, *decision)


def unfolded(context: Context, call: Term) -> Theorem | None:
    """`call = its body`, if that ends the recursion or brings the measure nearer to a name."""
    if not call.free:
        with suppress(KernelError):
            if (value := evaluate(call, {})) is not None:
                return algebra.compute(relate(call, "=", as_term(value)))
    if (body := body_of(call)) is None:
        return None
    left = list(_atoms_left(context, body))
    if any(atom.op == "if" for atom in left):
        return None
    is_recursive = call.args[0] in subterms(left)
    size = expansion(measure_of(call)) or {}
    is_ahead = size.keys() <= {()} or size.get((), Fraction(0)) >= context.least_offset
    return _lazily_equal(context, call, body) if is_ahead or not is_recursive else None


def measure_of(call: Term) -> Term:
    return meaning_of(call.args[0]).size_of(call.args[1:])


def _atoms_left(context: Context, term: Term) -> Iterator[Term]:
    """Once each branch that the facts decide has been taken."""
    for atom in atoms_of(term):
        decision = _decision(context, atom) if atom.op == "if" else None
        yield from _atoms_left(context, decision[0]) if decision else [atom]


def _decision(context: Context, term: Term) -> tuple[Term, Theorem] | None:
    condition, one, other = term.args
    if holds := context.may_show(claim(condition)):
        return one, holds
    if fails := context.may_show(denial(claim(condition))):
        return other, fails
    context.waiting[condition] = None
    return None


def _lazily_equal(context: Context, term: Term, value: Term, *reasons: Theorem) -> Theorem:
    is_defined = context.known(relate(term, "=", term)) or itself(value)
    return tautology(relate(term, "=", value), lazily(term), is_defined, *reasons)
