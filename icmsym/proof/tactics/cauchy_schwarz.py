"""The Cauchy-Schwarz inequality, for any three sums over one list, or means, that it fits."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations

from icmsym.proof.kernel import logic, sums
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, relate, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.domain import FIRST_BUDGET, Domain
from icmsym.proof.prover.signs.facts import term_of
from icmsym.proof.prover.signs.goal import NotShown

from .atoms import atoms_of, fingerprint
from .citing import Instance
from .context import Context
from .signs import facts
from .theory import Prove

_S, _T, _A, _B, _C = (variable(f"{name} of the form") for name in "stabc")
_FORM = _S**2 * _A + 2 * _S * _T * _B + _T**2 * _C >= 0
# Where the form is looked at. The last point settles the case in which a is 0.
_POINTS = (ONE, ZERO), (ZERO, ONE), (_B, -_A), (_C + 1, -_B)


def cauchy_schwarz(context: Context, term: Term, solve: Prove) -> Iterator[Instance]:
    """`b^2 <= a*c`, where the bodies of a and c multiply to the square of b's."""
    atoms = atoms_of(term, *map(term_of, facts(context)))
    fingerprints = context.attempt.fingerprints
    for bodies in _totals(context, atoms):
        squares = {fingerprint(body * body, fingerprints): total for total, body in bodies.items()}
        for a, c in combinations(bodies, 2):
            if b := squares.get(fingerprint(bodies[a] * bodies[c], fingerprints)):
                with suppress(NotShown, KernelError):
                    values = {_A: a, _B: b, _C: c}
                    form = solve(context, logic.instance(_FORM, values))
                    bound = logic.instance(_B**2 <= _A * _C, values)
                    proof = partial(_from_form, form, values)
                    yield Instance("the Cauchy-Schwarz inequality", bound, proof)


def _totals(context: Context, atoms: tuple[Term, ...]) -> Iterator[dict[Term, Term]]:
    """The means, and the sums over each list, each with its body."""
    yield {ONE: ONE} | {atom: atom.args[0] for atom in atoms if atom.op == "E"}
    totals = [a for a in atoms if a.op == "each" and a.args[3].args[0].op == "list"]
    for members in dict.fromkeys(total.args[3].args[0] for total in totals):
        _, member, others = context.inside(members)
        own = (total for total in totals if total.args[3].args[0] is members)
        plain = {of_items("len", members): ONE, of_items("sum", members): member}
        yield plain | {total: sums.body_at(total, member, others) for total in own}


def _from_form(form: Theorem, values: dict[Term, Term]) -> Theorem:
    points = ([logic.instance(x > 0, values).left for x in point] for point in _POINTS)
    at_points = (logic.instantiate(form, {_S: s, _T: t}) for s, t in points)
    return logic.discharge(logic.instantiate(_discriminant(), values), *at_points)


@cache
def _discriminant() -> Theorem:
    """A quadratic form that is never negative has no positive discriminant."""
    given = [logic.instance(_FORM, {_S: s, _T: t}) for s, t in _POINTS]
    cases = (
        Domain([*given, case]).prove(_B**2 <= _A * _C, FIRST_BUDGET)[0]
        for case in (_A < 0, relate(_A, "=", 0), _A > 0)
    )
    return logic.cases(_A, ZERO, *cases)
