"""The sign of a polynomial that is quadratic in a power of one variable."""

from icmsym.proof.derived.equations import carried
from icmsym.proof.kernel import algebra
from icmsym.proof.kernel.terms import ZERO
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import in_order
from icmsym.proof.prover.polynomials import by_powers

from .facts import term_of
from .goal import Goal, Prover


def by_completed_square(prover: Prover, goal: Goal) -> Theorem | None:
    """With u a power of a variable, a u^2 + b u + c = ((2 a u + b)^2 + 4 a c - b^2) / (4 a)."""
    for variable in in_order(goal.term.free):
        parts = by_powers(goal.term, variable)
        half, odd = divmod(max(parts), 2)
        if odd or not half or not parts.keys() <= {0, half, 2 * half}:
            continue
        a, b, c = (parts.get(n * half, ZERO) for n in (2, 1, 0))
        for op in goal.inequalities:
            lead = prover.show(a, op[0], goal.region, quickly=True)
            rest = lead and prover.show(4 * a * c - b**2, f">{op[1:]}", goal.region, quickly=True)
            if lead and rest:
                completed = ((2 * a * variable**half + b) ** 2 + term_of(rest)) / (4 * a)
                return carried(algebra.structure(completed, lead, rest), goal.term)
    return None
