"""Notes that are read and checked in this process."""

from pathlib import Path

from icmsym.proof.certificates.reader import read_certificate
from icmsym.proof.certificates.replay import replay
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.sources import open_note

SAMPLES = Path(__file__).parents[1] / "samples"
# Expanding it alone takes longer than any test waits.
ENDLESS = (
    "lemma endless;; show (a + b + c + d + e + 1)^24 + (a*b - c*d + e)^12 + 1 > a*b*c*d*e/10^9"
)


def block(lines):
    """A note whose line 2 is the first of these. A `;;` ends a line."""
    return "```icmsym\n" + lines.replace(";; ", "\n") + "\n```\n"


def rulings(note, recall=None):
    checker = Checker(recall=recall)
    return {r.id or r.line: checker.lenient_ruling(r) for r in open_note(note).note.results}


def verdicts(lines):
    return [ruling.verdict for ruling in rulings(block(lines)).values()]


def assert_decided_and_replayed(given, true, false, definitions=""):
    hypotheses = f"given {given};; " if given else ""
    lines = f"lemma a;; {hypotheses}show {true};; counterexample b;; {hypotheses}show {false}"
    checker, writer, entries = Checker(recall=None), Writer(), []
    results = open_note(block(definitions + lines)).note.results
    for result, verdict in zip(results, ("proved", "refuted"), strict=True):
        ruling = checker.ruling(result)
        assert ruling.verdict == verdict
        entries.append(writer.entry(result.problem, ruling.theorem, ruling.point))
    replay(read_certificate(writer.text({"results": entries}), "file"))
