import os
import subprocess
import sys

import pytest
from support.notes import block


@pytest.fixture
def run(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.md").write_text(block("lemma true;; show 1 > 0;; example;; show x > 0"))
    (tmp_path / "notes/README.md").write_text("No note.")
    (tmp_path / "test_light.py").write_text(
        "import sys\ndef test_light():\n    assert 'icmsym.proof' not in sys.modules\n"
    )

    def pytest_there(*arguments):
        command = [sys.executable, "-m", "pytest", "-p", "icmsym.pytest_plugin", "-v", *arguments]
        env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return pytest_there


def test_each_result_is_a_test(run):
    status, out = run("--icmsym", "notes", "--icmsym", "notes/a.md", "-k", "not light")
    assert status == 1
    for part in ("a.md::true PASSED", "a.md::line-4 FAILED", "witness: x =", "1 failed, 1 passed"):
        assert part in out


def test_without_the_option_the_checker_is_not_loaded(run):
    status, out = run()
    assert (status, "1 passed" in out) == (0, True)


def test_other_tests_run_beside_the_notes_even_if_one_is_mistyped(run, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --icmsym=notes\n")
    (tmp_path / "notes/b.md").write_text(block("lemma;; show 1 > 2").replace("icmsym", "icm-sym"))
    (tmp_path / "notes/c.md").write_text(block("define f = 1"))
    out = run("-k", "not a.md")[1]
    for part in ("test_light.py::test_light", "b.md::reading FAILED", "b.md, line 1", "4 items"):
        assert part in out


@pytest.mark.slow
def test_a_chapter_is_checked_once_and_with_its_macros(run, tmp_path):
    (tmp_path / "notes/main.tex").write_text("\\newcommand{\\two}{2}\n\\input{one}\n")
    (tmp_path / "notes/one.tex").write_text("% icmsym small:\n\\[ 1 < \\two \\]\n")
    status, out = run("--icmsym=notes", "-k", "tex")
    assert (status, "main.tex::small PASSED" in out, "1 passed" in out) == (0, True, True)


@pytest.mark.slow
def test_one_result_can_be_selected(run):
    status, out = run("--icmsym=notes", "notes/a.md::true")
    assert (status, "1 passed" in out) == (0, True)


@pytest.mark.parametrize(
    ("path", "complaint"), [("missing", "there is no note"), ("notes/README.md", "has no result")]
)
def test_nothing_to_check_is_no_pass(run, path, complaint):
    status, out = run(f"--icmsym={path}")
    assert status in (1, 4)
    assert complaint in out
