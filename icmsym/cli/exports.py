"""Files that a command writes beside its answer. `-` is standard output, in place of the answer."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from icmsym.base.errors import InputError
from icmsym.base.files import FilePath, replaced_file, require_ours, spare_documents, write_whole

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
ForceFlag = Annotated[
    bool, typer.Option("--force", help="Replace a LaTeX file that icmsym did not write.")
]


@dataclass
class Invocation:
    """`files` are the arguments whose metavar has FILE in it, by their option."""

    files: Mapping[str, list[FilePath]] = field(default_factory=dict)
    latex_option: str | None = None
    is_forced: bool = False
    replaced: dict[Path, str] = field(default_factory=dict)


class _InputIsOutput(BaseException):
    """No Exception, so that no reader takes it for a fault in the file and goes on."""


_running = [Invocation()]


@contextmanager
def protecting(invocation: Invocation) -> Iterator[None]:
    """app.py runs every command in this, so that none can forget to protect one of its inputs."""
    _running.append(invocation)
    try:
        yield
    except _InputIsOutput as clash:
        raise InputError(f"{clash} would overwrite the input; choose another name") from None
    finally:
        _running.pop()


def check_exports(as_json: bool, fragment: bool = False, **paths: FilePath | None) -> None:
    """Refuse a clash, or a file that cannot be written, before any work is done.

    The keywords name the options that write. The command's other files are its inputs, and so is
    every file that it opens from now on.
    """
    outputs = {_flag(option): path for option, path in paths.items() if path is not None}
    printed = [f"{flag} -" for flag, path in outputs.items() if path == STDOUT]
    printed += ["--json"] * as_json
    if len(printed) > 1:
        raise InputError(f"standard output can hold only one of {' and '.join(printed)}")
    if fragment and paths["latex"] is None:
        raise InputError("--fragment goes with --latex FILE")
    running = _running[-1]
    in_use = {_identity(1): "standard output", _identity(2): "standard error"}
    for option, files in running.files.items():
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
            if target.exists():
                if flag != running.latex_option:
                    spare_documents(path)
                elif not running.is_forced:
                    require_ours(path, "choose another name, or add --force")
                running.replaced[target] = f"{flag} {path}"
                _watch_openings()


@cache
def _watch_openings() -> None:
    """An input may name others: by `use` or `\\input`, as a folder, or as a Python module."""

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            for target, output in _running[-1].replaced.items():
                if _identity(arguments[0]) == _identity(target):
                    raise _InputIsOutput(output)

    sys.addaudithook(watch)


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
