"""Values for `function(f)` that may meet its hypotheses: formulas, tables and recurrences."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from icmsym.proof.derived.connectives import claims
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.evaluation import Point, as_terms, evaluate, holds
from icmsym.proof.kernel.recursion import ITSELF, Clause, Definition
from icmsym.proof.kernel.terms import (
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    abstract,
    as_term,
    claim,
    fold,
    items,
    opened,
    substitute,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import sides

from . import examples
from .atoms import subterms
from .matching import solution
from .quotients import expansion

_K = variable("k")
_FORMULAS = (_K, ONE, ZERO, -_K, _K**2, 1 / (1 + _K**2), Term("exp", (_K,)), Term("abs", (_K,)))
_TRIED_AT = [as_term(Fraction(n)) for n in (*range(9), -1, -2, "1/2")]
_MOST_CASES = 200


def with_functions(
    names: Sequence[Term], hypotheses: Sequence[Relation], broken: Relation | None, numbers: Point
) -> Iterator[Point]:
    """Points that have these numbers. A "for all" without end has only been sampled."""
    for formulas in islice(product(_FORMULAS, repeat=len(names)), 24):
        yield {
            **numbers,
            **{f: abstract(_K, body) for f, body in zip(names, formulas, strict=True)},
        }
    with suppress(KernelError):
        values = as_terms(numbers)
        given = logic.instances(hypotheses, values)
        goal = None if broken is None else logic.instance(broken, values)
        if (tables := _tables(names, given, goal)) is not None:
            yield {**numbers, **{f: abstract(_K, table) for f, table in tables.items()}}
            yield {**numbers, **{f: _recurring(f, given, table) for f, table in tables.items()}}


def cases_of(relation: Relation) -> Iterator[Relation]:
    """A "for all" at some numbers, and with each premise that can be worked out taken away."""
    formula = truth(relation)
    match formula.op, formula.args:
        case "forall", (predicate,):
            for number in _TRIED_AT:
                yield from cases_of(claim(opened(predicate, number)))
        case "implies", (premise, conclusion) if (
            not premise.free and "forall" not in premise.operations
        ):
            if holds(claim(premise), {}):
                yield from cases_of(claim(conclusion))
        case "and", _:
            for part in claims(formula):
                yield from cases_of(part)
        case _:
            yield relation


def _tables(
    names: Sequence[Term], hypotheses: Sequence[Relation], broken: Relation | None
) -> dict[Term, Term] | None:
    """Each value that is asked for is a variable, and the usual hunt gives it a number."""
    cells: dict[tuple[Term, Fraction], Term] = {}

    def named(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        if node.op in ("summation", "multiplication") and not node.reach:
            return fold(_written_out(node), named)
        if node.op != "apply" or node.reach or (at := evaluate(node.args[1], {})) is None:
            return node
        return cells.setdefault((node.args[0], at), variable(f"value {len(cells)}"))

    def plain(relation: Relation) -> Relation:
        return claim(fold(truth(relation), named))

    given = [plain(case) for h in hypotheses for case in islice(cases_of(h), _MOST_CASES)]
    goal = None if broken is None else plain(broken)
    if any(
        leaf in names for t in sides([*given, *([] if goal is None else [goal])]) for leaf in t.free
    ):
        return None
    point = (
        examples.example(given) if goal is None else examples.witness(given, goal, thoroughly=True)
    )
    if point is None:
        return None
    tables = dict.fromkeys(names, ZERO)
    for (name, at), cell in sorted(cells.items(), key=lambda entry: -entry[0][1]):
        if isinstance(value := point.get(cell), Fraction) and value:
            tables[name] = Term("if", (Term("=", (_K, as_term(at))), as_term(value), tables[name]))
    return tables


def _written_out(total: Term) -> Term:
    function, *ends = total.args
    low, high = (int(evaluate(end, {}) or 0) for end in ends)
    terms = items(opened(function, k) for k in range(low, min(high, low + _MOST_CASES) + 1))
    return Term("sum" if total.op == "summation" else "product", (terms,))


def _recurring(name: Term, hypotheses: Sequence[Relation], table: Term) -> Term:
    """From a hypothesis that gives its latest value by earlier ones. The table starts it."""
    for formula in (part for h in hypotheses for part in map(truth, claims(truth(h)))):
        body = opened(formula.args[0], _K) if formula.op == "forall" else formula
        if body.op != "implies" or body.args[1].op != "=" or body.free != {name, _K}:
            continue
        guard, (left, right) = body.args[0], body.args[1].args
        steps = {
            node: form.get((), Fraction(0))
            for node in subterms([left, right])
            if node.op == "apply" and (form := expansion(node.args[1] - _K)) is not None
        }
        latest = max(steps, key=steps.__getitem__, default=None)
        if latest and (value := solution(left - right, latest)):
            earlier = {
                _K: _K - steps[latest],
                name: abstract(_K, Term("call", (ITSELF, items([_K])))),
            }
            guard = substitute(guard, earlier)
            rule = Term("if", (guard, substitute(value, earlier), _outside(guard, table)))
            meaning = Definition((Clause((items([_K]),), rule),), "(", (0, 0))
            head = Term("definition", name=name.name, meaning=meaning)
            return abstract(_K, Term("call", (head, items([_K]))))
    return abstract(_K, table)


def _outside(guard: Term, table: Term) -> Term:
    """The table's entries at which the guard fails."""
    if table.op != "if":
        return table
    entry, value, rest = table.args
    if holds(claim(substitute(guard, {_K: entry.args[1]})), {}):
        return _outside(guard, rest)
    return table.with_args([entry, value, _outside(guard, rest)])
