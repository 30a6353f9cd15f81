"""How Theorems 1 and 2 split a player's equity, for a fixed number of players.

Equity is a sum over sub-tournaments that pay their top places alike. In each, the orders in which
no bettor precedes the hero are linear in the wager. The others fall into blocks, by who precedes
both bettors and which bettor is next, and a block is a sum of the paper's scenarios.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import NamedTuple, TypeAlias

from icmsym.proof.kernel.definitions import add_up, p, q
from icmsym.proof.kernel.terms import Term

from .symbols import numbered, w, x, y


class Scenario(NamedTuple):
    """The orders of a block in which the other paid players finish as `zs`."""

    ahead: Sequence[Term]
    leader: Term
    rival: Term  # the other bettor
    hero: Term
    zs: Sequence[Term]

    def floating(self, share: Term, *zs: Term, behind: Term | None = None) -> Term:
        """Equation (1), after the players ahead."""
        leader = behind or self.leader
        if not self.ahead:
            return q(share, leader, *zs)
        return add_up(p(*self.ahead, leader, *zs[:i], share, *zs[i:]) for i in range(len(zs) + 1))


class Block(NamedTuple):
    paid: int
    ahead: tuple[Term, ...]
    leader: Term


Formula: TypeAlias = Callable[[Scenario], Term]


@dataclass(frozen=True)
class Partition:
    """`bystanders` are the players other than the bettors and the hero."""

    hero: Term
    bystanders: tuple[Term, ...]

    @property
    def leaders(self) -> list[Term]:
        return [bettor for bettor in (x - w, y + w) if bettor is not self.hero]

    @property
    def stacks(self) -> list[Term]:
        return [self.hero, *self.leaders, *self.bystanders]

    @property
    def prizes(self) -> list[Term]:
        return numbered("m", len(self.stacks))

    def blocks(self, paid: int) -> list[Block]:
        return [Block(paid, a, leader) for a in self._ahead(paid - 1) for leader in self.leaders]

    def orders(self, paid: int, *ahead: Term) -> Term:
        """The chance that these players finish first, and the hero is still paid."""
        others = [share for share in self.stacks[1:] if share not in ahead]
        later = (self.orders(paid, *ahead, share) for share in others if len(ahead) + 1 < paid)
        return add_up([p(*ahead, self.hero), *later])

    def whole(self, block: Block) -> Term:
        return self.orders(block.paid, *block.ahead, block.leader)

    def scenarios(self, block: Block) -> list[Scenario]:
        paid, ahead, leader = block
        rival = y + w if leader is x - w else x - w
        orders = permutations(self.after(block), paid - len(ahead) - 2)
        return [Scenario(ahead, leader, rival, self.hero, zs) for zs in orders]

    def by_scenario(self, formula: Formula, block: Block) -> Term:
        return add_up(map(formula, self.scenarios(block)))

    def after(self, block: Block) -> list[Term]:
        return [share for share in self.bystanders if share not in block.ahead]

    def layers(self, worth: Callable[[Block], Term], bottom: Term) -> Term:
        """Each sub-tournament's prize times the chance of winning it, and then the last prize."""
        layers = []
        for paid, (high, low) in enumerate(pairwise(self.prizes), 1):
            linear = [p(*ahead, self.hero) for ahead in self._ahead(paid)]
            layers.append((high - low) * add_up([*linear, *map(worth, self.blocks(paid))]))
        return add_up([*layers, bottom])

    def _ahead(self, places: int) -> Iterator[tuple[Term, ...]]:
        """Bystanders who fill the first of so many places, but not all of them."""
        return (order for n in range(places) for order in permutations(self.bystanders, n))


def is_order(term: Term) -> bool:
    return term.op == "p"
