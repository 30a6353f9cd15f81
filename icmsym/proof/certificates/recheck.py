"""`icmsym.recheck`: what a certificate really proves."""

from dataclasses import dataclass, field

from icmsym.base.confined import MEGABYTES, SECONDS, Limits, run_confined
from icmsym.base.files import FilePath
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
    path: FilePath, *, time_limit: float = SECONDS, memory_limit: int = MEGABYTES
) -> Recheck:
    """Replay a certificate file with the kernel alone.

    Args:
        path: The certificate.
        time_limit: Seconds. Past them the verdict is unknown.
        memory_limit: Megabytes, likewise.

    Returns:
        What the certificate proves, printed from the replayed theorem.

    Raises:
        InputError: The file cannot be read, or is no certificate.

    >>> import icmsym, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "square.json")
    ...     _ = path.write_text(icmsym.prove("x^2 >= 0").certificate)
    ...     recheck(path).statement
    'x^2 >= 0'
    """
    limits = Limits(time_limit, memory_limit)
    request = {"text": read_text(path, MAX_BYTES), "name": source_name(path)}
    found, _, stopped = run_confined(f"{__package__}.replay:replay_job", request, limits)
    if found is None:
        return Recheck("unknown", None, (), False, stopped)
    if "statement" not in found:
        return Recheck("unknown", None, (), True, found["reason"])
    given = tuple(found["given"])
    return Recheck("proved", found["statement"], given, False, found["reason"], found["latex"])
