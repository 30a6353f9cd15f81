"""Timing for the benchmarks. Each figure is compared with a peer that ran in the same run."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def whole_process(*arguments):
    """Run Python with these arguments, and give its wall time and peak memory."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{arguments} exited with status {child.returncode}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / PER_MEGABYTE, output)


@contextmanager
def empty_cache():
    """The processes that start meanwhile find nothing in icmsym's cache."""
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, ICMSYM_CACHE=cache):
        yield


def best_of(repeats, work, clock=time.perf_counter):
    """The shortest of several timings of `work()`, in seconds."""
    timings = []
    for _ in range(repeats):
        start = clock()
        work()
        timings.append(clock() - start)
    return min(timings)


def report(rows):
    """Print (work, measured, target, met) rows as a table; the exit status says if all were met."""
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for work, measured, target, met in rows:
        print(f"| {work} | {measured} | {target} | {'yes' if met else 'NO'} |")
    sys.exit(0 if all(met for *_, met in rows) else 1)
