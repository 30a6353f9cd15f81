"""A table is read rightly or refused, and each refusal has a way out that works."""

import pytest

from icmsym import InputError, read_prizes, read_stacks


@pytest.fixture
def read(tmp_path):
    def amounts(text, of_prizes=False):
        (path := tmp_path / "t").write_text(text, encoding="utf-8")
        return list(read_prizes(path).amounts if of_prizes else read_stacks(path).stacks)

    return amounts


@pytest.mark.parametrize(
    "text",
    [
        "Lev 72,000 / 36bb\nMo 9,000 / 4.5bb",
        "Lev 72000/36 BB\nMo 9000/4 BB",
        "Lev 72k / 36bb\nMo 9.0k / 5bb",
        "Lev 36bb / 72,000\nMo 4bb / 9,000",
        "Lev 72,000 36bb\nMo 9,000 4bb",
        "Lev: 72,000 - 36 big blinds\nMo: 9,000 - 4 big blinds",
        "Lev 72,000 / 89%\nMo 9,000 / 11%",
        "Lev,72000,36bb\nMo,9000,4bb",
        "name;chips\nLev;72,000 / 36bb\nMo;9,000 (4 bb)",
        "name,chips\nLev,\uff17\uff12000\nMo,\uff19\uff0c000",
        "72,000 / 36bb\n9,000 / 4bb",
        "Name Chips\nLev 72,000 / 36bb\nMo 9,000 (4bb)",
        "Hero (CO): 72000\nSB: 9000",
        "BB (t72000)\nUTG+1 (t9000)",
        "Hero: t72000\nBB: t9,000 (4 bb)",
        "Seat 1: SB (72000)\nSeat 2: Ante (9000), is sitting out",
        "Seat 3: 5550123 (Peru) 72,000 chips\nSeat 7: mo_4 (Chile) 9,000 chips",
        "Seat 3 - Lev Roy, 52, Peru - 72,000\nSeat 7 - Mo, 23, Chile - 9,000",
        "Game #5\nSeat 1: Lev (72000)\nSeat 2: Jo will be allowed to play after the button\n"
        "Seat 3: Mo (9000)\nMo posts ante 5\nSummary:\nSeat 1: Lev (72005), net: +5",
        "Player\nCountry\nChips\nLev\nPeru\n72,000\nMo\nChile\n9,000",
        "Blinds 1000/2000\nAnte 250\nLev 72000\nMo 9000",
        "name,chips,bounty\nLev,72000,5\nMo,9000,5\nTotal,,10",
        '[{"seat": 1, "name": "Ante", "chips": 72000}, {"seat": 2, "name": "Mo", "chips": 9000}]',
    ],
)
def test_stacks_beside_other_numbers(read, text):
    assert read(text) == [72000, 9000]


@pytest.mark.parametrize(
    "text",
    [
        "Place\tName\tPrize\n1\tLev\t$8,100*\n2\tMo\t$4,300**\n*After a deal",
        "1st Lev 8,100€*\n2nd Mo 4,300€†",
        "1st. lev9- $8,100\n2nd. M.o- $4,300",
        "Results\nPlace\nName\nPrize\n1st\nLev\n$8,100\n2nd\n404\n$4,300",
        "Place,Winners,Prize\n1,1,8100\n2,1,4300",
    ],
)
def test_prizes_as_reports_give_them(read, text):
    assert read(text, of_prizes=True) == [8100, 4300]


def test_names_and_totals_that_are_in_no_doubt(read):
    assert read("Doris Day 5\nMr Chips 45\nMo 9") == [5, 45, 9]
    assert read("Lev 1/2bb\nMo 3bb") == [0.5, 3]
    assert len(read("Lev 33.3\nMo 33.3\nJo 33.3\nTotal 100")) == 3


@pytest.mark.parametrize(
    ("text", "cause", "old", "new", "stacks"),
    [
        ("Lev 90\nSB 10\nBB 20", "row 2: .* or a blind", "SB 10\nBB 20", "Blinds 10/20", [90]),
        ("Lev 90\nBB 20", "row 2: .* or a blind", "BB", "BB King", [90, 20]),
        ("Lev 90\nAnte 20", "row 2: .* or a fact", "Ante", "Ante B", [90, 20]),
        ("name,chips\nHand,90\nMo,20", "row 2: .* or a fact", "Hand", "Jo Hand", [90, 20]),
        ('{"Ante": 90, "Mo": 20}', "or a fact", '"Ante": 90, ', "", [20]),
        ("Lev 90\nMo 20\nTotal 120", 'row 3: .* which is "110"', "120", "110", [90, 20]),
        ("Lev 90\nMo 20\nSum 4 15", "row 3: .* not the sum", "Sum", "# Sum", [90, 20]),
        ("90\n50\n20\n160", "row 4 .* may be a total", "\n160", "", [90, 50, 20]),
        ("Lev,90\nname,chips\nMo,20", "row 1: .* above the header", "Lev", "# Lev", [20]),
        ("name,age\nLev,52", 'call it "stack"', "age", "stack", [52]),
        ('{"Lev": 90, "blinds": [1, 2]}', "cannot find", '"blinds"', '"stacks"', [1, 2]),
        ("Agent 47 500\nMo 20", "row 1: .* one number or two", "47", "47:", [500, 20]),
        (
            "Lev 4 750\nMo 6 200",
            "row 1: .* one number or two",
            "4 750\nMo",
            "4750\nMo:",
            [4750, 6200],
        ),
        ("Lev 45 (9,000)\nMo 5 (1,000)", "row 1: cannot tell", "5 (", "5bb (", [45, 5]),
        ("Lev 4 60bb\nMo 9 12bb", "row 2: cannot tell", "Lev 4", "Lev 45", [45, 9]),
        ("Lev 900 bounty: 5\nMo 20", "row 1: cannot tell", " bounty: 5", "", [900, 20]),
        ("Hero: t900 M = 3\nBB: t600 M = 2", "row 1", " M = 3\nBB: t600 M = 2", "", [900]),
        ("Lev 900\nMo 20 (busted)", "row 2: .* gone", "20 (busted)", "0", [900, 0]),
        ("name,chips,now\nLev,9,in\nMo,2,Out", "row 3: .* gone", ",2,", ",0,", [9, 0]),
        ("name,chips (bn)\nLev,9", "unit .* not known", "bn", "k", [9000]),
        ('{"Lev": 90, "bb": 2}', "or a blind", ', "bb": 2', "", [90]),
        (
            "Lev 9000/7\nMo 4000/3",
            "row 1: .* a fraction",
            "7\nMo 4000/3",
            "7bb\nMo 4000",
            [9000, 4000],
        ),
        (
            "Seat 1: Lev Roy of Peru\nSeat 2: Mo 20",
            "row 1: .* no number",
            "Peru",
            "Peru 9",
            [9, 20],
        ),
        ("Lev 90\nWinner 7\nSecond 3", "row 2: .* prizes", "\nSecond 3", "", [90, 7]),
        ("Lev 500 (2 left)\nMo 9", "row 1: cannot tell", " (2 left)", "", [500, 9]),
        ("EPT 2019\nLev 900", "row 1: .* year", "2019", "2019 chips", [2019, 900]),
        ("1\n50\n2\n30", "a rank or a stack", "1\n50\n2", "Lev\n50\nMo", [50, 30]),
        ("Lev 900\nMo 20\n1st 70", "row 3: .* first of the prizes", "1st", "# 1st", [900, 20]),
        ("chips\n900\nPayouts\n70", "row 3: .* second table", "\nPayouts\n70", "", [900]),
        ("name,chips\nLev,9\nplace,prize\n1,7", "second table", "\nplace,prize\n1,7", "", [9]),
    ],
)
def test_stacks_in_doubt(read, text, cause, old, new, stacks):
    with pytest.raises(InputError, match=cause):
        read(text)
    assert read(text.replace(old, new)) == stacks


@pytest.mark.parametrize(
    ("text", "cause", "mended", "prizes"),
    [
        ("2,300\n1,500", "row 1: cannot tell", "2300\n1500", [2300, 1500]),
        ("20\n50", "row 2 pays more", "2nd 20\n1st 50", [50, 20]),
        ("Place,Prize,Winners\n1,9,1\n2,4,2", "how many", "Place,Prize\n1,9\n2-3,4", [9, 4, 4]),
        ("Place,Total\n1,9\n2-3,8", 'call it "prize"', "Place,Prize\n1,9\n2-3,4", [9, 4, 4]),
        ("All in thousands\nPlace,Prize\n1,9", "row 1: .* scale", "Place,Prize (k)\n1,9", [9000]),
        ("Prize pool 100\n1st 50", "row 1: .* not the sum", "# Prize pool 100\n1st 50", [50]),
    ],
)
def test_prizes_in_doubt(read, text, cause, mended, prizes):
    with pytest.raises(InputError, match=cause):
        read(text, of_prizes=True)
    assert read(mended, of_prizes=True) == prizes
