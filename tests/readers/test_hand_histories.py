import gzip

import pytest

from icmsym import InputError, LimitError
from icmsym.readers import hand_histories
from icmsym.readers.hand_histories import hand_texts, history_files

TWO = "# May\n\n[1]\nactions = [\n  'p1 f',\n]\n[1._notes]\nx = 1\n\n [ 'last one' ] # end\ny = 2"


def read(*paths, progress=lambda *_: None):
    return [*hand_texts(history_files(paths)[0], progress)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.phhs", TWO.encode()),
        ("a.txt", TWO.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.PHHS.GZ", gzip.compress(TWO.encode(), mtime=0)),
    ],
)
def test_a_file_is_split_at_its_headers(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    steps = []
    found = read(tmp_path / name, progress=lambda _, done, total: steps.append(done / total))
    assert [(hand.label, hand.line) for hand in found] == [("1", 3), ("last one", 10)]
    assert "".join(hand.text for hand in found) == TWO.removeprefix("# May\n\n")
    assert 0 == steps[0] < steps[1] < steps[2] == 1


def test_a_single_hand_may_have_tables(tmp_path):
    (tmp_path / "a.phh").write_text("x = 1\n[_notes]\ny = 2\n")
    assert [hand.label for hand in read(tmp_path / "a.phh")] == [None]


def test_hands_come_before_the_file_is_read_to_its_end(tmp_path):
    (tmp_path / "a.phhs").write_bytes(b"[1]\nx = 1\n" * 10**4 + b"\xff")
    assert next(hand_texts(history_files([tmp_path])[0], lambda *_: None)).label == "1"


def test_folders(tmp_path):
    (tmp_path / "inner").mkdir()
    with pytest.raises(InputError, match="holds no file that ends in"):
        history_files([tmp_path])
    for name in ("inner/2.phh.gz", "1.PHH", "README.md", "inner/._2.phh.gz"):
        (tmp_path / name).touch()
    files, notes = history_files([tmp_path, tmp_path / "1.PHH"])
    assert [file.name for file in files] == ["1.PHH", "2.phh.gz"]
    assert "not named like PHH: 2" in notes[0] and "read once: 1" in notes[1]


def test_a_file_that_unpacks_too_far_is_refused_before_any_hand(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_histories, "MAX_UNPACKED_BYTES", 10**6)
    (tmp_path / "a.phhs").write_text(TWO)
    (tmp_path / "b.phhs.gz").write_bytes(gzip.compress(b"[1]\nx = 1\n" * 10**5) * 50 + b"junk")
    with pytest.raises(LimitError, match="unpacks to more than the limit of 1,000,000 bytes"):
        history_files([tmp_path])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.phhs.gz", gzip.compress(TWO.encode(), mtime=0)[:-9], "not a whole gzip file"),
        ("a.phhs.gz", TWO.encode(), "not a whole gzip file"),
        ("a.phhs", gzip.compress(TWO.encode(), mtime=0), "end its name in .gz"),
        ("a.phh", b"# nothing\n", "holds no hand"),
        ("a.phhs.gz", gzip.compress(b"[7]\n" + b" " * 10**6), r"hand 7 \(line 1\) is longer than"),
        ("a.phh", None, "cannot read"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)
