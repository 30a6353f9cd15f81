import json
from math import log, sqrt

import numpy as np
import pytest
from support.generated_studies import finishes, finishes_table
from support.rival_models import by_lot, weitzman

from icmsym import InputError, finishing_orders, study_finishes
from icmsym.poker.studies.estimates import error_of_sum
from icmsym.poker.studies.likelihood import Finishes

# Stacks in the order of the finish.
SMALL = [(60, 30, 10), (10, 50, 40), (45, 5, 20, 30), (3, 1)]


@pytest.fixture
def table(tmp_path):
    def write(snapshots, event=lambda n: n):
        rows = [
            f"s{n},{event(n)},{stack},{place}"
            for n, stacks in enumerate(snapshots)
            for place, stack in reversed([*enumerate(stacks, 1)])
        ]
        path = tmp_path / "finishes.csv"
        path.write_text("\n".join(["snapshot,event,stack,place", *rows]))
        return path

    return write


def test_a_share_on_an_edge_is_in_the_bin_above(table):
    bins = study_finishes(table(SMALL)).calibration
    assert [(b.low, b.players, b.wins) for b in bins] == [
        (0, 0, 0), (0.05, 1, 0), (0.1, 2, 1), (0.2, 2, 0), (0.3, 4, 1), (0.5, 3, 2),
    ]  # fmt: skip
    assert [b.expected for b in bins] == pytest.approx([0, 0.05, 0.2, 0.45, 1.45, 1.85])
    gaps = np.array([1 - 0.6, 0 - 0.5, 1 - 0.75])
    assert bins[5].error == pytest.approx(sqrt(3) * gaps.std(ddof=1))
    assert bins[1].error is None


def test_likelihoods_are_those_of_the_exact_models(table):
    found = study_finishes(table(SMALL), models=["power:2", "Power:0.5", "icm"]).log_likelihood
    assert [*found] == ["uniform", "icm", "weitzman", "power:2", "power:0.5", "fitted"]
    for name in ("icm", "weitzman", "power:2", "power:0.5"):
        orders = [finishing_orders(stacks, model=name) for stacks in SMALL]
        assert found[name]["order"] == pytest.approx(np.mean([log(o[min(o)]) for o in orders]))
    assert found["power:2"]["winner"] == pytest.approx(log(36 / 46 / 42 * 2025 / 3350 * 0.9) / 4)
    assert found["uniform"] == pytest.approx({"winner": -log(72) / 4, "order": -log(1728) / 4})
    assert found["weitzman"]["winner"] is None


def test_any_other_model_is_asked_for_its_orders(table):
    def mine(stacks):
        assert [*stacks] == sorted(stacks, reverse=True)
        return weitzman(stacks)

    found = study_finishes(table(SMALL), models=[mine, by_lot]).log_likelihood
    assert found["mine"] == pytest.approx(found["icm"] | {"order": found["weitzman"]["order"]})
    assert found["by_lot"] == {"winner": pytest.approx(found["uniform"]["winner"]), "order": None}


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("brownian", 'row 8, snapshot "s2": the brownian model takes at most 3'),
        (lambda s: {tuple(range(len(s))): 1}, 'snapshot "s1": .* no chance at all'),
        (weitzman, 'two models are called "weitzman"'),
    ],
)
def test_a_model_that_cannot_be_scored(table, model, cause):
    with pytest.raises(InputError, match=cause):
        study_finishes(table(SMALL), models=[model])


def test_the_fit_has_a_closed_form_heads_up(table):
    """A leader with twice the chips who wins 8 of 10 has 2^exponent = 4."""
    study = study_finishes(table([(2, 1)] * 8 + [(1, 2)] * 2))
    error = sqrt(10 / 9) / (log(2) * sqrt(10 * 0.8 * 0.2))
    assert [*study.exponent.values()] == [pytest.approx((2, error))] * 2
    assert study.log_likelihood["fitted"]["winner"] == pytest.approx(log(0.8**8 * 0.2**2) / 10)


def test_repeats_within_an_event_do_not_shrink_the_errors(table):
    once = study_finishes(table(SMALL))
    thrice = study_finishes(table(SMALL * 3, event=lambda n: n % 4))
    assert (thrice.snapshots, thrice.events) == (12, 4)
    assert thrice.exponent["order"] == pytest.approx(once.exponent["order"])
    assert thrice.calibration[5].error == pytest.approx(3 * once.calibration[5].error)
    assert "repeat another's stacks: 8; the first is" in thrice.notes[0]
    distinct = study_finishes(table(SMALL * 3), drop_repeats=True)
    assert distinct.exponent == once.exponent and "exact repeats: 8." in distinct.notes[0]


@pytest.mark.parametrize("snapshots", [[(5, 5), (2, 2, 2)], [(3, 1), (9, 5, 1)], [(1, 3), (1, 2)]])
def test_no_exponent_is_made_up(table, snapshots):
    study = study_finishes(table(snapshots))
    assert study.exponent == {"winner": (None, None), "order": (None, None)}
    assert "is unknown for the winner" in repr(study) and "No exponent fits" in study.notes[-1]


def test_nothing_is_left_out_without_a_count(table):
    snapshots = [*SMALL, (7,), (4, 0), (1, 2, 0), range(1, 13)]
    study = study_finishes(table(snapshots), max_players=3)
    assert study.snapshots == 4
    assert study.notes[:3] == (
        "Players left out, having no chips and the last places: 2.",
        "Snapshots left out, having fewer than 2 players: 2.",
        "Snapshots left out, having more than 3 players: 2.",
    )
    with pytest.raises(InputError, match=r"no snapshot is left.*fewer than 20 players: 8"):
        study_finishes(table(snapshots), min_players=20)
    with pytest.raises(InputError, match='"s0": a player without chips finishes ahead'):
        study_finishes(table([(0, 1, 2)]))
    with pytest.raises(InputError, match=r"within a factor of 10\^100"):
        study_finishes(table([(1, "1e400")]))


def test_each_size_of_field_is_a_study_of_its_own(tmp_path):
    path = tmp_path / "finishes.csv"
    path.write_text(finishes_table(0, 120, 1.3, players=(2, 25)))
    study = study_finishes(path)
    assert [part.players for part in study.fields] == [(2, 5), (6, 10), (11, 20), (21, 25)]
    alone = study_finishes(path, min_players=6, max_players=10)
    assert alone.exponent == study.fields[1].exponent
    assert alone.calibration == study.fields[1].calibration
    assert "pool final tables" in repr(study) and "pool final tables" not in repr(alone)


@pytest.mark.parametrize("exponent", [0.7, 1.3])
def test_a_known_exponent_is_recovered(tmp_path, exponent):
    path = tmp_path / "finishes.csv"
    path.write_text(finishes_table(1, 600, exponent))
    study = study_finishes(path)
    for estimate, error in study.exponent.values():
        assert abs(estimate - exponent) < 3 * error < 0.3
    shortest = study.calibration[0]
    assert (shortest.wins > shortest.expected) == (exponent < 1)


@pytest.mark.slow
def test_the_intervals_cover_as_often_as_they_say_although_snapshots_repeat():
    rng, runs = np.random.default_rng(2), 300
    events = np.repeat(np.arange(150), 2)
    covered = {"winner": 0, "order": 0, "gap": 0, "unclustered": 0}
    for _ in range(runs):
        repeated = np.array([finishes(rng, 5, 1.3) for _ in range(150)])[events]
        for question in ("winner", "order"):
            estimate, error = Finishes(repeated, events).fit(question)
            covered[question] += abs(estimate - 1.3) < 1.96 * error
        estimate, error = Finishes(repeated, np.arange(300)).fit("order")
        covered["unclustered"] += abs(estimate - 1.3) < 1.96 * error
        fair = np.array([finishes(rng, 5, 1) for _ in range(150)])[events]
        gaps, leaders = np.eye(5)[0] - fair, fair >= 0.3
        error = error_of_sum(gaps[leaders], events[leaders.nonzero()[0]])
        covered["gap"] += abs(gaps[leaders].sum()) < 1.96 * error
    assert covered.pop("unclustered") < 0.89 * runs
    assert all(0.92 * runs < count < 0.98 * runs for count in covered.values()), covered


def test_the_json(cli, table):
    status, out, err = cli("study", "finishes", table(SMALL), "--model", "power:2", "--json")
    found = json.loads(out)
    assert (status, found["snapshots"], found["fields"][0]["players"]) == (0, 4, [2, 4])
    assert [*found["calibration"][0]] == ["low", "high", "players", "wins", "expected", "error"]
    assert [*found["exponent"]["order"]] == ["estimate", "error"]
    assert [*found["log_likelihood"]["power:2"]] == ["winner", "order"]
    assert err.splitlines() == found["notes"] != []


def test_the_plot_gives_a_bin_without_wins_a_wide_bar(table):
    study = study_finishes(table([(95, 5)] * 10))
    (_, _, (bars,)), *_ = study.plot().axes[0].containers
    (x, low), (_, high) = bars.get_segments()[0]
    assert (x, low, high) == pytest.approx((0.05, 0, (1 - 0.025**0.1) / 0.05))
