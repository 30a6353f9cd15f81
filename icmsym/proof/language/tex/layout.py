"""Tokens as the signs that a reader sees: without sizes, colours, labels and bare braces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, groupby, pairwise

from icmsym.base.errors import LimitError, quoted
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP

from . import vocabulary as v
from .macros import Expander
from .tokens import PARAGRAPH, SPACE, Stream, Token, spelled

_POINTS = {
    "em": 10, "ex": 4.3, "pt": 1, "mm": 2.85, "cm": 28.5, "in": 72, "mu": 0.55, "pc": 12, "bp": 1,
    "dd": 1, "cc": 13, "sp": 0,
}  # fmt: skip
_SIZE = rf"([-+]?(?:\d{{1,9}}\.?\d{{0,9}}|\.\d{{1,9}})) ?({'|'.join(_POINTS)})"
_LENGTH = re.compile(rf" ?{_SIZE}(?: ?plus ?{_SIZE})?(?: ?minus ?{_SIZE})?")
_SKIP = re.compile(rf"\[(?:{_LENGTH.pattern}| ?[-.\d]*\\(?:jot|[a-z]+(?:skip|amount|sep))) ?\]")
_PLACING = re.compile(r" ?\[[tbc]\]")
_FALLING = re.compile(r" ?\{? ?\\(?:under|over)line")
_WIDE_POINTS = 5.5
_MEASURED = v.commands("hspace mspace kern mkern hskip mskip phantom hphantom")
_UPRIGHT = {"E": v.MEAN, "d": v.UPRIGHT_D, "Pr": v.CHANCE}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}


class Gap(IntEnum):
    """What comes before a sign: nothing, a space in the source alone, or one on the page."""

    NONE = 0
    TYPED = 1
    PRINTED = 2


@dataclass(slots=True, eq=False)
class Sign(Token):
    """Text and words hold `words`; fractions, roots, scripts and accents hold `parts`.

    So does text with formulas in it: its one part has them, with the pieces of text between.
    """

    gap: Gap = Gap.NONE
    parts: tuple[list["Sign"], ...] = ()
    words: str = ""
    font: str = ""

    def sign(self, text: str, words: str = "") -> "Sign":
        return Sign(text, self.place, self.line, words=words)


def signs_of(
    tokens: list[Token],
    expander: Expander,
    environment: str = "",
    asides: list[list[Sign]] | None = None,
) -> list[Sign]:
    """What is printed beside the formula, as a tag or a brace's label is, goes into `asides`."""
    layout = _Layout(Stream(tokens), expander, [] if asides is None else asides, 0, environment)
    if tokens and (environment in v.WITH_COLUMNS or environment == "dmath"):
        layout.skip("[" if environment == "dmath" else "[{", tokens[0])
    return layout.signs()


def shown(signs: list[Sign]) -> str:
    """Close to what the author typed, for remarks and messages."""
    return "".join(
        " " * bool(sign.gap)
        + (sign.words or v.SHOWN.get(sign.text, sign.text))
        + "".join(f"{{{shown(part)}}}" for part in sign.parts if sign.text != v.TEXT)
        for sign in signs
    )


def opened(signs: list[Sign]) -> list[Sign]:
    """With the formulas in its text brought out."""
    return [
        s
        for sign in signs
        for s in (sign.parts[0] if sign.text == v.TEXT and sign.parts else [sign])
    ]


def texts_in(signs: list[Sign]) -> Iterator[str]:
    for sign in signs:
        yield sign.text
        for part in sign.parts:
            yield from texts_in(part)


def rows_of(signs: list[Sign]) -> list[list[Sign]]:
    return [list(row) for is_end, row in groupby(signs, lambda s: s.text in v.ROWS) if not is_end]


def depths(signs: list[Sign]) -> list[int]:
    """How many brackets are open after each sign."""
    return list(accumulate((s.text in v.BRACKETS) - (s.text in v.CLOSING) for s in signs))


def _repeated(braced: list[Sign], label: list[Sign]) -> list[Sign]:
    """a + ... + a over "n times" is (n)*(a). Empty for anything else."""
    *count, word = [sign for sign in label if sign.text != v.TEXT or sign.words.strip()] or label
    pluses = [n for n, depth in enumerate(depths(braced)) if not depth and braced[n].text == "+"]
    terms = [braced[a + 1 : b] for a, b in pairwise([-1, *pluses, len(braced)])]
    spellings = [shown(term).replace(" ", "") for term in terms]
    is_counted = word.words.strip() in ("times", "terms", "copies") and bool(count)
    if not is_counted or v.DOTS not in spellings[1:] or len(set(spellings)) != 2:
        return []
    opening, closing, times = map(word.sign, "()*")
    return [opening, opening, *count, closing, times, opening, *terms[0], closing, closing]


class _Layout:
    """Lays out one group."""

    def __init__(
        self, stream: Stream, expander: Expander, asides: list[list[Sign]], depth: int, within: str
    ) -> None:
        if depth > MAX_NESTING and stream:
            raise stream.pop().error(TOO_DEEP, LimitError)
        self._stream, self._expander, self._asides, self._depth = stream, expander, asides, depth
        self._environments = [within]
        self._signs: list[Sign] = []
        self._gap, self._points = Gap.NONE, 0.0
        self._framed: list[tuple[Token, int, int]] = []
        # Where each open \left stands among the signs, if it prints nothing.
        self._lefts: list[int | None] = []

    def signs(self, closing: str = "") -> list[Sign]:
        """Up to the end of the tokens, or that of the environment `closing`."""
        while (not closing or self._environments) and (token := self._next()):
            self._lay(token, closing)
        for frame in self._framed:
            self._check_frame(*frame)
        return self._over(self._signs)

    def skip(self, arguments: str, command: Token) -> None:
        for kind in arguments:
            if kind == "*":
                self._stream.take("*")
            elif kind == "[":
                self._stream.optional(command)
            elif spelled(self._stream.argument(command)) == "white" and "color" in command.text:
                raise command.error("what is white may not be seen; write \\phantom to hide it")

    def _next(self) -> Token | None:
        while self._stream:
            token = self._stream.pop()
            if not token.is_comment and not self._expander.expand(token, self._stream):
                return token
        return None

    def _add(
        self, at: Token, text: str, *parts: list[Sign], words: str = "", font: str = ""
    ) -> None:
        self._extend([Sign(text, at.place, at.line, Gap.NONE, parts, words, font)])

    def _extend(self, signs: list[Sign]) -> None:
        if not signs:
            return
        first = signs[0]
        if self._points >= _WIDE_POINTS:
            self._signs.append(first.sign(v.WIDE))
        first.gap = max(first.gap, self._gap)
        self._signs += signs
        self._gap, self._points = Gap.NONE, 0

    def _inner(self, stream: Stream, within: str | None = None) -> "_Layout":
        within = self._environments[-1] if within is None else within
        return _Layout(stream, self._expander, self._asides, self._depth + 1, within)

    def _group(self, tokens: list[Token]) -> list[Sign]:
        return self._inner(Stream(tokens)).signs()

    def _argument(self, command: Token) -> list[Sign]:
        signs = self._group(self._stream.argument(command))
        return [sign for sign in signs if sign.text != v.WIDE]

    def _lay(self, token: Token, closing: str = "") -> None:
        text = v.SYNONYMS.get(token.text, token.text)
        if text in (SPACE, PARAGRAPH) or text in v.UNSEEN:
            self.skip(v.UNSEEN.get(text, ""), token)
            self._gap = max(self._gap, Gap.TYPED)
        elif text in v.SPACES or text in _MEASURED:
            self._space(token, text)
        elif text == "{":
            self._braces(token)
        elif text in ("^", "_"):
            self._script(token)
        elif text in v.SIZES:
            self._sized(token, v.SIZES[text])
        elif text in v.WRAPPERS or text == r"\underline":
            self._unwrap(token, text)
        elif text in (r"\begin", r"\end"):
            self._environment(token, closing)
        elif text in (v.ROW, r"\intertext", r"\shortintertext"):
            self._row(token)
        elif text == r"\tag":
            self._stream.take("*")
            self._asides.append(opened([self._text(token)]))
        elif text in v.TEXTS or text in v.NAMING_FONTS:
            self._words(token, text)
        elif text in v.STYLES:
            self._styled(token, text)
        else:
            self._visible(token, text)

    def _visible(self, token: Token, text: str) -> None:
        stream = self._stream
        if text in (r"\frac", r"\binom"):
            self.skip("[" * (token.text == r"\cfrac"), token)
            self._add(token, text, self._argument(token), self._argument(token))
            self._refuse_cut_number(token)
        elif text == r"\sqrt":
            degree = self._group(stream.optional(token) or [])
            self._add(token, text, self._field(token), *([degree] if degree else []))
        elif text in v.ACCENTS:
            self._add(token, text, self._argument(token))
        elif text == r"\substack":
            self._extend(self._argument(token))
        elif text in (r"\overset", r"\underset"):
            self._asides.append(opened(self._argument(token)))
            base = self._argument(token)
            if len(base) != 1 or base[0].text not in v.RELATIONS | v.ARROWS:
                raise token.error(f"{token.text} is read only on a comparison")
            self._extend(base)
        elif text == "." and stream.peek() == ".":
            while stream.peek() == ".":
                stream.pop()
            self._add(token, v.DOTS)
        elif text in ("<", ">", ":", r"\not") and stream.peek() == "=":
            stream.pop()
            self._add(token, "!=" if text == r"\not" else text + "=")
        elif text == r"\not" and stream.take(r"\in"):
            self._add(token, r"\notin")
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
        if text.endswith("phantom"):
            self._stream.argument(token)
            self._gap = Gap.PRINTED
        elif text.endswith("space") and points is None:
            self._stream.take("*")
            length = _LENGTH.fullmatch(spelled(self._stream.argument(token)).strip())
            points = float(length[1]) * _POINTS[length[2]] if length else _WIDE_POINTS
        elif points is None:
            if (length := self._stream.take_matching(_LENGTH)) is None:
                raise token.error(f"{text} is read only with a plain length, such as 2pt")
            points = float(length[1]) * _POINTS[length[2]]
        self._points += points or 0
        if points and points > 0:
            self._gap = Gap.PRINTED

    def _braces(self, opening: Token) -> None:
        inner = self._stream.until("}", opening)
        if spelled(inner) == ",":
            self._add(opening, v.DIGIT_COMMA)
        else:
            self._extend(self._group(inner))

    def _field(self, command: Token) -> list[Sign]:
        """What a script or a root covers: a group, or the first sign of whatever comes next."""
        if command.text == r"\sqrt" and self._stream.upcoming():
            self._stream.push([first := self._stream.pop()])
            if self._expander.macro(first):
                return self._argument(command)
        while (token := self._next()) and token.text == SPACE:
            pass
        if token is None or token.text in ("^", "_", "}"):
            raise command.error(f"{command.text} lacks an argument")
        if token.text == "{":
            self._stream.push([token])
            return self._argument(command)
        single = self._inner(self._stream, "")
        single._lay(token)
        if not single._signs:
            raise command.error(f"{command.text} has nothing to cover; put that in braces")
        self._refuse_cut_number(command)
        return single._signs

    def _refuse_cut_number(self, command: Token) -> None:
        """TeX raises only the 1 of x^10, which nobody means."""
        if not self._stream.last.isdecimal():
            return
        if token := self._next():
            if token.text.isdecimal():
                raise command.error(
                    f"{command.text} takes only the first digit of this number; put braces around "
                    "the whole of it, as in x^{10}, or write \\cdot for a product"
                )
            self._stream.push([token])

    def _script(self, token: Token) -> None:
        if token.text == "^" and self._stream.take_matching(_FALLING, 4):
            raise token.error("this may be a falling or a rising power; write it as a product")
        field = self._field(token)
        primes = next((n for n, sign in enumerate(field) if sign.text != "'"), len(field))
        if token.text == "^" and primes:
            self._extend(field[:primes])
            field = field[primes:]
        if field:
            self._add(token, token.text, field)

    def _sized(self, size: Token, side: str) -> None:
        signs = self._argument(size)
        texts = [sign.text for sign in signs]
        if texts in (["<"], [">"]):
            raise size.error("angle brackets are not read")
        if size.text.endswith("left"):
            self._lefts.append(len(self._signs) if texts == ["."] else None)
        start = self._lefts.pop() if size.text.endswith("right") and self._lefts else None
        is_bar = texts in (["|"], [v.RIGHT_BAR])
        if start is not None and is_bar and self._stream.upcoming() in ("_", "^"):
            inner, self._signs = self._signs[start:], self._signs[:start]
            self._framed = [frame for frame in self._framed if frame[2] <= start]
            self._add(size, v.EVALUATED, [sign for sign in inner if sign.text != v.WIDE])
        elif texts != ["."]:
            self._extend([replace(s, text=side) if s.text == "|" else s for s in signs])

    def _unwrap(self, token: Token, text: str) -> None:
        self.skip(v.WRAPPERS.get(text, "") * (not token.text.endswith("brace")), token)
        inner = self._group(self._stream.argument(token))
        is_symbol = bool(inner) and inner[0].text in {*v.LETTERS, *v.ACCENTS, v.WORD}
        is_formula = any(sign.text in v.OPERATORS | v.RELATIONS for sign in inner)
        if text == r"\underline" and is_symbol and not is_formula:
            self._add(token, text, inner)
            return
        label: list[Sign] | None = None
        if mark := v.LABELS.get(text):
            self._stream.take(r"\limits")
            gap, label = self._gap, opened(self._field(token)) if self._stream.take(mark) else None
            self._gap = gap
        if label and (repeated := _repeated(inner, label)):
            inner, label = repeated, None
        self._extend(inner)
        if label is not None:
            self._label(inner, label)
        if text in v.FRAMES and inner:
            self._framed.append((token, len(self._signs) - len(inner), len(self._signs)))

    def _label(self, braced: list[Sign], label: list[Sign]) -> None:
        """One that starts with a comparison says something of what the brace holds."""
        if label and label[0].text in v.COMPARISONS:
            at = label[0]
            label = [at.sign(v.TEXT, "since"), at.sign("("), *braced, at.sign(")"), *label]
        self._asides.append(label)

    def _check_frame(self, frame: Token, start: int, end: int) -> None:
        """A frame around a sum looks like a bracket and is none, so that must not matter."""
        inner = self._signs[start:end]
        outer = [sign.text for sign, depth in zip(inner, depths(inner), strict=True) if not depth]
        before = self._signs[start - 1].text if start else "+"
        after = self._signs[end].text if end < len(self._signs) else "+"
        if not {"+", "-"} & set(outer[1:]) and not (after in "^!" and outer[1:]):
            return
        apart = {"+", ",", ";", ".", *v.RELATIONS, *v.BREAKS, *v.ARROWS}
        starts_apart = before in {*apart, *v.BRACKETS} or (outer[0] in "+-" and before != "-")
        if not starts_apart or after not in {*apart, "-", *v.CLOSING}:
            raise frame.error(f"{frame.text} may or may not act as a bracket here; add brackets")

    def _environment(self, token: Token, closing: str) -> None:
        typed = spelled(self._stream.argument(token))
        name = typed.removesuffix("*")
        if token.text == r"\end":
            if self._environments[0 if closing else 1 :][-1:] != [name]:
                raise token.error(f"this \\end of {name} has no \\begin")
            self._environments.pop()
            return
        # An array after a bracket is a vector or a matrix.
        is_table = name == "array" and not (self._signs or self._depth)
        if name in v.DISPLAYS | v.INNER_DISPLAYS or is_table:
            self._environments.append(name)
            if self._stream.take_matching(_PLACING) and name == "multlined":
                self._stream.take_matching(_SKIP)
            self.skip("{" * (name in v.WITH_COLUMNS), token)
        elif name in ("cases", "dcases", "array") or name.endswith("matrix"):
            self.skip("[{" * (name == "array"), token)
            inner = self._inner(self._stream, name)
            signs = inner.signs(name)
            if inner._environments or typed.endswith("cases*"):
                raise token.error(f"the environment {quoted(typed)} is not closed, or not read")
            self._add(token, v.CASES if name.endswith("cases") else v.MATRIX, signs, words=name)
        else:
            raise token.error(f"the environment {quoted(name)} is not read")

    def _row(self, token: Token) -> None:
        stream, within = self._stream, self._environments[-1]
        if token.text.endswith("intertext"):
            self._asides.append(opened([self._text(token)]))
        elif token.text == v.ROW:
            if stream.peek() == "*":
                stream.pop()
            is_option = stream.peek() == "[" or (
                stream.upcoming() == "[" and within in v.PLAIN_ROWS
            )
            if bool(stream.take_matching(_SKIP)) != is_option:
                raise token.error(
                    "this bracket may be the space between the rows, or part of the formula; "
                    "write \\\\[2pt] for the first, and \\\\ {}[ for the second"
                )
        self._add(token, v.CONTINUED if within in v.ONE_FORMULA else v.ROW)

    def _text(self, command: Token) -> Sign:
        inner = self._inner(Stream(self._stream.argument(command)), "")
        pieces, start, mixed = list[str](), 0, list[Sign]()
        at = Sign(v.TEXT, command.place, command.line)
        while piece := inner._next():
            if piece.text in ("$", r"\(", r"\ensuremath"):
                closing = "$" if piece.text == "$" else r"\)"
                is_argument = piece.text == r"\ensuremath"
                stream = inner._stream
                tokens = stream.argument(piece) if is_argument else stream.until(closing, piece)
                mixed += [at.sign(v.TEXT, "".join(pieces[start:])), *inner._group(tokens)]
                pieces.append(f"${spelled(tokens)}$")
                start = len(pieces)
            elif piece.text in v.SPACES:
                pieces.append(" ")
            elif piece.text in v.UNSEEN:
                inner.skip(v.UNSEEN[piece.text], piece)
            elif piece.text not in {"{", "}", *v.TEXTS, *v.NAMING_FONTS, *v.TEXT_SIZES}:
                pieces.append(piece.text[1:] if piece.text in (r"\_", r"\%", r"\&") else piece.text)
        mixed += [at.sign(v.TEXT, "".join(pieces[start:]))] if mixed else []
        mixed = [sign for sign in mixed if sign.text != v.TEXT or sign.words.strip()]
        return replace(at, words="".join(pieces), parts=(mixed,) if mixed else ())

    def _words(self, token: Token, command: str) -> None:
        self._stream.take("*")
        text = self._text(token)
        word = text.words.strip()
        is_naming = command in v.NAMING_FONTS
        if not word:
            self._gap = Gap.PRINTED
        elif word in _UPRIGHT and is_naming and (command != r"\mathit" or word == "Pr"):
            self._add(token, _UPRIGHT[word])
        elif is_naming and f"\\{word}" in v.LOGARITHMS | v.NAMED | {r"\min", r"\max"}:
            self._add(token, f"\\{word}")
        elif is_naming and text.words.isidentifier() and word not in ("and", "or"):
            self._add(token, v.WORD, words=word, font=command)
        else:
            self._extend([text])

    def _styled(self, token: Token, command: str) -> None:
        inner = self._argument(token)
        letter = shown(inner).strip()
        if letter in ("E", "P") and command in (r"\mathbb", r"\mathbf"):
            self._add(token, v.MEAN if letter == "E" else v.CHANCE)
        elif f"{command}{{{letter}}}" in v.SETS:
            self._add(token, f"{command}{{{letter}}}")
        else:
            self._add(token, command, inner)

    def _over(self, signs: list[Sign]) -> list[Sign]:
        """\\over and \\choose divide their whole group."""
        found = [n for n, sign in enumerate(signs) if sign.text in _INFIX]
        if not found:
            return signs
        over = signs[found[0]]
        if len(found) > 1 or depths(signs)[found[0]]:
            raise over.error(f"put braces around what {over.text} makes")
        parts = (signs[: found[0]], signs[found[0] + 1 :])
        return [replace(over, text=_INFIX[over.text], parts=parts)]
