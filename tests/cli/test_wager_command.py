import csv
import io
import json
import re

import pytest
from support.finishing_orders import ladder, uneven

from icmsym import wager
from icmsym.base.exact import parse_fraction

TABLE = ("--stacks", "140,10,10,50", "--prizes", "1,1,1")
FLIP = (*TABLE, "--outcome", "1/2:16,-8,-8,0", "--outcome", "50%:-16,8,8,0")


def test_json(cli):
    status, out, err = cli("wager", *FLIP, "--json")
    document = json.loads(out)
    assert (status, err, document["fair"], document["method"]) == (0, "", True, "exact")
    last = document["players"][3]
    assert (last["before"], last["after"]) == ("761/798", "162319529465/171675268128")
    assert document["outcomes"][0]["stacks"] == ["156", "2", "2", "50"]


def test_an_unfair_bet_shows_who_wins_chips(cli):
    status, out, _ = cli("wager", *TABLE, "--outcome", "1:20,-10,-10,0", "--ties", "stack")
    assert status == 0
    assert "not fair" in out
    assert re.search(r"Player 2 +10 +-10 +0.52560 +0.50000 +-0.02560", out)


def test_files(cli, tmp_path):
    tex, sheet = tmp_path / "bet.tex", tmp_path / "bet.csv"
    _, out, err = cli("wager", *FLIP, "--latex", tex, "--fractions", "--csv", sheet)
    assert "2269/2280" in out
    assert err.count("Wrote") == 2
    assert r"\frac{2269}{2280}" in tex.read_text()
    assert cli("wager", *FLIP, "--csv", "-")[1] == sheet.read_text()
    assert next(csv.DictReader(io.StringIO(sheet.read_text())))["before_exact"] == "2269/2280"
    assert "documentclass" not in cli("wager", *FLIP, "--latex", "-", "--fragment")[1]


def test_long_answers_read_back(cli):
    stacks, outcome = uneven(13), "1:1001,-1001" + ",0" * 11
    arguments = "--stacks", ",".join(map(str, stacks)), "--prizes", " ".join(map(str, ladder(9)))
    _, out, _ = cli("wager", *arguments, "--outcome", outcome, "--json")
    texts = [player["after"] for player in json.loads(out)["players"]]
    assert len(texts[0]) > 2 * 4300
    assert tuple(map(parse_fraction, texts)) == wager(stacks, ladder(9), [outcome]).after
    _, out, _ = cli("wager", *arguments, "--outcome", outcome, "--fractions")
    assert re.findall(r"After: (\S+)", out) == texts


def test_an_approximate_model_gives_decimals(cli):
    bet = "--outcome", "1/2:1,-1,0", "--outcome", "1/2:-1,1,0", "--model", "brownian"
    _, out, _ = cli("wager", "--stacks", "5,3,2", "--prizes", "50,30,20", *bet, "--json")
    document = json.loads(out)
    assert document["method"] == "approximate"
    assert re.fullmatch(r"38\.\d{13}", document["players"][0]["before"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (TABLE, "give each outcome"),
        (FLIP[:-2], "add up to 1/2"),
        ((*FLIP, "--ties", "toss"), "ties"),
        ((*FLIP, "--csv", "-", "--json"), "only one"),
        ((*FLIP, "--fragment"), "--latex"),
        ((*FLIP, "--csv", "no/such/folder/bet.csv"), "cannot write"),
    ],
)
def test_bad_input(cli, arguments, message):
    status, out, err = cli("wager", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_the_headline_names_any_model_but_the_icm(cli):
    bet = "wager", "--stacks", "5,3,2", "--prizes", "5,3", "--outcome", "1:1,-1,0"
    assert "model" not in cli(*bet)[1]
    assert "Exact equities under the ruin model, rounded:" in cli(*bet, "--model", "RUIN")[1]
    assert "under the brownian model" in cli(*bet, "--model", "brownian", "--latex", "-")[1]


def test_a_change_lost_to_rounding_gets_a_note(cli):
    bet = "wager", "--stacks", "5,3,2", "--prizes", "5,3", "--outcome", "1:1,-1,0"
    assert "may not be zero" in cli(*bet, "--model", "brownian", "--digits", 2)[2]
    assert cli(*bet, "--model", "brownian")[2] == ""
