"""Notes that are read and checked in this process."""

from pathlib import Path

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
