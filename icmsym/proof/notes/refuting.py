"""A witness as a ruling: the values of the two sides there, or why one has none."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from icmsym.proof.kernel.algebraic import Root
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import Point, evaluate, holds
from icmsym.proof.kernel.terms import KernelError, Relation, Term
from icmsym.proof.kernel.verdicts import require_witness
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.formulas import pieces
from icmsym.proof.prover.witness.borders import value_at
from icmsym.proof.tactics.arithmetic import is_plain, tables_in

from .advice import short
from .ruling import Ruling


def refuted_at(point: Point, given: Sequence[Relation], goal: Relation) -> Ruling:
    require_witness(goal, given, point)
    values, reason = None, "it is false at the witness"
    left, right = goal.left.args[:2] if is_formula(goal) and goal.left.op == "rounds" else goal[::2]
    if not (left - right).is_random and (left is not goal.left or not is_formula(goal)):
        numbers = {name: n for name, n in point.items() if isinstance(n, Fraction | Root)}
        is_algebraic = is_plain([goal]) and (left - right).free <= numbers.keys()
        with suppress(KernelError):
            if is_algebraic:
                values = value_at(left, numbers), value_at(right, numbers)
            else:
                values = evaluate(left, point), evaluate(right, point)
    if values and None in values:
        reason = "it is undefined at the witness"
        needed = next((c for c in conditions(left, right) if not holds(c, point)), None)
        if needed is not None and needed.left is not needed.right:
            reason += f", where {_cause(needed, left - right)}"
    return Ruling("refuted", reason, point=point, goal=goal, given=tuple(given), values=values)


def _cause(condition: Relation, term: Term) -> str:
    part, op, _ = condition
    if op == "!=":
        return f"the divisor {short(part)} is zero"
    for table in tables_in([term > 0]):
        if part in table.args[0].args and op == ">=":
            return f"the stack {short(part)} is negative"
        if part in table.args[0].args and table.op == "equity":
            way_out = "icm([stacks], [prizes]) allows empty stacks"
            return f"the stack {short(part)} is not positive; {way_out}"
    roots = [piece for piece in pieces([term]) if piece.op == "sqrt"]
    if op == ">=" and any(part is root.args[0] for root in roots):
        return f"{short(part)} is negative under a root"
    return f"{short(condition)} fails"
