"""What the theories of this package ask about an atom and its integer arguments."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from icmsym.proof.derived.connectives import denial, follows
from icmsym.proof.derived.equations import itself
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import (
    KernelError,
    Operand,
    Relation,
    Term,
    as_term,
    claim,
    fold,
    nameless,
    relate,
    substitute,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.prover.polynomials import written
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.atoms import is_wider, subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import expansion
from icmsym.proof.tactics.steps import congruence, items_of, same, then

_LONGEST_VALUE, _MOST_OTHERS = 3000, 6


def tidy(term: Term) -> Term:
    """A polynomial, multiplied out."""
    form = expansion(term)
    return term if form is None else written(form)


def offset(term: Term) -> int:
    """The constant term of a polynomial, if that is an integer."""
    constant = (expansion(term) or {}).get((), 0)
    return int(constant) if constant == int(constant) else 0


def distance(one: Term, other: Term) -> int | None:
    """`one - other`, if that is a fixed integer."""
    gap = tidy(one - other)
    return int(gap.value) if gap.op == "number" and gap.value.denominator == 1 else None


def slope_in(term: Term, k: Term) -> int | None:
    """What each step of k adds, if that is a fixed integer."""
    return distance(substitute(term, {k: k + 1}), term)


def is_known(context: Context, condition: Relation) -> bool:
    """If it is neither shown nor refuted, the search may take cases on it later."""
    if context.may_show(condition):
        return True
    if not context.may_show(denial(condition)):
        context.waiting[truth(condition)] = None
    return False


def computed(atom: Term) -> Theorem | None:
    """`atom = number`, if a certificate can hold the number."""
    with suppress(KernelError):
        value = None if atom.free else evaluate(atom, {})
        if (
            value is not None
            and max(map(int.bit_length, value.as_integer_ratio())) < _LONGEST_VALUE
        ):
            return algebra.compute(relate(atom, "=", as_term(value)))
    return None


def instance(context: Context, law: str, /, **values: Operand) -> Theorem:
    """Of a law. The variables of the functions that are put in keep their names."""
    theorem = context.use(law, **values)
    given = {nameless(f): f for f in values.values() if isinstance(f, Term) and f.op == "lambda"}
    if not given:
        return theorem

    def renamed(relation: Relation) -> Relation:
        found = (t for t in subterms(sides([relation])) if t.op == "lambda")
        done = {t: given[nameless(t)] for t in found if nameless(t) in given}
        return claim(fold(truth(relation), Term.with_args, done=done))

    changed = (h for h in theorem.hypotheses if renamed(h) != h)
    theorem = logic.discharge(
        theorem, *(follows(truth(h), logic.assume(renamed(h))) for h in changed)
    )
    return follows(truth(renamed(theorem.conclusion)), theorem)


def by_law(context: Context, atom: Term, law: str, /, **values: Operand) -> Theorem:
    return by_equation(context, atom, instance(context, law, **values))


def by_equation(context: Context, atom: Term, equation: Theorem) -> Theorem:
    """`atom = ...`, from an equation about the atom with its arguments written otherwise.

    Raises NotShown unless the equation's hypotheses hold.
    """
    equation = context.settle(logic.side_conditions(defined(context, atom), equation))
    pairs = zip(items_of(atom), items_of(equation.conclusion.left), strict=True)
    changes = [None if old is new else same(old, new) for old, new in pairs]
    if not any(changes):
        return equation
    return then(context.settle(congruence(atom, changes, from_old=True)), equation)


def defined(context: Context, term: Term) -> Theorem:
    return context.settle(itself(term))


def laws(context: Context, *names: str, **values: Operand) -> Iterator[Theorem]:
    """The instance of the first of these laws whose hypotheses hold, if there is one."""
    for name in names:
        with suppress(NotShown, KernelError):
            yield context.settle(context.use(name, **values))
            return


def first_of(
    context: Context, atom: Term, *ways: Callable[[Context, Term], Theorem | None]
) -> Theorem | None:
    for way in ways:
        with suppress(NotShown, KernelError):
            if found := way(context, atom):
                return found
    return None


def normal_atoms(context: Context, op: str) -> list[Term]:
    """Those of one kind that have come up here, the earliest first."""
    found = (equation.conclusion.right for equation in context.normals.values())
    return [*dict.fromkeys(term for term in found if term.op == op)]


def others_like(context: Context, atom: Term) -> list[Term]:
    return [other for other in normal_atoms(context, atom.op) if other is not atom][-_MOST_OTHERS:]


def is_news(context: Context, atom: Term) -> bool:
    """False if a wider context has the atom's facts, and no hypothesis since is about its names."""
    asker = context.parent
    while asker and atom not in asker.failed:
        asker = asker.parent
    added = context.hypotheses.keys() - asker.hypotheses.keys() if asker else ()
    is_about = (truth(h).free <= atom.free and not is_wider(truth(h)) for h in added)
    return not asker or any(is_about)
