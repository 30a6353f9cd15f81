"""Each form of a row, what sites write, workbooks, and tables written at random and read back."""

import csv
import io
import json
from fractions import Fraction
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from icmsym import InputError, LimitError, read_prizes, read_stacks
from icmsym.readers import workbook


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(content):
        (tmp_path / "t").write_bytes(content.encode() if isinstance(content, str) else content)
        return "t"

    return save


HAND = """Poker Hand #77: Tournament #12, $4+$1 Hold'em No Limit - Level V (50/100)
Table '12 1' 6-max Seat #2 is the button
Seat 2: Total (1,750,300 in chips, $2.50 bounty)
Seat 6: 888 (x) (940 in chips, $5 bounty) is sitting out
Total: posts small blind 50
*** SUMMARY ***
Total pot 100 | Rake 0
Seat 2: Total (button) collected (100)
"""
SUMMARY = """Site Tournament #12, No Limit Hold'em
Buy-In: $4.50/$0.50 USD
Total Prize Pool: $1,013.50 USD
  1: lev, 2 (Korea (South)), $1,000.25 (98.7%)
  2: 5k (Peru), $13.25 (1.3%)
  3: mo (Chile),
You finished in 3rd place.
"""
SETTINGS = {
    "handdata": {"stacks": [7500, 900], "blinds": [200, 100, 0]},
    "eqmodel": {"otherstacks": [], "structure": {"prizes": {"1": 65.0, "2": 35.0}}},
}


@pytest.mark.parametrize(
    ("text", "players", "note"),
    [
        ("Seat 3: Lev (2,100,750)\nSeat 8: Mo (640)", {"Lev": 2100750, "Mo": 640}, ""),
        ("Seat 1: 40417 (750).\nSeat 2: 90 (60).", {"40417": 750, "90": 60}, ""),
        ("Seat 1 - Lev (Peru), 750,000\nSeat 2 - Mo, 90", {"Lev (Peru)": 750000, "Mo": 90}, ""),
        ("Seat 1: Lev 750 (7 bb)\nSeat 2: Mo 90", {"Lev": 750, "Mo": 90}, '"(7 bb)" is beside'),
        ("Lev, 750,000\nMo, 90", {"Lev": 750000, "Mo": 90}, ""),
        ("Lev (750)\nPlayer 2 (90)", {"Lev": 750, "Player 2": 90}, ""),
        ("Lev,750,Table 3\nMo,90,Table 4", {"Lev": 750, "Mo": 90}, '"Table 3" is beside'),
        ("Lev Roy\n7,500\nMo\n90", {"Lev Roy": 7500, "Mo": 90}, "every 2 lines"),
        ("1\nLev\n7,500\n2\nMo\n90", {"Lev": 7500, "Mo": 90}, "every 3 lines"),
        ("Name Seat Chips\nLev 4 750\nMo 6 200", {"Lev": 750, "Mo": 200}, ""),
        ("name,chips\nLev,750\n# 9 Mo,90", {"Lev": 750}, 'row 3: "# 9 Mo,90" is a comment'),
        ("Shortest stack: 90\nLev 750\nMo 90", {"Lev": 750, "Mo": 90}, "row 1"),
        ("1. Pot 750\n2. Total 90", {"Pot": 750, "Total": 90}, ""),
        ("Name,Stack,Stack at end\nLev,750,9", {"Lev": 750}, 'left out "Stack at end"'),
        ("Name;Chips (k)\nLev;7,5\nMo;Out", {"Lev": 7500, "Mo": 0}, '"Out" was read as 0'),
        (HAND, {"Total": 1750300, "888 (x)": 940}, "Bounties are not modelled"),
        (json.dumps(SETTINGS), {"Player 1": 7500, "Player 2": 900}, ""),
    ],
)
def test_stacks(saved, text, players, note):
    table = read_stacks(saved(text))
    assert dict(zip(table.names, table.stacks, strict=True)) == players
    assert note in " ".join(table.notes) if note else not table.notes


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("1\n€2,500\n2-3\n€700", [2500, 700, 700]),
        ("Champion: 90\nRunner up: 50\n3rd: 10", [90, 50, 10]),
        ("1 - 1 200\n2 - 700", [1200, 700]),
        ("3rd 10\n2nd 50\n1st 90", [90, 50, 10]),
        ("3 10\n2 50\n1 90", [90, 50, 10]),
        ("1. Lev $90\n2. Mo $50", [90, 50]),
        ("Place;Payout (in millions)\n1;1,5 €\n2;1 €", [1500000, 1000000]),
        ("Place Prize ($000s)\n1 9\n2 5", [9000, 5000]),
        ("Place,Total prize,Each\n1,90,90\n2-3,80,40", [90, 40, 40]),
        (SUMMARY, ["1000.25", "13.25"]),
        (json.dumps(SETTINGS), [65, 35]),
    ],
)
def test_prizes(saved, text, amounts):
    assert read_prizes(saved(text)).amounts == tuple(map(Fraction, amounts))


OTHER_TABLES = json.dumps(SETTINGS).replace("[]", "[40]")


@pytest.mark.parametrize(
    ("read", "text", "message", "mended"),
    [
        (read_prizes, "3 100\n2 400\n1 700", "row 1: .*add a header", "Place Prize\n{}"),
        (read_stacks, "1 700\n2 400", 'row 1: .*a column "stack"', "rank stack\n{}"),
        (read_stacks, "Lev 750 7\nMo 90 1", "row 1: .*add a header", "name stack bb\n{}"),
        (read_stacks, "750,Lev,7\n90,Mo,1", "row 1: .*add a header", "stack,name,bb\n{}"),
        (read_stacks, "Lev 750\n90 Mo\nIda 5", "row 2: .*follows", "Lev 750\nMo 90\nIda 5"),
        (read_stacks, "Lev 750\nNo 9 90", "row 2: .*takes a colon", "Lev 750\nNo 9: 90"),
        (read_stacks, "Lev soon\nMo 90", 'row 1: .*start it with "# "', "# {}"),
        (read_stacks, "Seat 1: Lev 750 (7)", "either number", "Seat 1: Lev 750 (7 in chips)"),
        (read_stacks, HAND + HAND, "row 11 belongs to a second hand", HAND),
        (read_stacks, SUMMARY, "with prizes but no stacks", HAND),
        (read_stacks, OTHER_TABLES, '"otherstacks"', "[7500, 900, 40]"),
        (read_prizes, SUMMARY.replace("(Chile),", "(Chile), still playing"), "row 6", SUMMARY),
    ],
)
def test_a_refusal_has_a_way_out_that_works(saved, read, text, message, mended):
    with pytest.raises(InputError, match=message):
        read(saved(text))
    read(saved(mended.replace("{}", text)))


def as_xlsx(percent=False, **pages):
    book, content = Workbook(), io.BytesIO()
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
        for cell in page["B"] if percent else ():
            cell.number_format = "0.0%"
    book.save(content)
    return content.getvalue()


def test_a_workbook_gives_the_sheet_of_that_name_and_the_numbers_that_it_shows(saved):
    stacks = [["Day 2"], [], [None, "Name", "Chips"], [None, 888, 4.125], [None, "Mo", 0.1 + 0.2]]
    path = saved(as_xlsx(True, Cover=[["Saved today"]], Results=[[1, 0.625], [2, 0.375]]))
    assert (read_prizes(path).amounts, read_prizes(path).in_percent) == ((62.5, 37.5), True)
    table = read_stacks(saved(as_xlsx(Payouts=[[1, 9]], Stacks=stacks)))
    assert (table.names, table.stacks) == (("888", "Mo"), (4.125, Fraction(3, 10)))
    assert 'only the sheet "Stacks"' in table.notes[0]


def test_a_workbook_that_cannot_be_read(saved, monkeypatch):
    with pytest.raises(InputError, match="row 3 has a formula with no saved value"):
        read_stacks(saved(as_xlsx(A=[["name", "chips"], ["Lev", 5], ["Mo", "=B2*2"]])))
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 2000)
    with pytest.raises(InputError, match=r"no \.xlsx workbook"):
        read_stacks(saved(content.getvalue()))
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(LimitError, match="unpacks"):
        read_stacks("t")


def changed_xlsx(rows, change):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(content)
    return content.getvalue()


def test_a_wide_row_is_read_to_its_end(saved):
    assert read_stacks(saved(as_xlsx(A=[range(200, 330)]))).stacks == tuple(range(200, 330))


@pytest.mark.parametrize(
    ("form", "value", "unit"),
    [
        *(("0%", 700, "%"), ('0" %"', 7, "%"), (r"0\%", 7, "%"), ('0.0" bb"', 7, "BB")),
        *(('0"k"', 7000, ""), ('0,"k"', 7, ""), ("0_%", 7, "")),
    ],
)
def test_a_number_is_read_as_its_format_shows_it(saved, form, value, unit):
    content = changed_xlsx([[7]], lambda page: setattr(page["A1"], "number_format", form))
    table = read_stacks(saved(content))
    assert (table.stacks, table.unit) == ((value,), unit)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda page: page.row_dimensions.group(2, hidden=True), "row 2 is hidden"),
        (lambda page: page.column_dimensions.group("B", hidden=True), "column 2 is hidden"),
        (lambda page: page.append(["=B1+B2"]), "row 3 has a formula with no saved value"),
        (lambda page: page.parent.copy_worksheet(page), 'call only the right one "Stacks"'),
    ],
)
def test_a_workbook_in_doubt(saved, change, cause):
    with pytest.raises(InputError, match=cause):
        read_stacks(saved(changed_xlsx([["Lev", 750], ["Mo", 90]], change)))


def test_a_hidden_sheet_is_not_read(saved):
    def hide(page):
        page.parent.create_sheet("Now").append(["Mo", 90])
        page.title, page.sheet_state, page.parent.active = "Stacks", "hidden", 1

    assert read_stacks(saved(changed_xlsx([["Lev", 750]], hide))).names == ("Mo",)


NAMES = [
    *("Lev", "René Roy", "O'Neil", "Jo-Ann", "K9", "x_1", "Ida (Peru)", "[pro]Mo", "李雷"),
    *("Agent 47", "888", "50 Cent", "2k", "#1fan", "# 1 Fan", "Total", "Ante", "Chip", "Player 7"),
    *(
        "A;B",
        "Roy, René",
        'Al "Ace" Wu',
        "a:b",
        "Mo - Jo",
        "1st",
        "Seat 3",
        "Out",
        "$tack",
        "100%",
        "Big stack",
    ),
]
NUMBERS = [
    "{}".format,
    "{} €".format,
    "{:,}".format,
    "${:,}.00".format,
    lambda n: f"{n:,}".replace(",", " "),
]


def delimited(separator, *header):
    def write(rows):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows([*header, *rows])
        return text.getvalue()

    return write


def typed(template, *header):
    return lambda rows: "\n".join([*header, *(template.format(*row) for row in rows)])


def without_rank(write):
    return lambda rows: write([row[1:] for row in rows])


# Each takes rows of a rank, a name and an amount.
STACK_WRITERS = {
    **{f"ranked {s!r}": delimited(s) for s in ",;\t|"},
    **{f"named {s!r}": without_rank(delimited(s)) for s in ",;\t|"},
    **{f"header {s!r}": delimited(s, ["Rank", "Player", "Chips"]) for s in ",;\t|"},
    **{
        template: typed(template)
        for template in (
            *("{1} {2}", "{1}: {2}", "{1} - {2}", "{1}, {2}", "{1}   {2}", "{2} {1}", "{1} ({2})"),
            *("{0}. {1} {2}", "{0} {1}: {2} (9 bb)", "{1}\n{2}", "{0}\n{1}\n{2}"),
            *("Seat {0}: {1} ({2} in chips)", "Seat {0}: {1} ({2})", "Seat {0} - {1}, {2}"),
        )
    },
    "typed header": typed("{0} {1} {2}", "Rank Name Chips"),
    "aligned header": typed("{1:20}{2:>12}", "Name      Chips"),
    "json": lambda rows: json.dumps([{"name": name, "stack": x} for _, name, x in rows]),
    "xlsx": lambda rows: as_xlsx(A=[["Seat", "Name", "Stack"], *rows]),
}


@pytest.mark.parametrize("form", STACK_WRITERS)
def test_stacks_come_back_or_are_refused(saved, form):
    """Ordinary tables are read. Only a row that the user marks as a comment may be lost."""
    random = Random(form)
    for trial in range(4 if form == "xlsx" else 25):
        names = random.sample(NAMES if trial % 2 else NAMES[:9], random.randint(2, 5))
        stacks = [random.randint(11, 10 ** random.randint(2, 7)) for _ in names]
        number = random.choice(NUMBERS)
        rows = [(n + 1, name, number(stacks[n])) for n, name in enumerate(names)]
        try:
            table = read_stacks(saved(STACK_WRITERS[form](rows)))
        except InputError as error:
            assert "row " in str(error) or "holds no" in str(error)
            assert trial % 2 or number is NUMBERS[-1], rows
            continue
        if not any("a comment" in note for note in table.notes):
            assert (table.names, table.stacks) == (tuple(names), tuple(stacks)), rows


PRIZE_WRITERS = {
    **{f"places {s!r}": delimited(s) for s in ",;\t|"},
    **{f"header {s!r}": delimited(s, ["Payouts"], ["Place", "Prize"]) for s in ",;\t|"},
    **{t: typed(t) for t in ("{0} {1}", "{0}: {1}", "{0} - {1}", "{0}\n{1}", "{0} Lev {1} (9%)")},
    "typed header": typed("{0} {1}", "Place Prize"),
    "json": lambda rows: json.dumps(dict(rows)),
}


@pytest.mark.parametrize("form", PRIZE_WRITERS)
def test_prizes_come_back_or_are_refused(saved, form):
    random, same = Random(form), 0
    for _ in range(25):
        number, mark = random.choice(NUMBERS), random.choice(["{}", "{}", "#{}", "{}.", "{}th"])
        rows, paid = [], []
        for amount in sorted(random.sample(range(11, 10 ** random.randint(2, 5)), 4), reverse=True):
            first, count = len(paid) + 1, random.choice([1, 1, 1, 3])
            place = mark.format(first) + f"-{mark.format(first + count - 1)}" * (count > 1)
            rows, paid = [*rows, (place, number(amount))], paid + [amount] * count
        try:
            found = read_prizes(saved(PRIZE_WRITERS[form](rows[:: random.choice([1, 1, -1])])))
        except InputError:
            continue
        assert found.amounts == tuple(paid), rows
        same += 1
    assert same >= 15
