"""A copy of a document with a note in the margin beside each display."""

import re
from collections import defaultdict
from collections.abc import Iterable

from icmsym.base.files import HEADER
from icmsym.render.latex import Latex
from icmsym.render.latex import document as whole_document
from icmsym.render.latex_text import escape

from .pieces import Document, Formula, Inclusion

# \marginpar fails in a float, a box or a long run of notes, and this needs no package. Where the
# margin is too narrow, the note stands at the right above its display.
_MACRO = r"""\protected\def\icmsymnote#1{\ifmmode\else\leavevmode\vadjust{\normalfont\tiny
\dimen0=\dimexpr\paperwidth-1in-\textwidth-\ifdim\oddsidemargin>\evensidemargin\oddsidemargin
\else\evensidemargin\fi-20pt\relax \ifdim\columnwidth<\textwidth\dimen0=0pt\fi
\ifdim\dimen0>80pt\dimen0=80pt\fi
\vbox to0pt{\hbox to\hsize{\hss\ifdim\dimen0<30pt\raise-6pt\hbox{#1}\else\rlap{\kern10pt
\vtop{\kern12pt\hsize=\dimen0\parshape0\everypar{}\leftskip0pt\rightskip0pt plus\hsize\parindent0pt
\hbadness10000\hfuzz\maxdimen#1\par}}\fi}\vss}}\fi}%
"""
_FROM_ITS_FOLDER = re.compile(r"\\(?:include|input|lstinput|subfile|(?:sub)?import)")
_WRAPPINGS = {r"\include": (r"\clearpage ", r"\clearpage "), r"\subfile": ("{", "}")}


def annotated(document: Document, notes: Iterable[tuple[Formula, str]]) -> str:
    """One LaTeX file, with the inputs that hold notes written into it. The notes stay text.

    It compiles from the folder of the original. Markdown becomes a plain article.
    """
    listed = [(formula, escape(note)) for formula, note in notes]
    if not document.is_latex:
        return _from_markdown(document, listed)
    copy = _Copy(document, listed)
    main = next(iter(document.texts))
    text = copy.text(main, 0, len(document.texts[main]))
    left_over = "".join(
        rf"\par\noindent {escape(formula.at.place)}, line {formula.at.line}: {note}"
        for formula, note in listed
        if formula.at.place not in copy.files
    )
    ending = rf"\AtEndDocument{{{left_over}}}%" + "\n" if left_over else ""
    return f"{HEADER}\n{_MACRO}{ending}{text}"


class _Copy:
    def __init__(self, document: Document, notes: list[tuple[Formula, str]]) -> None:
        self.files: set[str] = set()
        self._texts = document.texts
        self._notes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for formula, note in notes:
            self._notes[formula.at.place][formula.at.offset].append(note)
        self._inclusions: dict[str, dict[int, Inclusion]] = defaultdict(dict)
        self._noted = set(self._notes)
        for inclusion in document.inclusions:  # Each comes after those inside it.
            if inclusion.path in self._noted and self._may_be_written_in(inclusion):
                self._inclusions[inclusion.at.place][inclusion.at.offset] = inclusion
                self._noted.add(inclusion.at.place)

    def _may_be_written_in(self, inclusion: Inclusion) -> bool:
        text = self._texts[inclusion.path][inclusion.part].rstrip().removesuffix(r"\endinput")
        is_moved = inclusion.has_own_folder and _FROM_ITS_FOLDER.search(text)
        return not (inclusion.at.made_by or is_moved or r"\endinput" in text)

    def text(self, name: str, start: int, end: int) -> str:
        self.files.add(name)
        text, notes, inclusions = self._texts[name], self._notes[name], self._inclusions[name]
        parts = []
        for offset in sorted(n for n in {*notes, *inclusions} if start <= n < end):
            parts.append(text[start:offset])
            start = offset
            if offset in notes:
                parts.append(rf"\icmsymnote{{{'; '.join(dict.fromkeys(notes[offset]))}}}")
            else:
                parts.append(self._written_in(inclusions[offset]))
                start = inclusions[offset].end
        return "".join(parts) + text[start:end]

    def _written_in(self, inclusion: Inclusion) -> str:
        before, after = _WRAPPINGS.get(inclusion.at.text, ("", ""))
        text = self.text(inclusion.path, inclusion.part.start, inclusion.part.stop).rstrip()
        text = text.removesuffix(r"\endinput")
        return f"{before}%\n{text}\n{after}\\relax "


def _from_markdown(document: Document, notes: list[tuple[Formula, str]]) -> str:
    from icmsym.render.prose import Manuscript  # Slow to import.

    ((name, text),) = document.texts.items()
    prose = Manuscript([text])

    def typeset(markdown: str) -> str:
        return Latex().blocks(prose.blocks(markdown))

    parts, done = [], 0
    for formula, note in sorted(notes, key=lambda one: one[0].at.offset):
        latex = " ".join(formula.latex.split())
        display = typeset(f"$${latex}$$") if latex else ""
        parts += [typeset(text[done : formula.at.offset]), f"\n\\icmsymnote{{{note}}}{display}\n"]
        done = formula.end
    return whole_document(name, _MACRO + "".join([*parts, typeset(text[done:])]))
