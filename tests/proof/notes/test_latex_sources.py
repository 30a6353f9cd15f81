from pathlib import Path

import pytest

from icmsym import InputError, check
from icmsym.proof.notes.sources import open_note

PAPER = Path(__file__).parents[3] / "proofs" / "paper-formulas.tex"


def checked(tmp_path, text):
    (tmp_path / "a.tex").write_text(text, encoding="utf-8")
    return check(tmp_path / "a.tex")


@pytest.mark.slow
def test_the_papers_formulas_hold_and_its_printed_index_is_pointed_at(tmp_path):
    assert check(PAPER)
    text = PAPER.read_text(encoding="utf-8").replace(r"u\, g_k(w)", r"u\, g_{k+1}(w)")
    line = text[: text.index("g_{k+1}")].count("\n") + 1
    assert [(r.verdict, r.line) for r in checked(tmp_path, text) if not r] == [("refuted", line)]


def test_a_false_row_is_pointed_at_and_unmarked_displays_are_counted(tmp_path):
    found = checked(
        tmp_path,
        "\\[ e^x \\]\n% icmsym half: given 0 < x < 1\n\\begin{align*}\n"
        "x^3 &< x^2 \\\\\n&< \\frac x2\n\\end{align*}\n",
    )
    assert (found["half"].kind, found["half"].verdict, found["half"].line) == (
        "lemma",
        "refuted",
        5,
    )
    assert "< x/2" in repr(found).partition("read as")[2]
    assert "1 display has no mark" in repr(found)


def test_a_file_with_no_mark_is_refused(tmp_path):
    with pytest.raises(InputError, match="no marked display"):
        checked(tmp_path, "\\[ 1 < 2 \\]")


def test_marks_in_other_files_are_checked_with_the_macros_in_force(tmp_path):
    files = {
        "book/main.tex": "\\documentclass{article}\\usepackage{own}\\begin{document}\n"
        "\\input{../rates} \\include{parts/one} \\subfile{parts/two}\n"
        "% icmsym last\n\\[ \\rate = 5 \\]\\end{document}",
        "book/own.sty": "\\newcommand\\rate{1}\\def\\rate@old{0}\\input{size\\@pt.clo}"
        "\\def\\[{\\@display}\\catcode`\\==12 \\if@draft \\begingroup",
        "rates.tex": "\\renewcommand\\rate{2}",
        "book/parts/one.tex": "% icmsym one\n\\[ \\rate = 2 \\] \\input parts/inner ",
        "book/parts/inner.tex": "\\def\\rate{3}",
        "book/parts/two.tex": "\\documentclass[../main]{subfiles}\\def\\rate{4}\\begin{document}\n"
        "% icmsym two\n\\[ \\rate = 3 \\]\\end{document}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = [
        (r.id, Path(r.file).name, r.line, r.verdict) for r in check(tmp_path / "book/main.tex")
    ]
    assert found == [
        ("one", "one.tex", 2, "proved"),
        ("two", "two.tex", 3, "proved"),
        ("last", "main.tex", 4, "refuted"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"\input{gone}", 'no TeX file "gone"'),
        (r"\input{b}", "circle: a.tex inputs b.tex inputs a.tex"),
        (r"\input{notes.txt}", "is no TeX file"),
        (r"\input{/notes}", "path from the main file"),
        (r"\input{d0}", "limit of 15 levels"),
        (r"\input{d20}" * 1001, "limit of 1,000 files"),
    ],
    ids=lambda value: value[:20],
)
def test_inputs_that_are_refused(tmp_path, text, cause):
    files = {f"d{n}.tex": rf"\input{{d{n + 1}}}" for n in range(20)}
    for name, content in {**files, "d20.tex": "", "b.tex": r"\input a", "notes.txt": ""}.items():
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        checked(tmp_path, f"{text}\n% icmsym\n\\[ 1 < 2 \\]")


def test_an_input_is_not_overwritten(tmp_path, cli):
    (tmp_path / "a.tex").write_text("\\input{b}\n% icmsym\n\\[ 1 < 2 \\]")
    (tmp_path / "b.tex").write_text("text")
    status, *_ = cli("check", tmp_path / "a.tex", "--latex", tmp_path / "b.tex", "--force")
    assert (status, (tmp_path / "b.tex").read_text()) == (2, "text")


def test_any_eight_bit_encoding_is_read(tmp_path):
    (tmp_path / "a.tex").write_bytes("Šťastný\n% icmsym\n\\[ 1 < 2 \\]".encode("cp1250"))
    assert [r.problem.text for r in open_note(tmp_path / "a.tex").note.results] == ["1 < 2"]


def test_a_function_is_the_papers_only_if_the_document_defines_it_so(tmp_path):
    claim = "\n% icmsym given 0 < w < 1/2, 0 < y < 1/2\n\\[ g_0(w) > 0 \\]"
    (result,) = open_note(r"Let $g_0(w) = \frac{y+w}{1-y-w}$." + claim).note.results
    assert result.problem.text == "g(w, y) > 0"
    with pytest.raises(InputError, match="line 3"):
        checked(tmp_path, "Let $g_0(w) = -w$." + claim)


def test_each_display_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match=r"(?s)line 2: .*line 4: "):
        checked(tmp_path, "% icmsym\n\\[ x^10 > 0 \\]\n% icmsym\n\\[ a/bc > 0 \\]")


def test_dollars_in_a_block_are_latex():
    note = "```icmsym\ndefine f(x) = $\\frac x2$\nlemma\ngiven z1 > 0\nshow $f(z_1) < z_1$\n```"
    assert [(r.verdict, r.statement) for r in check(note)] == [("proved", "f(z1) < z1")]
    with pytest.raises(InputError, match="line 5"):
        check(note.replace("< z_1", "< a/bc"))


STEERED = r"""% icmsym assume s > 0
\section{One}
% icmsym define
\[ u := \frac{s}{2 + s} = 1 - \frac{2}{2 + s}, \qquad c(t) = 2t \]
% icmsym assume $s < 1$
\subsection{Within}
% icmsym small
\[ c(u)(1 + s) < 2 \]
% icmsym skip: a matrix
\[ \begin{pmatrix} 1 \end{pmatrix} = 2 \]
\section{Two}
% icmsym define c(t) = $\frac t2$
% icmsym define
\[ a_0 = 1, \quad a_n = 2a_{n-1} \]
% icmsym skip: given s < 5
\[ c(a_3) = 4 < 4 + \frac{du}{ds} \]
"""


def test_marks_define_assume_and_skip():
    found = check(STEERED)
    assert [(r.id, r.verdict, tuple(r.given)) for r in found] == [
        (None, "proved", ("s > 0",)),
        ("small", "proved", ("s > 0", "s < 1")),
        ("skip", "proved", ("s > 0", "s < 5")),
    ]
    assert found.unchecked_displays == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("% icmsym define\n\\[ 2u = 1 \\]", "line 2: a definition is an equation"),
        ("% icmsym define\n\\[ u < 1 \\]", "line 2: a definition is an equation"),
        ("% icmsym define $u = u + 1$", "line 1.*circular"),
        ("% icmsym assume", "nothing follows"),
        ("% icmsym skip\nText.", "no display follows"),
        ("% icmsym skip\n% icmsym define\n\\[ u = 1 \\]", "both defined and skipped"),
    ],
)
def test_steering_marks_that_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        open_note(text + "\n\n% icmsym\n\\[ u = u \\]")
