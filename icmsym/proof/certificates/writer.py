"""Theorems as a certificate: their terms, then their steps, each referring to earlier ones."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.evaluation import Argued, Point
from icmsym.proof.kernel.terms import Relation, Term, fold
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.functions import meaning_of
from icmsym.proof.language.problem import Problem

from .layout import CITED, FORMAT, VERSION, argument_kinds
from .points import value_as_json


def certificate_text(problem: Problem, theorem: Theorem, point: Point) -> str:
    writer = Writer()
    return writer.text(writer.entry(problem, theorem, point))


class Writer:
    """A theorem to which `cited` gives a name is written as that, and not as its steps."""

    def __init__(self, cited: Callable[[Theorem], str | None] = lambda _: None) -> None:
        self._cited = cited
        self._terms: list[str] = []
        self._steps: dict[str, int] = {}
        self._term_numbers: dict[Term, int] = {}
        self._step_numbers: dict[Theorem, int] = {}

    def entry(self, problem: Problem, theorem: Theorem | None, point: Point) -> dict[str, object]:
        """Without a theorem, the point is a witness."""
        seen: dict[Term, None] = {}
        for side in sides([problem.statement, *problem.hypotheses]):
            fold(side, lambda *_: None, done=seen)
        names = {head.name: self.term(head) for head in seen if head.op == "definition"}
        return {
            "statement": problem.text,
            "given": problem.given,
            "claim": [*map(self._relation, [problem.statement, *problem.hypotheses])],
            **self.point(point, problem.variables),
            **({"definitions": names} if names else {}),
            "step": theorem and self.step(theorem),
        }

    def point(self, point: Point, names: Sequence[Term] | None = None) -> dict[str, object]:
        values = {
            name.name: {"term": self.term(v)}
            if isinstance(v := point[name], Term)
            else value_as_json(v)
            for name in (point if names is None else names)
        }
        argued = [*map(self.step, point.theorems)] if isinstance(point, Argued) else []
        return {"point": values, **({"argued": argued} if argued else {})}

    def text(self, head: Mapping[str, object]) -> str:
        head = {"format": FORMAT, "version": VERSION, **head}
        fields = [
            _listed(key, [*map(json.dumps, value)])
            if key == "results" and isinstance(value, list)
            else f' "{key}": {json.dumps(value)}'
            for key, value in head.items()
        ]
        fields += [_listed("terms", self._terms), _listed("steps", list(self._steps))]
        return "{\n" + ",\n".join(fields) + "\n}\n"

    def step(self, theorem: Theorem) -> int:
        """Premises first, at any depth. A step that was taken twice is written once."""
        stack = [theorem]
        while stack:
            top = stack[-1]
            name = self._cited(top)
            arguments = () if name else top.arguments
            premises = [a for a in arguments if isinstance(a, Theorem)]
            if missing := [premise for premise in premises if premise not in self._step_numbers]:
                stack += reversed(missing)
                continue
            kinds = argument_kinds(top.rule, len(arguments))
            entry = [top.rule, *map(self._argument, kinds, arguments)]
            text = json.dumps([CITED, name] if name else entry)
            self._step_numbers[stack.pop()] = self._steps.setdefault(text, len(self._steps))
        return self._step_numbers[theorem]

    def term(self, term: Term) -> int:
        def append(node: Term, parts: list[int]) -> int:
            details: Sequence[object] = parts if parts or node.op == "items" else [node.name]
            if node.op in ("lambda", "index"):
                details = [node.name, *parts] if parts else [int(node.value)]
            elif node.op == "number":
                details = [fraction_text(node.value), *filter(None, [node.name])]
            elif node.op == "definition":
                meaning = meaning_of(node)
                clauses = ([*map(self.term, (*c.patterns, c.body))] for c in meaning.clauses)
                measure = [{"measure": meaning.measure}] if meaning.measure else []
                details = [node.name, meaning.layout, *clauses, *measure]
            self._terms.append(json.dumps([node.op, *details]))
            return len(self._terms) - 1

        return fold(term, append, done=self._term_numbers)

    def _argument(self, kind: str, value: Any) -> object:
        match kind:
            case "step":
                return self._step_numbers[value]
            case "integer":
                return int(value)
            case "name":
                return str(value)
            case "relation":
                return self._relation(value)
            case "statement":
                return [self._relation(value.conclusion), *map(self._relation, value.hypotheses)]
            case "values":
                return [[self.term(name), self.term(term)] for name, term in value.items()]
        return self.term(value)

    def _relation(self, relation: Relation) -> object:
        return [self.term(relation.left), relation.op, self.term(relation.right)]


def _listed(key: str, entries: Sequence[str]) -> str:
    return f' "{key}": [\n  ' + ",\n  ".join(entries) + "\n ]"
