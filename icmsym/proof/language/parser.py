"""Statements and conditions as the kernel's terms, exactly as they were written."""

import re
from collections.abc import Callable
from functools import reduce
from typing import TypeVar

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import parse_fraction
from icmsym.proof.kernel.bets import fair
from icmsym.proof.kernel.definitions import of_items, spread
from icmsym.proof.kernel.recursion import ITSELF
from icmsym.proof.kernel.terms import (
    LISTS,
    SIGNS,
    KernelError,
    Relation,
    Term,
    as_term,
    fold,
    items,
    relate,
    substitute,
    truth,
    variable,
)

from . import limits
from .functions import (
    AFTER_BAR,
    BRACKETED,
    LOOSE,
    UNDERSTOOD,
    USAGE,
    Arguments,
    built_in,
    may_fit,
    meaning_of,
    understood,
)
from .notation import DECIMAL, is_formula
from .plain import plain_head
from .scope import Scope
from .tokens import Passage, Token, tokens_of

T = TypeVar("T")
COMPARING = (*SIGNS, "~=")
# After a whole expression, these are words of the language. Anywhere else they are names.
_WORDS = ("and", "or", "for", "leaving", "by")
_DECLARING = {"fair": "bet", "random": "bet", "smooth": "function"}


def parse_statement(text: str, place: str = "the statement") -> Relation:
    """One comparison, or several joined by `and` and `or`.

    >>> parse_statement("x² ≤ 0.5")
    Relation(left=^(x, 2), op='<=', right=1/2)
    """
    parser = Parser(Passage(text, place))
    return parser.finish(parser.statement())


def parse_expression(text: str, place: str) -> Term:
    parser = Parser(Passage(text, place))
    return parser.finish(parser.expression())


def parse_conditions(text: str, place: str = "a condition") -> list[Relation]:
    """Comparisons, which may be chained, with commas between them."""
    parser = Parser(Passage(text, place))
    parser.declare()
    return parser.finish(parser.conditions())


class Parser:
    """Recursive descent, with one method for each level of precedence.

    `defining` is the name of the definition whose clause is being read.
    """

    def __init__(self, source: Passage, scope: Scope | None = None, defining: str = "") -> None:
        self._source, self._scope, self._defining = source, scope or Scope(), defining
        self._tokens = tokens_of(source)[::-1]
        self._sizes: dict[Term, limits.Size] = {}
        self._degrees: dict[Term, int] = {}
        self._depth = 0
        self._lone_calls: list[Token] = []
        self._has_spaced_list = False

    @property
    def next(self) -> Token:
        return self._tokens[-1]

    def error(
        self, complaint: str, at: Token | None = None, kind: type[InputError] = InputError
    ) -> InputError:
        return self._source.error((at or self.next).position, complaint, kind)

    def finish(self, result: T) -> T:
        if self.next.kind in (")", "]"):
            raise self.error("this bracket closes nothing")
        self.expect("end", "the end")
        for name in self._lone_calls:
            if variable(name.text) in self._sizes:
                complaint = f"{name.text} is also a variable here, so this may be a product"
                raise self.error(f"{complaint}; write {name.text}*(...) if so", name)
        return result

    def take(self, *kinds: str) -> Token | None:
        return self._tokens.pop() if self.next.kind in kinds else None

    def take_word(self, word: str) -> Token | None:
        return self.take("name") if self.next.text == word else None

    def expect(self, kind: str, wanted: str) -> Token:
        if self.next.kind != kind:
            found = "the end" if self.next.kind == "end" else quoted(self.next.text)
            hint = "; write abs(x) for an absolute value" * (self.next.kind == "|")
            raise self.error(f"found {found} but expected {wanted}{hint}")
        return self.next if kind == "end" else self._tokens.pop()

    # Statements and conditions

    def declare(self) -> None:
        """Note which names are bets or functions, since they may be used before they are named."""
        tokens = self._tokens[::-1]
        for i, token in enumerate(tokens[:-2]):
            if token.text in _DECLARING and tokens[i + 1].kind == "(" and self._is_built_in(token):
                for name in tokens[i + 2 :]:
                    if name.kind == ")" or (name.kind == "," and token.text == "fair"):
                        break
                    if name.kind == "name":
                        self._scope.kinds[name.text] = _DECLARING[token.text]

    def statement(self) -> Relation:
        tokens = self._tokens[::-1]
        found = self._either(self._comparisons)
        read = tokens[: len(tokens) - len(self._tokens)]
        signs = [token for token in read if token.kind in COMPARING]
        if len(found) > 1 and all(token.text != "and" for token in read):
            complaint = "a statement holds one comparison; join several with and, or use derive"
            raise self.error(complaint, signs[1])
        if found[0].op == "!=" and len(found) == 1:
            raise self.error("!= is for conditions only; state < or >", signs[0])
        return found[0] if len(found) == 1 else _all_of(found) > 0

    def conditions(self) -> list[Relation]:
        found = self._either(self._condition)
        while comma := self.take(",", ";"):
            if _COMMA_IN_NUMBER.search(
                self._source.text[: comma.position][-20:]
                + "\0"
                + self._source.text[comma.position :][:9]
            ):
                complaint = "this may be one number or two; write no comma in a number"
                self._doubt(f"{complaint}, and a space after each comma between conditions", comma)
            found += self._either(self._condition)
        return found

    def compared_with(self, left: Term) -> tuple[Relation, Term]:
        """The comparison that follows `left`, and its right side."""
        if not self.take("~="):
            op = self.expect(
                self.next.kind if self.next.kind in SIGNS else "=", "one of = < <= > >="
            )
            return relate(left, op.kind, right := self.expression()), right
        sign = -1 if self.take("-") else 1
        digits = self.expect("number", "a decimal, such as 0.775")
        if "e" in digits.text.lower():
            raise self.error("write the digits out, such as 0.00125", digits)
        right = as_term(sign * self._number(digits).value)
        return Term("rounds", (left, right, as_term(len(digits.text.partition(".")[2])))) > 0, right

    def _either(self, part: Callable[[], list[Relation]]) -> list[Relation]:
        """Relations that all hold. `and` binds more tightly than `or`."""
        options: list[list[Relation]] = []
        while not options or self.take_word("or"):
            options.append(self._bracketed(part))
            while self.take_word("and"):
                options[-1] += self._bracketed(part)
        if len(options) == 1:
            return options[0]
        if not all(options):
            raise self.error("a declaration cannot be one side of or")
        return [self._checked(_joined("or", [*map(_all_of, options)]), self.next) > 0]

    def _bracketed(self, part: Callable[[], list[Relation]]) -> list[Relation]:
        if not self._opens_formula():
            return part()
        self._deeper()
        self._tokens.pop()
        found = self._either(part)
        self.expect(")", '")"')
        self._depth -= 1
        return found

    def _opens_formula(self) -> bool:
        depth = 0
        for token in reversed(self._tokens) if self.next.kind == "(" else ():
            depth += (token.kind == "(") - (token.kind == ")")
            if not depth or token.kind in COMPARING:
                return depth > 0
        return False

    def _comparisons(self) -> list[Relation]:
        found: list[Relation] = []
        left = self.expression()
        while not found or self.next.kind in COMPARING:
            relation, left = self.compared_with(left)
            found.append(relation)
        return found

    def _condition(self) -> list[Relation]:
        name = self.next
        if (
            name.text in (*_DECLARING, "falling")
            and self._peek(1) == "("
            and self._is_built_in(name)
        ):
            self._tokens.pop()
            return self._property(name, self.arguments())
        if (members := self._list(",")) is None:
            return self._comparisons()
        op = self.take(">", ">=")
        if not op or self.expect("number", "0").text != "0":
            raise self.error(f"a list can be {members.name}... > 0 or {members.name}... >= 0", name)
        return [relate(of_items("least", members), op.kind, 0)]

    def _property(self, name: Token, arguments: Arguments) -> list[Relation]:
        found = arguments.groups[0] if arguments.layout == LOOSE else []
        match name.text, found:
            case "falling", [_, *_]:
                return spread(of_items("falling", *found) >= 0)
            case "fair", [Term(op="bet") as bet, low, high] if not {low.op, high.op} & {*LISTS}:
                if (low + high).is_random:
                    raise self.error("the range of a bet cannot depend on a bet", name)
                return fair(bet, low, high)
            case "random", [_, *_] if all(leaf.op in ("bet", "bets") for leaf in found):
                return []
            case "smooth", [_, *_] if all(leaf.op == "function" for leaf in found):
                return []
        usage = {"fair": "w, low, high", "falling": "m...", "random": "v, u...", "smooth": "f, h"}
        raise self.error(f"write {name.text}({usage[name.text]})", name)

    # Expressions

    def expression(self) -> Term:
        return self._chain(("+", "-"), lambda: self._chain(("*", "/"), self._signed))

    def _chain(self, signs: tuple[str, str], operand: Callable[[], Term]) -> Term:
        def spread_or_operand(sign: str) -> Term:
            members = self._list(sign, dotted=False) if sign != "/" else None
            whole = "product" if sign == "*" else "sum"
            return operand() if members is None else of_items(whole, members)

        term = spread_or_operand(signs[0])
        while sign := self.take(*signs):
            term = self._checked(Term(sign.kind, (term, spread_or_operand(sign.kind))), sign)
        return term

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.MAX_NESTING:
            raise self.error(limits.TOO_DEEP, kind=LimitError)

    def _signed(self) -> Term:
        self._deeper()
        if sign := self.take("+", "-"):
            term = self._signed() if sign.kind == "+" else self._checked(-self._signed(), sign)
        else:
            term = self._atom()
            if sign := self.take("^"):
                start = self.next
                power = self._signed()
                if sign.typed and power.op in ("^", "neg") and "^" in power.operations:
                    self._doubt("a power follows a raised power; add brackets", start)
                term = self._checked(term ** self._integer(power, start), sign)
        if self.next.kind in ("name", "number", "(") and self.next.text not in _WORDS:
            raise self.error("an operator is missing; write * for a product, as in 2*x")
        self._depth -= 1
        return term

    def _integer(self, term: Term, at: Token) -> int:
        if term.op == "neg":
            return -self._integer(term.args[0], at)
        if term.op == "^" and term.args[1].value >= 0:
            value = int(self._integer(term.args[0], at) ** int(term.args[1].value))
        elif term.op == "number" and term.value.denominator == 1:
            value = int(term.value)
        else:
            raise self.error("a power must be an integer, such as 2 or -1; a root is sqrt(x)", at)
        if abs(value) > limits.MAX_POWER:
            raise self.error(limits.TOO_HIGH, at, LimitError)
        return value

    def _atom(self) -> Term:
        if token := self.take("number"):
            return self._number(token)
        if token := self.take("name"):
            try:
                return self._checked(self._named(token), token)
            except KernelError as error:
                raise self.error(_in_words(error), token) from None
        self.expect("(", 'a number, a name or "("')
        term = self.expression()
        self.expect(")", '")"')
        return term

    def _number(self, token: Token) -> Term:
        digits, _, exponent = token.text.lower().partition("e")
        if len(exponent) > 6 or len(digits) + abs(int(exponent or 0)) > limits.MAX_DIGITS:
            complaint = f"this number is past the limit of {limits.MAX_DIGITS:,} digits"
            raise self.error(complaint, token, LimitError)
        value = parse_fraction(token.text)
        is_decimal = value.denominator > 1 and not self._scope.is_first_release
        return Term("number", name=DECIMAL * is_decimal, ratio=value.as_integer_ratio())

    def _named(self, name: Token) -> Term:
        if doubt := self._scope.doubt_about(name):
            self._doubt(doubt, name)
        head = self._scope.definitions.get(name.text)
        if self.next.kind == "...":
            raise self.error(f"a list is no number; write sum({name.text}...) or the like", name)
        if head is not None and not meaning_of(head).layout.strip(UNDERSTOOD):
            return self._call(head, name, Arguments("", []))
        if self.next.kind == "[" and name.text == "E":
            return self._mean(name)
        if self.next.kind != "(":
            return self._scope.leaf(name.text)
        if name.text == "sum" and self._is_built_in(name) and self._opens_sum():
            return self._sum()
        is_unknown = self._is_built_in(name) and name.text not in USAGE
        if is_unknown and (head := self._scope.elsewhere(name.text)) is None:
            complaint = f"{name.text} is not defined, nor one of the functions {', '.join(USAGE)}"
            raise self.error(f"{complaint}; for a product, write {name.text}*(...)", name)
        arguments = self.arguments()
        if name.text == self._defining:
            return Term("call", (ITSELF, *map(items, arguments.groups)))
        if arguments.layout == LOOSE and len(arguments.groups[0]) == 1 and name.text == "p":
            self._lone_calls.append(name)
        if head is not None:
            return self._call(head, name, arguments)
        if (term := built_in(name.text, arguments)) is None:
            raise self.error(f"write {USAGE[name.text]}", name)
        return term

    def _call(self, head: Term, name: Token, arguments: Arguments) -> Term:
        meaning = meaning_of(head)
        fits = any(may_fit(clause, arguments.groups) for clause in meaning.clauses)
        if arguments.layout != meaning.layout.strip(UNDERSTOOD) or not fits:
            raise self.error(f"write {plain_head(head, meaning.clauses[-1])}", name)
        around = [[self._scope.leaf(v.name, is_list=v.op == "list")] for v in understood(head)]
        return self._unfolds(Term("call", (head, *map(items, [*arguments.groups, *around]))), name)

    def _mean(self, name: Token) -> Term:
        self._tokens.pop()
        value = self.expression()
        self.expect("]", '"]"')
        if not value.is_random and not self._defining:
            raise self.error("there is no bet in this mean; give one, as in fair(w, -1, 1)", name)
        return Term("E", (value,))

    def _opens_sum(self) -> bool:
        depth, before = 0, ""
        for token in reversed(self._tokens):
            depth += (token.kind in ("(", "[")) - (token.kind in (")", "]"))
            if not depth or (depth == 1 and token.text == "for" and before in _ENDS):
                return depth > 0
            before = token.kind
        return False

    def _sum(self) -> Term:
        """`sum(BODY for y in ITEMS leaving r...)`"""
        start = self._tokens.pop()
        body = self.expression()
        wanted = "as in sum(y*product(r...) for y in z... leaving r...)"
        member = self.take_word("for") and self.take("name")
        if not (member and self.take_word("in")):
            raise self.error(f"name a member and its list, {wanted}")
        if member.text in self._scope.definitions:
            raise self.error(f"{member.text} is defined; give the member another name", member)
        members = [self._item()]
        while self.take(","):
            members.append(self._item())
        left = self._list(",") if self.take_word("leaving") else Term("list", name="")
        if left is None:
            raise self.error(f"name the list of the others, {wanted}")
        self.expect(")", f'")", {wanted}')
        one, others = Term("member", name=member.text), Term("others", name=left.name)
        inside = substitute(body, {self._scope.leaf(member.text): one, left: items([others])})
        return self._unfolds(Term("each", (inside, one, others, items(members))), start)

    # Sequences

    def arguments(self) -> Arguments:
        """`(a, b, [c, z...])`: loose items in a row are one group, and each bracket is another."""
        self.expect("(", '"("')
        layout, groups = "", list[list[Term]]()
        commas: list[tuple[Token, Token, Token]] = []
        while not self.take(")"):
            if groups and self.take("|"):
                layout, groups = layout + AFTER_BAR, [*groups, []]
            elif groups:
                self._comma(commas, '"," or ")"')
            if self.next.kind == "[":
                layout, groups = layout + BRACKETED, [*groups, self.bracket_items()]
                commas.clear()
            elif layout.endswith((LOOSE, AFTER_BAR)):
                groups[-1].append(self._item())
            else:
                layout, groups = layout + LOOSE, [*groups, [self._item()]]
        self._check_commas(commas)
        return Arguments(layout or LOOSE, groups or [[]])

    def bracket_items(self) -> list[Term]:
        self.expect("[", '"["')
        found: list[Term] = []
        commas: list[tuple[Token, Token, Token]] = []
        while not self.take("]"):
            if found:
                self._comma(commas, '"," or "]"')
            found.append(self._item())
        self._check_commas(commas)
        return found

    def _comma(self, commas: list[tuple[Token, Token, Token]], wanted: str) -> None:
        comma = self.take(";") or self.expect(",", wanted)
        before = re.search(r"[\w.]*$", self._source.text[: comma.position][-20:])
        commas.append((Token("", before[0] if before else "", 0), comma, self.next))

    def _check_commas(self, commas: list[tuple[Token, Token, Token]]) -> None:
        """Among `, ` a comma with no space may group thousands, or be a decimal comma."""
        spaced = [after.position > comma.position + 1 for _, comma, after in commas]
        for (before, comma, after), is_spaced in zip(commas, spaced, strict=True):
            pair = f"{before.text}{comma.text}{after.text}"
            if is_spaced or not re.fullmatch(r"[0-9]+,[0-9][0-9.]*", pair):
                continue
            is_grouped = re.fullmatch(r"[1-9][0-9]?,[0-9]{3}", pair) and self._has_spaced_list
            if any(spaced) or is_grouped or re.search(",0[0-9]", pair):
                complaint = f"{quoted(pair)} may be one number or two; write no comma in a number"
                self._doubt(f"{complaint}, and a space after each comma between numbers", comma)
        self._has_spaced_list |= any(spaced)

    def _item(self) -> Term:
        return self._list(",") or self.expression()

    def _list(self, separator: str, *, dotted: bool = True) -> Term | None:
        """`z...`, or `z1, ..., zk` with this separator."""
        name = self.next
        if name.kind != "name":
            return None
        if dotted and self._peek(1) == "...":
            del self._tokens[-2:]
            return self._list_named(name, name.text)
        if [self._peek(i) for i in range(1, 5)] != [separator, "...", separator, "name"]:
            return None
        last = self._tokens[-5]
        ends = re.fullmatch(r"(\w+?)(_?)1 \1\2([a-zA-Z])", f"{name.text} {last.text}")
        if not ends:
            raise self.error("write a list as z..., or from z1 to zk with a letter for k", name)
        if self._scope.lengths.setdefault(ends[3], ends[1]) != ends[1]:
            twin = self._scope.lengths[ends[3]]
            complaint = f"two lists end at {ends[3]}; if they are equally long, use another letter"
            raise self.error(f"{complaint} and give len({twin}...) = len({ends[1]}...)", last)
        del self._tokens[-5:]
        return self._list_named(name, ends[1])

    def _list_named(self, token: Token, name: str) -> Term:
        if doubt := self._scope.doubt_about(token):
            self._doubt(doubt, token)
        return self._scope.leaf(name, is_list=True)

    # Limits and doubts

    def _peek(self, ahead: int) -> str:
        return self._tokens[max(-1 - ahead, -len(self._tokens))].kind

    def _is_built_in(self, name: Token) -> bool:
        return name.text not in self._scope.definitions and name.text != self._defining

    def _doubt(self, complaint: str, at: Token) -> None:
        if self._scope.warnings is None:
            raise self.error(complaint, at)
        self._scope.warnings.append(str(self.error(complaint, at)).partition("\n")[0])

    def _unfolds(self, term: Term, at: Token) -> Term:
        try:
            limits.unfolded_degree(term, self._degrees)
        except limits.BlowsUp as error:
            raise self.error(str(error), at, LimitError) from None
        return term

    def _checked(self, term: Term, at: Token) -> Term:
        if complaint := limits.excess(term, fold(term, limits.size_of, done=self._sizes)):
            raise self.error(complaint, at, LimitError)
        return term


# Before and after a comma between conditions, as in a > 1,500 > b and a > 0,5 > b.
_COMMA_IN_NUMBER = re.compile(r"\b[1-9][0-9]{0,2}\0,[0-9]{3}\b| [0-9]+\0,0*[1-9][0-9]* ")
_ENDS = ("name", "number", ")", "]")


def _all_of(relations: list[Relation]) -> Term:
    return _joined("and", [r.left if is_formula(r) else truth(r) for r in relations])


def _joined(word: str, truths: list[Term]) -> Term:
    return reduce(lambda one, other: Term(word, (one, other)), truths)


def _in_words(error: KernelError) -> str:
    """The kernel refuses two things that the grammar allows."""
    if "derivative" in str(error):
        return (
            "this derivative cannot be taken. diff takes rational functions, p, q, g and equity, "
            "and a definition that holds a derivative in x can only be called at x"
        )
    return "a mean cannot be about the member of a sum around it; write E[sum(...)]"
