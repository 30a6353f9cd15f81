import json
from pathlib import Path

import pytest

import icmsym

WAGER = "wager", "--stacks", "1,1,1", "--prizes", "1,1", "--outcome", "1:1,-1,0"
BLUFF = "bluff", "--pot", 2, "--bet", 1


@pytest.fixture(params=["wager", "bluff", "derive"])
def command(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "steps.txt").write_text("x + x\n= 2*x\n")
    return {"wager": WAGER, "bluff": BLUFF, "derive": ("derive", "steps.txt")}[request.param]


def test_a_dash_prints_the_latex_and_nothing_else(cli, command, tmp_path):
    status, out, _ = cli(*command, "--latex", "-")
    assert (status, out[0], out.splitlines()[-1]) == (0, "%", r"\end{document}")
    assert not (tmp_path / "-").exists()


def test_clashes_are_refused(cli, command):
    assert "only one of --latex - and --json" in cli(*command, "--latex", "-", "--json")[2]
    assert "--fragment goes with --latex" in cli(*command, "--fragment")[2]


def test_a_certificate_can_be_printed(cli):
    assert json.loads(cli("prove", "x^2 >= 0", "--certificate", "-")[1])["version"] >= 1


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("5\n3\n2\n")
    Path("soft.csv").symlink_to("t.csv")
    Path("hard.csv").hardlink_to("t.csv")
    Path("dangling").symlink_to("new.png")
    return Path("t.csv")


BET = "--outcome", "1:1,-1,0"


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (("wager", "t.csv", "--prizes", "1,1", *BET, "--csv"), "./t.csv"),
        (("wager", "--stacks", "1,1,1", "--prizes", "t.csv", *BET, "--latex"), "soft.csv"),
        (("derive", "t.csv", "--latex"), "hard.csv"),
        ((*BLUFF, "--stacks", "5,5,5", "--prizes", "t.csv", "--plot"), "t.csv"),
        (("study", "finishes", "other.csv", "hard.csv", "--latex"), "soft.csv"),
    ],
)
def test_no_input_is_overwritten(cli, table, start, name):
    status, _, err = cli(*start, name)
    assert (status, table.read_text()) == (2, "5\n3\n2\n")
    assert "would overwrite the input" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*WAGER, "--csv", "new.png", "--latex", "new.png"), "overwrite what --latex writes"),
        ((*BLUFF, "--plot", "new.png", "--latex", "dangling"), "overwrite what --latex writes"),
        ((*WAGER, "--latex", "new.png", "--csv", "nowhere/x"), "No such file"),
        ((*WAGER, "--latex", "new.png", "--csv", "."), "Is a directory"),
        ((*WAGER, "--latex", "new.png", "--csv", ""), "name is empty"),
    ],
)
def test_nothing_is_written_unless_all_can_be(cli, table, arguments, message):
    status, _, err = cli(*arguments)
    assert (status, message in err, Path("new.png").exists()) == (2, True, False)


def test_a_stream_is_written_to_and_not_replaced(cli, table):
    with table.open("a") as log:
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        assert cli(*WAGER, "--csv", "link", "--latex", "link")[0] == 0
        log.write("after")
    text = table.read_text()
    assert text.startswith("5\n3\n2\n%") and text.endswith("after") and "Player 1," in text


NOTE = "```icmsym\nlemma\nshow 1 < 2\n```\n"


@pytest.mark.parametrize("option", [("--certificate",), ("--force", "--latex")])
def test_a_file_that_an_input_names_is_not_overwritten(cli, table, option):
    Path("used.txt").write_text(NOTE)
    Path("a.md").write_text(NOTE.replace("lemma", 'use "used.txt"\nlemma'))
    status, _, err = cli("check", "a.md", *option, "used.txt")
    assert (status, "overwrite the input" in err, Path("used.txt").read_text()) == (2, True, NOTE)


def test_only_our_own_latex_is_replaced_unasked(cli, table):
    status, _, err = cli(*WAGER, "--latex", table)
    assert (status, "--force" in err, table.read_text()) == (2, True, "5\n3\n2\n")
    assert cli(*WAGER, "--latex", table, "--force")[0] == 0
    assert cli(*BLUFF, "--latex", table, "--fragment")[0] == 0
    assert "Player" not in table.read_text()
    table.write_text("")
    assert cli(*WAGER, "--latex", table)[0] == 0


def test_no_other_output_replaces_a_document(cli, table):
    (paper := Path("paper.tex")).write_text("mine")
    assert cli(*WAGER, "--csv", paper, "--force")[0] == 2
    with pytest.raises(icmsym.InputError, match="not written by icmsym"):
        icmsym.vectors(count=1).write(paper)
    assert paper.read_text() == "mine"
