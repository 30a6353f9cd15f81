"""LaTeX between dollars in the lines of a block, as the plain language."""

from collections.abc import Callable, Collection, Sequence

from .lines import Line
from .structure import HEADINGS


def has_latex(line: Line) -> bool:
    return "$" in line.text and line.keyword not in (*HEADINGS, "use")


def without_latex(lines: Sequence[Line], functions: Callable[[], Collection[str]]) -> list[Line]:
    """The lines share their variables, so a plain hypothesis says how `$z_1$` is spelled."""
    if not any(map(has_latex, lines)):
        return list(lines)
    from icmsym.proof.language.tex import translate_together

    read = [line for line in lines if has_latex(line) or line.keyword in ("given", "show")]
    texts = translate_together(
        [(line.text, line.passage.place) for line in read],
        line=[line.number for line in read],
        functions=functions(),
    )
    plain = {
        line: line._replace(passage=line.passage._replace(text=text, start=0))
        for line, text in zip(read, texts, strict=True)
        if has_latex(line)
    }
    return [plain.get(line, line) for line in lines]
