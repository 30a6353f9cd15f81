"""`icmsym proofread FILE` against `icmsym verify`, and 1,000 displays against 100."""

import json
import sys
import tempfile
from pathlib import Path

from measure import empty_cache, report, whole_process

SECTION = r"""
\section{A bet into a pot of N}
Let $b > 0$, and write $r = b/(N + 2b)$. Then
\[ 1 - r = \frac{N + b}{N + 2b}. \]
Define the gain by \[ G(b) = r\,(N + b). \]
It rises, since \[ \frac{dr}{db} = \frac{N}{(N + 2b)^2} > 0. \]
Hence \[ (b + N)^2 - b^2 = N\,(N + 3b). \]
"""
# The work is done in children. Each is counted as if it were as large as the largest.
MEASURE = """
import icmsym, json, loky, resource, sys
print(repr(getattr(icmsym, sys.argv[1])(*sys.argv[2:])).splitlines()[-1], file=sys.stderr)
own, others = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
memory = own.ru_maxrss + loky.cpu_count() * others.ru_maxrss
seconds = sum(usage.ru_utime + usage.ru_stime for usage in (own, others))
print(json.dumps([seconds, memory / (2**20 if sys.platform == "darwin" else 2**10)]))
"""


def measured(*arguments):
    with empty_cache():
        return json.loads(whole_process("-c", MEASURE, *arguments).output)


def seconds_for(displays):
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder, "paper.tex")
        paper.write_text("".join(SECTION.replace("N", str(n + 2)) for n in range(displays // 4)))
        return measured("proofread", str(paper))[0]


def ratio(work, ours, peer, most):
    shown = f"{ours:.1f} s / {peer:.1f} s = {ours / peer:.1f}"
    return work, shown, f"at most {most}", ours <= most * peer


if __name__ == "__main__":
    seconds, megabytes = measured("proofread", sys.argv[1])
    report(
        [
            ratio("The document, over `verify`", seconds, measured("verify")[0], 20),
            ("Its memory", f"{megabytes:.0f} MB", "under 1,000", megabytes < 1000),
            ratio("1,000 displays over 100", seconds_for(1000), seconds_for(100), 12),
        ]
    )
