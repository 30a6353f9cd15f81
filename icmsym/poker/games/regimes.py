"""The equilibria of the river game for cash, in closed form, with the kernel's proofs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from icmsym.proof.derived.equations import link
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.terms import ONE, ZERO, Relation, Term, relate, substitute, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Phrase, Prose, display, inline
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.given import Given
from icmsym.render.blocks import Block, Inline

from .river import Play, chips_won, expected

# The pot, the bet, and the chance that the bettor has the better hand.
P, b, h = (variable(name) for name in "Pbh")
# The chances of bluffing and calling; then what a player might do instead: v for a winning hand.
f, c, v, u, d = (variable(name) for name in "fcvud")

GAME = Prose(
    "The pot is {}. The bettor has the better hand with chance {} and knows it, bets {} with every "
    "winning hand, and bluffs a losing one with chance {}. The caller calls with chance {}.",
    P, h, b, f, c,
)  # fmt: skip
REGIME_HEADINGS = "If", "Bluff", "Call", "Bettor's value"

THRESHOLD = (P + b) / (P + 2 * b)
INDIFFERENT_CALL = P / (P + b)
INDIFFERENT_BLUFF = h * b / ((1 - h) * (P + b))


class Span(NamedTuple):
    low: Term
    high: Term


def only(chance: Term) -> Span:
    return Span(chance, chance)


ANY = Span(ZERO, ONE)


@dataclass(frozen=True, eq=False)
class ClosedForm:
    """Where `conditions` hold, every bluff and call in the spans is an equilibrium.

    `bettor_gain` and `caller_gain` are what a change of strategy earns, in a form whose sign shows.
    """

    name: str
    conditions: tuple[Relation, ...]
    bluff: Span
    call: Span
    value: Term
    bettor_gain: Term
    caller_gain: Term
    # A term that equals 1 minus the lowest bluff, where the sign of that does not show.
    room_to_bluff: Term | None = field(default=None, kw_only=True)

    @property
    def values(self) -> tuple[Term, Term]:
        """The two players share the pot."""
        return self.value, ZERO if self.value is P else P if self.value is ZERO else P - self.value

    def equations(self) -> list[Relation]:
        """The chances, each as one equation or as two bounds."""
        return [
            relation
            for x, (low, high) in ((f, self.bluff), (c, self.call))
            for relation in ([relate(x, "=", low)] if low is high else [x >= low, x <= high])
        ]


MIXED = ClosedForm(
    "both mix", (b > 0, h > 0, h < THRESHOLD),
    only(INDIFFERENT_BLUFF), only(INDIFFERENT_CALL), h * P * (P + 2 * b) / (P + b),
    bettor_gain=h * (v - 1) * b * P / (P + b), caller_gain=ZERO,
    room_to_bluff=(P + 2 * b) * (THRESHOLD - h) / ((1 - h) * (P + b)),
)  # fmt: skip
FREE_BET = ClosedForm(
    "nothing is bet", (relate(b, "=", 0), h >= 0, h < 1),
    ANY, only(ONE), h * P,
    bettor_gain=ZERO, caller_gain=(d - 1) * (1 - h) * f * P,
)  # fmt: skip
CLOSED_FORMS = (
    MIXED,
    ClosedForm(
        "calls just break even", (b > 0, relate(h, "=", THRESHOLD)),
        only(ONE), Span(ZERO, INDIFFERENT_CALL), P,
        bettor_gain=THRESHOLD * b * ((v - 1) * c + (u - 1) * (INDIFFERENT_CALL - c)),
        caller_gain=ZERO,
    ),
    ClosedForm(
        "the caller gives up", (b > 0, h > THRESHOLD, h < 1),
        only(ONE), only(ZERO), P,
        bettor_gain=(1 - h) * (u - 1) * P, caller_gain=d * (P + 2 * b) * (THRESHOLD - h),
    ),
    ClosedForm(
        "the bettor always wins", (b > 0, relate(h, "=", 1)),
        ANY, only(ZERO), P,
        bettor_gain=ZERO, caller_gain=-(d * b),
    ),
    ClosedForm(
        "the bettor never wins", (b > 0, relate(h, "=", 0)),
        only(ZERO), Span(INDIFFERENT_CALL, ONE), ZERO,
        bettor_gain=u * (P + b) * (INDIFFERENT_CALL - c), caller_gain=ZERO,
    ),
    FREE_BET,
    ClosedForm(
        "nothing is at stake", (relate(b, "=", 0), relate(h, "=", 1)),
        ANY, ANY, P,
        bettor_gain=ZERO, caller_gain=ZERO,
    ),
)  # fmt: skip


def payoffs(value_bet: Term, bluff: Term, call: Term) -> tuple[Term, Term]:
    """What the bettor and the caller expect, straight from the rules."""
    bettor, caller = (
        expected(won, h, Play(value_bet, bluff, call)) for won in chips_won(P, b, ZERO)
    )
    return bettor, caller


def _bettor_gain(bluff: Term, call: Term) -> Term:
    return h * (v - 1) * call * b + (1 - h) * (u - bluff) * (P - call * (P + b))


def _caller_gain(bluff: Term, call: Term) -> Term:
    return (d - call) * ((1 - h) * bluff * (P + b) - h * b)


@cache
def gains_from_the_rules() -> tuple[Theorem, Theorem]:
    """What the bettor gains by changing from (1, f) to (v, u), and the caller from c to d."""
    stay = payoffs(ONE, f, c)
    return (
        Given().equal(payoffs(v, u, c)[0] - stay[0], _bettor_gain(f, c)),
        Given().equal(payoffs(ONE, f, d)[1] - stay[1], _caller_gain(f, c)),
    )


class EquilibriumProof(NamedTuple):
    """Neither player gains by a change, the values are right, and the chances are chances."""

    bettor: Calculation
    caller: Calculation
    facts: tuple[Theorem, ...]


@cache
def prove_equilibrium(form: ClosedForm) -> EquilibriumProof:
    # A condition such as h = 0 is used by putting its right side for its left everywhere.
    pinned = {left: right for left, op, right in form.conditions if op == "="}
    given = _assuming(Given(), P > 0, *(r for r in form.conditions if r.op != "="))
    if (h < THRESHOLD) in form.conditions:
        given = given.knowing(link(given.show(h < THRESHOLD), given.show(THRESHOLD < 1)))
    facts = _are_chances(form, given)
    for chance, (low, high) in ((f, form.bluff), (c, form.call)):
        if low is high:
            pinned[chance] = low
        else:
            given = _assuming(given, chance >= low, chance <= high)

    def here(term: Term) -> Term:
        return substitute(term, pinned)

    def no_gain(rule: Theorem, gain: Term, *changes: Term) -> Calculation:
        within = given.also(*(bound for x in changes for bound in (x >= 0, x <= 1)))
        by_the_rules = within.use(rule, pinned)
        steps = calc(by_the_rules.conclusion.right, within).equals(here(gain), by="algebra")
        if gain is not ZERO:
            steps = steps.compares("<=", 0, by="signs of the factors")
        facts.append(link(by_the_rules, steps.theorem))
        return steps

    for payoff, value in zip(payoffs(ONE, f, c), form.values, strict=True):
        facts.append(given.equal(here(payoff), here(value)))
    bettor_rule, caller_rule = gains_from_the_rules()
    bettor = no_gain(bettor_rule, form.bettor_gain, v, u)
    return EquilibriumProof(bettor, no_gain(caller_rule, form.caller_gain, d), tuple(facts))


def _assuming(given: Given, *relations: Relation) -> Given:
    """Each comparison with a quotient is also known as the sign of the difference, both ways."""
    given = given.also(*relations)
    for relation in relations:
        left, op, right = relation
        if right.op == "/":
            opposite = op.translate(str.maketrans("<>", "><"))
            signs = relate(left - right, op, 0), relate(right - left, opposite, 0)
            given = given.knowing(*(logic.restate(logic.assume(relation), s) for s in signs))
    return given


def _are_chances(form: ClosedForm, given: Given) -> list[Theorem]:
    if form.room_to_bluff is not None:
        room = given.equal(1 - form.bluff.low, form.room_to_bluff)
        given = given.knowing(link(room, given.show(form.room_to_bluff >= 0)))
    return [
        given.show(goal)
        for low, high in (form.bluff, form.call)
        for goal in (low >= 0, 1 - high >= 0, *([] if low is high else [low <= high]))
    ]


def written_proofs(forms: Sequence[ClosedForm]) -> list[Block]:
    own_letters = Prose("The proofs are for the general game, and have letters of their own.")
    blocks: list[Block] = [own_letters, GAME, *gain_formulas()] if forms else []
    for form in forms:
        proof = prove_equilibrium(form)
        blocks += [
            Prose(
                "The regime where {}. Suppose {}, and let {}. This is worth {} to the bettor, "
                "and is an equilibrium: by a change the bettor gains",
                form.name, [P > 0, *form.conditions], [*form.equations()], form.value,
            ),
            proof.bettor.written(),
            Prose("and the caller gains"),
            proof.caller.written(),
        ]  # fmt: skip
    return blocks


def gain_formulas() -> list[Block]:
    bettor, caller = (theorem.conclusion.right for theorem in gains_from_the_rules())
    return [
        Prose(
            "Averaged over the endings of the hand, a bettor who instead bets winning hands with "
            "chance {} and losing ones with chance {} gains", v, u,
        ),
        display(bettor),
        Prose("and a caller who instead calls with chance {} gains", d),
        display(caller),
    ]  # fmt: skip


def regime_row(
    conditions: Sequence[Relation], bluff: Span, call: Span, value: Term
) -> list[Inline]:
    cells: list[Phrase] = [[*conditions] or "always", _span(bluff, "bluff"), _span(call, "call")]
    return [*map(inline, cells), inline(value)]


def _span(span: Span, name: str) -> Phrase:
    chance = variable(name)
    if span.low is span.high or span == ANY:
        return "any" if span == ANY else span.low
    return relate(chance, "<=", span.high) if span.low is ZERO else relate(chance, ">=", span.low)
