"""The syntax tree that the plain, LaTeX and SymPy readers all give. Names have no meaning yet.

| `op`             | `text`             | `args`               | As typed                          |
|------------------|--------------------|----------------------|-----------------------------------|
| number, name     | itself             |                      | `0.5`, `x`                        |
| list             | its name           | the name k, if typed | `z...`, `z1, ..., zk`             |
| +, *             | the signs between  | two or more          | `a + b - c`, `a*b/c`              |
| neg, ^           |                    | one, two             | `-a`, `a^b`                       |
| call             | the name           | items                | `f(x, z...)`, `icm([x, y], [1])`  |
| notation         | a built-in's name  | items                | `abs` from bars, `E[w]`           |
| brackets, bar    |                    | items                | `[x, z...]`, what follows `|`     |
| index            |                    | list, position       | `z[i]`, `[a, z...][i]`            |
| if               |                    | value, test, other   | `a if c else b`                   |
| chain            | the signs between  | two or more          | `0 < x <= 1`, `x ~= 0.5`          |
| several          |                    | two or more          | one side of `x, y > 0`            |
| in               |                    | term, domain         | `n in naturals`                   |
| and, or, ","     |                    | two or more          | commas stand between conditions   |
| not, implies, iff|                    | one, two, two        |                                   |
| bind             | one of `BINDERS`   | name, domain, body   | `sum(t for k in 1..n)`            |

A `call` is of the user's definition if there is one, and `notation` never is. The domains:

| `op`             | `text`             | `args`               | As typed                          |
|------------------|--------------------|----------------------|-----------------------------------|
| set              | one of `SETS`      |                      | `naturals`; "reals" is not typed  |
| range            |                    | low, high            | `1..n`, `0..infinity`             |
| brackets         |                    | items                | `for y in x, z...`                |
| leaving          |                    | brackets, list       | `for y in z... leaving r...`      |
| where            |                    | domain, test         | `for y in z... if y > x`          |
| towards          | "", +, -, naturals | point                | `x -> 0+`, `n -> infinity in ...` |
| at               |                    | point                | `diff(t for x = a)`               |

An end or a point may be the node `infinity`, or `neg` of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from icmsym.base.errors import InputError

# "list" builds one: `(t for y in z...)...`, which is all of `[t for y in z...]`.
# A "function" is an argument of a call, such as `k -> k^2`, and runs over the reals.
BINDERS = ("sum", "product", "list", "integral", "limit", "diff", "forall", "exists", "function")
SETS = ("naturals", "integers", "reals")
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "~=")


class Position(Protocol):
    """Where something was written."""

    def error(self, complaint: str, kind: type[InputError] = ..., /) -> InputError: ...


@dataclass(frozen=True)
class Node:
    """Nodes that are written alike are equal, wherever they stand. Round brackets leave none."""

    op: str
    at: Position = field(compare=False, repr=False)
    args: tuple[Node, ...] = ()
    text: str = ""

    @property
    def signs(self) -> list[str]:
        return self.text.split()

    def error(self, complaint: str, kind: type[InputError] = InputError) -> InputError:
        return self.at.error(complaint, kind)

    def walk(self) -> Iterator[Node]:
        """Itself and everything in it, in the order of `args`."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.args)

    def rewritten(self, change: Callable[[Node], Node]) -> Node:
        """From the leaves up. It knows nothing of bound names."""
        return change(replace(self, args=tuple(arg.rewritten(change) for arg in self.args)))


def row(op: str, first: Node, others: Sequence[tuple[str, Node]]) -> Node:
    """A sum, a product or a chain, from each further sign and operand."""
    if not others:
        return first
    signs, operands = zip(*others, strict=True)
    return Node(op, first.at, (first, *operands), " ".join(signs))


def joined(word: str, parts: Sequence[Node]) -> Node:
    """By `and`, `or` or commas, or as `several`."""
    return parts[0] if len(parts) == 1 else Node(word, parts[0].at, tuple(parts))


def is_proposition(node: Node) -> bool:
    """By its form. A call, such as `falling(m...)`, may be one too."""
    if node.op == "bind":
        return node.text in ("forall", "exists")
    return node.op in ("chain", "in", "and", "or", ",", "not", "implies", "iff")


def free_names(node: Node) -> Iterator[Node]:
    """Each name, list and call that no binder around it binds."""
    waiting = [(node, frozenset[tuple[str, str]]())]
    while waiting:
        node, bound = waiting.pop()
        if node.op == "bind":
            name, domain, body = node.args
            inside = bound | {("name", name.text)}
            tests = []
            while domain.op in ("where", "leaving"):
                if domain.op == "leaving":
                    inside |= {("list", domain.args[1].text)}
                else:
                    tests.append(domain.args[1])
                domain = domain.args[0]
            waiting += [(domain, bound), *((part, inside) for part in (*tests, body))]
            continue
        if node.op in ("name", "list", "call") and (node.op, node.text) not in bound:
            yield node
        if node.op != "list":
            waiting += ((arg, bound) for arg in reversed(node.args))
