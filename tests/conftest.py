import compileall
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

IN_CI = bool(os.environ.get("CI"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_configure(config):
    """Tests never touch the user's cache. The workers of xdist inherit the folder."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="icmsym-cache-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["ICMSYM_CACHE"] = os.environ.get("ICMSYM_TEST_CACHE", folder.name)
        # Each core has a worker already, and BLAS threads spin while they wait for one.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # As an installation does. Under PYTHONDONTWRITEBYTECODE each of hundreds of child
        # processes would compile the package anew.
        compileall.compile_dir(Path(__file__).parents[1] / "icmsym", quiet=1)
        # Strategies that take minutes to find. The product checks them each time that it uses them.
        for kept in (Path(__file__).parent / "samples").glob("tournament-*"):
            shutil.copy(kept, os.environ["ICMSYM_CACHE"])


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        program, *tex_files = mark.args
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        for name in tex_files:
            if subprocess.run(["kpsewhich", name], capture_output=True).returncode:
                pytest.skip(f"TeX has no {name}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if IN_CI and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"a skip fails in CI: {report.longrepr}"
    return report


@pytest.fixture
def cli(capsys):
    """Run the command line in this process; gives (exit status, stdout, stderr)."""
    from icmsym.cli.app import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def pdflatex(tmp_path):
    """Compile a document; an error, overfull line or dead link fails. Mark the test `needs`."""

    def compile_document(source):
        (tmp_path / "document.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "document.tex"]
        run = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
        )
        assert run.returncode == 0, run.stdout[-2000:]
        faults = ("Overfull", "undefined", "has been referenced")
        assert [line for line in run.stdout.splitlines() if any(f in line for f in faults)] == []
        return tmp_path / "document.pdf"

    return compile_document
