"""Pieces of LaTeX mathematics that know roughly how wide they are, and where they may break."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    """Widths are in ems. `pieces` is another way to write the box, with breaks between them."""

    tex: str
    width: float
    is_tall: bool = False
    pieces: tuple[Box, ...] = ()

    def __add__(self, other: Box) -> Box:
        """Join with no break at the seam."""
        if other.pieces and (other.width >= self.width or not self.pieces):
            pieces = (self + other.pieces[0], *other.pieces[1:])
        else:
            pieces = (*self.pieces[:-1], self.pieces[-1] + other) if self.pieces else ()
        tall = self.is_tall or other.is_tall
        return Box(self.tex + other.tex, self.width + other.width, tall, pieces)


EMPTY = Box("", 0)
_CHUNK = 20  # digits or letters between two possible breaks


def row(boxes: Iterable[Box]) -> Box:
    """Side by side, with a possible break between any two."""
    parts = tuple(boxes)
    if len(parts) == 1:
        return parts[0]
    tex, width = "".join(part.tex for part in parts), sum(part.width for part in parts)
    return Box(tex, width, any(part.is_tall for part in parts), parts)


def bracket(box: Box, pair: Sequence[str] = "()") -> Box:
    left, right = pair[0], pair[1]
    if not box.is_tall:
        return Box(left, 0.4) + box + Box(right, 0.4)
    # \left and \right cannot span lines, so the broken form has brackets of a fixed size.
    broken = Box(rf"\biggl{left}", 0.8) + box + Box(rf"\biggr{right}", 0.8)
    return Box(rf"\left{left}{box.tex}\right{right}", box.width + 1.9, True, broken.pieces)


def lines(box: Box, width: float) -> list[Box]:
    """Fill lines, breaking a part only if it is too wide for a line of its own."""
    filled = [EMPTY]
    for piece in _fitting(box, width):
        if filled[-1].width and filled[-1].width + piece.width > width:
            filled.append(EMPTY)
        filled[-1] += Box(piece.tex, piece.width)
    return filled


def _fitting(box: Box, width: float) -> Iterator[Box]:
    if box.width <= width or not box.pieces:
        yield box
    else:
        for piece in box.pieces:
            yield from _fitting(piece, width)


def fraction(top: Box, bottom: Box) -> Box:
    inline = (bracket(top), Box(r"\Big/", 0.9) + bracket(bottom))
    # In brackets, the broken form is safe whatever stands next to it.
    broken = (Box(r"\Bigl(", 0.6) + inline[0], inline[1] + Box(r"\Bigr)", 0.6))
    width = max(top.width, bottom.width) + 0.3
    return Box(rf"\frac{{{top.tex}}}{{{bottom.tex}}}", width, True, broken)


def chunks(text: str, size: int = _CHUNK) -> list[str]:
    return [text[i : i + size] for i in range(0, len(text), size)]
