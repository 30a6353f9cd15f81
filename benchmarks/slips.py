"""How many planted slips `proofread` finds: python benchmarks/slips.py COUNT SEED FILE...

Each slip is one edit of the source of a display that is proved: a sign, an exponent, an index or
a constant. Each is printed with its verdict. Read those that are still proved.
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
from icmsym.proof.proofread.report import Judgement
from icmsym.proof.proofread.running import SECONDS, Pool, judged
from icmsym.proof.proofread.trees import shown

KINDS = {
    "sign": r"(?<=[\w})\]] )[+-](?= )|(?<=[\w})\]])[+-](?=[\w\\(])",
    "exponent": r"(?<=\^)\d|(?<=\^\{)\d(?=\})",
    "index": r"(?<=_)\d|(?<=_\{)\d(?=\})|(?<=_\{[a-z] = )\d|(?<=_\{[a-z]=)\d",
    "constant": r"(?<![\^_\d.])(?<![\^_]\{)\d+(?![\d.])",
}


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


def drawn(places: list[tuple[str, list[Slip]]], count: int, seed: int) -> list[tuple[str, Slip]]:
    """No display gets a second slip before all have one, and each kind is as likely."""
    chosen, found = random.Random(seed), []
    for file, some in (chosen.sample(places, len(places)) * count)[:count]:
        kind = chosen.choice(sorted({slip.kind for slip in some}))
        found.append((file, chosen.choice([slip for slip in some if slip.kind == kind])))
    return found


def planted(
    file: str, text: str, tasks: list[Task], slips: list[Slip]
) -> Iterator[tuple[Slip, Task]]:
    """Slips share a copy unless one display bears on the other."""

    def hears(one: Slip, other: Slip) -> bool:
        heard = {fact.display for claim in tasks[one.number].claims for fact in claim.facts}
        return other.number in heard | {one.number}

    waiting = list(slips)
    while waiting:
        batch: list[Slip] = []
        for slip in list(waiting):
            if not any(hears(slip, other) or hears(other, slip) for other in batch):
                batch.append(waiting.pop(waiting.index(slip)))
        copy = text
        for _, _, start, old, new in sorted(batch, key=lambda slip: -slip.start):
            copy = copy[:start] + new + copy[start + len(old) :]
        read = Reader(scan_latex(copy, file)).tasks
        yield from ((slip, read[slip.number]) for slip in batch)


def is_undone(repair: str, slipped: Task, original: Task) -> bool:
    """Whether the repair gives the author's display back, but for brackets."""

    def bare(text: str) -> str:
        return re.sub(r"^\.\.\. | \.\.\.$|[()\s]", "", text)

    new, old = map(bare, repair.split(" in place of "))
    text, wanted = (bare(";".join(shown(c.tree) for c in t.claims)) for t in (slipped, original))
    starts = [n for n in range(len(text)) if text.startswith(old, n)]
    mended = [text[:n] + new + text[n + len(old) :] for n in starts]
    return wanted in [*mended, text.replace(old, new)]


def described(slip: Slip, text: str) -> str:
    before, after = text[slip.start - 14 : slip.start], text[slip.start + len(slip.old) :][:12]
    return " ".join(f"{before}[{slip.old} -> {slip.new}]{after}".split())


def main(count: int, seed: int, files: list[str]) -> None:
    texts = {file: Path(file).read_text(encoding="utf-8") for file in files}
    read, places, totals = {}, [], Counter[str]()
    for file, text in texts.items():
        document = scan_latex(text, file)
        tasks, takes_positives = Reader(document).tasks, speaks_of_positives(document.pieces)
        with Pool(Limits(SECONDS), takes_positives=takes_positives) as pool:
            found = judged(tasks, pool.judge)
        read[file] = tasks, takes_positives
        print(file, dict(Counter(one.verdict for one in found)), flush=True)
        for task, one in zip(tasks, found, strict=True):
            if one.verdict == "suspect":
                print(" ", task.displays[0].at.line, one.reason, one.repair)
            if one.verdict == "proved" and (some := [*slips_in(task, text)]):
                places.append((file, some))
    slips = drawn(places, count, seed)
    for file, (tasks, takes_positives) in read.items():
        copies = [*planted(file, texts[file], tasks, [s for f, s in slips if f == file])]
        with Pool(Limits(SECONDS), takes_positives=takes_positives) as pool:
            verdicts = pool.judge({n: task.claims for n, (_, task) in enumerate(copies)})
        for n, (slip, task) in enumerate(copies):
            one = Judgement(*task.settled) if task.settled else verdicts[n]
            is_right = bool(one.repair and is_undone(one.repair, task, tasks[slip.number]))
            totals.update([one.verdict, *["undone"] * is_right])
            place = f"{Path(file).name}:{task.displays[0].at.line}"
            outcome = f"{one.verdict}{', undone' * is_right}"
            print(place, described(slip, texts[file]), outcome, one.repair or one.reason, sep=" | ")
    print(dict(totals))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
