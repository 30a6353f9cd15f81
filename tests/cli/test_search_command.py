import json

THREE = ("search", "theorem-1", "--players", 3)


def test_a_counterexample_in_json(cli):
    status, out, err = cli(*THREE, "--prizes", "1,1", "--no-busts", "--json")
    found = json.loads(out)
    assert (status, err, found["method"]) == (1, "", "exact")
    assert (found["total"], found["stacks"], found["bet"]) == (7, [2, 2, 3], [1, 1, -2])
    assert (found["before"], found["after"], found["exhausted"]) == ("43/70", "113/168", 6)


def test_an_approximate_model_gives_decimals(cli):
    found = json.loads(cli(*THREE, "--prizes", "1,1", "--model", "brownian", "--json")[1])
    assert found["method"] == "approximate"
    assert found["before"].startswith("0.571077488063")


def test_none_found_states_the_space_and_is_undecided(cli):
    arguments = (*THREE, "--prizes", "50%,30%,20%", "--bettors", 2, "--max-total", 9)
    status, out, err = cli(*arguments)
    assert (status, err) == (3, "")
    assert "no counterexample with up to 9 chips" in out
    assert "moves 2 stacks, with up to 9 chips among 3 players" in out
    found = json.loads(cli(*arguments, "--json")[1])
    assert (found["found"], found["total"], found["exhausted"]) == (False, None, 9)


def test_notes_on_the_prizes(cli):
    _, _, err = cli(*THREE, "--prizes", "3,1,1,1", "--max-total", 5)
    assert "beyond place 3" in err
    assert "do not cover these prizes" in err


def test_past_the_limit(cli):
    status, out, err = cli(*THREE, "--prizes", "1,1", "--max-total", 10**6, "--json")
    assert (status, out) == (2, "")
    assert err == "Error: this search goes up to 500 chips among 3 players\n"
