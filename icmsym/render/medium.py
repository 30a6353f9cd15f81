"""What printing has in common between LaTeX, Markdown and the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction

from .blocks import (
    Alert,
    Block,
    Code,
    Display,
    Environment,
    Footnote,
    Heading,
    Inline,
    Item,
    Link,
    Listing,
    Paragraph,
    Span,
    Steps,
    Strong,
    Table,
    run_in,
)
from .formula import Formula, Number
from .safe_text import printable


class Medium(ABC):
    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def math(self, formula: Formula) -> str: ...

    @abstractmethod
    def display(self, display: Display) -> str: ...

    @abstractmethod
    def steps(self, chain: Steps) -> str: ...

    @abstractmethod
    def table(self, headers: list[str], rows: list[list[str]], text_columns: int = 1) -> str: ...

    def strong(self, text: str) -> str:
        return text

    def emphasis(self, text: str) -> str:
        return text

    def code(self, text: str) -> str:
        return self.text(text)

    def link(self, link: Link) -> str:
        return self.text(link.text)

    def heading(self, level: int, text: str) -> str:
        return text

    def item(self, depth: int, marker: str, text: str) -> str:
        return "    " * (depth - 1) + f"{marker:<3} {text}"

    def listing(self, text: str) -> str:
        return "\n".join(f"    {line}" for line in printable(text).split("\n"))

    def alert(self, text: str) -> str:
        return self.strong(text)

    def raised(self, text: str) -> str:
        return f"[{text}]"

    def footnote(self, number: int, text: str) -> str:
        return f"{self.raised(str(number))} {text}"

    def environment(self, whole: Environment) -> str:
        is_proof = whole.kind == "proof"
        name = Span([whole.name], "emphasis" if is_proof else "strong")
        lead = Paragraph("{} ({}).", name, whole.title) if whole.title else Paragraph("{}.", name)
        end = [Paragraph("\N{END OF PROOF}")] if is_proof else []
        return self.blocks([*run_in([lead, *whole.blocks]), *end])

    def titled(self, title: str, table: str) -> str:
        return f"{title}\n\n{table}"

    def inline(self, value: Inline) -> str:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Strong):
            return self.strong(self.text(value.text))
        if isinstance(value, Code):
            return self.code(value.text)
        if isinstance(value, Link):
            return self.link(value)
        if isinstance(value, Span):
            styles = {"strong": self.strong, "emphasis": self.emphasis, "raised": self.raised}
            return styles.get(value.style, str)("".join(map(self.inline, value.parts)))
        if isinstance(value, Sequence):
            return ", ".join(map(self.inline, value))
        return self.math(Number(value) if isinstance(value, int | Fraction) else value)

    def cells(self, table: Table) -> list[list[str]]:
        return [list(map(self.inline, row)) for row in table.rows]

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return self.inline(block.span())
            case Heading():
                text = Span([block.number, " ", block.text]) if block.number else block.text
                return self.heading(block.level, self.inline(text))
            case Item():
                return self.item(block.depth, self.inline(block.marker), self.inline(block.text))
            case Listing():
                return self.listing(block.text)
            case Alert():
                return self.alert(self.inline(block.text))
            case Footnote():
                return self.footnote(block.number, self.inline(block.text))
            case Environment():
                return self.environment(block)
            case Display():
                return self.display(block)
            case Table():
                rows = self.cells(block)
                table = self.table(list(map(self.inline, block.headers)), rows, block.text_columns)
                return self.titled(self.text(block.title), table) if block.title else table
            case Steps():
                return self.steps(block)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(map(self.block, blocks))
