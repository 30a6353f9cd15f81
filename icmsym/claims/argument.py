"""What a proof script returns: a statement, a proof, and the evidence that was checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Literal, TypeAlias

from icmsym.base.exact import fraction_text
from icmsym.proof.kernel.evaluation import Point, evaluate, holds
from icmsym.proof.kernel.terms import (
    Relation,
    relate,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.kernel.verdicts import require_witness
from icmsym.proof.language.plain import plain
from icmsym.proof.language.typeset import Phrase, Prose, display, inline
from icmsym.proof.notes.reasons import joined
from icmsym.proof.prover.calculation import Calculation
from icmsym.render.blocks import Block, Display, Paragraph, Steps

from .noted import Noted

Passing: TypeAlias = Literal["proved", "reproduced", "erratum", "caveat"]


class ClaimIsFalse(Exception):
    """An exact computation disagrees with what the script asserts."""


class Computed(Prose):
    """A sentence about exact numbers. Every relation among its values must be true."""

    def __init__(self, template: str, *values: Phrase) -> None:
        super().__init__(template, *values)
        relations = list(_relations(list(values)))
        if not relations:
            raise ClaimIsFalse(f"nothing is compared in {template!r}")
        for relation in relations:
            if not holds(relation, {}):
                raise ClaimIsFalse(f"{plain(relation)} is false")


def _relations(value: Phrase) -> Iterator[Relation]:
    if isinstance(value, Relation):
        yield value
    elif isinstance(value, list):
        for member in value:
            yield from _relations(member)


def confirm(holds: bool, what: str) -> None:
    """For an exact check that is not worth printing."""
    if holds is not True:
        raise ClaimIsFalse(f"it is not true that {what}")


class Witness(Prose):
    """A point at which the printed hypotheses hold and the printed relation does not."""

    def __init__(
        self,
        printed: Relation,
        point: Point,
        given: Sequence[Relation] = (),
        details: Mapping[str, str] | None = None,
        words: str = "",
    ) -> None:
        """`words` are printed in place of the point and the two sides."""
        require_witness(printed, given, point)
        self.printed, self.point, self.data = printed, point, dict(details or {})
        shown: list[Phrase] = [f"{text} for the {name}" for name, text in self.data.items()]
        for name, value in point.items():
            confirm(not isinstance(value, Sequence), "a witness gives each variable one number")
            if isinstance(value, Fraction | int):
                self.data[name.name] = fraction_text(value)
                shown.append(relate(name, "=", value))
        left, right = evaluate(printed.left, point), evaluate(printed.right, point)
        sides = ("undefined" if side is None else side for side in (left, right))
        template = "Take {}. Then {} fails: the left side is {} and the right side is {}."
        if words:
            super().__init__("{}", words)
        else:
            super().__init__(template, joined([*map(inline, shown)]), printed, *sides)


class Together:
    """Theorems that are printed under one list of hypotheses."""

    def __init__(self, *theorems: Theorem) -> None:
        self.theorems = theorems
        self.hypotheses = frozenset(h for theorem in theorems for h in theorem.hypotheses)


Part: TypeAlias = Block | Relation | Calculation | Theorem | Together | Noted


@dataclass(frozen=True)
class Argument:
    """It cannot be made without evidence, nor from hypotheses that no example satisfies."""

    status: Passing
    scope: str
    statement: Sequence[Part]
    proof: Sequence[Part] = ()
    # Checked, but too many or too long to print.
    unprinted: Sequence[Theorem | Calculation | Noted] = ()
    examples: Sequence[Point] = ({},)

    def __post_init__(self) -> None:
        self._confirm_evidence()
        self._confirm_displays()
        self._confirm_examples()

    @property
    def witness(self) -> dict[str, str] | None:
        return next((part.data for part in self._printed if isinstance(part, Witness)), None)

    @property
    def _printed(self) -> list[Part]:
        return [*self.statement, *self.proof]

    def _confirm_evidence(self) -> None:
        asserted = _theorems([*self.statement, *self.unprinted])
        checked = [*asserted, *_theorems(self.proof)]
        computed = any(isinstance(part, Computed) for part in self._printed)
        # Only the steps of a proof may rest on an induction hypothesis.
        finished = [theorem for theorem in checked if not theorem.suppositions]
        confirm(set(asserted) <= set(finished), "every induction was finished")
        is_symbolic = self.status == "proved"
        noted = noted_in([*self._printed, *self.unprinted])
        confirm(bool(finished or noted) or (computed and not is_symbolic), "anything was checked")
        confirm(all(n.ruling.verdict == "proved" for n in noted), "its results are proved")
        needs_witness = self.status in ("erratum", "caveat")
        confirm(needs_witness == (self.witness is not None), "the status fits the witnesses")

    def _confirm_displays(self) -> None:
        refuted = {part.printed for part in self._printed if isinstance(part, Witness)}
        bare = {part for part in self._printed if isinstance(part, Relation)}
        confirm(bare <= refuted, "each displayed relation is a theorem or has a witness")

    def _confirm_examples(self) -> None:
        each = {theorem.hypotheses for theorem in _theorems([*self._printed, *self.unprinted])}
        joint = {part.hypotheses for part in self._printed if isinstance(part, Together)}
        holds_at = cache(lambda hypothesis, n: holds(hypothesis, self.examples[n]))
        for hypotheses in each | joint:
            # Equations fail soonest, so they go first.
            concrete = sorted(hypotheses, key=lambda hypothesis: "=" not in hypothesis)
            if not any(all(holds_at(h, n) for h in concrete) for n in range(len(self.examples))):
                raise ClaimIsFalse(f"no example satisfies {', '.join(map(plain, concrete))}")


def noted_in(parts: Sequence[Part]) -> tuple[Noted, ...]:
    return tuple(part for part in parts if isinstance(part, Noted))


def _theorems(parts: Sequence[Part]) -> list[Theorem]:
    found: list[Theorem] = []
    for part in parts:
        if isinstance(part, Together):
            found += part.theorems
        elif isinstance(part, Calculation | Theorem):
            found.append(part.theorem if isinstance(part, Calculation) else part)
    return found


def written(parts: Sequence[Part]) -> Iterator[Block]:
    """A display ends its sentence, unless the words after it go on."""
    blocks = [*_blocks(parts)]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Display | Steps) and not block.end:
            words = following.texts[0] if isinstance(following, Paragraph) else ""
            goes_on = words[:1].islower() or isinstance(following, Display | Steps)
            yield replace(block, end="," if goes_on else ".")
        else:
            yield block


def _blocks(parts: Sequence[Part]) -> Iterator[Block]:
    """A theorem is printed with every hypothesis that it carries."""
    for part in parts:
        if isinstance(part, Theorem | Together):
            theorems = part.theorems if isinstance(part, Together) else (part,)
            if part.hypotheses:
                yield Prose("If {}, then", _in_order(part.hypotheses))
            yield from (display(theorem.conclusion) for theorem in theorems)
        elif isinstance(part, Noted):
            yield from part.statement()
        elif isinstance(part, Calculation):
            yield part.written()
        else:
            yield display(part) if isinstance(part, Relation) else part


def _in_order(hypotheses: frozenset[Relation]) -> list[Phrase]:
    def key(hypothesis: Relation) -> tuple[int, bool, str]:
        names = hypothesis.left.free | hypothesis.right.free
        return len(names), hypothesis.left.op == "least", plain(hypothesis)

    return [*sorted(hypotheses, key=key)]
