import subprocess
import sys

import pytest

import icmsym
from icmsym.claims import posts

# The status, and figures that the claim must print.
EXPECTED = {
    "bluffing-matrix": ("caveat", ["bet of 1"]),
    "bluffing-equilibrium": ("reproduced", ["3/4 and 1/4", "50%"]),
    "bluffing-labels": ("reproduced", ["headed by the player who mixes"]),
    "bluffing-bet-size": ("proved", [r"\frac{b}{P + b}", r"\frac{b}{P + 2\,b}"]),
    "small-bet-call": ("caveat", ["100/101", "tends to 1"]),
    "royal-flush": ("erratum", ["KdKc", "990"]),
    "roulette-black": ("erratum", ["18/38", "-5.26"]),
    "roulette-edge": ("reproduced", ["1/19", "3/38", "5.26%"]),
    "craps-pass": ("reproduced", ["7/495", "1.41%"]),
    "hard-eight": ("reproduced", ["1/11", "9.09%"]),
    "call-ev": ("caveat", [r"500\,p - 100", r"600\,p - 100"]),
    "flop-combinations": ("reproduced", ["1081"]),
    "range-dot-product": ("reproduced", ["5,940 deals"]),
}


def test_every_claim_of_the_posts_is_listed():
    assert [claim.id for claim in posts.CLAIMS] == list(EXPECTED)


@pytest.mark.parametrize("id", EXPECTED)
def test_what_each_claim_finds(id):
    finding, (status, figures) = icmsym.verify(id)[id], EXPECTED[id]
    assert finding.status == status
    assert [figure for figure in figures if figure not in finding._repr_markdown_()] == []


def test_the_witnesses_keep_their_keys():
    found = {claim.id: claim.witness for claim in icmsym.verify(*EXPECTED) if claim.witness}
    assert found == {
        "bluffing-matrix": {"b": "2"},
        "small-bet-call": {"P": "100", "b": "1"},
        "royal-flush": {"hand": "KdKc", "board": "KsKh7d4c2s"},
        "roulette-black": {"black pockets": "18", "all pockets": "38"},
        "call-ev": {"p": "1/5"},
    }


def test_the_claims_load_neither_sympy_nor_matplotlib():
    script = (
        f"import icmsym, sys; print(icmsym.verify(*{list(EXPECTED)}).ok, "
        "{'sympy', 'matplotlib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "True set()\n", run.stderr
