"""A Python function as the calculator."""

import dis
import importlib
import multiprocessing
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import ExitStack, suppress
from itertools import islice
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from numbers import Rational
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from icmsym.base.amounts import Amount
from icmsym.base.children import kill_group, tied
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text, to_fraction

from .calculator import (
    CRASH,
    MALFORMED,
    MOST_VALUES,
    REFUSED,
    Answer,
    Calculator,
    ended,
    no_answer,
)
from .tables import PokerTable

CalculatorFunction: TypeAlias = Callable[..., Iterable[Amount] | Amount]
"""Takes a list of stacks and a list of prizes, and gives one equity a player, or one ratio."""
_IMPORT_IN_TIMEOUTS = 15
_SECONDS_TO_START = 60
_PICKLING = threading.Lock()


class FunctionCalculator(Calculator):
    def __init__(
        self,
        function: CalculatorFunction | str,
        order: Sequence[str],
        timeout: float,
        *,
        is_ratio: bool,
    ) -> None:
        super().__init__(timeout)
        self._order, self._is_ratio = order, is_ratio
        if not (callable(function) or (isinstance(function, str) and ":" in function.strip(":"))):
            raise InputError(
                f"{quoted(str(function))} is not a function or MODULE:FUNCTION, like my_icm:equity"
            )
        self._function = function
        self._process: BaseProcess | None = None
        self._pipe: Connection
        self._tie = ExitStack()

    def _is_warm(self) -> bool:
        return self._process is not None

    def _start(self) -> None:
        context, function = _launcher(self._function)
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(function, far_end, self._is_ratio))
        with far_end:
            process.start()
        self._process = process
        self._tie.enter_context(tied(process.pid))
        loading = self._receive(_SECONDS_TO_START)
        if not loading.symptom:
            loading = self._receive(_IMPORT_IN_TIMEOUTS * self.timeout)
        if loading.symptom:
            raise InputError(f"cannot load {self._function}: {loading.detail}")

    def _exchange(self, table: PokerTable, seconds: float) -> Answer:
        sent = table.as_sent()
        return self._receive(seconds, [sent[name] for name in self._order])

    def _receive(self, seconds: float, request: object = None) -> Answer:
        process = self._process
        try:
            if request:
                self._pipe.send(request)
            if self._pipe.poll(seconds):
                return Answer(*self._pipe.recv())
        except (EOFError, OSError):
            self.close()
            return ended(process.exitcode if process else None)
        self.close()
        return no_answer(seconds)

    def close(self) -> None:
        if self._process:
            kill_group(self._process.pid)
            self._process.terminate()  # If it leads no group yet, it has run none of their code.
            self._tie.close()
            self._process.join()
            self._pipe.close()
            self._process = None


def _launcher(function: CalculatorFunction | str) -> tuple[Any, CalculatorFunction | str | bytes]:
    """A multiprocessing context, and the function in the form in which its child can have it.

    A forked child has the function whatever it holds. But it would also have, for ever, any lock
    that another thread held just then. On macOS the system's libraries start such threads unseen.
    """
    if sys.platform not in ("win32", "darwin") and threading.active_count() == 1:
        return multiprocessing.get_context("fork"), function
    # Unlike the standard "spawn", this never runs the caller's script again.
    from loky.backend import get_context

    return get_context("loky"), function if isinstance(function, str) else _pickled(function)


def _pickled(function: CalculatorFunction) -> bytes:
    """With its module's values where it can be: a test's module may not be importable."""
    import cloudpickle

    module = sys.modules.get(getattr(function, "__module__", ""))
    with _PICKLING, suppress(Exception), ExitStack() as registered:
        if module and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(module)
            registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(function))
    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise InputError(
            "this program has several threads, so the function must be sent to a new process, "
            f"and it cannot be ({error}); name it as MODULE:FUNCTION"
        ) from None


def _serve(target: CalculatorFunction | str | bytes, pipe: Connection, is_ratio: bool) -> None:
    """The child's life. Whatever the function prints goes nowhere."""
    if hasattr(os, "setsid"):
        os.setsid()
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
        sys.stdout = sys.stderr = nowhere
        pipe.send(Answer(()))
        try:
            target = pickle.loads(target) if isinstance(target, bytes) else target
            function = _load(target) if isinstance(target, str) else target
        except BaseException as error:
            pipe.send(_raised(error))
            return
        pipe.send(Answer(()))
        while True:
            pipe.send(_call(function, pipe.recv(), is_ratio))


def _load(name: str) -> CalculatorFunction:
    """`package.module:Class.method`, or `folder/file.py:function`."""
    module, _, attribute = name.rpartition(":")
    sys.path.insert(0, str(Path.cwd()))
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).resolve().parent))
        module = Path(module).stem
    importlib.invalidate_caches()
    function: object = attrgetter(attribute)(importlib.import_module(module))
    if not callable(function):
        raise TypeError(f"{attribute} is not a function")
    return function


def _call(function: CalculatorFunction, arguments: list[object], is_ratio: bool) -> Answer:
    try:
        result: object = function(*arguments)
        if is_ratio and (isinstance(result, str) or not isinstance(result, Iterable)):
            return Answer((_text(result),))
        if not isinstance(result, Iterable) or isinstance(result, str | bytes | Mapping | Set):
            return Answer(None, MALFORMED, f"it returned {quoted(repr(result))}")
        return Answer(tuple(map(_text, islice(result, MOST_VALUES))))
    except BaseException as error:
        return _raised(error)


def _text(value: object) -> str:
    is_exact = isinstance(value, Rational) and not isinstance(value, bool)
    return fraction_text(to_fraction(value)) if is_exact else str(value)


def _raised(error: BaseException) -> Answer:
    detail = f"{type(error).__name__}: {error}".removesuffix(": ")[:200]
    return Answer(None, REFUSED if _is_refusal(error) else CRASH, detail)


def _is_refusal(error: BaseException) -> bool:
    """It comes from a `raise` statement: the ValueError of `max([])` is an accident."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if not (last and isinstance(error, ValueError | NotImplementedError)):
        return False
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
