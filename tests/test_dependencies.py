import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("machine", "newest"),
    [("aarch64", "0.5.3.1"), ("x86_64", "0.6.0"), ("AMD64", "0.6.0"), ("arm64", "0.6.0")],
)
def test_the_compiled_evaluator_is_chosen_only_where_it_has_wheels(machine, newest):
    allowed = ["0.5.3.1", "0.6.0"]
    for needed in map(Requirement, PROJECT["dependencies"]):
        applies = not needed.marker or needed.marker.evaluate({"platform_machine": machine})
        if needed.name == "phevaluator" and applies:
            allowed = list(needed.specifier.filter(allowed))
    assert allowed[-1] == newest
