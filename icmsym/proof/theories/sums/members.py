"""Members of lists by their places, and lists that are built on a range."""

from collections.abc import Iterator

from icmsym.proof.derived.equations import flip, itself
from icmsym.proof.derived.piecewise import branch
from icmsym.proof.kernel import algebra, logic, sums
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import (
    LISTS,
    ONE,
    Relation,
    Term,
    abstract,
    applied,
    fold,
    items,
    relate,
    substitute,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, require, sides
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.steps import gap_of, then
from icmsym.proof.tactics.theory import Method, Prove, Theory

from .atoms import by_law, is_known, is_news, laws, others_like
from .comparing import termwise
from .ranges import KINDS, Range


class Members(Theory):
    symbols = frozenset(["at", "len", "first", "each", "product"])

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        if atom.op != "at":
            is_on_range = [item.op for item in _source(atom.args[-1]).args] == ["span"]
            return _on_range(context, atom) if is_on_range else None
        members = atom.args[0].args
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
        if atom.op != "at" or not is_news(context, atom):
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

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterator[Method]:
        """What is known of each place bears on the sums over the list."""
        placed = {t.args[0] for t in subterms(sides([goal, *context.given])) if t.op == "at"}
        atoms = atoms_of(gap_of(goal)) if placed else ()
        totals = [a for a in atoms if a.op in ("sum", "each") and a.args[-1] in placed]
        if totals:
            yield from termwise(context, goal, prove, *(_over_places(context, t) for t in totals))


def _on_range(context: Context, atom: Term) -> Theorem | None:
    if atom.op == "len":
        return _length(context, atom) if atom.args[0].args[0].op == "span" else None
    if atom.op != "first":
        return _over_places(context, atom)
    has_members = is_known(context, Term("len", atom.args) >= 1)
    return flip(context.use("member-first", z=atom.args[0])) if has_members else None


def over_list(context: Context, total: Term) -> Theorem | None:
    """A total over the places of a list, whose terms depend on the member alone."""
    _, low, high = total.args
    if low is not ONE or high.op != "len":
        return None
    span, z, y = Range(context, total), high.args[0], variable("member ")
    body = fold(span.body, Term.with_args, done={Term("at", (z, span.k)): y})
    if span.k in body.free:
        return None
    if total.op == "summation":
        return _by_places(span, "sum", abstract(y, body), z)
    built = z if body is y else items([Term("mapped", (abstract(y, body), z))])
    return _by_places(span, "product", abstract(y, y), built)


def _over_places(context: Context, total: Term) -> Theorem:
    """A sum or a product over a list, as one over its places."""
    z, y, i = total.args[-1], variable("member "), variable("i ")
    body = substitute(total.args[0], {total.args[1]: y}) if total.op == "each" else y
    require(body.is_closed, "the terms depend on the other members")
    h = Term("lambda", abstract(i, substitute(body, {y: Term("at", (z, i))})).args, "i")
    op = "multiplication" if total.op == "product" else "summation"
    span = Range(context, Term(op, (h, ONE, Term("len", (z,)))))
    equation = _by_places(span, KINDS[op], abstract(y, body), z)
    return flip(then(equation, _renamed(context, equation.conclusion.right, total)))


def _renamed(context: Context, old: Term, new: Term) -> Theorem:
    """Two ways to write one total over a list."""
    if old is new or new.op != "each":
        return algebra.identity(old, new)
    members, any_list = new.args[3], Term("list", name="any ")
    left, right = (t.with_args([*t.args[:3], items([any_list])]) for t in (old, new))
    y, others = variable("member "), Term("list", name="others ")
    body = sums.body_at(left, y, others)
    general = sums.termwise(itself(body), left, right, y, others)
    return logic.instantiate(general, {any_list: members})


def _by_places(span: Range, kind: str, f: Term, z: Term) -> Theorem:
    member = applied(f, Term("at", (z, span.k)))
    shown = span.inside.show(relate(span.body, "=", member))
    return span.by_terms(f"{kind}-by-places", shown, f=f, h=span.total.args[0], z=z)


def _source(members: Term) -> Term:
    is_mapped = len(members.args) == 1 and members.args[0].op == "mapped"
    return _source(members.args[0].args[1]) if is_mapped else members


def _length(context: Context, atom: Term) -> Theorem:
    a, b = atom.args[0].args[0].args
    equation = context.use("span-length", a=a, b=b)
    if is_known(context, b - a + 1 >= 0):
        return then(equation, branch(equation.conclusion.right, 0))
    is_empty = context.may_show(b < a)
    return then(equation, branch(equation.conclusion.right, 1)) if is_empty else equation


def _in_part(context: Context, atom: Term) -> Theorem | None:
    """The first item of a list with several, or else the others."""
    (head, *others), i = atom.args[0].args, atom.args[1]
    size = of_items("len", head) if head.op in LISTS else ONE
    y, z = items([head]), items(others)
    if is_known(context, i > size):
        if size is ONE:
            return by_law(context, atom, "member-next", x=head, z=z, i=i - 1)
        return by_law(context, atom, "member-right", y=y, z=z, i=i)
    if size is ONE:
        return by_law(context, atom, "member-only", x=head, z=z, i=i)
    return by_law(context, atom, "member-left", y=y, z=z, i=i)
