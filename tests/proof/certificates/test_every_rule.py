"""A theorem from each rule survives the writer, the reader and the replay."""

import json

import pytest
from support.random_theorems import HALF, MEMBER, Moves, Z, define, each, x, y

from icmsym.base.errors import InputError
from icmsym.proof.certificates.layout import SIGNATURES
from icmsym.proof.certificates.reader import read_certificate, read_document, read_tables
from icmsym.proof.certificates.replay import STEPS, replay, replay_steps
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.terms import KernelError, Term, as_term, variable
from icmsym.proof.kernel.theorem import RULES
from icmsym.proof.language.definitions import read_definition
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage


def test_the_format_knows_every_rule():
    assert SIGNATURES.keys() == STEPS.keys()


def test_round_trip():
    moves = Moves(0)
    for rule in sorted(RULES) * 3:
        for theorem in filter(None, (moves.attempt(rule) for _ in range(200))):
            moves.keep(theorem)
            last = written_and_replayed(theorem)[-1]
            assert last.conclusion == theorem.conclusion
            assert last.hypotheses <= theorem.hypotheses
            assert last.suppositions <= theorem.suppositions
            if last.rule == rule:
                break
        assert last.rule == rule


def written_and_replayed(theorem):
    writer = Writer()
    writer.step(theorem)
    return replay_steps(read_tables(read_document(writer.text({}), "file"))[1])


def test_a_detour_is_left_out():
    positive = logic.assume(x > 0)
    back = logic.restate(logic.restate(positive, as_term(0) < x), x > 0)
    theorem = algebra.structure(x * x, logic.chain(algebra.identity(x, x), back))
    assert [step.rule for step in written_and_replayed(theorem)] == ["assume", "structure"]


def test_a_number_for_a_list_refutes_nothing():
    head = {"format": "icmsym-certificate", "version": 2, "terms": [], "steps": []}
    result = {"statement": "len(z...) >= 0", "given": [], "point": {"z": "-3"}}
    with pytest.raises(KernelError, match="cannot have such a value"):
        replay(read_certificate(json.dumps(head | {"results": [result]}), "file"))


def read_back(term):
    writer = Writer()
    place = writer.term(term)
    return read_tables(read_document(writer.text({}), "file"))[0][place]


@pytest.mark.parametrize(
    "clause",
    [
        ([y, Z], each(y * MEMBER, Z)),
        ([variable("2")], variable("2")),
        ([x], Term("rounds", (x, as_term(HALF), as_term(0)))),
    ],
    ids=[
        "a variable named as the member", "a variable named as a number", "digits not shown",
    ],
)  # fmt: skip
def test_a_definition_that_would_be_printed_as_another_is_refused(clause):
    with pytest.raises(InputError, match="malformed"):
        read_back(define("h", clause))


@pytest.mark.parametrize(
    "text",
    [
        "h(y, z...) = y + sum(y for y in z...)",
        "h(r...) = sum(y*len(r...) for y in r...)",
        "h(z...) = sum(sum(y for y in r...)*y for y in z... leaving r...)",
        "h(x', \N{GREEK SMALL LETTER ALPHA}_1) = 0.25*x' + k",
    ],
)
def test_a_definition_as_users_write_it_is_read_back(text):
    head = read_definition([Passage(text, "a definition")], Scope())
    assert read_back(head) is head
