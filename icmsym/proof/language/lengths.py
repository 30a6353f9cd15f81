"""The letter at which each list ends when it is typeset, as k ends z_1, ..., z_k."""

from collections.abc import Sequence
from string import ascii_lowercase

from icmsym.proof.kernel.terms import LISTS, Term, fold, items, variable

from .binders import subterms
from .functions import understood

_SPARE = "nKNLJRT"


def lettering(terms: Sequence[Term]) -> dict[Term, Term]:
    """What to typeset for the lists of terms that are read together, and for their lengths.

    A list whose usual letter is in use gets another, which its name then carries after a space.
    A length is its letter, if the list is written out somewhere.
    """
    if all(term.operations.isdisjoint(LISTS) for term in terms):
        return {}
    nodes = subterms(*terms)
    lists = sorted((node for node in nodes if _is_named_list(node)), key=lambda leaf: leaf.name)
    names = {node.name for node in nodes}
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
