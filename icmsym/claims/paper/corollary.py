"""Corollary 1, by the paper's reduction: a pool is a sequence of fair two-player bets.

Whoever holds the pool so far stakes it against the next bettor's amount. A bettor who was all in
leaves the table on losing, so later bets may have fewer players and gain only weakly.
"""

from functools import cache

from icmsym.claims.argument import Argument, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel import algebra, logic, model
from icmsym.proof.kernel.curvature import one_fair_bet
from icmsym.proof.kernel.definitions import add_up, equity
from icmsym.proof.kernel.terms import ZERO, Relation, Term, fold, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.typeset import Prose
from icmsym.proof.prover.calculation import Calculation, calc
from icmsym.proof.prover.equations import flip, identity_over, link, rewrite_both
from icmsym.proof.prover.given import Given
from icmsym.proof.prover.linear import linear_form

from .any_number import by_expansion, reach
from .symbols import (
    EXAMPLES,
    falling,
    numbered,
    second_beats_last,
    u,
    w,
    whole_table,
    x,
    y,
)
from .theorem_2 import all_ins, bystander

a, b = variable("a"), variable("b")


@cache
def _inside(players: int, wager: Term) -> Theorem:
    return flip(logic.instantiate(bystander(players).steps.theorem, {w: wager}))


@cache
def two_bettors(players: int, op: str, a_all_in: bool, b_all_in: bool) -> Theorem:
    """Theorem 2 when A stakes a and B stakes b, each winning in proportion to their stake."""
    prize_order = second_beats_last(players) if op == ">" else falling(players)
    bets = bystander(players).fair_bets(op, *prize_order)
    a_stake, b_stake = x if a_all_in else a, y if b_all_in else b
    stakes = [*([] if a_all_in else [a > 0, a < x]), *([] if b_all_in else [b > 0, b < y])]
    given = bystander(players).before_the_bet.also(*bets.hypotheses, *stakes)
    pool = a_stake + b_stake
    mean = given.settle(one_fair_bet(bets, (b_stake / pool, a_stake), (a_stake / pool, -b_stake)))
    as_equities = [
        _inside(players, ZERO),
        all_ins(players)[0] if a_all_in else _inside(players, a),
        all_ins(players)[1] if b_all_in else _inside(players, -b),
    ]
    return given.settle(rewrite_both(mean, *as_equities))


class Pool:
    """Bettor i stakes b_i and keeps r_i behind, or nothing if they are among the last `all_in`."""

    def __init__(self, players: int, bettors: int, all_in: int) -> None:
        self.stakes = numbered("b", bettors)
        self.behind = numbered("r", bettors - all_in)
        self.others = numbered("z", players - bettors - 1)
        self.prizes = numbered("m", players)
        named = [*self.stakes, *self.behind, *self.others]
        self.given = Given(*whole_table(u, *named), *second_beats_last(players))

    def gain(self, first_bet: str = ">", later_bets: str = ">=") -> Calculation:
        """From the mean equity once the pool is won, back to the equity at the start."""
        steps = calc(self._mean(len(self.stakes)), self.given)
        for joined in range(len(self.stakes) - 1, 0, -1):
            step = self._one_more_joins(joined, first_bet if joined == 1 else later_bets)
            steps = steps.then(step, by=f"Theorem 2, as bettor {joined + 1} joins")
        return steps

    def merger(self) -> Calculation:
        """If everyone is all in, it makes no difference who wins."""
        gain = self.gain()
        same = identity_over(self._value(len(self.stakes), 0), gain.start, _is_equity)
        steps = calc(same.conclusion.left, self.given).then(same, by="the chances sum to 1")
        return Calculation(self.given, steps.start, (*steps.steps, *gain.steps))

    def _stacks(self, joined: int, holder: int) -> dict[int, Term]:
        """Who has chips once the first `joined` bettors have played and `holder` has won."""
        stacks = {}
        for i, stake in enumerate(self.stakes):
            won = self.stakes[:joined] if i == holder else [] if i < joined else [stake]
            if parts := [*self.behind[i : i + 1], *won]:
                stacks[i] = add_up(parts)
        return stacks

    def _value(self, joined: int, holder: int) -> Term:
        stacks = [u, *self._stacks(joined, holder).values(), *self.others]
        return equity(stacks, self.prizes[: len(stacks)])

    def _chance(self, joined: int, holder: int) -> Term:
        return self.stakes[holder] / add_up(self.stakes[:joined])

    def _mean(self, joined: int) -> Term:
        if joined == 1:
            return self._value(1, 0)
        return add_up(self._chance(joined, i) * self._value(joined, i) for i in range(joined))

    def _one_more_joins(self, joined: int, op: str) -> Theorem:
        facts, weighted = [], []
        for holder in range(joined):
            bet = self._bet(joined, holder, op)
            gain = bet.conclusion.left - bet.conclusion.right
            chance = self._chance(joined, holder)
            facts += [logic.restate(bet, Relation(gain, op, ZERO)), self.given.show(chance > 0)]
            weighted.append(chance * gain)
        after, before = self._mean(joined + 1), self._mean(joined)
        total = identity_over(after - before, add_up(weighted), _is_equity)
        sign = link(total, algebra.structure(add_up(weighted), *facts))
        return logic.restate(sign, Relation(after, op, before))

    def _bet(self, joined: int, holder: int, op: str) -> Theorem:
        stacks = self._stacks(joined, holder)
        watching = [s for i, s in stacks.items() if i not in (holder, joined)] + self.others
        all_in = (i >= len(self.behind) for i in (holder, joined))
        values = {
            x: stacks[holder], a: add_up(self.stakes[:joined]),
            y: stacks[joined], b: self.stakes[joined],
            **dict(zip(numbered("z", len(watching)), watching, strict=True)),
        }  # fmt: skip
        bet = self.given.use(two_bettors(len(watching) + 3, op, *all_in), values)
        outcomes = [(joined + 1, joined), (joined + 1, holder), (joined, holder)]
        tables = _equities_in(bet.conclusion.left) + _equities_in(bet.conclusion.right)
        # When both are all in, the two outcomes are one table.
        wanted = [self._value(*outcome) for outcome in outcomes][-len(tables) :]
        return rewrite_both(bet, *map(self._reseated, tables, wanted))

    def _reseated(self, table: Term, wanted: Term) -> Theorem:
        """The same stacks, written another way and in other seats, have the same equity."""
        stacks, seats = table.args[0].args, wanted.args[0].args
        forms = [linear_form(stack) for stack in stacks]
        order = [forms.index(linear_form(seat)) for seat in seats]
        spelled = (
            algebra.identity(stacks[i], seat)
            for i, seat in zip(order, seats, strict=True)
            if stacks[i] is not seat
        )
        return logic.rewrite(model.reorder(table, *order[1:]), *spelled)


def _is_equity(term: Term) -> bool:
    return term.op == "equity"


def _equities_in(term: Term) -> list[Term]:
    seen: dict[Term, None] = {}
    fold(term, lambda *_: None, lambda node: () if _is_equity(node) else node.args, seen)
    return list(filter(_is_equity, seen))


@claim(
    "corollary-1", "Pooled bets and merged stacks help every bystander", PAPER, "Corollary 1",
    reversed={"first_bet": "<"}, weak={"first_bet": ">="},
)  # fmt: skip
def corollary_1(scope: Scope, first_bet: str = ">") -> Argument:
    sizes = [(n, bettors) for n in range(3, scope.max_players + 1) for bettors in range(2, n)]
    pools = [Pool(n, r, all_in).gain(first_bet) for n, r in sizes for all_in in range(r)]
    mergers = [Pool(n, r, r).merger() for n, r in sizes]
    confirm(all(s.theorem.conclusion.op == ">" for s in (*pools, *mergers)), "each gain is strict")
    players = min(scope.max_players, 4)
    pool = Pool(players, players - 1, 0)
    every = reach(scope, "corollary-1", "merging", in_coq="corollary-1")
    return Argument(
        "proved",
        every.scope,
        statement=[
            Prose(
                "Under the hypotheses of Theorem 2, let two or more players each stake a fixed "
                "amount, all-ins included, and let one win it all, with chances in proportion to "
                "the stakes. Then everyone else's expected equity rises. So it does when stacks "
                "are merged."
            ),
        ],
        proof=[
            *every.blocks,
            by_expansion(scope),
            Prose(
                "Bettor i stakes {} and keeps {} behind. The bettors join one at a time, each in a "
                "fair bet with whoever holds the pool so far. For example, with the bystander "
                "listed first:",
                variable("b_i"), variable("r_i"),
            ),
            pool.gain(),
            Prose("When everyone is all in, the stacks are merged:"),
            Pool(players, players - 1, players - 1).merger(),
            Prose("Every number of bettors, and of all-ins among them, is checked in this way."),
        ],
        unprinted=[*pools, *mergers],
        examples=EXAMPLES,
        noted=every.noted,
    )  # fmt: skip
