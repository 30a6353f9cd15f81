"""Members of lists by their places, and lists that are built on a range."""

from collections.abc import Iterator

from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import LISTS, ONE, Term, items, truth
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import then
from icmsym.proof.tactics.theory import Theory

from .atoms import by_law, laws, others_like


class Members(Theory):
    symbols = frozenset(["at", "span", "len"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        members = atom.args[0].args
        if atom.op == "len":
            return _length(context, atom) if members[0].op == "span" else None
        if len(members) != 1:
            return _in_part(context, atom) if members else None
        i = atom.args[1]
        match members[0].op, members[0].args:
            case "span", (a, b):
                return by_law(context, atom, "span-member", a=a, b=b, i=i)
            case "mapped", (f, z):
                return by_law(context, atom, "member-mapped", f=f, z=z, i=i)
            case "list", _:
                return by_law(context, atom, "member-first", z=atom.args[0]) if i is ONE else None
        return by_law(context, atom, "member-only", x=members[0], i=i)

    def facts_about(self, context: Context, atom: Term) -> Iterator[Theorem]:
        if atom.op != "at":
            return
        z, i = atom.args
        yield from laws(context, "member-positive", "member-weak", z=z, i=i)
        for given in [*context.hypotheses]:
            built = given.left.args[0] if given.left.op == "least" else None
            if built and built is not z and built.args[0].op == "mapped" and _source(built) is z:
                yield from laws(context, "member-positive", "member-weak", z=built, i=i)
        yield from laws(context, "member-within-sum", z=z, i=i)
        yield from laws(context, "prize-within-first", z=z, i=i)
        for j in (other.args[1] for other in others_like(context, atom) if other.args[0] is z):
            yield from laws(context, "prizes-fall", z=z, i=i, j=j)
            yield from laws(context, "prizes-fall", z=z, i=j, j=i)


def _source(members: Term) -> Term:
    is_mapped = len(members.args) == 1 and members.args[0].op == "mapped"
    return _source(members.args[0].args[1]) if is_mapped else members


def _length(context: Context, atom: Term) -> Theorem:
    a, b = atom.args[0].args[0].args
    equation = context.use("span-length", a=a, b=b)
    for which, needed in enumerate((b - a + 1 >= 0, b - a + 1 <= 0)):
        if context.may_show(needed):
            return then(equation, branch(equation.conclusion.right, which))
    context.waiting[truth(b - a + 1 >= 0)] = None
    return equation


def _in_part(context: Context, atom: Term) -> Theorem | None:
    """The first item of a list with several, or else the others."""
    (head, *others), i = atom.args[0].args, atom.args[1]
    size = of_items("len", head) if head.op in LISTS else ONE
    y, z = items([head]), items(others)
    if context.may_show(i > size):
        if size is ONE:
            return by_law(context, atom, "member-next", x=head, z=z, i=i - 1)
        return by_law(context, atom, "member-right", y=y, z=z, i=i)
    if context.may_show(i <= size):
        if size is ONE:
            return by_law(context, atom, "member-only", x=head, z=z, i=i)
        return by_law(context, atom, "member-left", y=y, z=z, i=i)
    context.waiting[truth(i > size)] = None
    return None
