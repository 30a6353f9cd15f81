"""Derivatives that are partial as they are read, where the writer cannot have meant that."""

from collections.abc import Iterator, Sequence

from icmsym.base.errors import InputError
from icmsym.proof.kernel.terms import Relation, Term, opened, truth

from .binders import subterms
from .plain import plain


def check_derivatives(statements: Sequence[Relation], hypotheses: Sequence[Relation]) -> None:
    everything = [*map(truth, (*statements, *hypotheses))]
    if all(part.operations.isdisjoint(["diff", "slope"]) for part in everything):
        return
    nodes = subterms(*everything)
    premises = [*map(truth, hypotheses), *(node.args[0] for node in nodes if node.op == "implies")]
    equations = [equation for premise in premises for equation in _equations(premise)]
    differentiated: dict[Term, list[Term]] = {}
    for node in nodes:
        if node.op == "diff":
            differentiated.setdefault(node.args[1], []).append(node.args[0])
        elif node.op == "slope" and node.args[1].op == "variable":
            function, by = node.args
            if by not in function.free:
                differentiated.setdefault(by, []).append(opened(function, by))
    for by, terms in differentiated.items():
        _check(by, terms, equations)


def _check(by: Term, terms: Sequence[Term], equations: Sequence[Term]) -> None:
    names = sorted({v for t in terms for v in t.free if v.op == "variable"}, key=lambda v: v.name)
    defined = _defined_by(by, equations)
    if name := next((name for name in names if name in defined), None):
        raise InputError(
            f"the derivative in {by.name} would hold {name.name} fixed, although "
            f"{plain(defined[name])}; write that out in its place, or in a note make it a "
            f"definition: define {name.name} = ..."
        )
    # Under x + y = 1 it is plain that y is a variable, and that the derivative is partial.
    tied = [e.free for e in equations if by in e.free and by not in e.args]
    loose = [name.name for name in names if not any(name in free for free in tied)]
    if loose and not any(term.varies_with(by) for term in terms):
        raise InputError(
            f"{by.name} occurs in nothing that is differentiated, so each derivative in it is 0; "
            f"if {loose[0]} is a function of {by.name}, give smooth({loose[0]})"
        )


def _defined_by(by: Term, equations: Sequence[Term]) -> dict[Term, Relation]:
    """The names that equations give in terms of this one. `by = ...` only names a point."""
    found: dict[Term, Relation] = {}
    for _ in equations:
        count = len(found)
        for equation in (e for e in equations if e.args[0] is not by):
            for name, value in (equation.args, equation.args[::-1]):
                varies = value.varies_with(by) or not value.free.isdisjoint(found)
                if name.op == "variable" and name is not by and name not in value.free and varies:
                    found.setdefault(name, Relation(name, "=", value))
        if len(found) == count:
            break
    return found


def _equations(premise: Term) -> Iterator[Term]:
    if premise.op == "=":
        yield premise
    elif premise.op in ("and", "or"):
        for part in premise.args:
            yield from _equations(part)
