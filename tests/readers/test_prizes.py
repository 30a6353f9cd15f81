import json
from fractions import Fraction
from pathlib import Path

import pytest

from icmsym import InputError, LimitError, read_prizes
from icmsym.readers.prizes import prizes_from_option, prizes_from_values

AMOUNTS = (1200, 700, 150, 150, 150)
STRUCTURE = {"name": "Nightly", "chips": 9e4, "prizes": {"1": 1200, "2": 700, "3": 150, "5": 150}}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read_content(content, **options):
        text = content if isinstance(content, str) else json.dumps(content)
        Path("p.txt").write_text(text, encoding="utf-8")
        return read_prizes("p.txt", **options)

    return read_content


@pytest.mark.parametrize(
    "content",
    [
        'Place,Payout\n1st,"$1,200.00"\n2nd,$700\n3rd–5th,$150\nTotal,"$2,350"',
        "Platz;Preisgeld\n1.;1.200,00 €\n2.;700,00 €\n3.-5.;150,00 €",
        "Finish\tShare %\tPrize\n3 to 5\t6\t150\n2\t30\t700\n1\t52\t1200",
        "from,to,amount\n1,1,1200\n2,2,700\n3,5,150",
        "Start,End,Prize\n1,1,1200\n2,2,700\n3,5,150",
        "Place from,Place to,Prize\n1,1,1200\n2,2,700\n3,5,150",
        "minPlace,maxPlace,prize\n1,1,1200\n2,2,700\n3,5,150",
        "1st $1,200 (52%)\n2nd $700 (30%)\n3rd-5th $150 (6%)",
        "Paid,Prize\n1,1200\n2,700\n3-5,150",
        "1,1200\n2,700\n3-5,150\n,2350",
        "Payouts\n1 1 200\n2 700\n3 - 5 150",
        "1st place: $1.2k\n2nd place: $700\n3rd-5th: $150 each",
        "First 52% 1200\nSecond 30% 700\n3-5 6% 150",
        "Place Prize\n1 1,200\n2 700\n3-5 150",
        "1,200\n700\n150\n150\n150",
        "1200 700 150 150 150",
        list(AMOUNTS),
        {"payouts": {"1": 1200, "2": "$700", "3-5": 150}},
        [{"place": 1, "prize": 1200}, {"place": 2, "prize": 700}, {"place": "3-5", "prize": 150}],
        STRUCTURE,
        {"name": "/", "folders": [], "structures": [STRUCTURE]},
        {"folders": [{"structures": [STRUCTURE | {"bountyType": "None", "progressiveFactor": 0}]}]},
    ],
    ids=str,
)
def test_one_structure_in_many_forms(read, content):
    prizes = read(content)
    assert (prizes.amounts, prizes.in_percent) == (AMOUNTS, False)
    assert not [note for note in prizes.notes if "add up" in note or "Bounties" in note]


@pytest.mark.parametrize("text", ["1,500\n2,300\n3,200", "1 500\n2 300\n3 200"])
def test_places_are_not_taken_for_thousands(read, text):
    assert read(text).amounts == (500, 300, 200)


def test_rising_prizes_are_not_sorted(read):
    assert read("place,prize\n1,10\n2,90").amounts == (10, 90)


@pytest.mark.parametrize(
    "content",
    [
        {"structures": [STRUCTURE | {"bountyType": "PKO", "progressiveFactor": 0.5}]},
        {"prizes": AMOUNTS, "bounty": 5},
        "place,prize,bounty\n1,1200,5\n2,700,5\n3-5,150,5",
    ],
)
def test_bounties_are_noted(read, content):
    prizes = read(content)
    assert prizes.amounts == AMOUNTS
    assert prizes.notes[0].startswith("Bounties are not modelled")


@pytest.mark.parametrize(
    "text",
    [
        "1st 62.125%\n2nd 37.875%",
        "place;prize (%)\n1;62,125\n2;37,875",
        "Percent\n62.125\n37.875",
        "62.125%\n37.875%",
    ],
)
def test_percentages(read, text):
    assert read(text).amounts == (Fraction("62.125"), Fraction("37.875"))
    assert read(text).in_percent
    assert read(text, pool="8k").amounts == (4970, 3030)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("place,prize\n1,50\n3,20", "row 3: place 2 is missing"),
        ("place,prize\n1-2,50\n2,20", "row 3: place 2 has a prize already"),
        ("place,prize\n1,50\n5-2,20", 'row 3: "5-2" is not a place'),
        ("place,prize\n1,50\n5-Feb,20", 'row 3: "5-Feb" is not a place'),
        ("place,prize\n1,50\n,20", "row 3: the place is missing"),
        ("place,prize\n1,50\n2,-20", 'row 3: "-20" is negative'),
        ("place,prize\n1,50\n2,ticket", 'row 3: "ticket" is not a number'),
        ("place,prize\n1,50%\n2,20", "row 3: .* different units"),
        ("place,prize\n1,0\n2,0", "all prizes are zero"),
        ("name,chips\nIda,7500\nUma,900", '"Ida" is not a place'),
        ("1st $50 and a ticket", "follows the prize"),
        ("1st 50\n2nd & 3rd 20", 'row 2: "2nd & 3rd" is not a place'),
        ("1st 50\n2-4 30 (total)", "row 2: .* may change what the row pays"),
        ("1st 50\n2nd 10 (x3)", "row 2: .* may change what the row pays"),
        ("Result,Prize\n4th,50\n5th,20", "place 1 is missing"),
        ("Finishing position,Prize\n2,50\n3,20", "place 1 is missing"),
        ("65/35", "a fraction or two amounts"),
        ("1 500", "cannot tell what the prize is"),
        ({"1": 50, "3": 20}, "place 2 is missing"),
        ({"structures": [STRUCTURE, STRUCTURE | {"name": "Weekly"}]}, '"Nightly", "Weekly"'),
        ({"structures": [{"prizes": {"2": 5}}]}, "place 1 is missing"),
        ({"structures": [{"prizes": {"1": 5, "1st": 4}}]}, "place 1 has a prize already"),
        ({"structures": [{"prizes": {}}]}, "holds no prizes"),
        ({"stacks": [5, 3]}, "cannot find the prizes"),
    ],
    ids=str,
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_huge_range_is_refused(read):
    with pytest.raises(LimitError, match="row 2"):
        read("place,prize\n1-999999999,5")


def test_option_is_a_list_or_a_file(read):
    read("1st 9\n2nd 4")
    assert prizes_from_option("p.txt").amounts == prizes_from_option("9,4").amounts == (9, 4)
    for missing in ("q.txt", "payouts", "day 2.csv"):
        with pytest.raises(InputError, match="neither a file nor a list"):
            prizes_from_option(missing)
    with pytest.raises(InputError, match="a fraction or two amounts"):
        prizes_from_option("65/35")
    with pytest.raises(InputError, match='item 2: "x" is not a number'):
        prizes_from_option("9,x")


def test_pool():
    for text in ("65%,35%", "65,35", "0.65,0.35"):
        assert prizes_from_option(text, pool=200).amounts == (130, 70)
    assert prizes_from_values(["10%", "5%"], pool=200).amounts == (20, 10)
    with pytest.raises(InputError, match="leave the pool out"):
        prizes_from_option("650,350", pool=200)
    with pytest.raises(InputError, match="must be positive"):
        prizes_from_option("65%,35%", pool=0)


def test_money_is_no_share():
    with pytest.raises(InputError, match="leave the pool out"):
        prizes_from_option("$65,$35", pool=200)


def test_shares_pass_the_pool_only_by_rounding():
    assert "100.02%" in prizes_from_option("33.34%,33.34%,33.34%").notes[0]
    with pytest.raises(InputError, match=r"add up to 110\.00%"):
        prizes_from_option("70%,40%")


def test_rising_prizes_get_a_note():
    assert "lower place pays more" in prizes_from_option("10,90").notes[0]
