import subprocess
import sys
from pathlib import Path

import pytest

from icmsym.base.cache import CacheFile, CacheWarning, cache_folder


def test_the_environment_chooses_the_folder(monkeypatch):
    monkeypatch.setenv("ICMSYM_CACHE", "~/tables")
    assert cache_folder() == Path.home() / "tables"


def test_the_tests_stay_out_of_the_users_own_folder(monkeypatch):
    scratch = cache_folder()
    monkeypatch.delenv("ICMSYM_CACHE")
    assert "icmsym" in cache_folder().parts
    assert cache_folder() != scratch


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path / "new" / "cache"))
    return tmp_path / "new" / "cache"


def keep(file, content):
    with file.locked(lambda: None):
        file.write(content)


def test_a_file_is_read_back_by_its_own_version_only(folder):
    assert CacheFile("counts", 1).read() is None
    keep(CacheFile("counts", 1), b"1\n2")
    assert (CacheFile("counts", 1).read(), CacheFile("counts", 2).read()) == (b"1\n2", None)
    (folder / "counts.v1").rename(folder / "counts.v2")
    with pytest.warns(CacheWarning):
        assert CacheFile("counts", 2).read() is None


def test_any_damage_is_noticed(folder):
    keep(file := CacheFile("counts", 1), b"123")
    whole = file.path.read_bytes()
    for i in range(len(whole)):
        for damaged in (whole[:i], whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :]):
            file.path.write_bytes(damaged)
            with pytest.warns(CacheWarning, match="is damaged"):
                assert file.read() is None


def test_a_folder_that_cannot_be_made_costs_only_a_warning(folder):
    folder.parent.write_text("a file")
    with pytest.warns(CacheWarning, match="ICMSYM_CACHE"):
        keep(CacheFile("counts", 1), b"123")


SECOND_PROCESS = """
from icmsym.base.cache import CacheFile
file = CacheFile("counts", 1)
with file.locked(lambda: print("waiting", flush=True)):
    print(file.read())
"""


def test_a_second_process_waits_for_the_first_and_takes_its_result(folder):
    file = CacheFile("counts", 1)
    with file.locked(lambda: None):
        second = subprocess.Popen([sys.executable, "-c", SECOND_PROCESS], stdout=subprocess.PIPE)
        assert second.stdout.readline().strip() == b"waiting"
        file.write(b"123")
    assert second.communicate()[0].split()[-1] == b"b'123'"
