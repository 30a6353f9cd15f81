"""One explanation for every public function of an argument of the wrong type.

The annotations are consulted only once a call has failed, so whatever works keeps working.
"""

import functools
import inspect
import os
import reprlib
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Number, Real
from types import FunctionType, NoneType, UnionType
from typing import Any, ParamSpec, TypeVar

from .errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_WORDS: dict[object, str] = {
    str: "text", bool: "True or False", NoneType: "None", os.PathLike: "a path",
    Decimal: "a number", int: "a whole number", float: "a number", typing.SupportsFloat: "a number",
    Iterable: "a list", Sequence: "a list", Mapping: "a dict", Callable: "a function",
}  # fmt: skip


def explaining(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The function, but with an `InputError` where a wrong type made it fail."""
    signature = inspect.signature(function)
    switches = {name for name, p in signature.parameters.items() if p.annotation in (bool, "bool")}

    @functools.wraps(function)
    def explained(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for name in switches & kwargs.keys():
            if isinstance(kwargs[name], str):  # "no" would count as True.
                raise InputError(f"{name} must be True or False, not {reprlib.repr(kwargs[name])}")
        try:
            return function(*args, **kwargs)
        except (TypeError, AttributeError, ValueError, LookupError, ArithmeticError) as error:
            if isinstance(error, InputError):
                raise
            try:
                given = signature.bind(*args, **kwargs).arguments
            except TypeError:  # Python has named the missing or surplus argument.
                given = {}
            for name, value in given.items():
                if complaint := _complaint(function, signature.parameters[name], value):
                    raise InputError(complaint) from error
            raise

    return explained


def _complaint(function: Callable[..., Any], parameter: inspect.Parameter, given: Any) -> str:
    name, hint = parameter.name, parameter.annotation
    try:
        holder: Any = type("Holder", (), {"__annotations__": {name: hint}})
        hint = typing.get_type_hints(holder, function.__globals__)[name]
    except (NameError, TypeError):  # It names a type that only a type checker imports.
        return ""
    spread = parameter.kind is parameter.VAR_POSITIONAL
    for value in given if spread else [given]:
        if not _fits(value, hint):
            shown = reprlib.repr(value)
            if spread and isinstance(value, list | tuple):
                return f"give the {name} one by one, as in {function.__name__}(*{shown})"
            return f"{'each of ' * spread}{name} must be {_in_words(hint)}, not {shown}"
    return ""


def _choices(hint: Any) -> tuple[Any, ...]:
    return (
        typing.get_args(hint) if typing.get_origin(hint) in (typing.Union, UnionType) else (hint,)
    )


def _fits(value: object, hint: Any) -> bool:
    if len(choices := _choices(hint)) > 1:
        return any(_fits(value, choice) for choice in choices)
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if getattr(kind, "_is_protocol", False):
        return all(hasattr(value, name) for name in _members(kind))
    if kind is inspect.Parameter.empty or not isinstance(kind, type):
        return True
    if not isinstance(value, {int: Integral, float: Real, tuple: Sequence}.get(kind, kind)):
        return False
    if kind is Mapping and isinstance(value, Mapping):
        return all(_fits(k, parts[0]) and _fits(v, parts[1]) for k, v in value.items())
    if kind in (Iterable, Sequence) and isinstance(value, list | tuple | set | dict | bytes):
        return all(_fits(item, parts[0]) for item in value)
    return True


def _members(protocol: type) -> list[str]:
    own = vars(protocol).items()
    return [
        n for n, member in own if n != "__init__" and isinstance(member, (property, FunctionType))
    ]


def _in_words(hint: Any) -> str:
    words = []
    for choice in _choices(hint):
        kind, parts = typing.get_origin(choice) or choice, typing.get_args(choice)
        word = _WORDS.get(
            kind, "a number" if Number in getattr(kind, "__mro__", ()) else kind.__name__
        )
        words.append(f"{word} (each item {_in_words(parts[0])})" if word == "a list" else word)
    distinct = [w for w in dict.fromkeys(words) if w != _WORDS[int] or "a number" not in words]
    return " or ".join(distinct)
