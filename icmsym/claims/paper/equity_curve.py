"""The route that Theorems 1 and 2 share, at a fixed size: equity as a function of the wager.

The scenarios are shown to add up to the whole equity, each is put in a closed form, and the sign
of the second derivative is read off their sum.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import pairwise

from icmsym.proof.derived.equations import equal_after, flip, identity_over, link, with_definedness
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up, diff, equity, rest, unfold
from icmsym.proof.kernel.terms import ZERO, Relation, Term, fold, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.given import Given

from .partition import Block, Formula, Partition, is_order
from .symbols import INSIDE, UP_TO_ALL_IN, numbered, second_beats_last, u, w, whole_table, x, y


class EquityCurve:
    """The players hold x, y, u, z1, z2, ..., which add up to 1."""

    def __init__(self, partition: Partition, scenario: Formula, closed_form: Formula) -> None:
        self.partition, self.players = partition, len(partition.stacks)
        self._scenario, self._closed_form = scenario, closed_form
        others = x, y, *numbered("z", self.players - 3)
        self.before_the_bet = Given(*whole_table(u, *others))
        self._up_to_all_in = self.before_the_bet.also(*UP_TO_ALL_IN)
        self._inside = self.before_the_bet.also(*INSIDE)
        self._u_is_the_rest = self.before_the_bet.show(relate(u, "=", rest(*others)))

    def checked(self, op: str, a_busts: Term, b_busts: Term) -> list[Theorem]:
        """The closed form is the equity, also at both all-ins, and its curvature has this sign."""
        ends = self._all_in(x, a_busts), self._all_in(-y, b_busts)
        return [self._is_the_equity(), *ends, self._curvature(op)]

    @cached_property
    def value(self) -> Term:
        """The closed form, which has no pole at an all-in."""
        closed = partial(self.partition.by_scenario, self._closed_form)
        return self.partition.layers(closed, self.partition.prizes[-1])

    def _is_the_equity(self) -> Theorem:
        partition = self.partition
        table, total = equity(partition.stacks, partition.prizes), add_up(partition.stacks)
        shares = (self._equal(stack / total, stack) for stack in partition.stacks)
        by_orders = logic.rewrite(algebra.by_definition(table), *shares)
        last = partition.prizes[-1]
        any_place = last * partition.orders(self.players)
        regrouped = partition.layers(partition.whole, any_place)
        layered = logic.rewrite(
            identity_over(by_orders.conclusion.right, regrouped, is_order),
            self._equal(any_place, last),
        )
        layered = with_definedness(layered, [by_orders])
        partitioned = self._block_by_block(layered, self._scenarios_add_up)
        closed = self._block_by_block(partitioned, self._in_closed_form)
        return self._inside.settle(link(by_orders, layered, partitioned, closed))

    def _all_in(self, wager: Term, worth: Term) -> Theorem:
        """That the closed form gives the right equity when a bettor has no chips left."""
        defined = self.before_the_bet.use(self._defined, {w: wager})
        same = self._equal(defined.conclusion.left, worth)
        return self.before_the_bet.settle(logic.side_conditions(defined, same))

    def _curvature(self, op: str) -> Theorem:
        second, prizes = self._second_derivative, second_beats_last(self.players)
        gaps = [high - low for high, low in pairwise(self.partition.prizes[1:])]
        # The signs of the divisors are already known up to the all-ins.
        given = self._up_to_all_in.also(*INSIDE, *prizes)
        sign = _by_first_positive(given, relate(second.conclusion.right, op, 0), gaps)
        return self._inside.also(*prizes).settle(link(second, sign))

    @cached_property
    def _defined(self) -> Theorem:
        return self._up_to_all_in.show(relate(self.value, "=", self.value))

    @cached_property
    def _second_derivative(self) -> Theorem:
        second = diff(self.value, w, 2)
        return logic.side_conditions(self._defined, algebra.identity(second, unfold(second)))

    def _equal(self, left: Term, right: Term) -> Theorem:
        """An identity that needs the shares to add up to 1. Its side conditions stay open."""
        return equal_after(left, right, [self._u_is_the_rest])

    def _scenarios_add_up(self, block: Block) -> Theorem:
        """It holds for any stacks, and is a much smaller identity before they hold a wager."""
        after = {x: x - w, y: y + w}
        sides = self.partition.whole(block), self.partition.by_scenario(self._scenario, block)
        before = (fold(t, Term.with_args, done={v: k for k, v in after.items()}) for t in sides)
        return logic.instantiate(self._equal(*before), after)

    def _in_closed_form(self, block: Block) -> Theorem:
        total = self.partition.by_scenario(self._scenario, block)
        each = self.partition.scenarios(block)
        closed = (algebra.identity(self._scenario(s), self._closed_form(s)) for s in each)
        return logic.rewrite(algebra.identity(total, total), *closed)

    def _block_by_block(self, previous: Theorem, prove: Callable[[Block], Theorem]) -> Theorem:
        """Blocks that differ only in who is ahead are instances of one identity."""
        bystanders, shapes, equations = self.partition.bystanders, {}, []
        for paid in range(2, self.players):
            for block in self.partition.blocks(paid):
                shape = block._replace(ahead=bystanders[: len(block.ahead)])
                if shape not in shapes:
                    shapes[shape] = self._inside.settle(prove(shape))
                seats = zip(bystanders, [*block.ahead, *self.partition.after(block)], strict=True)
                equations.append(logic.instantiate(shapes[shape], dict(seats)))
        return logic.rewrite(link(flip(previous), previous), *equations)


def _by_first_positive(given: Given, goal: Relation, gaps: Sequence[Term]) -> Theorem:
    """Some gap between prizes is positive, and it makes the sign strict; split on which."""
    if len(gaps) <= 1:
        return given.show(goal)
    here = given.also(gaps[0] > 0).show(goal)
    later = _by_first_positive(given.also(gaps[0] <= 0), goal, gaps[1:])
    return logic.cases(gaps[0], ZERO, later, later, here)
