import errno
import io
import os
import subprocess
import sys
from importlib import import_module

import pytest

from icmsym.base.confined import Limits, run_confined

EQUITY = "equity", "--stacks", "5,3", "--prizes", "1"


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


@pytest.mark.parametrize("command", [EQUITY, ("--help",), ("verify", "craps-pass"), ("--version",)])
@pytest.mark.parametrize(("code", "status"), [(errno.EPIPE, 141), (errno.ENOSPC, 2)])
def test_a_failed_write_is_no_verdict(cli, command, code, status):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", Failing(code))
        found, _, err = cli(*command)
    message = "Error: cannot write standard output: No space left on device\n"
    assert (found, err) == (status, "" if status == 141 else message)


def test_closed_streams(cli):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert cli("vectors", "--count", 1)[0] == cli(*EQUITY)[0] == 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert cli("equity") == (2, "", "")


@pytest.mark.slow
@pytest.mark.parametrize("command", [EQUITY, ("vectors", "--count", "1", "-o", "/dev/stdout")])
def test_a_real_pipe_that_nobody_reads(command):
    reading, writing = os.pipe()
    os.close(reading)
    words = [sys.executable, "-m", "icmsym", *command]
    run = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (KeyError, 4),
        (EOFError, 4),
        (BrokenPipeError, 4),
        (MemoryError, 2),
        (KeyboardInterrupt, 130),
    ],
)
def test_a_bug_is_no_verdict(cli, monkeypatch, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(import_module("icmsym.cli.commands.equity"), "read_table", fail)
    found, _, err = cli(*EQUITY)
    assert (found, "bug in icmsym" in err, "Traceback" in err) == (status, status == 4, status == 4)


def test_a_bug_in_the_child_is_not_unknown():
    with pytest.raises(RuntimeError, match="TypeError"):
        run_confined("math:sqrt", {}, Limits())
