import subprocess
import sys
from pathlib import Path

import pytest

PROOFS = Path(__file__).parents[1] / "proofs"
SCRIPTS = {
    "lemma_1.py": ("holds at k = 3", ("- p(y, *zs, 1", "+ p(y, *zs, 1")),
    "second_derivatives.py": ("k = 2: g'' > 0 and q'' < 0", ("return (y + w)", "return -(y + w)")),
    "counterexample_table.py": ("A: 2269/2280 before", ("0.9455", "0.9456")),
    "bluffing_equilibrium.py": ("values 3/4 and 1/4", ("= 1, 1, R", "= 1, 2, R")),
}
NAMES = [
    pytest.param(name, marks=[pytest.mark.slow] if name == "second_derivatives.py" else [])
    for name in SCRIPTS
]


def run(source):
    command = [sys.executable, "-B", "-c", source]
    return subprocess.run(command, cwd=PROOFS, capture_output=True, text=True)


@pytest.mark.parametrize("name", NAMES)
def test_script_passes_without_the_package(name):
    source = (PROOFS / name).read_text()
    result = run(source)
    assert result.returncode == 0, result.stderr
    assert SCRIPTS[name][0] in result.stdout
    assert "icmsym" not in source


@pytest.mark.parametrize("name", NAMES)
def test_script_fails_when_its_claim_is_broken(name):
    result = run((PROOFS / name).read_text().replace(*SCRIPTS[name][1]))
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
