"""Tokens as the signs that a reader sees: without sizes, colours, labels and bare braces."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate

from icmsym.base.errors import LimitError, quoted
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP

from . import vocabulary as v
from .macros import Expander
from .tokens import PARAGRAPH, SPACE, Stream, Token, spelled

_LENGTH = re.compile(r"\s*([-+]?(?:\d{1,9}\.?\d{0,9}|\.\d{1,9}))\s*(em|ex|pt|mm|cm|in|mu)\s*")
_POINTS = {"em": 10, "ex": 4.3, "pt": 1, "mm": 2.85, "cm": 28.5, "in": 72, "mu": 0.55}
_WIDE_POINTS = 5.5


class Gap(IntEnum):
    """What comes before a sign: nothing, a space in the source alone, or one on the page."""

    NONE = 0
    TYPED = 1
    PRINTED = 2


@dataclass(frozen=True, slots=True, eq=False)
class Sign(Token):
    """Text and words hold `words`; fractions, roots, scripts and accents hold `parts`."""

    gap: Gap = Gap.NONE
    parts: tuple[list["Sign"], ...] = ()
    words: str = ""


def signs_of(tokens: list[Token], expander: Expander, environment: str = "") -> list[Sign]:
    return _Layout(tokens, expander, 0, environment).signs()


def written(signs: list[Sign]) -> str:
    """Close to what the author typed, for remarks and messages."""
    return "".join(
        " " * bool(sign.gap)
        + (sign.words or v.SHOWN.get(sign.text, sign.text))
        + "".join(f"{{{written(part)}}}" for part in sign.parts)
        for sign in signs
    )


def depths(signs: list[Sign]) -> list[int]:
    """How many brackets are open after each sign."""
    return list(accumulate((s.text in v.BRACKETS) - (s.text in v.CLOSING) for s in signs))


class _Layout:
    """Lays out one group."""

    def __init__(self, tokens: list[Token], expander: Expander, depth: int, within: str) -> None:
        if depth > MAX_NESTING and tokens:
            raise tokens[0].error(TOO_DEEP, LimitError)
        self._stream, self._expander, self._depth = Stream(tokens), expander, depth
        self._environments = [within]
        self._signs: list[Sign] = []
        self._gap, self._points = Gap.NONE, 0.0
        self._framed: list[tuple[Token, int, int]] = []

    def signs(self) -> list[Sign]:
        while token := self._next():
            self._lay(token)
        for frame in self._framed:
            self._check_frame(*frame)
        return self._over(self._signs)

    def _next(self) -> Token | None:
        while self._stream:
            token = self._stream.pop()
            if not token.text.startswith("%") and not self._expander.expand(token, self._stream):
                return token
        return None

    def _add(self, at: Token, text: str, *parts: list[Sign], words: str = "") -> None:
        self._extend([Sign(text, at.place, at.line, Gap.NONE, parts, words)])

    def _extend(self, signs: list[Sign]) -> None:
        if not signs:
            return
        first = signs[0]
        if self._points >= _WIDE_POINTS:
            self._signs.append(Sign(v.WIDE, first.place, first.line))
        self._signs += [replace(first, gap=max(first.gap, self._gap)), *signs[1:]]
        self._gap, self._points = Gap.NONE, 0

    def _group(self, tokens: list[Token]) -> list[Sign]:
        return _Layout(tokens, self._expander, self._depth + 1, self._environments[-1]).signs()

    def _argument(self, command: Token) -> list[Sign]:
        signs = self._group(self._stream.argument(command))
        return [sign for sign in signs if sign.text != v.WIDE]

    def _lay(self, token: Token) -> None:
        text, stream = v.SYNONYMS.get(token.text, token.text), self._stream
        if text in (SPACE, PARAGRAPH) or text in v.UNSEEN:
            self._gap = max(self._gap, Gap.TYPED)
        elif text in v.SPACES or text in (r"\hspace", r"\mspace"):
            self._space(token, text)
        elif text in v.UNSEEN_WITH_ARGUMENT:
            stream.take("*")
            stream.argument(token)
        elif text == "{":
            self._braces(token)
        elif text in ("^", "_"):
            self._script(token)
        elif text in v.SIZES:
            self._sized(token, v.SIZES[text])
        elif text in v.WRAPPERS:
            self._unwrap(token, text)
        elif text in (r"\begin", r"\end"):
            self._environment(token)
        elif text in (v.ROW, r"\intertext", r"\shortintertext"):
            self._row(token)
        elif text in v.TEXTS or text in v.FONTS:
            self._words(token, text)
        else:
            self._visible(token, text)

    def _visible(self, token: Token, text: str) -> None:
        stream = self._stream
        if text == r"\frac":
            self._add(token, text, self._argument(token), self._argument(token))
        elif text == r"\sqrt":
            if spelled(stream.optional(token) or []).strip() not in ("", "2"):
                raise token.error("only square roots are read")
            self._add(token, text, self._field(token))
        elif text in v.ACCENTS:
            self._add(token, text, self._argument(token))
        elif text in (r"\overset", r"\underset"):
            stream.argument(token)
            base = self._argument(token)
            if len(base) != 1 or base[0].text not in v.COMPARISONS:
                raise token.error(f"{token.text} is read only on a comparison")
            self._extend(base)
        elif text == "." and stream.peek() == ".":
            while stream.peek() == ".":
                stream.pop()
            self._add(token, v.DOTS)
        elif text in ("<", ">", r"\not") and stream.peek() == "=":
            stream.pop()
            self._add(token, "!=" if text == r"\not" else text + "=")
        elif text in v.RAISED:
            raised = [token]
            while stream.peek() in v.RAISED:
                raised.append(stream.pop())
            self._add(token, "^", [Sign(v.RAISED[t.text], t.place, t.line) for t in raised])
        else:
            self._add(token, text)

    def _space(self, token: Token, text: str) -> None:
        """Several narrow spaces in a row set things apart as a \\quad does."""
        points = v.SPACES.get(text)
        if points is None:
            self._stream.take("*")
            length = _LENGTH.fullmatch(spelled(self._stream.argument(token)))
            points = float(length[1]) * _POINTS[length[2]] if length else _WIDE_POINTS
        self._points += points
        if points > 0:
            self._gap = Gap.PRINTED

    def _braces(self, opening: Token) -> None:
        inner = self._stream.until("}", opening)
        if spelled(inner) == ",":
            self._add(opening, v.DIGIT_COMMA)
        else:
            self._extend(self._group(inner))

    def _field(self, command: Token) -> list[Sign]:
        """What a script or a root covers: a group, or the first sign of whatever comes next."""
        if command.text == r"\sqrt" and self._stream.upcoming() in self._expander.macros:
            return self._argument(command)
        while (token := self._next()) and token.text == SPACE:
            pass
        if token is None or token.text in ("^", "_", "}"):
            raise command.error(f"{command.text} lacks an argument")
        if token.text == "{":
            self._stream.push([token])
            return self._argument(command)
        single = _Layout([token], self._expander, self._depth + 1, "")
        single._stream = self._stream
        single._lay(token)
        return single._signs

    def _script(self, token: Token) -> None:
        field = self._field(token)
        primes = next((n for n, sign in enumerate(field) if sign.text != "'"), len(field))
        if token.text == "^" and primes:
            self._extend(field[:primes])
            field = field[primes:]
        if field:
            self._add(token, token.text, field)

    def _sized(self, size: Token, side: str) -> None:
        for sign in self._argument(size):
            if sign.text in ("<", ">"):
                raise size.error("angle brackets are not read")
            if sign.text != ".":
                self._extend([replace(sign, text=side) if sign.text == "|" else sign])

    def _unwrap(self, token: Token, text: str) -> None:
        if text in v.WRAPPERS_WITH_SETTING:
            self._stream.optional(token)
            self._stream.argument(token)
        inner = self._group(self._stream.argument(token))
        self._extend(inner)
        if label := v.LABELS.get(text):
            self._stream.take(r"\limits")
            if self._stream.take(label):
                self._field(token)
        if text in v.FRAMES:
            self._framed.append((token, len(self._signs) - len(inner), len(self._signs)))

    def _check_frame(self, frame: Token, start: int, end: int) -> None:
        """A frame around a sum looks like a bracket and is none, so that must not matter."""
        inner = self._signs[start:end]
        outer = [sign.text for sign, depth in zip(inner, depths(inner), strict=True) if not depth]
        before = self._signs[start - 1].text if start else "+"
        after = self._signs[end].text if end < len(self._signs) else "+"
        if not {"+", "-"} & set(outer[1:]) and not (after == "^" and outer[1:]):
            return
        apart = {"+", ",", ";", ".", *v.COMPARISONS, *v.BREAKS}
        starts_apart = before in {*apart, *v.BRACKETS} or (outer[0] in "+-" and before != "-")
        if not starts_apart or after not in {*apart, "-", *v.CLOSING}:
            raise frame.error(f"{frame.text} may or may not act as a bracket here; add brackets")

    def _environment(self, token: Token) -> None:
        name = spelled(self._stream.argument(token)).removesuffix("*")
        # An array after a bracket is a vector or a matrix.
        is_table = name == "array" and (token.text == r"\end" or not (self._signs or self._depth))
        if name not in v.DISPLAYS | v.INNER_DISPLAYS and not is_table:
            raise token.error(f"the environment {quoted(name)} is not read")
        if token.text == r"\end":
            if self._environments[1:][-1:] != [name]:
                raise token.error(f"this \\end of {name} has no \\begin")
            self._environments.pop()
            return
        self._environments.append(name)
        self._skip_option(re.compile("[tbc]"))
        if name in v.WITH_COLUMNS:
            self._stream.argument(token)

    def _row(self, token: Token) -> None:
        if token.text.endswith("intertext"):
            self._stream.argument(token)
        else:
            if self._stream.peek() == "*":
                self._stream.pop()
            self._skip_option(re.compile(rf"{_LENGTH.pattern}|[-.\d]*\\(jot|[a-z]+skip)"))
        self._add(token, v.CONTINUED if self._environments[-1] in v.ONE_FORMULA else v.ROW)

    def _skip_option(self, pattern: re.Pattern[str]) -> None:
        """A square bracket that holds anything else is mathematics."""
        ahead: list[Token] = []
        if self._stream.upcoming() == "[":
            while self._stream and len(ahead) < 20 and spelled(ahead[-1:]) != "]":
                ahead.append(self._stream.pop())
        if spelled(ahead[-1:]) != "]" or not pattern.fullmatch(spelled(ahead[1:-1])):
            self._stream.push(ahead)

    def _words(self, token: Token, command: str) -> None:
        self._stream.take("*")
        inner = _Layout(self._stream.argument(token), self._expander, self._depth + 1, "")
        pieces = []
        while piece := inner._next():
            if piece.text in v.SPACES:
                pieces.append(" ")
            elif piece.text not in {"{", "}", *v.TEXTS, *v.FONTS, *v.UNSEEN, *v.TEXT_SIZES}:
                pieces.append(piece.text[1:] if piece.text in (r"\_", r"\%", r"\&") else piece.text)
        words = "".join(pieces)
        if not words.strip():
            self._gap = Gap.PRINTED
        elif words.strip() == "E" and command in v.FONTS:
            self._add(token, v.MEAN)
        elif words.strip() == "d" and command in v.NAMING_FONTS:
            self._add(token, v.UPRIGHT_D)
        elif words.isidentifier() and command in v.NAMING_FONTS and words not in ("and", "or"):
            # An operator that is applied with no bracket is no factor.
            has_bracket = self._stream.upcoming() in {*v.BRACKETS, *v.SIZES, r"\!"}
            is_operator = words in v.TRANSCENDENTAL or (command == v.WORD and not has_bracket)
            self._add(token, f"{command}{{{words}}}" if is_operator else v.WORD, words=words)
        elif command in v.TEXTS or command in v.NAMING_FONTS:
            self._add(token, v.TEXT, words=words)
        else:
            self._add(token, command)

    def _over(self, signs: list[Sign]) -> list[Sign]:
        """\\over divides its whole group."""
        found = [n for n, sign in enumerate(signs) if sign.text == r"\over"]
        if not found:
            return signs
        over = signs[found[0]]
        if len(found) > 1 or depths(signs)[found[0]]:
            raise over.error("put braces around the fraction that \\over makes")
        return [replace(over, text=r"\frac", parts=(signs[: found[0]], signs[found[0] + 1 :]))]
