"""Files that a command writes beside its answer. `-` is standard output, in place of the answer."""

import os
from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath, replaced_file, write_whole

from .output import note

STDOUT = "-"
LatexFile = Annotated[
    str | None,
    typer.Option("--latex", metavar="FILE", help="Write the result as LaTeX; - prints it."),
]
FragmentFlag = Annotated[
    bool, typer.Option("--fragment", help="Leave out the LaTeX preamble, for \\input.")
]
OutputFile = Annotated[
    str, typer.Option("--output", "-o", metavar="FILE", help="Where to write; - prints.")
]
# The running command's arguments whose metavar has FILE in it. app.py sets them, so that no
# command can forget to protect one of its inputs.
named_files: ContextVar[Mapping[str, list[FilePath]]] = ContextVar("named_files")


def check_exports(as_json: bool, fragment: bool = False, **paths: FilePath | None) -> None:
    """Refuse a clash, or a file that cannot be written, before any work is done.

    The keywords name the options that write. The command's other files are its inputs.
    """
    outputs = {_flag(option): path for option, path in paths.items() if path is not None}
    printed = [f"{flag} -" for flag, path in outputs.items() if path == STDOUT]
    printed += ["--json"] * as_json
    if len(printed) > 1:
        raise InputError(f"standard output can hold only one of {' and '.join(printed)}")
    if fragment and paths["latex"] is None:
        raise InputError("--fragment goes with --latex FILE")
    in_use = {_identity(1): "standard output", _identity(2): "standard error"}
    for option, files in named_files.get({}).items():
        for file in () if _flag(option) in outputs else files:
            in_use[_identity(0 if file == "-" else file)] = "the input"
    for flag, path in outputs.items():
        if path != STDOUT and (target := replaced_file(path)):
            identity = _identity(target) or target
            if identity in in_use:
                raise InputError(
                    f"{flag} {path} would overwrite {in_use[identity]}; choose another name"
                )
            in_use[identity] = f"what {flag} writes"


def _flag(option: str) -> str:
    return "--" + option.lstrip("-").replace("_", "-")


def _identity(file: FilePath | int) -> tuple[int, int] | Path | None:
    """The same for every name of a file, hard links included; None if there is no such file."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


def export(path: str, text: str) -> None:
    if path == STDOUT:
        print(text, end="")
    else:
        write_whole(path, text)
        note(f"Wrote {path}")
