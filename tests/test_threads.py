"""Public functions give the same answers side by side, and leave no setting changed."""

import decimal
import gc
import multiprocessing
import os
import random
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import flint
import mpmath
import numpy as np
import pytest
import sympy
from support.float_icm import float_icm

import icmsym
from icmsym.proof.kernel.terms import Term

X = sympy.Symbol("x", positive=True)
CALLS = {
    "bounds": lambda n: icmsym.equity_bounds([5, 3, 2, n + 1], [5, 3], 5 + n % 4 * 4),
    "brownian": lambda n: icmsym.equity([5, 3, n + 1], [5, 3], model="brownian", digits=8 + n),
    "ruin": lambda n: icmsym.equity([5, 3, n + 1], [5, 3], model="ruin"),
    "symbols": lambda n: icmsym.equity([X, 3, n + 1], [5, 3]),
    "vectors": lambda n: icmsym.vectors(seed=n, count=3).to_json(),
    "nash": lambda n: repr(icmsym.nash([[n, 0], [0, 1]], [[1, 0], [0, 2]])),
}
SLOW_CALLS = {
    "verify": lambda n: repr(icmsym.verify("lemma-1", max_k=n % 4, max_players=3)),
    "bluff": lambda n: repr(icmsym.bluff(X, n + 1)),
    "prove": lambda n: repr(icmsym.prove(f"x^2 >= {n % 2}")),
    "showdown": lambda n: repr(icmsym.showdown("AhKh", f"{n + 2}{n + 2}+", board="Qh7h2c9d")),
}


def settings():
    return (
        (flint.ctx.prec, mpmath.mp.prec, decimal.getcontext().prec, np.geterr()),
        (sys.getrecursionlimit(), sys.get_int_max_str_digits(), gc.get_threshold()),
        (random.getstate(), [*sys.path], [*warnings.filters], os.getcwd()),  # noqa: PTH109
    )


def side_by_side(call, inputs):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            return list(pool.map(call, inputs))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "name", [*CALLS, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW_CALLS)]
)
def test_side_by_side(name):
    call = (CALLS | SLOW_CALLS)[name]
    call(0)  # Importing a library may add to the filters of warnings.
    before, found = settings(), side_by_side(call, range(6))
    assert settings() == before
    assert found == [call(n) for n in range(6)]


def test_equal_terms_are_one_object_whichever_thread_builds_them():
    start = threading.Barrier(4)

    def build(_):
        start.wait()
        return [Term("variable", name=f"racing{n}") for n in range(3000)]

    first, *others = side_by_side(build, range(4))
    assert all(a is b for other in others for a, b in zip(first, other, strict=True))


def test_the_audit_does_not_fork_beside_a_thread(monkeypatch):
    monkeypatch.setattr(multiprocessing.get_context("fork"), "Process", None)
    factor, lock = 1, threading.Lock()
    with ThreadPoolExecutor(1) as pool:
        audit = pool.submit(icmsym.audit, lambda s, p: float_icm(s, p) * factor, count=3)
        assert audit.result().ok
        with pytest.raises(icmsym.InputError, match=r"several threads.*MODULE:FUNCTION"):
            icmsym.audit(lambda s, p: lock)
