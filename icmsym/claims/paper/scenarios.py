"""The paper's scenarios for a bettor and for a bystander, each with its closed form."""

from collections.abc import Sequence
from functools import cache

from icmsym.proof.kernel.definitions import add_up, equity, p, rest
from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.theorem import Theorem

from .equity_curve import EquityCurve
from .partition import Formula, Partition, Scenario
from .symbols import numbered, u, w, x, y


def bettor_floats(s: Scenario) -> Term:
    return s.floating(s.hero, *s.zs)


def _bettors_closed_form(s: Scenario) -> Term:
    linear = s.leader / (x + y) * p(*s.ahead, x + y, *s.zs)
    return linear - p(*s.ahead, s.leader, *s.zs, rest(x, y, *s.ahead, *s.zs))


@cache
def bettor(players: int, scenario: Formula) -> list[Theorem]:
    """Theorem 1. At an all-in, A is last; or B is, and the others play for the other prizes."""
    partition = Partition(x - w, (u, *numbered("z", players - 3)))
    *prizes, last = partition.prizes
    without_b = equity([x + y, *partition.bystanders], prizes)
    return EquityCurve(partition, scenario, _bettors_closed_form).checked("<", last, without_b)


def _difference(s: Scenario, order: Sequence[Term]) -> Term:
    """The rival floats through the order, but stays among the paid places."""
    return s.floating(s.rival, *order) - p(*s.ahead, s.leader, *order, s.rival)


def _either_floats(s: Scenario) -> Term:
    """The rival is paid too, and floats; or is not, and the hero floats."""
    orders = ([*s.zs[:i], s.hero, *s.zs[i:]] for i in range(len(s.zs)))
    return add_up([*(_difference(s, order) for order in orders), s.floating(s.hero, *s.zs)])


def _bystanders_closed_form(s: Scenario) -> Term:
    hero_last = p(*s.ahead, x + y, *s.zs, s.hero)
    linear = s.leader / (x + y) * (s.floating(s.hero, *s.zs, behind=x + y) - hero_last)
    convex = p(*s.ahead, s.leader, *s.zs, s.hero)
    return linear + convex if s.zs else convex


@cache
def bystander(players: int) -> list[Theorem]:
    """Theorem 2. Whichever bettor busts, the others play for the other prizes."""
    partition = Partition(u, (*numbered("z", players - 3),))
    merged = equity([u, x + y, *partition.bystanders], partition.prizes[:-1])
    curve = EquityCurve(partition, _either_floats, _bystanders_closed_form)
    return curve.checked(">", merged, merged)
