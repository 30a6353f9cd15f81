"""What printing an argument has in common between LaTeX, Markdown and the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction

from icmsym.proof.kernel.terms import Hypothesis, Relation, Term, as_term
from icmsym.proof.prover.calculation import Calculation

from .blocks import Block, Display, Inline, Mean, Note, Table


class Medium(ABC):
    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def math(self, formula: Term | Hypothesis) -> str: ...

    @abstractmethod
    def display(self, formula: Term | Relation) -> str: ...

    @abstractmethod
    def mean(self, mean: Mean) -> str: ...

    @abstractmethod
    def calculation(self, calculation: Calculation) -> str: ...

    @abstractmethod
    def table(self, headers: list[str], rows: list[list[str]]) -> str: ...

    def inline(self, value: Inline) -> str:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list):
            return ", ".join(map(self.inline, value))
        return self.math(as_term(value) if isinstance(value, int | Fraction) else value)

    def block(self, block: Block) -> str:
        match block:
            case Note():
                values = [*map(self.inline, block.values), ""]
                return "".join(self.text(t) + v for t, v in zip(block.texts, values, strict=True))
            case Display():
                return self.display(block.formula)
            case Mean():
                return self.mean(block)
            case Table():
                rows = [list(map(self.inline, row)) for row in block.rows]
                return self.table(list(map(self.text, block.headers)), rows)
            case Calculation():
                return self.calculation(block)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(map(self.block, blocks))
