import contextlib
import io
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmsym import InputError, LimitError, read_stacks
from icmsym.readers.stacks import stacks_from_list

NAMES, STACKS = ("Ida", "René Roy", "Uma"), (7500, 4250, 900)


def read(content):
    data = content.encode() if isinstance(content, str) else content
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return read_stacks("-")


@pytest.mark.parametrize(
    "text",
    [
        "name,chips\nIda,7500\nRené Roy,4250\nUma,900\n",
        "Ida,7500\rRené Roy,4250\rUma,900",
        "Ida, 7500\nRené Roy, 4250\nUma, 900",
        "7500,Ida\n4250,René Roy\n900,Uma",
        'Seat,NAME,Stack (BB),Stack\n4,Ida,75,"7,500"\n1,René Roy,42.5,"4,250"\n9,Uma,9,900',
        'Rank,Player,Chips\n#N/A,Ida,7500\n2,René Roy,4250\n3,Uma,900\nTotal,,"12,650"',
        "Day 3;\n;\nSpieler;Jetons\nIda;7.500,00\nRené Roy;4.250\n;\nUma;900\nSumme;12.650",
        "sep=;\nname;chips\nIda;7,500\nRené Roy;4,250\nUma;900\n;12,650",
        "Ida;7,5k\nRené Roy;4,25k\nUma;0,9k",
        "Chip counts, final table\nname\tchips\nIda\t7 500\nRené Roy\t4 250\nUma\t900",
        "Ida\t\t7,500\nRené Roy\t4,250\nUma\t\t900",
        "Ida\t7500\nRené Roy 4250\nUma   900",
        "Name\t\tChips\nIda\t\t7500\nRené Roy\t4250\nUma\t\t900",
        "```\n|Player|Chips|\n|---|--:|\n|Ida|7,500|\n| René Roy | 4,250 |\n| Uma | 900 |\n```",
        "name,chips\nIda,7500\nname,chips\nRené Roy,4250\nUma,900\nAverage,4217\nSource: lobby",
        "Ida 7.5k\n\nRené Roy   4,250\n# Lev 300\nUma 900 chips",
        "Ida 7,500\nRené Roy 4,250\nUma 900\nTotal 12,650",
        "Final table, Vienna\nIda 7,500\nRené Roy 4,250\nUma 900",
        "2031-05-04\nFinal table 3 players\nBlinds: 50/100\nIda 7500\nRené Roy 4250\nUma 900",
        "Day 2\nIda: 7500\nRené Roy:4250\nUma = 900",
        "Friday game\n\n- Ida - 7 500\n- René Roy - 4 250\n- Uma - 900",
        "1. Ida 7500 (75 BB)\n2. René Roy 4250 (42 BB)\n3. Uma 900 (9 BB)",
        "1 Ida 7500\n2 René Roy 4250\n3 Uma 900",
        "Rank Player Chip Count Big Blinds\n1 Ida 7,500 75\n2 René Roy 4,250 42\n3 Uma 900 9",
        "Name Chips Bounty\nIda 7500 100\nRené Roy 4250 250\nUma 900 100\nTotal 12650 450",
        "Ida 7500 (75 bb)\nRené Roy 4250 (42 bb)\nUma 900",
        "Ida 7500\nRené Roy 4250\nUma 900\nLev is out of chips",
        "Ida 7500\nRené Roy 4250\nUma 900\nTotal chip count 12650",
        "Blinds 100/200 Ante 25\nIda 7500\nRené Roy 4250\nUma 900",
        "Blinds: 1,000/2,000\nIda 7,500\nRené Roy 4,250\nUma 900",
        "Blinds,100,200\nIda,7500\nRené Roy,4250\nUma,900",
        '{"Ida": 7500, "René Roy": "4,250", "Uma": 9e2}',
        '[["Ida", 7500], ["René Roy", 4250], ["Uma", 900]]',
        '{"names": ["Ida", "René Roy", "Uma"], "stacks": [7500, 4250, 900], "prizes": [1]}',
        '{"level": 9, "table": {"players": {"Ida": 7500, "René Roy": 4250, "Uma": 900}}}',
        '{"Ida": {"chips": 7500}, "René Roy": {"chips": 4250}, "Uma": {"chips": 900}}',
        '{"name": "Ida", "chipCount": 7500}\n{"name": "René Roy", "chipCount": 4250}\n'
        '{"chipCount": 900, "name": "Uma", "seat": 2}\n',
    ],
)
def test_one_table_in_many_forms(text):
    table = read(text)
    assert (table.names, table.stacks) == (NAMES, STACKS)


@pytest.mark.parametrize(
    "text",
    [
        "7500\n4250\n900",
        "chips\n7,500\n4,250\n900",
        "7 500\n4 250\n900",
        "7500,4250,900\n",
        "7,500 4,250 900",
        "[7500, 4250, 900]",
        ",7500\n,4250\n,900",
        "1,7500\n2,4250\n3,900",
        "Player 1 7500\nPlayer 2 4250\nPlayer 3 900",
        "Player 1,7500\nPlayer 2,4250\nPlayer 3,900",
    ],
)
def test_players_without_names_are_numbered(text):
    table = read(text)
    assert (table.names, table.stacks) == (("Player 1", "Player 2", "Player 3"), STACKS)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Seat 1,500\nSeat 2,300", {"Seat 1": 500, "Seat 2": 300}),
        ("Roy, René 7,500\nLund, Ida 4,250", {"Roy, René": 7500, "Lund, Ida": 4250}),
        ("Agent 47: 500\nIda: 300", {"Agent 47": 500, "Ida": 300}),
        ("name,chips\n888,500\n#1fan,0", {"888": 500, "#1fan": 0}),
        ("BTN 900\nSB 100\nBB 200", {"BTN": 900, "SB": 100, "BB": 200}),
        ("Ida 900\nSB 300\nBB 200", {"Ida": 900, "SB": 300, "BB": 200}),
        ("Button 900\nBig blind 200", {"Button": 900, "Big blind": 200}),
        (
            "Average Joe 5\nBig stack 9\nAnte Ban 1",
            {"Average Joe": 5, "Big stack": 9, "Ante Ban": 1},
        ),
        ("Ida 2/4\nUma 1/4", {"Ida": Fraction(1, 2), "Uma": Fraction(1, 4)}),
        ("Chip,500\nTotally,300", {"Chip": 500, "Totally": 300}),
        ("[pro]Ida 4.125\nUma 2.5", {"[pro]Ida": Fraction(33, 8), "Uma": Fraction(5, 2)}),
        ("Ida;4.125\nUma;1.000.000", {"Ida": 4125, "Uma": 10**6}),
        ("Ida;4,125\nUma;2,5", {"Ida": Fraction(33, 8), "Uma": Fraction(5, 2)}),
        ('{"Ida": 4.125, "Chip": 0.1}', {"Ida": Fraction(33, 8), "Chip": Fraction(1, 10)}),
    ],
)
def test_names_and_numbers_that_could_mislead(text, players):
    table = read(text)
    assert dict(zip(table.names, table.stacks, strict=True)) == players


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Søren", "José", "Müßig", "O’Neil", "Ångström", "Çé", "#Ñ", "€"])
def test_encodings(name, encoding, tmp_path):
    (tmp_path / "t.csv").write_bytes(f"{name};75,00 €\r\nUma;9,00 €\r\nLev;1,00 €".encode(encoding))
    assert read_stacks(tmp_path / "t.csv").names == (name, "Uma", "Lev")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ida;4.000\nUma;900", 'row 1: "4.000" may be 4 or 4000; write 4000 or 4.0$'),
        ("Ida;900\nUma;4.125", "row 2: .* write 4125 or 4.1250$"),
        ("Ida;4.5\nUma;2,5", 'row 2: "2,5" does not use dots and commas as "4.5"'),
        ("Ida;4.000\nUma;2,500", 'row 1: "4.000" may be'),
        ("name,chips\nIda,7500\n\nUma,-900", 'row 4: "-900" is negative'),
        ("name,chips\nIda,lots\nUma,900", 'row 2: "lots" is not a number'),
        ("name,chips\nIda,7500\nUma,", "row 3: the number is missing"),
        ("name,chips\nIda,7500\nUma", "row 3: the number is missing"),
        ("name,chips\nIda,0\nUma,0", "all stacks are zero"),
        ("name,chips\n", "holds no stacks"),
        ("", "holds no stacks"),
        ("name,chips\nIda,7,500\nUma,900", "row 2 has 3 cells under 2 headings"),
        ("name,chips,bb\nIda,7,500,75\nUma,900,9", "row 2 has 4 cells under 3 headings"),
        ("Ida,7,500\nUma,4,250", "row 1: cannot tell what the stack is"),
        ("Ida 7500 75\nUma 900 9", "row 1: cannot tell what the stack is"),
        ("1,500\n2,300", "row 1: cannot tell what the stack is"),
        ("1 500\n2 300", "row 1: cannot tell what the stack is"),
        ("Ida 7k, René 4k, Uma 900", "row 1: cannot tell what the stack is"),
        ("Ida lots\nUma 900", 'row 1: "Ida lots" has no number'),
        ("Ida,NaN\nUma,900", "row 1: .* has no number"),
        ("Ida,\nUma,900", "row 1: .* has no number"),
        ("Ida 7500\nUma 9oo", "row 2: .* has no number"),
        ("Ida 7 million\nUma 900", 'row 1: "million" follows the stack'),
        ("7 million\n900k", 'row 1: "million" follows the stack'),
        ("100/200\nIda 7500\nUma 900", 'row 1: "100/200" is not a name and an amount, as row 2'),
        (
            "NLH 100/200\nIda 7500\nUma 900",
            'row 1: "100/200" may be a fraction .* leave out the blinds',
        ),
        ("Ida 7500\nUma 900\n8401", "row 3 is unlike the others, and is not their sum"),
        ("Ida 7500 chips\nUma 9OO chips", "row 2: .* has no number"),
        ("name,chips,note\nIda,7,000\nUma,900", 'row 2: "7,000" may be one number or two'),
        ("name,chips,stack\nIda,1,2", '"chips" and "stack" may each hold the stacks'),
        ("name,a,b\nIda,1,2", "cannot tell which column"),
        ("place,prize\n1,50\n2,30", "cannot tell which column holds the stacks"),
        ('name,chips\n"Ida,7500\nUma,900\n', "row 2: a quotation mark is not closed"),
        ('{"Ida": 1, "Ida": 2}', '"Ida" appears twice'),
        ('[{"name": "Ida", "stack": true}]', 'item 1: "true" is not a number'),
        ("[7500, NaN]", 'item 2: "NaN" is not a number'),
        ('{"Ida": 7500 ]', "line 1, column 14: not valid JSON"),
        ('{"names": ["Ida"], "stacks": [1, 2]}', "lists of one length"),
        (b"PK\x03\x04\x14\x00\x06\x00", "from a spreadsheet, as CSV"),
    ],
)
def test_refusals_name_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("name;chips;rank\nIda;7500;\n;;on break", '"on break" looks like a remark'),
        ("Sum 900\nIda 900", '"Sum 900" looks like a summary'),
        ("Final table\nIda 7500", 'row 1: "Final table" looks like a title'),
    ],
)
def test_notes(text, note):
    (found,) = read(text).notes
    assert note in found


@pytest.mark.parametrize(
    "row",
    [
        *("Big blind ante: 200", "Pot 450", "Level 12: 100/200"),
        *("Avg. chip count 4,200", "Total entries: 312", "Places paid 3", "First prize $5,000"),
        *("Next payout: $500", "Table 2", "Updated 14:30"),
    ],
)
def test_rows_about_the_game_are_not_players(row):
    table = read(f"Ida 7500\n{row}\nUma 900")
    assert (table.names, table.stacks) == (("Ida", "Uma"), (7500, 900))
    assert "row 2" in table.notes[0]


@pytest.mark.parametrize(
    "text",
    ["1\n" * 100_101, " " * 10_000_001, "[" * 100_000, "Ida " + "(" * 500_000],
    ids=["players", "bytes", "nesting", "typed line"],
)
def test_limits(text):
    with pytest.raises(LimitError):
        read(text)


def test_list():
    assert stacks_from_list("7.5k,0").stacks == (7500, 0)
    assert stacks_from_list("20bb,0,5bb").unit == "BB"
    with pytest.raises(InputError, match='--stacks, item 2: "-1" is negative'):
        stacks_from_list("5,-1")


PIECES = [*'\n\n,;\t|" .:-#%$[]{}k/', "0", "1", "250", "Ida", "name", "chips", "Total", "Player "]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_stacks_or_a_clear_error(text):
    with contextlib.suppress(InputError):
        table = read(text)
        assert len(table.names) == len(table.stacks)
        assert min(table.stacks) >= 0


def test_readers_need_neither_sympy_nor_numpy():
    code = "import sys, icmsym.readers.stacks, icmsym.readers.prizes; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "numpy"} & set(modules)
