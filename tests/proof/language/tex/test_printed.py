"""What our printer prints is read back as the term that it printed."""

from dataclasses import replace
from random import Random

import pytest
from support.random_statements import names, random_problem

from icmsym.proof.kernel.definitions import conjuncts, of_items
from icmsym.proof.kernel.terms import (
    BETS,
    FUNCTIONS,
    LISTS,
    ONE,
    Relation,
    Term,
    abstract,
    claim,
    fold,
    items,
    nameless,
    truth,
)
from icmsym.proof.language.functions import UNDERSTOOD, definitions_in, meaning_of
from icmsym.proof.language.latex_terms import box_of
from icmsym.proof.language.lengths import lettering
from icmsym.proof.language.notation import Property, as_conditions, terms_of
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import parse_problem, read_hypotheses, read_problem, variables_of
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tex import Context, with_trees
from icmsym.proof.language.tokens import Passage
from icmsym.proof.language.typeset import formulas_in
from icmsym.proof.notes.article import Article
from icmsym.proof.notes.excerpts import explained, shipped_note
from icmsym.proof.notes.library import library
from icmsym.proof.notes.outline import chapter_of
from icmsym.render.boxes import lines


def on_the_page(relation):
    """A page does not show how a product is grouped, whether 1/2 is a number or a quotient, or
    whether a derivative is by w or at the point w."""

    def flat(op, parts):
        members = [m for part in parts for m in (part[1:] if part[0] == op else [part])]
        return members[0] if len(members) == 1 else (op, *members)

    def renamed(part, names):
        if part in names or not isinstance(part, tuple):
            return names.get(part, part)
        return tuple(renamed(inner, names) for inner in part)

    def shape(node, parts):
        if node.op == "number":
            top, bottom = ((str(abs(n)),) for n in node.value.as_integer_ratio())
            size = top if bottom == ("1",) else ("/", top, bottom)
            return ("neg", size) if node.value < 0 else size
        if node.op in ("sum", "product") and not node.args[0].args:
            return ("0" if node.op == "sum" else "1",)
        if node.op in ("sum", "product"):
            spelled = zip(node.args[0].args, parts[0][1:], strict=True)
            members = [(node.op, part) if one.op in LISTS else part for one, part in spelled]
            return flat("+" if node.op == "sum" else "*", members)
        if node.op == "len" and node.args[0].args[1:]:
            pairs = zip(node.args[0].args, parts[0][1:], strict=True)
            lengths = [("len", ("items", part)) for one, part in pairs if one.op in LISTS]
            others = len(node.args[0].args) - len(lengths)
            return flat("+", [*lengths, (str(others),)] if others else lengths)
        if node.op == "-":
            is_spelled = node.args[1].op == "sum" and parts[1][0] == "+"
            taken = parts[1][1:] if is_spelled else [parts[1]]
            return flat("+", [parts[0], *(("neg", part) for part in taken)])
        if node.op == "*" and parts[0][0] == "neg":
            return ("neg", flat("*", [parts[0][1], parts[1]]))
        if node.op in ("+", "*", "and", "or"):
            return flat(node.op, parts)
        if node.op == "power" and parts[1] == ("/", ("1",), ("2",)):
            return ("sqrt", parts[0])
        if node.op == "power":
            return ("^", *parts)
        if node.op == "each":
            depth = str(parts[0]).count("each")
            return ("each", renamed(parts[0], {parts[1]: depth, parts[2]: -1 - depth}), parts[3])
        return (node.op, *parts) if parts else (node.op, node.name, node.value)

    def at_its_variable(node, args):
        is_by_a_name = node.op == "diff"
        return (
            Term("slope", (abstract(args[1], args[0]), args[1]))
            if is_by_a_name
            else node.with_args(args)
        )

    return fold(nameless(fold(truth(relation), at_its_variable)), shape)


def printed(problem, width):
    values = [problem.statement, *as_conditions(problem.hypotheses, [problem.statement])]
    letters = lettering([term for value in values for term in terms_of(value)])
    rows = ((line.tex for line in lines(box_of(value, letters), width)) for value in values)
    return [r"$&" + r" \\ &\qquad {}".join(row) + "$" for row in rows]


def read_back(problem, width):
    relations = problem.statement, *problem.hypotheses
    heads = {head.name: head for head in definitions_in([*map(truth, relations)])}
    layouts = {name: meaning_of(head).layout.strip(UNDERSTOOD) for name, head in heads.items()}
    # The page has z_1 for z1, for z_1 and for z[1].
    spelled = {leaf.name + "..." * (leaf.op in LISTS) for leaf in problem.variables}
    passages = [Passage(text, "printed") for text in printed(problem, width)]
    shown, *given = with_trees(passages, Context(spelled, layouts, layouts))
    return read_problem(shown, given, replace(names(), definitions=heads))


def assert_read_back(problem, width):
    again = read_back(problem, width)
    assert on_the_page(again.statement) == on_the_page(problem.statement), problem.text
    assert {*map(on_the_page, again.hypotheses)} == {*map(on_the_page, problem.hypotheses)}


@pytest.mark.parametrize("count", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_random_statements(count):
    random = Random(count)
    problems = [problem for _ in range(count) if (problem := random_problem(random))]
    assert len(problems) > count / 2
    for problem in problems:
        assert_read_back(problem, random.choice([30, 1000]))


@pytest.mark.parametrize(
    ("statement", "given", "mark"),
    [
        ("0 < x <= y and y > 2", "", r"0 < x \leq y\text{ and }y > 2"),
        ("diff(diff(f(t) for t = s) for s = 2*a) > diff(f(a), a)", "function(f)",
         "f''(2\\,a) > f'(a)"),
        ("icm([c, (s*y for y in z...)...], [1]) > len(c, z...)", "z... > 0",
         r"\ldots , s\,z_{k}; 1) > k + 1"),
        ("(s*y for y in z...)... > 0", "z... > 0", r"s\,z_{1}, \ldots , s\,z_{k} > 0"),
        ("sum(y*sum(u/y for u in r...) for y in z... leaving r...) > 0", "z... > 0",
         r"j \ne i}} \frac{z_{j}}{z_{i}}"),
    ],
)  # fmt: skip
def test_what_is_printed_as_a_paper_would(statement, given, mark):
    problem = parse_problem(statement, [given] if given else [])
    assert mark in printed(problem, 1000)[0]
    assert_read_back(problem, 1000)


@pytest.mark.slow
def test_the_library():
    assert library().citable
    for result in library().citable.values():
        assert_read_back(result.problem, 30)


def as_read(formula):
    """The relations that it stands for, and their LaTeX. A term is compared with 0."""
    value, tex = formula.value, formula.box().tex
    if isinstance(value, Property):
        heads = {head.name: head for head in definitions_in(terms_of(value))}
        scope = Scope(heads, kinds=kinds_in(terms_of(value)))
        return read_hypotheses([Passage(plain(value), "typed")], scope), tex
    if isinstance(value, Relation) or value.is_proposition:
        return [value if isinstance(value, Relation) else claim(value)], tex
    if value.op == "items" or value.op in LISTS:
        members = value if value.op == "items" else items([value])
        return [Term("icm", (items([ONE]), members)) > 0], rf"\operatorname{{icm}}(1; {tex}) > 0"
    return [value > 0], f"{tex} > 0"


def kinds_in(terms):
    leaves = {leaf for term in terms for leaf in term.free}
    kinds = {leaf.name: leaf.op.removesuffix("s") for leaf in leaves}
    return {name: kind for name, kind in kinds.items() if kind in ("bet", *FUNCTIONS)}


def formula_read_back(formula):
    """A reader knows the names that are in use, and at which letter each list ends."""
    relations, tex = as_read(formula)
    terms = [*map(truth, relations)]
    heads = {head.name: head for head in definitions_in(terms)}
    layouts = {name: meaning_of(head).layout.strip(UNDERSTOOD) for name, head in heads.items()}
    leaves = variables_of(relations)
    spelled = {leaf.name + "..." * (leaf.op in LISTS) for leaf in leaves}
    known = [of_items("least", leaf) > 0 for leaf in leaves if leaf.op in LISTS]
    known += [c for c in as_conditions([], relations) if isinstance(c, Property)]
    texts = [tex, *(box_of(value, formula.letters).tex for value in known)]
    passages = [Passage(f"${text}$", "printed") for text in texts]
    shown, *given = with_trees(passages, Context(spelled, layouts, layouts))
    scope = Scope(heads)
    read_hypotheses(given, scope)
    again = read_hypotheses([shown], scope)
    wanted = {on_the_page(claim(part)) for term in terms for part in conjuncts(term)}
    return {on_the_page(claim(p)) for r in again for p in conjuncts(truth(r))} == wanted


def is_mean_of_an_argument(value):
    is_call = isinstance(value, Term) and value.op == "call" and "E" in value.operations
    return is_call and value.operations.isdisjoint(BETS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "note", ["paper.md", "models.md", "bubble.md", "bluffing.md", "expected-value.md", "sequel.md"]
)
def test_every_formula_of_an_article(note):
    whole = shipped_note(note)
    formulas = formulas_in(
        Article([chapter_of(whole)], {r: explained(r) for r in whole.results}).blocks
    )
    names = ("definition", "lambda", *FUNCTIONS)
    wholes = [f for f in formulas if not (isinstance(f.value, Term) and f.value.op in names)]
    # Outside its definition, a mean of an argument that is not known to be a bet is refused.
    wholes = [f for f in wholes if not is_mean_of_an_argument(f.value)]
    assert len(wholes) > 10
    distinct = {f.box().tex: f for f in wholes}
    assert [tex for tex, f in distinct.items() if not formula_read_back(f)] == []
