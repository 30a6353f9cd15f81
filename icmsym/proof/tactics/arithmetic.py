"""Handing a goal to the prover of inequalities, with a variable in place of each atom."""

from collections.abc import Sequence

from icmsym.base.errors import InputError
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import ARITHMETIC
from icmsym.proof.kernel.terms import KernelError, Relation, Term, fold, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import TRUTHS
from icmsym.proof.prover.decision import FIRST_BUDGET, Decider
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.facts import term_of

from .atoms import subterms
from .context import Context
from .signs import facts_about

_UNDERSTOOD = (*ARITHMETIC, *TRUTHS, "number", "items", "equity", "sqrt", "abs", "min", "max")
_MOST_ATOMS_AT_A_GLANCE = 10


def by_arithmetic(context: Context, goal: Relation, *, thoroughly: bool = False) -> Theorem | None:
    """The goal's sides are normal forms."""
    atoms, known = _linked(goal, facts_about(context, goal.left - goal.right), thoroughly)
    if not thoroughly and len(atoms) > _MOST_ATOMS_AT_A_GLANCE:
        return None
    context.attempt.spend(20)
    names = {atom: variable(f"atom {i}") for i, atom in enumerate(atoms) if atom.op != "variable"}

    def hidden(relation: Relation) -> Relation:
        left, right = (fold(side, Term.with_args, _parts, dict(names)) for side in relation[::2])
        return relate(left, relation.op, right)

    hypotheses = [hidden(fact.conclusion) for fact in known]
    try:
        theorem, methods = _proof(context, hypotheses, hidden(goal), thoroughly)
    except (NotShown, KernelError):
        return None
    context.attempt.methods += methods
    restored = logic.instantiate(theorem, {name: atom for atom, name in names.items()})
    return logic.discharge(restored, *(f for f in known if f.conclusion in restored.hypotheses))


def _proof(
    context: Context, hypotheses: list[Relation], goal: Relation, thoroughly: bool
) -> tuple[Theorem, list[str]]:
    if not thoroughly:
        return Domain(hypotheses, lambda _: None).prove(goal, FIRST_BUDGET)
    try:
        decision = Decider(hypotheses, context.attempt.report).decide(goal)
    except InputError:  # No point is in this case.
        if impossible := Domain(hypotheses, lambda _: None).contradiction(FIRST_BUDGET):
            return logic.absurd(impossible, goal), []
        raise NotShown(goal) from None
    if decision.theorem is None:
        raise NotShown(goal)
    return decision.theorem, decision.reason.split("; ")


def _parts(node: Term) -> Sequence[Term]:
    return node.args if node.op in _UNDERSTOOD else ()


def _atoms(*terms: Term) -> list[Term]:
    return [node for node in subterms(terms, _parts) if node.op not in _UNDERSTOOD]


def _linked(
    goal: Relation, known: list[Theorem], thoroughly: bool
) -> tuple[list[Term], list[Theorem]]:
    """The facts that shared atoms link to the goal. At a glance, no fact brings in a new table."""
    atoms, size = dict.fromkeys(_atoms(goal.left, goal.right)), 0
    of_fact = {fact: _atoms(term_of(fact)) for fact in known}
    if not thoroughly:
        of_fact = {
            fact: own
            for fact, own in of_fact.items()
            if all(atom in atoms or atom.op not in ("payout", "each", "E") for atom in own)
        }
    while size < len(atoms):
        size = len(atoms)
        for own in of_fact.values():
            atoms |= dict.fromkeys(own) if any(atom in atoms for atom in own) else {}
    return list(atoms), [fact for fact, own in of_fact.items() if own and own[0] in atoms]
