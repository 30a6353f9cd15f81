import json

import pytest

from icmsym import InputError
from icmsym.readers.finishes import read_snapshots

CSV = "snapshot,event,stack,place\na,Main,5000,2\na,Main,1500,1\nb,Main,30,1\nb,Main,20,2\n"
KIM = {"chip_counts": [[5000, 1500], [30, 20]], "places": [[1, 0], [0, 1]]}
EXPECTED = [((5000, 1500), (1, 0)), ((30, 20), (0, 1))]


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        content = text if isinstance(text, str) else json.dumps(text)
        (tmp_path / "results").write_text(content, encoding="utf-8")
        return read_snapshots(tmp_path / "results")

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        KIM,
        f"```json\n{json.dumps(KIM)}\n```",
        f"```csv\n{CSV}```",
        CSV.replace(",", ";").replace("5000", "5,000").replace("stack", "Chip_Count"),
        CSV.replace(",2\n", ",2nd\n").replace(",", "\t").upper(),
        "Snapshot, taken in May\n\n" + CSV.replace("\nb", "\n,,,\nb", 1) + "Total,,6550,",
        "place snapshot stack\n2 a 5k\n1 b 30\n1 A 1.5k\n2 b 20",
        CSV.replace("b,Main", "a,Side"),
        CSV.replace("Main", ""),
    ],
)
def test_forms_of_one_table(read, text):
    assert [(s.stacks, s.places) for s in read(text)[0]] == EXPECTED


def test_events_are_named_or_inferred_or_missed(read):
    snapshots, notes = read(CSV)
    assert ({s.event for s in snapshots}, notes) == ({"main"}, [])
    snapshots, notes = read(KIM)
    assert {s.event for s in snapshots} == {None} and "each snapshot counts as one" in notes[0]
    for second, events in ([9, 5], 1), ([9, 4], 2):
        snapshots, notes = read(KIM | {"payouts": [[9, 5, 1], second]})
        assert len({s.event for s in snapshots}) == events and "first two payouts" in notes[0]


def test_prizes_are_put_in_order_of_place_and_need_not_be_money(read):
    table = "snapshot,event,stack,place,prize\na,e,5,2,70\na,e,3,1,{}"
    assert read(table.format(30))[0][0].prizes == (30, 70)
    snapshots, notes = read(table.format("a seat"))
    assert snapshots[0].prizes == () and "not compared with the prizes" in notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CSV.replace("20,2", "20,1"), 'row 5, "place": place 1 is given twice in snapshot "b"'),
        (CSV.replace("20,2", "20,3"), 'row 5, "place": place 3 does not fit snapshot "b"'),
        (CSV.replace("Main,30", "Mian,30"), 'row 5.* snapshot "b" of the event "Main"'),
        (CSV.replace("20,2", "20,0"), "row 5.*from 1 to 2"),
        (CSV.replace("20,2", "20,2-3"), "row 5.*not a single place"),
        (CSV.replace("20,2", "20"), "row 5.*the place is missing"),
        (CSV.replace("b,Main,20", ",Main,20"), "row 5.*the snapshot is missing"),
        (CSV.replace("20,2", "-20,2"), "row 5.*negative"),
        (CSV.replace("20,2", "lots,2"), "row 5.*not a number"),
        (CSV.replace("5000", "5,000"), "row 2: there are more cells"),
        (CSV.replace("place", "seat"), 'row 1: the column "place" is missing'),
        (CSV.replace("event", "Stack"), "two columns hold the stack"),
        ("c,Main,9,1\n" + CSV, "row 1 is above the header"),
        (CSV.partition("\n")[2], "has no header"),
        (CSV.partition("\n")[0], "holds no snapshot"),
        (KIM | {"places": [[1, 0], [1, 1]]}, "snapshot 2, places, entry 2: place 1 is given twice"),
        (KIM | {"places": [[1, 2], [1, 2]]}, "snapshot 1.*from 0 to 1"),
        (KIM | {"places": [[1, 0]]}, "chip_counts has 2, places has 1"),
        (KIM | {"places": [[1, 0], [0]]}, "snapshot 2 has 2 chip counts and 1 places"),
        (KIM | {"places": [[1, 0], [0, None]]}, "snapshot 2, places: this must be a list of"),
        ({"places": []}, 'the list "chip_counts" is missing'),
    ],
)
def test_a_fault_is_named(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
