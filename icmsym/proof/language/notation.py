"""What the plain and the LaTeX printers agree on: brackets, and how hypotheses are shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from icmsym.base.exact import decimal_text
from icmsym.proof.kernel.definitions import both
from icmsym.proof.kernel.terms import NAMED, SIGNS, ZERO, Relation, Term, fold, opened, truth

from .binders import Domain, domain_of, subterms, unused_name
from .poker import fair

Shown = TypeVar("Shown", Term, Relation, Term | Relation)
CHOICE, SUM, PRODUCT, POWER, ATOM = range(5)
_CONNECTIVES = ("forall", "exists", "iff", "implies", "or", "and")
# The name of a number that was typed with a decimal point.
DECIMAL = "decimal"
# On a page, a limit as one of these grows is that of a sequence.
COUNTING_LETTERS = frozenset("ijkmnN")
TRUTHS = (*SIGNS, "and", "or", "rounds")
_DECLARED = {
    "random": ["bet", "bets"],
    "smooth": ["function"],
    "function": ["mapping"],
    "partial": ["partial"],
}


class Property(NamedTuple):
    """A condition that is written like a call, such as `fair(w, -y, x)`.

    With `signs` it is a chain such as `0 < x, y < 1`, and each argument has the items of one side.
    """

    name: str
    args: tuple[Term, ...]
    signs: tuple[str, ...] = ()


class Membership(NamedTuple):
    """`k in 1..n`"""

    term: Term
    domain: Domain


def terms_of(value: Term | Relation | Property) -> list[Term]:
    if isinstance(value, Property):
        return [*value.args]
    return [value] if isinstance(value, Term) else [value.left, value.right]


def with_bound_names_apart(value: Term | Relation) -> Term | Relation:
    """A name that a sum binds gets a prime if it would read as one that is free."""
    terms = terms_of(value)
    if not any("each" in term.operations for term in terms):
        return value
    leaves = {node for node in subterms(*terms) if node.name and not node.args}
    free = {leaf.name for leaf in leaves if leaf.op in NAMED}
    taken = {leaf.name for leaf in leaves}
    renamed: dict[Term, Term] = {}
    for leaf in sorted(leaves, key=lambda leaf: (leaf.name, leaf.op)):
        if leaf.op in ("member", "others") and leaf.name in free:
            name = unused_name(leaf.name, taken)
            taken.add(name)
            renamed[leaf] = Term(leaf.op, name=name)
    return renamed_in(value, renamed) if renamed else value


def renamed_in(value: Shown, leaves: Mapping[Term, Term]) -> Shown:
    def renamed(term: Term) -> Term:
        return fold(term, Term.with_args, done=dict(leaves))

    if isinstance(value, Term):
        return renamed(value)
    return Relation(renamed(value.left), value.op, renamed(value.right))


def precedence(term: Term) -> int:
    if term.op == "number":
        is_fraction = term.value.denominator > 1 and term.name != DECIMAL
        return SUM if term.value < 0 else PRODUCT if is_fraction else ATOM
    if term.op in ("+", "-", "neg"):
        return SUM
    return {"*": PRODUCT, "/": PRODUCT, "^": POWER, "power": POWER, "if": CHOICE}.get(term.op, ATOM)


def joined_parts(proposition: Term) -> list[Term | Membership]:
    """Of a row of `and` or of `or`, or the two sides of `implies` or `iff`."""
    if proposition.op in ("implies", "iff"):
        return [*proposition.args]
    parts = [proposition] if proposition.op == "integer" else operands(proposition)
    found: list[Term | Membership] = []
    while parts:
        inside = domain_of(parts[:3]) if proposition.op != "or" else None
        found.append(Membership(parts[0].args[0], inside[0]) if inside else parts[0])
        del parts[: inside[1] if inside else 1]
    return found


def needs_brackets(part: Term | Membership, whole: Term) -> bool:
    """Beside a connective. There are more than the grammar needs, so that none need know it."""
    if isinstance(part, Membership) or part.op not in _CONNECTIVES:
        return False
    if part.op == "and" and len(joined_parts(part)) == 1:
        return False
    return whole.op not in ("implies", "iff") or part.op not in ("and", "or")


def summands(term: Term) -> list[tuple[str, Term]]:
    """The signed parts of a sum as written."""
    parts: list[tuple[str, Term]] = []
    while term.op in ("+", "-"):
        parts.append((term.op, term.args[1]))
        term = term.args[0]
    return [("+", term), *reversed(parts)]


def operands(term: Term) -> list[Term]:
    """Of a row of one operation, such as a*b*c."""
    op, parts = term.op, []
    while term.op == op:
        parts.append(term.args[1])
        term = term.args[0]
    return [term, *reversed(parts)]


def starts_negative(term: Term) -> bool:
    return term.op == "neg" or (term.op == "number" and term.value < 0)


def decimal_digits(number: Term) -> str:
    places = number.value.denominator.bit_length()
    return decimal_text(number.value, places).rstrip("0")


def rounded_digits(rounds: Term) -> str:
    return decimal_text(rounds.args[1].value, int(rounds.args[2].value))


def derivative_order(term: Term) -> tuple[Term, Term, int]:
    """What is differentiated, by which variable, and how often. Never, at any other point."""
    variable, order = term.args[1], 0
    while term.op in ("diff", "slope") and term.args[1] is variable:
        inner = term.args[0]
        if term.op == "slope" and (variable.op != "variable" or variable in inner.free):
            break
        term, order = opened(inner, variable) if term.op == "slope" else inner, order + 1
    return term, variable, order


def is_formula(relation: Relation) -> bool:
    """Whether it says that a proposition is true, and so is no comparison of two numbers."""
    return relation.left.is_proposition and relation.op == ">" and relation.right is ZERO


def says_defined(comparison: Term) -> bool:
    """`t = t`, of a term such as a limit, for which nothing plainer says where it is defined."""
    is_same = comparison.op == "=" and comparison.args[0] is comparison.args[1]
    return is_same and not comparison.operations.isdisjoint(["lambda", "apply"])


def as_conditions(
    hypotheses: Sequence[Relation], about: Iterable[Relation] = ()
) -> list[Relation | Property]:
    """The hypotheses as a user writes them, with a word on each bet and function."""
    shown: list[Relation | Property] = []
    named: set[Term] = set()
    left_over = list(hypotheses)
    while left_over:
        (bet, _, low), high = left_over[0], left_over[1 % len(left_over)].right
        if bet.op == "bet" and left_over[:4] == fair(bet, low, high):
            shown.append(Property("fair", (bet, low, high)))
            named.add(bet)
            del left_over[:4]
        elif inside := domain_of([*map(truth, left_over[:3])]):
            shown.append(both(*map(truth, left_over[: inside[1]])) > 0)
            del left_over[: inside[1]]
        else:
            shown.append(left_over.pop(0))
    leaves = {v for left, _, right in (*hypotheses, *about) for v in left.free | right.free}
    for word, ops in _DECLARED.items():
        if found := sorted((v for v in leaves - named if v.op in ops), key=lambda v: v.name):
            shown.insert(0, Property(word, tuple(found)))
    return shown
