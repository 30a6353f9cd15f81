import pytest

from icmsym.render.latex import Latex, document
from icmsym.render.prose import Manuscript


@pytest.mark.needs("pdflatex")
def test_common_signs_print_as_themselves(pdflatex):
    body = Latex().blocks(
        Manuscript().blocks("“So” — ‘€5’, £4, ¥3 … ½ ± 2° ≤ x² → A♠ § ‰ ™ Þórður «ą» ∀ Nguyễn")
    )
    assert "U+" not in body
    pdflatex(document("Signs", body))


def test_emphasis_of_any_depth_keeps_its_words():
    body = Latex().blocks(Manuscript().blocks("*in " * 500 + "out* " * 500))
    assert (body.count("in"), body.count("out")) == (500, 500)
