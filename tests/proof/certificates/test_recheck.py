import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

import icmsym
from icmsym.proof.certificates.reader import read_certificate
from icmsym.proof.certificates.replay import replay
from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.kernel.terms import KernelError

SAMPLE = Path(__file__).parents[2] / "samples" / "certificate-1.json"
TEXT = SAMPLE.read_text()


def altered(**changes):
    return json.dumps(json.loads(TEXT) | changes)


def replayed(text):
    return replay(read_certificate(text, "file"))


def test_the_stored_sample_still_proves_its_statement():
    found = icmsym.recheck(SAMPLE)
    assert found
    assert found.statement == "x*y + x^2 > 0"
    assert found.given == ("x >= 0", "y >= 0", "x != 0", "x + y + z = 1")


def test_the_replay_imports_no_search():
    code = (
        "import sys, icmsym.proof.certificates.recheck, icmsym.proof.certificates.replay\n"
        "print([m for m in sys.modules if m.startswith(('icmsym.proof.prover', 'sympy'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"statement": "x*y + x^2 < 0"}, "something other"),
        ({"statement": "x*y + x^2 > 1"}, "something other"),
        ({"given": ["x >= 0, y >= 0"]}, "assume more"),
        ({"given": [*json.loads(TEXT)["given"], "x < 0"]}, "point does not satisfy"),
        ({"point": {}}, "no value"),
        ({"steps": json.loads(TEXT)["steps"][:5]}, "something other"),
        (
            {"statement": "x < 0", "given": [], "terms": [["variable", "x"], ["number", "0"]],
             "steps": [["assume", [0, "<", 1]]]},
            "assume more",
        ),
        (
            {"statement": "x/x = 1", "given": [], "steps": [["identity", 1, 2]],
             "terms": [["variable", "x"], ["/", 0, 0], ["number", "1"]]},
            "assume more",
        ),
    ],
)  # fmt: skip
def test_forgeries_are_rejected(changes, complaint):
    with pytest.raises(KernelError, match=complaint):
        replayed(altered(**changes))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (altered(version=4), "version 4"),
        (altered(version=True), "version unknown"),
        (altered(format="other"), "not a certificate"),
        (altered(steps=[]), "no steps"),
        (altered(steps=[["believe", 0, 0]]), "unknown rule"),
        (altered(steps=[["chain", 0, 0]]), "earlier step"),
        (altered(steps=[["identity", -1, -1]]), "earlier term"),
        (altered(terms=[["variable", 3]]), "malformed"),
        (altered(terms=[["number", "1"], ["items", 0, 0], ["items", 1, 1]]), "malformed"),
        (altered(terms=[["number", "1e999999"]]), "limit"),
        (altered(statement="9^9^9^9 > 0"), "limit"),
        (altered(point={"x": 0.5}), "string"),
        (TEXT.replace('"version"', '"statement": "1 < 0", "version"'), "appears twice"),
        ("[" * 100_000, "nested"),
        ("9" * 5000, "JSON"),
        ("", "JSON"),
    ],
    ids=lambda text: text[:12],
)
def test_malformed_files_get_a_clear_error(text, complaint):
    with pytest.raises(icmsym.InputError, match=complaint):
        read_certificate(text, "file")


def test_no_truncation_is_accepted():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(icmsym.InputError):
            read_certificate(TEXT[:length], "file")


def test_a_hostile_size_ends_at_a_limit(tmp_path):
    terms = [["number", "3"], *(["*", i, i] for i in range(200))]
    path = tmp_path / "squares.json"
    path.write_text(altered(terms=terms, steps=[["identity", 200, 0]]))
    found = icmsym.recheck(path, time_limit=1, memory_limit=200)
    assert (found.verdict, found.statement, found.rejected) == ("unknown", None, False)
    assert "limit" in found.reason


JUNK = [None, True, -1, 1.5, "", "x", "0", "-1", "<", ">=", "=", "-", "/", "^", "p", "equity",
        "diff", "items", "assume", "absurd", "chain", [], {}, [[0, 1]], [0, "<", 1],
        "x*y + x^2 >= 0", "x*y > 0", "x != 0"]  # fmt: skip


def mutate(document, random):
    parent, key = document, random.choice([*document, *["terms", "steps"] * 6])
    while isinstance(parent[key], list) and parent[key] and random.random() < 0.93:
        parent, key = parent[key], random.randrange(len(parent[key]))
    if random.random() < 0.1:
        del parent[key]
    else:
        parent[key] = random.choice(JUNK) if random.random() < 0.5 else random.randrange(12)


@pytest.mark.parametrize("count", [600, pytest.param(6000, marks=pytest.mark.slow)])
def test_fuzzing_gives_clear_errors_or_true_statements(count):
    random, outcomes = Random(count), Counter()
    for _ in range(count):
        mutate(document := json.loads(TEXT), random)
        try:
            certificate = read_certificate(json.dumps(document), "file")
            replay(certificate)
        except (icmsym.InputError, KernelError) as error:
            outcomes[isinstance(error, KernelError)] += 1
            continue
        problem = certificate.entries[0].problem
        for values in product(map(Fraction, (-1, 0, 1)), repeat=len(problem.variables)):
            point = dict(zip(problem.variables, values, strict=True))
            is_inside = all(holds(hypothesis, point) for hypothesis in problem.hypotheses)
            assert not is_inside or holds(problem.statement, point)
    assert min(outcomes[True], outcomes[False]) > count / 10


def refutation(statement, terms, claim, **more):
    return json.dumps(
        {"format": "icmsym-certificate", "version": 3, "statement": statement, "given": [],
         "terms": terms, "steps": [["identity", 0, 0]], "step": None, "claim": [claim], "point": {}}
        | more
    )  # fmt: skip


def test_a_bound_name_cannot_change_the_printed_statement():
    def with_name(name):
        terms = [["number", "1"], ["lambda", name, 0], ["summation", 1, 0, 0]]
        return refutation("sum(1 for k in 1..1) > 1", terms, [2, ">", 0])

    replayed(with_name("j"))
    with pytest.raises(KernelError, match="something other than its text"):
        replayed(with_name("k in 1..5) + sum(1 for k"))


def recursion_with(measure, bound_name="k"):
    terms = [
        ["number", "1"], ["variable", "n"], ["variable", "x"], ["items", 1, 2], ["itself", ""],
        ["-", 1, 0], ["items", 5, 2], ["call", 4, 6], ["<", 1, 0], ["lambda", bound_name, 0],
        ["summation", 9, 0, 0], ["if", 8, 10, 7],
        ["definition", "f", "(", [3, 11], {"measure": measure}],
        ["number", "0"], ["items", 13, 0], ["call", 12, 14],
    ]  # fmt: skip
    return refutation("f(0, 1) > 1", terms, [15, ">", 0], definitions={"f": 12})


def test_a_definition_is_what_its_printed_clauses_say():
    replayed(recursion_with([0, 0]))
    with pytest.raises(KernelError, match="something other than its text"):
        replayed(recursion_with([0, 1]))
    with pytest.raises(icmsym.InputError, match="term 12 is malformed"):
        replayed(recursion_with([0, 0], "k in 1..5) + sum(1 for k"))


def test_a_definition_cannot_hold_fixed_what_is_printed_as_a_bet():
    def with_mean_of(term):
        terms = [
            ["number", "1"], ["list", "z"], ["items", 1], ["index", 0], ["E", term],
            ["lambda", "y", 4], ["mapped", 5, 2], ["items", 6], ["sum", 7],
            ["definition", "f", "(", [2, 8]],
        ]  # fmt: skip
        return refutation("1 > 1", terms, [0, ">", 0])

    replayed(with_mean_of(0))
    with pytest.raises(icmsym.InputError, match="term 9 is malformed"):
        replayed(with_mean_of(3))
