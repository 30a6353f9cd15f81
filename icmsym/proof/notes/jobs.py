"""What the child process does for `prove` and `derive`. Theorems stay here; text goes back."""

from icmsym.base.confined import Message, OnStep
from icmsym.proof.certificates.writer import certificate_text

from .answers import as_message, as_progress
from .checking import Checker
from .derivation_file import parse_derivation
from .lone import lone_result


def prove_job(report: OnStep, text: str, given: list[str], by: list[str]) -> Message:
    result = lone_result(text, given, by)
    ruling = _checker(report).ruling(result)
    answer = as_message(ruling)
    if ruling.theorem is not None:
        answer["certificate"] = certificate_text(result.problem, ruling.theorem, ruling.point)
    return answer


def derive_job(report: OnStep, text: str, name: str) -> Message:
    return as_message(_checker(report).ruling(parse_derivation(text, name)))


def _checker(report: OnStep) -> Checker:
    return Checker(lambda news: report(as_progress(news)), remembers=False)
