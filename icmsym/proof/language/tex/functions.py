"""The functions that are written as commands, such as \\log, \\min and the mean."""

from dataclasses import replace
from itertools import groupby

from icmsym.proof.language.syntax import Node, row

from . import vocabulary as v
from .arithmetic import multiplied
from .layout import Gap, Sign, rows_of, texts_in
from .letters import Letters
from .numerals import notation, quotient
from .runs import Item

MOMENTS = {"var": "var", "Var": "var", "cov": "cov", "Cov": "cov"}
OF_A_FACTOR = {*v.LOGARITHMS, *v.NAMED, v.MEAN, r"\min", r"\max", r"\sum", r"\prod", r"\int"}


class Functions(Letters):
    def _function(self) -> Node:
        sign = self.signs.next
        if sign.text == v.CHANCE or (sign.text in v.NAMED and not self.is_lenient):
            raise self.signs.unexpected()
        self.signs.pop()
        if sign.text == v.MEAN:
            return self._moment("E", sign)
        if sign.text not in (r"\min", r"\max"):
            return self._of_a_factor(sign.text[1:].replace("ln", "log"), sign)
        if self.signs.next.text not in v.GROUPS:
            raise sign.error(f"{sign.text} is read only before a bracket")
        return self.raised(notation(sign.text[1:], sign, *self.items()))

    def _moment(self, word: str, at: Sign) -> Node:
        """The mean, the variance or the covariance."""
        name, opening = MOMENTS.get(word, word), self.signs.next
        if opening.text not in v.GROUPS:
            if not self.is_lenient:
                raise at.error("a mean is read only before a bracket")
            return notation(name, at, self._unbracketed(at))
        is_lone = len(self.signs.bracket()) == 3
        arguments = self.items() if name == "cov" else [self.grouped()]
        if opening.text == "[" or self.signs.next.text != "^" or name == "cov":
            return self.raised(notation(name, at, *arguments))
        script = self.signs.pop()
        outside = self.raised(notation(name, at, *arguments), script)
        inside = notation(name, at, self.raised(arguments[0], script))
        if not self.is_lenient:
            raise self.either(script, inside, outside)
        return outside if is_lone or name == "var" else inside

    def _of_a_factor(self, name: str, at: Sign) -> Node:
        r"""Such as \log, whose bracket may be left out."""
        if name == "det" and (found := self._determinant()):
            return found
        scripts = self.signs.scripts()
        is_bracketed = self.signs.next.text in v.GROUPS
        value = self.grouped() if is_bracketed else self._unbracketed(at)

        def of(argument: Node) -> Node:
            found = Node("notation" if name in ("log", "exp") else "call", at, (argument,), name)
            if "_" not in scripts:
                return found
            if name != "log":
                raise at.error(f"a subscript on {name} is not read")
            return quotient(found, replace(found, args=(self.part(scripts["_"]),)))

        if "^" in scripts:
            if self.exponent(scripts["^"]).op == "neg":
                raise at.error(f"this power of {name} may be its inverse; put it after a bracket")
            return self.raised(of(value), scripts["^"])
        if is_bracketed and self.signs.next.text in ("^", "!"):
            start = self.signs.position
            inside = of(self.raised(value))
            self.signs.position = start
            outside = self.raised(of(value))
            if not self.is_lenient and name != "exp":
                raise self.either(at, inside, outside)
            return outside if name == "exp" else inside
        return of(value)

    def _determinant(self) -> Node | None:
        """Of two rows of plain entries."""
        matrix = self.signs.next
        if matrix.text != v.MATRIX or {v.DOTS, r"\partial"} & {*texts_in([matrix])}:
            return None
        rows = [
            [
                [*cell]
                for is_break, cell in groupby(signs, lambda s: s.text == v.COLUMN)
                if not is_break
            ]
            for signs in rows_of(matrix.parts[0])
        ]
        if [*map(len, rows)] != [2, 2]:
            return None
        a, b, c, d = (self.reader(cell, matrix).whole() for cells in rows for cell in cells)
        self.signs.pop()
        return row("+", row("*", a, [("*", d)]), [("-", row("*", b, [("*", c)]))])

    def _unbracketed(self, at: Sign) -> Node:
        r"""In \log 2x the x may be inside or outside. A further function is outside."""
        items: list[Item] = [("*", self.value(self.factor()))]
        while self.signs.next.text not in OF_A_FACTOR and self.signs.next.font != v.WORD:
            sign = self.signs.next
            if not (self.factor_follows() or sign.text == "/"):
                break
            if not self.is_lenient:
                raise at.error(f"it is not plain how far {at.text} reaches; put brackets after it")
            if sign.text not in v.LETTERS or sign.gap == Gap.PRINTED:
                break
            items.append(("*", self.factor()))
        return multiplied(items)
