"""The letters and digits that are read are those that pdflatex prints."""

import re
from random import Random

import pytest

from icmsym.proof.language.tex import Context, marked_displays, scan_latex

PREAMBLE = r"""\documentclass{article}
\usepackage{mathtools,xcolor,ifthen,etoolbox,url}
\usepackage[paperwidth=200cm,textwidth=190cm]{geometry}
\pagestyle{empty} \tracingoutput=1 \showboxdepth=999 \showboxbreadth=99999
\newcommand\twice[2][2]{#1\cdot(#2)} \def\swap#1#2{#2-#1} \newcommand\drop[1]{}
\newcommand\set[2]{\renewcommand#1{#2}}
\DeclarePairedDelimiter\abs{\lvert}{\rvert}
\newif\ifdraft
\begin{document}
"""
# @ is a term, ? a letter, ! a digit, and \RATE the display's own macro.
TERMS = [
    "@ + @", "@ - @", r"@ \cdot @", "(@)", "!?", "?^!", "?^{!!}", "?_!", "?^!!", r"\frac!!",
    r"\frac{@}{@}", r"\cfrac[l]{@}{@}", r"{@ \over @}", r"\sqrt{@}", r"\left[@\right]",
    r"\bigl(@\bigr)", r"\abs*{@}", r"\abs[\big]{@}", r"\twice{@}", r"\twice[!]{@}", r"\swap ?!",
    r"@\drop{+@}", r"@\phantom{+@}", r"@\vphantom{@}", r"\smash[t]{@}", r"\smash{@}",
    r"\cramped[\textstyle]{@}", r"\mathmakebox[20em][l]{@}", r"\textcolor{red}{@}",
    r"\textcolor[rgb]{0,0,1}{@}", r"{\color[gray]{0.!}@}", r"@\hspace{!pt}", r"@\mkern!mu ",
    r"@\hspace*{0.!em}", r"\boxed{@}", r"\underline{(@)}", r"\mathop{(@)}", r"\ensuremath{@}",
    r"@\iffalse + @\fi ", r"\ifdraft @\else @\fi ", "@% + !\n", r"\RATE ", r"\RATE ",
]  # fmt: skip
BREAKS = [
    r"\\", r"\\*", r"\\[!pt]", r"\\[0.!pc]", r"\\[-\jot]", r"\\*[!mm plus 1pt]", r"\notag\\",
    r"\displaybreak[0]\\", r"\\[!\jot]", r"\nonumber \\",
]  # fmt: skip
DISPLAYS = [
    r"\[ @ = @ \]", "$$ @ < @ $$", r"\begin{align*} @ &= @ | &= @ \end{align*}",
    r"\begin{align*} \MoveEqLeft[!] @ | &= @ \end{align*}",
    r"\begin{alignat*}{2} @ &= @ | &\le @ \end{alignat*}",
    r"\begin{gather*} @ = @ | > @ \end{gather*}",
    r"\[ \begin{aligned}[t] @ &= @ \\[!pt] &= @ \end{aligned} \]",
]  # fmt: skip
CHANGES = [
    "", r"\renewcommand\RATE{!}", r"{\def\RATE{!}}", r"{\gdef\RATE{!}}", r"\providecommand\RATE{!}",
    r"\begingroup\global\long\def\RATE{!}\endgroup", r"\begin{center}\def\RATE{!}\end{center}",
    r"\expandafter\def\csname RATE\endcsname{!}", r"\csdef{RATE}{!}", r"\appto\RATE{!}",
    r"\ifthenelse{!<5}{\def\RATE{!}}{}", r"\iffalse\def\RATE{!}\fi", r"\ifnum!<5 \def\RATE{!}\fi",
    r"\set\RATE{!}", r"\let\old\RATE \def\RATE{\old+!}", r"\drop{\def\RATE{!}}", r"\drafttrue",
    r"\draftfalse", r"\edef\RATE{\RATE !}", r"\ifdraft\def\RATE{!}\fi", r"$\gdef\RATE{!}$",
    r"\makeatletter\def\RATE@a{!}\makeatother", r"\textbf{\def\RATE{!}}",
]  # fmt: skip


def filled(form, random, depth=2):
    def fill(hole):
        if hole[0] == "@":
            return filled(random.choice(TERMS if depth else "?!"), random, depth - 1)
        choices = {"?": "abcuvxyz", "!": "123456789", "|": BREAKS}[hole[0]]
        return filled(random.choice(choices), random)

    return re.sub("(?<!RATE)@|[?!|]", fill, form)


def page(number, random):
    name = "rate" + "".join("abcdefghij"[int(digit)] for digit in str(number))
    lines = [
        r"\newcommand\RATE{!}", random.choice(CHANGES), f"% icmsym {number}",
        random.choice(DISPLAYS), r"\clearpage", "",
    ]  # fmt: skip
    return filled("\n".join(lines), random).replace("RATE", name)


def letters_and_digits(text):
    return sorted(re.findall("[a-z0-9]", text))


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize("count", [80, pytest.param(800, marks=pytest.mark.slow)])
def test_what_is_read_is_what_is_printed(pdflatex, count):
    random = Random(count)
    texts = [page(number, random) for number in range(count)]
    source = PREAMBLE + "".join(texts) + r"\end{document}"
    log = pdflatex(source).with_suffix(".log").read_text(errors="replace")
    _, *pages = log.split("Completed box being shipped out")
    displays = marked_displays(scan_latex(source, "a.tex"), Context()).displays
    assert len(pages) == count and len(displays) > count / 2
    for display in displays:
        leaves = (node for claim in display.claims for node in claim.tree.walk() if not node.args)
        read = "".join(leaf.text.replace("underline", "") for leaf in leaves)
        number = int(display.id)
        printed = "".join(re.findall(r"(?m)/cm[mr]/m/\w+/\d+ (.)$", pages[number]))
        assert letters_and_digits(read) == letters_and_digits(printed), texts[number]
