"""What a release promises: names, arguments, commands and flags."""

import inspect
import re
from pathlib import Path

import pytest
import typer

import icmsym
from icmsym.cli.app import COMMANDS, COMMANDS_BY_USER, build_app

ROOT = Path(__file__).parents[1]
PROMISED = ROOT / "tests" / "samples" / "public-surface.txt"
MANUAL = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))


def functions():
    found = {name: getattr(icmsym, name) for name in icmsym.__all__}
    found["testing.assert_matches_icm"] = icmsym.testing.assert_matches_icm
    return {name: value for name, value in found.items() if inspect.isfunction(value)}


def flags():
    commands = dict(typer.main.get_command(build_app()).commands)
    for name, group in [*commands.items()]:
        commands |= {f"{name} {part}": c for part, c in getattr(group, "commands", {}).items()}
    return [
        (name, flag)
        for name, command in commands.items()
        for parameter in command.params
        for flag in (*parameter.opts, *parameter.secondary_opts)
        if flag.startswith("-")
    ]


def surface():
    yield from icmsym.__all__
    for name, function in functions().items():
        for position, parameter in enumerate(inspect.signature(function).parameters.values()):
            by_name = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
            optional = "" if parameter.default is parameter.empty else " optional"
            yield f"{name} {'keyword' if by_name else position} {parameter.name}{optional}"
    yield from (f"icmsym {name} {flag}" for name, flag in flags())


def test_the_surface_is_the_promised_one():
    promised, current = set(PROMISED.read_text().splitlines()), set(surface())
    kept = current | {line.removesuffix(" optional") for line in current}
    assert promised - kept == set(), "a promise is broken"
    assert current - promised == set(), (
        f"if these are meant to be public, add them to {PROMISED.name}"
    )


def test_the_public_names_are_those_documented():
    rows = re.findall(
        r"^\| \[(.+?)\]\((.+?)[#)].*\| (.+) \|$", (ROOT / "docs/interface.md").read_text(), re.M
    )
    listed = {name: page for _, page, names in rows for name in re.findall(r"`(\w+)`", names)}
    assert listed.keys() == set(icmsym.__all__)
    assert [
        n for n, page in listed.items() if n not in (ROOT / "docs" / page).read_text("utf-8")
    ] == []
    assert set(re.findall(r"\bicmsym\.(\w+)\(", MANUAL)) <= listed.keys()


def test_every_flag_and_argument_is_documented():
    assert [flag for _, flag in flags() if flag.startswith("--") and flag not in MANUAL] == []
    arguments = {name for f in functions().values() for name in inspect.signature(f).parameters}
    assert [name for name in arguments if name not in MANUAL] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    status, out, _ = cli(command, "--help")
    assert status == 0
    assert re.search(rf"Examples?:(\n .*)*\n +icmsym {command}", out)


@pytest.mark.parametrize("columns", [50, 80])
def test_help_lists_each_command_under_its_users_with_its_whole_summary(cli, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    commands = typer.main.get_command(build_app()).commands
    _, out, _ = cli("--help")
    for users, names in COMMANDS_BY_USER.items():
        rows = "".join(name + commands[name].help.split("\n\n")[0] for name in names)
        assert "".join(f"{users}:{rows}".split()) in "".join(out.split())


def test_the_tour_shows_every_command():
    tour = (ROOT / "docs" / "tour.md").read_text(encoding="utf-8")
    assert [command for command in COMMANDS if f"icmsym {command}" not in tour] == []
