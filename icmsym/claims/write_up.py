"""Findings as a LaTeX document: a summary, the notation, the results, the errata, the sources."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.typeset import terms_in
from icmsym.proof.notes.glossary import EQUATIONS, glossary
from icmsym.proof.notes.write_up import as_proof, numbered_definition, written_heading
from icmsym.render.blocks import Block, Inline, Link, Table, run_in
from icmsym.render.latex import NARROW, WIDE, Latex, document

from .findings import MEANINGS, CheckedClaim, Verification
from .noted import Noted, with_sources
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
    """Our own sentences, in which a lone letter such as k is mathematics.

    `links` has the names of the equations that lead to a place in this document, and
    `places` says the same for the label of each result of a note.
    """

    def __init__(self, line: float, links: Mapping[str, Link], places: Mapping[str, Link]) -> None:
        super().__init__(line)
        self._links, self._places = links, places
        names = "|".join(map(re.escape, sorted(links, key=len, reverse=True))) or "(?!)"
        self._named = re.compile(rf"(?<![\w-])({names})(?![\w-])")

    def text(self, text: str) -> str:
        parts = enumerate(self._named.split(text))
        return "".join(self.link(self._links[p]) if i % 2 else self._words(p) for i, p in parts)

    def link(self, link: Link) -> str:
        if not link.label.startswith(("note-", "library-")):
            return super().link(link)
        place = self._places.get(link.label)
        return super().link(place) if place else self.code(link.text)

    def _words(self, text: str) -> str:
        def typeset(found: re.Match[str]) -> str:
            return f"${found[1]}_{{{found[2].strip('()')}}}$" if found[2] else f"${found[1]}$"

        return _LETTER.sub(typeset, super().text(text)).replace(r"\textless{}=", r"$\leq$")


def write_up(report: Verification, *, fragment: bool = False) -> str:
    if fragment:
        medium = _Prose(NARROW, {}, {})
        parts = [_finding(finding, finding._with_definitions(), "", medium) for finding in report]
        return document(TITLE, "\n\n".join([_DEFINITIONS, *parts]), fragment=True)
    corrections = [finding for finding in report if finding.status in ("erratum", "caveat")]
    results = [finding for finding in report if finding not in corrections]
    results.sort(key=lambda finding: _SOURCES.index(finding._claim.source))
    numbers = {finding.id: str(n) for n, finding in enumerate([*results, *corrections], 1)}
    places = {
        noted.link().label: Link(noted.link().text, f"claim-{numbers[finding.id]}")
        for finding in reversed([*results, *corrections])
        for noted in finding._stated
    }
    used = with_sources(noted for f in report for noted in (*f._stated, *f._cited))
    left = [noted for noted in used if noted.link().label not in places]
    for n, noted in enumerate(left, 1):
        places[noted.link().label] = Link(f"{noted.result.kind.title()} A{n}", f"result-A{n}")
    appendix = [block for noted in left for block in _result(noted, places[noted.link().label])]
    notation = Latex(WIDE).blocks(_notation(report, appendix))
    medium = _Prose(WIDE, _equations(notation), places)

    def section(heading: str, findings: Iterable[CheckedClaim]) -> list[str]:
        written = [_finding(f, f._statement, numbers[f.id], medium) for f in findings]
        return [rf"\section{{{heading}}}", *written] if written else []

    parts = [_DEFINITIONS, _summary(report, numbers, medium)]
    parts += [r"\section{The model and its notation}", notation] if notation else []
    for source, findings in groupby(results, key=lambda finding: finding._claim.source):
        parts += section(source.heading, findings)
    parts += section("Errata and caveats", corrections)
    if appendix:
        parts += [r"\section{The results that the proofs cite}", medium.blocks(appendix)]
    parts.append(r"\section*{Sources}")
    for source in dict.fromkeys(finding._claim.source for finding in report):
        parts.append(Latex().text(f"{source.heading} is {source.citation}."))
    return document(TITLE, "\n\n".join(parts))


def _result(noted: Noted, place: Link) -> list[Block]:
    heading = written_heading(noted.result, replace(place, is_target=True))
    return [*run_in([heading, *noted.statement()]), *as_proof(noted.proof())]


def _notation(report: Verification, appendix: Sequence[Block]) -> list[Block]:
    printed = [block for finding in report for block in (*finding._statement, *finding._proof)]
    printed += appendix
    heads = definitions_in(terms_in(printed))
    defined = [b for n, head in enumerate(heads, 1) for b in numbered_definition(head, str(n))]
    has_paper = any(finding._claim.source is PAPER for finding in report)
    return [*glossary([*printed, *defined], with_model=has_paper), *defined]


def _equations(notation: str) -> dict[str, Link]:
    links = (Link(f"equation ({n})", f"equation-{n}") for n in EQUATIONS.values())
    return {link.text: link for link in links if link.label in notation}


def _summary(report: Verification, numbers: Mapping[str, str], medium: Latex) -> str:
    statuses = [status for status in MEANINGS if any(f.status == status for f in report)]
    introduction = [
        "Every step below is printed from the terms that icmsym checked.",
        r"Where a step points to the certificate, that is the one which \texttt{icmsym check}",
        r"can write for the note \texttt{proofs/paper.md}.",
        "The texts that make these claims are listed at the end.",
        "",
        *(rf"\emph{{{status.capitalize()}}}: {MEANINGS[status]}." for status in statuses),
    ]
    rows: list[list[Inline]] = [
        [n, Link(id, f"claim-{n}"), report[id].status] for id, n in numbers.items()
    ]
    table = Table(["No.", "Id", "Status"], rows, text_columns=3)
    return "\n".join([*introduction, medium.block(table)] if table.rows[1:] else introduction)


def _finding(finding: CheckedClaim, statement: Sequence[Block], number: str, medium: Latex) -> str:
    claim = finding._claim
    kind = _KINDS.get(finding.status, "Claim")
    kind += f" {medium.link(Link(number, f'claim-{number}', is_target=True))}," if number else ""
    lines = [
        rf"\bigskip\renewcommand{{\icmsymkind}}{{{kind} \texttt{{{claim.id}}}}}",
        rf"\begin{{icmsymclaim}}[{{{medium.text(f'{claim.source.heading}, {claim.place}')}}}]",
        rf"\emph{{{medium.text(claim.title)}.}}",
        f"Status: {finding.status}; {medium.text(finding.scope)}.",
        "",
        medium.blocks(statement),
        r"\end{icmsymclaim}",
    ]
    if finding._proof:
        name = "Proof" if finding.status == "proved" else "Check"
        lines += [rf"\begin{{proof}}[{name}]", medium.blocks(finding._proof), r"\end{proof}"]
    return "\n".join(lines)
