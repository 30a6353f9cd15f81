import json

import pytest


def test_prove_then_recheck(cli, tmp_path):
    path = tmp_path / "proof.json"
    status, out, _ = cli(
        "prove", "q(x, y) < y", "--simplex", "x,y", "--certificate", path, "--json"
    )
    assert (status, json.loads(out)["verdict"], json.loads(out)["witness"]) == (0, "proved", None)
    status, out, _ = cli("recheck", path, "--json")
    assert (status, json.loads(out)["statement"]) == (0, "q(x, y) < y")

    path.write_text(path.read_text().replace("q(x, y) < y", "q(x, y) > y"))
    status, out, _ = cli("recheck", path, "--json")
    assert (status, json.loads(out)["verdict"], json.loads(out)["statement"]) == (
        1,
        "unknown",
        None,
    )

    path.write_text(path.read_text()[:-20])
    status, out, err = cli("recheck", path)
    assert (status, out) == (2, "")
    assert "cut short" in err


def test_a_refutation_writes_no_certificate(cli, tmp_path):
    path = tmp_path / "proof.json"
    status, out, err = cli("prove", "x² ≥ x", "--positive", "x", "--certificate", path, "--json")
    answer = json.loads(out)
    assert (status, answer["witness"]) == (1, {"x": "1/2"})
    assert (answer["left"], answer["right"]) == ("1/4", "1/2")
    assert "not written" in err
    assert not path.exists()


def test_unknown_says_what_was_tried(cli):
    power_means = "len(z...)^3*sum(y^4 for y in z...) >= sum(z...)^4"
    status, out, _ = cli("prove", power_means)
    assert status == 3
    assert "tried:" in out
    assert "definitions and cases" in out


def test_bad_input(cli):
    for arguments in (["2x > 0"], ["9^9^9^9 > 0"], ["x > 0", "--given", "1 < x < 0"]):
        status, out, err = cli("prove", *arguments)
        assert (status, out, err[:6]) == (2, "", "Error:")


def test_derive(cli, tmp_path):
    steps, latex = tmp_path / "steps.txt", tmp_path / "steps.tex"
    steps.write_text("given 0 < x < 1\nx^3\n< x^2\n< x/2\n")
    status, out, _ = cli("derive", steps, "--latex", latex, "--json")
    assert (status, json.loads(out)["line"], json.loads(out)["witness"]) == (1, 4, {"x": "1/2"})
    assert not latex.exists()

    steps.write_text("given 0 < x < 1\nx^3\n< x^2\n< x\n")
    status, out, _ = cli("derive", steps, "--latex", latex, "--json")
    assert (status, json.loads(out)["line"], json.loads(out)["conclusion"]) == (0, None, "x^3 < x")
    assert r"\begin{document}" in latex.read_text()
    assert cli("derive", tmp_path / "missing.txt")[0] == 2


def test_a_statement_may_start_with_a_minus_sign(cli):
    status, out, _ = cli("prove", "-h*x < 0", "--given", "-x < 0", "--positive", "h")
    assert (status, out.splitlines()[0]) == (0, "proved: -h*x < 0")


@pytest.mark.parametrize("statement", ["x1 > x_1", "alpha > \N{GREEK SMALL LETTER ALPHA}"])
def test_names_that_are_typeset_alike_are_refused(cli, statement):
    status, _, err = cli("prove", statement, "--given", statement)
    assert status == 2
    assert "typeset alike" in err
