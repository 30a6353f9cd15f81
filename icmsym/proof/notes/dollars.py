"""LaTeX between dollars, in the lines of a block and in a lone statement."""

from collections.abc import Callable, Mapping, Sequence

from icmsym.proof.language.tokens import Passage

from .lines import Line
from .structure import HEADINGS

# Gives the layout of each defined function, by its name.
Layouts = Callable[[], Mapping[str, str]]


def has_latex(line: Line) -> bool:
    return "$" in line.text and line.keyword not in (*HEADINGS, "use")


def with_latex_read(passages: Sequence[Passage], layouts: Layouts) -> list[Passage]:
    """They share their variables, so a plain hypothesis says how `$z_1$` is spelled."""
    if not any("$" in passage.text for passage in passages):
        return list(passages)
    from icmsym.proof.language.tex import Context, with_trees

    known = layouts()
    return with_trees(passages, Context(functions=known, layouts=known))


def without_latex(lines: Sequence[Line], layouts: Layouts) -> list[Line]:
    if not any(map(has_latex, lines)):
        return list(lines)
    read = [line for line in lines if has_latex(line) or line.keyword in ("given", "show")]
    passages = iter(with_latex_read([line.passage for line in read], layouts))
    return [line._replace(passage=next(passages)) if line in read else line for line in lines]
