"""A theorem from each rule survives the writer, the reader and the replay."""

import json

import pytest
from support.random_theorems import Moves

from icmsym.proof.certificates.layout import SIGNATURES
from icmsym.proof.certificates.reader import read_certificate, read_document, read_tables
from icmsym.proof.certificates.replay import replay, replay_steps
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.kernel.theorem import RULES


def test_the_format_knows_every_rule():
    assert SIGNATURES.keys() == RULES.keys()


def test_round_trip():
    moves, writer, written = Moves(0), Writer(), {}
    for rule in sorted(RULES) * 3:
        theorem = next(filter(None, (moves.attempt(rule) for _ in range(100))))
        moves.keep(theorem)
        written[writer.step(theorem)] = theorem
    _, steps = read_tables(read_document(writer.text({}), "file"))
    replayed = replay_steps(steps)
    assert {replayed[step].rule for step in written} == RULES.keys()
    for step, theorem in written.items():
        assert replayed[step].conclusion == theorem.conclusion
        assert replayed[step].hypotheses == theorem.hypotheses
        assert replayed[step].suppositions == theorem.suppositions


def test_a_number_for_a_list_refutes_nothing():
    head = {"format": "icmsym-certificate", "version": 2, "terms": [], "steps": []}
    result = {"statement": "len(z...) >= 0", "given": [], "point": {"z": "-3"}}
    with pytest.raises(KernelError, match="cannot have such a value"):
        replay(read_certificate(json.dumps(head | {"results": [result]}), "file"))
