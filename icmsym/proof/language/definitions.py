"""The clauses of a `define`, read as one of the kernel's definitions."""

import re
from collections.abc import Iterator, Sequence

from icmsym.proof.kernel.recursion import ITSELF, Clause, Definition
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    KernelError,
    Term,
    fold,
    items,
    strict_parts,
)

from .binders import subterms
from .elaboration import Elaborator
from .functions import UNDERSTOOD, USAGE, Arguments
from .grammar import Grammar
from .notation import COUNTING_LETTERS
from .problem import in_order
from .scope import Scope
from .syntax import Node, free_names, joined
from .tokens import Passage
from .written import written

MAX_CASES = 30
_CASE = ("name", "number")


def defined_name(passage: Passage) -> str:
    return Grammar(passage).expect("name", "a name, as in define f(x) = x^2").text


def read_definition(passages: Sequence[Passage], scope: Scope) -> Term:
    """A name in a body that is no argument is taken from wherever the definition is used."""
    name = defined_name(passages[0])
    others = scope.definitions
    if name in others:
        others = {key: head for key, head in others.items() if key != name}
    spellings = Scope(others)
    trees = _with_cases([Grammar(passage, spellings).clause_trees() for passage in passages])
    outside = Scope(others, scope.elsewhere)
    kinds = {function: "mapping" for clause in trees for function in _functions(*clause, outside)}
    read = [_clause(*clause, Scope(others, scope.elsewhere, kinds=dict(kinds))) for clause in trees]
    try:
        if len({layout for layout, _ in read}) > 1:
            raise KernelError("its clauses take different arguments")
        loose = {v for _, c in read for v in c.body.free.difference(*(p.free for p in c.patterns))}
        around = tuple(items([leaf]) for leaf in in_order(loose - {ITSELF}))
        if name in (group.args[0].name for group in around):
            raise KernelError("it is circular")

        def passed_on(node: Term, args: list[Term]) -> Term:
            return node.with_args([*args, *around] if args[:1] == [ITSELF] else args)

        clauses = tuple(Clause((*c.patterns, *around), fold(c.body, passed_on)) for _, c in read)
        meaning = with_recursion(clauses, read[0][0] + UNDERSTOOD * len(around))
    except KernelError as error:
        last = passages[-1]
        raise last.error(last.start, f"{name} cannot be defined so: {error}") from None
    return Term("definition", name=name, meaning=meaning)


def _with_cases(clauses: Sequence[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Clauses such as `f(0) = 1` become cases of the one for all other numbers."""
    special = [c for c in clauses if any(node.op == "number" for node in c[0].args)]
    general = [clause for clause in clauses if clause not in special]
    if not special:
        return general
    if len(general) != 1 or len(special) > MAX_CASES:
        raise special[0][0].error(
            f"give up to {MAX_CASES} clauses for single numbers, and one for all others, "
            "as in f(0) = 1 and f(n) = n*f(n - 1)"
        )
    ((head, body),) = general
    for number, (own, value) in reversed([*enumerate(special)]):
        pairs = [(a, b) for a, b in zip(head.args, own.args, strict=False) if a != b]
        if len(own.args) != len(head.args) or {(a.op, b.op) for a, b in pairs} != {_CASE}:
            raise own.error(f"but for its numbers, write this clause's head as {written(head)}")
        if any(own == earlier for earlier, _ in special[:number]):
            raise own.error(f"{written(own)} has a value already")
        test = joined("and", [Node("chain", own.at, pair, "=") for pair in pairs])
        body = Node("if", own.at, (value, test, body))
    return [(head, body)]


def _clause(head: Node, body: Node, scope: Scope) -> tuple[str, Clause]:
    scope.declare(head, body)
    if any(len(lists) > 1 for lists in scope.lengths.values()):
        raise head.error("two lists end at one letter, which a definition cannot require")
    arguments = {node.text for node in head.walk() if node.op == "name"}
    for node in free_names(body):
        stem, _, last = node.text.rpartition("_")
        is_index = last in arguments and last in COUNTING_LETTERS
        if stem and is_index and node.op == "name" and node.text not in arguments:
            raise node.error(
                f"{node.text} does not depend on {last}; write {stem}({last}) or {stem}[{last}]"
            )
    elaborator = Elaborator(scope, defining=head.text)
    layout, groups = elaborator.arguments(head.args) if head.op == "call" else Arguments("", [])
    return layout, Clause(tuple(map(items, groups)), elaborator.term(body))


def _functions(head: Node, body: Node, scope: Scope) -> Iterator[str]:
    """The arguments, and the letters that nothing defines, which the body uses as functions."""
    arguments = {node.text for node in head.args if node.op == "name"}
    used = list(free_names(body))
    passed = {
        id(argument)
        for node in used
        if node.op == "call" and (node.text == head.text or node.text not in USAGE)
        for argument in node.args
    }
    numbers = {node.text for node in used if node.op == "name" and id(node) not in passed}
    for node in used:
        name = node.text
        if node.op != "call" or name == head.text:
            continue
        called = scope.definitions.get(name) or (None if name in USAGE else scope.elsewhere(name))
        if called is not None:
            yield from _passed_as_functions(node, called)
        is_new = called is None and name not in USAGE and re.fullmatch(r"\w[0-9']*", name)
        is_open = is_new or (name in arguments and name not in scope.definitions)
        if is_open and len(node.args) == 1 and name not in numbers:
            yield name


def _passed_as_functions(call: Node, head: Term) -> Iterator[str]:
    if isinstance(head.meaning, Definition):
        wanted: list[Term] = []
        for mark, group in zip(head.meaning.layout, head.meaning.clauses[0].patterns, strict=True):
            wanted += [group] if mark == "[" else group.args if mark != UNDERSTOOD else []
        for node, pattern in zip(call.args, wanted, strict=False):
            if node.op == "name" and pattern.op in FUNCTIONS:
                yield node.text


def with_recursion(clauses: tuple[Clause, ...], layout: str) -> Definition:
    """On a list that gets shorter, or else on the number that most plainly gets smaller."""
    try:
        return Definition(clauses, layout)
    except KernelError as error:
        if "circular" not in str(error):
            raise
    if all(_always_recurs(clause.body) for clause in clauses):
        raise KernelError("it is circular: it calls itself in every case")
    nodes = [(clause, node) for clause in clauses for node in subterms(clause.body)]
    calls = [(clause, node) for clause, node in nodes if node.args[:1] == (ITSELF,)]
    tests = [node.args[0] for _, node in nodes if node.op == "if"]
    ranked = []
    for group, pattern in enumerate(clauses[0].patterns):
        for place, name in enumerate(pattern.args):
            fall = min(
                _fall(_argument(c.patterns, group, place), _argument(call.args[1:], group, place))
                for c, call in calls
            )
            is_tested = any(name in test.free for test in tests)
            ranked += [(not is_tested, -fall, group, place)] if fall else []
    if not ranked:
        raise KernelError(
            "it is circular: no list gets shorter, and no natural number smaller, "
            "at every call of itself"
        )
    return Definition(clauses, layout, min(ranked)[2:])


def _always_recurs(body: Term) -> bool:
    def recurs(node: Term, below: list[bool]) -> bool:
        return all(below) if node.op == "if" else any(below) or node.args[:1] == (ITSELF,)

    def parts(node: Term) -> Sequence[Term]:
        return node.args[1:] if node.op == "if" else strict_parts(node)

    return fold(body, recurs, parts)


def _argument(groups: Sequence[Term], group: int, place: int) -> Term | None:
    ahead = groups[group].args[: place + 1]
    is_number = len(ahead) > place and all(item.op not in (*LISTS, *FUNCTIONS) for item in ahead)
    return ahead[place] if is_number else None


def _fall(before: Term | None, after: Term | None) -> int:
    """2 if the argument plainly gets smaller, 0 if it plainly does not, and else 1."""
    if before is None or after is None or after is before:
        return 0
    if after.op in ("+", "*") and before in after.args:
        return 0
    return 2 if after.op == "-" and after.args[0] is before and after.args[1].value > 0 else 1
