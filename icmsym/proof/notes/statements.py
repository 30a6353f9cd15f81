"""Definitions, statements and witnesses as sentences, printed from the terms that were checked."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase

from icmsym.base.exact import decimal_text
from icmsym.proof.kernel.definitions import both
from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.terms import (
    LISTS,
    Relation,
    Term,
    as_term,
    claim,
    substitute,
    truth,
    variable,
)
from icmsym.proof.language.binders import binder_of, membership, subterms
from icmsym.proof.language.functions import meaning_of, understood
from icmsym.proof.language.latex_terms import box_of, is_comparison
from icmsym.proof.language.notation import (
    Property,
    is_formula,
    rounded_digits,
    terms_of,
    with_bound_names_apart,
)
from icmsym.proof.language.problem import Problem
from icmsym.proof.language.typeset import Math, Prose, display
from icmsym.render.arithmetic import Notation
from icmsym.render.blocks import Block, Code, Inline, Item, Paragraph, Span
from icmsym.render.boxes import Box

from .answers import Answer, WitnessValue, witness_text
from .reasons import joined
from .structure import Remark

# In ems. Anything wider stands apart.
_WIDEST_INLINE, _WIDEST_HYPOTHESIS = 22, 26
# Without brackets, such a hypothesis would seem to reach over the next.
_REACHING = ("forall", "exists", "implies", "iff", "or")
_DECLARED = {
    "random": ("is a bet", "are bets"),
    "smooth": ("is a smooth function", "are smooth functions"),
    "function": ("is a function", "are functions"),
    "partial": ("is a partial function", "are partial functions"),
}


def written_definition(head: Term) -> Iterator[Block]:
    meaning = meaning_of(head)
    takes_arguments = len(meaning.clauses[0].patterns) > len(understood(head))
    around = Span([", which also depends on ", joined([*map(Math, understood(head))] or [""]), ","])
    if takes_arguments:
        yield Prose("The function {}{} is given by", head, around if understood(head) else "")
    else:
        yield Prose("We put")
    for n, (patterns, body) in enumerate(meaning.clauses, 1):
        call = Term("call", (head, *patterns))
        end = "." if n == len(meaning.clauses) else ","
        yield display(Relation(call, "=", substitute(body, {ITSELF: head})), end)


def written_statement(problem: Problem, *, is_false: bool = False) -> list[Block]:
    """A hypothesis that is long, or has a quantifier, stands apart from the others."""
    statement = problem.statement
    if not problem.conditions:
        denial = "It is not always true that" if problem.variables else "It is not true that"
        return stated(denial if is_false else "We have", statement)
    heavy = [c for c in problem.conditions if isinstance(c, Relation) and _is_heavy(c)]
    light = [_condition(c) for c in problem.conditions if c not in heavy]
    if not (heavy or is_false):
        return stated(Span(["If ", joined(light), ", then"]), statement)
    then = "It does not follow that" if is_false else "Then"
    if len(heavy) == 1 and is_comparison(heavy[0]) and heavy[0].left is not heavy[0].right:
        lead = Span(["Suppose that ", joined(light), ", and that"]) if light else "Suppose that"
        return [*stated(lead, heavy[0]), *stated(then, statement)]
    if len(heavy) < 2 or len(heavy) > len(ascii_lowercase):
        clauses = [joined(light)] if light else []
        clauses += map(_clause, heavy)
        supposed = Span([part for clause in clauses for part in (", and that ", clause)][1:])
        return stated(Span(["Suppose that ", supposed, ". ", then]), statement)
    ends = [*";" * (len(heavy) - 1), "."]
    return [
        Prose("Suppose that {}", Span([joined(light), ", and that"]) if light else ""),
        *(
            Item(1, f"({letter})", Span([_clause(condition), end]))
            for letter, condition, end in zip(ascii_lowercase, heavy, ends, strict=False)
        ),
        *stated(then, statement),
    ]


def written_witness(problem: Problem, answer: Answer) -> Paragraph:
    names = {name.name: name for name in problem.variables}
    values = [_value(names.get(name), name, v) for name, v in (answer.witness or {}).items()]
    at = Span(["With ", joined(values), ", "]) if values else "Here "
    if not answer.values:
        return Prose("{}it fails.", at)
    left, right = (
        side if isinstance(side, Fraction) else str(side or "undefined") for side in answer.sides
    )
    if left == right:
        return Prose("{}both sides are {}.", at, left)
    statement = problem.statement
    if statement.left.op == "rounds" and isinstance(left, Fraction):
        places = len(rounded_digits(statement.left).partition(".")[2])
        digits = decimal_text(left, places)
        return Prose(
            "{}the left side is {}, or about {}.",
            at,
            left,
            Notation(digits, Box(digits, 0.5 * len(digits))),
        )
    if statement.right.op == "number" and not is_formula(statement):
        return Prose("{}the left side is {}.", at, left)
    return Prose("{}the left side is {} and the right side is {}.", at, left, right)


def written_remark(remark: Remark) -> Paragraph:
    return Prose("{} {}", Span(["Remark, not checked:"], "emphasis"), remark.text)


def stated(
    lead: Inline, value: Term | Relation, tag: str = "", *, is_choice: bool = False
) -> list[Block]:
    """A sentence that ends in the value. The quantifiers at its head are put in words.

    With `is_choice`, the name that "there is" binds is in use from here on.
    """
    if isinstance(value, Relation):
        quantifiers, value = _quantifiers(value)
        if is_choice:
            quantifiers[0][0] = "we can choose "
        if quantifiers and lead == "We have":
            (first, *others), *quantifiers = quantifiers
            lead = Span([str(first).capitalize(), *others])
        lead = (
            Span([lead, *(Span([" ", *words]) for words in quantifiers)]) if quantifiers else lead
        )
        if value.op == "=" and value.left is value.right:
            return [Prose("{} {} is defined.", lead, value.left)]
    if tag or not is_short(value):
        return [Prose("{}", lead), replace(display(value, "."), tag=tag)]
    # A formula after a comma might seem to belong to the reason.
    is_after_a_reason = (
        isinstance(lead, Span) and lead.parts[0] in ("By ", "Since ") and lead.parts[-1] == ","
    )
    return [Prose("{} we have {}." if is_after_a_reason else "{} {}.", lead, value)]


def is_short(value: Term | Relation, widest: float = _WIDEST_INLINE) -> bool:
    box = Math(value).box()
    fractions = (node for node in subterms(*terms_of(value)) if node.op == "/")
    is_deep = any("/" in part.operations for node in fractions for part in node.args)
    return box.width <= widest and (box.width < widest / 2 or not box.is_tall) and not is_deep


def _quantifiers(relation: Relation) -> tuple[list[list[Inline]], Relation]:
    """The words for each run of quantifiers at its head, and what is left."""
    words: list[list[Inline]] = []
    apart = with_bound_names_apart(relation)
    formula = apart if isinstance(apart, Term) else truth(apart)
    while (binder := binder_of(formula)) and (word := binder.word) in ("forall", "exists"):
        bound: list[Term] = []
        while (binder := binder_of(formula)) and binder.word == word:
            inside, formula = membership(binder.name, binder.domain), binder.body
            bound.append(both(*inside) if inside else binder.name)
        if word == "exists":
            verb = "there are " if bound[1:] else "there is some "
            words.append([verb, joined([*map(Math, bound)]), " such that"])
            continue
        names = joined([*map(Math, bound)])
        if formula.op == "implies" and (premise := formula.args[0]).op not in _REACHING:
            is_bound = premise.op in ("<", "<=", ">", ">=") and [premise.args[0]] == bound
            names = Math(premise) if is_bound else Span([names, " with ", Math(premise)])
            formula = formula.args[1]
        words.append(["for all ", names, " we have"])
    return words, claim(formula) if words else relation


def _clause(hypothesis: Relation) -> Inline:
    """With one "for all" at its end, or with all its quantifiers at its head."""
    quantifiers, rest = _quantifiers(hypothesis)
    is_defined = rest.op == "=" and rest.left is rest.right
    body = Span([Math(rest.left), " is defined"]) if is_defined else Math(rest)
    match quantifiers:
        case [["for all ", names, _]]:
            return Span([body, " for all ", names])
    return Span([*(Span([*words, " "]) for words in quantifiers), body])


def _is_heavy(hypothesis: Relation) -> bool:
    is_defined = hypothesis.op == "=" and hypothesis.left is hypothesis.right
    is_long = Math(hypothesis).box().width > _WIDEST_HYPOTHESIS
    return hypothesis.left.op in _REACHING or is_defined or is_long


def _condition(condition: Relation | Property) -> Inline:
    match condition:
        case Property("fair", (bet, low, high)):
            return Prose("{} is a fair bet with values from {} to {}", bet, low, high).span()
        case Property(name, args) if name in _DECLARED:
            is_plural = len(args) > 1 or args[0].op in LISTS
            return Span([[*map(Math, args)], " ", _DECLARED[name][is_plural]])
        case Relation(Term(op="len", args=(Term(args=(members,)),)), "=", count):
            if members.op in LISTS:
                return Span(["the list ", letter_of(members), " has the length ", Math(count)])
    return Math(condition)


def letter_of(members: Term) -> Inline:
    """Written out, it would have the same members as a part of itself."""
    return Notation(members.name, box_of(variable(members.name)))


def _value(leaf: Term | None, name: str, value: WitnessValue) -> Inline:
    if leaf and isinstance(value, Fraction):
        return Math(Relation(leaf, "=", as_term(value)))
    if leaf and leaf.op == "list" and isinstance(value, list):
        members = Span(["equal to ", value]) if value else "empty"
        return Span(["the list ", Math(leaf), " ", members])
    if leaf and leaf.op == "bet" and isinstance(value, list):
        pairs = [pair for pair in value if isinstance(pair, tuple)]
        amounts = [Span([amount, " at the chance ", chance]) for chance, amount in pairs]
        return Span([Math(leaf), " equal to ", joined(amounts, "or")])
    return Code(witness_text({name: value}))
