"""A Markdown note as its parts, with the notes that it uses."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof import axioms
from icmsym.proof.kernel.terms import KernelError, Term
from icmsym.proof.language.definitions import defined_name, read_definition
from icmsym.proof.language.functions import LOOSE, UNDERSTOOD, definitions_in, meaning_of
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage

from .dollars import has_latex, without_latex
from .fences import Page
from .lines import Line, logical_lines, remarks_in, require_one_reading
from .marked import claims_in, is_latex, is_the_papers, marked_result
from .mistakes import MAX_MISTAKES, Mistake, Unreadable, located, syntax_errors
from .proofs import LIBRARY, plain_hyphens, read_result
from .structure import AXIOM, HEADINGS, KINDS, Define, Note, Part, Result, Text

if TYPE_CHECKING:
    from icmsym.proof.language.tex.source import Claim, MarkedDisplay

MAX_BYTES, MAX_RESULTS, MAX_NOTES = 1_000_000, 2_000, 50
# How many other definitions one may rest on.
MAX_BENEATH = 100
_WORD = re.compile(r"[^\W\d]\w*")
# Gives the text of the note with this name.
Opener = Callable[[str], str]
# Gives the library, which is read only if a note needs it.
Library = Callable[[], Note]


class NoteReader:
    """Reads each note once. Raises Unreadable with all the mistakes in it."""

    def __init__(self, open_note: Opener, library: Library | None) -> None:
        self.open, self._library = open_note, library
        self._notes: dict[Path, Note | Unreadable] = {}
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
            try:
                self._notes[path] = _Reading(self, name, self._library).note(self.open(name))
            except Unreadable as error:
                self._notes[path] = error
            finally:
                self._reading.pop()
        if isinstance(found := self._notes[path], Unreadable):
            raise found
        return found


class _NeedsWhatIsLost(Exception):
    """Its own mistakes are reported, but none that only follows from another."""


class _Reading:
    def __init__(self, reader: NoteReader, name: str, library: Library | None) -> None:
        self._reader, self._name, self._library = reader, name, library
        self._definitions: ChainMap[str, Term] = ChainMap({}, {})
        self._results: ChainMap[str, Result] = ChainMap({}, {})
        self._ids: set[str] = set()
        self._mistakes: dict[tuple[str, int | str], Mistake] = {}
        self._waiting: list[tuple[str, int]] = []
        self._lost: set[str] = set()
        self._lacks_a_note = False

    def note(self, text: str) -> Note:
        if len(text) > MAX_BYTES:
            raise LimitError(f"{self._name} is larger than the limit of {MAX_BYTES:,} bytes")
        note = self._marked(text) if is_latex(self._name, text) else self._markdown(text)
        if self._mistakes:
            raise Unreadable([*self._mistakes.values()], note, self._waiting, frozenset(self._lost))
        return note

    def _markdown(self, text: str) -> Note:
        page = Page(text)
        for number, cause in islice(page.strays(), MAX_MISTAKES):
            self._blame(cause, self._name, number)
        pieces = list(_pieces(page, self._name))
        headings = [p[0] for p in pieces if not isinstance(p, Text) and p[0].keyword in HEADINGS]
        if len(headings) > MAX_RESULTS:
            raise LimitError(f"{self._name} has more results than the limit of {MAX_RESULTS:,}")
        self._ids = set(map(_id_in, headings))
        parts: list[Part] = []
        for piece in pieces:
            if isinstance(piece, Text):
                parts.append(piece)
            else:
                read = partial(self._part, piece)
                parts += self._attempt(
                    read, self._name, piece[0].number, _known_as(piece[0]), piece
                )
        remarks = tuple(
            r for block in page.blocks for r in remarks_in(block.content, block.start + 2)
        )
        named = dict(self._definitions), dict(self._results)
        return Note(self._name, tuple(parts), *named, remarks=remarks)

    def _attempt(
        self,
        read: Callable[[], Part | None],
        file: str,
        line: int,
        name: str,
        lines: Sequence[Line] = (),
    ) -> list[Part]:
        """The part, or nothing if it cannot be read. Then what others know as `name` is lost."""
        if len(self._mistakes) >= MAX_MISTAKES:
            return []
        try:
            return [part] if (part := read()) else []
        except LimitError as error:
            raise LimitError(located(error, file, line).message) from None
        except InputError as error:
            self._blame(error, file, line)
        except KernelError as error:
            self._blame(f"this cannot be stated: {error}", file, line)
        except _NeedsWhatIsLost:
            self._waiting.append((file, line))
        self._lost.add(name)
        for other in syntax_errors(lines, self.scope()):
            self._blame(other, file, line)
        return []

    def _blame(self, error: InputError | str, file: str, line: int) -> None:
        mistake = located(error, file, line)
        if len(self._mistakes) < MAX_MISTAKES:
            self._mistakes.setdefault((file, mistake.line or mistake.message), mistake)

    def _marked(self, text: str) -> Note:
        from icmsym.proof.language.tex import Context, marked_displays, scan_latex

        layouts = self._layouts()
        document = scan_latex(text, self._name, self._reader.open)
        source = marked_displays(
            document, Context(functions=layouts, layouts=layouts), is_the_papers
        )
        for error in source.errors:
            self._blame(error, self._name, 0)
        found = [(*named, shown) for shown in source.displays for named in claims_in(shown)]
        if not (found or source.errors):
            raise InputError(
                f"{self._name} has no marked display; "
                "put the comment % icmsym on the line before each display to check"
            )
        if len(found) > MAX_RESULTS:
            raise LimitError(f"{self._name} has more results than the limit of {MAX_RESULTS:,}")
        self._ids = {id for id, *_ in found if id}
        self._lost |= {f"#{id}" for id in source.lost}

        def read(id: str | None, claim: "Claim", shown: "MarkedDisplay") -> Result:
            return self._entered(marked_result(id, claim, shown, self.scope(), self.lookup))

        parts: list[Part] = []
        for shown in source.displays:
            for name, clauses in shown.definitions:
                define = partial(self._definition, name, clauses)
                parts += (defined := self._attempt(define, shown.file, clauses[0].line, name))
                if not defined:
                    return Note(self._name, tuple(parts), {}, {}, (), source.unchecked)
            for id, claim in claims_in(shown):
                result = partial(read, id, claim, shown)
                parts += self._attempt(result, shown.file, claim.line, f"#{id}")
        definitions, results = dict(self._definitions), dict(self._results)
        return Note(self._name, tuple(parts), definitions, results, (), source.unchecked)

    def _layouts(self, *new: str) -> dict[str, str]:
        own = {name: _layout(head) for name, head in self._definitions.items()}
        return {**library_layouts(self._library), **own, **dict.fromkeys(new, LOOSE)}

    def _entered(self, result: Result) -> Result:
        if result.id and result.id in self._results.maps[0]:
            earlier = self._results[result.id].line
            raise InputError(
                f"{result.note}, line {result.line}: the id {result.id} is taken, by line {earlier}"
            )
        if result.id:
            self._results[result.id] = result
        return result

    def _part(self, piece: Sequence[Line]) -> Part | None:
        first = piece[0]
        if first.keyword == "use":
            self._use(first)
            return None
        if first.keyword not in ("define", *HEADINGS):
            raise first.error(f"begin with define, use, {', '.join(KINDS[:-1])} or {KINDS[-1]}")
        for line in piece:
            require_one_reading(line)
        stated = (line.text for line in piece if line.keyword not in (*HEADINGS, "by"))
        if self._lacks_a_note or (self._lost and self._lost & {*_WORD.findall(" ".join(stated))}):
            raise _NeedsWhatIsLost
        if first.keyword == "define":
            name = _name_defined(first)
            return self._define(name, without_latex(piece, partial(self._layouts, name)))
        lines = without_latex(piece, self._layouts)
        read_as = tuple(
            f"{new.keyword.strip('=')} {new.text}".strip()
            for old, new in zip(piece, lines, strict=True)
            if has_latex(old)
        )
        result = read_result(lines, self.scope(), self.lookup)
        if result.kind == AXIOM and not _is_an_axiom(result):
            raise first.error("no note can add an axiom; make it a hypothesis, with given")
        return self._entered(replace(result, read_as=read_as))

    def scope(self) -> Scope:
        return Scope(self._definitions, elsewhere=library_definitions(self._library))

    def lookup(self, id: str) -> Result:
        if f"#{id}" in self._lost:
            raise _NeedsWhatIsLost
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
        return self._definition(name, [line.passage for line in clauses])

    def _definition(self, name: str, clauses: Sequence[Passage]) -> Define:
        head = read_definition(clauses, self.scope())
        if len(definitions_in([head])) > MAX_BENEATH + 1:
            raise LimitError(f"{name} rests on more definitions than the limit of {MAX_BENEATH}")
        self._definitions[name] = head
        return Define(clauses[0].line, head)

    def _use(self, line: Line) -> None:
        lacked_one, self._lacks_a_note = self._lacks_a_note, True
        if (named := re.fullmatch(r'"([^"\0]+)"|“([^”\0]+)”', line.text)) is None:
            raise line.error('write use "other.md", with the path from this note')
        try:
            other = self._reader.note(str(Path(self._name).parent / (named[1] or named[2])))
        except Unreadable as error:
            self._blame(error, self._name, line.number)
            self._lost |= error.lost
            other = error.note
        self._lacks_a_note = lacked_one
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


def _is_an_axiom(result: Result) -> bool:
    if result.id not in axioms.texts() or result.proof.has_lines:
        return False
    stated, problem = axioms.stated(result.id), result.problem
    return (stated.statement, stated.hypotheses) == (problem.statement, problem.hypotheses)


def _name_defined(line: Line) -> str:
    return defined_name(line.passage._replace(text=line.passage.text.partition("$")[0]))


def standing_alone(library: Library) -> Scope:
    """The names of a statement that is in no note."""
    return Scope(elsewhere=library_definitions(library))


def library_definitions(library: Library | None) -> Callable[[str], Term | None]:
    return lambda name: library().definitions.get(name) if library else None


def library_layouts(library: Library | None) -> dict[str, str]:
    """In LaTeX a lone letter is left to the author, whatever a later library defines."""
    shared = library().definitions if library else {}
    return {name: _layout(head) for name, head in shared.items() if len(name) > 1}


def _layout(head: Term) -> str:
    return meaning_of(head).layout.strip(UNDERSTOOD)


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


def _pieces(page: Page, name: str) -> Iterator[Text | list[Line]]:
    """Prose, and the lines of each result, each `use` and each definition."""
    done = 0
    for block in page.blocks:
        yield Text("\n".join(page.lines[done : block.start]), done + 1)
        yield from _grouped(logical_lines(block.content, name, block.start + 2))
        done = block.end
    yield Text("\n".join(page.lines[done:]), done + 1)


def _grouped(lines: Iterator[Line]) -> list[list[Line]]:
    """Lines that belong to nothing are a group too, and a mistake."""
    groups: list[list[Line]] = []
    for line in lines:
        above = groups[-1][0] if groups else None
        if line.keyword == "define":
            goes_on = above and above.keyword == "define" and _known_as(above) == _known_as(line)
        else:
            is_open = above and above.keyword not in ("define", "use")
            goes_on = is_open and line.keyword not in (*HEADINGS, "use")
        if goes_on:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _id_in(heading: Line) -> str:
    return re.split(r"[\s\"“]", plain_hyphens(heading.text))[0]


def _known_as(first: Line) -> str:
    """The name of a definition, or # and the id of a result, even if the line has a mistake."""
    if first.keyword != "define":
        return f"#{_id_in(first)}"
    with suppress(InputError):
        return _name_defined(first)
    return next(iter(_WORD.findall(first.text)), "")
