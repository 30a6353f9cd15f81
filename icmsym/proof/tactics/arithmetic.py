"""Handing a goal to the prover of inequalities, with a variable in place of each atom."""

from collections.abc import Sequence
from contextlib import suppress

from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import ARITHMETIC
from icmsym.proof.kernel.terms import KernelError, Relation, Term, fold, relate, variable
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.notation import TRUTHS, is_formula
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.prover.signs.domain import FIRST_BUDGET, Domain
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.prover.witness.hunt import Hunt

from .atoms import WIDER, atoms_of, subterms
from .context import Attempt, Context
from .quotients import is_linear
from .signs import facts_about

_UNDERSTOOD = (*ARITHMETIC, *TRUTHS, "number", "items", "equity", "sqrt", "abs", "min", "max")
_MOST_ATOMS_AT_A_GLANCE, _MOST_ATOMS = 10, 12
_NEED_TACTICS = WIDER | {
    "list", "bets", "bet", "function", "call", "each", "icm", "payout", "limit", "sum", "product",
    "len", "first",
}  # fmt: skip


def tables_in(relations: Sequence[Relation]) -> list[Term]:
    return [t for t in subterms(sides(relations)) if t.op in TABLES]


def is_plain(relations: Sequence[Relation]) -> bool:
    """Whether the prover of inequalities can take them as they are."""
    sizes = ([len(part.args) for part in table.args] for table in tables_in(relations))
    is_flat = all(side.operations.isdisjoint(_NEED_TACTICS) for side in sides(relations))
    return is_flat and all(can_expand(*size) for size in sizes)


def by_arithmetic(context: Context, goal: Relation, *, thoroughly: bool = False) -> Theorem | None:
    """The goal's sides are normal forms."""
    atoms, known = _linked(goal, facts_about(context, goal.left - goal.right), thoroughly)
    if not thoroughly and len(atoms) > _MOST_ATOMS_AT_A_GLANCE:
        context.attempt.is_cut_short = True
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
    if thoroughly:
        return within_budget(context.attempt, hypotheses, goal)
    domain = Domain(hypotheses)
    # Many side goals are false, and a point shows that far sooner than a search gives up.
    if (
        not domain.region.contradiction
        and Hunt(hypotheses, domain.region, goal).has_plain_witness()
    ):
        raise NotShown(goal)
    return domain.prove(goal, FIRST_BUDGET)


def within_budget(
    attempt: Attempt, hypotheses: Sequence[Relation], goal: Relation
) -> tuple[Theorem, list[str]]:
    """For plain variables. More budget is asked for only if the goal may be true."""
    domain = Domain(hypotheses, attempt.report)
    if not domain.region.contradiction:
        hunt = Hunt(hypotheses, domain.region, goal)
        looks = [hunt.quick]
        if attempt.budget > FIRST_BUDGET:
            looks.append(hunt.at_random)
        if any(look() is not None for look in looks):
            raise NotShown(goal)
    with suppress(NotShown):
        return domain.prove(goal, attempt.budget)
    if impossible := domain.contradiction(attempt.budget):  # No point is in this case.
        return logic.absurd(impossible, goal), []
    attempt.wants_budget = attempt.is_cut_short = True
    raise NotShown(goal)


def is_for_the_prover(context: Context, goal: Relation) -> bool:
    """Whether it is small, and beyond linear programming, with all the facts that bear on it."""
    gap = goal.left - goal.right
    atoms, known = _linked(goal, facts_about(context, gap), thoroughly=True)
    if len(atoms) > _MOST_ATOMS:
        context.attempt.is_cut_short = True
        return False
    return is_formula(goal) or not all(map(_is_linear, [gap, *map(term_of, known)]))


def _is_linear(term: Term) -> bool:
    is_flat = all(atom.op not in _UNDERSTOOD for atom in atoms_of(term))
    return is_flat and is_linear(term)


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
