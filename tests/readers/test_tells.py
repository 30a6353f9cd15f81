from fractions import Fraction as F

import pytest

from icmsym import InputError
from icmsym.readers.tells import read_showdowns

CSV = "hand,bet,tanked\nAhKd,0.5,yes\n7c7d,1.25,no\n"


@pytest.fixture
def read(tmp_path):
    def from_text(text, tells=None):
        (tmp_path / "seen.csv").write_text(text, encoding="utf-8")
        return read_showdowns(tmp_path / "seen.csv", tells)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV + "Total,1.75,\n",
        CSV.replace(",", "\t"),
        CSV.replace(",", "   "),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace("\n", ",,\n").replace("hand", '"Hole cards"'),
        "Every hand I saw, this year\n\n# made up\n" + CSV + "\n,,\n",
        CSV.replace("7c7d", "hand,bet,tanked\n7c7d"),
        ",bet,tanked,HAND\n0,50%,TRUE,AhKd\n1,125%,0,7c7d\n",
        "| hand | bet | tanked |\n|---|---|---|\n| AhKd | 1/2 | Y |\n| 7c7d | 5/4 | N |\n",
    ],
)
def test_every_form_gives_the_same_table(read, text):
    table = read(text)
    assert table.tells == ("bet", "tanked")
    assert [shown.text for shown in table.hands] == ["AhKd", "7c7d"]
    assert table.values == [[F(1, 2), 1], [F(5, 4), 0]]


def test_columns_that_are_not_chosen_are_not_read(read):
    assert read("who,hand,Bet size\nAnn,AA,2\n", ["bet_size"]).values == [[2]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CSV.replace("1.25", ""), 'row 3, "bet": the tell is missing'),
        (CSV.replace(",no", ""), 'row 3, "tanked": the tell is missing'),
        (CSV.replace("1.25", "N/A"), "the tell is missing"),
        (CSV.replace("7c7d", ""), "the hand is missing"),
        (CSV.replace("yes", "maybe"), 'row 2, "tanked": "maybe" is neither'),
        (CSV.replace("0.5", "0,5"), "row 2: there are more cells"),
        (CSV.replace("tanked", "Bet"), "twice"),
        (CSV.replace("hand", "holding"), "no header"),
        (CSV.replace("0.5", "1e-200"), "limit of 100 digits"),
        ("hand,bet\n", "no showdown"),
        ("", "no header"),
    ],
)
def test_a_bad_table_names_its_fault(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
