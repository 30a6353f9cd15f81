"""For prover.py: one version of icmsym, which answers a statement on each line, in JSON.

It uses only what the first release has, and its only children are the prover's.
"""

import json
import resource
import sys
import time

from measure import PER_MEGABYTE

import icmsym


def cpu_seconds():
    whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    return sum(usage.ru_utime + usage.ru_stime for usage in map(resource.getrusage, whose))


def main():
    icmsym.prove("1 < 2")  # The caller's imports are not timed.
    print(json.dumps(icmsym.__file__), flush=True)
    for statement, given, seconds in map(json.loads, sys.stdin):
        start, cpu = time.perf_counter(), cpu_seconds()
        found = icmsym.prove(statement, given, time_limit=seconds)
        answer = {
            "verdict": found.verdict,
            "seconds": time.perf_counter() - start,
            "cpu": cpu_seconds() - cpu,
            "peak": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / PER_MEGABYTE,
            "certificate": found.certificate,
        }
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
