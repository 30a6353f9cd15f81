import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product
from multiprocessing import get_context

import pytest
from support.rival_models import by_lot, float_weitzman, weitzman

from icmsym import InputError, LimitError, equity, search
from icmsym.poker.counterexamples import coin_flips


def by_brute_force(theorem, players, prizes, bettors, busts, model, max_total):
    """The first counterexample or None, and the number of bets with fewer chips."""

    @cache
    def values(stacks):
        return equity(stacks, prizes, model=model)

    count = 0
    for total in range(players, max_total + 1):
        earlier = count
        for stacks in product(range(1, total), repeat=players):
            groups = stacks[:bettors], stacks[bettors:]
            if sum(stacks) != total or any(list(group) != sorted(group) for group in groups):
                continue
            for moves in product(*(range(-stack, stack + 1) for stack in groups[0])):
                bet = moves + (0,) * len(groups[1])
                ends = [tuple(s + k * b for s, b in zip(stacks, bet, strict=True)) for k in (1, -1)]
                if sum(moves) or not all(moves) or moves[0] < 0:
                    continue
                if not busts and 0 in ends[0] + ends[1]:
                    continue
                count += 1
                for player in range(players):
                    change = sum(values(end)[player] for end in ends) - 2 * values(stacks)[player]
                    if change > 0 and bet[player] and theorem == "theorem-1":
                        return (stacks, bet, player), earlier
                    if change < 0 and not bet[player] and theorem == "theorem-2":
                        return (stacks, bet, player), earlier
    return None, count


@pytest.mark.parametrize("busts", [True, False])
@pytest.mark.parametrize(
    ("theorem", "players", "prizes", "bettors", "model"),
    [
        ("theorem-1", 3, (50, 30, 20), 3, "icm"),
        ("theorem-1", 4, (3, 2, 1), 3, "icm"),
        ("theorem-1", 4, (3, 2, 1), 2, "icm"),
        ("theorem-1", 3, (1, 1), 2, "ruin"),
        ("theorem-1", 3, (1, 1), 2, weitzman),
        ("theorem-2", 4, (1, 1, 1), 3, "icm"),
        ("theorem-2", 4, (1, 1), 3, "icm"),
        ("theorem-2", 4, (0, 0, 1), 3, "icm"),
        ("theorem-2", 5, (1, 1, 1, 1), 3, "icm"),
        ("theorem-2", 4, (1, 1), 2, "ruin"),
        ("theorem-2", 4, (1, 1, 1), 2, weitzman),
    ],
)
def test_agrees_with_brute_force(theorem, players, prizes, bettors, model, busts):
    question = {"players": players, "prizes": prizes, "bettors": bettors, "model": model}
    question |= {"busts": busts, "max_total": 11}
    result = search(theorem, **question, executor=ThreadPoolExecutor(1))
    first = (result.stacks, result.bet, result.player) if result else None
    assert (first, result.bets) == by_brute_force(theorem, **question)
    assert result.exhausted == (result.total - 1 if result else 11)


@pytest.mark.parametrize(
    ("busts", "stacks", "before", "after"),
    [(True, (1, 1, 2), "7/12", "3/4"), (False, (2, 2, 3), "43/70", "113/168")],
)
def test_the_smallest_against_theorem_1(busts, stacks, before, after):
    result = search("theorem-1", players=3, prizes=[1, 1], busts=busts)
    assert (result.total, result.stacks, result.bet) == (sum(stacks), stacks, (1, 1, -2))
    assert (result.player, result.before, result.after) == (0, Fraction(before), Fraction(after))


@pytest.mark.parametrize("denominator_bits", [coin_flips.MAX_DENOMINATOR_BITS, 0])
def test_the_smallest_against_theorem_2(denominator_bits, monkeypatch):
    monkeypatch.setattr(coin_flips, "MAX_DENOMINATOR_BITS", denominator_bits)
    result = search("theorem-2", players=4, prizes=[1, 1, 1])
    assert (result.total, result.stacks, result.bet) == (11, (1, 1, 5, 4), (1, 1, -2, 0))
    assert (result.player, result.before - result.after) == (3, Fraction(23, 13860))
    assert "Player 4 does not bet, and loses 23/13860" in result._repr_markdown_()


@pytest.mark.parametrize("model", ["icm", "ruin", "brownian", float_weitzman])
def test_no_change_is_no_counterexample_even_with_rounding_noise(model):
    result = search("theorem-1", players=3, prizes=[10**9], model=model, max_total=12)
    assert not result
    assert (result.total, result.stacks, result.exhausted) == (None, None, 12)
    assert ("count as rounding" in result.scope) == (result.method == "approximate")
    assert result.method == ("exact" if model in ("icm", "ruin") else "approximate")


def test_that_noise_is_there_to_be_mistaken(monkeypatch):
    monkeypatch.setattr(coin_flips.FlipQuestion, "noise", lambda *_: Fraction(0))
    assert search("theorem-1", players=3, prizes=[1], model=float_weitzman, max_total=12)


def test_an_approximate_counterexample_says_so():
    result = search("theorem-1", players=3, prizes=[1, 1], bettors=2, model="brownian")
    assert (result.stacks, result.bet, result.method) == ((1, 2, 4), (1, -1, 0), "approximate")
    assert isinstance(result.before, Decimal)
    assert "(approximate)" in repr(result)


def test_a_model_that_tells_seats_apart_is_asked_about_the_real_seats():
    def last_seat_wins(stacks):
        return {tuple(reversed(range(len(stacks)))): 1}

    result = search("theorem-1", players=3, prizes=[1], bettors=2, model=last_seat_wins)
    assert not result
    assert "bettors seated first" in result.scope


def test_progress_is_reported_for_each_total():
    seen = []
    search("theorem-1", players=3, prizes=[1], max_total=5, progress=lambda *a: seen.append(a))
    assert seen == [("3 chips", 0, 3), ("4 chips", 1, 3), ("5 chips", 2, 3)]


def test_a_process_pool_gives_the_same_answer_and_stays_open():
    question = {"players": 4, "prizes": [1, 1, 1], "max_total": 14}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert search("theorem-2", **question, executor=pool) == search("theorem-2", **question)
        assert pool.submit(abs, -1).result() == 1


def test_work_past_the_answer_is_cancelled():
    waiting = []

    class Busy(Executor):
        def submit(self, work, question, total):
            future = Future()
            if total <= 4:
                future.set_result(work(question, total))
            else:
                waiting.append(future)
            return future

    assert search("theorem-1", players=3, prizes=[1, 1], executor=Busy()).total == 4
    assert waiting
    assert all(future.cancelled() for future in waiting)


SCRIPT = """
import functools, os, loky, icmsym
from icmsym.poker.counterexamples import workers

workers.SECONDS_BEFORE_WORKERS = -1
loky.cpu_count = lambda: 2
print("started")
calls = []

{decorator}
def model(stacks):
    calls.append(stacks)
    return icmsym.finishing_orders(stacks)

print(icmsym.search("theorem-2", players=4, prizes=[1, 1, 1], model=model).total, len(calls) > 1)
"""


@pytest.mark.parametrize(("decorator", "at_home"), [("", False), ("@functools.cache", True)])
def test_a_script_with_no_main_guard_and_a_model_of_its_own(decorator, at_home, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT.format(decorator=decorator))
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (0, f"started\n11 {at_home}\n"), run.stderr
    assert "stays on one core" in run.stderr if at_home else run.stderr == ""


@pytest.mark.parametrize(
    ("theorem", "options", "error", "message"),
    [
        ("lemma-1", {}, InputError, "theorem-1 or theorem-2"),
        ("theorem-2", {"players": 3}, InputError, "at least 4 players"),
        ("theorem-1", {"players": 10}, LimitError, "from 3 to 9 players"),
        ("theorem-1", {"bettors": 4}, InputError, "2 or 3 bettors"),
        ("theorem-1", {"prizes": [1, -1]}, InputError, "negative"),
        ("theorem-1", {"max_total": 251}, LimitError, "250 chips among 4"),
        ("theorem-1", {"max_total": 7, "busts": False}, InputError, "at least 8"),
        ("theorem-1", {"model": "ruin", "max_total": 41}, LimitError, "40 chips.*icm"),
        ("theorem-1", {"model": "ruin", "players": 5}, LimitError, "4 players.*icm"),
        ("theorem-1", {"model": "brownian"}, LimitError, "3 players.*icm"),
        ("theorem-1", {"model": lambda s: by_lot(s)[1:]}, InputError, "4 by 4 table"),
    ],
)
def test_refusals(theorem, options, error, message):
    with pytest.raises(error, match=message):
        search(theorem, **{"players": 4, "prizes": [1, 1]} | options)
