"""Signs as sums, products, powers and brackets. What has two readings is refused with both."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Self

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP
from icmsym.proof.language.syntax import Node, row

from . import vocabulary as v
from .cursor import Cursor, two_readings
from .layout import Gap, Sign, shown
from .numerals import integer, negated, notation, number, power, quotient
from .runs import DOTS, Item, folded, unread_dots
from .symbols import Symbols, combined, constant, free_symbols
from .unknowns import unknown

ENDS_A_FACTOR = {
    "", ",", ";", ":", v.MID, v.AND, *v.OPERATORS, *v.RELATIONS, *v.CLOSING, *v.LOGIC,
}  # fmt: skip
_ROUNDING = (v.LEFT_BAR, r"\lfloor", r"\lceil")


class Arithmetic(ABC):
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, signs: list[Sign], at: Sign, symbols: Symbols, depth: int = 0) -> None:
        self.signs, self.symbols, self._depth = Cursor(signs, at), symbols, depth
        self.is_lenient = symbols.context.is_lenient
        self._in_bars = False
        self._bar_may_open = False
        # The large operators by where their bodies end, the innermost first.
        self._reaching: dict[int, list[Node]] = {}

    @abstractmethod
    def _operand(self) -> Node | None:
        """A factor that starts with a symbol or an operator, if one does."""

    @abstractmethod
    def _subscripted(self, opening: Sign, items: list[Node]) -> Node:
        """A bracket that has been read, and the subscript that follows it."""

    @abstractmethod
    def _evaluated(self, body: Node, at: Sign) -> Node:
        """What stands before a bar, and the scripts that follow the bar."""

    def reader(self, signs: list[Sign], at: Sign) -> Self:
        return type(self)(signs, at, self.symbols, self._depth + 1)

    def whole(self) -> Node:
        node = self.value(self.sum())
        self.signs.finish()
        return node

    def part(self, sign: Sign, n: int = 0) -> Node:
        return self.reader(sign.parts[n], sign).whole()

    def value(self, node: Node) -> Node:
        if node.op == DOTS:
            raise unread_dots(node.at)
        return node

    def unknown_since(self, position: int) -> Node:
        return unknown(self.signs.since(position), self.symbols)

    def either(self, at: Sign, first: Node, second: Node) -> InputError:
        return two_readings(at, self.symbols.shown(first), self.symbols.shown(second))

    # Sums and products

    def sum(self) -> Node:
        start, lead = self.signs.position, self.signs.take("+", "-")
        items: list[Item] = [(lead.text if lead else "+", self.product())]
        # The operators that end a term, by their letters, and the place of that term.
        reaching: dict[Node, tuple[Node, int]] = {}
        while sign := self.signs.take("+", "-"):
            for binder in self._reaching.pop(self.signs.position - 1, ()):
                reaching[binder.args[0]] = binder, len(items) - 1
            items.append((sign.text, self._signed(self.product)))
            is_own = items[-1][1].text.startswith((r"\sum", r"\prod"))  # An unknown one.
            letters = {*free_symbols(items[-1][1])} if reaching and not is_own else ()
            if letter := next((one for one in reaching if one in letters), None):
                self._take_in(items, *reaching[letter])
                reaching.clear()
        if len(items) == 1 and not lead:
            return items[0][1]
        (op, first), *others = self._folded(items, "sum", start)
        return row(
            "+", replace(negated(first), at=lead or first.at) if op == "-" else first, others
        )

    def _take_in(self, items: list[Item], binder: Node, place: int) -> None:
        """The last term has the letter that an operator in the term at `place` binds."""
        (joint, term), *later = items[place:]
        name, domain, body = binder.args
        wider = replace(binder, args=(name, domain, row("+", body, later)))
        if not self.is_lenient or binder not in term.walk():  # It may have been written out.
            raise self.either(self.signs.previous, wider, row("+", binder, later))
        items[place:] = [(joint, term.rewritten(lambda node: wider if node == binder else node))]
        self._reaching[self.signs.position] = [wider]

    def _folded(self, items: list[Item], word: str, start: int) -> list[Item]:
        try:
            return folded(items, word, self.symbols)
        except InputError:
            if not self.is_lenient or word == "list":
                raise
            return [("+" if word == "sum" else "*", self.unknown_since(start))]

    def _signed(self, operand: Callable[[], Node]) -> Node:
        if (sign := self.signs.take("+", "-")) is None:
            return operand()
        node = self.value(operand())
        return Node("neg", sign, (node,)) if sign.text == "-" else node

    def product(self) -> Node:
        return multiplied(self.factors())

    def factors(self) -> list[Item]:
        start = self.signs.position
        items: list[Item] = [("*", self.factor())]
        while True:
            if sign := self.signs.take("*", "/"):
                items.append((sign.text, self._signed(self.factor)))
            elif self.signs.next.text == "|" and self.signs.ahead(1).text == "_":
                body = multiplied(self._folded(items, "product", start))
                items = [("*", self._evaluated(body, self.signs.pop()))]
            elif self.factor_follows():
                items.append(self._adjacent(items))
            else:
                return items if len(items) == 1 else self._folded(items, "product", start)

    def factor_follows(self) -> bool:
        sign = self.signs.next
        if sign.text == v.TEXT:
            return self.is_lenient and sign.words.isidentifier()
        return sign.text not in ENDS_A_FACTOR and not (sign.text == "|" and self._in_bars)

    def _adjacent(self, items: list[Item]) -> Item:
        """A factor with no sign before it."""
        (op, last), before, start = items[-1], self.signs.previous, self.signs.next
        if start.text == "." or (start.text == "|" and self._bar_may_open and before.text != "|"):
            raise self.signs.unexpected()
        node = self.factor()
        if op == "/":
            # 1/2x may be half of x even to a lenient reader.
            is_number = last.op == "number" and items[-2][1].op == "number"
            if self.is_lenient and not is_number and start.gap < Gap.PRINTED and node.op != "bind":
                return "/", node
            below = multiplied([*items[:-1], ("/", row("*", last, [("*", node)]))])
            one, other = self.symbols.shown(below), self.symbols.shown(multiplied(items))
            raise two_readings(start, one, f"({other})*{self._in_product(node)}")
        is_mixed = start.text == r"\frac" and all(constant(part) for part in node.args)
        if is_mixed and before.text.isdecimal() and node.op == "*":
            raise self.either(start, row("+", last, [("+", node)]), row("*", last, [("*", node)]))
        is_close = start.text.isdecimal() and before.text in v.LETTERS and start.gap < Gap.PRINTED
        if is_close and not (self.is_lenient and node.op == "^"):
            one, other = self.symbols.shown(last), self.symbols.shown(node)
            raise two_readings(start, f"{one}*{other}", f"{one}_{other}")
        return "*", node

    def _in_product(self, node: Node) -> str:
        text = self.symbols.shown(node)
        return f"({text})" if node.op in ("+", "*", "neg") else text

    # Factors

    def factor(self) -> Node:
        self.symbols.spend(2, self.signs.next)
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.signs.next.error(TOO_DEEP, LimitError)
        if dots := self.signs.take(v.DOTS):
            node = Node(DOTS, dots)
        else:
            node = self._operand() or self.raised(self._atom())
        self._depth -= 1
        return node

    def raised(self, base: Node, script: Sign | None = None) -> Node:
        """With its factorial and its power."""
        if not script and (mark := self.signs.take("!")):
            if self.signs.next.text == "!":
                raise mark.error("a double factorial is not read")
            if self.signs.next.text == "=" and mark.gap and not self.signs.next.gap:
                raise mark.error("TeX prints != as a factorial and an equals sign; write \\ne")
            base = notation("factorial", base.at, base)
        script = script or self.signs.take("^")
        return power(base, self.exponent(script)) if script else base

    def exponent(self, script: Sign) -> Node:
        raised = Cursor(script.parts[0], script)
        is_bracket = raised.next.text in ("(", "[") and len(raised.bracket()) == len(
            script.parts[0]
        )
        if is_bracket and not raised.bracket_holds("+", "-", "/", "*"):
            raise script.error(
                "a bracket as a superscript may be an index or a derivative; "
                "put a power in braces, as in x^{3}"
            )
        if [sign.text for sign in script.parts[0]] in (["-"], ["+"]):
            raise script.error("only the sign is raised here; write a power in braces, as x^{-1}")
        return self.part(script)

    def _atom(self) -> Node:
        start = self.signs.next
        if start.text.isdecimal() or start.text in (".", r"\$"):
            return number(self.signs)
        if start.text in v.GROUPS:
            return self._bracket()
        if start.text in _ROUNDING:
            return self._rounded()
        if start.text == "|":
            return self._absolute()
        if self.signs.take(v.INFINITY):
            return Node("infinity", start)
        if self.signs.take(r"\sqrt"):
            return self._root(start)
        if self.signs.take(r"\binom"):
            if self.is_lenient and any(sign.text == "," for sign in start.parts[1]):
                return self._multinomial(start)
            return notation("binomial", start, self.part(start, 0), self.part(start, 1))
        if self.signs.take(r"\frac"):
            return self._fraction(start)
        if self.signs.take(v.EVALUATED):
            return self._evaluated(self.part(start), start)
        if self.is_lenient and self.signs.take(v.MATRIX, r"\emptyset", *v.SETS):
            return unknown([start], self.symbols)
        raise self.signs.unexpected()

    def _multinomial(self, sign: Sign) -> Node:
        """With parts that are seen to add up to the whole."""
        with suppress(InputError):
            reader = self.reader(sign.parts[1], sign)
            whole, parts = self.part(sign), reader.listed()
            reader.signs.finish()
            gap = combined((1, whole), *((-1, part) for part in parts))
            if gap is not None and not any(gap.values()):
                top, *below = (notation("factorial", sign, part) for part in (whole, *parts))
                return row("*", top, [("/", factor) for factor in below])
        return unknown([sign], self.symbols)

    def _root(self, sign: Sign) -> Node:
        if [inner.text for inner in sign.parts[0]] in (["("], ["["]):
            raise sign.error("this root covers only the bracket itself; write \\sqrt{...}")
        value = self.part(sign)
        degree = self.part(sign, 1) if sign.parts[1:] else integer(2, sign)
        if (n := constant(degree)) == 2:
            return notation("sqrt", sign, value)
        share = quotient(integer(1, sign), degree)
        root = Node("^", sign, (value, share))
        if n is None or n % 2 == 0 or self.is_lenient or value.op == "number":
            return root
        # A negative number has an odd root, though it has no such power.
        mirrored = negated(Node("^", sign, (negated(value), share)))
        return Node("if", sign, (root, row("chain", value, [(">=", integer(0, sign))]), mirrored))

    def _fraction(self, sign: Sign) -> Node:
        top, bottom = self.part(sign, 0), self.part(sign, 1)
        if self.signs.next.text == "^" and not self.is_lenient:
            script = self.signs.pop()
            upper = quotient(self.raised(top, script), bottom)
            raise self.either(script, self.raised(quotient(top, bottom), script), upper)
        return replace(quotient(top, bottom), at=sign)

    # Brackets

    def groups(self, item: Callable[[], Node] | None = None) -> list[tuple[str, list[Node]]]:
        """What a pair of brackets holds between its semicolons and bars, each with that sign."""
        opening, outside = self.signs.pop(), (self._in_bars, self._bar_may_open)
        self._in_bars = self._bar_may_open = False
        closing, mark, found = v.BRACKETS[opening.text], opening, []
        while True:
            found.append((mark.text, [] if self.signs.next.text == closing else self.listed(item)))
            if (sign := self.signs.take(";", v.MID)) is None:
                break
            mark = sign
        if not self.signs.take(closing):
            if self.signs.next.text in ("", *v.CLOSING):
                raise opening.error(f"the bracket {shown([opening]).strip()} is not closed")
            raise self.signs.unexpected()
        self._in_bars, self._bar_may_open = outside
        return found

    def listed(self, item: Callable[[], Node] | None = None) -> list[Node]:
        if self.signs.next.text == r"\emptyset" and not self.is_lenient:
            self.signs.pop()
            return []
        items = [(",", (item or self.sum)())]
        while self.signs.take(","):
            items.append((",", (item or self.sum)()))
        return [node for _, node in folded(items, "list", self.symbols)]

    def items(self) -> list[Node]:
        """What a pair of brackets holds, between commas or semicolons."""
        groups = self.groups()
        if any(mark == v.MID for mark, _ in groups):
            raise self.signs.previous.error("a bar in this bracket is not read")
        return [node for _, nodes in groups for node in nodes]

    def grouped(self) -> Node:
        opening = self.signs.next
        return self._single(opening, self.items())

    def _single(self, opening: Sign, items: list[Node]) -> Node:
        if len(items) != 1 or (items[0].op, items[0].text) == ("bind", "list"):
            raise opening.error("this bracket must hold one expression, as it follows no function")
        return items[0]

    def _bracket(self) -> Node:
        start, opening = self.signs.position, self.signs.next
        is_collection = self.signs.bracket_holds(",") or (
            opening.text == r"\{" and self.signs.bracket_holds(":", v.MID, *v.RELATIONS)
        )
        if self.is_lenient and is_collection:
            self.signs.skip_bracket()
            return self.unknown_since(start)
        items = self.items()
        if "_" in (self.signs.next.text, self.signs.next.text == "^" and self.signs.ahead(1).text):
            return self._subscripted(opening, items)
        return self._single(opening, items)

    def _rounded(self) -> Node:
        opening = self.signs.next
        value = self.grouped()
        if opening.text == r"\lceil":
            return negated(notation("floor", opening, negated(value)))
        return notation("abs" if opening.text == v.LEFT_BAR else "floor", opening, value)

    def _absolute(self) -> Node:
        opening = self.signs.pop()
        outside, self._in_bars = self._in_bars, True
        inner = self.value(self.sum())
        if not self.signs.take("|"):
            raise opening.error("this bar is not closed; write \\left| and \\right|")
        self._in_bars = outside
        # With a factor on both sides, the bar may as well open an inner pair.
        is_between = self.signs.next.text not in {*ENDS_A_FACTOR, "|", "^"}
        self._bar_may_open |= is_between and not self.is_lenient
        return notation("abs", opening, inner)


def multiplied(items: list[Item]) -> Node:
    return row("*", items[0][1], items[1:])
