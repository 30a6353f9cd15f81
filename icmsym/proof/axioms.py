"""The one rule outside the kernel: what proofs/axioms.md states is a theorem."""

import re
from functools import cache

from .kernel.theorem import Inference, require, rule
from .language.problem import Problem, parse_problem
from .shipped import shipped

NOTE = "axioms.md"
_INDENTED = r".*(?:\n  .*)*"
_AXIOM = re.compile(rf"^axiom (\S+).*\n((?:given {_INDENTED}\n)*)show ({_INDENTED})", re.MULTILINE)


@rule
def axiom(name: str) -> Inference:
    problem = stated(name)
    return Inference(problem.statement, hypotheses=problem.hypotheses)


@cache
def stated(name: str) -> Problem:
    """Each is read when it is first needed, since most proofs need none."""
    require(name in texts(), "there is no such axiom")
    given, shown = texts()[name]
    return parse_problem(shown, re.findall(f"^given ({_INDENTED})", given, re.MULTILINE))


@cache
def texts() -> dict[str, tuple[str, str]]:
    found = _AXIOM.findall(shipped(NOTE).read_text(encoding="utf-8"))
    return {name: (given, shown) for name, given, shown in found}
