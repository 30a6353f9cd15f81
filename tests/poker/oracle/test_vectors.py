import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from support.float_icm import by_recursion

from icmsym import InputError, read_vectors, vectors
from icmsym.poker.oracle.tables import KINDS
from icmsym.poker.oracle.vectors import Case, Vectors

SAMPLE = Path(__file__).parents[2] / "samples" / "vectors-1.json"


def test_answers_are_those_of_plain_recursion():
    cases = [case for case in vectors(seed=3, count=90).cases if len(case.stacks) <= 12]
    assert len(cases) == 88
    for case in cases:
        assert list(case.equities) == by_recursion(case.stacks, case.prizes)


def test_large_fields():
    twenty, thousand = (case for case in vectors(count=10).cases if len(case.stacks) > 12)
    assert (len(twenty.stacks), len(twenty.prizes), len(thousand.prizes)) == (20, 20, 150)
    assert sum(twenty.equities) == sum(twenty.prizes)
    assert thousand.equities == (sum(thousand.prizes) / 1000,) * 1000


def test_known_faults_come_first():
    answers = {case.stacks: case.equities for case in vectors(count=12).cases}
    assert answers[70, 30, 0] == (44, 36, 20)
    assert answers[1, 2, 0] == (Fraction(110, 3), Fraction(130, 3), 20)
    assert answers[60, 40, 0, 0] == (42, 38, 10, 10)
    assert answers[60, 40] == (42, 38)
    assert answers[100,] == (50,)
    assert answers[70, 30] == (42, 58)
    assert 0 < answers[10**16, 1, 1][1] - 25 < 1e-12


def test_every_kind_comes_up_often():
    counts = Counter(case.kind for case in vectors(count=500).cases)
    assert set(counts) == set(KINDS)
    assert min(counts.values()) >= 3


def test_seeds():
    first, more, other = (vectors(seed=s, count=n).cases for s, n in [(1, 30), (1, 40), (-1, 30)])
    assert first == more[:30] != other


def test_the_stored_sample_is_still_what_its_seed_gives():
    assert read_vectors(SAMPLE) == vectors(seed=7, count=30)


def test_command(cli, tmp_path):
    status, out, _ = cli("vectors", "--seed", 5, "--count", 25, "-o", tmp_path / "v.json")
    document = json.loads((tmp_path / "v.json").read_text())
    assert (status, out, document["version"], len(document["cases"])) == (0, "", 1, 25)
    assert document["cases"][0] == {
        "kind": "ordinary",
        "stacks": ["50", "30", "20"],
        "prizes": ["70", "30"],
        "equities": ["1265/28", "129/4", "158/7"],
        "approximate": [1265 / 28, 32.25, 158 / 7],
    }
    assert document["refusals"][0]["stacks"] == ["50", "60", "-10"]
    assert json.loads(cli("vectors", "--seed", 5, "--count", 25)[1]) == document


@pytest.mark.parametrize("count", [0, -1, 10**9])
def test_bad_counts(cli, count):
    assert cli("vectors", "--count", count)[:2] == (2, "")


def test_long_answers_read_back(tmp_path):
    long = (Fraction(7**9000, 7**9000 + 1),)
    written = Vectors(0, (Case("one-player", (Fraction(1),), long, long),), ())
    written.write(tmp_path / "v.json")
    assert read_vectors(tmp_path / "v.json") == written


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', 'format version "3"'),
        ('"version": 1', '"version": 2', '"quantity" must be one of'),
        ('"version": 1', '"v": 1', 'no "version"'),
        ('"seed": 7', '"seed": 0.5', "whole number"),
        ('"cases"', '"tests"', '"cases" must be a list'),
        ('"1265/28", ', "", 'item 1 of "cases": 3 stacks but 2 equities'),
        ('"1265/28"', '"n/a"', '"equities": "n/a" is not a number'),
        ('"1265/28"', "null", "the numbers are missing"),
        ("\n]}", "", "not valid JSON"),
    ],
)
def test_damaged_files(tmp_path, old, new, message):
    (tmp_path / "v.json").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_vectors(tmp_path / "v.json")
