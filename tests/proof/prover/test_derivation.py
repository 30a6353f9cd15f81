import sys
from pathlib import Path

import pytest

import icmsym
from icmsym.proof.language.plain import plain
from icmsym.proof.notes.lone import parse_derivation

SAMPLES = Path(__file__).parents[3] / "proofs" / "derivations"
RIGHT = sorted(set(SAMPLES.glob("*.txt")) - {SAMPLES / "theorem_2_printed.txt"})


@pytest.mark.needs("pdflatex")
def test_the_samples_are_proved_and_compile(pdflatex):
    hostile = "x # \\input{secret} 100% & $\n= x + 0 # \\input{secret} 100% & $ _\n"
    first, *others = found = [icmsym.derive(source) for source in (*RIGHT, hostile)]
    assert len(found) > 4
    assert all(found)
    fragments = "".join(derivation.latex(fragment=True) for derivation in others)
    pdflatex(first.latex().replace(r"\end{document}", fragments + r"\end{document}"))


def test_the_printed_index_of_theorem_2_fails():
    path = SAMPLES / "theorem_2_printed.txt"
    found = icmsym.derive(path)
    assert (found.verdict, found.conclusion) == ("refuted", None)
    assert "g(w, y, z1, z2, u)" in path.read_text().splitlines()[found.line - 1]
    w, y, z1, z2, u = (found.witness[name] for name in ("w", "y", "z1", "z2", "u"))
    assert found.step.left / found.step.right == 1 - y - w - z1 - z2 - u
    with pytest.raises(icmsym.InputError, match="line 7"):
        found.latex()


def test_the_first_step_that_is_not_proved_is_reported():
    found = icmsym.derive("0\n\n# a comment\n<= (x^2 - 2)^2\n< 2*(x^2 - 2)^2\n< 0")
    assert (found.verdict, found.line, found.witness["x"].polynomial) == ("refuted", 5, "x^2 - 2")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
@pytest.mark.slow
def test_a_limit_names_the_line():
    total = "a + b + c + d + e + f"
    given = ", ".join(f"{name} > 0" for name in "abcdef")
    text = f"given {given}\n0\n< ({total})^900\n< ({total} + 1)^900"
    found = icmsym.derive(text, time_limit=300, memory_limit=200)
    assert (found.verdict, found.line) == ("unknown", 4)
    assert "memory limit" in found.step.reason


@pytest.mark.parametrize(
    ("ops", "expected"), [("= =", "="), ("= <=", "<="), ("<= <", "<"), ("> = >=", ">")]
)
def test_the_conclusion(ops, expected):
    text = "a\n" + "\n".join(f"{op} b" for op in ops.split())
    assert plain(parse_derivation(text, "file").problem.statement) == f"a {expected} b"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "steps.txt"
    path.write_bytes("Given: 0 < x < 1\r\n\tx²  # carré\r\n\r\n  < x \r\n".encode(encoding))
    assert icmsym.derive(path).conclusion == "x^2 < x"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# nothing\n", "no step"),
        ("given x > 0\nx\n", "no step"),
        ("x\n< y\n> z", "line 3, column 1: > turns against the < of line 2"),
        ("x\n+ y", "line 2, column 1: a step starts"),
        ("x\n!= y", "a step starts"),
        ("= x\n= y", "line 1, column 1"),
        ("x = y\n= y", "new line"),
        ("x\ngiven x > 0\n= x", "before the first expression"),
        ("given 2x > 0\nx\n= x", "line 1, column 8"),
        ("given x > 1, x < 0\nx\n= x", "contradictory"),
        ("x" + "\n= x" * 501, "limit of 500"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_files(text, complaint):
    with pytest.raises(icmsym.InputError, match=complaint):
        icmsym.derive(text)
