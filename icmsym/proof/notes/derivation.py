"""`icmsym.derive`: a chain of steps, checked line by line."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from icmsym.base.confined import MEGABYTES, SECONDS, Limits
from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.proof.language.typeset import Phrase, Prose, display, lettered
from icmsym.readers.text import read_text, source_name
from icmsym.render.blocks import Block, Strong
from icmsym.render.latex import Latex, document
from icmsym.render.result import Shown

from .answers import Answer, WitnessValue
from .glossary import glossary
from .lone import checked_alone, parse_derivation
from .structure import Result
from .verdict import Verdict, verdict_from
from .write_up import written_chain

MAX_BYTES = 200_000


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """True only if every step is proved. Otherwise `line` and `step` give the first that is not."""

    verdict: str
    given: tuple[str, ...]
    conclusion: str | None
    line: int | None
    step: Verdict | None
    _steps: Sequence[Block] = field(compare=False)

    @property
    def witness(self) -> dict[str, WitnessValue] | None:
        return None if self.step is None else self.step.witness

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        if self.step is not None:
            return f"line {self.line}: {self.step!r}"
        return f"proved: {self.conclusion}\n  given {', '.join(self.given) or 'nothing'}"

    def latex(self, *, fragment: bool = False) -> str:
        """A whole document, or with `fragment` a file for `\\input`."""
        if not self:
            raise InputError(f"there is no LaTeX, since line {self.line} is not proved")
        notation = [] if fragment else glossary(self._steps)
        body = Latex().blocks([*notation, *self._steps])
        return document("A checked derivation", body, fragment=fragment)

    def _blocks(self) -> list[Block]:
        if self.step is not None:
            return [Prose("{}", Strong(f"Line {self.line}.")), *self.step._blocks()]
        return [Prose("{}", Strong("Every step is proved.")), *self._steps]


def derive(
    source: FilePath, *, time_limit: float = SECONDS, memory_limit: int = MEGABYTES
) -> Derivation:
    """Check a derivation, step by step.

    Args:
        source: The path of a derivation file. A string of several lines is the derivation itself.
        time_limit: Seconds for all steps. Past them the verdict is unknown.
        memory_limit: Megabytes, likewise.

    Returns:
        The verdict, with the first step that is not proved if there is one.

    Raises:
        InputError: The text cannot be read, is past a limit, or has contradictory hypotheses.

    >>> derive('''given 0 < x < 1
    ... x^3
    ... < x^2
    ... < x/2''')
    line 4: refuted: x^2 < x/2
      given 0 < x, x < 1
      witness: x = 1/2
      left side:  1/4
      right side: 1/4
    """
    limits = Limits(time_limit, memory_limit)
    if isinstance(source, str) and "\n" in source:
        text, name = source, "the derivation"
    else:
        text, name = read_text(source, MAX_BYTES), source_name(source)
    result, found = checked_alone(parse_derivation, text, name, limits=limits)
    problem = result.problem
    given = plain_conditions(problem.hypotheses, problem.statement)
    if found.verdict == "proved":
        blocks = _written(result, found)
        return Derivation("proved", given, plain(problem.statement), None, None, blocks)
    chain = result.proof.chain
    link = next((link for link in chain if link.line == found.line), chain[0])
    step = verdict_from(found, link.relation, problem.hypotheses)
    return Derivation(step.verdict, given, None, link.line, step, ())


def _written(result: Result, answer: Answer) -> list[Block]:
    problem, chain = result.problem, result.proof.chain
    given: list[Phrase] = [*problem.conditions]
    lead = Prose("Suppose that {}. Then", given) if given else Prose("For all real values,")
    summary: list[Block] = [Prose("Hence"), display(problem.statement, ".")]
    return lettered([lead, *written_chain(chain, answer), *(summary if len(chain) > 1 else [])])
