"""The piece of a term that applies: a branch, the body of a definition, a table written out."""

from collections.abc import Callable
from typing import TypeAlias

from icmsym.proof.derived.connectives import denial, denying
from icmsym.proof.derived.equations import flip, itself
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import definition
from icmsym.proof.kernel.propositions import lazily, tautology
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, claim, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.model.tables import as_payout
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.context import Context

from .outcomes import opposite

# Whether a comparison holds, or else its opposite, throughout the place in question.
Holds: TypeAlias = Callable[[Relation], bool]
_LARGEST_FLOOR = 24


def piece(context: Context, atom: Term, holds: Holds) -> Theorem | None:
    """`atom = the piece`, which assumes what was found to hold."""
    match atom.op, atom.args:
        case "abs", (inside,):
            return branch(atom, not holds(inside >= 0))
        case "min", (one, other):
            return branch(atom, not holds(one <= other))
        case "max", (one, other):
            return branch(atom, not holds(one >= other))
        case "if", (condition, one, other):
            is_true, reason = truth_of(condition, holds)
            taken = one if is_true else other
            return tautology(relate(atom, "=", taken), lazily(atom), itself(taken), reason)
        case "floor", (inside,):
            return context.use("floor-value", x=inside, n=_floor(inside, holds))
        case "icm", _:
            return as_payout(atom)
        case "payout", groups if not any(i.op == "list" for g in groups for i in g.args):
            return flip(as_payout(Term("equity", groups)))
        case "equity", (stacks, prizes) if not can_expand(len(stacks.args), len(prizes.args)):
            return None
    return None if definition(atom) is None else algebra.by_definition(atom)


def truth_of(proposition: Term, holds: Holds) -> tuple[bool, Theorem]:
    """Whether it is true, with a proof of it or of its denial."""
    relation = claim(proposition)
    match proposition.op, proposition.args:
        case op, _ if op in SIGNS:
            if holds(relation):
                return True, logic.assume(relation)
            return False, denying(logic.assume(opposite(relation)))
        case "integer", _ if holds(relation):
            return True, logic.assume(relation)
        case "not", (denied,):
            is_false, *reasons = truth_of(denied, holds)
            is_true = not is_false
        case "and" | "or" as op, (one, other):
            is_true, *reasons = truth_of(one, holds)
            if is_true == (op == "and"):
                is_true, reason = truth_of(other, holds)
                reasons.append(reason)
        case _:
            raise NotShown(relation)
    return is_true, tautology(relation if is_true else denial(relation), *reasons)


def _floor(term: Term, holds: Holds) -> int:
    number = 0
    while abs(number) <= _LARGEST_FLOOR:
        if not holds(term >= number):
            number -= 1
        elif not holds(term < number + 1):
            number += 1
        else:
            return number
    raise NotShown(term < number)
