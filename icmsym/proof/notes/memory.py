"""The cache of checked results. Whatever it holds is replayed by the kernel before it counts."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from icmsym.base.cache import cache_folder
from icmsym.base.errors import InputError
from icmsym.base.files import write_whole
from icmsym.proof.certificates.layout import MAX_BYTES
from icmsym.proof.certificates.points import point_as_json, point_from_json
from icmsym.proof.certificates.reader import read_document, read_tables
from icmsym.proof.certificates.replay import replay_steps
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import KernelError, Relation
from icmsym.proof.kernel.theorem import Supposition, Theorem, sides
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.plain import plain, plain_clauses
from icmsym.proof.tactics.context import OutOfEffort
from icmsym.readers.text import read_text

from . import library
from .ruling import Ruling
from .structure import Result


class Proved(NamedTuple):
    theorem: Theorem
    reason: str


class Memory:
    """The steps of one result. Its file is named after all that the result depends on."""

    def __init__(
        self, result: Result, theorem_of: Callable[[Result], Theorem], *, is_kept: bool
    ) -> None:
        self._result, self._theorem_of = result, theorem_of
        self._path = cache_folder() / "notes" / f"{_digest(result)}.json" if is_kept else None
        self.point: Point | None = None
        self._old: dict[Relation, list[Proved]] = {}
        self._steps: list[Proved] = []
        self._is_changed = False
        # A damaged file only means that the search is done again.
        with suppress(InputError, KernelError, OutOfEffort, LookupError, TypeError, ValueError):
            if self._path and self._path.is_file():
                self._load(read_text(self._path, MAX_BYTES))
            elif self._path and (kept := library.shipped_steps().get(self._path.name)):
                self._load(kept.decode())

    @property
    def is_replayed(self) -> bool:
        return self.point is not None and not self._is_changed

    def recall(
        self, goal: Relation, hypotheses: Collection[Relation], supposed: frozenset[Supposition]
    ) -> Proved | None:
        for step in self._old.get(goal, []):
            if (
                all(h in hypotheses for h in step.theorem.hypotheses)
                and step.theorem.suppositions <= supposed
            ):
                self._steps.append(step)
                return step
        self._is_changed = True
        return None

    def keep(self, step: Proved) -> Proved:
        self._steps.append(step)
        return step

    def close(self, ruling: Ruling, results: Mapping[Theorem, Result]) -> None:
        """`results` are those proved so far, whose steps need no copy here."""
        is_settled = ruling.verdict == (
            "refuted" if self._result.kind == "counterexample" else "proved"
        )
        if self._path is None or not is_settled or self.is_replayed:
            return
        writer = Writer(lambda theorem: self._name(results.get(theorem)))
        shown = [[writer.step(theorem), reason] for theorem, reason in self._steps]
        with suppress(OSError, InputError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(
                self._path, writer.text({"point": point_as_json(ruling.point), "shown": shown})
            )

    def _load(self, text: str) -> None:
        document = read_document(text, "the cache")
        theorems = replay_steps(read_tables(document)[1], self._cited)
        for number, reason in document["shown"]:
            self._old.setdefault(theorems[number].conclusion, []).append(
                Proved(theorems[number], str(reason))
            )
        point = point_from_json(document["point"], self._result.problem.variables)
        self.point = point if len(point) == len(self._result.problem.variables) else None

    def _name(self, other: Result | None) -> str | None:
        if other is None or other is self._result:
            return None
        return other.id if self._source(other.id or "") is other else None

    def _cited(self, name: str) -> Theorem | None:
        source = self._source(name)
        return self._theorem_of(source) if source else None

    def _source(self, name: str) -> Result | None:
        """Only what the result could cite, so that no file can make a circle."""
        own = (
            c.source for c in self._result.proof.all_citations() if c.source and c.source.id == name
        )
        return next(own, None) or library.before(self._result).get(name)


def _digest(result: Result) -> str:
    results = [result, *(c.source for c in result.proof.all_citations() if c.source)]
    steps = [s.relation for part in result.proof.parts() for s in (*part.facts, *part.chain)]
    relations = [r for each in results for r in (each.problem.statement, *each.problem.hypotheses)]
    heads = definitions_in(sides([*relations, *steps]))
    lines = [result.source, *map(plain, relations), *(c for h in heads for c in plain_clauses(h))]
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:32]
