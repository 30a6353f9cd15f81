import json

import pytest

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
    assert json.loads(cli("prove", "x^2 >= 0", "--certificate", "-")[1])["version"] == 1
