"""What `prove` answers, and how it shows in a terminal, a notebook and LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from icmsym.base.irrational import Irrational
from icmsym.proof.kernel.terms import Relation, relate, variable
from icmsym.proof.language.latex_terms import latex_together
from icmsym.proof.language.notation import Property, as_conditions
from icmsym.proof.language.plain import plain
from icmsym.proof.language.typeset import Phrase, Prose, display, lettered
from icmsym.render.blocks import Block
from icmsym.render.latex import Latex, document
from icmsym.render.result import Shown

from .answers import Answer, WitnessValue, witness_text

_AT_A_LIMIT = "raise that limit, or take the proof in smaller steps in a note"


@dataclass(frozen=True, repr=False)
class Verdict(Shown):
    """True only if the statement is proved. `left` and `right` are the sides at the witness.

    A side that is undefined is None, and so are both for comparisons joined by `and` or `or`.
    """

    verdict: str
    statement: str
    given: tuple[str, ...]
    reason: str
    witness: dict[str, WitnessValue] | None
    left: Fraction | Irrational | None
    right: Fraction | Irrational | None
    tried: tuple[str, ...]
    advice: tuple[str, ...]
    certificate: str | None
    _statement: Relation = field(compare=False)
    _hypotheses: Sequence[Relation | Property] = field(compare=False)
    _found: Answer = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        given = [f"given {', '.join(self.given)}"] if self.given else []
        return "\n  ".join([f"{self.verdict}: {self.statement}", *given, *self._details()])

    def latex(self, *, fragment: bool = False) -> str:
        """A whole document, or with `fragment` a file for `\\input`."""
        return document("A checked statement", Latex().blocks(self._blocks()), fragment=fragment)

    def _repr_latex_(self) -> str:
        shown, *given = latex_together([self._statement, *self._hypotheses])
        parts = [rf"\textbf{{{self.verdict}:}}", shown]
        for word, relations in (("if", given), ("at", latex_together(self._witness_relations()))):
            if relations:
                parts.append(rf"\text{{{word} }} " + r",\ ".join(relations))
        return "$$" + r"\quad ".join(parts) + "$$"

    def _details(self) -> list[str]:
        if self.witness is None:
            tried = [f"tried: {'; '.join(self.tried)}"] if self.tried and not self else []
            at_limit = [_AT_A_LIMIT] if self._found.is_at_limit else []
            return [f"by {self.reason}" if self else self.reason, *self.advice, *tried, *at_limit]
        return self._found.at_witness()

    def _blocks(self) -> list[Block]:
        given: list[Phrase] = list(self._hypotheses)
        lead = Prose("{}, given {}:", self.verdict.title(), given)
        heading = lead if given else Prose("{}:", self.verdict.title())
        blocks = lettered([heading, display(self._statement)])
        if self.witness is None:
            details = (f"{line[0].upper()}{line[1:]}." for line in self._details())
            return [*blocks, Prose("{}", " ".join(details))]
        point: list[Phrase] = [*self._witness_relations(), *self._sequences()] or ["every point"]
        if self.left is None or self.right is None:
            return [*blocks, Prose("The witness is {}: {}.", point, self.reason)]
        sides = "At {} the left side is {} and the right side is {}."
        values = (str(v) if isinstance(v, Irrational) else v for v in (self.left, self.right))
        return [*blocks, Prose(sides, point, *values)]

    def _witness_relations(self) -> list[Relation]:
        values = (self.witness or {}).items()
        return [relate(variable(name), "=", v) for name, v in values if isinstance(v, Fraction)]

    def _sequences(self) -> list[str]:
        values = (self.witness or {}).items()
        return [witness_text({name: v}) for name, v in values if not isinstance(v, Fraction)]


def verdict_from(found: Answer, statement: Relation, hypotheses: Sequence[Relation]) -> Verdict:
    """From the child process's answer."""
    left, right = found.sides
    conditions = as_conditions(hypotheses, [statement])
    return Verdict(
        verdict=found.verdict,
        statement=plain(statement),
        given=tuple(map(plain, conditions)),
        reason=found.reason,
        witness=found.witness,
        left=left,
        right=right,
        tried=tuple(found.tried),
        advice=found.advice,
        certificate=found.certificate,
        _statement=statement,
        _hypotheses=conditions,
        _found=found,
    )
