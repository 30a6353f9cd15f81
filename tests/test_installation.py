"""The package as users get it: from a wheel or a git URL, run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SMALL = "--max-k", "2", "--max-players", "3"
pytestmark = pytest.mark.slow


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install(source, folder):
    """Only icmsym itself is installed; its dependencies are the test environment's."""
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site", source)
    options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(folder / "site")}}
    where = run(sys.executable, "-c", "import icmsym; print(icmsym.__file__)", **options)
    assert Path(where.strip()).is_relative_to(folder)

    def icmsym(*arguments):
        return run(sys.executable, "-O", folder / "site" / "bin" / "icmsym", *arguments, **options)

    return icmsym


def check_main_job(icmsym, folder):
    assert len(json.loads(icmsym("verify", "--json", *SMALL))["claims"]) > 30
    icmsym("latex", "-o", "out.tex", *SMALL)
    assert r"\end{document}" in (folder / "out.tex").read_text()


@pytest.mark.needs("coqc")
def test_a_wheel(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    icmsym = install(next(tmp_path.glob("*.whl")), tmp_path)
    check_main_job(icmsym, tmp_path)
    ids = "theorem-1", "theorem-2", "corollary-1"
    claims = json.loads(icmsym("verify", *ids, "--coq", "--json", *SMALL))["claims"]
    assert [claim["status"] for claim in claims] == ["proved"] * 3


@pytest.mark.needs("git")
def test_a_git_url(tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        run("git", *step, cwd=clone)
    check_main_job(install(f"git+{clone.as_uri()}", tmp_path), tmp_path)
