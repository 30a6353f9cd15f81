import json
import shlex
from fractions import Fraction as F

import pytest

import icmsym
from icmsym.poker.jamfold import solutions

HAND = "jamfold", "--stacks", "10,10", "--blinds", "0.5,1"
THREE = "--stacks 4500,4500,4500 --blinds 300,600"
TOURNAMENT = "--prizes 50,30,20 --tournament"


def test_json(cli):
    status, out, _ = cli(*HAND, "--ante", "0.1", "--json")
    found = json.loads(out)
    assert (status, found["gain"], sum(map(F, found["values"]))) == (0, "0", 20)
    assert list(found["decisions"]) == ["sb", "bb-after-sb"]
    jams = found["decisions"]["sb"]
    assert (len(jams["hands"]), jams["hands"]["AA"], jams["hands"]["32o"]) == (169, "1", "0")
    assert found["decisions"]["bb-after-sb"]["reached"] == jams["share"]


def test_amounts_in_big_blinds_are_turned_into_chips(cli):
    in_chips = cli("jamfold", "--stacks", "6000,4500", "--blinds", "300,600", "--ante", "60")
    in_blinds = "--stacks", "10bb, 7.5 BB", "--blinds", "0.5bb,600", "--ante", "0.1bb"
    assert cli("jamfold", *in_blinds) == in_chips and in_chips[0] == 0


def test_an_interrupted_tournament_says_that_it_goes_on(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(solutions, "solve_tournament", interrupt)
    status, out, err = cli("jamfold", *f"{THREE} {TOURNAMENT}".split())
    assert (status, out) == (130, "") and "The same command goes on" in err


def test_the_printed_range_is_read_back(cli):
    out = cli(*HAND)[1]
    text = out.split("Range: ")[1].split("\n\n")[0]
    found = json.loads(cli(*HAND, "--fix", f"sb={text}", "--json")[1])
    assert "71%" in out and found["decisions"]["sb"]["hands"]["43s"] == "7107/10000"
    assert 0 < F(found["gives_up"][0]) < F(1, 100)


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_latex_and_a_plot(cli, tmp_path, pdflatex):
    status, out, _ = cli(*HAND, "--gains", "--latex", "-", "--plot", tmp_path / "chart.svg")
    assert status == 0 and "AKs" in out and "gains over folding" in out
    assert "58.28% of hands" in (tmp_path / "chart.svg").read_text()
    pdflatex(out)


def test_a_plot_needs_something_to_show():
    forced = icmsym.jamfold([10, 0.25], [0.5, 1])
    for plot in (forced.plot, forced.plot_icm_error):
        with pytest.raises(icmsym.InputError):
            plot()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--stacks 10,0,10 --blinds 1,2", "stack 2 is empty, but the small blind needs chips"),
        ("--stacks 10 --blinds 1,2", "two players or more"),
        ("--stacks 10,10 --blinds 1,2 --active 3", "there are 2 stacks"),
        (f"{THREE} --active 4", "2 or 3 players"),
        ("--stacks 10,10,10 --blinds 2,1", "the blinds are in the wrong order"),
        ("--stacks 10,10 --blinds 2", "two blinds"),
        ("--stacks 10,10 --blinds 0,0", "above 0"),
        (f"{THREE} --ante -1", "the ante: "),
        (f"{THREE} --pool 100", "give the prizes"),
        (f"{THREE} --fix bb=AA", '"bb" is not a decision; with 3 players dealt in they are btn,'),
        (f"{THREE} --active 2 --fix btn=AA", "they are sb, bb-after-sb"),
        (f"{THREE} --fix AA", "NAME=VALUE"),
        (f"{THREE} --fix sb=AA --fix SB=KK", "fixed twice"),
        (f"{THREE} --fix sb=", "write none"),
        (f"{THREE} --fix sb=AhKh", "the hands of AKs differently"),
        (f"{THREE} --fix sb=AhAh", "Ah is repeated"),
        (f"{THREE} --fix sb=AA:1e-200", "limit of 100 digits"),
        ("--stacks 9,9,2 --blinds 1,2 --fix bb-after-sb=AA", "all in by posting"),
        (f"{THREE} --tournament", "needs prizes"),
        (f"{THREE} --prizes 1,1,1 --tournament", "prizes are equal"),
        (f"{THREE} {TOURNAMENT} --fix sb=AA", "for one hand"),
        (f"{THREE} {TOURNAMENT} --ante 50", "the ante is 50, but"),
        (f"--stacks 9,9,9,9 --blinds 1,2 {TOURNAMENT}", "exactly three players"),
        (f"--stacks 9,9,9 --blinds 0,2 {TOURNAMENT}", "must be above 0"),
        (f"--stacks 8,9,8 --blinds 2,4 {TOURNAMENT}", "stack 2 is 9, but"),
        (f"--stacks 40,40,21 --blinds 1,2 {TOURNAMENT}", "the limit for a tournament is 100"),
        (f"{THREE} --plot-error error.png", "goes with --tournament"),
        (f"{THREE} --plot chart.gif", "cannot tell the format"),
        (
            f"--stacks {','.join(str(10**6 + 7**i % 9973) for i in range(30))} --blinds 1,2 "
            f"--prizes {','.join(map(str, range(30, 0, -1)))}",
            "these 30 players are past the limit",
        ),
    ],
)
def test_bad_input_names_the_cause_before_any_table_is_counted(cli, monkeypatch, arguments, cause):
    for table in ("heads_up_table", "three_way_table"):
        monkeypatch.setattr(solutions, table, None)
    status, out, err = cli("jamfold", *shlex.split(arguments))
    assert (status, out) == (2, "") and cause in err
