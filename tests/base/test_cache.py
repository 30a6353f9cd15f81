from pathlib import Path

from icmsym.base.cache import cache_folder


def test_the_environment_chooses_the_folder(monkeypatch):
    monkeypatch.setenv("ICMSYM_CACHE", "~/tables")
    assert cache_folder() == Path.home() / "tables"


def test_the_tests_stay_out_of_the_users_own_folder(monkeypatch):
    scratch = cache_folder()
    monkeypatch.delenv("ICMSYM_CACHE")
    assert "icmsym" in cache_folder().parts
    assert cache_folder() != scratch
