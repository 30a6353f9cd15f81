"""What a document is made of, in the order in which it is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_CHARACTERS

from .macros import Allowance, Expander, Macro, Macros
from .tokens import Token, spelled


class Words(NamedTuple):
    """Prose of one line, with its spaces and without its commands."""

    at: Token
    text: str


class Boundary(NamedTuple):
    """A "paragraph", an "item", a "section" of some level, or an environment's "begin" or "end"."""

    at: Token
    kind: str
    name: str = ""


class Comment(NamedTuple):
    """One that speaks to icmsym, or looks as if it did."""

    at: Token
    macros: Macros


class Trouble(NamedTuple):
    """A part that could not be read, such as an input that is missing. Reading went on."""

    at: Token
    error: InputError


@dataclass(eq=False)
class Formula:
    """A display, or a formula in a sentence. It runs from `at.offset` to `end` in its file."""

    at: Token
    end: int
    is_display: bool
    environment: str
    tokens: list[Token]
    macros: Macros
    allowance: Allowance
    fault: InputError | None = None

    @property
    def latex(self) -> str:
        return spelled(self.tokens).strip()

    def expander(
        self, first: Mapping[str, Macro] | None = None, last: Mapping[str, Macro] | None = None
    ) -> Expander:
        """For reading it, with further macros before and after the document's."""
        if self.fault:
            raise self.fault
        if len(self.tokens) > MAX_CHARACTERS:
            complaint = f"this display is past the limit of {MAX_CHARACTERS:,} characters"
            raise self.at.error(complaint, LimitError)
        own, spare = first or {}, last or {}
        return Expander(
            lambda name: own.get(name) or self.macros(name) or spare.get(name),
            Allowance(shared=self.allowance),
        )


Piece = Words | Boundary | Comment | Trouble | Formula


class Inclusion(NamedTuple):
    """The command from `at` to `end` brings in this `part` of another file."""

    at: Token
    end: int
    path: str
    part: slice
    has_own_folder: bool


class Document(NamedTuple):
    """`texts` has the main file and each other that was read, by the name in `at.place`."""

    pieces: list[Piece]
    texts: dict[str, str]
    inclusions: Sequence[Inclusion] = ()
    is_latex: bool = True

    @property
    def displays(self) -> list[Formula]:
        return [piece for piece in self.pieces if isinstance(piece, Formula) and piece.is_display]
