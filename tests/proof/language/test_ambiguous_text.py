"""Text that could be read in two ways is refused."""

import json
from pathlib import Path

import pytest

import icmsym
from icmsym import InputError
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.notes.lone import parse_derivation

DOUBTFUL = [
    ("equity([100, 100, 100], [1,500, 900])", "one number or two"),
    ("equity([100, 100, 100], [1,500])", "one number or two"),
    ("equity([1,000,2,000],[1])", "one number or two"),
    ("equity([1, 2], [0,5, 0,3])", "one number or two"),
    ("p(0,5, x)", "one number or two"),
    ("x³^2", "raised power"),
    ("xⁿ", "raised letter"),
    ("ϕ - φ", "look alike"),
    ("а - a", "look alike"),
    ("Α - A", "look alike"),
    ("ℓ - l", "look alike"),
]


@pytest.mark.parametrize(("text", "cause"), DOUBTFUL)
def test_a_statement_and_a_derivation_are_refused_alike(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_problem(f"{text} = 0")
    with pytest.raises(InputError, match=cause):
        parse_derivation(f"{text}\n= 0", "d.txt")


@pytest.mark.parametrize("text", ["5!=120", "2*3!=3*4", "n!=n*factorial(n - 1)"])
def test_an_exclamation_mark_before_an_equals_sign_may_be_a_factorial(text):
    with pytest.raises(InputError, match="may be a factorial"):
        parse_problem(text)
    assert parse_problem(text.replace("!=", " != "), ["n!=0", "0!=n"]).statement.op == "!="


@pytest.mark.parametrize("given", ["a > 1,500 > b", "a>1,500>b", "a > 0,5 > b"])
def test_a_comma_between_conditions_may_be_in_a_number(given):
    with pytest.raises(InputError, match="one number or two"):
        parse_problem("a > b", [given])


@pytest.mark.parametrize("given", ["a > 1, 500 > b", "a>0,1>b", "a > 0,0 < b", "a > 0,b > 0"])
def test_plain_commas_separate_conditions(given):
    assert len(parse_problem("a > b", [given]).hypotheses) == 2


def test_a_certificate_of_version_1_keeps_its_reading(tmp_path):
    stored = json.loads((Path(__file__).parents[2] / "samples/certificate-1.json").read_text())
    stored["statement"] = stored["statement"].replace("x", "ˣ", 1)
    assert "ˣ" in stored["statement"]
    (tmp_path / "c.json").write_text(json.dumps(stored))
    assert icmsym.recheck(tmp_path / "c.json").verdict == "proved"
