"""Why a statement was not proved, and what the user could try."""

from collections.abc import Sequence

from icmsym.base.errors import shortened
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import Point, holds
from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import variables_of

from .formulas import PIECEWISE, opened, pieces
from .polynomials import linear_form

NO_POINT = (
    "no point was found that satisfies the hypotheses, nor a contradiction among them; "
    "check that they can all hold, and drop those that the statement does not need"
)
_MANY_VARIABLES, _MANY_PIECES = 5, 3


def undefined(statement: Relation, point: Point) -> str:
    terms = sides([statement])
    part, op, _ = next(c for c in conditions(*terms) if not holds(c, point))
    if op == "!=":
        cause = f"the divisor {_short(part)} is zero"
    elif op == ">=" and any(
        opened(part) is piece.args[0] for piece in pieces([*map(opened, terms)])
    ):
        cause = f"{_short(part)} is negative under a root"
    else:
        cause = f"the stack {_short(part)} is {'negative' if op == '>=' else 'not positive'}"
    return f"it is undefined at the witness, where {cause}"


def undecided(statement: Relation, missing: Relation, hypotheses: Sequence[Relation]) -> str:
    """`missing` is the statement, or a condition for it to be defined."""
    if missing != statement:
        return (
            f"it is defined only where {_short(missing)}, which was neither proved nor refuted; "
            "add that as a hypothesis if you mean it"
        )
    return f"neither a proof nor a witness was found: {obstacle(statement, hypotheses)}"


def obstacle(statement: Relation, hypotheses: Sequence[Relation]) -> str:
    """What most likely made the search too long or too weak, and the way round it."""
    terms = sides([statement, *hypotheses])
    count = len(variables_of([statement, *hypotheses]))
    rough = pieces([term for term in terms if not PIECEWISE.isdisjoint(term.operations)])
    curved = [h for h in hypotheses if h.op == "=" and linear_form(h.left - h.right) is None]
    if len(rough) >= _MANY_PIECES:
        return (
            f"each of its {len(rough)} roots, absolute values and extremes adds a variable or a "
            "case; bound them one at a time, in the steps of a derivation"
        )
    if curved:
        return (
            f"the equation {_short(curved[0])} is not linear; try a substitution that satisfies "
            "it, or a form of the statement that does not need it"
        )
    if count >= _MANY_VARIABLES:
        return (
            f"with {count} variables the polynomials grow long; order variables that play the "
            "same part, give some a value, or split it into the steps of a derivation"
        )
    return (
        "it may be tight, or nearly so, at points that the search cannot place exactly; "
        "allow some slack, narrow the domain, or split it into the steps of a derivation"
    )


def _short(part: Term | Relation) -> str:
    return shortened(plain(part), 200)
