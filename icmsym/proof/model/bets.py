"""Jensen's inequality of proofs/jensen.md, as a rule for any term in a fair bet."""

from icmsym.proof.derived.connectives import claims, supposing
from icmsym.proof.derived.equations import flip
from icmsym.proof.derived.quantifiers import for_all
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import ZERO, Relation, Term, abstract, opened, relate, substitute
from icmsym.proof.kernel.theorem import Theorem, derived_rule, require
from icmsym.proof.language.poker import fair

from .lemmas import instance

_FORMS = {"<": "below", "<=": "at-most", "=": "level", ">=": "at-least", ">": "above"}


def two_outcomes(value: Term, op: str, bet: Term, down: Term, up: Term) -> Relation:
    """The mean over the fair bet with these two outcomes, against the value of no bet."""
    below, above, level = (substitute(value, {bet: amount}) for amount in (down, up, ZERO))
    return relate((up * below - down * above) / (up - down), op, level)


@derived_rule
def jensen(
    theorem: Theorem, value: Term, bet: Term, low: Term, high: Term, down: Term, up: Term
) -> Theorem:
    """From `two_outcomes` for any `low <= down < 0 < up <= high`, the same of the mean."""
    op = theorem.conclusion.op
    is_about_it = op in _FORMS and theorem.conclusion == two_outcomes(value, op, bet, down, up)
    require(is_about_it, "the theorem is about another mean")
    function = abstract(down, substitute(value, {bet: down}))
    general = instance(f"jensen-{_FORMS[op]}", f=function, w=bet, a=low, b=high)
    needed = next(h.left for h in general.hypotheses if h.left.op == "forall")
    for_each_gain = opened(needed.args[0], down)
    in_range = opened(for_each_gain.args[0], up).args[0]
    turned = (flip(logic.assume(bound)) for bound in claims(in_range))
    theorem = logic.discharge(theorem, *turned)
    shown = for_all(needed, down, for_all(for_each_gain, up, supposing(in_range, theorem)))
    for bound in fair(bet, low, high)[:2]:
        general = logic.side_conditions(logic.assume(bound), general)
    return logic.discharge(general, shown)
