import json
from fractions import Fraction as F

import numpy as np
import pytest
from support import jamfold_reference as plain

import icmsym
from icmsym.poker.holdem.ranges import parse_range
from icmsym.poker.holdem.starting_hands import CLASSES, class_weights
from icmsym.poker.holdem.tables import three_way_table
from icmsym.poker.jamfold import solutions
from icmsym.poker.jamfold.rules import Stakes
from icmsym.poker.jamfold.tournament import Tournament
from icmsym.poker.jamfold.tournament_check import holds
from icmsym.poker.jamfold.tournament_search import search

pytestmark = pytest.mark.slow
PRIZES = F(50), F(30), F(20)
DECISIONS = "btn", "sb-after-btn", "sb", "bb-after-btn", "bb-after-sb", "bb-after-both"
SMALL = "jamfold", "--stacks", "2,3,2", "--blinds", "1,2", "--prizes", "50,30,20", "--tournament"


def quiet(*_):
    pass


def small(progress=quiet):
    return icmsym.jamfold([2, 3, 2], [1, 2], prizes=PRIZES, tournament=True, progress=progress)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    three_way_table()
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))


def test_ganzfried_and_sandholms_tournament():
    """The work that a release kept, in tests/samples, is checked and not solved again."""

    def only_checking(label, *_):
        assert not label.startswith(("Solving each", "Taking up"))

    game = [4500] * 3, [300, 600]
    found = icmsym.jamfold(*game, prizes=PRIZES, tournament=True, progress=only_checking)
    assert len(found.states) == 946 and max(state.gain for state in found.states) <= F(1, 1000)
    shares = [100 * found.decisions[name].share for name in DECISIONS]
    assert shares == pytest.approx([37.6, 8.8, 65.2, 14.5, 27.3, 2.1], abs=1.5)
    assert shares == pytest.approx([37.0, 8.7, 64.2, 14.2, 27.3, 1.8], abs=0.2)
    errors = [(abs(error), state.stacks) for state in found.states for error in state.icm_error]
    assert sum(float(size) for size, _ in errors) / len(errors) == pytest.approx(0.358, abs=0.002)
    assert max(errors) == (pytest.approx(2.885, abs=0.002), (300, 12_300, 900))


def test_the_values_solve_equations_that_are_written_apart():
    found = small()
    states = {tuple(map(int, state.stacks)): state for state in found.states}
    number = {stacks: 3 * i for i, stacks in enumerate(states)}
    equations, paid = np.eye(3 * len(states)), np.zeros(3 * len(states))
    for stacks, state in states.items():
        hands = {
            name: dict(
                zip(CLASSES, class_weights(parse_range(text, may_be_empty=True)), strict=True)
            )
            for name, text in state.ranges.items()
        }
        for actions, order, chance in plain.outcome_chances(three_way_table(), hands):
            split = plain.stacks_after(stacks, (1, 2), 0, actions, order)
            halves = [seat for seat in range(3) if split[seat] % 1]
            for lucky in halves or [None]:
                after = [int(chips) + (seat == lucky) for seat, chips in enumerate(split)]
                weight, rows = chance / (len(halves) or 1), number[stacks] + np.arange(3)
                if all(after):
                    equations[rows, number[*after[1:], after[0]] + np.array([2, 0, 1])] -= weight
                else:
                    paid[rows] += weight * np.array(plain.equities(stacks, after, PRIZES), float)
    values = [float(value) for state in states.values() for value in state.values]
    assert np.abs(np.linalg.solve(equations, paid) - values).max() <= found.value_error < 1e-5
    assert sum(found.values) == 100 and found.values == states[2, 3, 2].values


def test_the_check_refuses_each_false_claim():
    table, game = three_way_table(), Tournament(Stakes((2, 2, 3), 1, 2, 0), PRIZES)
    claim, nudge = search(table, game, quiet), 2**50 // 10**6
    assert holds(table, game, claim, quiet)

    def with_chance(stacks, turn, name, chance):
        strategies = [list(map(list, rows)) for rows in claim.strategies]
        strategies[game.numbers[stacks]][turn][CLASSES.index(name)] = F(chance)
        return claim._replace(strategies=strategies)

    for false in (
        with_chance((2, 2, 3), 0, "AA", 0),
        with_chance((1, 1, 5), 1, "72o", 1 - F(1, 10**12)),  # a player who is all in folds
        claim._replace(lower=[claim.lower[0] + nudge, *claim.lower[1:]]),
        claim._replace(upper=[bound - nudge for bound in claim.upper]),
        claim._replace(upper=claim.lower),
        claim._replace(upper=claim.upper[:-1]),
    ):
        assert not holds(table, game, false, quiet)


def test_a_claim_that_fails_leaves_only_the_prizes_as_bounds(cli, monkeypatch):
    monkeypatch.setattr(solutions, "holds", lambda *_: False)
    status, out, _ = cli(*SMALL, "--json")
    assert (status, json.loads(out)["gain"]) == (3, "30")


@pytest.mark.parametrize("stage", ["Solving each state", "Round 2"])
def test_a_run_goes_on_after_an_interruption(empty_cache, stage):
    def interrupt(label, done, total):
        if label.startswith(stage) and total - done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small(interrupt)
    reports = []
    found = small(lambda *report: reports.append(report))
    solving = [total for label, _, total in reports if label.startswith(("Solving", "Round"))]
    assert solving[0] == 4 and found.gain < F(1, 1000)


def test_the_search_uses_one_thread_and_gives_the_others_back(empty_cache):
    from threadpoolctl import threadpool_info, threadpool_limits

    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def look(label, *_):
        if label == "Solving each state":
            assert threads() <= {1}
            raise KeyboardInterrupt

    with threadpool_limits(2):
        before = threads()
        with pytest.raises(KeyboardInterrupt):
            small(look)
        assert threads() == before


def test_antes_and_a_satellites_prizes():
    found = icmsym.jamfold([30, 20, 30], [10, 20], ante=10, prizes=[1, 1], tournament=True)
    assert max(state.gain for state in found.states) <= F(1, 30_000) and sum(found.values) == 2


@pytest.mark.needs("pdflatex")
def test_the_command(cli, tmp_path, pdflatex):
    plot, latex = tmp_path / "error.svg", tmp_path / "charts.tex"
    status, out, _ = cli(*SMALL, "--plot-error", plot, "--latex", latex, "--gains", "--json")
    state = json.loads(out)["states"][0]
    assert status == 0 and state["stacks"] == ["1", "1", "5"] and "<svg" in plot.read_text()
    assert F(state["icm_error"][0]) == F(state["icm"][0]) - F(state["values"][0])
    pdflatex(latex.read_text())
