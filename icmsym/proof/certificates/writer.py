"""Theorems as a certificate: their terms, then their steps, each referring to earlier ones."""

import json
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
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
        self._steps: list[str] = []
        self._proofs: dict[Relation, list[Theorem]] = {}
        self._stand_ins: dict[Theorem, Theorem] = {}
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
        fields += [_listed("terms", self._terms), _listed("steps", self._steps)]
        return "{\n" + ",\n".join(fields) + "\n}\n"

    def step(self, theorem: Theorem) -> int:
        """Premises first. A step that was taken twice, or that adds nothing, is not written."""
        for found in _premises_first(theorem, self._stand_ins, self._premises):
            rivals = self._proofs.setdefault(found.conclusion, [])
            self._stand_ins[found] = next((r for r in rivals if _is_as_good(r, found)), found)
            if self._stand_ins[found] is found:
                rivals.append(found)

        def needed(step: Theorem) -> list[Theorem]:
            return [self._stand_ins[premise] for premise in self._premises(step)]

        for found in _premises_first(self._stand_ins[theorem], self._step_numbers, needed):
            if name := self._cited(found):
                entry: list[object] = [CITED, name]
            else:
                kinds = argument_kinds(found.rule, len(found.arguments))
                entry = [found.rule, *map(self._argument, kinds, found.arguments)]
            self._step_numbers[found] = len(self._steps)
            self._steps.append(json.dumps(entry))
        return self._step_numbers[self._stand_ins[theorem]]

    def _premises(self, step: Theorem) -> list[Theorem]:
        return [] if self._cited(step) else [a for a in step.arguments if isinstance(a, Theorem)]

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
                return self._step_numbers[self._stand_ins[value]]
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


def _premises_first(
    theorem: Theorem, done: Container[Theorem], premises: Callable[[Theorem], list[Theorem]]
) -> Iterator[Theorem]:
    """At any depth. The caller puts each into `done`."""
    stack = [theorem]
    while stack:
        if stack[-1] in done:
            stack.pop()
        elif missing := [premise for premise in premises(stack[-1]) if premise not in done]:
            stack += reversed(missing)
        else:
            yield stack.pop()


def _is_as_good(one: Theorem, other: Theorem) -> bool:
    return one.hypotheses <= other.hypotheses and one.suppositions <= other.suppositions


def _listed(key: str, entries: Sequence[str]) -> str:
    return f' "{key}": [\n  ' + ",\n  ".join(entries) + "\n ]"
