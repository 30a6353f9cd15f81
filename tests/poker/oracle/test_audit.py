import json
import multiprocessing
import os
import random
import signal
import sys
import time
from fractions import Fraction

import pytest
from support.float_icm import float_icm

import icmsym
from icmsym import InputError, audit
from icmsym.testing import assert_matches_icm


def found(report):
    return {(failure.kind, failure.symptom) for failure in report.failures}


def when_busted(fault):
    return lambda stacks, prizes: fault(stacks) if 0 in stacks else float_icm(stacks, prizes)


def test_a_correct_float_calculator_passes():
    report = assert_matches_icm(float_icm)
    assert (report.cases, report.not_run, report.laws > 100) == (500, 0, True)
    assert [len(warning.stacks) for warning in report.warnings] == [20, 1000]
    assert "20 players with 20 paid went unchecked: ValueError" in repr(report)


def test_an_exact_calculator_passes_strictly_with_no_tolerance():
    assert audit(icmsym.equity, tolerance=0, strict=True, count=100).ok


def test_pokerkit(cli):
    options = "--args", "prizes,stacks", "--skip", "large-field", "--count", 100, "--json"
    status, out, _ = cli("audit", "pokerkit:calculate_icm", *options)
    report = json.loads(out)
    assert (status, report["cases"], report["ok"]) == (1, 100, False)
    kinds = {failure["kind"] for failure in report["failures"]}
    assert kinds == {"busted", "surplus-prizes", "one-player", "huge-ratio"}
    for failure in report["failures"]:
        assert len(failure["stacks"]) <= 3
        exact = icmsym.equity(failure["stacks"], failure["prizes"])
        assert tuple(map(Fraction, failure["expected"])) == exact


def chip_chop(stacks, prizes):
    return [stack / sum(stacks) * sum(prizes[: len(stacks)]) for stack in stacks]


def sampled_when_large(stacks, prizes):
    noise = random.Random(0).uniform
    values = icmsym.equity(stacks, prizes)
    return [value * noise(0.994, 1.006) for value in values] if len(stacks) > 15 else values


def truncating(stacks, prizes):
    return float_icm([int(stack) or (stack and 1) for stack in stacks], prizes)


def dropping_zero_prizes(stacks, prizes):
    return float_icm(stacks, [prize for prize in prizes if prize])


def keyed_by_stack(stacks, prizes):
    return dict(zip(stacks, float_icm(stacks, prizes), strict=True)).values()


def overflowing(stacks, prizes):
    return float_icm([stack % 2**32 if min(stacks) > 99 else stack for stack in stacks], prizes)


@pytest.mark.parametrize(
    ("calculator", "kind", "symptom", "players"),
    [
        (lambda s, p: float_icm(s, sorted(p, reverse=True)), "rising-prizes", "wrong value", 2),
        (truncating, "fractions", "wrong value", 2),
        (dropping_zero_prizes, "zero-prizes", "wrong value", 2),
        (keyed_by_stack, "equal-stacks", "wrong length", 2),
        (overflowing, "huge-stacks", "wrong value", 2),
        (sampled_when_large, "large-field", "wrong value", 16),
        (when_busted(lambda s: [float("nan")] * len(s)), "busted", "not a number", 2),
        (when_busted(lambda s: [float("inf")] * len(s)), "busted", "not a number", 2),
        (when_busted(lambda s: [True] * len(s)), "busted", "not a number", 2),
        (when_busted(lambda s: [10**5000] * len(s)), "busted", "wrong value", 2),
        (when_busted(lambda s: iter(int, 1)), "busted", "wrong length", 2),
        (when_busted(lambda s: None), "busted", "not a list", 2),
        (when_busted(lambda s: 1 / 0), "busted", "crash", 2),
        (when_busted(lambda s: sys.exit(0)), "busted", "crash", 2),
        (when_busted(lambda s: os.kill(os.getpid(), signal.SIGKILL)), "busted", "crash", 2),
    ],
)
def test_planted_faults_are_found_and_shrunk(calculator, kind, symptom, players):
    report = audit(calculator, count=60, skip=[] if kind == "large-field" else "large-field")
    (failure,) = (f for f in report.failures if (f.kind, f.symptom) == (kind, symptom))
    assert len(failure.stacks) == players
    assert ("ordinary", symptom) not in found(report)
    assert f"{kind}: {symptom}" in repr(report)
    assert f"| {kind}: {symptom}" in report._repr_markdown_()


@pytest.mark.parametrize(
    ("calculator", "laws"),
    [
        (chip_chop, {"theorem-1", "theorem-2"}),
        (lambda s, p: [value * 0.99 for value in float_icm(s, p)], {"conservation"}),
        (lambda s, p: float_icm([stack + 1 for stack in s], p), {"scaling"}),
        (lambda s, p: float_icm([s[0] * 1.001, *s[1:]], p), {"reordering"}),
    ],
)
def test_each_law_can_break(calculator, laws):
    broken = {kind for kind, symptom in found(audit(calculator, count=20)) if "law" in symptom}
    assert laws <= broken <= laws | {"theorem-1", "theorem-2"}


def test_errors_within_the_tolerance_break_no_law():
    def noisy(stacks, prizes):
        noise = random.Random(str(stacks)).choice
        return [x + noise([-1, 1]) * 0.00099 * sum(prizes) for x in float_icm(stacks, prizes)]

    assert audit(noisy, tolerance="0.1%", count=200).ok
    assert not audit(noisy, tolerance=0.0009, count=20).ok


def test_rounding_to_cents_needs_a_tolerance():
    def rounded(stacks, prizes):
        return [round(value, 2) for value in float_icm(stacks, prizes)]

    assert_matches_icm(rounded, tolerance=1e-4, count=200)
    with pytest.raises(AssertionError, match="rounded to 2 decimal places"):
        assert_matches_icm(rounded, count=20)


@pytest.mark.parametrize(
    ("shorten", "words"),
    [
        (lambda x: round(x, 2), "2 decimal places"),
        (lambda x: int(x * 10) / 10, "1 decimal place"),
        (round, "whole numbers"),
        (lambda x: f"{x:.4g}", "4 significant digits"),
    ],
)
def test_rounding_is_said_once_and_after_the_large_fault(shorten, words):
    report = audit(lambda s, p: map(shorten, float_icm(s, sorted(p, reverse=True))), count=40)
    fault, rounding = report.failures
    assert (fault.kind, fault.symptom, rounding.kind) == (
        "rising-prizes",
        "wrong value",
        "rounding",
    )
    assert f"rounded to {words};" in rounding.detail


def test_noise_is_no_rounding_and_hides_no_large_fault():
    def noisy(stacks, prizes):
        return [x * 1.00001 for x in float_icm(stacks, sorted(prizes, reverse=True))]

    kinds = [failure.kind for failure in audit(noisy, count=40).failures]
    assert (kinds[:2], "rounding" in kinds) == (["rising-prizes", "ordinary"], False)


def test_a_hang_is_found_and_the_other_kinds_still_run():
    report = audit(when_busted(lambda _: time.sleep(60)), timeout=0.5, count=40, skip="large-field")
    assert found(report) == {("busted", "hang")}
    assert report.cases > 30 > report.not_run > 0


def test_the_audit_gives_up_when_every_case_hangs():
    report = audit(lambda stacks, prizes: time.sleep(60), timeout=0.1)
    assert (report.ok, report.cases <= 2, report.cases + report.not_run) == (False, True, 500)
    assert multiprocessing.active_children() == []


def test_invalid_input_is_a_failure_only_when_strict():
    def lenient(stacks, prizes):
        return float_icm([abs(stack) for stack in stacks], prizes)

    assert [w.kind for w in assert_matches_icm(lenient, count=5).warnings] == ["negative-stack"]
    assert found(audit(lenient, count=5, strict=True)) == {("negative-stack", "not refused")}


def with_seats(seats, beyond):
    return lambda stacks, prizes: float_icm(stacks, prizes) if len(stacks) <= seats else beyond()


def refuse():
    raise ValueError("too many players")


@pytest.mark.parametrize("crash", [lambda: [][0], lambda: max([]), lambda: os._exit(1)])
def test_a_crash_on_a_large_field_is_no_pass(crash):
    (failure,) = audit(with_seats(10, crash), count=18).failures
    assert (failure.symptom, len(failure.stacks)) == ("crash", 11)


def test_only_a_field_beyond_a_full_table_may_be_refused():
    (failure,) = audit(with_seats(9, refuse), count=18).failures
    assert (failure.symptom, len(failure.stacks)) == ("crash", 10)
    report = audit(with_seats(10, refuse), count=18)
    assert (report.ok, {warning.symptom for warning in report.warnings}) == (True, {"refused"})


@pytest.mark.parametrize("size", range(2, 11))
def test_every_table_size_is_tried_beside_the_cases(size):
    def calculator(stacks, prizes):
        return (chip_chop if len(stacks) == size else float_icm)(stacks, prizes)

    report = audit(calculator, count=1, skip="large-field")
    assert (report.ok, report.cases, len(report.failures[0].stacks)) == (False, 1, size)


def test_a_hang_at_a_full_table_with_usual_prizes_is_no_pass():
    report = audit(with_seats(9, lambda: time.sleep(60)), count=1, timeout=0.3)
    assert found(report) == {("large-field", "hang")}


def test_skipped_kinds_are_left_out_and_named():
    report = audit(when_busted(lambda _: 1 / 0), count=60, skip=["busted"])
    assert (report.ok, report.cases, report.notes) == (True, 60, ("Skipped on request: busted.",))


def test_swapped_arguments_get_a_hint():
    report = audit(lambda prizes, stacks: float_icm(stacks, prizes), count=2)
    assert "order of its arguments" in report.notes[0]


NOISY_MODULE = """
import os
from support.float_icm import float_icm
print("loading")
def equity(stacks, prizes):
    print("thinking")
    os.write(1, b"straight to the descriptor")
    return float_icm(stacks, prizes)
"""


@pytest.mark.parametrize("name", ["noisy_icm:equity", "noisy_icm.py:equity"])
def test_a_module_in_the_current_folder_may_print(name, tmp_path, monkeypatch, capfd):
    from icmsym.cli.app import main

    (tmp_path / "noisy_icm.py").write_text(NOISY_MODULE)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(["audit", name, "--count", "8", "--json"])
    assert (stop.value.code, json.loads(capfd.readouterr().out)["failures"]) == (0, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either a function"),
        ({"function": "math:sqrt", "command": "node"}, "either a function"),
        ({"function": "math"}, "MODULE:FUNCTION"),
        ({"function": "no_such_module:f"}, "No module named"),
        ({"function": "math:nothing"}, "has no attribute"),
        ({"function": "math:pi"}, "not a function"),
        ({"function": float_icm, "args": "stacks"}, "stacks,prizes in some order"),
        ({"function": float_icm, "tolerance": -1}, "at least 0"),
        ({"function": float_icm, "tolerance": float("nan")}, "not a number"),
        ({"function": float_icm, "timeout": 0}, "above 0"),
        ({"function": float_icm, "count": 0}, "positive"),
        ({"function": float_icm, "skip": "ordinary"}, "the kinds are"),
        ({"command": " "}, "empty"),
        ({"command": "node 'icm.js"}, "quotation"),
        ({"command": "./no-such-program"}, "cannot run"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        audit(**options)


def test_a_final_table_with_every_place_paid_is_checked():
    report = audit(lambda stacks, prizes: float_icm(stacks, prizes[:8]), count=18)
    assert [(f.kind, f.symptom) for f in report.failures] == [("large-field", "wrong value")]
