"""Signs as plain text. What could be read in two ways is refused with both."""

import re
from collections.abc import Callable

from icmsym.base.errors import InputError, LimitError, quoted, shortened
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP
from icmsym.proof.language.notation import ATOM, POWER, PRODUCT, SUM

from . import calls
from . import vocabulary as v
from .cursor import Cursor, two_readings
from .layout import Gap, Sign, written
from .numerals import number, power
from .runs import Item, Piece, folded, members
from .symbols import Index, Scope, Symbol, subscript_text

_ENDS_A_FACTOR = {"", ",", ";", v.MID, *v.OPERATORS, *v.COMPARISONS, *v.CLOSING}
_GROUPS = ("(", "[", r"\{")
_DIFFERENTIALS = ("d", v.UPRIGHT_D, r"\partial")
_FUNCTION_LETTERS = {*"fghFGH", r"\phi", r"\varphi", r"\psi"}
# Words that are more likely to have lost their backslash than to be products.
_BARE_WORDS = {"sqrt", "frac", "min", "max", "equity", "cdot", *v.TRANSCENDENTAL} - {"ln"}


def expression(signs: list[Sign], at: Sign, scope: Scope, depth: int = 0) -> Piece:
    """The whole of the signs. `at` is blamed if there are none. Dots may stand alone."""
    reader = _Reader(signs, at, scope, depth)
    piece = reader.sum()
    if reader.signs.next.text:
        raise reader.signs.unexpected()
    return piece


def value(piece: Piece) -> Piece:
    if piece.text == v.DOTS:
        raise piece.at.error("these dots are not read; write out what they stand for")
    return piece


class _Reader:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, signs: list[Sign], at: Sign, scope: Scope, depth: int) -> None:
        self.signs, self._scope, self._depth = Cursor(signs, at), scope, depth
        self._in_bars = False
        self._bar_may_open = False

    def sum(self) -> Piece:
        start = self.signs.take("+", "-")
        items: list[Item] = [(start.text if start else "+", self._product())]
        while sign := self.signs.take("+", "-"):
            items.append((sign.text, self._signed(self._product)))
        if len(items) == 1 and not start:
            return items[0][1]
        (lead, first), *others = folded(items, self._scope, "sum")
        if lead == "-":
            first = Piece(f"-{first.within(POWER)}", SUM, start or first.at)
        rest = "".join(f" {op} {piece.within(PRODUCT)}" for op, piece in others)
        return Piece(first.text + rest, SUM if others else first.level, first.at)

    def _signed(self, operand: Callable[[], Piece]) -> Piece:
        sign = self.signs.take("+", "-")
        if sign is None:
            return operand()
        piece = value(operand())
        text = f"-{piece.within(POWER)}"
        return Piece(text, SUM, sign) if sign.text == "-" else piece

    def _product(self) -> Piece:
        items: list[Item] = [("*", self._factor())]
        while True:
            if sign := self.signs.take("*", "/"):
                items.append((sign.text, self._signed(self._factor)))
            elif self._factor_follows():
                items.append(("*", self._adjacent(items)))
            else:
                break
        return (
            items[0][1] if len(items) == 1 else _multiplied(folded(items, self._scope, "product"))
        )

    def _factor_follows(self) -> bool:
        text = self.signs.next.text
        return text not in _ENDS_A_FACTOR and not (text == "|" and self._in_bars)

    def _adjacent(self, items: list[Item]) -> Piece:
        """A factor with no sign before it."""
        (op, last), before, start = items[-1], self.signs.previous, self.signs.next
        if start.text == "." or (start.text == "|" and self._bar_may_open and before.text != "|"):
            raise self.signs.unexpected()
        piece = self._factor()
        if op == "/":
            top, bottom = _multiplied(items[:-1]).within(PRODUCT), last.within(POWER)
            factor = piece.within(POWER)
            raise two_readings(start, f"{top}/({bottom}*{factor})", f"({top}/{bottom})*{factor}")
        is_mixed = start.text == r"\frac" and re.fullmatch(r"\d+/\d+", piece.text)
        if is_mixed and before.text.isdecimal():
            raise two_readings(start, f"{last.text} + {piece.text}", f"{last.text}*({piece.text})")
        if start.text.isdecimal() and before.text in v.LETTERS and start.gap < Gap.PRINTED:
            raise two_readings(start, f"{last.text}*{piece.text}", f"{last.text}_{piece.text}")
        return piece

    def _factor(self) -> Piece:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.signs.next.error(TOO_DEEP, LimitError)
        start = self.signs.next
        if start.text in v.LETTERS or start.text in v.ACCENTS or start.text == v.WORD:
            piece = self._named()
        elif start.text == r"\frac":
            piece = self._fraction(self.signs.pop())
        elif start.text in (r"\sum", r"\prod"):
            piece = self._over_a_list(self.signs.pop())
        elif self.signs.take(v.DOTS):
            piece = Piece(v.DOTS, ATOM, start)
        else:
            piece = self._raised(self._atom())
        self._depth -= 1
        return piece

    def _raised(self, base: Piece, script: Sign | None = None) -> Piece:
        script = script or self.signs.take("^")
        if script is None:
            return base
        if script.parts[0][0].text in ("(", "["):
            raise script.error(
                "a bracket as a superscript may be an index or a derivative; "
                "put a power in braces, as in x^{3}"
            )
        if [sign.text for sign in script.parts[0]] in (["-"], ["+"]):
            raise script.error("only the sign is raised here; write a power in braces, as x^{-1}")
        return power(base, self._part(script))

    def _part(self, sign: Sign, n: int = 0) -> Piece:
        return value(expression(sign.parts[n], sign, self._scope, self._depth))

    def _atom(self) -> Piece:
        start = self.signs.next
        if start.text.isdecimal() or start.text in (".", r"\$"):
            return number(self.signs)
        if start.text in _GROUPS:
            return self._grouped()
        if start.text in ("|", v.LEFT_BAR):
            return self._absolute()
        if self.signs.take(r"\sqrt"):
            if [sign.text for sign in start.parts[0]] in (["("], ["["]):
                raise start.error("this root covers only the bracket itself; write \\sqrt{...}")
            return Piece(f"sqrt({self._part(start).text})", ATOM, start)
        if self.signs.take(r"\min", r"\max", v.MEAN):
            if self.signs.next.text not in _GROUPS:
                raise start.error(f"{start.text} is read only before a bracket")
            if start.text == v.MEAN:
                return Piece(f"E[{self._grouped().text}]", ATOM, start)
            return calls.call(start.text[1:], self._listed(), start)
        raise self.signs.unexpected()

    def _listed(
        self, item: Callable[[], Piece] | None = None, behind: list[Piece] | None = None
    ) -> list[Piece]:
        """What a pair of brackets holds. What follows a \\mid is added to `behind`."""
        opening, outside = self.signs.pop(), (self._in_bars, self._bar_may_open)
        self._in_bars = self._bar_may_open = False
        item, closing = item or self.sum, v.BRACKETS[opening.text]
        items: list[Item] = [] if self.signs.next.text == closing else [(",", item())]
        while self.signs.take(",", ";"):
            items.append((",", item()))
        if behind is not None and self.signs.take(v.MID):
            later: list[Item] = [(",", item())]
            while self.signs.take(","):
                later.append((",", item()))
            behind += (piece for _, piece in folded(later, self._scope))
        if not self.signs.take(closing):
            if self.signs.next.text in ("", *v.CLOSING):
                raise opening.error(f"the bracket {written([opening]).strip()} is not closed")
            raise self.signs.unexpected()
        self._in_bars, self._bar_may_open = outside
        return [piece for _, piece in folded(items, self._scope)]

    def _grouped(self) -> Piece:
        opening = self.signs.next
        inner = self._listed()
        if len(inner) != 1 or inner[0].length:
            raise opening.error("this bracket must hold one expression, as it follows no function")
        return inner[0]._replace(at=opening, symbol=None)

    def _absolute(self) -> Piece:
        opening = self.signs.next
        if opening.text == v.LEFT_BAR:
            return Piece(f"abs({self._grouped().text})", ATOM, opening)
        self.signs.pop()
        outside, self._in_bars = self._in_bars, True
        inner = value(self.sum())
        if not self.signs.take("|"):
            raise opening.error("this bar is not closed; write \\left| and \\right|")
        self._in_bars = outside
        # With a factor on both sides, the bar may as well open an inner pair.
        self._bar_may_open |= self.signs.next.text not in {*_ENDS_A_FACTOR, "|", "^"}
        return Piece(f"abs({inner.text})", ATOM, opening)

    def _fraction(self, sign: Sign) -> Piece:
        if derivative := self._derivative(sign):
            return derivative
        top, bottom = self._part(sign, 0), self._part(sign, 1)
        piece = Piece(f"{top.within(PRODUCT)}/{bottom.within(POWER)}", PRODUCT, sign)
        if script := self.signs.take("^"):
            upper = f"{self._raised(top, script).text}/{bottom.within(POWER)}"
            raise two_readings(script, self._raised(piece, script).text, upper)
        return piece

    def _derivative(self, sign: Sign) -> Piece | None:
        top, bottom = (_Reader(part, sign, self._scope, self._depth) for part in sign.parts)
        d = top.signs.take(*_DIFFERENTIALS)
        if d is None or not (steps := bottom._differentials(d.text)):
            return None
        order = top.signs.take("^")
        if (self._part(order).text if order else "1") != str(sum(n for _, n in steps)):
            raise sign.error("the orders above and below this derivative's line differ")
        if top.signs.next.text not in ("", *_GROUPS) or (d.text == "d" and self._stands("d")):
            raise sign.error(
                f"{quoted(written([sign]).strip())} may be a derivative or a quotient of products; "
                "write \\frac{\\partial}{\\partial x}(...) around a formula, or d \\cdot x"
            )
        source = top if top.signs.next.text else self
        operand = value(source._factor())
        if source is self and re.fullmatch(r"[\d.]+", operand.text) and self._factor_follows():
            operand = _multiplied([("*", operand), ("*", value(self._factor()))])
        if top.signs.next.text:
            raise top.signs.unexpected()
        whole = "{}"
        for name, n in reversed(steps):
            whole = f"diff({whole}, {name}{f', {n}' * (n > 1)})"
        if source is self:
            self._end_of_reach(whole, operand)
        return Piece(whole.format(operand.text), ATOM, sign)

    def _differentials(self, d: str) -> list[tuple[str, int]]:
        """The variables and orders of a denominator such as dx^2; none if it is anything else."""
        steps = []
        while self.signs.take(d) and self.signs.next.text in {*v.LETTERS, *v.ACCENTS, v.WORD}:
            start = self.signs.next
            symbol, script = self._symbol()
            order = self._part(script).text if script else "1"
            if not re.fullmatch("[1-9][0-9]{0,5}", order):
                return []
            steps.append((self._scope.variable(symbol, start), int(order)))
            if not self.signs.next.text:
                return steps
        return []

    def _end_of_reach(self, template: str, operand: Piece) -> None:
        """Nothing says how far into a product a derivative or a large operator reaches."""
        start = self.signs.next
        if self.signs.take("*", "/") or self._factor_follows():
            more = "/" if start.text == "/" else "*"
            more += self._signed(self._factor).within(POWER)
            inside = template.format(operand.within(PRODUCT) + more)
            raise two_readings(start, inside, template.format(operand.text) + more)

    def _over_a_list(self, sign: Sign) -> Piece:
        scripts = {s.text: s for _ in "_^" if (s := self.signs.take("_", "^"))}
        lower = written(scripts["_"].parts[0]).replace(" ", "") if "_" in scripts else ""
        start = re.fullmatch("([a-z])=([0-9]{1,6})", lower)
        if start and "^" in scripts and self.signs.next.text in v.LETTERS:
            last = Symbol("", subscript=subscript_text(scripts["^"])).position
            symbol, script = self._symbol()
            if last and not script and symbol.subscript == start[1]:
                op, function = ("+", "sum") if sign.text == r"\sum" else ("*", "product")
                found = members(symbol.stem, Index("", int(start[2])), last, sign, self._scope)
                texts = [f"{function}({m.text})" if m.length else m.text for m in found]
                self._end_of_reach(function + "({})", Piece(str(symbol), ATOM, sign))
                level = ATOM if len(texts) == 1 else SUM if op == "+" else PRODUCT
                return Piece((" + " if op == "+" else op).join(texts), level, sign)
        raise sign.error(f"{sign.text} is read only as {sign.text}_{{i=1}}^k z_i; write it out")

    def _symbol(self) -> tuple[Symbol, Sign | None]:
        """A letter with all that makes it another variable, and its power if it has one."""
        start = self.signs.pop()
        if start.text in v.ACCENTS:
            inner = _Reader(start.parts[0], start, self._scope, self._depth)
            is_symbol = inner.signs.next.text in {*v.LETTERS, *v.ACCENTS, v.WORD}
            symbol, script = inner._symbol() if is_symbol else (Symbol(""), start)
            if script or inner.signs.next.text:
                raise start.error(f"{start.text} is read only over one letter")
            symbol = symbol._replace(marks=(*symbol.marks, v.ACCENTS[start.text]))
        else:
            symbol, script = Symbol(start.words or start.text), None
        while sign := self.signs.take("_", "^", "'"):
            if (sign.text == "_" and symbol.subscript) or (sign.text != "_" and script):
                raise sign.error("a second script is not read; add brackets")
            if sign.text == "_":
                symbol = symbol._replace(subscript=subscript_text(sign))
            elif sign.text == "'":
                symbol = symbol._replace(primes=symbol.primes + 1)
            elif [s.text for s in sign.parts[0]] in (["*"], [r"\star"]):
                symbol = symbol._replace(marks=(*symbol.marks, "star"))
            else:
                script = sign
        if symbol == Symbol(r"\pi") or (start.text == v.WORD and symbol.base in ("e", "i")):
            raise start.error(f"{written([start]).strip()} is not read: it is no rational number")
        return symbol, script

    def _stands(self, name: str) -> bool:
        return self._scope.is_settled and name in self._scope.standing

    def _named(self) -> Piece:
        start, scope, after_dots = self.signs.next, self._scope, self.signs.previous.text == v.DOTS
        self._refuse_a_bare_word()
        symbol, script = self._symbol()
        name, opening = scope.name(symbol, start), self.signs.next
        is_function = name in scope.functions or (start.text == v.WORD and name in calls.BUILT_IN)
        if opening.text in _GROUPS and is_function:
            if script:
                raise script.error(f"put the power after the bracket, as in {name}(x)^2")
            return self._raised(calls.call(name, self._arguments(name), start))
        variable = Piece(scope.variable(symbol, start), ATOM, start, symbol)
        is_spaced = opening.gap == Gap.PRINTED and not self.signs.bracket_holds_a_list()
        if opening.text not in _GROUPS or is_spaced or after_dots:
            scope.standing.add(name)
            return self._raised(variable, script) if script else variable
        if script:
            if symbol.base not in _FUNCTION_LETTERS and not self.signs.bracket_holds_one_sign():
                scope.standing.add(name)
            elif scope.is_settled and name not in scope.standing:
                raise self._undefined(name, start, "(...)")
            return self._raised(variable, script)
        if self._stands(name) and not self.signs.bracket_holds_a_list():
            if name == "E" and opening.text == "[":
                raise two_readings(start, "E*(...)", "the mean E[...]")
            return variable
        return self._raised(self._applied(symbol, name, start))

    def _applied(self, symbol: Symbol, name: str, start: Sign) -> Piece:
        """A symbol before a bracket, which is not known to be a variable."""
        if name == "E" and self.signs.next.text == "[":
            return Piece(f"E[{self._grouped().text}]", ATOM, start)
        behind: list[Piece] = []
        arguments = self._listed(behind=behind if symbol.base == "q" else None)
        if not self._scope.is_settled and len(arguments) == 1 and not arguments[0].length:
            return Piece(name, ATOM, start)
        if found := calls.of_the_paper(symbol, arguments, start, self._scope):
            return calls.followed_by(found, behind)
        raise self._undefined(name, start, f"({', '.join(piece.text for piece in arguments)})")

    def _undefined(self, name: str, at: Sign, bracket: str) -> InputError:
        name, bracket = shortened(name, 40), shortened(bracket, 40)
        return at.error(
            f"this may be the product {name}*{bracket} or a function {name}{bracket}, which is "
            "not defined; write \\cdot for a product"
        )

    def _arguments(self, name: str) -> list[Piece]:
        if name not in ("icm", "equity") or name in self._scope.functions:
            return self._listed()
        start = self.signs.previous
        self.signs.bracket_the_groups()

        def table() -> Piece:
            if self.signs.next.text not in _GROUPS:
                raise start.error(f"write {name}([stacks], [prizes]) or {name}(stacks; prizes)")
            return Piece(f"[{', '.join(piece.text for piece in self._listed())}]", ATOM, start)

        return self._listed(table)

    def _refuse_a_bare_word(self) -> None:
        """TeX sets `pot` as p times o times t."""
        word, after = self.signs.bare_word()
        is_called = after in _GROUPS and word in {"ln", *calls.BUILT_IN, *self._scope.functions}
        if len(word) > 1 and (is_called or word in _BARE_WORDS or word in self._scope.names):
            raise self.signs.next.error(
                f"{quoted(word)} may be a name or the product {shortened('*'.join(word), 40)}; "
                "write a name as \\operatorname{name}, or a product with \\cdot"
            )


def _multiplied(items: list[Item]) -> Piece:
    (_, first), *others = items
    if not others:
        return first._replace(symbol=None, length=None)
    rest = "".join(op + piece.within(POWER) for op, piece in others)
    return Piece(first.within(PRODUCT) + rest, PRODUCT, first.at)
