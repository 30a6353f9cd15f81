"""Findings as an article: what was found, the notes, and then the claims that are in no note."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from icmsym.proof.language.typeset import Prose, reworded
from icmsym.proof.notes.answers import Answer
from icmsym.proof.notes.article import Article
from icmsym.proof.notes.library import is_in_library
from icmsym.proof.notes.outline import Chapter, chapter_of
from icmsym.proof.notes.structure import Note, Part, Result, Text, Written
from icmsym.proof.shipped import shipped
from icmsym.render.arithmetic import letter
from icmsym.render.blocks import Block, Code, Environment, Heading, Inline, Link, Span, Table
from icmsym.render.latex import NARROW, Latex, document

from .argument import written
from .catalogue import CLAIMS
from .findings import MEANINGS, CheckedClaim, Verification
from .noted import Noted, with_sources
from .sources import BLUFFING_POST, PAPER, VALUE_POST

_FRONT_MATTER = """---
title: Poker-tournament mathematics, checked
abstract: {abstract}
bibliography: sources.bib
---
"""
_INTRODUCTION = """
# What was checked, and what was found

In a poker tournament chips are not money, and the Independent Chip Model is the usual way to turn
the one into the other. @gilbert proves that under this model a fair bet between two players lowers
the expected prize of both, and raises that of everybody else. We call that text the paper. Two
posts treat simpler questions: how often to bluff [@bluffing], and what a bet is worth [@value].

We restated each mathematical claim of the three texts and gave it to icmsym, a proof checker that
works in exact numbers. The statements and steps below are printed from the terms that it checked.
Appendix A has the notation, Appendix B the general laws that the proofs cite, and Appendix C a
list of all the claims. A supplement derives the other models that the paper mentions, and repeats
those computations of the posts that we found to be right.
"""
_SOURCES = [PAPER, BLUFFING_POST, VALUE_POST]
_KINDS = {
    "proved": "Proposition",
    "reproduced": "Computation",
    "erratum": "Erratum",
    "caveat": "Caveat",
}
# Sections from this rank on, and the notes on the paper's other models, come after the appendices.
_SUPPLEMENT, _ASIDES = 10, ("models.md",)
_CORRECTIONS = ("erratum", "caveat")
# The appendix proves the laws on which these rest, and only states the others.
_MAIN_RESULTS = ("theorem-1", "theorem-2")
_LETTER = re.compile(r"(?<![\w'-])(-?[fgkpqwxyNW])(?:_(k|\(k\+1\)))?(?![\w'-])")

_Names = Mapping[Result, Link]


def write_up(report: Verification, *, fragment: bool = False) -> str:
    paper = _WriteUp(report, is_whole=len(report.claims) == len(CLAIMS) and not fragment)
    article = paper.article(is_fragment=fragment)
    if fragment:
        blocks = (block for block in article.blocks if not isinstance(block, Heading))
        return document("", Latex(NARROW).blocks(blocks), fragment=True)
    article.blocks += paper.list_of_claims(article.names)
    return article.latex()


class _WriteUp:
    """The whole has each note as it is written. A selection has only its own results."""

    def __init__(self, report: Verification, *, is_whole: bool) -> None:
        self._report, self._is_whole = report, is_whole
        stated = [noted for finding in report for noted in finding._stated]
        self._notes = {noted.note: noted.checker for noted in stated if is_whole and noted.note}
        self._printed = {r: Noted(r, c) for note, c in self._notes.items() for r in note.results}
        apart = [finding for finding in report if not (is_whole and _is_in_a_note(finding))]
        apart.sort(key=self._section)
        self._places = {
            finding.id: Link(f"{_KINDS.get(finding.status, 'Not shown')} {n}", f"claim-{n}")
            for n, finding in enumerate(_numbered(apart), 1)
        }
        self._parts: list[Part] = []
        self._later: list[Part] = []
        for before, finding in zip([None, *apart], apart, strict=False):
            parts = self._later if self._section(finding)[0] >= _SUPPLEMENT else self._parts
            if is_whole and (before is None or self._section(before) != self._section(finding)):
                parts.append(Text(f"# {self._section(finding)[1]}"))
            parts += self._finding(finding)

    def article(self, *, is_fragment: bool) -> Article:
        front = _FRONT_MATTER.format(abstract="" if is_fragment else self._abstract())
        opening: list[Part] = [Text(front)]
        if self._is_whole:
            opening += [Text(_INTRODUCTION), Written(self._corrections)]
        name = str(shipped("paper.md"))
        chapters = [chapter_of(Note(name, tuple(opening)))]
        for note, matter, _ in map(chapter_of, self._notes):
            matter = matter and matter._replace(title="", abstract="")
            chapters.append(Chapter(note, matter, Path(note.name).name in _ASIDES))
        chapters.append(Chapter(Note(name, tuple(self._parts))))
        chapters.append(Chapter(Note(name, tuple(self._later)), None, True))
        return Article(chapters, self._answers(with_laws=not is_fragment))

    def _answers(self, *, with_laws: bool) -> dict[Result, Answer]:
        printed = self._printed.values()
        main = [noted for noted in printed if noted.result.id in _MAIN_RESULTS and with_laws]
        own = [noted for noted in with_sources(printed) if not is_in_library(noted.result)]
        return {noted.result: noted.answer for noted in (*own, *printed, *with_sources(main))}

    def list_of_claims(self, names: _Names) -> list[Block]:
        rows: list[list[Inline]] = [
            [
                Code(f.id),
                self._place(f, names),
                Span([f"{f.status.capitalize()}: ", _words(f.scope)]),
            ]
            for f in self._report
        ]
        used = [status for status in MEANINGS if any(f.status == status for f in self._report)]
        meanings = (Span([Span([s], "emphasis"), f" means {MEANINGS[s]}"]) for s in used)
        lead = Prose(
            "The command {} checks a claim again by its name. In the last column, {}.",
            Code("icmsym verify"), Span([p for meaning in meanings for p in ("; ", meaning)][1:]),
        )  # fmt: skip
        table = Table(["Name", "Here", "Outcome"], rows, text_columns=3, wraps=True)
        return [Heading(1, "The claims"), lead, table]

    def _abstract(self) -> str:
        counts = Counter(finding.status for finding in self._report)
        outcomes = {
            "proved": "proved with no bound on size",
            "reproduced": "recomputed in exact numbers",
            "caveat": "in need of a condition, a looser reading or one more step",
            "erratum": "false as printed, and corrected here",
        }
        told = [
            f"{counts[s]} {'is' if counts[s] == 1 else 'are'} {outcomes[s]}"
            for s in outcomes
            if counts[s]
        ]
        if left := counts["failed"] + counts["unknown"]:
            told.append(f"{left} could not be shown")
        total = len(self._report.claims)
        if not self._is_whole:
            keys = "; ".join(dict.fromkeys(f"@{f._claim.source.key}" for f in self._report))
            return f"We check {total} of the claims in [{keys}]. Of these, {'; '.join(told)}."
        verdict = (
            "The paper's theorems stand, for any number of players." if self._report.ok else ""
        )
        return (
            f"We check by machine {total} claims from a paper on risk aversion under the "
            "Independent Chip Model, and from two posts on bluffing and on expected value. "
            f"{verdict} Of the claims, {'; '.join(told)}."
        )

    def _corrections(self, names: _Names) -> list[Block]:
        rows: list[list[Inline]] = [
            [
                f"{f._claim.source.heading}, {f._claim.place}",
                _words(_sentence(f.scope)),
                self._place(f, names),
            ]
            for status in ("failed", "unknown", *_CORRECTIONS)
            for f in self._report
            if f.status == status
        ]
        errata = sum(finding.status == "erratum" for finding in self._report)
        lead = (
            "The table lists all that we could not confirm as it is printed: the {} errata, which "
            "are false, and then the claims that need a caveat."
        )
        return [
            Prose(lead, errata),
            Table(["Place", "Correction", "See"], rows, text_columns=3, wraps=True),
        ]

    def _section(self, finding: CheckedClaim) -> tuple[int, str]:
        source = finding._claim.source
        if not self._is_whole:
            return 0, ""
        if source is PAPER:
            return 0, "The paper's computations"
        if finding.status == "reproduced":
            return _SUPPLEMENT + _SOURCES.index(source), f"{source.heading}, recomputed"
        if finding.status in _CORRECTIONS:
            return len(_SOURCES), "Errata and caveats in the posts"
        return _SOURCES.index(source), source.heading

    def _place(self, finding: CheckedClaim, names: _Names) -> Inline:
        if finding.id in self._places:
            return self._places[finding.id]
        own = [result for result in self._printed if result.id == finding.id]
        return names[own[0] if own else finding._stated[0].result]

    def _finding(self, finding: CheckedClaim) -> Iterator[Part]:
        """Its own words and computations, then those of its results that are still to come."""
        sources = [noted.result for noted in (*finding._stated, *finding._cited)]
        if finding.id in self._places:
            yield Written(partial(self._claim, finding), sources)
        for noted in sorted(finding._stated, key=lambda noted: noted.result.line):
            if noted.result not in self._printed:
                self._printed[noted.result] = noted
                yield noted.result

    def _claim(self, finding: CheckedClaim, names: _Names) -> list[Block]:
        claim, argument = finding._claim, finding._argument
        statement, proof = finding._statement, finding._proof
        if argument and finding._stated:
            parts = (
                Prose("This is {}.", part.link()) if isinstance(part, Noted) else part
                for part in argument.statement
            )
            statement, proof = tuple(written([*parts])), ()
        place = f"{claim.source.heading[0].lower()}{claim.source.heading[1:]}, {claim.place}"
        name = replace(self._places[finding.id], is_target=True)
        blocks: list[Block] = [
            Environment("statement", name, statement, _words(f"{claim.title}; {place}"))
        ]
        if proof:
            blocks.append(
                Environment("proof", "Proof" if finding.status == "proved" else "Check", proof)
            )
        links = {n.link(): names[n.result] for n in (*finding._stated, *finding._cited)}

        def reword(part: str | Link) -> Inline:
            return _words(part) if isinstance(part, str) else links.get(part, part)

        return reworded(blocks, reword)


def _numbered(findings: Sequence[CheckedClaim]) -> Iterator[CheckedClaim]:
    """A claim that is just the results of a note goes by their numbers."""
    return (f for f in findings if f.status != "proved" or not f._stated)


def _is_in_a_note(finding: CheckedClaim) -> bool:
    parts = finding._argument.statement if finding._argument else ()
    return bool(finding._stated) and not any(isinstance(part, Table) for part in parts)


def _sentence(words: str) -> str:
    return words if _LETTER.match(words) else words[0].upper() + words[1:]


def _words(text: str) -> Inline:
    """In our own sentences a lone letter such as k is mathematics."""
    first, *others = _LETTER.split(text.replace("<=", "≤"))
    parts: list[Inline] = [first]
    for name, index, rest in zip(others[::3], others[1::3], others[2::3], strict=True):
        parts += [letter(name, (index or "").strip("()")), rest]
    return Span(parts) if others else first
