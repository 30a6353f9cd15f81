"""A wrong argument to any public function works, or raises an InputError.

The right call comes from the function's own example, so a new function is tried without ado.
"""

import contextlib
import doctest
import inspect
import pickle
import sys

import pytest

import icmsym

FUNCTIONS = [name for name in icmsym.__all__ if inspect.isfunction(getattr(icmsym, name))]
WRONG = [None, object(), [None], [[1]], {"a": None}, b"x", "", "no\0such", -1, 2.5, float("nan")]


class Tried(BaseException):
    """Ends the example at its first call."""


def wrong_calls(function, args, kwargs):
    signature = inspect.signature(function)
    for name, parameter in signature.parameters.items():
        # A switch takes any truth value, and would only make the right call again.
        for value in ["no"] if parameter.annotation in (bool, "bool") else WRONG:
            call = signature.bind(*args, **kwargs)
            call.apply_defaults()
            if value is not parameter.default:
                spread = parameter.kind is parameter.VAR_POSITIONAL
                call.arguments[name] = (value,) if spread else value
                yield f"{name}={value!r}", call


@pytest.mark.slow
@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_with_every_wrong_value(name, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    public = getattr(icmsym, name)
    module, escaped = sys.modules[inspect.unwrap(public).__module__], []

    def try_all(*args, **kwargs):
        for label, call in wrong_calls(public, args, kwargs):
            try:
                with contextlib.suppress(icmsym.InputError):
                    repr(public(*call.args, **call.kwargs))
            except Exception as error:
                escaped.append(f"{label}: {error!r}")
        raise Tried

    monkeypatch.setattr(icmsym, name, try_all)
    names = vars(module) | {"icmsym": icmsym, name: try_all}
    with pytest.raises(Tried):
        for example in doctest.DocTestParser().get_examples(public.__doc__):
            exec(example.source, names)  # noqa: S102
    assert escaped == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: icmsym.verify(["lemma-1"]), r"one by one, as in verify\(\*\['lemma-1'\]\)"),
        (lambda: icmsym.read_stacks(7), "path must be text or a path, not 7"),
        (lambda: icmsym.audit(min, skip=[3]), r"skip must be text or a list \(each item text\)"),
        (lambda: icmsym.nash([[1]], [[1]], progress=3), "progress must be a function, not 3"),
        (lambda: icmsym.break_even(pot=2, bet=1, pot_includes_bet="no"), "True or False, not 'no'"),
        (lambda: icmsym.testing.assert_matches_icm(min, command=None, skip=3), "skip must be"),
        (lambda: icmsym.vectors(count=1).write(None), "path must be text or a path"),
    ],
)
def test_the_message_names_the_argument(call, message):
    with pytest.raises(icmsym.InputError, match=message):
        call()


def test_another_failure_is_not_blamed_on_the_arguments():
    with pytest.raises(ZeroDivisionError):
        icmsym.nash([[1, 0], [0, 1]], [[1, 0], [0, 1]], progress=lambda *_: 1 / 0)
    with pytest.raises(TypeError, match="missing 1 required"):
        icmsym.equity([1, 2])


def test_a_public_function_can_be_sent_to_a_pool():
    assert pickle.loads(pickle.dumps(icmsym.equity)) is icmsym.equity
