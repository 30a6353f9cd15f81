from pathlib import Path

import pytest

from icmsym import InputError, check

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


def test_dollars_in_a_block_are_latex():
    note = "```icmsym\ndefine f(x) = $\\frac x2$\nlemma\ngiven z1 > 0\nshow $f(z_1) < z_1$\n```"
    assert [(r.verdict, r.statement) for r in check(note)] == [("proved", "f(z1) < z1")]
    with pytest.raises(InputError, match="line 5"):
        check(note.replace("< z_1", "< a/bc"))
