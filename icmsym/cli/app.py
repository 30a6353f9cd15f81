"""The `icmsym` command."""

import atexit
import gc
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from ..errors import InputError
from . import commands
from .output import BAD_INPUT, note


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Poker-tournament mathematics that can be checked.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    # Proofs keep millions of small objects alive, and frequent collections only rescan them.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    try:
        build_app()(args=arguments, prog_name="icmsym")
    except InputError as error:
        note(f"Error: {error}")
        sys.exit(BAD_INPUT)
