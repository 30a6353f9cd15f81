"""Findings as an article: what was found, the notes with their computations, and all the claims."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from icmsym.proof.language.typeset import Prose
from icmsym.proof.notes.article import Article
from icmsym.proof.notes.excerpts import excerpt, explained, shipped_note, with_their_leads
from icmsym.proof.notes.outline import Chapter, chapter_of
from icmsym.proof.notes.structure import Names, Note, Part, Result, Text, Written
from icmsym.proof.shipped import shipped
from icmsym.render.arithmetic import letter
from icmsym.render.blocks import Block, Code, Environment, Heading, Inline, Span, Table
from icmsym.render.latex import NARROW, Latex, document

from .catalogue import CLAIMS
from .claim import BLUFFING_POST, PAPER, VALUE_POST, Source
from .findings import MEANINGS, CheckedClaim, Verification, results_of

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
Results with a single number, such as Theorem 1, are the paper's own and keep its numbering. Where a
proof cites a result with $a \\mapsto b$, that result is used with $b$ in the place of its $a$.
The appendices have the [notation](#notation), the technical steps, the other models that the paper
mentions, those computations of the posts that we found to be right, and a
[list of all the claims](#the-claims).
"""
_KINDS = {"reproduced": "computation", "erratum": "erratum", "caveat": "caveat"}
_CORRECTIONS = ("erratum", "caveat")
_LETTER = re.compile(r"(?<![\w'-])(-?[fgkpqwxyNW])(?:_(k|\(k\+1\)))?(?![\w'-])")


def write_up(report: Verification, *, fragment: bool = False) -> str:
    is_whole = len(report.claims) == len(CLAIMS) and not fragment
    chapters = [*_WriteUp(report, is_whole=is_whole).chapters(has_abstract=not fragment)]
    results = (result for chapter in chapters for result in chapter.note.results)
    article = Article(chapters, {result: explained(result) for result in results})
    if fragment:
        blocks = (block for block in article.blocks if not isinstance(block, Heading))
        return document("", Latex(NARROW).blocks(blocks), fragment=True)
    return article.latex()


class _WriteUp:
    """The whole has each note as it is written. A selection has only its own results."""

    def __init__(self, report: Verification, *, is_whole: bool) -> None:
        self._report, self._is_whole = report, is_whole
        self._places: dict[str, Written] = {}

    def chapters(self, *, has_abstract: bool) -> Iterator[Chapter]:
        front = Text(_FRONT_MATTER.format(abstract=self._abstract() if has_abstract else ""))
        if self._is_whole:
            yield _chapter(front, Text(_INTRODUCTION), Written(self._corrections))
            yield from self._notes()
        else:
            yield _chapter(front)
            yield from self._excerpts()
        if has_abstract:
            yield _chapter(Text("# The claims"), Written(self._claims))._replace(is_supplement=True)

    def _notes(self) -> Iterator[Chapter]:
        paper = chapter_of(shipped_note(PAPER.note))
        yield paper._replace(front=paper.front and paper.front._replace(title="", abstract=""))
        walks = [f for f in self._from(PAPER) if f._claim.note != PAPER.note]
        yield _chapter(
            Text("# The paper's computations"),
            *self._computed(f for f in self._from(PAPER) if f not in walks),
        )
        yield chapter_of(shipped_note("models.md"))._replace(is_supplement=True)
        yield _chapter(Text("# The random walk"), *self._computed(walks))._replace(
            is_supplement=True
        )
        right: list[CheckedClaim] = []
        for post in (BLUFFING_POST, VALUE_POST):
            right += (f for f in self._from(post) if f.status == "reproduced")
            yield chapter_of(shipped_note(post.note))
            yield _chapter(*self._computed(f for f in self._from(post) if f not in right))
        cards = _chapter(Text("# Counting the cards"), *self._computed(right))
        yield cards._replace(is_supplement=True)

    def _excerpts(self) -> Iterator[Chapter]:
        printed: set[Result] = set()
        for finding in self._report:
            yield _chapter(*self._computed([finding]))
            if results := [r for r in results_of(finding._claim) if r not in printed]:
                note = shipped_note(finding._claim.note)
                yield excerpt(note, with_their_leads(results, note))
                printed.update(results)

    def _from(self, source: Source) -> list[CheckedClaim]:
        return [finding for finding in self._report if finding._claim.source is source]

    def _computed(self, findings: Iterable[CheckedClaim]) -> Iterator[Part]:
        for finding in (finding for finding in findings if finding._words):
            kind = _KINDS.get(finding.status, "not shown")
            self._places[finding.id] = Written(partial(self._computation, finding), kind)
            yield self._places[finding.id]

    def _computation(self, finding: CheckedClaim, names: Names) -> list[Block]:
        name = replace(names[self._places[finding.id]], is_target=True)
        return [Environment("statement", name, finding._words, _words(finding.title))]

    def _claims(self, names: Names) -> list[Block]:
        rows: list[list[Inline]] = [
            [
                Code(f.id),
                self._place(f, names),
                Span([f"{f.status.capitalize()}. ", _finding(f)]),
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
        return [lead, table]

    def _abstract(self) -> str:
        counts = Counter(finding.status for finding in self._report)
        outcomes = {
            "proved": "proved with no bound on size",
            "reproduced": "recomputed in exact numbers",
            "caveat": "right with a caveat",
            "erratum": "false as printed and corrected here",
        }
        told = [
            f"{counts[s]} {'is' if counts[s] == 1 else 'are'} {outcomes[s]}"
            for s in outcomes
            if counts[s]
        ]
        if left := counts["failed"] + counts["unknown"]:
            told.append(f"{left} could not be shown")
        summary = " and ".join(filter(None, [", ".join(told[:-1]), told[-1]]))
        total = len(self._report.claims)
        if not self._is_whole:
            keys = "; ".join(dict.fromkeys(f"@{f._claim.source.key}" for f in self._report))
            return f"We check {total} of the claims in [{keys}]. Of these, {summary}."
        verdict = (
            "The paper's theorems stand, for any number of players." if self._report.ok else ""
        )
        return (
            f"We check by machine {total} claims from a paper on risk aversion under the "
            "Independent Chip Model, and from two posts on bluffing and on expected value. "
            f"{verdict} Of the claims, {summary}."
        )

    def _corrections(self, names: Names) -> list[Block]:
        rows: list[list[Inline]] = [
            [
                f"{f._claim.source.heading.removeprefix('The ').capitalize()}, {f._claim.place}",
                _finding(f),
                self._place(f, names),
            ]
            for status in ("failed", "unknown", *_CORRECTIONS)
            for f in self._report
            if f.status == status
        ]
        errata = sum(finding.status == "erratum" for finding in self._report)
        lead = (
            "The table lists all that we could not confirm as it is printed: first the {} claims "
            "that are false, and then those that need a caveat."
        )
        return [
            Prose(lead, errata),
            Table(["Place", "Finding", "See"], rows, text_columns=3, wraps=True),
        ]

    def _place(self, finding: CheckedClaim, names: Names) -> Inline:
        if finding.id in self._places:
            return names[self._places[finding.id]]
        results = results_of(finding._claim)
        return names[next((r for r in results if r.id == finding.id), results[0])]


def _chapter(*parts: Part) -> Chapter:
    """It stands where the notes do, beside their bibliography."""
    return chapter_of(Note(str(shipped(PAPER.note)), parts))


def _finding(finding: CheckedClaim) -> Inline:
    is_corrected = finding.status in _CORRECTIONS
    return _words(finding._claim.correction if is_corrected else _sentence(finding.scope))


def _sentence(words: str) -> str:
    return words if _LETTER.match(words) else words[0].upper() + words[1:]


def _words(text: str) -> Inline:
    """In our own sentences a lone letter such as k is mathematics."""
    first, *others = _LETTER.split(text.replace("<=", "≤"))
    parts: list[Inline] = [first]
    for name, index, rest in zip(others[::3], others[1::3], others[2::3], strict=True):
        parts += [letter(name, (index or "").strip("()")), rest]
    return Span(parts) if others else first
