"""Statements with sums, exp, log, limits, integrals and "there is", through icmsym, SymPy, z3 and
cvc5, one at a time, with 10 s for each and no hint.

Each attempt is a fresh process, whose start counts against its time.
"""

import argparse
import json
from collections import Counter
from functools import partial
from pathlib import Path

from measure import report
from prover import OURS, ROOT, SECONDS, by_peer, cases_in, is_replayed, scores_of, version_in

PEERS = ("SymPy", "z3", "cvc5")
SHARE = 44, 50


def by_kind(kinds, cases, scores):
    counts = Counter(kinds[case.name] for case in cases)
    print("| Decided rightly | " + " | ".join(f"{k}, of {n}" for k, n in counts.items()) + " |")
    print("|---" * (len(counts) + 1) + "|")
    for tool, score in scores.items():
        runs = zip(cases, score.runs, strict=True)
        right = Counter(kinds[case.name] for case, run in runs if run["verdict"] == case.expected)
        print(f"| {tool} | " + " | ".join(str(right[kind]) for kind in counts) + " |")
    print()


def targets(cases, scores):
    ours = scores[OURS]
    decided, least = len(ours.right), -(-len(cases) * SHARE[0] // SHARE[1])
    yield f"Decided in {SECONDS} s each", decided, f"at least {least}", decided >= least
    yield "Wrong verdicts", ours.wrong, "none", ours.wrong == 0
    proofs = [run["certificate"] for run in ours.runs if run["verdict"] == "proved"]
    replayed = sum(map(is_replayed, proofs))
    yield "Certificates replayed", replayed, len(proofs), replayed == len(proofs)
    if peers := [score.runs for tool, score in scores.items() if tool != OURS]:
        verdicts = ({run["verdict"] for run in runs} for runs in zip(*peers, strict=True))
        together = sum(case.expected in found for case, found in zip(cases, verdicts, strict=True))
        yield (
            "Decided, to the peers together",
            f"{decided} to {together}",
            "more",
            decided > together,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    shape = "a JSON list of objects with id, kind, statement, given (a list) and truth"
    parser.add_argument("file", type=Path, help=shape)
    parser.add_argument("--no-peers", action="store_true", help="leave out SymPy, z3 and cvc5")
    options = parser.parse_args()
    cases = cases_in(options.file)
    kinds = {row["id"]: row["kind"] for row in json.loads(options.file.read_text(encoding="utf-8"))}
    job = "statement_peers:job"
    peers = {} if options.no_peers else {tool: partial(by_peer, tool, job=job) for tool in PEERS}
    with version_in(ROOT) as ours:
        scores = scores_of("Sample", cases, {OURS: ours, **peers})
    by_kind(kinds, cases, scores)
    print(
        "icmsym was built with the sample of docs/benchmarks.md at hand; expect less on another.\n"
    )
    report([*targets(cases, scores)])


if __name__ == "__main__":
    main()
