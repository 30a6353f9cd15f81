"""How many planted slips `proofread` finds: python benchmarks/slips.py COUNT FILE...

Each slip is one edit of the source of a display that is proved: a sign, an exponent, an index or
a constant. Each is printed with its verdict and its repair, to be compared by eye.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from icmsym.base.confined import Limits
from icmsym.proof.language.tex import scan_latex
from icmsym.proof.language.tex.pieces import Formula
from icmsym.proof.proofread.prose import speaks_of_positives
from icmsym.proof.proofread.reading import Reader, Task
from icmsym.proof.proofread.running import SECONDS, Pool, judged

KINDS = {
    "sign": r"(?<=[\w})\]] )[+-](?= )|(?<=[\w})\]])[+-](?=[\w\\(])",
    "exponent": r"(?<=\^)\d|(?<=\^\{)\d(?=\})",
    "index": r"(?<=_)\d|(?<=_\{)\d(?=\})|(?<=_\{[a-z] = )\d|(?<=_\{[a-z]=)\d",
    "constant": r"(?<![\^_\d.])(?<![\^_]\{)\d+(?![\d.])",
}
# So many proved displays lie between two slips of one copy.
APART = 3


class Slip(NamedTuple):
    number: int
    kind: str
    start: int
    old: str
    new: str


def slips_in(task: Task, text: str) -> Iterator[Slip]:
    display: Formula = task.displays[0]
    for kind, pattern in KINDS.items():
        for found in re.compile(pattern).finditer(text, display.at.offset, display.end):
            new = {"+": "-", "-": "+"}.get(found[0]) or str(int(found[0]) + 1)
            yield Slip(task.number, kind, found.start(), found[0], new)


def main(count: int, files: list[str]) -> None:
    chosen, totals = random.Random(1), Counter[str]()
    texts = {file: Path(file).read_text(encoding="utf-8") for file in files}
    pools, places = {}, []
    for file, text in texts.items():
        document = scan_latex(text, file)
        pool = Pool(Limits(SECONDS), takes_positives=speaks_of_positives(document.pieces))
        tasks, pools[file] = Reader(document).tasks, pool
        found = judged(tasks, pool.judge)
        print(file, dict(Counter(one.verdict for one in found)), flush=True)
        proved = (task for task, one in zip(tasks, found, strict=True) if one.verdict == "proved")
        for task, one in zip(tasks, found, strict=True):
            if one.verdict == "suspect":
                print(" ", task.displays[0].at.line, one.reason, one.repair)
        places += [(file, some) for task in proved if (some := [*slips_in(task, text)])]
    waiting: dict[str, list[Slip]] = {file: [] for file in files}
    for file, some in (chosen.sample(places, len(places)) * count)[:count]:
        kind = chosen.choice(sorted({slip.kind for slip in some}))
        waiting[file].append(chosen.choice([slip for slip in some if slip.kind == kind]))
    for file, slips in waiting.items():
        with pools[file] as pool:
            while slips:
                batch: list[Slip] = []
                for slip in list(slips):
                    if all(abs(slip.number - other.number) >= APART for other in batch):
                        batch.append(slips.pop(slips.index(slip)))
                text = texts[file]
                for _, _, start, old, new in sorted(batch, key=lambda slip: -slip.start):
                    text = text[:start] + new + text[start + len(old) :]
                tasks = Reader(scan_latex(text, file)).tasks
                found_now = pool.judge({slip.number: tasks[slip.number].claims for slip in batch})
                for slip in batch:
                    one, start = found_now[slip.number], slip.start
                    totals.update([one.verdict, *["repaired"] * bool(one.repair)])
                    place = f"{Path(file).name}:{tasks[slip.number].displays[0].at.line}"
                    before, after = texts[file][start - 14 : start], texts[file][start:][:12]
                    edit = f"{before}[{slip.old} -> {slip.new}]{after[len(slip.old) :]}"
                    print(place, " ".join(edit.split()), one.verdict, one.repair or "", sep=" | ")
    print(dict(totals))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
