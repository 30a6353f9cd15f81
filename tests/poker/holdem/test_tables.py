import random
from fractions import Fraction as F
from itertools import permutations
from math import comb

import numpy as np
import pytest

import icmsym
from icmsym.base.cache import CacheWarning
from icmsym.poker.holdem import preflop, tables, three_way
from icmsym.poker.holdem.boards import PAIR_OF
from icmsym.poker.holdem.orders import ORDERS
from icmsym.poker.holdem.ranges import parse_range
from icmsym.poker.holdem.starting_hands import CLASSES


def test_the_heads_up_table_equals_single_matchups():
    table, rng = tables.heads_up_table(), random.Random(0)
    assert table.sum(dtype=np.int64) == 1326 * 1225 * comb(48, 5)
    for first, second in [
        ("AA", "KK"),
        ("AKs", "AKs"),
        *(rng.sample(CLASSES, 2) for _ in range(6)),
    ]:
        found = icmsym.showdown(first, second)
        counts = dict(
            zip(ORDERS[2], table[CLASSES.index(first), :, CLASSES.index(second)], strict=True)
        )
        assert (counts[0, 1], counts[0, 0]) == (found.wins, found.ties)


def test_one_slice_of_the_three_way_count():
    """PokerStove's count of 88's outright wins against A2o and QJs."""
    (counts,) = three_way.count_around(PAIR_OF[25, 24], three_way.Kinds()).values()
    _, _, first, deals = counts[:, CLASSES.index("A2o"), CLASSES.index("QJs")]
    assert (first, deals) == (145_235_448, 394_777_152)


def test_a_sum_that_a_float_would_round_is_refused():
    with pytest.raises(OverflowError):
        three_way._whole(np.zeros(1, np.float32), 2**24)


def test_the_table_is_counted_once_and_again_if_damaged(tmp_path, monkeypatch):
    counted, labels = [], []

    def count(report):
        report(0, 1)
        counted.append(True)
        return [np.full((1, 169, 169), 2**32 - 1 - i) for i in range(4)]

    def load():
        return tables.stored_patterns(lambda label, *_: labels.append(label))[:, 0, 6, 7].tolist()

    monkeypatch.setenv("ICMSYM_CACHE", str(tmp_path))
    monkeypatch.setattr(tables, "count_patterns", count)
    assert load() == load() == [2**32 - 1 - i for i in range(4)]
    assert len(counted) == len(labels) == 1
    path = tmp_path / "three-way-table.v1"
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.warns(CacheWarning, match="damaged"):
        assert load()[0] == 2**32 - 1
    assert len(counted) == 2


@pytest.mark.slow
def test_each_marginal_is_the_heads_up_table():
    table, heads_up = tables.three_way_table(), tables.heads_up_table().astype(np.int64)
    for i, j, k in permutations(range(3)):
        by_order = table.swapaxes(2, 3).sum(axis=k, dtype=np.int64)
        by_order = by_order if i < j else by_order.swapaxes(0, 1)
        for number, (a, b) in enumerate(ORDERS[2]):
            same = [np.sign(order[i] - order[j]) == np.sign(a - b) for order in ORDERS[3]]
            assert (by_order[..., same].sum(axis=-1) == comb(43, 2) * heads_up[:, number]).all()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_three_way_table_equals_single_matchups(seed):
    rng = random.Random(seed)
    names = [rng.choice(CLASSES if seed % 2 else ["AKs", "AKo", "AQo", "KQs"]) for _ in range(3)]
    ranges = [parse_range(f"{name}, 32s:1/3") for name in names]
    ranges[seed % 3] = dict(rng.sample(sorted(ranges[seed % 3].items()), 5))
    by_table, one_by_one = (
        [{winners: n for winners, n in part.items() if n} for part in found]
        for found in (
            preflop._three_ranges(ranges, lambda *_: None),
            preflop._each_matchup(ranges, [], lambda *_: None),
        )
    )
    assert by_table == one_by_one


@pytest.mark.slow
def test_wide_ranges_for_three_use_the_table():
    assert icmsym.showdown("any", "any", "any").equities == (F(1, 3),) * 3
    assert icmsym.showdown("AhKh", "any", "any").deals == 1225 * 1128 * comb(46, 5)
