import sys
from pathlib import Path

import pytest
from support.float_icm import by_recursion

import icmsym
from icmsym import InputError, audit, read_vectors, vectors

SAMPLE = Path(__file__).parents[2] / "samples" / "vectors-2.json"
PROGRAM = """
import json, sys
for line in sys.stdin:
    table = json.loads(line)
    assert list(table) == ["stacks", "prizes", "blinds", "ante"]
    print(0.5)
"""


def bubble(stacks, prizes, at_risk=min):
    bet = at_risk(stacks[:2])
    now, won, lost = (
        by_recursion([max(stacks[0] + chips, 0), max(stacks[1] - chips, 0), *stacks[2:]], prizes)[0]
        for chips in (0, bet, -bet)
    )
    return (now - lost) / (won - now)


def needed(stacks, prizes, blinds, ante):
    posts = [ante] * (len(stacks) - 2) + [ante + blind for blind in blinds]
    others = [stack - post for stack, post in zip(stacks[1:-1], posts[1:-1], strict=True)]
    dead, bet = sum(posts[1:-1]), min(stacks[0], stacks[-1])

    def value(jammer, caller):
        return by_recursion([stacks[0] + jammer, *others, stacks[-1] + caller], prizes)[-1]

    lose = value(bet + dead, -bet)
    return (value(dead + posts[-1], -posts[-1]) - lose) / (value(-bet, bet + dead) - lose)


RIGHT = {"bubble-factor": bubble, "needed-equity": needed}


@pytest.mark.parametrize("quantity", RIGHT)
def test_right_code_in_floats_passes(quantity):
    report = audit(RIGHT[quantity], quantity=quantity, count=60, skip="large-field")
    assert (report.ok, report.cases, report.warnings) == (True, 60, ())


def test_the_values_are_those_of_the_public_functions():
    for case in vectors(count=5, quantity="bubble-factor").cases:
        assert case.value == icmsym.bubble_factors(case.stacks, case.prizes).factors[0][1]
    for case in vectors(count=5, quantity="needed-equity").cases:
        spot = {"jammer": 1, "caller": "BB", "range": "AA", "ante": case.ante}
        assert (
            case.value == icmsym.call(case.stacks, case.blinds, prizes=case.prizes, **spot).needed
        )


def test_a_bubble_factor_that_risks_the_whole_stack_is_shrunk():
    def all_of_it(stacks, prizes):
        return bubble(stacks, prizes, at_risk=lambda both: both[0])

    failure = audit(all_of_it, quantity="bubble-factor", count=20, skip="large-field").failures[0]
    assert (failure.stacks, failure.prizes, failure.expected) == ((2, 1), (50,), (1,))


def test_a_forgotten_ante_stays_in_the_shrunk_input():
    def no_ante(blinds, stacks, prizes, _):
        return needed(stacks, prizes, blinds, 0)

    options = {"quantity": "needed-equity", "args": "blinds,stacks,prizes,ante", "count": 20}
    failure = audit(no_ante, **options).failures[0]
    assert (len(failure.stacks), failure.blinds, failure.ante) == (2, (1, 2), 1)
    assert "blinds    [1, 2]\n  ante      1\n" in repr(failure)


def test_a_program_may_answer_with_a_bare_number():
    report = audit(command=[sys.executable, "-c", PROGRAM], quantity="needed-equity", count=3)
    assert {(f.symptom, f.got) for f in report.failures} == {("wrong value", ("0.5",))}


def test_the_stored_sample_is_still_what_its_seed_gives(tmp_path):
    assert read_vectors(SAMPLE) == vectors(seed=7, count=16, quantity="needed-equity")
    (written := vectors(count=2, quantity="bubble-factor")).write(tmp_path / "v.json")
    assert read_vectors(tmp_path / "v.json") == written


def test_an_unknown_quantity():
    with pytest.raises(InputError, match="one of equities, bubble-factor, needed-equity"):
        vectors(quantity="bubble")
