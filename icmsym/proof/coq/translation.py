"""The kernel's terms as Coq text, in the words of proofs/coq/axioms/Meaning.v."""

from collections.abc import Mapping

from icmsym.proof.kernel.terms import LISTS, Term, truth
from icmsym.proof.language.problem import Problem

from .compiler import LIBRARY, CoqFailure

_TYPES = {"variable": "R", "list": "list R", "partial": "R -> option R", "bet": "nat -> R"}
_CONNECTIVES = {"and": "/\\", "or": "\\/", "implies": "->", "iff": "<->"}
# Meaning.v has every other symbol under its own name, with a capital.
_NAMES = {
    "+": "Plus", "-": "Minus", "*": "Times", "/": "Over", "^": "Power", "not": "not",
    "=": "Compare eq", "!=": "Compare unequal",
    "<": "Compare Rlt", "<=": "Compare Rle", ">": "Compare Rgt", ">=": "Compare Rge",
}  # fmt: skip


def coq_name(id: str) -> str:
    return id.replace("-", "_")


def statements_file(problems: Mapping[str, Problem]) -> str:
    heading = (
        "(* Generated from proofs/axioms.md. *)\n"
        "From Coq Require Import Reals List.\n"
        f"From {LIBRARY} Require Import Meaning.\n"
        "Open Scope R_scope.\n"
    )
    return heading + "".join(
        f"\nDefinition {coq_name(id)} : Prop :=\n  {statement(problem)}.\n"
        for id, problem in problems.items()
    )


def statement(problem: Problem) -> str:
    """For all values of the names, in alphabetical order, the hypotheses imply the conclusion."""
    parts = [truth(relation) for relation in (*problem.hypotheses, problem.statement)]
    names = sorted({leaf for part in parts for leaf in part.free}, key=lambda n: (n.name, n.op))
    texts = [_text(part, 0) for part in parts]
    if any(name.op == "bet" for name in names):
        always = (f"always chances (fun outcome => {text})" for text in texts)
        texts = ["forall chances, are_chances chances", *always]
    text = " ->\n  ".join(texts)
    binders = " ".join(f"({_leaf(name)} : {_TYPES[name.op]})" for name in names)
    return f"forall {binders},\n  {text}" if names else text


def _leaf(name: Term) -> str:
    """The prime keeps it apart from bound names, Coq's keywords and the symbols."""
    if name.op not in _TYPES:
        raise CoqFailure(f"{name} is a {name.op}, which has no meaning in Coq")
    return f"{name.op[0]}'{name.name}"


def _text(term: Term, depth: int) -> str:
    """`depth` lambdas are around the term. Their variables are x0, x1, ... from the outside in."""
    match term.op, term.args:
        case "number", _:
            return f"(Some ({term.value}))"
        case "index", _:
            return f"(Some x{depth - 1 - int(term.value)})"
        case "variable" | "list", _:
            return f"(Some {_leaf(term)})"
        case "bet", _:
            return f"(Some ({_leaf(term)} outcome))"
        case "E", (value,):
            return f"(Mean chances (fun outcome => {_text(value, depth)}))"
        case _, () if term.free:
            return _leaf(term)
        case "lambda", (body,):
            return f"(fun x{depth} : R => {_text(body, depth + 1)})"
        case "forall" | "exists", (predicate,):
            return f"({term.op} x{depth} : R, {_text(predicate.args[0], depth + 1)})"
        case "items", members:
            return f"(Items ({''.join(f'{_as_list(m, depth)} :: ' for m in members)}nil))"
    args = [_text(arg, depth) for arg in term.args]
    if term.op in _CONNECTIVES:
        return f"({args[0]} {_CONNECTIVES[term.op]} {args[1]})"
    return f"({_NAMES.get(term.op, f'Meaning.{term.op.capitalize()}')} {' '.join(args)})"


def _as_list(item: Term, depth: int) -> str:
    return _text(item, depth) if item.op in LISTS else f"Single {_text(item, depth)}"
