"""Findings as a LaTeX document: a summary, each source's results, then the errata."""

import re
from itertools import groupby

from icmsym.render.blocks import Table
from icmsym.render.latex import NARROW, WIDE, Latex, document

from .findings import MEANINGS, CheckedClaim, Verification
from .sources import BLUFFING_POST, PAPER, VALUE_POST

TITLE = "Poker-tournament mathematics, checked"
_SOURCES = [PAPER, BLUFFING_POST, VALUE_POST]
_KINDS = {"erratum": "Erratum", "caveat": "Caveat", "failed": "Not shown", "unknown": "Not shown"}
# Defined only once, so that a document can input several fragments.
_DEFINITIONS = r"""\providecommand{\icmsymkind}{}
\ifcsname icmsymclaim\endcsname\else
  \theoremstyle{definition}
  \newtheorem*{icmsymclaim}{\icmsymkind}
\fi"""
_LETTER = re.compile(r"(?<![\w'{}\\-])(-?[fgkpqwxyN])(?:\\_(k|\(k\+1\)))?(?![\w'-])")


class _Prose(Latex):
    """Our own sentences, in which a lone letter such as k is mathematics."""

    def text(self, text: str) -> str:
        def typeset(found: re.Match[str]) -> str:
            return f"${found[1]}_{{{found[2].strip('()')}}}$" if found[2] else f"${found[1]}$"

        return _LETTER.sub(typeset, super().text(text)).replace(r"\textless{}=", r"$\leq$")


def write_up(report: Verification, *, fragment: bool = False) -> str:
    medium = _Prose(NARROW if fragment else WIDE)
    parts = [_DEFINITIONS]
    if fragment:
        parts += (_finding(finding, medium) for finding in report)
        return document(TITLE, "\n\n".join(parts), fragment=True)
    parts.append(_summary(report, medium))
    corrections = [finding for finding in report if finding.status in ("erratum", "caveat")]
    results = [finding for finding in report if finding not in corrections]
    results.sort(key=lambda finding: _SOURCES.index(finding._claim.source))
    for source, findings in groupby(results, key=lambda finding: finding._claim.source):
        parts.append(rf"\section{{{source.heading}}}")
        parts += (_finding(finding, medium) for finding in findings)
    if corrections:
        parts.append(r"\section{Errata and caveats}")
        parts += (_finding(finding, medium) for finding in corrections)
    return document(TITLE, "\n\n".join(parts))


def _summary(report: Verification, medium: Latex) -> str:
    sources = dict.fromkeys(finding._claim.source for finding in report)
    statuses = [status for status in MEANINGS if any(f.status == status for f in report)]
    introduction = [
        "Every step below is printed from the terms that icmsym checked.",
        *(medium.text(f"{source.heading} is {source.citation}.") for source in sources),
        "",
        *(rf"\emph{{{status.capitalize()}}}: {MEANINGS[status]}." for status in statuses),
    ]
    table = Table(["Id", "Status"], [[f.id, f.status] for f in report], text_columns=2)
    return "\n".join([*introduction, medium.block(table)] if table.rows[1:] else introduction)


def _finding(finding: CheckedClaim, medium: Latex) -> str:
    claim = finding._claim
    kind = _KINDS.get(finding.status, "Claim")
    lines = [
        rf"\bigskip\renewcommand{{\icmsymkind}}{{{kind} \texttt{{{claim.id}}}}}",
        rf"\begin{{icmsymclaim}}[{{{medium.text(f'{claim.source.heading}, {claim.place}')}}}]",
        rf"\emph{{{medium.text(claim.title)}.}}",
        f"Status: {finding.status}; {medium.text(finding.scope)}.",
        "",
        medium.blocks(finding._statement),
        r"\end{icmsymclaim}",
    ]
    if finding._proof:
        name = "Proof" if finding.status in ("proved", "bounded") else "Check"
        lines += [rf"\begin{{proof}}[{name}]", medium.blocks(finding._proof), r"\end{proof}"]
    return "\n".join(lines)
