"""Which display each mark is for. One that is for none, or looks mistyped, is an error."""

from icmsym.base.errors import InputError
from icmsym.proof.language.limits import MAX_CONDITIONS

from . import vocabulary as v
from .layout import signs_of
from .marks import ASSUME, MARK, Mark, Order, is_mistyped, order_in
from .pieces import Boundary, Comment, Document, Formula, Piece, Trouble, Words
from .tokens import Token

_LEVELS = ("", "part", "chapter", "section", "subsection", "subsubsection", "paragraph")


class Pairing:
    """A display must open on the first line of text after its mark.

    `assumed` has the assumptions in force at each display. `in_order` has the marked displays
    and the definitions that stand in a mark.
    """

    def __init__(self, document: Document) -> None:
        self.marks: dict[Formula, Mark] = {}
        self.assumed: dict[Formula, tuple[Order, ...]] = {}
        self.in_order: list[Formula | Order] = []
        self.errors: list[InputError] = []
        self._texts = document.texts
        self._level = 0  # of the last heading
        self._assumptions: dict[Order, int] = {}  # each with the level of its section
        self._mark: Mark | None = None
        self._text: Token | None = None  # the first that follows the mark
        self._display: Formula | None = None  # the last one
        self._doubtful: Token | None = None  # a comment like a mark, with no text after it yet
        self._group: Mark | None = None  # the mark before the open subequations
        for piece in document.pieces:
            try:
                self._follow(piece)
            except InputError as error:
                self.errors.append(error)
                self._mark = self._text = self._doubtful = None
        self._drop_mark()

    def _follow(self, piece: Piece) -> None:
        if isinstance(piece, Trouble):
            self.errors.append(piece.error)
        elif isinstance(piece, Boundary):
            if piece.kind == "section":
                self._level = level = _LEVELS.index(piece.name)
                self._assumptions = {a: n for a, n in self._assumptions.items() if n < level}
            elif piece.name == "subequations":
                self._group = self._mark if piece.kind == "begin" else None
        elif isinstance(piece, Comment):
            if order := order_in(piece):
                self._order(order)
            else:
                self._comment(piece.at)
        elif isinstance(piece, Formula) or piece.text.strip():
            self._printed(piece)

    def _order(self, order: Order) -> None:
        if order.kind != ASSUME:
            self.in_order.append(order)
        elif len(self._assumptions) < MAX_CONDITIONS:
            self._assumptions[order] = self._level
        else:
            raise order.at.error(f"there are more assumptions than the limit of {MAX_CONDITIONS}")

    def _comment(self, at: Token) -> None:
        if is_mistyped(at.text):
            raise at.error("this comment looks like a mark; begin a mark with % icmsym")
        self._doubtful = None if MARK.match(at.text) else at
        if self._doubtful:
            return
        if self._text:
            self._drop_mark()
        last = self._display
        is_near = last and last.at.place == at.place and 0 <= at.offset - last.end < 80
        if last and is_near and not self._texts[at.place][last.end : at.offset].strip(" \t.,"):
            raise at.error("this mark ends the line of a display; put it on the line before one")
        self._mark = self._mark or Mark(at)
        self._mark.add(at)

    def _printed(self, piece: Words | Formula) -> None:
        at = piece.at
        if self._text and (self._text.place, self._text.line) != (at.place, at.line):
            self._drop_mark()
        if isinstance(piece, Formula) and piece.is_display:
            self._pair(piece)
        elif self._mark and isinstance(piece, Formula) and _compares(piece):
            raise self._mark.start.error(
                "the first formula after this mark is in a sentence, and is not checked; "
                "put the mark on the line before a display"
            )
        self._doubtful, self._text = None, at if self._mark else None

    def _pair(self, display: Formula) -> None:
        self._display, self.assumed[display] = display, tuple(self._assumptions)
        if display.fault:
            raise display.fault
        if self._mark:
            self.marks[display], self._mark = self._mark, None
            self.in_order.append(display)
        elif self._group:
            line = self._group.start.line
            raise display.at.error(f"the mark of line {line} is for one display; mark this one too")
        elif self._doubtful and self._doubtful.line + 1 == display.at.line:
            raise self._doubtful.error("this comment looks like a mark; begin one with % icmsym")

    def _drop_mark(self) -> None:
        if self._mark:
            way_out = "put it on the line before \\[, $$ or \\begin{align}"
            self.errors.append(self._mark.start.error(f"no display follows this mark; {way_out}"))
        self._mark = self._text = None


def _compares(formula: Formula) -> bool:
    try:
        signs = signs_of(formula.tokens, formula.expander())
    except InputError:
        return True
    return any(sign.text in v.RELATIONS for sign in signs)
