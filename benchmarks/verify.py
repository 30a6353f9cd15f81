"""`icmsym verify` against plain SymPy on Lemma 1 at k = 6, each as a whole process.

A first run searches for the steps of the proofs, and later ones replay them. Both are reported.
"""

import os
import tempfile
from pathlib import Path

from measure import report, whole_process

PROOFS = Path(__file__).parents[1] / "proofs"
# The plain script checks the lemma by expand(numer(together(e))). Only that call is timed.
BASELINE = f"""
import sys, time
sys.path.insert(0, {str(PROOFS)!r})
from lemma_1 import lemma_holds
start = time.perf_counter()
if not lemma_holds(6):
    sys.exit(1)
print(time.perf_counter() - start)
"""


def runs(*arguments):
    """The first run from an empty cache, and the best of three later ones."""
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ICMSYM_CACHE"] = cache
        first, *later = (whole_process("-m", "icmsym", "verify", *arguments) for _ in range(4))
    return {"a first run": first, "later runs": min(later)}


if __name__ == "__main__":
    sympy = min(float(whole_process("-B", "-c", BASELINE).output) for _ in range(3))
    print(f"Plain SymPy, Lemma 1 at k = 6: {sympy:.2f} s\n")
    report(
        [
            (
                f"`{' '.join(['verify', *arguments])}`, {which}",
                f"{run.seconds:.2f} s, {run.seconds / sympy:.2f} of the baseline, "
                f"{run.megabytes:.0f} MB",
                f"at most {most}, under 1 GB",
                run.seconds <= most * sympy and run.megabytes < 1000,
            )
            for arguments, most in ((["lemma-1", "--max-k", "9"], 1), ([], 2))
            for which, run in runs(*arguments).items()
        ]
    )
