"""What the child process does. Theorems stay here; text goes back."""

import gc
from dataclasses import dataclass, field

from icmsym.base.confined import Limits, Message, OnStep
from icmsym.proof.certificates.writer import Writer, certificate_text

from . import lone
from .answers import answer_for, as_progress
from .checking import Checker
from .memory import Recall, StoppedBefore
from .ruling import Ruling
from .sources import read_again, with_sources
from .structure import DERIVATION, Result


@dataclass
class _Open:
    """The note that was read last. Both processes number its results alike."""

    results: list[Result] = field(default_factory=list)
    checker: Checker = field(default_factory=Checker)


_open = _Open()


def lone_job(report: OnStep, reader: str, texts: list[str | list[str]]) -> Message:
    """A derivation is answered with its grounds, and a statement with its certificate."""
    result: Result = getattr(lone, reader)(*texts)
    ruling = Checker(lambda news: report(as_progress(news)), recall=None).ruling(result)
    answer = answer_for(ruling, is_explained=result.kind == DERIVATION)
    if ruling.theorem and result.kind != DERIVATION:
        certificate = certificate_text(result.problem, ruling.theorem, ruling.point)
        answer = answer._replace(certificate=certificate)
    return {"answer": answer}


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
