"""The model and the notation that some blocks use, so that a page can stand alone."""

import re
from collections.abc import Iterator, Sequence

from icmsym.proof.kernel.definitions import definition, of_items
from icmsym.proof.kernel.terms import BETS, LISTS, ONE, Relation, Term, items, variable
from icmsym.proof.language.notation import Property
from icmsym.proof.language.poker import TABLES, g, p, q
from icmsym.proof.language.typeset import Math, Prose, display, formulas_in, terms_in
from icmsym.proof.model.tables import first_prize, shared_prize
from icmsym.render.arithmetic import letter
from icmsym.render.blocks import Block, Display, Step, Strong

a, c, n, t, w, x, y = map(variable, "acntwxy")
Z, M, S = (Term("list", name=name) for name in "zms")
_OTHER_VALUE = re.compile(r"\[[^\[\]]* = ")


def glossary(blocks: Sequence[Block]) -> list[Block]:
    page = [formula.box().tex for formula in formulas_in(blocks)]
    used = {op for term in terms_in(blocks) for op in term.operations}
    used |= {"p", "model"} if used & {"p", "q"} else set()
    used |= {"list"} if used & {"p", "g", "each", "first", "falling", *TABLES, *LISTS} else set()
    used |= {"each"} if "payout" in used else set()
    return [*_general(used, page), *_model(used), *_papers_functions(used), *_bets(used)]


def _entry(name: str, template: str, *values: Term | Relation | Property) -> Prose:
    return Prose("{} " + template, Strong(f"{name}."), *values)


def _general(used: set[str], page: Sequence[str]) -> Iterator[Block]:
    if "list" in used:
        yield _entry(
            "Lists",
            "A list such as {} has any length, and may be empty; its last subscript is that "
            "length. An empty sum is 0, and an empty product is 1. {} is said of every member.",
            Z,
            of_items("least", Z) > 0,
        )
    if "call" in used and "list" in used:
        yield Prose(
            "Semicolons set apart the lists that a function takes, and the empty set stands for an "
            "empty one. A definition has a line for each shape that its lists can have."
        )
    if any("{len}" in tex for tex in page):
        yield Prose("{} is the number of members.", of_items("len", Z))
    if "first" in used:
        yield Prose("{} is the first member, or 0 if there is none.", of_items("first", M))
    if "each" in used:
        yield Prose(
            "In a sum over the members of a list, {} stands for the list without {}.",
            letter("z", "-i"),
            letter("z", "i"),
        )
    if any("{leaving }" in tex for tex in page):
        template = 'Where a sum over {} says "leaving {}", those are the other members, in order.'
        yield Prose(template, y, Term("list", name="r"))
    if "span" in used:
        ones = Term("mapped", (Term("lambda", (ONE,), "i"), items([Term("span", (ONE, n))])))
        yield Prose("{} is a list of {} ones, and others are written in the same way.", ones, n)
    if any(_OTHER_VALUE.search(tex) for tex in page):
        yield Prose("Square brackets after a function give another value to a name that it uses.")
    if "partial" in used:
        yield Prose(
            "A partial function may be undefined anywhere. A formula holds only where all its "
            "terms are defined, and so says that they are."
        )
    if "rounds" in used:
        yield Prose("A wavy equals sign says that the exact value rounds to the digits after it.")


def _model(used: set[str]) -> Iterator[Block]:
    def table(op: str, *prizes: Term) -> Term:
        return Term(op, (items([c, Z]), items(prizes)))

    if used & {"model", *TABLES}:
        yield _entry(
            "The model",
            "In a poker tournament each player holds a stack of chips, and prizes are paid by "
            "finishing place. The Independent Chip Model (ICM) gives first place to each player "
            "with a chance equal to that player's share of the chips. The next place is drawn in "
            "the same way among the others, and so on. A player's equity is the expected prize.",
        )
    domains = {
        "icm": "No stack may be negative, and somebody must have chips.",
        "equity": "Every stack must be positive.",
        "payout": "No stack may be negative. If nobody has chips, all places are equally likely.",
    }
    meaning = (
        "{} is the equity of the player with the stack {}, against the stacks {}, when the "
        "prizes are {} from first place down. {}"
    )
    for op in (op for op in domains if op in used):
        yield Prose(meaning, table(op, M), c, Z, M, domains[op])
        meaning = "{} is likewise the equity of {} against {} for the prizes {}. {}"
    if "payout" in used:
        yield Prose("With no prize it is 0. With a first prize {}, if somebody has chips,", t)
        yield display(first_prize(table("payout", t, M)).conclusion, ",")
        yield Prose("and if nobody has,")
        yield display(shared_prize(table("payout", t, M)).conclusion, ".")


def _papers_functions(used: set[str]) -> Iterator[Block]:
    if "p" in used:
        yield _entry(
            "Finishing orders",
            "Take stacks as shares of all the chips. {} is the chance that these players finish "
            "first, second and so on, in this order. The subscript counts them, and",
            p(Z),
        )
        yield from (_defined(p(), ","), _defined(p(Z, a)))
    if "q" in used:
        yield Prose(
            "{} is the chance that {} wins and that the next places go to {} in their order, "
            "with {} anywhere among them. Players after a bar, as in {}, take the places that "
            "follow. It is a sum with one term for each place of {}:",
            *(q(x, y, Z), y, Z, x, q(x, y, Z, then=[S]), x),
        )
        yield _defined(q(x, y, then=[S]), ",")
        yield _defined(q(x, y, Z, a, then=[S]))
    if "g" in used:
        yield Prose(
            "The function {} describes how the chance of an order changes when its winner, "
            "with the share {}, gains {}:",
            *(g(w, y, Z), y, w),
        )
        yield _defined(g(w, y), ",")
        yield _defined(g(w, y, Z, a))


def _defined(term: Term, end: str = ".") -> Display:
    return Display(Math(term), Step("=", Math(definition(term) or term)), end=end)


def _bets(used: set[str]) -> Iterator[Block]:
    if used & {"E", *BETS}:
        bet = Term("bet", name="w")
        yield _entry(
            "Bets",
            "A bet is an amount that depends on which of finitely many outcomes occurs, and {} "
            "is its mean. Several bets share their outcomes. A bet is fair if it has mean 0 and "
            "is not always 0.",
            Term("E", (bet,)),
        )
