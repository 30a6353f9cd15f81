"""Running the totals of a search side by side, with the answers still in order."""

import os
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice
from pickle import PicklingError

from icmsym.base.children import end_with_parent

from .coin_flips import FlipQuestion, FlipTally, search_total

# Most searches end sooner than processes can start.
SECONDS_BEFORE_WORKERS = 0.5


def tallies(
    question: FlipQuestion, totals: range, executor: Executor | None
) -> Generator[FlipTally, None, None]:
    """One tally for each total. Closing the generator cancels the work that has not begun."""
    if executor is not None:
        yield from _submitted(executor, question, totals, ahead=len(totals))
        return
    deadline = time.monotonic() + SECONDS_BEFORE_WORKERS
    for done, total in enumerate(totals):
        if time.monotonic() > deadline:
            yield from _on_every_core(question, totals[done:])
            return
        yield search_total(question, total)


def _on_every_core(question: FlipQuestion, totals: range) -> Iterator[FlipTally]:
    # Unlike the standard pool, loky's never runs the caller's script again, and it can send a
    # model that was defined in a notebook.
    import loky

    cores = loky.cpu_count()
    if cores > 1:
        with loky.ProcessPoolExecutor(
            cores, initializer=end_with_parent, initargs=(os.getpid(),)
        ) as pool:
            if _can_send(pool, question):
                yield from _submitted(pool, question, totals, ahead=cores)
                return
    yield from (search_total(question, total) for total in totals)


def _can_send(pool: Executor, question: FlipQuestion) -> bool:
    try:
        pool.submit(bool, question).result()
    except (PicklingError, BrokenExecutor):
        warnings.warn(
            "the search stays on one core, since the model cannot be sent to other processes; "
            "define it in a module that they can import",
            stacklevel=1,
        )
        return False
    return True


def _submitted(
    executor: Executor, question: FlipQuestion, totals: Iterable[int], ahead: int
) -> Iterator[FlipTally]:
    futures = (executor.submit(search_total, question, total) for total in totals)
    pending: deque[Future[FlipTally]] = deque()
    try:
        pending.extend(islice(futures, ahead))
        while pending:
            yield pending[0].result()
            pending.popleft()
            pending.extend(islice(futures, 1))
    finally:
        for future in pending:
            future.cancel()
