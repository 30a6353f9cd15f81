import threading

import pytest

from icmsym.base.confined import Cancelled, Limits, Worker

JOBS = """
import os, time
time.sleep(SLOW_START)
def pid(report): return {"pid": os.getpid()}
def loop(report):
    report("begun")
    while True: pass
def deaf(report): sum(range(10**12))
"""


@pytest.fixture
def worker(request, tmp_path, monkeypatch):
    (tmp_path / "some_jobs.py").write_text(
        JOBS.replace("SLOW_START", getattr(request, "param", "0"))
    )
    monkeypatch.syspath_prepend(tmp_path)
    with Worker("some_jobs") as started:
        yield started


def cancelled(worker, job, seconds):
    cancel = threading.Event()
    (timer := threading.Timer(seconds, cancel.set)).start()
    with pytest.raises(Cancelled):
        worker.run(job, {}, Limits(60), cancel)
    timer.join()


def test_what_was_reported_survives_the_time_limit(worker):
    worker.run("pid", {}, Limits())
    run = worker.run("loop", {}, Limits(0.5))
    assert (run.result, run.progress, run.is_at_limit) == (None, ["begun"], True)
    assert not worker.is_alive


def test_a_cancelled_job_leaves_its_process_for_the_next(worker):
    first = worker.run("pid", {}, Limits()).result
    cancelled(worker, "loop", 0.1)
    assert worker.run("pid", {}, Limits()) == (first, [], "", False)


@pytest.mark.slow
@pytest.mark.parametrize("worker", ["3"], indirect=True)
def test_only_a_job_that_cannot_be_interrupted_costs_its_process(worker):
    cancelled(worker, "loop", 1)
    assert worker.is_alive
    cancelled(worker, "deaf", 0.5)
    assert not worker.is_alive
