"""How every command prints: results on standard output, all else on standard error."""

import json
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from icmsym.base.exact import fraction_text
from icmsym.base.irrational import Irrational, irrational_as_json
from icmsym.base.progress import OnProgress
from icmsym.render.blocks import Table
from icmsym.render.grid import RULE
from icmsym.render.safe_text import printable
from icmsym.render.terminal import Terminal

HOLDS, FALSE, BAD_INPUT, UNDECIDED, BUG = range(5)
# What a shell reports for a program that SIGINT or SIGPIPE ends.
INTERRUPTED, CLOSED_PIPE = 130, 141
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def console() -> Console:
    """Into a pipe or a file, lines get more room than a default terminal has."""
    screen = Console(markup=False, emoji=False, highlight=False)
    if not screen.is_terminal:
        screen.width = max(screen.width, 120)
    return screen


def say(text: str = "") -> None:
    print(for_screen(text))


def for_screen(text: str) -> str:
    has_rules = (sys.stdout.encoding or "utf").lower().startswith("utf")
    return printable(text if has_rules else text.replace(RULE, "-"))


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    """A Fraction becomes a string of any length."""
    print(json.dumps(document, default=_exact_text))


def _exact_text(value: object) -> object:
    if isinstance(value, Irrational):
        return irrational_as_json(value)
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return fraction_text(value)


def print_tables(tables: Iterable[Table]) -> None:
    screen = Terminal(console().width)
    say("\n\n".join(map(screen.fitted, tables)))


@contextmanager
def progress() -> Iterator[OnProgress]:
    """Gives `report(label, done, total)`, which draws a bar if standard error is a terminal."""
    screen = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(
        *columns,
        TimeElapsedColumn(),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
    )
    with bar, warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
        task = bar.add_task("", total=None)

        def report(label: str, done: int, total: int) -> None:
            bar.update(task, description=printable(label), completed=done, total=total)

        yield report
