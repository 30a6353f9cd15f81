"""What editors, chats and web pages do to a file on its way, across the readers."""

from pathlib import Path
from unicodedata import normalize

import pytest

import icmsym
from icmsym.readers.finishes import read_snapshots
from icmsym.readers.tells import read_showdowns

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return tmp_path / "file"

    return save


def test_joined_files_and_zero_width_spaces(saved):
    table = icmsym.read_stacks(saved("\ufeffname,chips\nIda,\u200b700\n\ufeffname,chips\nUma,90\n"))
    assert (table.names, table.stacks) == (("Ida", "Uma"), (700, 90))


def test_an_event_is_one_however_its_accents_are_stored(saved):
    rows = [
        f"{snapshot},{normalize(form, 'Été')},{100 * place},{place}"
        for snapshot, form in enumerate(["NFC", "NFD"])
        for place in (1, 2)
    ]
    (one, other), _ = read_snapshots(saved("\n".join(["snapshot,event,stack,place", *rows])))
    assert one.event == other.event == "été"


def test_a_column_of_remarks_is_no_tell_unless_it_is_named(saved):
    assert read_showdowns(saved("hand,bet,Remarks\nAA,1,slow\nKK,2,\n")).tells == ("bet",)
    assert read_showdowns(saved("hand,note\nAA,1\nKK,2\n"), ["note"]).values == [[1], [2]]


@pytest.mark.parametrize(
    ("read", "name"),
    [(icmsym.read_vectors, "vectors-1.json"), (icmsym.recheck, "certificate-2.json")],
)
def test_a_stored_file_between_backticks(saved, read, name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    assert read(saved(f"```json\n{text}\n```\n")) == read(SAMPLES / name)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1,\n}', "comma"),
        ('{"cases": [1, ]}', "comma"),
        ('// mine\n{"version": 1}', "JSON has no comments"),
        ('{"version": ', "cut short"),
        ("\n", "it is empty"),
    ],
)
def test_a_slip_in_json_is_named(saved, text, cause):
    with pytest.raises(icmsym.InputError, match=cause):
        icmsym.read_vectors(saved(text))
