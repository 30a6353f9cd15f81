import os
import subprocess
import sys
import time

import psutil
import pytest

SLEEPER = "import subprocess, time; subprocess.Popen(['sleep', '99']); time.sleep(99)"
HANGING = f"lambda *_: exec({SLEEPER!r})"
THREAD = "import threading, time; threading.Thread(target=time.sleep, args=[99]).start()"
WORKERS = "import loky; loky.cpu_count = lambda: 2"
# A program, and how many descendants it has once it is under way.
PROGRAMS = {
    "child": ("from icmsym.base.children import *; run_child(['sleep', '99'], seconds=99)", 2),
    "program": (f"icmsym.audit(command=[sys.executable, '-c', {SLEEPER!r}], timeout=99)", 3),
    "function": (f"icmsym.audit({HANGING}, timeout=99)", 3),
    "function beside a thread": (f"{THREAD}; icmsym.audit({HANGING}, timeout=99)", 5),
    "search": (
        f"{WORKERS}; icmsym.search('theorem-1', players=5, prizes=[3, 2, 1], bettors=2, "
        "max_total=120)",
        4,
    ),
}


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name != "child")) for name in PROGRAMS]
)
def test_no_child_outlives_a_killed_parent(name):
    code, count = PROGRAMS[name]
    words = [sys.executable, "-c", f"import icmsym, sys; {code}"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as parent:
        try:
            wait_for(lambda: len(psutil.Process(parent.pid).children(recursive=True)) >= count)
            time.sleep(0.1)
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    wait_for(lambda: not any(map(is_running, children)))
