"""Statements through icmsym, z3 and plain SymPy, one at a time, with 10 s for each.

Each attempt is a fresh process, whose start counts against its time.
A median is over the statements that a tool decided.
z3 runs twice: on the statement as written, and with the help of cleared denominators and factors.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from compileall import compile_dir
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from functools import partial
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from measure import report
from support.corpus import FALSE, TRUE
from support.peers import sympy_verdict, without_divisions, z3_verdict

import icmsym
from icmsym.base.confined import Limits, run_confined
from icmsym.proof.language.problem import parse_problem

ROOT = Path(__file__).resolve().parents[1]
SECONDS, MEGABYTES, SLOWER, OUTSIDE_SHARE = 10, 2000, 1.2, Fraction(78, 83)
OURS, RELEASE = "icmsym", "icmsym, the earlier release"
PEERS = {
    "z3": lambda problem: z3_verdict(problem, 1000 * SECONDS),
    "z3, after icmsym factors": lambda problem: z3_verdict(
        problem, 1000 * SECONDS, without_divisions
    ),
    "SymPy": sympy_verdict,
}


class Case(NamedTuple):
    name: str
    statement: str
    given: list[str]
    expected: str


def corpus():
    halves = (TRUE, "proved"), (FALSE, "refuted")
    return [
        Case(name, statement, [given] if given else [], expected)
        for half, expected in halves
        for name, (statement, given) in half.items()
    ]


def cases_in(path):
    return [
        Case(row["id"], row["statement"], row["given"], "proved" if row["truth"] else "refuted")
        for row in json.loads(path.read_text(encoding="utf-8"))
    ]


def half_of(cases, expected):
    return [case for case in cases if case.expected == expected]


@contextmanager
def version_in(folder):
    """A function that puts a case to the icmsym in this folder."""
    compile_dir(folder / "icmsym", quiet=1)  # As an installation does.
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("prover_worker.py")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(folder)},
    ) as worker:
        if Path(json.loads(worker.stdout.readline())).parents[1] != folder:
            raise SystemExit(f"there is no icmsym in {folder}")

        def attempt(case):
            print(json.dumps([case.statement, case.given, SECONDS]), file=worker.stdin, flush=True)
            return json.loads(worker.stdout.readline())

        yield attempt


def peer_job(_, tool, statement, given):
    return {"verdict": PEERS[tool](parse_problem(statement, given))}


def by_peer(tool, case, job=f"{Path(__file__).stem}:peer_job"):
    start = time.perf_counter()
    request = {"tool": tool, "statement": case.statement, "given": case.given}
    try:
        outcome = run_confined(job, request, Limits(SECONDS))
    except RuntimeError as crash:  # SymPy has its own faults.
        print(f"{tool} on {case.name}: {str(crash).splitlines()[-1]}", file=sys.stderr)
        return {"verdict": "unknown", "seconds": time.perf_counter() - start}
    if outcome.stopped and "limit" not in outcome.stopped:
        print(f"{tool} on {case.name}: {outcome.stopped}", file=sys.stderr)
    verdict = outcome.result["verdict"] if outcome.result else "unknown"
    return {"verdict": verdict, "seconds": time.perf_counter() - start}


def is_replayed(certificate):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "proof.json")).write_text(certificate, encoding="utf-8")
        return icmsym.recheck(path).verdict == "proved"


class Score:
    def __init__(self, cases, runs):
        self.runs = runs
        verdicts = [(case, run["verdict"]) for case, run in zip(cases, runs, strict=True)]
        self.right = [verdict for case, verdict in verdicts if verdict == case.expected]
        self.missed = [case.name for case, verdict in verdicts if verdict == "unknown"]
        self.wrong = len(cases) - len(self.right) - len(self.missed)

    def median(self, key="seconds"):
        decided = [run[key] for run in self.runs if run["verdict"] != "unknown"]
        return median(decided) if decided else float("nan")


def scores_of(title, cases, tools):
    """The tools take turns on each case, so a busy spell slows them alike."""
    rows = [[attempt(case) for attempt in tools.values()] for case in cases]
    scores = {tool: Score(cases, [row[i] for row in rows]) for i, tool in enumerate(tools)}
    true, false = (len(half_of(cases, expected)) for expected in ("proved", "refuted"))
    print(f"| {title} | Proved, of {true} | Refuted, of {false} | Wrong | Median time |")
    print("|---|---|---|---|---|")
    for tool, score in scores.items():
        counts = f"{score.right.count('proved')} | {score.right.count('refuted')} | {score.wrong}"
        print(f"| {tool} | {counts} | {score.median():.2f} s |")
    decided = [run for run in scores[OURS].runs if run["verdict"] != "unknown"]
    wall, cpu = (max((run[key] for run in decided), default=0) for key in ("seconds", "cpu"))
    print(f"\nicmsym's slowest decision took {wall:.1f} s, and the most CPU time was {cpu:.1f} s.")
    print(f"It left unknown: {', '.join(scores[OURS].missed) or 'none'}\n", flush=True)
    return scores


def targets(title, cases, scores, share_proved):
    ours = scores[OURS]
    for expected, share in (("proved", share_proved), ("refuted", 1)):
        count, least = ours.right.count(expected), ceil(share * len(half_of(cases, expected)))
        yield f"{title}: {expected}", count, f"at least {least}", count >= least
    yield f"{title}: wrong verdicts", ours.wrong, "none", ours.wrong == 0
    proofs = [run["certificate"] for run in ours.runs if run["verdict"] == "proved"]
    replayed = sum(map(is_replayed, proofs))
    yield f"{title}: certificates replayed", replayed, len(proofs), replayed == len(proofs)
    peak = max(run["peak"] for run in ours.runs)
    yield f"{title}: peak memory", f"{peak:.0f} MB", f"under {MEGABYTES} MB", peak < MEGABYTES
    if peers := [len(scores[tool].right) for tool in PEERS if tool in scores]:
        measured = f"{len(ours.right)} to {max(peers)}"
        yield f"{title}: decided, to the best peer", measured, "more", len(ours.right) > max(peers)


def ratios(scores):
    for key, name in (("seconds", "time"), ("cpu", "CPU time")):
        ratio = scores[OURS].median(key) / scores[RELEASE].median(key)
        work = f"Corpus: median {name}, to the earlier release's"
        yield work, f"{ratio:.2f}", f"at most {SLOWER}", ratio <= SLOWER


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    shape = "a JSON list of objects with id, statement, given (a list) and truth (true or false)"
    parser.add_argument("file", nargs="?", type=Path, help=f"outside statements, as {shape}")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="an earlier checkout")
    parser.add_argument("--most", type=int, metavar="N", help="only the first N of each half")
    parser.add_argument("--no-peers", action="store_true", help="leave out z3 and SymPy")
    return parser.parse_args()


def main():
    options = arguments()

    def some(cases):
        return [case for v in ("proved", "refuted") for case in half_of(cases, v)[: options.most]]

    peers = {} if options.no_peers else {tool: partial(by_peer, tool) for tool in PEERS}
    rows = []
    if options.file:
        cases = some(cases_in(options.file))
        with version_in(ROOT) as ours:
            solvers = {tool: attempt for tool, attempt in peers.items() if tool != "SymPy"}
            scores = scores_of("Outside", cases, {OURS: ours, **solvers})
        rows += targets("Outside", cases, scores, OUTSIDE_SHARE)
    cases = some(corpus())
    with ExitStack() as stack:
        folders = {OURS: ROOT} | ({RELEASE: options.release.resolve()} if options.release else {})
        versions = {name: stack.enter_context(version_in(path)) for name, path in folders.items()}
        scores = scores_of("Corpus", cases, versions | peers)
    report(
        [*rows, *targets("Corpus", cases, scores, 1), *(ratios(scores) if options.release else ())]
    )


if __name__ == "__main__":
    main()
