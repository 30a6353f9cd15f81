"""A Markdown note as its parts, with the notes that it uses."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import groupby
from pathlib import Path

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof.kernel.terms import KernelError, Term
from icmsym.proof.language.definitions import defined_name, read_definition
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.scope import Scope

from .dollars import has_latex, without_latex
from .fences import Page
from .lines import Line, logical_lines
from .marked import is_latex, marked_result, statements_in
from .proofs import LIBRARY, at_line, plain_hyphens, read_result
from .structure import KINDS, Define, Note, Part, Result, Text

MAX_BYTES, MAX_RESULTS, MAX_NOTES = 1_000_000, 2_000, 50
# How many other definitions one may rest on.
MAX_BENEATH = 100
# Gives the text of the note with this name.
Opener = Callable[[str], str]
# Gives the library, which is read only if a note needs it.
Library = Callable[[], Note]


class NoteReader:
    """Reads each note once."""

    def __init__(self, open_note: Opener, library: Library | None) -> None:
        self._open, self._library = open_note, library
        self._notes: dict[Path, Note] = {}
        self._reading: list[Path] = []

    def note(self, name: str) -> Note:
        path = Path(name).resolve()
        if path in self._reading:
            circle = " uses ".join(
                p.name for p in [*self._reading[self._reading.index(path) :], path]
            )
            raise InputError(f"the notes use each other in a circle: {circle}")
        if path not in self._notes:
            if len(self._notes) + len(self._reading) >= MAX_NOTES:
                raise LimitError(f"there are more notes in use than the limit of {MAX_NOTES}")
            self._reading.append(path)
            self._notes[path] = _Reading(self, name, self._library).note(self._open(name))
            self._reading.pop()
        return self._notes[path]


class _Reading:
    def __init__(self, reader: NoteReader, name: str, library: Library | None) -> None:
        self._reader, self._name, self._library = reader, name, library
        self._definitions: ChainMap[str, Term] = ChainMap({}, {})
        self._results: ChainMap[str, Result] = ChainMap({}, {})
        self._ids: set[str] = set()

    def note(self, text: str) -> Note:
        if len(text) > MAX_BYTES:
            raise LimitError(f"{self._name} is larger than the limit of {MAX_BYTES:,} bytes")
        if is_latex(self._name, text):
            return self._marked(text)
        pieces = list(_pieces(text, self._name))
        headings = [
            piece[0]
            for piece in pieces
            if not isinstance(piece, Text) and piece[0].keyword in KINDS
        ]
        if len(headings) > MAX_RESULTS:
            raise LimitError(f"{self._name} has more results than the limit of {MAX_RESULTS:,}")
        self._ids = {re.split(r"[\s\"“]", plain_hyphens(line.text))[0] for line in headings}
        parts: list[Part] = []
        for piece in pieces:
            if isinstance(piece, Text):
                parts.append(piece)
                continue
            try:
                parts += self._parts(piece)
            except InputError as error:
                raise at_line(error, piece[0]) from None
            except KernelError as error:
                raise piece[0].error(f"this cannot be stated: {error}") from None
        return Note(self._name, tuple(parts), dict(self._definitions), dict(self._results))

    def _marked(self, text: str) -> Note:
        from icmsym.proof.language.tex import read_source

        source = read_source(text, self._name, functions=self._functions())
        if not source.displays:
            raise InputError(
                f"{self._name} has no marked display; "
                "put the comment % icmsym on the line before each display to check"
            )
        found = [(*named, shown) for shown in source.displays for named in statements_in(shown)]
        if len(found) > MAX_RESULTS:
            raise LimitError(f"{self._name} has more results than the limit of {MAX_RESULTS:,}")
        self._ids = {id for id, *_ in found if id}
        results = tuple(
            self._entered(marked_result(*one, self._name, self.scope(), self.lookup))
            for one in found
        )
        return Note(self._name, results, {}, dict(self._results), (), source.unchecked)

    def _functions(self, *new: str) -> set[str]:
        """A lone letter is left to the author, whatever a later library defines."""
        shared = self._library().definitions if self._library else {}
        return {*new, *self._definitions, *(name for name in shared if len(name) > 1)}

    def _entered(self, result: Result) -> Result:
        if result.id and result.id in self._results.maps[0]:
            earlier = self._results[result.id].line
            raise InputError(
                f"{self._name}, line {result.line}: the id {result.id} is taken, by line {earlier}"
            )
        if result.id:
            self._results[result.id] = result
        return result

    def _parts(self, piece: Sequence[Line]) -> Iterator[Part]:
        if piece[0].keyword == "use":
            self._use(piece[0])
        elif piece[0].keyword == "define":
            for name, clauses in groupby(piece, _name_defined):
                own = partial(self._functions, name)
                yield self._define(name, without_latex(list(clauses), own))
        else:
            lines = without_latex(piece, self._functions)
            read_as = tuple(
                f"{new.keyword.strip('=')} {new.text}".strip()
                for old, new in zip(piece, lines, strict=True)
                if has_latex(old)
            )
            result = read_result(lines, self.scope(), self.lookup)
            yield self._entered(replace(result, read_as=read_as))

    def scope(self) -> Scope:
        return Scope(self._definitions, elsewhere=library_definitions(self._library))

    def lookup(self, id: str) -> Result:
        if id in self._ids and id not in self._results.maps[0]:
            hint = (
                f"; the library's is {LIBRARY}{id}"
                if self._library and id in self._library().citable
                else ""
            )
            raise InputError(
                f"{quoted(id)} is this result or a later one; cite only earlier ones{hint}"
            )
        return find_result(id, self._results, self._library)

    def _define(self, name: str, clauses: list[Line]) -> Define:
        if name in self._definitions.maps[0]:
            raise clauses[0].error(f"{name} is defined already; keep its clauses together")
        head = read_definition([line.passage for line in clauses], self.scope())
        if len(definitions_in([head])) > MAX_BENEATH + 1:
            raise LimitError(f"{name} rests on more definitions than the limit of {MAX_BENEATH}")
        self._definitions[name] = head
        return Define(clauses[0].number, head)

    def _use(self, line: Line) -> None:
        if (named := re.fullmatch(r'"([^"\0]+)"|“([^”\0]+)”', line.text)) is None:
            raise line.error('write use "other.md", with the path from this note')
        other = self._reader.note(str(Path(self._name).parent / (named[1] or named[2])))
        for ours, theirs in (
            (self._definitions.maps[1], other.definitions),
            (self._results.maps[1], other.citable),
        ):
            if clash := [
                name for name in theirs if ours.get(name, theirs[name]) is not theirs[name]
            ]:
                raise line.error(f"two of the notes in use give {clash[0]} different meanings")
        self._definitions.maps[1].update(other.definitions)
        self._results.maps[1].update(other.citable)


def _name_defined(line: Line) -> str:
    return defined_name(line.passage._replace(text=line.passage.text.partition("$")[0]))


def standing_alone(library: Library) -> Scope:
    """The names of a statement that is in no note."""
    return Scope(elsewhere=library_definitions(library))


def library_definitions(library: Library | None) -> Callable[[str], Term | None]:
    return lambda name: library().definitions.get(name) if library else None


def find_result(id: str, own: Mapping[str, Result], library: Library | None) -> Result:
    shared = library().citable if library and id not in own else {}
    found = own.get(id) or shared.get(id.removeprefix(LIBRARY))
    if found is None:
        nearest = get_close_matches(id[:80].lower(), [*own, *shared], n=3, cutoff=0.5)
        hint = (
            f"the nearest ids are {', '.join(nearest)}"
            if nearest
            else "icmsym library lists the ids"
        )
        raise InputError(f"there is no result {quoted(id)}; {hint}")
    if found.kind == "counterexample":
        raise InputError(f"{quoted(id)} is a counterexample, so its statement cannot be cited")
    return found


def _pieces(text: str, name: str) -> Iterator[Text | list[Line]]:
    """Prose, and the lines of each result, each `use` and each run of definitions."""
    page, done = Page(text), 0
    for number, cause in page.strays():
        raise InputError(f"{name}, line {number}: {cause}")
    for block in page.blocks:
        yield Text("\n".join(page.lines[done : block.start]))
        yield from _grouped(logical_lines(block.content, name, block.start + 2))
        done = block.end
    yield Text("\n".join(page.lines[done:]))


def _grouped(lines: Iterator[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        is_clause = line.keyword == "define" and bool(group) and group[0].keyword == "define"
        if line.keyword in (*KINDS, "define", "use") and not is_clause:
            yield from [group] * bool(group)
            group = []
        elif not is_clause and (not group or group[0].keyword not in KINDS):
            raise line.error(f"begin with define, use, {', '.join(KINDS[:-1])} or {KINDS[-1]}")
        group.append(line)
    yield from [group] * bool(group)
