"""Names that are independent as they are read, where the writer cannot have meant that."""

from collections.abc import Container, Iterator, Sequence

from icmsym.base.errors import InputError
from icmsym.proof.kernel.definitions import whole
from icmsym.proof.kernel.terms import Relation, Term, opened, truth, variable

from .binders import subterms
from .functions import unfolded_subterms
from .plain import plain

_VARYING = ("diff", "lambda", "each")


def check_dependence(
    statements: Sequence[Relation], hypotheses: Sequence[Relation], bound: Container[str]
) -> None:
    """`bound` are the names that the writer chose for binders."""
    shown, given = [*map(truth, statements)], [*map(truth, hypotheses)]
    if all(part.operations.isdisjoint(_VARYING) for part in (*shown, *given)):
        return
    typed = subterms(*shown, *given)
    premises = [*given, *(node.args[0] for node in typed if node.op == "implies")]
    equations = [equation for premise in premises for equation in _equations(premise)]
    differentiated: dict[Term, list[Term]] = {}
    for node in unfolded_subterms([*shown, *given], ["diff", "slope"]):
        if node.op == "diff":
            differentiated.setdefault(node.args[1], []).append(node.args[0])
        elif node.op == "slope" and node.args[1].op == "variable":
            function, by = node.args
            if by not in function.free:
                differentiated.setdefault(by, []).append(opened(function, by))
    for by, terms in differentiated.items():
        _check_none_follows(by, terms, equations)
        _check_some_varies(by, terms, equations)
    for node in subterms(*shown):
        name = node.args[1].name if node.op == "each" else node.name
        if node.op in ("lambda", "each") and name in bound:
            _check_none_follows(variable(name), node.args[:1], equations)
        if node.op in ("forall", "exists", "limit_at_infinity") and node.args[0].name in bound:
            _check_no_hypothesis_is_lost(node, shown, given)


def _check_none_follows(by: Term, terms: Sequence[Term], equations: Sequence[Term]) -> None:
    for name, equation in _defined_by(by, equations).items():
        if any(name in term.free for term in terms):
            raise InputError(
                f"this would hold {name.name} fixed while {by.name} varies, although "
                f"{plain(equation)}; write that out in its place, or in a note make it a "
                f"definition: define {name.name} = ..."
            )


def _check_some_varies(by: Term, terms: Sequence[Term], equations: Sequence[Term]) -> None:
    # Under x + y = 1 it is plain that y is a variable, and that the derivative is partial.
    tied = {name for e in equations if by in e.free and by not in e.args for name in e.free}
    loose = [v.name for term in terms for v in term.free - tied if v.op == "variable"]
    if loose and not any(term.varies_with(by) for term in terms):
        raise InputError(
            f"{by.name} occurs in nothing that is differentiated, so each derivative in it is 0; "
            f"if {min(loose)} is a function of {by.name}, give smooth({min(loose)})"
        )


def _check_no_hypothesis_is_lost(node: Term, shown: Sequence[Term], given: Sequence[Term]) -> None:
    """A hypothesis on a name that the statement only binds was meant for the bound one."""
    name = variable(node.args[0].name)
    if any(name in part.free for part in shown):
        return
    if node.op == "limit_at_infinity":
        is_lost, way_out = whole(name) in given, f"write {name.name} -> infinity in naturals"
    else:
        is_lost = any(name in part.free for part in given)
        way_out = f"put the condition inside the {node.op}, or rename one"
    if is_lost:
        raise InputError(
            f"the statement binds {name.name}, so the hypotheses say nothing of it; {way_out}"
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
