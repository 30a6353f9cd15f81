"""A derivation file: `given` lines, a first expression, then one step a line."""

import re
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.kernel.signs import add_signs, comparison
from icmsym.proof.kernel.terms import SIGNS, Relation, Term, relate

from .limits import MAX_STEPS
from .parser import Parser
from .problem import check_counts
from .tokens import Passage

_GIVEN = re.compile(r"\s*given(?:\s*:|\s|$)", re.IGNORECASE)


class Line(NamedTuple):
    """A step: how the expression before it compares with its own."""

    number: int
    relation: Relation
    comment: str


@dataclass(frozen=True)
class Chain:
    hypotheses: tuple[Relation, ...]
    steps: tuple[Line, ...]

    @property
    def conclusion(self) -> Relation:
        """How the first expression compares with the last, if every step is right."""
        signs = reduce(add_signs, (SIGNS[step.relation.op] for step in self.steps))
        return relate(self.steps[0].relation.left, comparison(signs), self.steps[-1].relation.right)


def parse_derivation(text: str, name: str) -> Chain:
    hypotheses: list[Relation] = []
    steps: list[Line] = []
    last: Term | None = None
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        code, _, comment = line.partition("#")
        keyword = _GIVEN.match(code)
        parser = Parser(Passage(code, f"{name}, line {number}", keyword.end() if keyword else 0))
        if keyword:
            if last is not None:
                raise parser.error("put every given line before the first expression")
            hypotheses += parser.finish(parser.conditions())
            check_counts([], hypotheses)
        elif parser.next.kind == "end":
            continue
        elif last is None:
            last = _expression(parser)
        else:
            step = relate(last, _comparison(parser, steps), last := _expression(parser))
            steps.append(Line(number, step, comment.strip()))
        if len(steps) > MAX_STEPS:
            raise LimitError(f"{name} has more steps than the limit of {MAX_STEPS}")
    if not steps:
        raise InputError(
            f"{name} has no step; write an expression, and below it lines such as = ... or < ..."
        )
    check_counts([step.relation for step in steps], hypotheses)
    return Chain(tuple(dict.fromkeys(hypotheses)), tuple(steps))


def _expression(parser: Parser) -> Term:
    if parser.next.kind in SIGNS:
        raise parser.error("a step has one comparison, and needs an expression on a line above it")
    term = parser.expression()
    if parser.next.kind in SIGNS:
        raise parser.error("start a new line for each step; a hypothesis needs the word given")
    return parser.finish(term)


def _comparison(parser: Parser, earlier: list[Line]) -> str:
    op = parser.next.kind
    if op not in SIGNS or op == "!=":
        raise parser.error("a step starts with one of = < <= > >=")
    for step in earlier:
        if {-1, 1} <= SIGNS[op] | SIGNS[step.relation.op]:
            raise parser.error(
                f"{op} turns against the {step.relation.op} of line {step.number}, so nothing "
                "would follow; keep to one direction"
            )
    parser.take(op)
    return op
