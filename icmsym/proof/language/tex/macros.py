"""An author's own commands: reading their definitions, and expanding them within a limit."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from icmsym.base.errors import LimitError, shortened

from . import vocabulary as v
from .tokens import SPACE, Stream, Token, spelled, tokens_of

MAX_EXPANSION = 100_000
MAX_MACRO_DEPTH = 100

_NEW = v.commands(
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd"
)
_DEF = v.commands("def gdef edef xdef")
_COPY = v.commands("let NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro")
_VERBS = ("New", "Renew", "Provide", "Declare")
_XPARSE = {rf"\{verb}{kind}DocumentCommand" for verb in _VERBS for kind in ("", "Expandable")}
_ENVIRONMENTS = v.commands("newenvironment renewenvironment")
_XPARSE_ENVIRONMENTS = {rf"\{verb}DocumentEnvironment" for verb in _VERBS}
DEFINERS = {*_NEW, *_DEF, *_COPY, *_XPARSE, *_ENVIRONMENTS, *_XPARSE_ENVIRONMENTS} | v.commands(
    "DeclareMathOperator DeclarePairedDelimiter newif"
)


class Macro(NamedTuple):
    """`flaw` says why it is not expanded; that matters only if a checked formula uses it."""

    body: tuple[Token, ...] = ()
    arguments: int = 0
    default: list[Token] | None = None
    takes_size: bool = False
    flaw: str = ""


# Gives the macro of a command, of a character, or of `\begin{name}` or `\end{name}`.
Macros = Callable[[str], Macro | None]


class Primitive(Token):
    """What \\let copied keeps its meaning, even if its name is defined anew."""


def read_definition(definer: Token, stream: Stream, known: Macros) -> dict[str, Macro]:
    """What the definition that starts with `definer` adds to the known macros."""
    stream.take("*")
    is_plain = not stream.take(r"\expandafter")
    name = spelled(stream.argument(definer)).strip()
    if definer.text == r"\newif":
        return _switch(name)
    if definer.text in _ENVIRONMENTS | _XPARSE_ENVIRONMENTS:
        opening = _meaning(definer, stream, known)
        closing = Macro(tuple(stream.argument(definer)), flaw=opening.flaw)
        return {rf"\begin{{{name}}}": opening, rf"\end{{{name}}}": closing, f"\\{name}": opening}
    macro = _meaning(definer, stream, known)
    if not is_plain:
        macro = _too_hard(definer, macro.body)
    earlier = known(name)
    is_taken = earlier and spelled(earlier.body) not in (r"\relax", r"\undefined", r"\@undefined")
    if definer.text.lower().startswith(r"\provide") and (is_taken or name in v.PREDEFINED):
        return {}
    if definer.text == r"\newcommand" and is_taken:
        macro = macro._replace(flaw=f"line {definer.line} defines it for the second time")
    return {name: macro} if name else {}


def _meaning(definer: Token, stream: Stream, known: Macros) -> Macro:
    if definer.text in _NEW | _ENVIRONMENTS:
        count = spelled(stream.optional(definer) or []).strip() or "0"
        default, body = stream.optional(definer), tuple(stream.argument(definer))
        is_plain = count in set("0123456789")
        return Macro(body, int(count), default) if is_plain else _too_hard(definer, body)
    if definer.text in _DEF:
        stream.upcoming()
        pattern, body = spelled(stream.until("{", definer)), tuple(stream.until("}", definer))
        is_plain = pattern == "#1#2#3#4#5#6#7#8#9"[: len(pattern) // 2 * 2]
        is_expanded = definer.text[1] in "ex" and any(token.is_command for token in body)
        is_simple = is_plain and not is_expanded
        return Macro(body, len(pattern) // 2) if is_simple else _too_hard(definer, body)
    if definer.text in _COPY:
        stream.take("=")
        if definer.text == r"\let" and stream.upcoming():
            other = stream.pop().text
        else:
            other = spelled(stream.argument(definer)).strip()
        if other in (r"\csname", r"\expandafter"):
            return _too_hard(definer, ())
        return known(other) or Macro((Primitive(other, "", 0),))
    first = stream.argument(definer)
    if definer.text == r"\DeclareMathOperator":
        return Macro(_template(r"\operatorname{", first, "}"))
    second = stream.argument(definer)
    if definer.text == r"\DeclarePairedDelimiter":
        body = (*_template(r"\left", first, "#1"), *_template(r"\right", second, ""))
        return Macro(body, 1, takes_size=True)
    kinds = spelled(first).replace(SPACE, "")
    is_plain = bool(re.fullmatch("m{0,9}", kinds))
    return Macro(tuple(second), len(kinds)) if is_plain else _too_hard(definer, second)


def _template(before: str, inner: list[Token], after: str) -> tuple[Token, ...]:
    return (*tokens_of(before, ""), *inner, *tokens_of(after, ""))


def _too_hard(definer: Token, body: Iterable[Token]) -> Macro:
    return Macro(tuple(body), flaw=f"its definition on line {definer.line} is not a simple one")


def _switch(name: str) -> dict[str, Macro]:
    """What \\newif defines."""
    found = {name: Macro((Primitive(r"\iffalse", "", 0),))}
    for state in ("true", "false"):
        body = (Primitive(text, "", 0) for text in (r"\let", name, rf"\if{state}"))
        found[f"\\{name[3:]}{state}"] = Macro(tuple(body))
    return found


class Allowance:
    """How many more tokens macros may make. One may draw on another, as a formula on its file."""

    def __init__(self, tokens: int = MAX_EXPANSION, shared: "Allowance | None" = None) -> None:
        self._limit, self._spent, self._shared = tokens, 0, shared

    def spend(self, tokens: int, call: Token) -> None:
        self._spent += tokens
        if self._spent > self._limit:
            name = shortened(call.text, 40)
            complaint = f"macros expand past the limit of {self._limit:,} tokens at {name}"
            raise call.error(complaint, LimitError)
        if self._shared:
            self._shared.spend(tokens, call)


class Expander:
    def __init__(self, macros: Macros = lambda _: None, allowance: Allowance | None = None) -> None:
        self._macros, self._allowance = macros, allowance or Allowance()

    def macro(self, token: Token) -> Macro | None:
        return None if isinstance(token, Primitive) else self._macros(token.text)

    def expand(self, call: Token, stream: Stream) -> bool:
        """If the token is a macro, put its meaning in front of the stream, on the call's line."""
        if (macro := self.macro(call)) is None:
            return False
        name = shortened(call.text, 40)
        if macro.flaw:
            raise call.error(
                f"{name} is not read, since {macro.flaw}; give it a \\newcommand in the mark"
            )
        if call.text in call.made_by:
            raise call.error(f"the macro {name} calls itself without end", LimitError)
        if len(call.made_by) >= MAX_MACRO_DEPTH:
            complaint = f"macros are nested past the limit of {MAX_MACRO_DEPTH} at {name}"
            raise call.error(complaint, LimitError)
        self._allowance.spend(1 + len(macro.body), call)
        arguments = {str(n): one for n, one in enumerate(_arguments(macro, call, stream), 1)}
        self._allowance.spend(sum(map(len, arguments.values())), call)
        meaning: list[Token] = []
        body = iter(_made(macro.body, call))
        for token in body:
            if token.text != "#" or (number := next(body, call).text) == "#":
                meaning.append(token)
            elif number in arguments:
                self._allowance.spend(len(arguments[number]), call)
                meaning += arguments[number]
            else:
                raise call.error(f"{name} has a # that is not an argument")
        stream.push(meaning)
        return True


def _arguments(macro: Macro, call: Token, stream: Stream) -> list[list[Token]]:
    if macro.takes_size and not stream.take("*"):
        stream.optional(call)
    found = []
    if macro.default is not None:
        option = stream.optional(call)
        found.append(_made(macro.default, call) if option is None else option)
    return found + [stream.argument(call) for _ in range(macro.arguments - len(found))]


def _made(tokens: Iterable[Token], call: Token) -> list[Token]:
    makers = call.made_by | {call.text}
    return [
        type(token)(token.text, call.place, call.line, offset=call.offset, made_by=makers)
        for token in tokens
        if not token.is_comment
    ]
