import re

import pytest

from icmsym.base.files import HEADER
from icmsym.proof.language.tex import annotated, scan_latex, scan_markdown

NOTE = r"suspect: 100% of $x_1$ & \input{y}"
FILES = {
    "main.tex": r"""\documentclass[OPTIONS]{article}\usepackage{amsmath,subfiles}
\newcommand\eq[1]{\[#1\]}\newcommand\bring[1]{\input{#1}}
\begin{document} Text \[ a \] \eq{b}
\begin{itemize} \item \begin{align*} c \end{align*} \end{itemize}
\begin{figure} \begin{minipage}{5cm} $$ d $$ \end{minipage} \end{figure}
A\footnote{\[ e \]} \input{one} \input two \subfile{sub} \bring{late}
\end{document}""",
    "one.tex": "\\include{inner} % the end",
    "inner.tex": "\\[ f \\]\n\\endinput\n",
    "two.tex": "Only words.",
    "sub.tex": r"\documentclass[main]{subfiles}\begin{document}\[ g \]\end{document}",
    "late.tex": r"\[ h \]",
}


@pytest.mark.needs("pdflatex", "subfiles.cls")
@pytest.mark.parametrize("options", ["twoside", "twocolumn"])
def test_the_copy_of_a_project_compiles_and_shows_every_note(tmp_path, pdflatex, options):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text.replace("OPTIONS", options))
    main = tmp_path / "main.tex"
    document = scan_latex(main.read_text(), str(main))
    assert [display.latex for display in document.displays] == list("abcdefgh")
    copy = annotated(document, [(display, NOTE) for display in document.displays])
    assert copy.startswith(HEADER) and r"\input two" in copy and r"\subfile{" not in copy
    traced = copy.replace(
        HEADER, r"\tracingoutput1 \showboxdepth99 \showboxbreadth9999 \hfuzz9in %"
    )
    log = pdflatex(traced).with_suffix(".log").read_text(errors="replace")
    assert "".join(re.findall(r"(?m)^\.+\\OT1\S+ (.)$", log)).count(":100%of") == 8


@pytest.mark.needs("pdflatex")
def test_markdown_becomes_an_article(pdflatex):
    document = scan_markdown("# A\n\nLet $x > 0$:\n$$x < 2x$$ and $$\\input{x}$$\n\n$$ y", "a.md")
    copy = annotated(document, [(display, "proved") for display in document.displays])
    assert copy.count(r"\icmsymnote{proved}") == 3 and r"\input{x}" not in copy
    assert pdflatex(copy).exists()
