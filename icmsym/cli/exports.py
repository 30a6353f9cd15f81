"""Files that a command writes beside its answer. `-` is standard output, in place of the answer."""

from typing import Annotated

import typer

from icmsym.base.errors import InputError
from icmsym.base.files import write_whole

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


def check_exports(as_json: bool, fragment: bool = False, **paths: str | None) -> None:
    """Refuse a clash before any work is done. The keywords are the options' names."""
    printed = [f"--{option} -" for option, path in paths.items() if path == STDOUT]
    printed += ["--json"] * as_json
    if len(printed) > 1:
        raise InputError(f"standard output can hold only one of {' and '.join(printed)}")
    if fragment and paths["latex"] is None:
        raise InputError("--fragment goes with --latex FILE")


def export(path: str, text: str) -> None:
    if path == STDOUT:
        print(text, end="")
    else:
        write_whole(path, text)
        note(f"Wrote {path}")
