"""Symbols that stand for definitions, so that a subject's functions need no rules of their own.

Such a symbol has the value of its definition's call, and is defined where that is.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial, reduce
from typing import Any

from .definitions import conjuncts, definition, spread
from .recursion import Definition, body_of
from .terms import (
    LISTS,
    ONE,
    SYMBOLS,
    ZERO,
    Relation,
    Symbol,
    Term,
    claim,
    fold,
    items,
    relate,
    substitute,
)
from .theorem import Inference, Theorem, require, rule, suppositions_of

_DECLARED: set[Term] = set()
_PLAIN = {"call", "definition", "itself", "variable", "list", "items", "number", "sum"}
_PLAIN |= {"+", "-", "*", "/"}


def declare(head: Term, takes: Sequence[str]) -> None:
    """For a rational function, which calls only itself and what is declared."""
    used = {node.args[0] for node in _calls(head) if node.args[0].op == "definition"}
    is_plain = head.operations <= _PLAIN and used <= _DECLARED
    require(is_plain, "the definition is no plain formula")
    step = partial(_step, head)
    _enter(head, Symbol(tuple(takes), "real", slice(None), None, step, None, None, True))


def declare_guarded(
    head: Term,
    takes: Sequence[str],
    has_value: Callable[[], Theorem],
    unfolds: Callable[..., bool],
    value: Callable[..., Any],
) -> None:
    """For `formula if guard else` something undefined, where the formula is rational in sums.

    `has_value` proves that the guard is all that a call needs, when that is first relied on.
    `unfolds` chooses the calls that are worked out. `value` is trusted to be the definition's.
    """
    clauses = head.meaning.clauses if isinstance(head.meaning, Definition) else ()
    require([c.body.op for c in clauses] == ["if"], "the definition has no guard")
    call, (guard, formula, otherwise) = Term("call", (head, *clauses[0][0])), clauses[0][1].args
    is_guarded = definition(otherwise) is 1 / ZERO and not guard.operations & {"call", "itself"}
    require(is_guarded and head.operations.isdisjoint(["E", "diff"]), "that is no guard")

    @cache
    def require_value() -> None:
        theorem = has_value()
        is_shown = theorem.conclusion == relate(call, "=", call) and not suppositions_of(theorem)
        allowed = {claim(part) for part in conjuncts(guard)}
        require(is_shown and theorem.hypotheses <= allowed, "the guard is not shown to suffice")

    def domain(*args: Term) -> list[Relation]:
        require_value()
        names, values = named(_groups(args))
        found = _domain(Term("call", (head, *names)))
        return [relate(substitute(a, values), op, substitute(b, values)) for a, op, b in found]

    def step(*args: Term) -> Term | None:
        require_value()
        return _step(head, *args) if unfolds(*args) else None

    is_open = all(part.op == ">" for part in conjuncts(guard))
    is_open &= guard.operations <= {*_PLAIN, "and", ">", "least"}
    is_smooth = is_open and formula.operations <= {*_PLAIN, "each", "member", "others"}
    _enter(head, Symbol(tuple(takes), "real", slice(None), domain, step, value, None, is_smooth))


@rule
def in_symbols(theorem: Theorem) -> Inference:
    """The same theorem, with each call of a declared definition written as its symbol."""
    suppositions = suppositions_of(theorem)
    conclusion, *hypotheses = (
        relate(fold(left, _as_symbol), op, fold(right, _as_symbol))
        for left, op, right in (theorem.conclusion, *theorem.hypotheses)
    )
    return Inference(conclusion, [], hypotheses, suppositions)


def named(groups: Sequence[Term]) -> tuple[list[Term], dict[Term, Term]]:
    """The groups with a name of its own for each item, and what the names stand for."""
    names: list[Term] = []
    values: dict[Term, Term] = {}
    for i, group in enumerate(groups):
        own = [
            Term("list" if item.op in LISTS else "variable", name=f"{i} {j}")
            for j, item in enumerate(group.args)
        ]
        pairs = zip(own, group.args, strict=True)
        values |= {name: items([item]) if name.op == "list" else item for name, item in pairs}
        names.append(items(own))
    return names, values


def _enter(head: Term, symbol: Symbol) -> None:
    is_free = head.name not in SYMBOLS or head in _DECLARED  # An interrupted import starts again.
    require(head.op == "definition" and is_free, "that name is taken")
    _DECLARED.add(head)
    SYMBOLS[head.name] = symbol


def _calls(head: Term) -> list[Term]:
    seen: dict[Term, None] = {}
    for clause in head.meaning.clauses if isinstance(head.meaning, Definition) else ():
        fold(clause.body, lambda *_: None, done=seen)
    return [node for node in seen if node.op == "call"]


def _groups(args: Sequence[Term]) -> list[Term]:
    """A symbol's single arguments are the first items of its call's first group."""
    singles = sum(arg.op != "items" for arg in args)
    return [items(args[: singles + 1]), *args[singles + 1 :]]


def _as_symbol(node: Term, args: Sequence[Term]) -> Term:
    if node.op != "call" or args[0] not in _DECLARED:
        return node.with_args(args)
    head, first, *others = args
    singles = SYMBOLS[head.name].takes.count("real")
    return Term(head.name, (*first.args[:singles], items(first.args[singles:]), *others))


def _step(head: Term, *args: Term) -> Term | None:
    names, values = named(_groups(args))
    formula = _formula(Term("call", (head, *names)))
    return formula and substitute(formula, values)


@lru_cache(maxsize=256)
def _formula(call: Term) -> Term | None:
    body = body_of(call)
    return body and _spelled(body.args[1] if body.op == "if" else body)


@lru_cache(maxsize=256)
def _domain(call: Term) -> list[Relation]:
    body = body_of(call)
    require(body is not None, "no clause fits")
    guard = _spelled((body or call).args[0])
    return [part for conjunct in conjuncts(guard) for part in spread(claim(conjunct))]


def _spelled(term: Term) -> Term:
    """As on paper: other calls worked out, sums in one row, and no factor or divisor 1."""
    is_symbol = term.op == "call" and term.args[0] in _DECLARED and bool(term.free)
    if term.op == "call" and not is_symbol and (body := definition(term)):
        return _spelled(body)
    if term.op in ("+", "-") and term.args[1].op in ("sum", "each"):
        row = map(_spelled, _summands(definition(term.args[1]) or term.args[1]))
        return reduce(lambda *pair: Term(term.op, pair), row, _spelled(term.args[0]))
    args = [*map(_spelled, term.args)]
    if term.op == "*" and args[0] is ONE:
        return args[1]
    if term.op == "/" and args[1] is ONE:
        return args[0]
    return _as_symbol(term, args)


def _summands(total: Term) -> list[Term]:
    if total.op == "+":
        return [*_summands(total.args[0]), total.args[1]]
    return [] if total is ZERO else [total]
