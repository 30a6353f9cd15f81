"""An editor can explain the public API: its types are real and exported, its docstrings whole."""

import ast
import collections.abc
import doctest
import functools
import importlib
import inspect
import re
import subprocess
import sys
import typing
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest
from sympy import Expr

import icmsym

ROOT = Path(__file__).parents[1]
PROGRAM = ROOT / "tests" / "samples" / "user_program.py"
PUBLIC = {name: inspect.unwrap(getattr(icmsym, name)) for name in icmsym.__all__} | {
    f"testing.{name}": getattr(icmsym.testing, name) for name in icmsym.testing.__all__
}


def is_our_class(value):
    return inspect.isclass(value) and value.__module__.startswith("icmsym.")


def members(cls):
    """The public methods and properties that we wrote, inherited ones too, as functions."""
    for name in dir(cls):
        member = inspect.getattr_static(cls, name, None)
        function = getattr(member, "fget", None) or getattr(member, "func", member)
        public = not name.startswith("_") or name in ("__iter__", "__getitem__", "__call__")
        if public and inspect.isfunction(function) and function.__module__.startswith("icmsym."):
            yield name, function


FUNCTIONS = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}
CLASSES = {name: value for name, value in PUBLIC.items() if is_our_class(value)}
MEMBERS = {f"{c}.{name}": member for c, cls in CLASSES.items() for name, member in members(cls)}
METHODS = {
    name: member
    for name, member in MEMBERS.items()
    if len(inspect.signature(member).parameters) > 1 and "__" not in name
}


@functools.cache
def names_of(module_name):
    """A module's names, with those that it or its aliases need only under TYPE_CHECKING."""
    module = sys.modules[module_name]
    names = {"Expr": Expr, "Fraction": Fraction, **vars(module)}
    blocks = [node for node in ast.parse(inspect.getsource(module)).body if type(node) is ast.If]
    for node in (node for block in blocks for node in block.body):
        if isinstance(node, ast.ImportFrom):
            origin = "." * node.level + (node.module or "")
            source = importlib.import_module(origin, module.__package__)
            names |= {name.asname or name.name: getattr(source, name.name) for name in node.names}
        elif isinstance(node, ast.Import):
            names |= {n.asname or n.name: importlib.import_module(n.name) for n in node.names}
    # An alias that is written as text, to spare SymPy's import, has to be usable with `|`.
    return names | {
        name: typing.ForwardRef(value)
        for name, value in names.items()
        if isinstance(value, str) and re.fullmatch(r"([A-Z][a-z]+)+", name)
    }


def hints(owner):
    """The annotations of a function, or of a class's public attributes, as types."""
    found = {}
    for source in reversed(getattr(owner, "__mro__", [owner])):
        written = inspect.get_annotations(source)
        public = {name: hint for name, hint in written.items() if not name.startswith("_")}
        if public:
            holder = SimpleNamespace(__annotations__=public)
            found |= typing.get_type_hints(holder, names_of(source.__module__))
    return found


def parts(hint):
    """A type and all that it is made of, through aliases and the keys of `**options`."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Unpack:
        inner = hints(inner[0]).values()
    elif isinstance(hint, list):
        inner = hint
    elif not inner and hint in (tuple, list, dict, collections.abc.Callable):
        inner = [typing.Any]
    yield origin or hint
    for part in inner:
        yield from parts(part)


def is_vague(hint):
    return any(part is object or part is typing.Any for part in parts(hint))


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


@pytest.mark.parametrize(
    "hint", [object, typing.Any, list[int | object], typing.Callable[[object], int], tuple]
)
def test_a_vague_type_is_found_at_any_depth(hint):
    assert is_vague(hint)


@pytest.mark.parametrize("name", FUNCTIONS | MEMBERS | CLASSES)
def test_no_signature_has_object_or_any(name):
    owner = (FUNCTIONS | MEMBERS | CLASSES)[name]
    assert [key for key, hint in hints(owner).items() if is_vague(hint)] == []


@pytest.mark.parametrize("name", FUNCTIONS | MEMBERS | CLASSES)
def test_every_result_type_is_exported(name):
    found = hints((FUNCTIONS | MEMBERS | CLASSES)[name])
    results = found.values() if name in CLASSES else [found["return"]]
    ours = {part for hint in results for part in parts(hint) if is_our_class(part)}
    assert ours - set(CLASSES.values()) == set()


@pytest.mark.parametrize("name", FUNCTIONS | METHODS)
def test_a_docstring_names_every_parameter(name):
    function = (FUNCTIONS | METHODS)[name]
    pieces = doctest.DocTestParser().parse(inspect.getdoc(function) or "")
    words = re.findall(r"\w+", " ".join(piece for piece in pieces if isinstance(piece, str)))
    assert [parameter for parameter in parameters(function) if parameter not in words] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_docstring_has_an_example_that_calls_its_function(name):
    """test_docs.py runs the examples."""
    function = FUNCTIONS[name]
    examples = doctest.DocTestParser().get_examples(function.__doc__ or "")
    run = [example.source for example in examples if not example.options.get(doctest.SKIP)]
    assert re.search(rf"\b{function.__name__}\(", "".join(run))


def test_the_user_program_runs():
    subprocess.run([sys.executable, PROGRAM], cwd=ROOT, check=True, capture_output=True)


WRONG_CALLS = {
    "icmsym.equity([5, 3, 2], None)": "call-overload|arg-type",
    "icmsym.equity_bounds([5, None], [1])": "list-item",
    "icmsym.wager([1, 1], [1], [], ties=3)": "call-overload",
    "icmsym.prove('x > 0', time_limit='soon')": "arg-type",
    "icmsym.prove('x > 0').verdikt": "attr-defined",
    "icmsym.equity([5, 3, 2], [70, 30])[0].upper()": "attr-defined|union-attr",
    "icmsym.showdown('AhKh', 'QQ+', flop='Qh7h2c')": "call-arg",
}


@pytest.mark.slow
def test_strict_mypy_accepts_the_user_program_and_refuses_each_wrong_call(tmp_path):
    text = PROGRAM.read_text(encoding="utf-8")
    program = tmp_path / "program.py"
    program.write_text(text + "\n".join(WRONG_CALLS), encoding="utf-8")
    # As for a user: none of our settings, and no errors reported from inside the package.
    options = ["--strict", "--config-file=", "--follow-imports=silent", "--no-error-summary"]
    command = [sys.executable, "-m", "mypy", *options, f"--cache-dir={tmp_path}", program]
    out = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    errors = {int(n): code for n, code in re.findall(r":(\d+): error: .*\[(.+)\]$", out, re.M)}
    expected = dict(enumerate(WRONG_CALLS.values(), start=text.count("\n") + 1))
    assert errors.keys() == expected.keys(), out
    assert all(re.fullmatch(expected[line], code) for line, code in errors.items()), out
