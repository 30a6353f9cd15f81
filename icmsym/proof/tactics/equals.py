"""Putting in equals everywhere: under a power or a root, in a sum, among a table's stacks."""

from icmsym.proof.derived.equations import flip
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.facts import op_of, term_of

from .atoms import atoms_of, is_opaque, subterms
from .context import Context
from .quotients import Field, linear_in
from .side_goals import prepare
from .signs import facts, has_sign
from .steps import after, same
from .tidying import normal


def with_equals_put_in(context: Context, term: Term) -> Context | None:
    """A context whose normal forms use each known equation. None if the term would not change."""
    equations = [fact for fact in facts(context) if op_of(fact) == "="]
    if not equations:
        return None
    simpler = context.afresh(context.hypotheses, context.theorems)
    prepare(simpler)
    # Plain variables go first, since they may stand inside the atoms of the other equations.
    for equation in sorted(equations, key=lambda e: any(map(is_opaque, atoms_of(term_of(e))))):
        tidy = logic.side_conditions(equation, normal(simpler, term_of(equation)))
        if solution := _solved(context, logic.chain(flip(tidy), equation), term):
            simpler.solved[solution.conclusion.left] = solution
            simpler.normals.clear()
    return simpler if normal(simpler, term).conclusion.right is not term else None


def _solved(context: Context, zero: Theorem, near: Term) -> Theorem | None:
    """`atom = value`, from `t = 0` with a t that is linear in the atom."""
    gap, wanted = term_of(zero), set(subterms([near]))
    atoms = Field([gap]).atoms
    nested = set(subterms(arg for atom in atoms for arg in atom.args))
    for atom in sorted(atoms, key=lambda atom: (not is_opaque(atom), atom not in wanted)):
        is_free = atom not in nested and atom.is_random == gap.is_random
        if not is_free or (line := linear_in(gap, atom)) is None:
            continue
        factor, root = line
        if not_zero := has_sign(context, factor, "!="):
            vanishes = algebra.structure(gap / factor, zero, not_zero)
            return logic.restate(
                after(same(atom - root, gap / factor), vanishes), relate(atom, "=", root)
            )
    return None
