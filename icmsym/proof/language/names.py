"""What a name stands for at one place in a statement, under the binders around it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import FUNCTIONS, Term, as_term, items

from .functions import UNDERSTOOD, meaning_of
from .scope import Scope
from .syntax import Node


class Names:
    def __init__(self, scope: Scope, defining: str) -> None:
        self._scope, self._defining = scope, defining
        # By name, and whether it is a list's.
        self._bound: dict[tuple[str, bool], Term] = {}
        # The bound variables that a lambda will take, unlike the member of a sum over a list.
        self.abstracted: frozenset[Term] = frozenset()

    def is_bound(self, name: str) -> bool:
        return (name, False) in self._bound

    def named(self, node: Node) -> Term:
        """A number, a function, or the head of a definition that takes no arguments."""
        scope, name = self._scope, node.text
        if bound := self._bound.get((name, False)):
            return bound
        if head := self.constant(name):
            scope.use(node, "constant")
            return head
        if name in scope.lengths:
            return of_items("len", scope.leaf(scope.lengths[name][0], is_list=True))
        if member := self._subscripted(node):
            return member
        if (leaf := scope.leaf(name)).op not in FUNCTIONS:
            scope.use(node, "number")
        return leaf

    def constant(self, name: str) -> Term | None:
        head = self._scope.definitions.get(name)
        return head if head and not meaning_of(head).layout.strip(UNDERSTOOD) else None

    def _subscripted(self, node: Node) -> Term | None:
        """`zk` and `z1` beside `z1, ..., zk`, and `z_i` where i counts."""
        scope = self._scope
        later = re.fullmatch(r"(\w+)_\(([a-z])\+([0-9])\)", node.text)
        if later and self._bound.get((later[2], False)) in self.abstracted:
            complaint = "{0} does not depend on {2}; write {1}[{2} + {3}]"
            scope.doubt(node.at, complaint.format(node.text, *later.groups()))
        if not (parts := re.fullmatch(r"(\w+?)(_?)([a-zA-Z]|[0-9]+)", node.text)):
            return None
        stem, joint, last = parts.groups()
        ends = [letter for letter, lists in scope.lengths.items() if stem in lists]
        counts = self._bound.get((last, False)) in self.abstracted
        if last in ends or (ends and last.isdigit()) or (counts and stem in scope.lists):
            place = as_term(int(last)) if last.isdigit() else self.named(replace(node, text=last))
            return Term("at", (items([self.members(replace(node, text=stem))]), place))
        if joint and scope.kinds.get(stem) in ("mapping", "partial"):
            scope.doubt(node.at, f"{node.text} is no value of the function; write {stem}({last})")
        if counts and joint:
            raise node.error(f"{node.text} does not depend on {last}; write {stem}[{last}]")
        return None

    def members(self, node: Node) -> Term:
        scope, name = self._scope, node.text
        end = node.args[0].text if node.args else ""
        if self.is_bound(end) and not scope.stored:
            raise node.error(f"{end} is bound here; write sum({name}[i] for i in 1..{end})")
        if self.constant(end):
            scope.doubt(node.at, f"{end} is defined; end the list at another letter")
        if bound := self._bound.get((name, True)):
            return bound
        if scope.kinds.get(name, "bet") != "bet":
            scope.doubt(node.at, f"{name} is declared a function, and is no list")
        scope.use(node, "list")
        return scope.leaf(name, is_list=True)

    def is_ours(self, node: Node) -> bool:
        is_users = node.text in self._scope.definitions or node.text == self._defining
        return node.op == "notation" or not is_users

    def understood(self, leaf: Term, call: Node) -> Term:
        name = Node("name", call.at, text=leaf.name)
        takes = f"{call.text} takes {leaf.name} from where it is used"
        if self._scope.stored:
            return self._scope.leaf(leaf.name, is_list=leaf.op == "list")
        if leaf.op == "list":
            return self.members(name)
        is_function = leaf.op in FUNCTIONS
        if self.constant(leaf.name) or (is_function and leaf.name in self._scope.definitions):
            raise call.error(f"{takes}, but {leaf.name} is defined; define it before {call.text}")
        if is_function and self._defining:
            self._scope.kinds.setdefault(leaf.name, "mapping")
        if ((term := self.named(name)).op in FUNCTIONS) != is_function:
            way_out = f"give function({leaf.name})" if is_function else "rename the function"
            raise call.error(f"{takes}, as a {'function' if is_function else 'number'}; {way_out}")
        return term

    @contextmanager
    def binding(
        self, name: Node, leaf: Term, others: Term | None, *, is_abstracted: bool
    ) -> Iterator[None]:
        is_function = leaf.op in FUNCTIONS or self._scope.kinds.get(name.text) in FUNCTIONS
        if self.constant(name.text) or is_function:
            raise name.error(f"{name.text} has a meaning here; choose another name")
        if others and any(others.name in lists for lists in self._scope.lengths.values()):
            self._scope.doubt(name.at, f"{others.name}... is in use; give the others another name")
        outside = self._bound, self.abstracted
        self._bound = self._bound | {(name.text, False): leaf}
        if others is not None:
            self._bound[others.name, True] = others
        self.abstracted = self.abstracted | {leaf} if is_abstracted else self.abstracted - {leaf}
        yield
        self._bound, self.abstracted = outside
