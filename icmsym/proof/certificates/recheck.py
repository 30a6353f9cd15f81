"""`icmsym.recheck`: what a certificate really proves."""

from dataclasses import dataclass, field

from icmsym.base.confined import MEGABYTES, SECONDS, Limits, run_confined
from icmsym.base.files import FilePath
from icmsym.readers.text import read_text, source_name, unfenced
from icmsym.render.safe_text import printable

from .layout import MAX_BYTES


@dataclass(frozen=True)
class Replayed:
    """One result of a certificate: `proved` by its steps, or `refuted` by its witness."""

    id: str | None
    verdict: str
    statement: str
    given: tuple[str, ...]
    _latex: str = field(compare=False, repr=False)


@dataclass(frozen=True, repr=False)
class Recheck:
    """A certificate that is `rejected` says nothing of its statement: the verdict is unknown.

    `results` has every result of the certificate, and `definitions` those that they rest on.
    `verdict`, `statement` and `given` are those of the last result that is proved, if any is.
    """

    verdict: str
    statement: str | None
    given: tuple[str, ...]
    rejected: bool
    reason: str
    results: tuple[Replayed, ...] = ()
    definitions: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        if self.statement is None:
            outcome = "the certificate is rejected" if self.rejected else "the replay stopped"
            return printable(f"unknown: {outcome}: {self.reason}")
        lines = [f"define {clause}" for clause in self.definitions]
        for result in self.results:
            name = f" ({result.id})" if result.id else ""
            lines.append(f"{result.verdict}{name}: {result.statement}")
            lines.append(f"  given {', '.join(result.given) or 'nothing'}")
        return printable("\n".join([*lines, f"  {self.reason}"]))

    def _repr_latex_(self) -> str | None:
        if self.definitions or not self.results:
            return None
        return "\n".join(rf"$$\textbf{{{r.verdict}:}}\quad {r._latex}$$" for r in self.results)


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
    request = {"text": unfenced(read_text(path, MAX_BYTES)), "name": source_name(path)}
    found, _, stopped, _ = run_confined(f"{__package__}.replay:replay_job", request, limits)
    if found is None:
        return Recheck("unknown", None, (), False, stopped)
    if "results" not in found:
        return Recheck("unknown", None, (), True, found["reason"])
    results = tuple(
        Replayed(r["id"], r["verdict"], r["statement"], tuple(r["given"]), r["latex"])
        for r in found["results"]
    )
    last = max(reversed(results), key=lambda result: result.verdict == "proved")
    details = found["reason"], results, tuple(found["definitions"])
    return Recheck(last.verdict, last.statement, last.given, False, *details)
