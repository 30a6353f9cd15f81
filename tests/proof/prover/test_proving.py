import json
import subprocess
import sys
from fractions import Fraction

import pytest

import icmsym

# Multiplying this out is one FLINT operation, far past any limit.
HUGE = "(a + b + c + d + e + f + 1)^900 > (a + b + c + d + e + f)^900"


def test_a_proof():
    found = icmsym.prove("q(x, y) < y", simplex=["x", "y"])
    assert found
    assert found.given == ("x > 0", "y > 0", "x + y < 1")
    assert json.loads(found.certificate)["statement"] == "q(x, y) < y"
    assert r"q_{0}(x; y) < y" in found._repr_latex_()


def test_a_refutation_has_both_sides_exactly():
    found = icmsym.prove("equity([a, b, c], [50, 30, 20]) <= 100*a/(a + b + c)", positive="a,b,c")
    stacks = [found.witness[name] for name in "abc"]
    assert not found
    assert found.certificate is None
    assert found.left == icmsym.equity(stacks, [50, 30, 20])[0]
    assert found.left > found.right == 100 * stacks[0] / sum(stacks)


def test_values_longer_than_python_prints():
    found = icmsym.prove("x^900 < 1", given="x = 1000003/999983")
    assert found.left == Fraction(1000003, 999983) ** 900
    assert len(repr(found)) > 10_000


def test_the_time_limit_holds_inside_one_operation():
    found = icmsym.prove(HUGE, positive="a,b,c,d,e,f", time_limit=1.5)
    assert (found.verdict, found.reason) == ("unknown", "the time limit of 1.5 s was reached")
    assert "raise that limit" in repr(found)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_the_memory_limit_holds_when_flint_aborts():
    found = icmsym.prove(HUGE, positive="a,b,c,d,e,f", memory_limit=200, time_limit=300)
    assert (found.verdict, found.reason) == ("unknown", "the memory limit of 200 MB was reached")
    assert "signs of coefficients in slack variables" in found.tried


@pytest.mark.parametrize(
    "limit", [{"time_limit": 0}, {"time_limit": float("nan")}, {"memory_limit": 1}]
)
def test_bad_limits(limit):
    with pytest.raises(icmsym.InputError, match="limit must"):
        icmsym.prove("1 < 2", **limit)


def test_a_plain_script_runs_once_and_ignores_modules_in_its_working_directory(tmp_path):
    (tmp_path / "flint.py").write_text("raise SystemExit('the wrong flint')")
    (tmp_path / "scripts").mkdir()
    script = tmp_path / "scripts" / "mine.py"
    script.write_text(
        "import sys, icmsym\nprint('start')\n"
        "print(icmsym.prove('x^2 >= 0').verdict, 'sympy' in sys.modules)\n"
    )
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == "start\nproved False\n", run.stderr


def test_only_a_hard_statement_imports_the_numerical_solvers():
    script = (
        "import sys\n"
        "from icmsym.proof.notes.jobs import lone_job\n"
        "for statement in sys.argv[1:]:\n"
        "    texts = [statement, ['0 < x < 1'], []]\n"
        "    verdict = lone_job(lambda _: None, 'lone_result', texts)['answer'].verdict\n"
        "    print(verdict, *sorted({'clarabel', 'scipy'} & sys.modules.keys()))\n"
    )
    easy = ["x/(1 - x) > x", "x^2 + y^2 + 1 >= x*y + x + y", "sqrt(x) > x", "abs(x) < x^2"]
    hard = "a^4 + b^4 + c^4 + d^4 >= 4*a*b*c*d"
    run = subprocess.run(
        [sys.executable, "-c", script, *easy, hard], capture_output=True, text=True
    )
    expected = ["proved", "proved", "proved", "refuted", "proved clarabel scipy"]
    assert run.stdout.splitlines() == expected, run.stderr


@pytest.mark.needs("pdflatex")
def test_every_verdict_compiles(pdflatex):
    verdicts = [
        icmsym.prove("chip_count^2 + α >= α"),
        icmsym.prove("1/(x_1 - 1) > 0", given="x_1 > 0"),
        icmsym.prove("x^2 > x", positive="x"),
        icmsym.prove("x > 0", given="x^2 = 2"),
        icmsym.prove("x^2 >= 0", time_limit=0.001),
    ]
    assert [v.verdict for v in verdicts] == ["proved", "refuted", "refuted", "refuted", "unknown"]
    others = "".join(verdict.latex(fragment=True) for verdict in verdicts[1:])
    pdflatex(verdicts[0].latex().replace(r"\end{document}", others + r"\end{document}"))
