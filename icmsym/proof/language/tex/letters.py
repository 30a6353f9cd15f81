"""A letter with its accents, primes and subscript."""

import re
from itertools import groupby

from icmsym.proof.language.syntax import Node

from . import vocabulary as v
from .arithmetic import Arithmetic
from .layout import Sign
from .symbols import Symbol

SYMBOLS = {*v.LETTERS, *v.ACCENTS, v.WORD}


class Letters(Arithmetic):
    def symbol(self) -> tuple[Node, Sign | None]:
        """A letter with all that makes it another variable, and its power if it has one."""
        start, script, index = self.signs.pop(), None, None
        if mark := v.ACCENTS.get(start.text) or v.STYLES.get(start.text):
            inner = self.reader(start.parts[0], start)
            is_symbol = inner.signs.next.text in SYMBOLS | set(v.STYLES)
            node, script = inner.symbol() if is_symbol else (None, start)
            if node is None or script or inner.signs.next.text:
                raise start.error(f"{start.text} is read only over one letter")
            if start.text in v.STYLES and not self.is_lenient:
                raise start.error(f"{start.text} is not read; {v.HINTS[start.text]}")
            symbol, index = self.symbols[node], node.args[0] if node.args else None
            symbol = symbol._replace(marks=(*symbol.marks, mark))
        else:
            word = re.sub(r"\W+", "_", start.words.strip())
            is_upright = len(word) == 1 and start.font != r"\mathit"
            symbol = Symbol(word or start.text, font=(start.font or v.TEXT) if is_upright else "")
        while sign := self.signs.take("_", "^", "'"):
            if (sign.text == "_" and (index or symbol.label)) or (sign.text != "_" and script):
                raise sign.error("a second script is not read; add brackets")
            if sign.text == "_":
                label, index = self._subscript(sign, symbol)
                symbol = symbol._replace(label=label)
            elif sign.text == "'":
                symbol = symbol._replace(primes=symbol.primes + 1)
            elif [s.text for s in sign.parts[0]] in (["*"], [r"\star"]):
                symbol = symbol._replace(marks=(*symbol.marks, "star"))
            else:
                script = sign
        return self.symbols.node(symbol, start, index), script

    def _subscript(self, script: Sign, stem: Symbol) -> tuple[str, Node | None]:
        """A word, or else an index."""
        signs = script.parts[0]
        known = {v.MEAN: "E", v.UPRIGHT_D: "d", r"\min": "min", r"\max": "max"}
        texts = [
            s.words.strip() or known.get(s.text) or v.LETTERS.get(s.text, s.text) for s in signs
        ]
        is_list = f"{stem.base}..." in self.symbols.context.variables
        has_word = not is_list and any(s.words or s.text in known for s in signs)
        if has_word or re.match("0[0-9]", "".join(texts)):
            if re.fullmatch(r"[^\W_]+(?:[, ][^\W_]+)*", "".join(texts)):
                return "".join(texts), None
        elif len(signs) > 1 and all(s.text in v.LETTERS or s.text.isdecimal() for s in signs):
            runs = [[*run] for _, run in groupby(signs, lambda s: s.text.isdecimal() or s)]
            if len(runs) > 2 or runs[0][0].text in v.LETTERS:
                parts = tuple(self._plain_sign(run) for run in runs)
                return "", Node("several", script, parts)
        standing = self.symbols.standing
        self.symbols.standing = {v.LETTERS[s.text] for s in signs if s.text in v.LETTERS}
        try:
            reader = self.reader(signs, script)
            indices = reader.listed()
            reader.signs.finish()
        finally:
            self.symbols.standing = standing
        return "", indices[0] if len(indices) == 1 else Node("several", script, (*indices,), ",")

    def _plain_sign(self, run: list[Sign]) -> Node:
        if run[0].text in v.LETTERS:
            return self.symbols.node(Symbol(run[0].text), run[0])
        return Node("number", run[0], text="".join(sign.text for sign in run))

    def bound_symbol(self) -> Node:
        if self.signs.next.text not in SYMBOLS:
            raise self.signs.next.error("a letter is missing here")
        node, script = self.symbol()
        if script:
            raise script.error("a bound letter has no power")
        self.symbols.standing.add(self.symbols.name(node))
        return node
