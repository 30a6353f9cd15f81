"""LaTeX as the syntax tree of the plain language. TeX is never run.

`document` and `markdown` find the formulas, with the `macros` in force at each. `layout` keeps
what a reader sees of one, and `rows` finds its statements. One recursive descent gives their
trees; each of `arithmetic`, `letters`, `functions`, `calls`, `derivatives`, `operators` and `logic`
extends the one before. `members` then settles what the subscripts do. `source` reads the marked
displays and refuses every doubt; `lenient` reads any formula and guesses.
"""

from .document import scan_latex
from .formulas import translate, with_trees
from .lenient import LENIENT, continues, read_leniently
from .margins import annotated
from .markdown import scan_markdown
from .source import marked_displays
from .symbols import Context

__all__ = [
    "LENIENT",
    "Context",
    "annotated",
    "continues",
    "marked_displays",
    "read_leniently",
    "scan_latex",
    "scan_markdown",
    "translate",
    "with_trees",
]
