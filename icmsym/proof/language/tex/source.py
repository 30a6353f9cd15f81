"""A LaTeX project's marked displays. Whatever looks like a mark is read, or refused by its line."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.syntax import Node, free_names, is_proposition
from icmsym.proof.language.tokens import Passage

from . import vocabulary as v
from .formulas import Mixed, read_together
from .layout import Sign, depths, signs_of
from .marks import Mark
from .pairing import Pairing
from .pieces import Document, Formula
from .remarks import REMARK, claims_in, unchecked
from .rows import statements_of
from .symbols import Context
from .tokens import SPACE


class Step(NamedTuple):
    """The line of a chain's comparison, and the reason beside what follows it."""

    line: int
    remark: str = ""


class Claim(NamedTuple):
    """One statement of a display. It has `steps` if it is a chain of single terms."""

    line: int
    tree: Node
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class MarkedDisplay:
    """`line` is the mark's. `asides` are what its remarks and labels assert.

    `induction` is what follows `by induction on`, as it was typed.
    """

    file: str
    line: int
    id: str | None
    given: tuple[Passage, ...]
    cites: tuple[str, ...]
    induction: str | None
    claims: tuple[Claim, ...]
    asides: tuple[Claim, ...]


class Marked(NamedTuple):
    """`lost` has the ids of those that could not be read. `unchecked` counts the unmarked ones."""

    displays: list[MarkedDisplay]
    errors: list[InputError]
    lost: list[str]
    unchecked: int


def marked_displays(
    document: Document, context: Context, is_the_papers: Callable[[Node], bool] = lambda _: True
) -> Marked:
    """Only marked displays, and the macros that they use, need to be readable.

    `is_the_papers` tells whether what seems to define p, q or g holds of the paper's.
    """
    pairing, displays, lost = Pairing(document), [], []
    others = [p for p in document.pieces if isinstance(p, Formula) and p not in pairing.marks]
    context = _without_own_functions(context, others, is_the_papers)
    for formula, mark in pairing.marks.items():
        try:
            displays.append(_read(mark, formula, context))
        except LimitError:
            raise
        except InputError as error:
            pairing.errors.append(error)
            lost += [mark.id] if mark.id else []
    return Marked(displays, pairing.errors, lost, len(document.displays) - len(pairing.marks))


def _without_own_functions(
    context: Context, formulas: list[Formula], is_the_papers: Callable[[Node], bool]
) -> Context:
    """A p, q or g that the document speaks of in a way of its own is not the paper's."""
    bare, own = set[str](), set[str]()
    for formula in formulas:
        texts = [token.text for token in formula.tokens[:400] if token.text not in (SPACE, "&")]
        letter, after = [*texts, "", ""][:2]
        if letter not in ("p", "q", "g") or letter in own:
            continue
        if after in ("(", r"\left", ":", r"\colon"):
            bare.add(letter)
        elif after == "_" and {"(", "="} <= set(texts):
            with suppress(InputError):
                signs = signs_of(formula.tokens, formula.expander(), formula.environment)
                first = statements_of(signs)[0].signs
                tree = read_together([], [first], context)[1][0]
                if tree.op == "chain" and tree.args[0].op == "call" and not is_the_papers(tree):
                    own.add(letter)
    return replace(
        context,
        papers="".join(c for c in context.papers if c not in own),
        bare_papers="".join(c for c in context.bare_papers if c not in bare | own),
    )


def _read(mark: Mark, formula: Formula, context: Context) -> MarkedDisplay:
    expander, asides = formula.expander(mark.macros), list[list[Sign]]()
    given = [Mixed(passage, expander) for passage in mark.given]
    signs = signs_of(formula.tokens, expander, formula.environment, asides)
    statements = [statement.signs for statement in statements_of(signs)]
    if not statements:
        raise formula.at.error("this display is empty")
    asides += (sign.parts[0] for signs in statements for sign in signs if sign.text == REMARK)
    asserted = [claim for aside in asides for claim in claims_in(aside)]
    passages, trees = read_together(given, [*statements, *asserted], context)
    claims = [_claim(*pair) for pair in zip([*statements, *asserted], trees, strict=True)]
    count = len(statements)
    names = {name.text for claim in claims[:count] for name in free_names(claim.tree)}
    has_binder = any(
        n.op in ("bind", "if", "implies") for c in claims[:count] for n in c.tree.walk()
    )
    for signs, claim in zip(asserted, claims[count:], strict=True):
        typed = " ".join(passage.text for passage in passages)
        new = {n.text for n in free_names(claim.tree) if n.op != "call"} - names
        if has_binder or any(name not in typed for name in new):
            raise unchecked(signs)
    return MarkedDisplay(
        formula.at.place,
        mark.start.line,
        mark.id,
        tuple(passages),
        tuple(mark.cites),
        mark.induction,
        tuple(claims[:count]),
        tuple(claims[count:]),
    )


def _claim(signs: list[Sign], tree: Node) -> Claim:
    if not is_proposition(tree) and tree.op not in (",", "call", "notation"):
        raise signs[0].error("this compares nothing; a statement needs one of = < \\le > \\ge")
    steps: list[Step] = []
    for sign, depth in zip(signs, depths(signs), strict=True):
        if sign.text in v.COMPARISONS and depth == 0:
            steps.append(Step(sign.line))
        elif sign.text == REMARK and steps:
            steps[-1] = Step(steps[-1].line, "; ".join([steps[-1].remark, sign.words]).strip("; "))
    is_chain = tree.op == "chain" and len(steps) == len(tree.signs)
    has_lists = any(side.op in ("several", "list") or side.text == "list" for side in tree.args)
    return Claim(signs[0].line, tree, tuple(steps) if is_chain and not has_lists else ())
