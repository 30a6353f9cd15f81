"""Whatever is printed reads back as the same term, and no text gives anything but an InputError."""

from contextlib import suppress
from random import Random

import pytest
from support.random_statements import (
    COMPARISONS,
    FORMS,
    STATEMENTS,
    names,
    random_problem,
    random_text,
    same,
)

from icmsym import InputError
from icmsym.proof.language.definitions import read_definition
from icmsym.proof.language.grammar import Grammar
from icmsym.proof.language.latex_terms import latex_together
from icmsym.proof.language.notation import as_conditions
from icmsym.proof.language.plain import plain, plain_clauses, plain_conditions
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.language.tokens import Passage
from icmsym.proof.language.written import written
from icmsym.proof.notes.lone import parse_derivation
from icmsym.render.latex import document

SIZES = [200, pytest.param(2500, marks=pytest.mark.slow)]


def tree(text):
    grammar = Grammar(Passage(text, "the text"))
    return grammar.finish(grammar.conditions_tree())


@pytest.mark.parametrize("count", SIZES)
def test_random_statements_are_printed_and_read_back(count):
    random = Random(count)
    problems = [problem for _ in range(count) if (problem := random_problem(random))]
    assert len(problems) > 0.7 * count
    for one in problems:
        printed = plain(one.statement), plain_conditions(one.hypotheses, one.statement)
        assert same(one, parse_problem(*printed, names())), (one.text, one.given)
        shown, *given = (written(tree(text)) for text in (one.text, *one.given))
        assert same(one, parse_problem(shown, given, names())), (one.text, one.given)


@pytest.mark.needs("pdflatex")
def test_every_form_compiles(pdflatex):
    given = ["fair(w, -1, y), smooth(h), function(u), k in 1..5, i in naturals"]
    forms = [*(f"{form} < 1" for form in FORMS), *COMPARISONS, *STATEMENTS]
    texts = (form.replace("@", "(x/2)").replace("?", "x > y") for form in forms)
    problems = [parse_problem(text, given, names()) for text in texts]
    shown = ([p.statement, *as_conditions(p.hypotheses)] for p in problems)
    body = "\n".join(rf"\[ {formula} \]" for parts in shown for formula in latex_together(parts))
    assert pdflatex(document("Forms", body)).exists()


PIECES = [
    *"xypkz()[],;:|+-*/^=<>.²⁻−≤∞∈# \n", "**", "!=", "~=", "..", "...", "->", "0", "2", "1e", "999",
    "p(", "q(x,", "diff(", "sum(", "E[", "z[", "f(", "equity([", "],[", "])", "z1, ..., zk", "zk",
    "given ", "\n= ", "\ud800", "\0", "function(x)", "smooth(", "random(", "falling(", "defined(",
    " and ", " or ", "not ", " implies ", " iff ", " if ", " else ", " for ", " in ", " leaving ",
    "forall ", "exists ",
    "naturals", "infinity",
]  # fmt: skip


def damaged(text, random):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 2, 5, 20])
        text = text[:start] + random.choice(["", *PIECES]) + text[end:]
    return text


@pytest.mark.parametrize("count", SIZES)
def test_damaged_text_is_read_or_refused(count):
    def problem(text):
        found = parse_problem(text, [text, "function(u), random(w)"], names())
        return plain(found.statement), latex_together([found.statement, *found.hypotheses])

    def definition(text):
        return plain_clauses(read_definition([Passage(f"f(x, u, [z...]) = {text}", "")], names()))

    random, read = Random(count), 0
    for _ in range(count):
        term, statement = (damaged(random_text(random, kind, 1), random) for kind in "@?")
        noise = "".join(random.choices(PIECES, k=random.randint(1, 10)))
        for reader, text in [
            *((problem, text) for text in (statement, noise, f"x < {term}", f"x < {noise}")),
            (definition, term),
            (lambda text: parse_derivation(text, "file"), f"given {statement}\nx\n< {term}"),
        ]:
            with suppress(InputError):
                read += bool(reader(text))
    assert read > count / 10
