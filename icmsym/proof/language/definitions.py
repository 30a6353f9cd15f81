"""The clauses of a `define`, read as one of the kernel's definitions."""

from collections.abc import Sequence

from icmsym.proof.kernel.recursion import ITSELF, Clause, Definition
from icmsym.proof.kernel.terms import KernelError, Term, fold, items

from .functions import UNDERSTOOD, Arguments
from .parser import Parser
from .problem import in_order
from .scope import Scope
from .tokens import Passage


def defined_name(passage: Passage) -> str:
    return Parser(passage).expect("name", "a name, as in define f(x) = x^2").text


def read_definition(passages: Sequence[Passage], scope: Scope) -> Term:
    """A name in a body that is no argument is taken from wherever the definition is used."""
    name = defined_name(passages[0])
    others = scope.definitions
    if name in others:
        others = {key: head for key, head in others.items() if key != name}
    read = [_clause(passage, Scope(others, scope.elsewhere), name) for passage in passages]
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
        meaning = Definition(clauses, read[0][0] + UNDERSTOOD * len(around))
    except KernelError as error:
        last = passages[-1]
        raise last.error(last.start, f"{name} cannot be defined so: {error}") from None
    return Term("definition", name=name, meaning=meaning)


def _clause(passage: Passage, scope: Scope, name: str) -> tuple[str, Clause]:
    parser = Parser(passage, scope, defining=name)
    parser.take("name")
    layout, groups = parser.arguments() if parser.next.kind == "(" else Arguments("", [])
    parser.expect("=", '"=" and the value')
    return layout, Clause(tuple(map(items, groups)), parser.finish(parser.expression()))
