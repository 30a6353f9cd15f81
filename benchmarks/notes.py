"""`icmsym check` on 500 simple results against 50, each from an empty cache."""

import json
import tempfile
from pathlib import Path

from measure import empty_cache, report, whole_process

RESULTS = """
```icmsym
define odds{n}(pot, bet) = bet/(pot + {n}*bet)

lemma below-{n}
given pot > 0, bet > 0
show odds{n}(pot, bet) < 1/{n}

corollary
given a > 0
show odds{n}(a, 2*a) < 1
by below-{n}

example
show icm([{n}, 2, 3], [1, 1]) < 1

lemma
given x > {n}
show (x + 1)^2 > x^2 + {n}
proof
  (x + 1)^2
  = x^2 + 2*x + 1
  > x^2 + {n}

counterexample
given x > 0
show x^2 > {n}*x
```
"""
# The work is done in a child, so its time and memory are added to the parent's.
CHECK = """
import icmsym, json, resource, sys
if not icmsym.check(sys.argv[1]):
    sys.exit(1)
both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
megabytes = sum(u.ru_maxrss for u in both) / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([sum(u.ru_utime + u.ru_stime for u in both), megabytes]))
"""


def measured(results):
    with tempfile.TemporaryDirectory() as folder, empty_cache():
        note = Path(folder, "note.md")
        note.write_text("".join(RESULTS.format(n=n + 2) for n in range(results // 5)))
        return json.loads(whole_process("-c", CHECK, str(note)).output)


if __name__ == "__main__":
    figures = zip(
        ("Processor time", "Memory"), ("s", "MB"), measured(50), measured(500), strict=True
    )
    report(
        [
            (
                f"{what}, 500 results over 50",
                f"{many:.1f} {unit} / {few:.1f} {unit} = {many / few:.1f}",
                "at most 12",
                many <= 12 * few,
            )
            for what, unit, few, many in figures
        ]
    )
