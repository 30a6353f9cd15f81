"""A script cannot pass without evidence."""

import pytest
from support.random_terms import x

from icmsym.claims.argument import Argument, ClaimIsFalse, Computed, Together, Witness, confirm
from icmsym.claims.claim import Claim, Scope
from icmsym.claims.findings import Verification, check
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.induction import suppose
from icmsym.proof.kernel.logic import assume, chain
from icmsym.proof.kernel.terms import ONE, KernelError, Term
from icmsym.proof.kernel.theorem import Statement
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.given import Given

POSITIVE = Given(x > 0).show(x + 1 > 0)
SUPPOSED = suppose(Statement(frozenset(), ONE < 0), Term("list", name="z:k"))
EMPTY = {
    "nothing checked": lambda: Argument("proved", "", [Prose("Trust me.")]),
    "numbers as a proof": lambda: Argument("proved", "", [Computed("{}", ONE > 0)]),
    "no comparison": lambda: Computed("{}", ONE),
    "a false comparison": lambda: Computed("{}", ONE < 0),
    "None as a pass": lambda: confirm(None, "it was decided"),
    "an erratum without a witness": lambda: Argument("erratum", "", [Computed("{}", ONE > 0)]),
    "a witness that refutes nothing": lambda: Witness(x > 0, {x: 1}),
    "a witness out of range": lambda: Witness(x > 0, {x: -1}, given=[x >= 0]),
    "an unfinished induction": lambda: Argument(
        "proved", "", [SUPPOSED, POSITIVE], examples=[{x: 1}]
    ),
    "an unchecked display": lambda: Argument(
        "proved", "", [(ONE < 0), POSITIVE], examples=[{x: 1}]
    ),
    "hypotheses that clash when printed together": lambda: Argument(
        "proved", "", [Together(assume(x > 0), assume(x < 0))], examples=[{x: 1}, {x: -1}]
    ),
    "an example out of range": lambda: Argument("proved", "", [POSITIVE], examples=[{x: -1}]),
}


@pytest.mark.parametrize("attempt", EMPTY)
def test_refused(attempt):
    with pytest.raises(KernelError if "a witness " in attempt else ClaimIsFalse):
        EMPTY[attempt]()


def test_contradictory_hypotheses_have_no_example():
    nonsense = chain(assume(ONE < x), assume(x < 0))
    with pytest.raises(ClaimIsFalse, match="no example"):
        Argument("proved", "", [nonsense], examples=[{x: 2}, {x: -1}])


def test_a_search_that_gives_up_is_unknown():
    claim = Claim("guess", "", PAPER, "", lambda scope: Given().show(x * x - x + 1 > 0), {})
    finding = check(claim, Scope())
    assert finding.status == "unknown"
    assert not Verification((finding,)).ok


def test_no_claims_is_no_pass():
    assert not Verification(()).ok
