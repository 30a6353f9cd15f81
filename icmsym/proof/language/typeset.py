"""Terms inside paragraphs, displays and tables."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from icmsym.proof.kernel.terms import Relation, Term, fold
from icmsym.render.blocks import (
    Block,
    Display,
    Environment,
    Inline,
    Item,
    Paragraph,
    Span,
    Step,
    Steps,
    Strong,
    Table,
)
from icmsym.render.boxes import Box
from icmsym.render.formula import Formula

from .functions import with_names_apart
from .latex_terms import Letters, box_of, inline_box_of, is_comparison
from .lengths import lettering
from .notation import Property, renamed_in, terms_of, with_bound_names_apart
from .plain import plain

Phrase: TypeAlias = "Inline | Term | Relation | Property | Sequence[Phrase]"


@dataclass(frozen=True)
class Math(Formula):
    value: Term | Relation | Property
    letters: Letters = field(default=None, compare=False)

    def text(self) -> str:
        return plain(self.value)

    def box(self) -> Box:
        return box_of(self.value, self.letters)

    def inline_box(self) -> Box:
        return inline_box_of(self.value, self.letters)


def inline(phrase: Phrase) -> Inline:
    if isinstance(phrase, Term | Relation | Property):
        return Math(phrase)
    if isinstance(phrase, Sequence) and not isinstance(phrase, str | Strong):
        return [inline(part) for part in phrase]
    return phrase


class Prose(Paragraph):
    """A paragraph whose values may be terms and relations."""

    def __init__(self, template: str, *values: Phrase) -> None:
        super().__init__(template, *map(inline, values))


def display(value: Term | Relation, end: str = "") -> Display:
    value = with_bound_names_apart(value)
    if isinstance(value, Term) or not is_comparison(value):
        return Display(Math(value), end=end)
    letters = lettering(terms_of(value))
    return Display(Math(value.left, letters), Step(value.op, Math(value.right, letters)), end=end)


def terms_in(blocks: Sequence[Block]) -> list[Term]:
    return [term for formula in formulas_in(blocks) for term in terms_of(formula.value)]


def formulas_in(blocks: Sequence[Block]) -> list[Math]:
    found: list[Math] = []

    def note(formula: Formula) -> Formula:
        if isinstance(formula, Math):
            found.append(formula)
        return formula

    for block in blocks:
        _changed(block, note)
    return found


def lettered(blocks: Sequence[Block], symbols: Collection[str] = ()) -> list[Block]:
    """For the blocks of one result: a list ends at one letter throughout, and no name is it."""
    letters = lettering(terms_in(blocks), symbols)

    def letter(formula: Formula) -> Formula:
        return replace(formula, letters=letters) if isinstance(formula, Math) else formula

    return [_changed(block, letter) for block in blocks]


def told_apart(blocks: Sequence[Block], symbols: Mapping[str, str]) -> list[Block]:
    """Definitions take their `symbols`, by name. Of two with one name, the later gets a prime."""
    passages = [terms_in([block]) for block in blocks]
    renamed = with_names_apart([term for terms in passages for term in terms], symbols, passages)

    def rename(formula: Formula) -> Formula:
        match formula:
            case Math(Property(name, args, signs)):
                new = (fold(arg, Term.with_args, done=dict(renamed)) for arg in args)
                return replace(formula, value=Property(name, tuple(new), signs))
            case Math(Term() | Relation() as value):
                return replace(formula, value=renamed_in(value, renamed))
        return formula

    return [_changed(block, rename) if renamed else block for block in blocks]


def _changed(block: Block, change: Callable[[Formula], Formula]) -> Block:
    def within(part: Inline) -> Inline:
        if isinstance(part, Span):
            return replace(part, parts=[*map(within, part.parts)])
        if isinstance(part, list):
            return [*map(within, part)]
        return change(part) if isinstance(part, Formula) else part

    def step(old: Step) -> Step:
        return old._replace(formula=change(old.formula), reason=within(old.reason))

    match block:
        case Paragraph():
            return Paragraph("{}", within(block.span()))
        case Item():
            return block._replace(text=within(block.text))
        case Display(formula, compared):
            return replace(block, formula=change(formula), compared=compared and step(compared))
        case Steps(start, steps):
            return replace(block, start=change(start), steps=[*map(step, steps)])
        case Environment():
            return block._replace(blocks=[_changed(inner, change) for inner in block.blocks])
        case Table():
            return replace(block, rows=[[*map(within, row)] for row in block.rows])
    return block
