"""How often each order of two or three starting hands comes about, by their classes.

`table[i, order, j]` and `table[i, j, order, k]` count deals: a hand of each class and a board, with
no card used twice.
"""

from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from icmsym.base.cache import CacheFile
from icmsym.base.progress import OnProgress

from .boards import Integers
from .heads_up import boards_won, disjoint
from .orders import ORDERS, Order
from .starting_hands import CLASS_OF, CLASSES, HANDS
from .three_way import count_patterns

# The largest count, 12 * 12 * 12 * C(46, 5), needs all 32 bits.
Counts: TypeAlias = NDArray[np.uint32]

HEADS_UP_VERSION = THREE_WAY_VERSION = 1
_STORED_ORDERS: list[Order] = [(0, 1, 2), (0, 0, 1), (0, 1, 1), (0, 0, 0)]
_loaded: list[Counts] = []


@cache
def heads_up_table() -> Counts:
    """From the cache folder, or counted now, which takes two seconds."""
    file = CacheFile("heads-up-table", HEADS_UP_VERSION)
    with file.locked(lambda: None):
        if (content := file.read()) is None:
            content = _count_heads_up().astype("<u4").tobytes()
            file.write(content)
    return np.frombuffer(content, "<u4").reshape(len(CLASSES), len(ORDERS[2]), len(CLASSES))


@cache
def ranking() -> tuple[int, ...]:
    """The numbers of the classes, from the highest equity against a random hand down."""
    counts = heads_up_table().sum(axis=2, dtype=np.int64)
    won, tied = (counts[:, ORDERS[2].index(order)] for order in ((0, 1), (0, 0)))
    shares = [*map(Fraction, (2 * won + tied).tolist(), (2 * counts.sum(axis=1)).tolist())]
    return tuple(sorted(range(len(CLASSES)), key=shares.__getitem__, reverse=True))


def _count_heads_up() -> Counts:
    classes = np.array([CLASS_OF[hand] for hand in HANDS])
    won, deals = np.zeros((2, len(CLASSES), len(CLASSES)), np.int64)
    np.add.at(won, np.ix_(classes, classes), boards_won(HANDS, HANDS))
    np.add.at(deals, np.ix_(classes, classes), disjoint(HANDS, HANDS) * comb(48, 5))
    counts: dict[Order, Integers] = {(0, 1): won, (1, 0): won.T, (0, 0): deals - won - won.T}
    return np.stack([counts[order] for order in ORDERS[2]], axis=1).astype(np.uint32)


def has_three_way_table() -> bool:
    return bool(_loaded) or _three_way_file().path.is_file()


def _three_way_file() -> CacheFile:
    return CacheFile("three-way-table", THREE_WAY_VERSION)


def three_way_table(progress: OnProgress = lambda *_: None) -> Counts:
    """From memory, from the cache folder, or counted now, which takes minutes."""
    if not _loaded:
        patterns = dict(zip(_STORED_ORDERS, stored_patterns(progress), strict=True))
        table = np.empty((len(CLASSES),) * 2 + (len(ORDERS[3]), len(CLASSES)), np.uint32)
        for i, order in enumerate(ORDERS[3]):
            position = np.argsort(np.argsort(order, kind="stable"))
            table[:, :, i] = patterns[tuple(sorted(order))].transpose(position)
        _loaded.append(table)
    return _loaded[0]


def stored_patterns(progress: OnProgress) -> Counts:
    file, label = _three_way_file(), "Counting three-way showdowns"
    with file.locked(lambda: progress(f"{label} in another process", 0, 1)):
        content = file.read()
        if content is None:
            patterns = count_patterns(lambda done, total: progress(f"{label}, once", done, total))
            content = b"".join(counts.astype("<u4").tobytes() for counts in patterns)
            file.write(content)
    return np.frombuffer(content, "<u4").reshape(len(_STORED_ORDERS), -1, *[len(CLASSES)] * 2)
