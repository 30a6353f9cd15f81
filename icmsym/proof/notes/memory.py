"""What searches found, kept by goal between runs.

The kernel replays a kept proof and evaluates a kept point, so a damaged file costs only a search.
A kept failure can only ever say "unknown".
"""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from icmsym.base.cache import cache_folder
from icmsym.base.confined import Limits
from icmsym.base.errors import InputError
from icmsym.base.files import read_bytes, write_whole
from icmsym.proof.certificates.layout import MAX_BYTES
from icmsym.proof.certificates.reader import read_document, read_point, read_tables
from icmsym.proof.certificates.replay import replay_steps
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.kernel.evaluation import Argued, Point, holds
from icmsym.proof.kernel.terms import KernelError, Relation, Term, relate, variable
from icmsym.proof.kernel.theorem import Supposition, Theorem
from icmsym.proof.language.problem import variables_of
from icmsym.proof.shipped import shipped
from icmsym.proof.tactics.context import Context, Lemma, OutOfEffort

from . import library
from .refuting import refuted_at
from .ruling import Ruling
from .structure import Result

# One goal may be proved from different facts, so its file holds the latest few proofs.
_MOST_PROOFS, _BETWEEN_PROOFS = 4, "\f"
_DAMAGED = (
    InputError,
    KernelError,
    OutOfEffort,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


class Failure(NamedTuple):
    """A search without an answer. If a limit ended it, `stopped` says which."""

    key: str
    seconds: float
    megabytes: int
    reason: str
    tried: tuple[str, ...]
    advice: tuple[str, ...]
    stopped: str = ""

    def keep(self) -> None:
        _write("failures", self.key, json.dumps(self))


class StoppedBefore(Exception):
    """A limit ended this search in an earlier run, when no more than `known` was known."""

    def __init__(self, known: Ruling, stopped: str) -> None:
        super().__init__(f"{stopped} in an earlier run; a higher limit searches again")
        self.known = known


class Recall(NamedTuple):
    """Failures are kept only with the `limits` of their search.

    A limit ends the process, so `at_risk` hears beforehand of the failure that is then to be kept.
    """

    limits: Limits | None = None
    at_risk: Callable[[Failure], None] = lambda _: None


class Memory:
    """For one result. `proved` has the results so far, whose steps need no copy here."""

    def __init__(
        self,
        result: Result,
        theorem_of: Callable[[Result], Theorem],
        proved: Mapping[Theorem, Result],
        recall: Recall | None,
    ) -> None:
        self._result, self._theorem_of, self._proved = result, theorem_of, proved
        self._is_on, (self._limits, self._at_risk) = recall is not None, recall or Recall()
        self._began = monotonic()
        self._open_search: str | None = None
        self.has_searched = False

    def proof(
        self, context: Context, goal: Relation, supposed: frozenset[Supposition]
    ) -> Ruling | None:
        """Only if the facts that it used are still at hand, as a fresh search would need them."""
        if not self._is_on:
            return None
        facts = {_fact_name(fact): fact for fact in context.theorems}
        for text in _kept(_step_key(context, goal)):
            with suppress(*_DAMAGED):
                document = read_document(text, "the cache")
                theorems = replay_steps(
                    read_tables(document)[1], lambda name: facts.get(name) or self._cited(name)
                )
                theorem = theorems[document["step"]]
                is_at_hand = theorem.hypotheses <= context.hypotheses.keys()
                if theorem.conclusion == goal and is_at_hand and theorem.suppositions <= supposed:
                    return Ruling("proved", str(document["reason"]), theorem=theorem)
        return None

    def keep_proof(self, context: Context, goal: Relation, theorem: Theorem, reason: str) -> None:
        if self._is_on:
            facts = {fact: _fact_name(fact) for fact in context.theorems}
            writer = Writer(lambda step: facts.get(step) or self._name(self._proved.get(step)))
            text = writer.text({"step": writer.step(theorem), "reason": reason})
            key = _step_key(context, goal)
            _write("notes", key, _BETWEEN_PROOFS.join([text, *_kept(key)][:_MOST_PROOFS]))

    def point(self) -> Point | None:
        """One that satisfies the result's hypotheses."""
        problem = self._result.problem
        for text in _kept(self._point_key()) if self._is_on else ():
            with suppress(*_DAMAGED):
                point = self._point_in(text, problem.variables)[0]
                is_whole = len(point) == len(problem.variables)
                if is_whole and all(holds(h, point) for h in problem.hypotheses):
                    return point
        return None

    def keep_point(self, point: Point) -> None:
        if self._is_on:
            _write("notes", self._point_key(), self._point_text(point))

    def searched(
        self, method: str, known: Ruling, search: Callable[[], Ruling], at: Context | None = None
    ) -> Ruling:
        """What the search gives for the goal of `known`, unless it refuted it or failed before."""
        goal, given = known.goal, known.given
        if not self._is_on or goal is None:
            self.has_searched = True
            return search()
        witness_key = _key("witness", *map(_digest, [goal, *given]))
        for text in _kept(witness_key):
            with suppress(*_DAMAGED):
                point, reason = self._point_in(text, variables_of([goal, *given]))
                return replace(refuted_at(point, given, goal), reason=reason)
        key = None
        if self._limits:
            key = _key(method, witness_key, *self._hints(at), _age_of_the_prover())
        if key and (failure := self._failure(key)):
            known = replace(
                known, reason=failure.reason, tried=failure.tried, advice=failure.advice
            )
            if failure.stopped:
                raise StoppedBefore(known, failure.stopped)
            return known
        # A search that has less than half the time will have more when the earlier ones are kept.
        is_early = self._limits and monotonic() - self._began < self._limits.seconds / 2
        self.has_searched, self._open_search = True, key if is_early else None
        self.hear(known)
        ruling = search()
        if ruling.verdict == "refuted":
            _write("notes", witness_key, self._point_text(ruling.point, ruling.reason))
        elif ruling.verdict == "unknown" and key and self._limits:
            _failure_of(ruling, key, self._limits).keep()
        return ruling

    def hear(self, known: Ruling) -> None:
        """Of what is known so far in the search that is under way."""
        if self._open_search and self._limits:
            self._at_risk(_failure_of(known, self._open_search, self._limits))

    def _failure(self, key: str) -> Failure | None:
        with suppress(*_DAMAGED):
            _, seconds, megabytes, reason, tried, advice, stopped = json.loads(
                _read("failures", key)
            )
            limits = self._limits
            if limits and limits.seconds <= seconds and limits.megabytes <= megabytes:
                tried, advice = tuple(map(str, tried)), tuple(map(str, advice))
                return Failure(key, seconds, megabytes, str(reason), tried, advice, str(stopped))
        return None

    def _hints(self, context: Context | None) -> list[str]:
        """All that a search may use beside its hypotheses and the library."""
        if context is None:
            return []
        cited = {citation.source for citation in self._result.proof.all_citations()}
        unasked = [source.problem for source in self._result.sources if source not in cited]
        relations = [r for problem in unasked for r in (problem.statement, *problem.hypotheses)]
        facts = map(_fact_name, context.theorems)
        relations += (relate(variable(n), "=", v) for n, v in context.attempt.witnesses.items())
        return [*map(_lemma_key, context.lemmas), *facts, *map(_digest, relations)]

    def _point_text(self, point: Point, reason: str = "") -> str:
        writer = Writer(lambda step: self._name(self._proved.get(step)))
        return writer.text({**writer.point(point), "reason": reason})

    def _point_in(self, text: str, names: Sequence[Term]) -> tuple[Point, str]:
        document = read_document(text, "the cache")
        terms, steps = read_tables(document)
        point, argued = read_point(document, names, terms, len(steps))
        theorems = replay_steps(steps, self._cited)
        return Argued(point, (theorems[step] for step in argued)), str(document["reason"])

    def _point_key(self) -> str:
        problem = self._result.problem
        names = (f"{name.op} {name.name}" for name in problem.variables)
        return _key("point", *map(_digest, problem.hypotheses), *names)

    def _name(self, other: Result | None) -> str | None:
        return other.id if other and self._source(other.id or "") is other else None

    def _cited(self, name: str) -> Theorem | None:
        source = self._source(name)
        return self._theorem_of(source) if source else None

    def _source(self, name: str) -> Result | None:
        """Only what the result could cite, so that no file can make a circle."""
        own = (source for source in self._result.sources if source.id == name)
        return next(own, None) or library.earlier(self._result, name)


def _failure_of(ruling: Ruling, key: str, limits: Limits) -> Failure:
    return Failure(
        key, limits.seconds, limits.megabytes, ruling.reason, ruling.tried, ruling.advice
    )


def _step_key(context: Context, goal: Relation) -> str:
    relations = map(_digest, [goal, *context.hypotheses])
    return _key("step", *relations, *map(_lemma_key, context.lemmas))


def _lemma_key(lemma: Lemma) -> str:
    values = (Relation(name, "=", value) for name, value in lemma.values)
    return _key(lemma.name, *map(_digest, [lemma.conclusion, *lemma.hypotheses, *values]))


def _fact_name(fact: Theorem) -> str:
    return f"the fact {_digest(fact.conclusion)}"


@lru_cache(maxsize=256)
def _digest(relation: Relation) -> str:
    """Of its terms and all the definitions in them."""
    writer = Writer()
    left, op, right = relation
    return _key(writer.text({"of": [writer.term(left), op, writer.term(right)]}))


def _key(*parts: str) -> str:
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]


@cache
def _age_of_the_prover() -> str:
    """A new prover or library may find what the old one did not."""
    files = [
        *Path(__file__).parents[1].rglob("*.py"),
        *shipped("library.md").parent.glob("*.md"),
    ]
    return str(max(file.stat().st_mtime_ns for file in files))


def _kept(key: str) -> list[str]:
    """The user's own entries, then those that come with the package."""
    files = _read("notes", key), *library.shipped_steps(key)
    return [*dict.fromkeys(text for file in files if file for text in file.split(_BETWEEN_PROOFS))]


def _read(folder: str, key: str) -> str:
    with suppress(InputError):
        return read_bytes(cache_folder() / folder / key, MAX_BYTES).decode(errors="replace")
    return ""


def _write(folder: str, key: str, text: str) -> None:
    with suppress(OSError, InputError):
        (cache_folder() / folder).mkdir(parents=True, exist_ok=True)
        write_whole(cache_folder() / folder / key, text)
