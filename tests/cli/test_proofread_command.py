import json
from random import Random

import pytest

import icmsym
from icmsym.proof.language.tex import scan_latex
from icmsym.proof.proofread.judging import judge
from icmsym.proof.proofread.reading import Reader

MAIN = r"""\documentclass{article}
\newcommand{\sq}[1]{(#1)^2}
\newcommand{\again}{\again}
\begin{document}
\[ \sq{t+1} = t^2 + 2t + 1 \]
\input{part}
\input{lost}
\[ \again \]
\end{document}
"""


@pytest.mark.slow
def test_a_project_is_read_to_its_end(cli, tmp_path):
    (tmp_path / "main.tex").write_text(MAIN)
    (tmp_path / "part.tex").write_text("So\n\\[ \\sq{t-1} = t^2 - 3t + 1 \\]\n\\input{part}\n")
    copy = tmp_path / "copy.tex"
    status, out, err = cli("proofread", tmp_path / "main.tex", "--json", "--latex", copy)
    found = json.loads(out)
    proved, suspect, unread = found["displays"]
    assert (status, found["ok"], proved["verdict"], proved["line"]) == (1, False, "proved", 5)
    assert suspect["file"].endswith("part.tex")
    assert (suspect["line"], suspect["repair"]) == (2, "2*t in place of 3*t")
    assert suspect["witness"]["t"] != "0"
    assert unread["verdict"] == "unread"
    assert r"\again" in unread["reason"]
    assert "lost" in err
    assert len(found["troubles"]) == 2
    assert "suspect: 2" in copy.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "status"),
    [("$$1 + 1 = 2$$", 0), ("No display.", 0), ("Then $$\\Pr(A) + \\Pr(B) = 1$$", 3)],
)
def test_exit_status(cli, tmp_path, text, status):
    (tmp_path / "post.md").write_text(text)
    assert cli("proofread", tmp_path / "post.md")[0] == status


def test_a_missing_file_is_bad_input(cli, tmp_path):
    status, _, err = cli("proofread", tmp_path / "none.tex")
    assert status == 2
    assert "none.tex" in err


@pytest.mark.slow
def test_the_time_limit_is_for_each_display(tmp_path):
    hard = (
        r"$$\frac{a}{\sqrt{a^2+8bc}} + \frac{b}{\sqrt{b^2+8ca}} + \frac{c}{\sqrt{c^2+8ab}} \ge 1$$"
    )
    (tmp_path / "post.md").write_text(f"Let $a, b, c > 0$. Then {hard} Also $$2 + 2 = 4$$")
    slow, quick = icmsym.proofread(tmp_path / "post.md", time_limit=0.2)
    assert (slow.reason, quick.verdict) == ("the time limit of 0.2 s was reached", "proved")


PARTS = r"""
x y n 2 0 0.5 f(x) f'(y) a_n x_1 \pi e^x \Pr(A) E[X] \sqrt{x} \frac{x}{y} n! \infty (x+y)^2
\frac{dy}{dx} x_1+\dots+x_n \log(x) \sum_{k=1}^nk |x| \left.f\right|_{x=0} \{1\}
"""
SIGNS = r"+ - + = = = \cdot < \ge \approx , \iff := \to"
WORDS = ["Let", "Then", "If", "where", "for", "be positive.", "So", "solves", ".", r"\section{A}"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_any_document_gets_verdicts(seed):
    chosen, parts, signs = Random(seed), PARTS.split(), SIGNS.split()

    def formula():
        pairs = (
            f"{chosen.choice(signs)} {chosen.choice(parts)}" for _ in range(chosen.randint(1, 3))
        )
        return " ".join([chosen.choice(parts), *pairs])

    forms = ("${}$", "${}$", r"\[{}\]")
    text = " ".join(
        f"{chosen.choice(WORDS)} {chosen.choice(forms).format(formula())}" for _ in range(15)
    )
    document = scan_latex(text, "paper.tex")
    tasks = Reader(document).tasks
    assert [display for task in tasks for display in task.displays] == document.displays
    for task in tasks:
        assert task.settled or judge(task.claims, takes_positives=False).reason
