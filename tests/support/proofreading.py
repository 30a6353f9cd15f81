"""Short documents, judged in this process."""

from icmsym.proof.language.tex import scan_latex
from icmsym.proof.proofread.judging import judge
from icmsym.proof.proofread.prose import speaks_of_positives
from icmsym.proof.proofread.reading import Reader
from icmsym.proof.proofread.report import Proofreading
from icmsym.proof.proofread.running import judged


def proofread(text):
    document = scan_latex(text, "paper.tex")
    tasks, habit = Reader(document).tasks, speaks_of_positives(document.pieces)

    def each(claims):
        return {n: judge(some, takes_positives=habit) for n, some in claims.items()}

    return Proofreading.of(document, tasks, judged(tasks, each), ()).displays
