import sys
from pathlib import Path

import pytest

from icmsym import InputError, audit
from icmsym.poker.oracle.program_calculator import words_of

PROGRAM = """
import json, sys, time
sys.path.insert(0, {tests!r})
from support.float_icm import float_icm
for line in {lines}:
    table = json.loads(line)
    busted = 0 in table["stacks"]
    try:
        values = float_icm(**table)
    except ValueError as error:
        print(json.dumps(dict(error=str(error))))
        continue
    {reply}
"""


def audit_program(reply, lines="sys.stdin", count=12, **options):
    source = PROGRAM.format(tests=str(Path(__file__).parents[2]), lines=lines, reply=reply)
    return audit(command=[sys.executable, "-S", "-c", source], count=count, **options)


@pytest.mark.parametrize(
    "reply",
    [
        "print(values)",
        "print(json.dumps({'equities': [str(value) for value in values]}))",
        "print('[debug] thinking'); print(line); print(values); print('done')",
        "sys.stderr.write('x' * 200_000); print(values)",
        "print(values); break",
    ],
)
def test_correct_programs_pass(reply):
    report = audit_program(reply, strict=True, skip="large-field")
    assert (report.failures, report.cases) == ((), 12)


def test_a_program_may_wait_for_the_end_of_its_input():
    report = audit_program("print(values)", "sys.stdin.readlines()", count=3, timeout=0.6)
    assert report.ok
    assert "started for each case" in report.notes[0]


@pytest.mark.parametrize(
    ("fault", "symptom", "detail"),
    [
        ("print([float('nan')] * len(values))", "not a number", '"nan"'),
        ("print(json.dumps([None] * len(values)))", "not a number", '"null"'),
        ("print(values[1:])", "wrong length", "1 value for 2 players"),
        ("print('{\"equities\": 3}')", "not a list", "equities"),
        ('print(\'{"error": "empty seat"}\')', "crash", "empty seat"),
        ("1 / 0", "crash", 'exit status 1; it printed "ZeroDivisionError'),
        ("print('hmm') or time.sleep(60)", "hang", 'it printed "hmm"'),
    ],
)
def test_faults(fault, symptom, detail):
    report = audit_program(f"{fault} if busted else print(values)", count=5, timeout=1)
    (failure,) = report.failures
    assert (failure.kind, failure.symptom) == ("busted", symptom)
    assert detail in failure.detail


@pytest.mark.parametrize("fault", ["time.sleep(60)", "sys.exit(3)"])
def test_a_program_that_never_answers_is_given_up(fault):
    report = audit_program(fault, count=500, timeout=0.1)
    assert (report.ok, report.cases <= 2) == (False, True)


def test_a_command_keeps_the_backslashes_of_windows():
    command = r""" "C:\Program Files\node.exe" C:\O'Neil\icm.js """
    assert words_of(command, "win32") == [r"C:\Program Files\node.exe", r"C:\O'Neil\icm.js"]
    assert words_of(r"node my\ icm.js '#1'", "linux") == ["node", "my icm.js", "#1"]


def test_two_answers_to_one_request_stop_the_audit():
    with pytest.raises(InputError, match="two answers"):
        audit_program("print(table['stacks']); print(values)")
