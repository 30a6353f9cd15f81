"""The library: true of `icmsym.equity`, in need of its hypotheses, and found by `prove`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice, permutations
from pathlib import Path
from random import Random

import pytest
from support import plain_values
from support.laws import Question, questions
from support.notes import block, rulings, verdicts

import icmsym
from icmsym.proof.kernel.evaluation import Bet, holds
from icmsym.proof.kernel.terms import Relation
from icmsym.proof.language.plain import plain
from icmsym.proof.notes import library
from icmsym.proof.notes.sources import open_note
from icmsym.proof.tactics import examples

PROOFS = Path(__file__).parents[3] / "proofs"
RESULTS = library.library().results


@pytest.fixture
def tables(monkeypatch):
    """Tables are valued by `icmsym.equity`; gives a count of the kinds that were."""
    seen = Counter()

    @cache
    def payout(stacks, prizes):
        paid = [*prizes[: len(stacks)]] or [0]
        seen.update(all=1, empty=0 in stacks, equal=len(set(paid)) < len(paid))
        if len(stacks) == 1:
            return paid[0]
        # It takes no negative prize and no table without chips, so those are shifted.
        shift = 1 - min(0, *paid)
        shifted = [prize + shift for prize in [*paid, *[0] * len(stacks)][: len(stacks)]]
        return icmsym.equity(stacks if any(stacks) else [1] * len(stacks), shifted)[0] - shift

    monkeypatch.setattr(plain_values, "payout", payout)
    return seen


def worlds(problem, tries):
    shapes = [*examples._shapes(problem.hypotheses, [problem.statement])]
    for shape in Random(0).sample(shapes, len(shapes)):
        for point in map(shape.point, shape.drawn(tries)):
            bets = [
                v for value in point.values() for v in (value if type(value) is list else [value])
            ]
            chances = next((bet.chances for bet in bets if isinstance(bet, Bet)), (Fraction(1),))
            world = plain_values.World.at(point, chances)
            if all(map(world.holds, problem.hypotheses)):
                yield world


@pytest.mark.parametrize("points", [8, pytest.param(100, marks=pytest.mark.slow)])
def test_every_result_holds_on_random_tables(tables, points):
    for result in RESULTS:
        found = [*islice(worlds(result.problem, 12 if points < 10 else 25), points)]
        assert found, result.id
        assert all(world.holds(result.problem.statement) for world in found), result.id
    assert min(tables["empty"], tables["equal"]) > tables["all"] / 20


def relaxed(hypotheses, chosen):
    weak = {Relation(chosen.left, f"{chosen.op}=", chosen.right)} if chosen.op in "<>" else set()
    return frozenset(hypotheses) - {chosen} | weak


def witness(given, statement):
    hunts = (examples.witness(given, statement, thoroughly=how) for how in (False, True))
    return next(filter(None, hunts), None)


def is_defined(statement, point):
    return all(holds(Relation(side, "=", side), point) for side in statement[::2])


@pytest.mark.slow
def test_each_hypothesis_is_accounted_for():
    shown = {
        (result.problem.statement, frozenset(result.problem.hypotheses)): result.witness
        for result in open_note(PROOFS / "hypotheses.md").note.results
        if result.title.startswith("With")
    }
    spare = []
    for law in library.laws():
        statement, hypotheses = law.problem.statement, law.problem.hypotheses
        for hypothesis in hypotheses:
            given = relaxed(hypotheses, hypothesis)
            if (point := shown.get((statement, given))) is not None:
                assert all(holds(h, point) for h in given)
                assert not holds(statement, point)
                assert is_defined(statement, point), (law.id, plain(hypothesis))
            elif (point := witness([*given], statement)) is None:
                spare.append((law.id, plain(hypothesis)))
            else:
                assert not is_defined(statement, point), (law.id, plain(hypothesis))
    theorems = ["theorem-1-weak", "theorem-1", "theorem-2-weak", "theorem-2"]
    assert spare == [
        *((id, h) for id in theorems for h in ["x > 0", "y > 0", *["E[w^2] > 0"] * ("weak" in id)]),
        *(("merging-weak", h) for h in ["c > 0", "a > 0", "y... > 0"]),
        *(("corollary-1-weak", h) for h in ["c > 0", "s... > 0"]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["library.md", "hypotheses.md", "converse.md", "bubble.md", "analysis.md", "sequel.md"]
)
def test_our_notes_hold(name):
    assert icmsym.check(PROOFS / name, time_limit=120).ok


def verdict(question):
    lines = f"lemma;; given {', '.join(question.given)};; show {question.statement}"
    (ruling,) = rulings(block(lines)).values()
    return ruling.verdict


@pytest.mark.slow
@pytest.mark.parametrize("players", [9, 30])
def test_the_laws_are_found_for_a_large_table(players):
    for expected, asked in zip(["proved", "refuted"], questions(players), strict=True):
        assert {name: verdict(q) for name, q in asked.items()} == dict.fromkeys(asked, expected)


@pytest.mark.parametrize(
    ("given", "statement"),
    [
        ("len(z...) = 5", "icm([a, z...], [9, 8, 7, 6, 5, 4]) > 4"),
        pytest.param(
            "b > 0",
            "icm([a, b, z...], [3, 2]) >= icm([b, a, z...], [3, 2]) or a < b",
            marks=pytest.mark.slow,
        ),
        ("a < 1", "icm([a, z...], [3, 2]) > 0 and icm([a, z...], [3, 2]) <= 3"),
    ],
)
def test_the_laws_are_found_for_a_list(given, statement):
    assert verdict(Question(statement, ["a > 0", "z... > 0", given])) == "proved"


@pytest.mark.parametrize("seed", range(4))
def test_a_prize_below_the_next_gives_a_witness_against_theorem_1(seed):
    random = Random(seed)
    prizes = sorted(random.sample(range(1, 100), players := random.randint(5, 12)), reverse=True)
    place = random.randrange(1, players - 1)
    prizes[place + 1] = prizes[place] + Fraction(1, 1000**seed)
    table = f"[{', '.join(map(str, prizes))}]"
    lines = f"""lemma;; given x > 0, y > 0, z... > 0, len(z...) = {players - 2}, fair(w, -y, x)
show E[icm([x - w, y + w, z...], {table})] <= icm([x, y, z...], {table})"""
    (ruling,) = rulings(block(lines)).values()
    at = {name.name: value for name, value in ruling.point.items()}

    def equity(w):
        return icmsym.equity([at["x"] - w, at["y"] + w, *at["z"]], prizes)[0]

    outcomes = zip(at["w"].chances, at["w"].amounts, strict=True)
    assert sum(chance * equity(w) for chance, w in outcomes) > equity(0)


def test_an_event_has_the_chance_of_the_orders_in_it():
    stacks, chance = [5, 3, 2, 7], 0
    for order in permutations(range(4)):
        if order.index(0) < 2 and order[-1] != 2:
            chance += icmsym.p(*(Fraction(stacks[i], sum(stacks)) for i in order))
    event = "o -> 1 if finish(1, o, 4) <= 2 and finish(3, o, 4) != 4 else 0"
    assert verdicts(f"example;; show over_orders({event}, i -> {stacks}[i], 4) = {chance}") == [
        "proved"
    ]


def test_older_notes_may_still_count_with_lists():
    lines = """lemma;; given c > 0, z... >= 0, falling(m...)
show icm([c, z...], [m...]) >= last_prize([z...], [m...]);; by at-least(k... = [z...])
lemma;; given c > 0, z... > 0;; show icm([c, z...], [m...]) = by_place(c, [z...], [], [m...])
example;; show paid([7], [5, 3, 2]) = 8 and scaled(2, 1, [], [3], [1]) = 1/4"""
    assert verdicts(lines) == ["proved"] * 3
    assert "at-least" not in {law.id for law in icmsym.library(lemmas=True)}


def test_a_definition_with_no_clause_that_fits_does_not_stop_the_hunt():
    lines = "define h([a, b, c, d, e, f, u...]) = a;; lemma;; given h([z...]) > 0;; show x > x"
    (result,) = open_note(block(lines)).note.results
    problem = result.problem
    assert examples.witness(problem.hypotheses, problem.statement, thoroughly=True) is None
