"""Terms that are worked out only as far as the facts allow: `if`, and recursion on a number."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from icmsym.proof.derived.connectives import denial
from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.recursion import body_of
from icmsym.proof.kernel.terms import LISTS, KernelError, Term, as_term, claim, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.functions import meaning_of

from .atoms import atoms_of, lists_in, subterms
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


def is_endless(call: Term) -> bool:
    """Whether it would unfold for ever, each time for the others of a list of unknown length."""
    found = _left_group(call.args[0]) if call.op == "call" else None
    return found is not None and any(item.op in LISTS for item in call.args[1 + found[0]].args)


def has_member_at_hand(call: Term) -> bool:
    """Whether a member of the list that an endless call runs through is written out, and the
    rest is no range, over which a sum leaves no list of the others."""
    place, pattern = _left_group(call.args[0]) or (0, call.args[1])
    group = call.args[1 + place]
    return _singles(group) > _singles(pattern) and all(item.op != "span" for item in group.args)


def left_list(head: Term) -> Term | None:
    """In an endless definition, the name of that list."""
    found = _left_group(head)
    return lists_in(found[1])[0] if found else None


@lru_cache(maxsize=1 << 10)
def _left_group(head: Term) -> tuple[int, Term] | None:
    """The place and the pattern of a group that only `leaving` makes shorter, if no other is."""
    meaning = meaning_of(head)
    for patterns, body in () if meaning.measure else meaning.clauses:
        for call in (t for t in subterms([body]) if t.op == "call" and t.args[0].op == "itself"):
            groups = list(zip(call.args[1:], patterns, strict=True))
            if all(_singles(new) >= _singles(old) for new, old in groups):
                for place, (new, old) in enumerate(groups):
                    if lists_in(old) and any(item.op == "others" for item in new.args):
                        return place, old
    return None


def _singles(group: Term) -> int:
    return sum(item.op not in LISTS for item in group.args)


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
