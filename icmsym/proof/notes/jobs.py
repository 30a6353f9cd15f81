"""What the child process does. Theorems stay here; text goes back."""

import gc
from dataclasses import dataclass, field

from icmsym.base.confined import Limits, Message, OnStep
from icmsym.proof.certificates.writer import Writer, certificate_text

from .answers import answer_for, as_progress
from .checking import Checker
from .derivation_file import parse_derivation
from .lone import lone_result
from .memory import Recall, StoppedBefore
from .ruling import Ruling
from .sources import read_again, with_sources
from .structure import Result


@dataclass
class _Open:
    """The note that was read last. Both processes number its results alike."""

    results: list[Result] = field(default_factory=list)
    checker: Checker = field(default_factory=Checker)


_open = _Open()


def prove_job(report: OnStep, text: str, given: list[str], by: list[str]) -> Message:
    result = lone_result(text, given, by)
    ruling = _checker(report).ruling(result)
    certificate = None
    if ruling.theorem:
        certificate = certificate_text(result.problem, ruling.theorem, ruling.point)
    return {"answer": answer_for(ruling)._replace(certificate=certificate)}


def derive_job(report: OnStep, text: str, name: str) -> Message:
    ruling = _checker(report).ruling(parse_derivation(text, name))
    return {"answer": answer_for(ruling, is_explained=True)}


def read_job(_: OnStep, name: str, texts: dict[str, str]) -> Message:
    _open.checker.forget_notes()
    gc.collect(1)  # Collections are rare here, and an editor's worker lives for days.
    _open.results = with_sources(read_again(name, texts).results)
    return {}


def result_job(
    report: OnStep, number: int, unproved: list[int], limits: tuple[float, int], is_explained: bool
) -> Message:
    """`unproved` are those of its sources that failed, perhaps in an earlier process."""
    checker = _open.checker
    checker.report = lambda news: report(as_progress(news))
    checker.recall = Recall(Limits(*limits), lambda failure: report({"at_risk": failure}))
    checker.rulings |= {_open.results[source]: Ruling("unknown", "") for source in unproved}
    try:
        ruling = checker.lenient_ruling(_open.results[number])
        return {"answer": answer_for(ruling, is_explained=is_explained)}
    except StoppedBefore as stop:
        return {"stopped": str(stop)}


def certificate_job(_: OnStep, numbers: list[int]) -> Message:
    writer, entries = Writer(), []
    for result in (_open.results[number] for number in numbers):
        ruling = _open.checker.lenient_ruling(result)
        if ruling.verdict == "unknown":
            return {}
        entries.append(
            {"id": result.id, **writer.entry(result.problem, ruling.theorem, ruling.point)}
        )
    return {"text": writer.text({"results": entries})}


def _checker(report: OnStep) -> Checker:
    return Checker(lambda news: report(as_progress(news)), recall=None)
