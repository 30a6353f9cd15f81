"""`icmsym.derive`: a chain of steps, checked line by line."""

from dataclasses import dataclass, field
from fractions import Fraction

from icmsym.base.confined import MEGABYTES, SECONDS, Limits, Message, run_confined
from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.proof.language.derivation_file import parse_derivation
from icmsym.proof.language.plain import plain
from icmsym.readers.text import read_text, source_name
from icmsym.render.latex import document

from .verdict import Verdict, verdict_from

MAX_BYTES = 200_000


@dataclass(frozen=True, repr=False)
class Derivation:
    """True only if every step is proved. Otherwise `line` and `step` give the first that is not."""

    verdict: str
    given: tuple[str, ...]
    conclusion: str | None
    line: int | None
    step: Verdict | None
    _written: Message = field(compare=False)

    @property
    def witness(self) -> dict[str, Fraction] | None:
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
        return document("A checked derivation", self._written["latex"], fragment=fragment)

    def _repr_markdown_(self) -> str:
        if self.step is not None:
            return f"**Line {self.line}.** {self.step._repr_markdown_()}"
        return f"**Every step is proved.** {self._written['markdown']}"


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
    chain = parse_derivation(text, name)
    given = tuple(map(plain, chain.hypotheses))
    request = {"text": text, "name": name}
    found, progress, stopped = run_confined(f"{__package__}.jobs:derive_job", request, limits)
    found = found or _interrupted(progress, stopped)
    if found["verdict"] == "proved":
        return Derivation("proved", given, plain(chain.conclusion), None, None, found)
    line = chain.steps[found["step"]]
    step = verdict_from(found, line.relation, chain.hypotheses)
    return Derivation(step.verdict, given, None, line.number, step, {})


def _interrupted(progress: list[int | str], reason: str) -> Message:
    step = 0
    tried: list[str] = []
    for entry in progress:
        if isinstance(entry, int):
            step, tried = entry, []
        else:
            tried.append(entry)
    return {"verdict": "unknown", "reason": reason, "step": step, "tried": tried}
