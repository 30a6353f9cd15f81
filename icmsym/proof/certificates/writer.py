"""A theorem as a certificate: its terms, then its steps, each referring to earlier ones."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.terms import Term, fold
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.problem import Problem

from .layout import FORMAT, VERSION, argument_kinds


def certificate_text(problem: Problem, theorem: Theorem, point: Mapping[Term, Fraction]) -> str:
    tables = _Tables()
    tables.add(theorem)
    head = {
        "format": FORMAT,
        "version": VERSION,
        "statement": problem.text,
        "given": problem.given,
        "point": {v.name: fraction_text(point[v]) for v in problem.variables},
    }
    fields = [f' "{key}": {json.dumps(value)}' for key, value in head.items()]
    fields += [_listed("terms", tables.terms), _listed("steps", list(tables.steps))]
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _listed(key: str, entries: Sequence[str]) -> str:
    return f' "{key}": [\n  ' + ",\n  ".join(entries) + "\n ]"


class _Tables:
    def __init__(self) -> None:
        self.terms: list[str] = []
        self.steps: dict[str, int] = {}
        self._term_numbers: dict[Term, int] = {}
        self._step_numbers: dict[Theorem, int] = {}

    def add(self, theorem: Theorem) -> None:
        """Premises first, at any depth. A step that was taken twice is written once."""
        stack = [theorem]
        while stack:
            top = stack[-1]
            premises = [a for a in top.arguments if isinstance(a, Theorem)]
            if missing := [premise for premise in premises if premise not in self._step_numbers]:
                stack += reversed(missing)
                continue
            kinds = argument_kinds(top.rule, len(top.arguments))
            entry = json.dumps([top.rule, *map(self._argument, kinds, top.arguments)])
            self._step_numbers[stack.pop()] = self.steps.setdefault(entry, len(self.steps))

    def _argument(self, kind: str, value: Any) -> object:
        match kind:
            case "step":
                return self._step_numbers[value]
            case "relation":
                return [self._term(value.left), value.op, self._term(value.right)]
            case "values":
                return [[self._term(name), self._term(term)] for name, term in value.items()]
        return self._term(value)

    def _term(self, term: Term) -> int:
        def append(node: Term, parts: list[int]) -> int:
            leaf = {"variable": [node.name], "number": [fraction_text(node.value)]}
            self.terms.append(json.dumps([node.op, *leaf.get(node.op, parts)]))
            return len(self.terms) - 1

        return fold(term, append, done=self._term_numbers)
