"""A true hint never loses a proof, and an `unknown` says what may help."""

from random import Random

import pytest
from support.notes import block, rulings

import icmsym
from icmsym.base.confined import ConfinedRun
from icmsym.proof.notes import library
from icmsym.proof.notes.answers import answer_from, as_progress
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.sources import open_note

NOW, WON, LOST = (f"V({s})" for s in ("x, y", "x + w, y - w", "x - w, y + w"))
DEFINED = "define V(x, y) = icm([x, y, u, z...], [50, 30, 20])"
GIVEN = "given 0 < w <= x, w <= y, u > 0, z... > 0, a >= b >= c >= 0, random(v)"
THREE, SQUARED = "icm([x, y, u], [a, b, c])", "icm([x, y, u], [a^2, b^2, c^2])"
# Each is proved as it stands, and so is also a true fact for the others.
PROVED = [
    f"{WON} > {NOW}",
    f"{WON} + {LOST} < 2*{NOW}",
    f"{NOW} < 50",
    f"{LOST} >= 0",
    f"{NOW} <= V(2*x, y)",
    f"V(2*x, y) < 2*{NOW}",
    f"({NOW} - {LOST})/({WON} - {NOW}) > 1",
    f"{THREE} <= a",
    f"{SQUARED} <= (a + c)*{THREE} - a*c",
    "icm([x, z...], [a]) = a*x/(x + sum(z...))",
    "icm([x, z...], [a])^2 <= a^2",
    "E[v^2] >= E[v]^2",
    "E[(v - x)^2] >= 0",
    "sum(s/(s + x) for s in z...) <= len(z...)",
    "sum(z...)^2 <= len(z...)*sum(s^2 for s in z...)",
    "x^2 + y^2 >= 2*w^2",
    "x/(x + y) < 1",
    "(a - b)*(b - c) <= (a - c)^2/4",
    "sqrt(x*y) <= (x + y)/2",
]
IDS = [id for id, result in library.library().citable.items() if result.kind != "counterexample"]


def hinted(seed):
    random = Random(seed)
    goal, *facts = random.sample(PROVED, random.randint(1, 4))
    cited = random.sample(IDS, random.randint(not facts, 3))
    proof = [*(f"have {fact}" for fact in facts), *(f"by {id}" for id in cited)]
    return ";; ".join([DEFINED, "lemma", GIVEN, f"show {goal}", "proof", *proof])


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 30))]
)
def test_true_facts_and_citations_lose_no_proof(seed):
    (ruling,) = rulings(block(hinted(seed))).values()
    assert ruling.verdict == "proved", hinted(seed)


@pytest.mark.slow
def test_facts_about_tables_settle_a_goal_about_numbers():
    lines = f"""{DEFINED};; lemma;; {GIVEN}, p*{WON} + (1 - p)*{LOST} = {NOW}
show 1/2 < p and p < 1
proof;; have {WON} > {NOW} by winning;; have {WON} + {LOST} < 2*{NOW} by theorem-1"""
    (ruling,) = rulings(block(lines)).values()
    assert ruling.verdict == "proved"


STUCK = """lemma stuck
given b > 0, z... > 0, len(z...)^3*sum(y^4 for y in z...) + b <= c
show icm([c, z...], [5, 3]) >= icm([b + sum(z...)^4, z...], [5, 3])
proof
  have b^2 > 0
  have b^3 > 0"""


class Stopped(BaseException):
    pass


def test_what_is_known_of_a_goal_survives_a_limit():
    progress = []

    def report(news):
        progress.append(as_progress(news))
        if "sampled" in str(progress[-1]) and "icm" in str(progress[-1]):
            raise Stopped

    with pytest.raises(Stopped):
        Checker(report, recall=None).ruling(*open_note(block(STUCK)).note.results)
    found = answer_from(ConfinedRun(None, progress, "the time limit was reached"))
    assert (found.verdict, found.line) == ("unknown", 2)
    assert found.goal.startswith("icm([c, z...], [5, 3]) >=")
    assert found.passed == (6, 7)
    *known, sampled = found.hints
    assert known[:2] == ["at hand: b^2 > 0", "at hand: b^3 > 0"]
    assert "own-stack-weak would give it, but needs b + sum(z...)^4 <= c" in known
    assert sampled.startswith("it held at all")


@pytest.mark.slow
def test_check_prints_the_advice():
    result = icmsym.check(block(STUCK), time_limit=15)["stuck"]
    assert result.verdict == "unknown"
    assert result.advice[0] == "passed: lines 6, 7"
    assert "\n  ".join(result.advice) in repr(result)
