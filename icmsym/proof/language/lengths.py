"""The letters that a page adds: the k at which z_1, ..., z_k ends, and the prime of f'(x)."""

from collections.abc import Collection, Sequence
from string import ascii_lowercase

from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    VARIABLE,
    Term,
    applied,
    as_term,
    fold,
    items,
    variable,
)

from .binders import subterms
from .functions import understood

_SPARE = "nKNLJRT"


def lettering(terms: Sequence[Term], symbols: Collection[str] = ()) -> dict[Term, Term]:
    """What to typeset in terms that are read together. No new letter is one of the `symbols`."""
    used = {op for term in terms for op in term.operations}
    lists = {} if used.isdisjoint(LISTS) else _lengths(terms, symbols)
    return lists | (_primes(terms) if "slope" in used else {})


def _primes(terms: Sequence[Term]) -> dict[Term, Term]:
    nodes = subterms(*terms)
    names = {node.name for node in nodes}
    found: dict[Term, Term] = {}
    for node in (node for node in nodes if node.op == "slope"):
        body = found.get(node.args[0].args[0], node.args[0].args[0])
        if body.op == "apply" and body.args[1] is VARIABLE and body.args[0].op in FUNCTIONS:
            function = Term(body.args[0].op, name=body.args[0].name + "'")
            if function.name not in names and function.name.strip("'").isalpha():
                found[node] = applied(function, node.args[1])
    return found


def _lengths(terms: Sequence[Term], symbols: Collection[str]) -> dict[Term, Term]:
    """A list whose usual letter is in use gets another, which its name then carries after a space.

    A length is its letter, if the list is written out somewhere.
    """
    nodes = subterms(*terms)
    # The others of a sum are seldom written out, so they are the last to get a letter.
    lists = sorted(filter(_is_named_list, nodes), key=lambda leaf: (leaf.op == "others", leaf.name))
    names = {node.name for node in nodes} | {*symbols}
    taken = names | {last_index(leaf) for leaf in lists}
    letters: dict[str, str] = {}
    found: dict[Term, Term] = {}
    shown = _written_out(terms)
    for leaf in lists:
        if (letter := letters.get(leaf.name) or last_index(leaf)) in names:
            letter = next((spare for spare in _SPARE if spare not in taken), "")
            taken.add(letter)
        letters[leaf.name] = letter
        if letter != last_index(leaf):
            found[leaf] = Term(leaf.op, name=f"{leaf.name} {letter}")
        if letter and leaf in shown and leaf.op != "others":
            found[Term("len", (items([leaf]),))] = variable(letter)
    for node in (node for node in nodes if node.op == "len" and node.args[0].args[1:]):
        members = node.args[0].args
        lengths = [found.get(Term("len", (items([m]),))) for m in members if m.op in LISTS]
        if lengths and all(lengths):
            others = len(members) - len(lengths)
            found[node] = add_up(filter(None, [*lengths, as_term(others) if others else None]))
    return found


def last_index(members: Term) -> str:
    """The list's own capital, which few variables are, or k as in the paper. Or it has none."""
    name, is_chosen, letter = members.name.partition(" ")
    if is_chosen or len(name) > 1 or name not in ascii_lowercase:
        return letter
    return "k" if name == "z" else name.upper()


def _is_named_list(term: Term) -> bool:
    return term.op in LISTS and bool(term.name)


def _written_out(terms: Sequence[Term]) -> set[Term]:
    def parts(node: Term) -> Sequence[Term]:
        if node.op in ("len", "at") and [*map(_is_named_list, node.args[0].args)] == [True]:
            return node.args[1:]
        if node.op == "call" and node.args[0].op == "definition":
            return node.args[: len(node.args) - len(understood(node.args[0]))]
        return node.args

    seen: dict[Term, None] = {}
    for term in terms:
        fold(term, lambda *_: None, parts, seen)
    return set(seen)
