"""Terms inside paragraphs, displays and tables."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from icmsym.proof.kernel.terms import Relation, Term
from icmsym.render.blocks import Display, Inline, Paragraph, Step, Strong
from icmsym.render.boxes import Box
from icmsym.render.formula import Formula

from .latex_terms import box_of, inline_box_of, is_comparison
from .notation import Property
from .plain import plain

Phrase: TypeAlias = (
    "str | int | Fraction | Strong | Formula | Term | Relation | Property | list[Phrase]"
)


@dataclass(frozen=True)
class Math(Formula):
    value: Term | Relation | Property

    def text(self) -> str:
        return plain(self.value)

    def box(self) -> Box:
        return box_of(self.value)

    def inline_box(self) -> Box:
        return inline_box_of(self.value)


def inline(phrase: Phrase) -> Inline:
    if isinstance(phrase, list):
        return [inline(part) for part in phrase]
    return Math(phrase) if isinstance(phrase, Term | Relation | Property) else phrase


class Prose(Paragraph):
    """A paragraph whose values may be terms and relations."""

    def __init__(self, template: str, *values: Phrase) -> None:
        super().__init__(template, *map(inline, values))


def display(value: Term | Relation) -> Display:
    if isinstance(value, Term) or not is_comparison(value):
        return Display(Math(value))
    return Display(Math(value.left), Step(value.op, Math(value.right)))


@dataclass(frozen=True)
class Mean(Formula):
    """The mean of a term over a bet."""

    value: Term

    def text(self) -> str:
        return f"E[{plain(self.value)}]"

    def box(self) -> Box:
        return Box(r"\operatorname{E}\Bigl[", 1.3) + box_of(self.value) + Box(r"\Bigr]", 0.5)
