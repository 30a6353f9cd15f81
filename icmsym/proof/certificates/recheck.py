"""`icmsym.recheck`: what a certificate really proves."""

import os
from dataclasses import dataclass, field

from icmsym.base.confined import MEGABYTES, SECONDS, Limits, run_confined
from icmsym.readers.text import read_text, source_name
from icmsym.render.safe_text import printable

from .layout import MAX_BYTES


@dataclass(frozen=True, repr=False)
class Recheck:
    """A certificate that is `rejected` says nothing of its statement: the verdict is unknown."""

    verdict: str
    statement: str | None
    given: tuple[str, ...]
    rejected: bool
    reason: str
    _latex: str | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        if self.statement is None:
            outcome = "the certificate is rejected" if self.rejected else "the replay stopped"
            return printable(f"unknown: {outcome}: {self.reason}")
        given = ", ".join(self.given) or "nothing"
        return f"proved: {self.statement}\n  given {given}\n  {self.reason}"

    def _repr_latex_(self) -> str | None:
        return self._latex and rf"$$\textbf{{proved:}}\quad {self._latex}$$"


def recheck(
    path: str | os.PathLike[str], *, time_limit: float = SECONDS, memory_limit: int = MEGABYTES
) -> Recheck:
    """Replay a certificate file with the kernel alone. The limits are in seconds and megabytes."""
    limits = Limits(time_limit, memory_limit)
    request = {"text": read_text(path, MAX_BYTES), "name": source_name(path)}
    found, _, stopped = run_confined(f"{__package__}.replay:replay_job", request, limits)
    if found is None:
        return Recheck("unknown", None, (), False, stopped)
    if "statement" not in found:
        return Recheck("unknown", None, (), True, found["reason"])
    given = tuple(found["given"])
    return Recheck("proved", found["statement"], given, False, found["reason"], found["latex"])
