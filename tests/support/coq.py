"""One Coq build for the whole test run, and ways to ask Coq about it."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from icmsym.base.exact import fraction_text
from icmsym.proof.coq.build import compile_project, source_folder
from icmsym.proof.coq.compiler import compile_file

SOURCES = source_folder()


@cache
def _build():
    folder = TemporaryDirectory(prefix="icmsym-test-coq-")  # removed when the process ends
    compile_project(SOURCES, Path(folder.name))
    return folder


def copy_of_build(folder):
    return shutil.copytree(_build().name, folder / "build")


def check(script, folder):
    """Compile a script beside the proofs. Raises CoqFailure if Coq rejects it."""
    source = copy_of_build(folder) / "Script.v"
    source.write_text(script, encoding="utf-8")
    compile_file(source)


def replaced(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def edit(path, old, new):
    path.write_text(replaced(path.read_text("utf-8"), old, new), encoding="utf-8")


def number(value):
    return f"({fraction_text(value)})"


def numbers(values):
    return "[" + "; ".join(map(number, values)) + "]"
