"""One formula, or plain text with formulas between dollars."""

import re
from collections.abc import Collection, Iterable, Sequence
from types import MappingProxyType

from icmsym.base.errors import LimitError
from icmsym.proof.language.limits import MAX_CHARACTERS

from .chains import formula_text
from .layout import signs_of
from .macros import Expander, Macros
from .rows import Statement, statements_of
from .symbols import Scope
from .tokens import Stream, Token, spelled, tokens_of

NO_MACROS: Macros = MappingProxyType({})
_CLOSING = {"$": "$", r"\(": r"\)", r"\[": r"\]"}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*+(?:(?<=_)\([-+\w]+\))?+'*+(?:\.\.\.)?+(?!\s*[(\[])")


def translate(
    latex: str,
    place: str,
    *,
    line: int = 1,
    names: Collection[str] = (),
    functions: Collection[str] = (),
    macros: Macros = NO_MACROS,
) -> str:
    r"""An expression, a chain or a list of conditions, with or without its dollars.

    `names` are the hypotheses' variables, with a list as "z...". `functions` are the user's own.

    >>> translate(r"$\frac12 x(1-x) \le z_1 + \dots + z_k$", "the statement")
    '1/2*x*(1 - x) <= sum(z...)'
    >>> translate(r"z_1, \alpha > 0", "a condition", names=["z1"])
    'z1 > 0, α > 0'
    """  # noqa: RUF002
    is_delimited = latex.lstrip().startswith(tuple(_CLOSING))
    text = Mixed(_checked(latex, place, line), Expander(macros), is_bare=not is_delimited)
    scope = Scope({*names, *text.names}, functions)
    plain = scope.read(lambda: text.plain(scope))
    if not plain:
        raise Token("", place, line).error("the formula is empty")
    return plain


def translate_together(
    texts: Sequence[tuple[str, str]],
    *,
    line: int | Sequence[int] = 1,
    functions: Collection[str] = (),
) -> list[str]:
    r"""Pairs of a text and its place, which share their variables. Only dollars enclose LaTeX.

    >>> translate_together([("$a(z_1 + 1) > 0$", "the statement"), ("a > z1, $z_1 > 0$", "given")])
    ['a*(z1 + 1) > 0', 'a > z1, z1 > 0']
    """
    if not any("$" in text for text, _ in texts):
        return [text for text, _ in texts]
    expander = Expander(NO_MACROS)
    starts = [line] * len(texts) if isinstance(line, int) else line
    mixed = [Mixed(_checked(*text, n), expander) for text, n in zip(texts, starts, strict=True)]
    scope = Scope({name for text in mixed for name in text.names}, functions)
    return scope.read(lambda: [text.plain(scope) for text in mixed])


def _checked(text: str, place: str, line: int) -> Iterable[Token]:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"{place} is past the limit of {MAX_CHARACTERS:,} characters")
    return tokens_of(text, place, line)


class Mixed:
    """Plain text and formulas in turn. Bare tokens are one formula."""

    def __init__(self, tokens: Iterable[Token], expander: Expander, is_bare: bool = False) -> None:
        self._parts: list[str | list[Statement]] = []
        if is_bare:
            self._add(list(tokens), expander)
            return
        stream, plain = Stream(tokens), list[Token]()
        while stream:
            token = stream.pop()
            if token.text not in _CLOSING:
                plain.append(token)
                continue
            is_double = token.text == stream.peek() == "$" and stream.take("$")
            formula = stream.until(_CLOSING[token.text], token)
            if is_double and not stream.take("$"):
                raise token.error("$$ has no closing $$")
            self._parts.append(spelled(plain))
            self._add(formula, expander)
            plain = []
        self._parts.append(spelled(plain))

    def _add(self, formula: list[Token], expander: Expander) -> None:
        self._parts.append(statements_of(signs_of(formula, expander)))

    @property
    def names(self) -> set[str]:
        """The variables of the plain text."""
        found = (_NAME.findall(part) for part in self._parts if isinstance(part, str))
        return {name for names in found for name in names} - {"and", "or"}

    def plain(self, scope: Scope) -> str:
        """An expression among other text gets brackets, so that it stays whole."""
        parts = [part for part in self._parts if not isinstance(part, str) or part.strip()]
        texts = []
        for part in parts:
            text = part if isinstance(part, str) else formula_text(part, scope)
            is_operand = not isinstance(part, str) and len(part) == 1 and not part[0].compares
            texts.append(f"({text})" if is_operand and len(parts) > 1 else text.strip())
        return re.sub(" (?=[,;])", "", " ".join(texts))
