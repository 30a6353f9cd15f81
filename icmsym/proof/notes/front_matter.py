"""The YAML at the head of a note: its title, authors, abstract, sources, notation and layout."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import yaml

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof.language.latex_terms import is_symbol
from icmsym.proof.language.tex import translate

from .reading import MAX_RESULTS

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?!\s*\n)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_A_KEY = re.compile(r"(?:#.*\n)*[\w-]+:")
_MOST_ENTRIES = 50


class FrontMatter(NamedTuple):
    """The texts are Markdown. `notation` has the symbol of a definition, by its name.

    `appendix` has the ids of what goes there, and `deferred` those of results whose proofs do.
    """

    title: str = ""
    authors: Sequence[str] = ()
    date: str = ""
    abstract: str = ""
    bibliography: Sequence[str] = ()
    notation: Mapping[str, str] = {}
    appendix: Sequence[str] = ()
    deferred: Sequence[str] = ()


def split_front_matter(markdown: str, note: str) -> tuple[FrontMatter | None, str]:
    """With the text that follows it. Other keys are for other programs."""
    found = _FRONT_MATTER.match(markdown)
    if found is None or not _A_KEY.match(found[1]):
        return None, markdown
    try:
        # This loader makes nothing but strings, lists and mappings.
        fields = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = markdown.count("\n", 0, found.start(1)) + 1 + (mark.line if mark else 0)
        raise InputError(
            f"{note}, line {line}: the front matter is not YAML; "
            "put single quotes around a value that has a colon, a backslash or a bracket"
        ) from None
    if not isinstance(fields, dict):
        return None, markdown

    def text(key: str, value: object) -> str:
        if not isinstance(value, str):
            raise InputError(f"{note}: {key} in the front matter must be text; put it in quotes")
        return value.strip()

    def several(key: str, most: int = _MOST_ENTRIES) -> list[str]:
        value = fields.get(key) or []
        entries = value if isinstance(value, list) else [value]
        if len(entries) > most:
            raise LimitError(f"{note}: {key} has more entries than the limit of {most}")
        return [text(key, e.get("name") if isinstance(e, dict) else e) for e in entries]

    notation = fields.get("notation") or {}
    if not isinstance(notation, dict):
        raise InputError(f"{note}: under notation, give each symbol a line such as odds: \\rho")
    title, date, abstract = (
        text(key, fields.get(key, "")) for key in ("title", "date", "abstract")
    )
    symbols = {name: _symbol(text("a symbol", value), note) for name, value in notation.items()}
    moved = (several(key, MAX_RESULTS) for key in ("appendix", "deferred"))
    authors, files = several("author"), several("bibliography")
    front = FrontMatter(title, authors, date, abstract, files, symbols, *moved)
    return front, markdown[found.end() :]


def _symbol(latex: str, note: str) -> str:
    """As a name of the language, so that the page can be read back."""
    name = translate(latex, f"the notation of {note}")
    if not re.fullmatch(r"[^\W\d]\w*'*", name) or not is_symbol(name):
        raise InputError(
            f"{note}: {quoted(latex)} cannot stand for a definition; "
            r"give one letter, perhaps with an accent or a subscript, as in \hat V or \pi_0"
        )
    return name
