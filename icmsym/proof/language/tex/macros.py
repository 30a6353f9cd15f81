"""An author's own commands: reading their definitions, and expanding them within a limit."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from icmsym.base.errors import LimitError, shortened

from .tokens import Stream, Token, spelled, tokens_of

MAX_EXPANSION = 100_000

_NEW = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
_DEF = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_XPARSE = {rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
DEFINERS = {*_NEW, *_DEF, *_XPARSE, r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter"}


class Macro(NamedTuple):
    """`flaw` says why it is not expanded; that matters only if a checked formula uses it."""

    body: tuple[Token, ...] = ()
    arguments: int = 0
    default: list[Token] | None = None
    takes_size: bool = False
    flaw: str = ""


Macros = Mapping[str, Macro]


def read_definition(definer: Token, stream: Stream, known: Macros) -> dict[str, Macro]:
    """What the definition that starts with `definer` adds to the known macros."""
    stream.take("*")
    name = spelled(stream.argument(definer)).strip()
    macro = _meaning(definer, stream, known)
    if not name.startswith("\\") or (definer.text == r"\providecommand" and name in known):
        return {}
    if definer.text == r"\newcommand" and name in known:
        macro = Macro(flaw=f"line {definer.line} defines it for the second time")
    return {name: macro}


def _meaning(definer: Token, stream: Stream, known: Macros) -> Macro:
    def template(before: str, inner: list[Token], after: str) -> tuple[Token, ...]:
        return (*tokens_of(before, ""), *inner, *tokens_of(after, ""))

    too_hard = Macro(flaw=f"its definition on line {definer.line} is not a simple one")
    if definer.text in _NEW:
        count = spelled(stream.optional(definer) or []).strip() or "0"
        default, body = stream.optional(definer), tuple(stream.argument(definer))
        return Macro(body, int(count), default) if count in set("0123456789") else too_hard
    if definer.text in _DEF:
        pattern = spelled(stream.until("{", definer)).strip()
        body, number = tuple(stream.until("}", definer)), len(pattern) // 2
        is_plain = pattern == "#1#2#3#4#5#6#7#8#9"[: 2 * number]
        return Macro(body, number) if is_plain and definer.text[1] in "dg" else too_hard
    if definer.text == r"\let":
        stream.take("=")
        if not stream.upcoming():
            return too_hard
        other = stream.pop()
        return known.get(other.text) or Macro((_Primitive(other.text, "", 0),))
    first = stream.argument(definer)
    if definer.text == r"\DeclareMathOperator":
        return Macro(template(r"\operatorname{", first, "}"))
    second = stream.argument(definer)
    if definer.text == r"\DeclarePairedDelimiter":
        body = (*template(r"\left", first, "#1"), *template(r"\right", second, ""))
        return Macro(body, 1, takes_size=True)
    return too_hard


class _Primitive(Token):
    """What \\let copied keeps its meaning, even if its name is defined anew."""


class Expander:
    """One allowance of work serves all the formulas that it expands."""

    def __init__(self, macros: Macros) -> None:
        self.macros = macros
        self._allowance = MAX_EXPANSION

    def expand(self, call: Token, stream: Stream) -> bool:
        """If the token is a macro, put its meaning in front of the stream, on the call's line."""
        macro = self.macros.get(call.text)
        if macro is None or isinstance(call, _Primitive):
            return False
        if macro.flaw:
            raise call.error(
                f"{shortened(call.text, 40)} is not read, since {macro.flaw}; "
                "give it a \\newcommand in the mark"
            )
        arguments = self._arguments(macro, call, stream)
        self._spend(1 + len(macro.body) + sum(map(len, arguments)), call)
        meaning: list[Token] = []
        body = iter(macro.body)
        for token in body:
            if token.text != "#":
                meaning.append(replace(token, place=call.place, line=call.line))
                continue
            numbered = {str(n): argument for n, argument in enumerate(arguments, 1)}
            if (argument := numbered.get(next(body, token).text)) is None:
                raise call.error(f"{shortened(call.text, 40)} has a # that is not an argument")
            self._spend(len(argument), call)
            meaning += argument
        stream.push(meaning)
        return True

    def _arguments(self, macro: Macro, call: Token, stream: Stream) -> list[list[Token]]:
        if macro.takes_size and not stream.take("*"):
            stream.optional(call)
        found = []
        if macro.default is not None:
            default = [replace(token, place=call.place, line=call.line) for token in macro.default]
            given = stream.optional(call)
            found.append(default if given is None else given)
        return found + [stream.argument(call) for _ in range(macro.arguments - len(found))]

    def _spend(self, tokens: int, call: Token) -> None:
        self._allowance -= tokens
        if self._allowance < 0:
            raise call.error(
                f"macros expand past the limit of {MAX_EXPANSION:,} tokens at "
                f"{shortened(call.text, 40)}; does it call itself?",
                LimitError,
            )
