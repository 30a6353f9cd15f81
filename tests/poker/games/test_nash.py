import json
import random
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest
import sympy

import icmsym
from icmsym.poker.games import equilibria
from icmsym.poker.games.vertices import Vertex, most_vertices, vertices

ROW = [[3, 3], [2, 5], [0, 6]]
SHARED = {((1, 0, 0), (1, 0)), ((0, F(1, 3), F(2, 3)), (F(1, 3), F(2, 3)))}


def pairs(found):
    return {(e.row, e.column) for e in found}


def random_game(seed, largest):
    """Few distinct payoffs make a game degenerate."""
    rng = random.Random(seed)
    rows, columns = rng.randint(1, largest), rng.randint(1, largest)
    top, bottom = rng.choice([(1, 1), (1, 1), (2, 1), (4, 3), (100, 1)])

    def matrix():
        return [
            [F(rng.randint(-top, top), rng.randint(1, bottom)) for _ in range(columns)]
            for _ in range(rows)
        ]

    return matrix(), matrix()


def lrsnash(row, column, path):
    lines = [" ".join(map(str, line)) for line in ([len(row), len(row[0])], *row, *column)]
    path.write_text("\n".join(lines) + "\n")
    output = subprocess.run(["lrsnash", path], capture_output=True, text=True, check=True).stdout
    found, partners = set(), []
    for player, *numbers in (line.split() for line in output.splitlines() if line.strip()):
        if player == "2":
            partners.append(tuple(map(F, numbers[:-1])))
        elif player == "1":
            found |= {(tuple(map(F, numbers[:-1])), partner) for partner in partners}
            partners = []
    return found


def test_a_game_with_three_equilibria():
    found = icmsym.nash(ROW, [[3, 2], [2, 6], [3, 1]])
    assert pairs(found) == SHARED | {((F(4, 5), F(1, 5), 0), (F(2, 3), F(1, 3)))}
    assert found[-1].values == (4, F(8, 3))
    assert "mixtures" not in repr(found)


def test_a_degenerate_game_gives_the_ends_of_its_segment():
    found = icmsym.nash(ROW, [[3, 3], [2, 6], [3, 1]])
    assert pairs(found) == SHARED | {((1, 0, 0), (F(2, 3), F(1, 3)))}
    assert "mixtures" in repr(found)


@pytest.mark.needs("lrsnash")
@pytest.mark.parametrize(
    ("seeds", "largest"),
    [(range(200), 6), pytest.param(range(200, 500), 9, marks=pytest.mark.slow)],
)
def test_equilibria_equal_those_of_lrsnash(seeds, largest, tmp_path):
    degenerate = 0
    for seed in seeds:
        game = random_game(seed, largest)
        found = icmsym.nash(*game)
        assert pairs(found) == lrsnash(*game, tmp_path / "game"), seed
        assert len(pairs(found)) == len(found)
        degenerate += any(sum(map(bool, e.row)) != sum(map(bool, e.column)) for e in found)
    assert degenerate > len(seeds) / 5


def test_every_equilibrium_is_a_pair_of_best_responses():
    for seed in range(60):
        row, column = map(np.array, random_game(seed, 5))
        for e in icmsym.nash(row, column):
            x, y = np.array(e.row), np.array(e.column)
            assert sum(x) == sum(y) == 1 and min(*x, *y) >= 0
            assert e.values == (x @ row @ y, x @ column @ y) == (max(row @ y), max(x @ column))


def test_a_wrong_vertex_is_caught(monkeypatch):
    monkeypatch.setattr(equilibria, "vertices", lambda *_: [Vertex((1, 1), 0, 0b11)])
    with pytest.raises(ArithmeticError, match="no best response"):
        icmsym.nash([[2, 0], [0, 1]], [[1, 0], [0, 2]])


def test_the_counts_that_are_known():
    identity = np.eye(6, dtype=int)
    assert len(icmsym.nash(identity, identity)) == 2**6 - 1
    assert len(icmsym.nash(sympy.zeros(3, 4), sympy.zeros(3, 4))) == 12


def test_the_bound_on_vertices():
    assert [most_vertices(2, 7), most_vertices(3, 6), most_vertices(4, 8)] == [7, 8, 20]
    for seed in range(20):
        rows = [[abs(entry) + 1 for entry in row] for row in random_game(seed, 5)[0]]
        assert len(vertices(rows)) < most_vertices(len(rows[0]), len(rows) + len(rows[0]))


def test_tiny_differences_count():
    gap = F(1, 10**40)
    assert pairs(icmsym.nash([[1 + gap], [1]], [[0], [0]])) == {((1, 0), (1,))}


@pytest.mark.parametrize(("rows", "columns"), [(14, 14), (10, 18), (5, 44), (3, 100)])
def test_the_stated_sizes_are_the_limit(rows, columns):
    zeros = np.zeros((rows, columns), int)
    assert len(icmsym.nash(zeros, zeros)) == rows * columns
    zeros = np.zeros((rows, columns + 1), int)
    with pytest.raises(icmsym.LimitError, match="limit"):
        icmsym.nash(zeros, zeros)


def test_long_payoffs_are_refused():
    with pytest.raises(icmsym.LimitError, match="round them"):
        icmsym.nash([["1e9999", "1e9999"]], [["1e9999", 0]])


def test_one_matrix_is_not_a_game():
    with pytest.raises(icmsym.InputError, match="two payoff matrices"):
        icmsym.nash(ROW)


def test_the_command(cli, tmp_path):
    path = tmp_path / "game.json"
    path.write_text('{"row": [[1, -1], [-1, 2]], "column": [[-1, 1], [1, -2]]}')
    status, out, _ = cli("nash", path, "--json")
    mix = ["3/5", "2/5"]
    expected = {"row": mix, "column": mix, "values": ["1/5", "-1/5"]}
    assert (status, json.loads(out)) == (0, {"equilibria": [expected]})
    assert "The only equilibrium" in cli("nash", path)[1]
    status, out, err = cli("nash", tmp_path / "absent.nfg")
    assert (status, out) == (2, "") and "cannot read" in err


def test_names_stay_text(cli, tmp_path):
    path = tmp_path / "game.nfg"
    path.write_text('NFG 1 R "" { "A\x1b[2J {}" "<b>" } { { "up" "down" } { "left" } } 1 0 0 0')
    out = cli("nash", path)[1]
    assert "\x1b" not in out and "up" in out and "down" not in out
    assert "<b>" not in icmsym.nash(path)._repr_markdown_()


def test_strategies_named_by_numbers_keep_their_names(cli, tmp_path):
    game = tmp_path / "bids.nfg"
    game.write_text('NFG 1 R "" { "A" "B" } { { "10" "5" } { "1" "2" } } 1 1 0 0 0 0 2 2')
    assert '"10" 2/3, "5" 1/3   2/3, 1/3' in cli("nash", game)[1]
