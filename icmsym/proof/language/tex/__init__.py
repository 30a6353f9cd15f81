"""LaTeX to the plain language, so that it meets the same parser and limits as typed text.

`tokens` and `macros` do what TeX would do first, `layout` keeps what a reader sees, `rows` finds
the statements, and `expressions` writes their sides. TeX is never run, and no file is opened.
"""

from .formulas import translate, translate_together
from .source import MarkedDisplay, TexSource, read_source

__all__ = ["MarkedDisplay", "TexSource", "read_source", "translate", "translate_together"]
