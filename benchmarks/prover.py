"""The corpus through icmsym, plain SymPy and z3, with 10 s for each statement.

Each attempt is a fresh process, whose start counts against its time. Two run at once.
The median is over the statements that a tool decided.
z3 runs twice: on the statement as written, and with the help of cleared denominators and factors.
`python benchmarks/prover.py 3` tries only the first three statements of each half.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from measure import report
from support.corpus import FALSE, TRUE
from support.peers import sympy_verdict, without_divisions, z3_verdict

import icmsym
from icmsym.base.confined import Limits, run_confined
from icmsym.proof.language.problem import parse_problem

SECONDS = 10
PEERS = {
    "SymPy": sympy_verdict,
    "z3": lambda problem: z3_verdict(problem, 1000 * SECONDS),
    "z3, after icmsym factors": lambda problem: z3_verdict(
        problem, 1000 * SECONDS, without_divisions
    ),
}


def peer_job(_, tool, statement, given):
    return {"verdict": PEERS[tool](parse_problem(statement, [given]))}


def attempt(tool, statement, given):
    start = time.perf_counter()
    if tool == "icmsym":
        verdict = icmsym.prove(statement, given, time_limit=SECONDS).verdict
    else:
        request = {"tool": tool, "statement": statement, "given": given}
        outcome = run_confined(f"{Path(__file__).stem}:peer_job", request, Limits(SECONDS))
        verdict = outcome.result["verdict"] if outcome.result else "unknown"
        if outcome.stopped and "limit" not in outcome.stopped:
            print(f"{tool} on {statement}: {outcome.stopped}", file=sys.stderr)
    return verdict, time.perf_counter() - start


def main(most=None):
    true, false = (list(half.values())[:most] for half in (TRUE, FALSE))
    expected = ["proved"] * len(true) + ["refuted"] * len(false)
    print(f"| Tool | Proved, of {len(true)} | Refuted, of {len(false)} | Wrong | Median time |")
    print("|---|---|---|---|---|")
    right, wrong = {}, {}
    for tool in ("icmsym", *PEERS):
        with ThreadPoolExecutor(2) as pool:
            runs = list(pool.map(lambda case, tool=tool: attempt(tool, *case), true + false))
        decided = [
            (run, truth) for run, truth in zip(runs, expected, strict=True) if run[0] != "unknown"
        ]
        right[tool] = [verdict for (verdict, _), truth in decided if verdict == truth]
        wrong[tool] = len(decided) - len(right[tool])
        typical = f"{median(seconds for (_, seconds), _ in decided):.2f} s" if decided else "none"
        counts = f"{right[tool].count('proved')} | {right[tool].count('refuted')} | {wrong[tool]}"
        print(f"| {tool} | {counts} | {typical} |", flush=True)
    ours, best_peer = right["icmsym"], max(len(right[tool]) for tool in PEERS)
    share = min(ours.count("proved") / len(true), ours.count("refuted") / len(false))
    print()
    report([
        ("Statements decided", f"{len(ours)} to {best_peer}", "the most", len(ours) > best_peer),
        ("Share of the weaker half", f"{share:.0%}", "at least 90%", share >= 0.9),
        ("Wrong verdicts", wrong["icmsym"], "none", wrong["icmsym"] == 0),
    ])  # fmt: skip


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
