"""Derivatives, and the bars that give them a point."""

from dataclasses import replace

from icmsym.base.errors import quoted
from icmsym.proof.language.syntax import Node, row

from . import vocabulary as v
from .arithmetic import multiplied
from .calls import Calls
from .layout import Sign, shown
from .letters import SYMBOLS
from .numerals import integer, notation
from .symbols import constant, free_symbols

DIFFERENTIALS = ("d", v.UPRIGHT_D, r"\partial")


class Derivatives(Calls):
    def _operand(self) -> Node | None:
        sign = self.signs.next
        if sign.text == r"\frac":
            return self._derivative(sign)
        if self.is_lenient and sign.text == r"\partial" and self.signs.ahead(2).text == "/":
            d, function, _, *below = (self.signs.pop() for _ in range(5))
            self.signs.position -= 1
            return self._derivative(replace(sign, parts=([d, function], below)))
        return super()._operand()

    def _derivative(self, sign: Sign) -> Node | None:
        if not is_derivative(sign):
            return None
        top, bottom = (self.reader(part, sign) for part in sign.parts)
        d = top.signs.pop()
        if not (steps := bottom._differentials(d.text)):
            return None if d.text == "d" else self._unknown_derivative(sign)
        self.signs.pop()
        order = top.signs.take("^")
        if (constant(self.part(order)) if order else 1) != sum(n for _, n in steps):
            raise sign.error("the orders above and below this derivative's line differ")
        is_above, is_bracket = bool(top.signs.next.text), top.signs.next.text in v.GROUPS
        operand = top.whole() if is_above else self._differentiated()
        if not self.is_lenient and self.symbols.is_settled:
            name = self.symbols.name(operand) if operand.op == "symbol" else ""
            is_smooth = self.symbols.is_function(name) or name in self.symbols.context.layouts
            is_formula = steps[0][0] in free_symbols(operand) and (
                d.text != "d" or operand.op == "applied"
            )
            is_doubtful = is_above and not (is_bracket or is_smooth or is_formula)
            if is_doubtful or (d.text == "d" and self.symbols.stands("d")):
                raise sign.error(
                    f"{quoted(shown([sign]).strip())} may be a derivative or a quotient; "
                    "write \\frac{\\partial}{\\partial x}(...) around a formula, or d \\cdot x"
                )

        def derivative(node: Node) -> Node:
            for name, n in reversed(steps):
                node = notation("diff", sign, node, name, *[integer(n, sign)] * (n > 1))
            return node

        start = self.signs.next
        if (
            not is_above
            and (self.signs.take("*", "/") or self.factor_follows())
            and start.text != "|"
        ):
            more = [("/" if start.text == "/" else "*", self._signed(self.factor))]
            raise self.either(
                start, derivative(row("*", operand, more)), row("*", derivative(operand), more)
            )
        return derivative(operand)

    def _unknown_derivative(self, sign: Sign) -> Node:
        """Such as one of order n."""
        if not self.is_lenient:
            raise sign.error(
                "a derivative is read only of a letter, and with a number as its order"
            )
        start = self.signs.position
        self.signs.pop()
        if all(inner.text == "^" for inner in sign.parts[0][1:]):
            self._differentiated()
        return self.unknown_since(start)

    def _differentiated(self) -> Node:
        """Nothing says how far into a product a derivative reaches, so that must not matter."""
        items = [("*", self.value(self.factor()))]
        while self.is_lenient or (len(items) == 1 and items[0][1].op == "number"):
            if self.signs.next.text == "|" and self.signs.ahead(1).text == "_":
                break
            sign = self.signs.take("*", "/") if self.is_lenient else None
            if not (sign or self.factor_follows()):
                break
            items.append((sign.text if sign else "*", self.value(self.factor())))
        return multiplied(items)

    def _differentials(self, d: str) -> list[tuple[Node, int]]:
        """The variables and orders of a denominator such as dx^2; none if it is anything else."""
        steps = []
        while self.signs.take(d) and self.signs.next.text in SYMBOLS:
            symbol, script = self.symbol()
            order = constant(self.part(script)) if script else 1
            if order is None or not 0 < order < 100:
                return []
            steps.append((symbol, order))
            if not self.signs.next.text:
                return steps
        return []

    def _evaluated(self, body: Node, at: Sign) -> Node:
        name, points = None, []
        for _, script in sorted(self.signs.scripts().items()):
            reader = self.reader(script.parts[0], script)
            if any(sign.text == "=" for sign in script.parts[0]):
                name = reader.bound_symbol()
                reader.signs.take("=")
            points.append(reader.whole())
        is_slope = (body.op, body.text) == ("notation", "diff") and body.args[1] == name
        if name and is_slope and len(points) == 1:
            function, _, *order = body.args
            for point in [name] * ((constant(order[0]) or 1) - 1 if order else 0) + points:
                function = Node("bind", at, (name, Node("at", at, (point,)), function), "diff")
            return function
        letters = {*free_symbols(body)}
        if name is None and len(points) == 2:
            name = letters.pop() if len(letters) == 1 else self.symbols.integrated
        if name is None or not self.is_lenient:
            raise at.error(
                "a bar is read only on a derivative, as in \\left.\\frac{d}{dx}(...)\\right|_{x=a}"
            )
        upper, *lower = (
            Node("bind", at, (name, Node("at", at, (p,)), body), "evaluate") for p in points
        )
        return row("+", upper, [("-", value) for value in lower])


def is_derivative(fraction: Sign) -> bool:
    top, bottom = fraction.parts
    return bool(top and bottom) and top[0].text == bottom[0].text in DIFFERENTIALS
