import json
import os
import re
import subprocess
import sys
from fractions import Fraction as F

import pytest
from support.finishing_orders import ladder, uneven

from icmsym import equity, place_chances
from icmsym.base.exact import parse_fraction

TABLE = ("--stacks", "5k,3k,2k", "--prizes", "50,30,20")


def table(stacks, prizes):
    return "--stacks", " ".join(map(str, stacks)), "--prizes", " ".join(map(str, prizes))


@pytest.fixture
def answer(cli):
    def run(*arguments):
        status, out, err = cli("equity", *arguments, "--json")
        assert status == 0, err
        return json.loads(out), err

    return run


def test_json(answer):
    document, err = answer(*TABLE, "--places", "--bubble")
    assert (document["method"], err) == ("exact", "")
    assert document["players"][1] == {
        "name": "Player 2",
        "stack": "3000",
        "equity": "131/4",
        "places": ["3/10", "3/8", "13/40"],
        "bubble": ["17/11", None, "97/87"],
        "break_even": ["17/28", None, "97/184"],
        "risk_premium": ["3/28", None, "5/184"],
    }


def test_files_percentages_and_notes(cli, answer, tmp_path):
    (stacks := tmp_path / "table.csv").write_text("name,chips\nAnn,6000\nBo,4000\n")
    _, out, err = cli("equity", stacks, "--prizes", "50%,30%,20%")
    assert re.search(r"Ann +6000 +42.0000 +42\s", out)
    assert "beyond place 2" in err
    assert "percentage points" in err
    document, _ = answer(stacks, "--prizes", "50%,30%,20%", "--pool", "1k")
    assert [player["equity"] for player in document["players"]] == ["420", "380"]


def test_standard_input_without_sympy():
    script = (
        "import sys; from icmsym.cli.app import main\n"
        "for more in (['-', '--exact'], ['--stacks', '5,3,2', '--bounded']):\n"
        "    try: main(['equity', '--prizes', '50,30,20', '--places', '--bubble', *more])\n"
        "    except SystemExit as stop: print(stop.code, {'sympy', 'numpy'} & set(sys.modules))\n"
    )
    typed = "Ann 5000\nBo 3000\nCy 2000\n"
    run = subprocess.run(
        [sys.executable, "-c", script], input=typed, capture_output=True, text=True
    )
    assert "1075/28" in run.stdout, run.stderr
    assert re.findall(r"^0 .*", run.stdout, re.MULTILINE) == ["0 set()", "0 {'numpy'}"]


def test_it_falls_back_to_bounds_and_says_so(cli, answer):
    large = table(uneven(20), ladder(20))
    document, err = answer(*large)
    assert document["method"] == "bounded"
    assert "proven bounds" in err
    assert set(document["players"][0]) == {"name", "stack", "low", "high"}
    lows, highs = (sum(F(p[end]) for p in document["players"]) for end in ("low", "high"))
    assert lows < sum(ladder(20)) < highs
    status, out, err = cli("equity", *large, "--exact")
    assert (status, out) == (2, "")
    assert "--bounded" in err


@pytest.mark.parametrize("digits", [1, 4, 10, 25])
def test_printed_bounds_hold_the_exact_value(cli, digits):
    stacks, prizes = [10**16, 5, 3, 0], [50, 30, 0, 1]
    _, out, _ = cli("equity", *table(stacks, prizes), "--bounded", "--digits", digits)
    rows = [line.split()[-2:] for line in out.splitlines()[3:]]
    for (low, high), value in zip(rows, equity(stacks, prizes), strict=True):
        assert F(low) <= value <= F(high) <= F(low) * (1 + F(2, 10**digits))


def test_places_stop_at_the_last_paid_when_all_are_out_of_reach(answer):
    document, err = answer(*table(uneven(30), [5, 3]), "--places")
    assert document["method"] == "exact"
    assert {len(player["places"]) for player in document["players"]} == {2}
    assert "down to place 2" in err


def test_bounded_places(answer):
    document, _ = answer(*table([5, 0, 3, 2], [1]), "--places", "--bounded")
    for player, row in zip(document["players"], place_chances([5, 0, 3, 2]), strict=True):
        for (low, high), chance in zip(player["places"], row, strict=True):
            assert F(low) <= chance <= F(high) < chance + F(1, 10**10)


def test_bubble_factors_out_of_reach_make_the_whole_answer_bounded(answer):
    document, err = answer(*table(uneven(14), ladder(14)), "--bubble")
    assert document["method"] == "bounded"
    assert "exact bubble factors are out of reach" in err
    low, high = map(F, document["players"][0]["bubble"][1])
    assert 1 < low < high < low + F(1, 10**6)


def test_long_answers_read_back(cli, answer):
    stacks, prizes = uneven(13), ladder(13)
    expected = equity(stacks, prizes)
    texts = [player["equity"] for player in answer(*table(stacks, prizes))[0]["players"]]
    assert len(texts[0]) > 2 * 4300
    assert tuple(map(parse_fraction, texts)) == expected
    assert (
        re.findall(r"Exact: (\S+)", cli("equity", *table(stacks, prizes), "--fractions")[1])
        == texts
    )
    assert max(map(len, cli("equity", *table(stacks, prizes))[1].splitlines())) < 80


def test_wide_and_long_tables_lose_nothing(cli):
    _, out, _ = cli("equity", *table(range(1, 21), [1]), "--places")
    assert out.count("%") == 400
    assert max(map(len, out.splitlines())) <= 120
    _, out, _ = cli("equity", *table([1] * 1500, [3000]))
    assert len(re.findall(r"^Player \d+ +1 +2.00000 +2$", out, re.MULTILINE)) == 1500


def test_other_models(answer):
    document, _ = answer(*table([2, 1, 1], [0, 0, 1]), "--model", "brownian", "--digits", "8")
    assert (document["method"], document["players"][0]["equity"]) == ("approximate", "0.14215498")
    document, _ = answer(*table([1, 1, 2], [1]), "--model", "ruin", "--places", "--bubble")
    assert (document["method"], document["players"][2]["places"][1]) == ("exact", "5/14")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    screen, line = os.openpty()
    command = [sys.executable, "-m", "icmsym", "equity", *TABLE, "--bounded", "--json"]
    environment = {**os.environ, "TERM": "xterm"}
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=line, env=environment, check=True)
    os.write(line, b"end")
    drawn = b""
    while not drawn.endswith(b"end"):
        drawn += os.read(screen, 4096)
    os.close(line)
    os.close(screen)
    assert b"Bounding equities" in drawn
    assert json.loads(run.stdout)["method"] == "bounded"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (TABLE[:2], "give the prizes"),
        (TABLE[2:], "give the stacks"),
        (("table.csv", *TABLE), "give the stacks once"),
        (("-", "--prizes", "-"), "not both"),
        ((*TABLE, "--exact", "--bounded"), "choose one"),
        ((*TABLE, "--digits", "0"), "digits"),
        ((*TABLE, "--bounded", "--digits", "101"), "at most 100"),
        ((*TABLE, "--model", "chips"), "no model"),
        ((*TABLE, "--model", "brownian", "--exact"), "no exact values"),
        ((*TABLE, "--model", "ruin", "--bounded"), "icm and power models only"),
        (table([50, 60, -10], [1]), "negative"),
        ((*table(uneven(101), [1]), "--bubble"), "at most 100 players"),
        ((*table(uneven(2000), ladder(300)), "--places"), "even as bounds"),
    ],
)
def test_bad_input(cli, arguments, message):
    status, out, err = cli("equity", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_bubble_entries_lost_to_rounding_are_null_with_a_note(cli):
    table = "equity", "--stacks", "5,3,2,0", "--prizes", "5,3", "--bubble", "--model", "brownian"
    _, out, err = cli(*table, "--digits", 2, "--json")
    first, second, *_ = json.loads(out)["players"]
    assert first["bubble"][2] is None
    assert second["risk_premium"][0] is None  # It is near 0.17, so 0 would be wrong.
    assert "More --digits may" in err
    assert cli(*table)[2] == ""
