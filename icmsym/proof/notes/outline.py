"""Where the parts of an article stand, in the main text or an appendix, and their numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from icmsym.base.errors import InputError, quoted
from icmsym.proof.kernel.terms import Term
from icmsym.render.blocks import Heading, Inline, Link
from icmsym.render.prose import Manuscript, split_at_headings
from icmsym.render.terminal import Terminal

from .front_matter import FrontMatter, split_front_matter
from .structure import (
    HEADINGS,
    Define,
    Note,
    Part,
    Remark,
    Result,
    Text,
    Written,
    says_only_defined,
)

NUMBERED = re.compile(rf"({'|'.join(HEADINGS)})(?:[-\s](\d+))?", re.IGNORECASE)
_TECHNICAL = Heading(1, "Technical results and proofs")


class Chapter(NamedTuple):
    """A note without its front matter. A supplement goes to the appendix as a whole.

    An excerpt may refer to the `omitted` sections.
    """

    note: Note
    front: FrontMatter | None = None
    is_supplement: bool = False
    omitted: Sequence[str] = ()


class ProofOf(NamedTuple):
    """A proof that stands apart from its statement."""

    result: Result


class Entry(NamedTuple):
    """The text of a heading is still Markdown."""

    part: Part | Heading | ProofOf
    note: Note
    remarks: Sequence[Remark] = ()


def chapter_of(note: Note) -> Chapter:
    match note.parts:
        case (Text(markdown), *others):
            front, rest = split_front_matter(markdown, note.name)
            return Chapter(replace(note, parts=(Text(rest), *others)), front)
    return Chapter(note)


def sections_of(note: Note) -> list[str]:
    return [_id(entry) for entry in _entries(note) if _level(entry)]


def with_heading(chapter: Chapter) -> Chapter:
    """An article has one front, so that of a later note opens a section."""
    note, front = chapter.note, chapter.front
    if front is None or not (front.title or front.abstract):
        return chapter
    title = " ".join(front.title.split())
    lines = f"# {title}", ", ".join(front.authors), front.date, front.abstract
    return chapter._replace(note=replace(note, parts=(Text("\n\n".join(lines)), *note.parts)))


class Outline:
    """Appendix A is left for the notation. Raises InputError if an unknown id is to be moved."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.title = ""
        self.main: list[Entry] = []
        self.deferred: set[Result] = set()
        self._technical: list[Entry] = []
        self._sections: list[Entry] = []
        for chapter in chapters:
            entries = [*_entries(chapter.note)]
            is_untitled = len(chapters) == 1 and not (chapter.front and chapter.front.title)
            match entries:
                case [Entry(Heading(1, title)), *others] if is_untitled:
                    self.title, entries = str(title), others
            self._place(chapter, _from_level_1(entries))
        lead = [Entry(_TECHNICAL, chapters[0].note)] if self._technical else []
        self.appendix = [*lead, *self._technical, *self._sections]
        self.names: dict[Term | Result | Written, Link] = {}
        self.sections: dict[str, Link] = {}
        self._letters = iter(range(2, 10_000))
        self._number()

    def next_letter(self) -> str:
        number = next(self._letters)
        return chr(ord("A") + number - 1) if number <= 26 else f"Z{number - 26}"

    def name(self, named: Term | Result | Written, number: str) -> None:
        kind = "definition" if isinstance(named, Term) else named.kind
        self.names[named] = Link(f"{kind.capitalize()} {number}", f"{kind.split()[0]}-{number}")

    def _place(self, chapter: Chapter, entries: Sequence[Entry]) -> None:
        front = chapter.front or FrontMatter()
        moved, deferred = {*front.appendix}, {*front.deferred}
        _require_ids(front.appendix, [*map(_id, entries)], "appendix", chapter.note)
        results = [entry for entry in entries if isinstance(entry.part, Result)]
        _require_ids(front.deferred, [*map(_id, results)], "deferred", chapter.note)
        cited = {source for result in chapter.note.results for source in result.sources}
        moved_level = 0
        for entry in entries:
            part = entry.part
            if isinstance(part, Heading) and not 0 < moved_level < part.level:
                moved_level = part.level if _id(entry) in moved else 0
            if chapter.is_supplement or moved_level:
                self._sections.append(_raised(entry, max(moved_level - 1, 0)))
            elif _id(entry) in moved or _is_bookkeeping(part, cited):
                self._technical.append(entry)
            else:
                self.main.append(entry)
                if isinstance(part, Result) and part.id in deferred:
                    self.deferred.add(part)
                    self._technical.append(Entry(ProofOf(part), entry.note))

    def _number(self) -> None:
        """An id such as theorem-1 keeps its number, and the others then count by section."""
        results = [e.part for e in (*self.main, *self.appendix) if isinstance(e.part, Result)]
        ids = [result.id for result in results]
        kept = {r: n for r in results if (n := _own_number(r)) and ids.count(r.id) == 1}
        section, count = "0", 0
        for entries in (self.main, self.appendix):
            is_main = entries is self.main
            is_by_section = bool(kept) or not is_main
            for place, (part, *_) in enumerate(entries):
                if isinstance(part, Heading):
                    if part.level == 1:
                        section = str(int(section) + 1) if is_main else self.next_letter()
                        count = 0 if is_by_section else count
                        entries[place] = entries[place]._replace(part=numbered(part, section))
                    self.sections.setdefault(_slug(part.text), section_link(section))
                elif isinstance(part, Result) and part in kept:
                    self.name(part, kept[part])
                elif isinstance(part, Result | Define) or (isinstance(part, Written) and part.kind):
                    count += 1
                    number = f"{section}.{count}" if is_by_section else str(count)
                    self.name(part.head if isinstance(part, Define) else part, number)


def section_link(section: str) -> Link:
    return Link(f"{'Section' if section.isdigit() else 'Appendix'} {section}", f"section-{section}")


def numbered(heading: Heading, section: str) -> Heading:
    text = section if section.isdigit() else f"Appendix {section}"
    return heading._replace(number=replace(section_link(section), text=text, is_target=True))


def _entries(note: Note) -> Iterator[Entry]:
    """Each part has the remarks up to the next one. A heading is apart from the text below it."""
    remarks = list(note.remarks)
    starts = [*(part.line for part in note.parts[1:]), float("inf")]
    for part, end in zip(note.parts, starts, strict=False):
        own = [remark for remark in remarks if remark.line < end]
        del remarks[: len(own)]
        if not isinstance(part, Text):
            yield Entry(part, note, own)
            continue
        for level, markdown in split_at_headings(part.markdown):
            yield Entry(Heading(level, markdown) if level else Text(markdown), note)
        if own:
            yield Entry(Text(""), note, own)


def _level(entry: Entry) -> int:
    return entry.part.level if isinstance(entry.part, Heading) else 0


def _raised(entry: Entry, levels: int) -> Entry:
    if isinstance(entry.part, Heading):
        return entry._replace(part=entry.part._replace(level=entry.part.level - levels))
    return entry


def _from_level_1(entries: Sequence[Entry]) -> list[Entry]:
    top = min(filter(None, map(_level, entries)), default=1)
    return [_raised(entry, top - 1) for entry in entries]


def _id(entry: Entry) -> str:
    match entry.part:
        case Result(id=id):
            return id or ""
        case Define(head=head):
            return head.name
        case Heading(text=text):
            return _slug(text)
    return ""


def _slug(heading: Inline) -> str:
    words = Terminal().inline(Manuscript().line(str(heading)))
    return re.sub(r"[^\w-]", "", words.lower().replace(" ", "-"))


def _require_ids(wanted: Sequence[str], ids: Sequence[str], key: str, note: Note) -> None:
    for id in wanted:
        if not id or id not in ids:
            nearest = get_close_matches(id[:80], ids, cutoff=0.5)
            hint = f"; the nearest ids are {', '.join(nearest)}" if nearest else ""
            raise InputError(
                f"{note.name}: {key} names {quoted(id)}, which is not in the note{hint}"
            )


def _is_bookkeeping(part: object, cited: set[Result]) -> bool:
    if not isinstance(part, Result) or part.kind != "lemma":
        return False
    return part in cited and says_only_defined(part.problem.statement)


def _own_number(result: Result) -> str | None:
    found = NUMBERED.fullmatch(result.id or "")
    return found[2] if found and found[1] == result.kind else None
