"""A syntax tree as the kernel's terms, exactly as it was written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from icmsym.base.errors import LimitError
from icmsym.base.exact import parse_fraction
from icmsym.proof.kernel.definitions import both, defined, either, negation, of_items, spread
from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    KernelError,
    Relation,
    Term,
    abstract,
    applied,
    as_term,
    claim,
    fold,
    items,
    truth,
    variable,
)

from . import limits
from .binders import (
    INFINITY,
    MINUS_INFINITY,
    Binder,
    Domain,
    bound_term,
    every_member,
    is_infinite,
    membership,
    names_in,
    unused_name,
)
from .functions import (
    AFTER_BAR,
    BRACKETED,
    LOOSE,
    UNDERSTOOD,
    USAGE,
    Arguments,
    built_in,
    derivative_at,
    has_lone_p,
    may_fit,
    meaning_of,
    misuse,
    understood,
)
from .names import Names
from .notation import DECIMAL
from .plain import plain_head
from .poker import fair
from .scope import DECLARING, Scope
from .syntax import Node, is_proposition

_PROPERTIES = {
    "falling": "m...",
    "defined": "t",
    "fair": "w, low, high",
    "random": "v, u...",
    **dict.fromkeys(["smooth", "function", "partial"], "f, h"),
}
_BINDER_USAGE = {
    "sum": "sum(t for k in a..b), where only b may be infinity, or sum(t for y in z...)",
    "product": "product(t for k in a..b) with finite ends, or product(t for y in z...)",
    "list": "[t for k in a..b] with finite ends, or [t for y in z...], with no if and no leaving",
    "integral": "integral(t for x in a..b), with -infinity only as a and infinity only as b",
    "limit": "limit(t for x -> a), with a+, a- or infinity, or n -> infinity in naturals",
    "diff": "diff(t for x = a)",
    "function": "k -> t only as an argument of a definition that takes a function",
    **{word: f"{word} k in a..b: ..., with the lower end first" for word in ("forall", "exists")},
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_KERNEL_REFUSES = {
    "derivative": "this derivative cannot be taken: it is in the member of a sum over a list, or "
    "a definition that holds a derivative in x is called at something other than x",
    "'E'": "a mean cannot be about the member of a sum around it; write E[sum(...)]",
}


class Elaborator:
    """The scope must have been told of the trees, by `declare`.

    `defining` is the name of the definition whose clause is being read.
    """

    def __init__(self, scope: Scope, defining: str = "") -> None:
        self._scope, self._defining = scope, defining
        self._names = Names(scope, defining)
        self._sizes: dict[Term, limits.Size] = {}
        self._degrees: dict[Term, int] = {}
        self._copies, self._written_out = 1, 0

    # Statements and conditions

    def statement(self, node: Node) -> Relation:
        return claim(self.proposition(node))

    def conditions(self, node: Node) -> list[Relation]:
        """Only here, and outside every connective but `and`, can a name be declared."""
        if node.op in (",", "and"):
            return [found for part in node.args for found in self.conditions(part)]
        with _in_words(node):
            found = self._declaration(node) if self._is_property(node) else self._conjuncts(node)
            return [claim(self._checked(part, node)) for part in found]

    def proposition(self, node: Node) -> Term:
        with _in_words(node):
            if not (found := self._conjuncts(node)):
                raise node.error("this says nothing: every name is a real number")
            return self._checked(both(*found), node)

    def _conjuncts(self, node: Node) -> list[Term]:
        match node.op, node.args:
            case "," | "and", parts:
                return [found for part in parts for found in self._conjuncts(part)]
            case "or", parts:
                return [either(*map(self.proposition, parts))]
            case "not", [part]:
                return [negation(self.proposition(part))]
            case "implies" | "iff", parts:
                return [Term(node.op, tuple(map(self.proposition, parts)))]
            case "chain", _:
                return [*self._chain(node)]
            case "in", [side, domain]:
                return [p for item in self._side(side) for p in self._within(item, domain)]
            case "bind", _ if is_proposition(node):
                return [self._binder(node)]
        if not self._is_property(node):
            raise node.error("this compares nothing; expected one of = < <= > >= after it")
        if node.text in DECLARING and not self._scope.stored:
            raise node.error(
                f"{node.text}(...) declares a name, so it is a hypothesis of its own; it cannot be "
                "shown, or stand under or, not, implies or a quantifier"
            )
        return self._declaration(node)

    def _side(self, node: Node) -> list[Term]:
        return self.items(node.args if node.op == "several" else [node])

    def _chain(self, node: Node) -> Iterator[Term]:
        lefts = self._side(node.args[0])
        for op, side in zip(node.signs, node.args[1:], strict=True):
            rights = self._side(side)
            links = [*self._link(lefts, op, side, rights)]
            yield from links
            lefts = [link.args[1] for link in links[:1]] if op == "~=" else rights

    def _link(self, lefts: list[Term], op: str, node: Node, rights: list[Term]) -> Iterator[Term]:
        for left, right in ((left, right) for left in lefts for right in rights):
            if left.op in LISTS and (right.op in LISTS or op == "~="):
                raise node.error("compare a list with one number, or its members as z[i] and m[i]")
            if op == "~=":
                yield self.rounded(left, node)
            elif left.op in LISTS:
                yield from every_member(left, op, self._beside_no_smooth(right, node))
            elif right.op in LISTS:
                op_of_members = _MIRRORED.get(op, op)
                yield from every_member(right, op_of_members, self._beside_no_smooth(left, node))
            else:
                yield Term(op, (left, right))

    def rounded(self, left: Term, right: Node) -> Term:
        """`left ~= right`"""
        sign, digits = (-1, right.args[0]) if right.op == "neg" else (1, right)
        if digits.op != "number":
            raise right.error("expected a decimal, such as 0.775")
        if "e" in digits.text.lower():
            raise digits.error("write the digits out, such as 0.00125")
        places = as_term(len(digits.text.partition(".")[2]))
        return Term("rounds", (left, as_term(sign * self._number(digits).value), places))

    def _within(self, item: Term, node: Node) -> list[Term]:
        domain = self._domain(node)
        taken = names_in(item, *domain.terms)
        member = variable(unused_name("y", taken)) if item.op in LISTS else item
        if (found := membership(member, domain)) is None:
            raise node.error("write the lower end of a range first")
        if item.op not in LISTS or not found:
            return found
        every = Binder("forall", member, Domain("members", (items([item]),)), both(*found))
        return [self._bound_term(every, node)]

    def _is_property(self, node: Node) -> bool:
        return (
            node.op in ("call", "notation")
            and node.text in _PROPERTIES
            and self._names.is_ours(node)
        )

    def _declaration(self, node: Node) -> list[Term]:
        word, kind = node.text, DECLARING.get(node.text, "")
        usage = node.error(f"write {word}({_PROPERTIES[word]})")
        if word in ("random", "smooth", "function", "partial"):
            names = ("name", "list") if kind == "bet" else ("name",)
            if not node.args or any(name.op not in names for name in node.args):
                raise usage
            return []
        layout, groups = self.arguments(node.args)
        match word, groups[0] if layout == LOOSE else []:
            case "falling", [_, *_] as members:
                return [*map(truth, spread(of_items("falling", *members) >= 0))]
            case "defined", [term] if term.op not in (*LISTS, *FUNCTIONS):
                return [defined(term)]
            case "fair", [Term(op="bet") as bet, low, high] if not {low.op, high.op} & {*LISTS}:
                if (low + high).is_random:
                    raise node.error("the range of a bet cannot depend on a bet")
                return [*map(truth, fair(bet, low, high))]
        raise usage

    # Numbers

    def term(self, node: Node) -> Term:
        self._written_out += self._copies - 1
        if self._written_out > limits.MAX_BUILT:
            raise node.error(limits.TOO_MANY_BUILT, LimitError)
        with _in_words(node):
            return self._checked(self._term(node), node)

    def _term(self, node: Node) -> Term:
        match node.op, node.args:
            case "number", _:
                return self._number(node)
            case "name", _:
                if (term := self._names.named(node)).op == "definition":
                    return self._defined(term, node, Arguments("", []))
                if term.op in FUNCTIONS:
                    raise node.error(f"{node.text} is a function; write {node.text}(x)")
                return term
            case "+" | "*", [first, *others]:
                term = self.term(first)
                for sign, other in zip(node.signs, others, strict=True):
                    term = self._checked(Term(sign, (term, self.term(other))), other)
                return term
            case "neg", [inner]:
                return -self.term(inner)
            case "^", [base, power]:
                term, exponent = self.term(base), self.term(power)
                whole = _integer(exponent, power)
                return Term("power", (term, exponent)) if whole is None else term**whole
            case "if", [value, test, other]:
                return Term("if", (self.proposition(test), self.term(value), self.term(other)))
            case "index", [members, place]:
                listed = (
                    self._names.members(members) if members.op == "name" else self._members(members)
                )
                return Term("at", (items([listed]), self.term(place)))
            case "notation", [value] if node.text == "E":
                if not (term := self.term(value)).is_random and not self._defining:
                    raise node.error("there is no bet in this mean; give one, as in fair(w, -1, 1)")
                return Term("E", (term,))
            case "call" | "notation", _:
                return self._call(node)
            case "bind", _ if node.text != "list" and not is_proposition(node):
                return self._binder(node)
            case "infinity", _:
                raise node.error("infinity can only end a range, or be the point of a limit")
        if is_proposition(node):
            raise node.error("this is true or false, and no number; write 1 if ... else 0")
        name = node.text if node.op == "list" else "z"
        raise node.error(f"a list is no number; write sum({name}...), {name}[1] or the like")

    def _number(self, node: Node) -> Term:
        digits, _, exponent = node.text.lower().partition("e")
        if len(exponent) > 6 or len(digits) + abs(int(exponent or 0)) > limits.MAX_DIGITS:
            complaint = f"this number is past the limit of {limits.MAX_DIGITS:,} digits"
            raise node.error(complaint, LimitError)
        value = parse_fraction(node.text)
        is_decimal = value.denominator > 1 and self._scope.stored != 1
        return Term("number", name=DECIMAL * is_decimal, ratio=value.as_integer_ratio())

    # Calls

    def _call(self, node: Node) -> Term:
        scope, name = self._scope, node.text
        if node.op == "call" and not scope.stored:
            if self._names.is_bound(name) and len(node.args) == 1:
                raise node.error(f"{name} is a number here; for a product, write {name}*(...)")
            if name in scope.kinds and scope.kinds[name] != "bet":
                return self._applied(node)
        is_ours = self._names.is_ours(node)
        head = None if is_ours else scope.definitions.get(name)
        if self._names.constant(name) and head:
            raise node.error(f"{name} takes no arguments; for a product, write {name}*(...)")
        if self._is_property(node):
            raise node.error(f"{name}(...) is a condition, and no number")
        if is_ours and name in ("integral", "limit"):
            raise node.error(f"write {_BINDER_USAGE[name]}")
        if is_ours and name not in USAGE and (head := scope.elsewhere(name)) is None:
            raise node.error(
                f"{name} is not defined, nor one of the functions {', '.join(USAGE)}; for a "
                f"product, write {name}*(...), and for any function, give function({name})"
            )
        layout, groups = arguments = self.arguments(node.args)
        if node.op == "notation" or not is_ours:
            scope.use(node, "notation" if node.op == "notation" else "definition")
        is_lone = layout == LOOSE and len(groups[0]) == 1 and groups[0][0].op not in LISTS
        if node.op == "call" and is_lone:
            scope.use(node, "factor")
        if name == self._defining and node.op == "call":
            return Term("call", (ITSELF, *map(items, groups)))
        if head is not None:
            return self._defined(head, node, arguments)
        if (term := built_in(name, arguments, self._names.abstracted)) is None:
            raise node.error(f"write {USAGE[name]}")
        return self._beside_no_smooth(term, node) if term.op == "slope" else term

    def _applied(self, node: Node) -> Term:
        name = node.text
        if (function := self._scope.leaf(name)).op == "function":
            raise node.error(
                f"smooth({name}) is written without arguments; give function({name}) to write "
                f"{name}(x), and write {name}*(...) for a product"
            )
        if len(node.args) != 1:
            raise node.error(f"{name} is a function of one number")
        return applied(function, self.term(node.args[0]))

    def _defined(self, head: Term, node: Node, arguments: Arguments) -> Term:
        meaning = meaning_of(head)
        fits = any(may_fit(clause, arguments.groups) for clause in meaning.clauses)
        if arguments.layout != meaning.layout.strip(UNDERSTOOD) or not fits:
            raise node.error(f"write {plain_head(head, meaning.clauses[-1])}")
        if node.text in self._scope.definitions and has_lone_p(head):
            self._scope.use(Node("name", node.at, text="p"), "factor")
        around = [[self._names.understood(leaf, node)] for leaf in understood(head)]
        call = self._unfolds(Term("call", (head, *map(items, [*arguments.groups, *around]))), node)
        if complaint := misuse(call, self._names.abstracted, may_be_random=bool(self._defining)):
            self._scope.doubt(node.at, complaint)
        return call

    def arguments(self, nodes: Sequence[Node]) -> Arguments:
        """Loose items in a row are one group. Each bracket is another, and so is each function."""
        layout, groups, is_open = "", list[list[Term]](), False
        for node in (part for n in nodes for part in ((n, *n.args) if n.op == "bar" else (n,))):
            if node.op == "bar":
                mark, found = AFTER_BAR, []
            elif node.op == "brackets":
                mark, found = BRACKETED, self.items(node.args)
            elif node.op == "name" and self._scope.kinds.get(node.text) in FUNCTIONS:
                mark, found = LOOSE, [self._names.named(node)]
            elif (node.op, node.text) == ("bind", "function"):
                mark, found = LOOSE, [self.function(node.args[0], node.args[2])]
            else:
                mark, found = LOOSE, self.items([node])
            stands_alone = mark == BRACKETED or any(item.op in FUNCTIONS for item in found)
            if is_open and mark == LOOSE and not stands_alone:
                groups[-1] += found
            else:
                layout, groups = layout + mark, [*groups, found]
            is_open = not stands_alone
        return Arguments(layout or LOOSE, groups or [[]])

    def items(self, nodes: Sequence[Node]) -> list[Term]:
        found: list[Term] = []
        for node in nodes:
            if node.op == "list":
                found.append(self._names.members(node))
            elif (node.op, node.text) == ("bind", "list"):
                with _in_words(node):
                    found += self._checked(self._binder(node), node).args
            else:
                found.append(self.term(node))
        return found

    def _members(self, node: Node) -> Term:
        return items(self.items(node.args if node.op == "brackets" else [node]))

    # Binders

    def function(self, name: Node, body: Node) -> Term:
        """The lambda of `name -> body`."""
        with self._names.binding(name, leaf := variable(name.text), None, is_abstracted=True):
            return abstract(leaf, self._beside_no_smooth(self.term(body), body))

    def _binder(self, node: Node) -> Term:
        word, (name, over, body) = node.text, node.args
        test, others = None, None
        if over.op == "where":
            over, test = over.args
        if over.op == "leaving":
            over, left = over.args
            others = self._scope.leaf(left.text, is_list=True)
        domain = self._domain(over)
        is_each = word == "sum" and (domain.kind == "members" or others is not None)
        leaf = self._scope.leaf(name.text) if is_each else variable(name.text)
        copies = self._copies
        if word == "list" or (word, domain.kind) == ("product", "members"):
            is_listed = domain.kind == "members"
            self._copies *= len(domain.terms[0].args) or 1 if is_listed else limits.MAX_PLAYERS
        with self._names.binding(name, leaf, others, is_abstracted=not is_each):
            inside = self.proposition(body) if is_proposition(node) else self.term(body)
            passing = self.proposition(test) if test else None
        binder = Binder(word, leaf, domain, inside, passing, others)
        self._copies = copies
        if is_each:
            return self._unfolds(self._bound_term(binder, node), node)
        self._beside_no_smooth(items([inside, passing or inside]), node)
        if word == "diff" and not is_infinite(domain.terms[0]):
            return derivative_at(abstract(leaf, inside), domain.terms[0], self._names.abstracted)
        return self._bound_term(binder, node)

    def _bound_term(self, binder: Binder, node: Node) -> Term:
        if (term := bound_term(binder)) is None:
            raise node.error(f"write {_BINDER_USAGE[binder.word]}")
        return term

    def _domain(self, node: Node) -> Domain:
        match node.op:
            case "set":
                return Domain(node.text)
            case "range" | "towards" | "at":
                return Domain(node.op + node.text, tuple(map(self._end, node.args)))
        return Domain("members", (self._members(node),))

    def _end(self, node: Node) -> Term:
        if node.op == "neg" and node.args[0].op == "infinity":
            return MINUS_INFINITY
        return INFINITY if node.op == "infinity" else self.term(node)

    def _beside_no_smooth(self, term: Term, node: Node) -> Term:
        """A smooth function varies with every variable, which a lambda could not tell."""
        if smooth := sorted(leaf.name for leaf in term.free if leaf.op == "function"):
            raise node.error(
                f"smooth({smooth[0]}) cannot be used here; give function({smooth[0]}) "
                f"and write {smooth[0]}(x)"
            )
        return term

    # Limits

    def _unfolds(self, term: Term, node: Node) -> Term:
        try:
            limits.unfolded_degree(term, self._degrees)
        except limits.BlowsUp as error:
            raise node.error(str(error), LimitError) from None
        return term

    def _checked(self, term: Term, node: Node) -> Term:
        if complaint := limits.excess(term, fold(term, limits.size_of, done=self._sizes)):
            raise node.error(complaint, LimitError)
        return term


def _integer(exponent: Term, node: Node) -> int | None:
    """Its value, if it is written as an integer or as a power of integers."""
    value = None
    if exponent.op == "number" and exponent.value.denominator == 1:
        value = int(exponent.value)
    elif exponent.op == "neg" or (exponent.op == "^" and exponent.args[1].value >= 0):
        inner = _integer(exponent.args[0], node)
        if inner is not None:
            value = -inner if exponent.op == "neg" else inner ** int(exponent.args[1].value)
    if value is not None and abs(value) > limits.MAX_POWER:
        raise node.error(limits.TOO_HIGH, LimitError)
    return value


@contextmanager
def _in_words(node: Node) -> Iterator[None]:
    """The kernel refuses a few things that the grammar allows."""
    try:
        yield
    except KernelError as error:
        known = (words for sign, words in _KERNEL_REFUSES.items() if sign in str(error))
        raise node.error(next(known, f"this cannot be stated: {error}")) from None
