"""The works that a note cites, from .bib files. Their fields are text, and TeX runs none."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.readers.text import read_text
from icmsym.render.blocks import Block, Code, Inline, Item, Link, Span
from icmsym.render.prose import with_mathematics

from .reasons import joined

_MAX_BYTES, _LONGEST_FIELD = 5_000_000, 10_000
_CONTAINERS = ("journal", "journaltitle", "booktitle")
_PLACES = (
    "edition",
    "howpublished",
    "publisher",
    "school",
    "institution",
    "organization",
    "address",
)


class Bibliography:
    """Works are numbered as they are first cited."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._has_files = bool(files)
        self._works = {key: work for file in files for key, work in _read(file).items()}
        self._numbers: dict[str, int] = {}

    def cite(self, key: str, is_bracketed: bool) -> "Inline | None":
        """Outside brackets the authors are named, and an unknown key may be anybody's handle."""
        if key not in self._works:
            if not (self._has_files and is_bracketed):
                return None
            nearest = get_close_matches(key[:80], self._works, cutoff=0.5)
            hint = f"; the nearest keys are {', '.join(map(quoted, nearest))}" if nearest else ""
            raise InputError(f"the bibliography has no work {quoted(key)}{hint}")
        number = self._numbers.setdefault(key, len(self._numbers) + 1)
        link = Link(str(number), f"work-{number}")
        names = [_text(" ".join(p.prelast_names + p.last_names)) for p in _people(self._works[key])]
        who = Span([names[0], " et al."]) if names[2:] else joined(names or [""])
        return link if is_bracketed else Span([who, " [" if names else "[", link, "]"])

    def blocks(self) -> Iterator[Block]:
        for key, number in self._numbers.items():
            sentences = (Span([part, _stop(part)]) for part in _described(self._works[key]))
            marker = Link(f"[{number}]", f"work-{number}", is_target=True)
            yield Item(1, marker, Span([*sentences]))


class _Macros(dict[str, str]):
    """Abbreviations made of abbreviations could fill the memory."""

    def __getitem__(self, name: str) -> str:
        return super().__getitem__(name.lower())

    def __setitem__(self, name: str, value: str) -> None:
        if len(value) > _LONGEST_FIELD / 20:
            raise LimitError(f"the abbreviation {quoted(name)} of the bibliography is too long")
        super().__setitem__(name.lower(), value)


def _read(file: Path) -> dict[str, Any]:
    from pybtex.database.input.bibtex import Parser, month_names  # Slow to import.
    from pybtex.exceptions import PybtexError

    parser = Parser()
    parser.macros = _Macros(month_names)
    try:
        return dict(parser.parse_string(read_text(file, _MAX_BYTES)).entries)
    except (PybtexError, RecursionError) as error:
        raise InputError(f"{file} cannot be read as BibTeX: {error}") from None


def _people(work: Any) -> list[Any]:
    return [*(work.persons.get("author") or work.persons.get("editor") or ())]


def _described(work: Any) -> Iterator[Inline]:
    fields = work.fields
    names = [
        " ".join([*p.bibtex_first_names, *p.prelast_names, *p.last_names, *p.lineage_names])
        for p in _people(work)
    ]
    if names:
        yield joined([*map(_text, names)])
    if "title" in fields:
        yield Span([_text(fields["title"])], "emphasis")
    where = [_text(fields[key]) for key in _CONTAINERS if key in fields]
    where += (
        Span([word, _text(fields[key])])
        for key, word in (("volume", "vol. "), ("number", "no. "), ("pages", "pp. "))
        if key in fields
    )
    where += (_text(fields[key]) for key in _PLACES if key in fields)
    if "eprint" in fields:
        where.append(_text(f"{fields.get('archiveprefix', 'eprint')}:{fields['eprint']}"))
    if date := fields.get("date") or f"{fields.get('month', '')} {fields.get('year', '')}".strip():
        where.append(_text(date))
    if where:
        yield where
    if "note" in fields:
        yield _text(fields["note"])
    for key, lead in (("doi", "doi:"), ("url", "")):
        if key in fields:
            yield Code(lead + fields[key].replace("\\_", "_"))


def _stop(sentence: Inline) -> str:
    while isinstance(sentence, Span | list):
        sentence = (sentence.parts if isinstance(sentence, Span) else sentence)[-1]
    return " " if isinstance(sentence, str) and sentence.endswith((".", "?", "!")) else ". "


def _text(field: str) -> Inline:
    """Accents and the like become their characters, and an unknown macro stays as it was typed."""
    if len(field) > _LONGEST_FIELD:
        raise LimitError(
            f"a field of the bibliography is past the limit of {_LONGEST_FIELD:,} characters"
        )
    try:
        return with_mathematics(_decoder().latex_to_text(re.sub(r"(?<!\\)([%&#])", r"\\\1", field)))
    except (RecursionError, LookupError, TypeError, AttributeError, ValueError):
        return field


@cache
def _decoder() -> Any:
    from pylatexenc import latex2text

    def as_typed(name: str) -> Any:
        return latex2text.MacroTextSpec(name, lambda node: node.latex_verbatim())

    context = latex2text.get_default_latex_context_db()
    macros = [*map(as_typed, ["input", "include"])]
    macros += (latex2text.MacroTextSpec(name, name) for name in ("TeX", "LaTeX"))
    macros += (latex2text.MacroTextSpec(*pair) for pair in (("TH", "Þ"), ("th", "þ")))
    context.add_context_category("ours", macros=macros, prepend=True)
    context.set_unknown_macro_spec(as_typed(""))
    return latex2text.LatexNodes2Text(context, math_mode="verbatim")
