"""The theorems of proofs/icm.md, as rules for a table with any stacks and prizes."""

from collections.abc import Callable
from functools import lru_cache

from icmsym.proof.derived.equations import carried, flip, link
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.declared import named
from icmsym.proof.kernel.definitions import add_up, of_items
from icmsym.proof.kernel.terms import LISTS, Term, items, relate
from icmsym.proof.kernel.theorem import Theorem, derived_rule, require
from icmsym.proof.language.poker import TABLES

from .lemmas import instance


@derived_rule
def as_payout(table: Term) -> Theorem:
    return _by_names(_as_payout, table)


@derived_rule
def first_prize(table: Term) -> Theorem:
    """The best prize goes by chips, and the others play on for the rest."""
    return _by_names(_best_prize, table, "prize-by-chips")


@derived_rule
def shared_prize(table: Term) -> Theorem:
    """If nobody has chips, everybody is as likely to take the best prize."""
    return _by_names(_best_prize, table, "prize-by-lot")


@derived_rule
def reorder(table: Term, *order: int) -> Theorem:
    """The opponents, counted from 1, take the seats in this order."""
    require(table.op in TABLES, "only a table has opponents")
    seats = list(range(1, len(table.args[0].args)))
    require(sorted(order) == seats, "each opponent needs exactly one seat")
    return _by_names(_reordered, table, *order)


def _by_names(prove: Callable[..., Theorem], table: Term, *details: object) -> Theorem:
    """One proof serves all tables of a size."""
    require(table.op in TABLES, "that is no table")
    names, values = named(table.args)
    return logic.instantiate(prove(table.with_args(names), *details), values)


@lru_cache(maxsize=256)
def _as_payout(table: Term) -> Theorem:
    if table.op == "payout":
        return algebra.identity(table, table)
    (own, *opponents), prizes = table.args[0].args, table.args[1]
    theorem = instance(f"{table.op}-is-payout", c=own, z=items(opponents), m=prizes)
    return _with_total_spelled(theorem, table)


@lru_cache(maxsize=256)
def _best_prize(table: Term, id: str) -> Theorem:
    require(table.op == "payout", "that is no payout")
    (own, *opponents), prizes = table.args[0].args, table.args[1].args
    require(bool(prizes) and prizes[0].op not in LISTS, "the best prize must be written out")
    theorem = instance(id, c=own, z=items(opponents), t=prizes[0], m=items(prizes[1:]))
    return _with_total_spelled(theorem, table)


def _with_total_spelled(theorem: Theorem, table: Term) -> Theorem:
    """With `c + y + z` for `c + sum(y, z)`."""
    own, *opponents = table.args[0].args
    folded, total = own + of_items("sum", *opponents), add_up([own, *opponents])
    about = (h for h in theorem.hypotheses if h.left is folded)
    shown = [carried(logic.assume(relate(total, op, 0)), folded) for _, op, _ in about]
    return logic.rewrite(logic.discharge(theorem, *shown), algebra.identity(folded, total))


@lru_cache(maxsize=1024)
def _reordered(table: Term, *order: int) -> Theorem:
    stacks, prizes = table.args
    own, *waiting = stacks.args
    seated: list[Term] = []
    links = [start := _as_payout(table)]
    for player in (stacks.args[i] for i in order):
        place = waiting.index(player)
        ahead, behind = waiting[:place], waiting[place:]
        if ahead:
            blocks = {"u": items(seated), "a": items(ahead), "b": items(behind)}
            links.append(instance("seats", c=own, m=prizes, **blocks))
        seated.append(player)
        waiting = behind[1:] + ahead
    back = _as_payout(table.with_args([items([own, *seated]), prizes]))
    same_total = carried(logic.assume(add_up(stacks.args) > 0), add_up([own, *seated]))
    theorem = link(*links, flip(back))
    theorem = logic.discharge(theorem, same_total) if table.op == "icm" else theorem
    return logic.side_conditions(start, theorem)
