"""The parts of anything written. Each medium knows how to print them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Self, TypeAlias

from .formula import Formula

# Text stays text; anything else is typeset as mathematics, and a list is joined with commas.
Inline: TypeAlias = (
    "str | int | Fraction | Strong | Code | Link | Span | Formula | Sequence[Inline]"
)


class Strong(NamedTuple):
    """Text in bold."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Link:
    """It leads to the link with the same label that `is_target`. The label is never a user's.

    Without a label it is only a name.
    """

    text: str
    label: str
    is_target: bool = False


@dataclass(frozen=True)
class Span:
    """Parts with nothing between them. The style is `strong`, `emphasis`, `raised` or empty."""

    parts: Sequence[Inline]
    style: str = ""


class Paragraph:
    """Each `{}` in the template stands for one of the values."""

    def __init__(self, template: str, *values: Inline) -> None:
        self.texts, self.values = template.split("{}"), values
        if len(self.texts) != len(values) + 1:
            raise ValueError(f"{len(values)} values do not fit {template!r}")

    def span(self) -> Span:
        pairs = zip(self.texts, [*self.values, ""], strict=True)
        return Span([part for pair in pairs for part in pair])


class Heading(NamedTuple):
    level: int
    text: Inline
    number: Link | None = None


class Item(NamedTuple):
    """An indented paragraph. The marker `-` is a bullet."""

    depth: int
    marker: str | Link
    text: Inline


class Listing(NamedTuple):
    """Lines of code."""

    text: str


class Alert(NamedTuple):
    """What a reader must not miss."""

    text: Inline


class Footnote(NamedTuple):
    """It follows the block that has its number."""

    number: int
    text: Inline


class Environment(NamedTuple):
    """Its kind is `statement`, `proof` or `abstract`. The `title` follows the name, in brackets."""

    kind: str
    name: Inline
    blocks: "Sequence[Block]"
    title: Inline = ""


class Front(NamedTuple):
    """What stands at the head of an article."""

    title: Inline
    authors: Sequence[Inline] = ()
    date: Inline = ""


class Step(NamedTuple):
    """What comes before compares by `op` with `formula`. The `remark` was not checked."""

    op: str
    formula: Formula
    reason: Inline = ""
    remark: str = ""


@dataclass(frozen=True)
class Display:
    """A formula on lines of its own, perhaps compared with another. `end` is its punctuation."""

    formula: Formula
    compared: Step | None = None
    tag: Inline = ""
    end: str = ""


@dataclass(frozen=True)
class Steps:
    """A chain of comparisons, each with its reason. With `run_on`, steps fill each line."""

    start: Formula
    steps: Sequence[Step]
    run_on: bool = False
    tag: Inline = ""
    end: str = ""


@dataclass(frozen=True)
class Table:
    """The first `text_columns` are set left, the others right. The first names the rows."""

    headers: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    title: str = ""
    text_columns: int = 1
    wraps: bool = False  # Whether a cell may take several lines.

    def columns(self, chosen: Sequence[int]) -> Self:
        rows = [[row[i] for i in chosen] for row in self.rows]
        return replace(self, headers=[self.headers[i] for i in chosen], rows=rows)


Block: TypeAlias = (
    Paragraph | Display | Steps | Table | Heading | Item | Listing | Alert | Footnote | Environment
)


def run_in(blocks: Iterable[Block]) -> list[Block]:
    """If the first two are paragraphs, they become one."""
    match list(blocks):
        case [Paragraph() as first, Paragraph() as second, *others]:
            return [Paragraph("{} {}", first.span(), second.span()), *others]
        case unchanged:
            return unchanged
