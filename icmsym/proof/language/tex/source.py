"""A LaTeX project's marked displays. Whatever looks like a mark is read, or refused by its line."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.definitions import defined_name
from icmsym.proof.language.functions import LOOSE
from icmsym.proof.language.syntax import Node, free_names, is_proposition
from icmsym.proof.language.tokens import Passage

from . import vocabulary as v
from .defining import Definition, definitions_of, layouts_of, with_defined
from .formulas import Mixed, read_together, tree_of
from .layout import Sign, depths, signs_of
from .macros import Expander
from .marks import DEFINE, SKIP, Mark, Order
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
    id: str | None = None
    given: tuple[Passage, ...] = ()
    cites: tuple[str, ...] = ()
    induction: str | None = None
    claims: tuple[Claim, ...] = ()
    asides: tuple[Claim, ...] = ()
    definitions: tuple[Definition, ...] = ()


class Marked(NamedTuple):
    """`lost` has the ids of those that could not be read. `unchecked` counts the displays
    that have no mark or are skipped."""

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
    pairing, displays, lost = Pairing(document), [], list[str]()
    marks = {formula: mark for formula, mark in pairing.marks.items() if mark.kind != SKIP}
    claimed = {formula for formula, mark in marks.items() if mark.kind != DEFINE}
    others = [p for p in document.pieces if isinstance(p, Formula) and p not in claimed]
    context = _without_own_functions(context, others, is_the_papers)
    for item in pairing.in_order:
        try:
            if isinstance(item, Order):
                context, display = _defined(item, context)
            elif item in marks:
                context, display = _read(marks[item], item, pairing.assumed[item], context)
            else:
                continue
            displays.append(display)
        except LimitError:
            raise
        except InputError as error:
            pairing.errors.append(error)
            if isinstance(item, Order) or marks[item].kind == DEFINE:
                break  # The later displays would be read without that definition.
            lost += filter(None, [marks[item].id])
    return Marked(displays, pairing.errors, lost, len(document.displays) - len(marks))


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


def _defined(order: Order, context: Context) -> tuple[Context, MarkedDisplay]:
    """`% icmsym define f(x) = ...`"""
    start = order.text.text.partition("$")[0]
    if start:
        name = defined_name(order.text._replace(text=start))
        layouts = {name: LOOSE if "(" in start.partition("=")[0] else ""}
    else:
        parts = Mixed(order.text, Expander(order.macros)).parts
        layouts = layouts_of([part for part in parts if isinstance(part, list)][:1], context)
    context = with_defined(context, layouts)
    tree, (file, line) = tree_of(order, context), (order.at.place, order.at.line)
    if tree.op != "chain" or len(tree.args) > 2:
        raise order.at.error("a mark defines one name by one equation, as in define f(x) = x^2")
    return context, MarkedDisplay(file, line, definitions=definitions_of([(tree, line)], file))


def _read(
    mark: Mark, formula: Formula, assumed: Sequence[Order], context: Context
) -> tuple[Context, MarkedDisplay]:
    expander, asides = formula.expander(mark.macros), list[list[Sign]]()
    given = [Mixed(order.text, Expander(order.macros)) for order in assumed]
    given += (Mixed(passage, expander) for passage in mark.given)
    signs = signs_of(formula.tokens, expander, formula.environment, asides)
    if mark.kind == DEFINE:
        signs = [replace(sign, text="=") if sign.text == v.DEFINES else sign for sign in signs]
    statements = [statement.signs for statement in statements_of(signs)]
    if not statements:
        raise formula.at.error("this display is empty")
    if mark.kind == DEFINE:
        context = with_defined(context, layouts_of(statements, context))
    asides += (sign.parts[0] for signs in statements for sign in signs if sign.text == REMARK)
    asserted = [claim for aside in asides for claim in claims_in(aside)]
    passages, trees = read_together(given, [*statements, *asserted], context)
    claims = [_claim(*pair) for pair in zip([*statements, *asserted], trees, strict=True)]
    claims, further = claims[: len(statements)], claims[len(statements) :]
    for signs, claim in zip(asserted, further, strict=True):
        if not _stands_by_itself(claim, claims, passages):
            raise unchecked(signs)
    file, definitions = formula.at.place, tuple[Definition, ...]()
    if mark.kind == DEFINE:
        definitions = definitions_of(((claim.tree, claim.line) for claim in claims), file)
        claims = [_after_definition(claim) for claim in claims if len(claim.tree.args) > 2]
    return context, MarkedDisplay(
        file,
        mark.start.line,
        mark.id,
        tuple(passages),
        tuple(mark.cites),
        mark.induction,
        tuple(claims),
        tuple(further),
        definitions,
    )


def _stands_by_itself(aside: Claim, claims: list[Claim], given: list[Passage]) -> bool:
    """It has no name of its own, and none that a binder or a case might restrict."""
    names = {name.text for claim in claims for name in free_names(claim.tree)}
    typed = " ".join(passage.text for passage in given)
    new = {node.text for node in free_names(aside.tree) if node.op != "call"} - names
    ops = {node.op for claim in claims for node in claim.tree.walk()}
    return ops.isdisjoint(["bind", "if", "implies"]) and all(name in typed for name in new)


def _after_definition(claim: Claim) -> Claim:
    """`f(x) = A = B` defines f as A, and claims that A = B."""
    tree = replace(claim.tree, args=claim.tree.args[1:], text=" ".join(claim.tree.signs[1:]))
    return Claim(claim.line, tree, claim.steps[1:])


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
