"""Findings as a LaTeX document: a summary, each source's results, then the errata."""

from itertools import groupby

from ..render.latex import Latex, document
from .findings import Finding, Report
from .sources import BLUFFING_POST, PAPER, VALUE_POST

TITLE = "Poker-tournament mathematics, checked"
_ENVIRONMENTS = {
    "erratum": "Erratum",
    "caveat": "Caveat",
    "failed": "Not shown",
    "unknown": "Not shown",
}
# Defined only once, so that a document can input several fragments.
_DEFINITIONS = r"""\providecommand{\icmsymkind}{}
\ifcsname icmsymclaim\endcsname\else
  \theoremstyle{definition}
  \newtheorem*{icmsymclaim}{\icmsymkind}
\fi"""
_MEDIUM = Latex()


def write_up(report: Report, *, fragment: bool = False) -> str:
    parts = [_DEFINITIONS]
    if fragment:
        return document(TITLE, "\n\n".join([*parts, *map(_finding, report)]), fragment=True)
    if len(report.claims) > 1:
        parts.append(_summary(report))
    corrections = [f for f in report if f.status in ("erratum", "caveat")]
    sources = [PAPER, BLUFFING_POST, VALUE_POST]
    results = sorted(
        (f for f in report if f not in corrections), key=lambda f: sources.index(f._claim.source)
    )
    for source, findings in groupby(results, key=lambda f: f._claim.source):
        parts += [rf"\section{{{source.heading}}}", _MEDIUM.text(source.citation) + "."]
        parts += map(_finding, findings)
    if corrections:
        parts += [r"\section{Errata and caveats}", *map(_finding, corrections)]
    return document(TITLE, "\n\n".join(parts))


def _summary(report: Report) -> str:
    rows = (rf"\texttt{{{f.id}}} & {_MEDIUM.text(f.title)} & {f.status} \\" for f in report)
    return "\n".join([
        r"\begin{longtable}{l>{\raggedright}p{0.5\linewidth}l}",
        r"\toprule", r"Id & Claim & Status \\", r"\midrule", r"\endhead",
        *rows,
        r"\bottomrule", r"\end{longtable}",
    ])  # fmt: skip


def _finding(finding: Finding) -> str:
    claim = finding._claim
    kind = _ENVIRONMENTS.get(finding.status, "Claim")
    scope = _MEDIUM.text(finding.scope).replace(r"\textless{}=", r"$\leq$")
    lines = [
        rf"\renewcommand{{\icmsymkind}}{{{kind} \texttt{{{claim.id}}}}}",
        rf"\begin{{icmsymclaim}}[{{{_MEDIUM.text(f'{claim.source.heading}, {claim.place}')}}}]",
        rf"\emph{{{_MEDIUM.text(claim.title)}.}} Status: {finding.status}; {scope}.",
        "",
        _MEDIUM.blocks(finding._statement),
        r"\end{icmsymclaim}",
    ]
    if finding._proof:
        name = "Proof" if finding.status in ("proved", "bounded") else "Check"
        lines += [rf"\begin{{proof}}[{name}]", _MEDIUM.blocks(finding._proof), r"\end{proof}"]
    return "\n".join(lines)
