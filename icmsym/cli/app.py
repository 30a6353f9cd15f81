"""The `icmsym` command."""

import atexit
import gc
import io
import re
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from .exports import ForceFlag, Invocation, protecting
from .failures import failures_as_statuses

# Each command is the module of its name in commands/, and --help lists it under its users.
COMMANDS_BY_USER = {
    "For referees and readers of the paper": ("verify", "latex", "recheck"),
    "For researchers and authors with claims of their own": (
        "prove",
        "check",
        "proofread",
        "lsp",
        "library",
        "derive",
        "search",
        "study",
    ),
    "For authors of calculators and solvers": ("equity", "wager", "jamfold", "vectors", "audit"),
    "For teachers and students of betting": ("call", "bluff", "nash", "showdown"),
}
COMMANDS = tuple(name for names in COMMANDS_BY_USER.values() for name in names)
ABOUT = """Poker-tournament mathematics that can be checked.

The exit status is 0 if all holds, 1 if something is false, 2 for bad input or a failed write,
3 if undecided and 4 for a bug.

\b
Examples:
  icmsym verify
  icmsym equity --stacks 5k,3k,2k --prizes 50,30,20
  icmsym prove "q(x, y) < y" --simplex x,y
"""


class _GroupedCommands(TyperGroup):
    # The types of `ctx` and `formatter` are Click's, which newer versions of Typer keep private.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List the commands by user, and wrap a long summary where Typer would cut it."""
        width = max(map(len, COMMANDS))
        for users, names in COMMANDS_BY_USER.items():
            lines = {name: self.commands[name].get_short_help_str(sys.maxsize) for name in names}
            with formatter.section(users):
                formatter.write_dl([(name.ljust(width), text) for name, text in lines.items()])


@cache
def _force_option() -> Any:
    """Typer builds it, since the class of an option differs between its versions."""
    app = typer.Typer(add_completion=False)

    @app.command()
    def forced(force: ForceFlag = False) -> None: ...

    return typer.main.get_command(app).params[0]


class _Command(TyperCommand):
    """A command that writes LaTeX has --force."""

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self._latex_option = "--output" if name == "latex" else "--latex"
        if any(self._latex_option in parameter.opts for parameter in self.params):
            self.params.append(_force_option())

    def invoke(self, ctx: Any) -> Any:
        named = {p.opts[0]: ctx.params[p.name] for p in self.params if "FILE" in (p.metavar or "")}
        files = {
            flag: [*v] if isinstance(v, list | tuple) else [v] for flag, v in named.items() if v
        }
        try:
            with protecting(Invocation(files, self._latex_option, ctx.params.pop("force", False))):
                return super().invoke(ctx)
        except (EOFError, BrokenPipeError) as error:  # Typer would exit with status 1.
            raise RuntimeError("a pipe of icmsym's own broke") from error


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"icmsym {version('icmsym')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Typer takes the options that precede a command from this signature."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=_GroupedCommands,
        help=ABOUT,
        callback=_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in COMMANDS:
        module = import_module(f"{__package__}.commands.{name}")
        if hasattr(module, "SUBCOMMANDS"):
            group = typer.Typer(callback=module.command, no_args_is_help=True)
            for subcommand in module.SUBCOMMANDS:
                group.command(cls=_Command)(subcommand)
            app.add_typer(group, name=name)
        else:
            app.command(name, cls=_Command)(module.command)
    return app


def _guard_minus(arguments: Sequence[str]) -> list[str]:
    """A statement such as -x < 0 would be taken for an option; with a Unicode minus it is not."""
    if "prove" not in arguments[:1]:
        return list(arguments)
    return [re.sub(r"^-(?=[^-].*[<>=\u2264\u2265])", "\N{MINUS SIGN}", text) for text in arguments]


def main(arguments: Sequence[str] | None = None) -> None:
    # Proofs keep millions of small objects alive, and frequent collections only rescan them.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with failures_as_statuses():
        build_app()(
            args=_guard_minus(sys.argv[1:] if arguments is None else arguments), prog_name="icmsym"
        )
