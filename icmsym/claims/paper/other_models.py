"""The gambler's ruin, the small-pot model and the big-pot model, each from its assumptions."""

from icmsym.claims.argument import Argument
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.language.typeset import Prose

from .note import Misprint, proved


def _from_the_note(scope: str, lead: str, ids: list[str], misprint: Misprint | None) -> Argument:
    results = [proved(id, misprint, "models.md") for id in ids]
    proof = [block for result in results for block in result.proof()]
    return Argument("proved", scope, statement=[Prose(lead), *results], proof=proof)


@claim(
    "gamblers-ruin", "The gambler's ruin, with a fair coin and with a biased one",
    PAPER, "Section 2",
    one_more_chip={"misprint": Misprint("fair-ruin", "f(i) = i/N", "f(i) = i/(N + 1)")},
    odds_reversed={"misprint": Misprint("biased-ruin", "((1 - p)/p)^i", "(p/(1 - p))^i")},
)  # fmt: skip
def gamblers_ruin(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lead = "The function f gives the chance of winning all the chips, one at a time."
    return _from_the_note("every N", lead, ["fair-ruin", "biased-ruin"], misprint)


@claim(
    "small-pot", "The small-pot formula follows from its assumptions", PAPER, "Section 2",
    one_more_step={"misprint": Misprint("fair-small-pot", "M*i/N", "M*(i + 1)/N")},
)  # fmt: skip
def small_pot(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lead = "The function W gives the expected winnings, if each hand wins or loses the same amount."
    return _from_the_note("every number of steps", lead, ["small-pot", "fair-small-pot"], misprint)


@claim(
    "big-pot", "The big-pot formula, at whole doublings", PAPER, "Section 2",
    one_more_doubling={"misprint": Misprint("big-pot-everywhere", "= c*(M", "= c^2*(M")},
)  # fmt: skip
def big_pot(scope: Scope, misprint: Misprint | None = None) -> Argument:
    lead = (
        "The function W gives the expected winnings, if every stack has the same chance of "
        "doubling before it is lost. Between whole doublings the formula meets that assumption."
    )
    ids = ["big-pot", "big-pot-everywhere"]
    return _from_the_note("every whole number of doublings", lead, ids, misprint)
