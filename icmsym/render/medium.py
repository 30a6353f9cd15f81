"""What printing has in common between LaTeX, Markdown and the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction

from .blocks import Block, Display, Inline, Paragraph, Steps, Strong, Table
from .formula import Formula, Number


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

    def titled(self, title: str, table: str) -> str:
        return f"{title}\n\n{table}"

    def inline(self, value: Inline) -> str:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Strong):
            return self.strong(self.text(value.text))
        if isinstance(value, list):
            return ", ".join(map(self.inline, value))
        return self.math(Number(value) if isinstance(value, int | Fraction) else value)

    def cells(self, table: Table) -> list[list[str]]:
        return [list(map(self.inline, row)) for row in table.rows]

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                values = [*map(self.inline, block.values), ""]
                return "".join(self.text(t) + v for t, v in zip(block.texts, values, strict=True))
            case Display():
                return self.display(block)
            case Table():
                rows = self.cells(block)
                table = self.table(list(map(self.text, block.headers)), rows, block.text_columns)
                return self.titled(self.text(block.title), table) if block.title else table
            case Steps():
                return self.steps(block)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(map(self.block, blocks))
