"""An author's mathematics, rebuilt from a fixed list of macros, so that it can run nothing."""

import re

from .boxes import EMPTY, Box, row
from .latex_text import GREEK, escape

_LONGEST, _DEEPEST, _WIDEST_PIECE, _WIDEST_DISPLAY = 2000, 12, 26.0, 42.0
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)


def _macros(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


_SIGNS = frozenset("=<>+-") | _macros(
    "le leq ge geq ne neq approx equiv sim simeq propto ll gg in notin subset subseteq to mapsto "
    "rightarrow leftarrow Rightarrow Leftarrow Leftrightarrow iff implies mid pm mp times cdot "
    "div cup cap setminus land lor wedge vee circ"
)
_SYMBOLS = _macros(
    " ".join(GREEK.values()) + " varepsilon varphi vartheta ell infty partial nabla emptyset "
    "forall exists neg prime dots ldots cdots sum prod int min max sup inf lim log ln exp sin cos "
    "tan Pr quad qquad ast star colon , ; : ! % # &"
) | {"\\ "}
_DELIMITERS = frozenset("()[]|/.") | _macros(
    "{ } | langle rangle lvert rvert lfloor rfloor lceil rceil"
)
_SIZES = _macros("big bigl bigr Big Bigl Bigr bigg biggl biggr")
_WITH_ONE = _macros(
    "sqrt hat bar tilde vec overline underline mathrm mathit mathbf mathsf mathcal operatorname"
)
_WITH_TWO = _macros("frac dfrac tfrac binom")
_TEXTS = _macros("text textrm textit textbf mbox")
_SPELLED = {
    **{letter: rf"\{name}" for letter, name in GREEK.items()},
    **dict(zip("≤≥≠≈·…", [r"\le", r"\ge", r"\ne", r"\approx", r"\cdot", r"\dots"], strict=True)),
    "\N{MINUS SIGN}": "-",
    "~": "\\ ",
    r"\varnothing": r"\emptyset",
    r"\mathbb": r"\mathbf",  # Blackboard letters would need another package.
}


class _NotListed(Exception):
    pass


def author_box(tex: str, *, is_display: bool = False) -> Box | None:
    r"""None if it has anything else, is not well formed, or cannot fit a line.

    >>> author_box(r"\frac12 x^2").tex, author_box(r"\input{secret}")
    ('\\frac{1}{2}x^{2}', None)
    """
    if len(tex) > _LONGEST:
        return None
    try:
        pieces = _Reader(tex).until("", 0)
    except _NotListed:
        return None
    widest = _WIDEST_DISPLAY if is_display else _WIDEST_PIECE
    return row(pieces) if pieces and max(p.width for p in pieces) <= widest else None


class _Reader:
    def __init__(self, tex: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(tex))]

    def until(self, end: str, depth: int) -> list[Box]:
        boxes: list[Box] = []
        scripts: set[str] = set()
        while (token := self._next()) != end:
            if token not in ("^", "_", "'"):
                boxes.append(self._atom(token, depth))
                scripts = set()
                continue
            inner = EMPTY if token == "'" else self._argument(depth)
            tex = token if token == "'" else f"{token}{{{inner.tex}}}"
            base = boxes.pop() if boxes else Box("{}", 0)
            side = "_" if token == "_" else "^"
            # TeX stops at a second script on one side.
            is_second = side in scripts and not (token == "'" and base.tex.endswith("'"))
            boxes.append(base + Box("{}" * is_second + tex, 0.2 + 0.75 * inner.width))
            scripts.add(side)
        return boxes

    def _next(self) -> str:
        while self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()
        if not self._tokens:
            raise _NotListed
        token = self._tokens.pop()
        return _SPELLED.get(token, token)

    def _atom(self, token: str, depth: int) -> Box:
        if depth > _DEEPEST:
            raise _NotListed
        if token == "{":
            inner = self._group("}", depth)
            return Box(f"{{{inner.tex}}}", inner.width)
        if token == r"\left":
            left, inner = self._delimiter(), self._group(r"\right", depth)
            return Box(rf"\left{left} {inner.tex}\right{self._delimiter()} ", inner.width + 1.9)
        if token in _SIZES:
            return Box(f"{token}{self._delimiter()} ", 0.8)
        if token in _WITH_ONE | _WITH_TWO:
            parts = [self._argument(depth) for _ in range(1 + (token in _WITH_TWO))]
            tex = token + "".join(f"{{{part.tex}}}" for part in parts)
            return Box(tex, max(part.width for part in parts) + 0.8)
        if token in _TEXTS:
            words = self._words()
            return Box(f"{token}{{{escape(words)}}}", 0.55 * len(words))
        if token in _SIGNS | _SYMBOLS | _DELIMITERS or re.fullmatch(r"[a-zA-Z0-9,;:!?*]", token):
            is_macro = token.startswith("\\")
            return Box(token + " " * is_macro, 1.4 if is_macro or token in _SIGNS else 0.65)
        raise _NotListed

    def _group(self, end: str, depth: int) -> Box:
        inner = row(self.until(end, depth + 1))
        return Box(inner.tex, inner.width)

    def _argument(self, depth: int) -> Box:
        if (token := self._next()) == "[":  # An optional argument, as of a cube root.
            raise _NotListed
        return self._atom(token, depth + 1)

    def _delimiter(self) -> str:
        if (token := self._next()) not in _DELIMITERS:
            raise _NotListed
        return token

    def _words(self) -> str:
        if self._next() != "{":
            raise _NotListed
        words = ""
        while (token := self._tokens.pop()) != "}":
            if not token or token[0] in "\\{$":
                raise _NotListed
            words += token
        return words
