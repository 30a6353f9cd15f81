"""The rules of `and` and `or`, derived. A formula is a term that is above 0 where it is true."""

from collections.abc import Callable

from icmsym.proof.kernel import algebra, logic, piecewise
from icmsym.proof.kernel.terms import ONE, SIGNS, ZERO, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem

from .equations import flip
from .formulas import atom_of, spelled


def from_atom(theorem: Theorem) -> Theorem:
    """A comparison, as a formula that is true."""
    return logic.chain(piecewise.is_true(theorem), algebra.structure(ONE))


def joined(formula: Term, *facts: Theorem) -> Theorem:
    """The formula's sign from those of its parts. Of a part without a fact, none is negative."""
    if formula.op == "rounds":
        return logic.chain(algebra.by_definition(formula), joined(spelled(formula), *facts))
    meaning = algebra.by_definition(formula)
    sign = algebra.structure(meaning.conclusion.right, *facts, *map(_not_negative, formula.args))
    return logic.chain(meaning, sign)


def using(formula: Term, show: Callable[..., Theorem]) -> Theorem:
    """What `show` proves from the parts of a formula, proved from the formula."""
    holds = logic.assume(formula > 0)

    def part_or_absurd(part: Term, theorem: Theorem) -> Theorem:
        vanishes = logic.assume(part <= 0)
        zero = algebra.structure(part, vanishes, _not_negative(part))
        never = logic.absurd(logic.chain(flip(holds), joined(formula, zero)), theorem.conclusion)
        return logic.cases(part, ZERO, never, never, theorem)

    if formula.op in SIGNS:
        theorem = show(atom_of(formula))
        impossible = logic.chain(flip(holds), logic.assume(relate(formula, "=", 0)))
        return piecewise.whether(
            atom_of(formula), theorem, logic.absurd(impossible, theorem.conclusion)
        )
    one, other = spelled(formula).args
    if formula.op != "or":
        return part_or_absurd(one, part_or_absurd(other, show(one > 0, other > 0)))
    first, second = show(one > 0), show(other > 0)
    neither = joined(formula, logic.assume(one <= 0), logic.assume(other <= 0))
    never = logic.absurd(logic.chain(flip(holds), neither), first.conclusion)
    second = logic.cases(other, ZERO, never, never, second)
    return logic.cases(one, ZERO, second, second, first)


def parts(theorem: Theorem) -> list[Theorem]:
    """Of a true `and`, each part; of a true comparison, the comparison itself."""
    formula = theorem.conclusion.left

    def part(i: int) -> Theorem:
        return logic.discharge(using(formula, lambda *own: logic.assume(own[i])), theorem)

    return [part(0)] if formula.op in SIGNS else [part(0), part(1)]


def _not_negative(formula: Term) -> Theorem:
    if formula.op not in SIGNS:
        return joined(formula)
    atom: Relation = atom_of(formula)
    cases = from_atom(logic.assume(atom)), logic.assume(relate(formula, "=", 0))
    return piecewise.whether(atom, *(logic.restate(case, formula >= 0) for case in cases))
