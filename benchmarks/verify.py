"""`icmsym verify` against plain SymPy on Lemma 1 at k = 6, each as a whole process."""

from pathlib import Path

from measure import empty_cache, report, whole_process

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


def first_run(*arguments):
    with empty_cache():
        return whole_process("-m", "icmsym", "verify", *arguments)


def fastest(*arguments):
    return min(first_run(*arguments) for _ in range(3))


if __name__ == "__main__":
    sympy = min(float(whole_process("-B", "-c", BASELINE).output) for _ in range(3))
    lemma, everything = fastest("lemma-1", "--max-k", "9"), fastest()
    print(f"Plain SymPy, Lemma 1 at k = 6: {sympy:.2f} s\n")
    report(
        [
            (
                "`verify lemma-1 --max-k 9`",
                f"{lemma.seconds:.2f} s, {lemma.seconds / sympy:.2f} of the baseline",
                "under 1",
                lemma.seconds < sympy,
            ),
            (
                "`verify`",
                f"{everything.seconds:.2f} s, {everything.seconds / sympy:.2f} of the baseline, "
                f"{everything.megabytes:.0f} MB",
                "at most 2, under 1 GB",
                everything.seconds <= 2 * sympy and everything.megabytes < 1000,
            ),
        ]
    )
