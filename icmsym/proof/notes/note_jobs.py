"""What the child process does for `check`. Theorems stay here; text goes back."""

from time import monotonic

from icmsym.base.confined import Message, OnStep
from icmsym.proof.certificates.writer import Writer

from .answers import as_message, as_progress
from .checking import Checker
from .ruling import Ruling
from .sources import reopened


def check_job(report: OnStep, name: str, texts: dict[str, str], done: list[str]) -> Message:
    """`done` has the verdicts so far. It reports each line that it begins, and each ruling."""
    start = monotonic()
    results = reopened(name, texts).results
    checker = Checker(
        lambda news: None if isinstance(news, str) else report({"news": as_progress(news)})
    )
    for result, verdict in zip(results, done, strict=False):
        if verdict != "proved":
            checker.rulings[result] = Ruling(verdict, "")
    for result in results[len(done) :]:
        report({"news": result.line, "began": monotonic() - start})
        report({"ruling": as_message(checker.lenient_ruling(result))})
    return {}


def certificate_job(_: OnStep, name: str, texts: dict[str, str]) -> Message:
    checker, writer = Checker(), Writer()
    entries = []
    for result in reopened(name, texts).results:
        ruling = checker.lenient_ruling(result)
        if ruling.verdict == "unknown":
            return {"failed": result.line}
        entries.append(
            {"id": result.id, **writer.entry(result.problem, ruling.theorem, ruling.point)}
        )
    return {"text": writer.text({"results": entries})}
