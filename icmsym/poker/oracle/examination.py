"""The stages of an audit: exact values, laws, invalid input, then shrinking."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from icmsym.base.progress import OnProgress

from .calculator import CRASH, HANG
from .findings import Failure
from .generation import INVALID
from .judge import AnswerJudge
from .laws import LAWS, Law
from .shrinking import shrink, size
from .tables import LARGE_FIELD, ORDINARY, PokerTable

LAW_BROKEN, ACCEPTED = "law broken", "not refused"

# Time lost to hangs and dead processes, in timeouts, after which a kind or the audit is given up.
_PATIENCE_PER_KIND, _PATIENCE = 0.9, 3
_CHANCES_TO_START = 2
_FULL_TABLE = 10
_CASES_PER_TABLE_OF_LAWS = 20


class Examination:
    def __init__(self, judge: AnswerJudge, report: OnProgress) -> None:
        self.judge, self.calculator, self.report = judge, judge.calculator, report
        self.cases = self.laws = 0
        self.groups: dict[tuple[str, str], list[Failure]] = defaultdict(list)
        self._lost: dict[str, float] = defaultdict(float)

    def _has_patience(self, kind: str) -> bool:
        """Large fields are few, and one that takes too long says nothing of the next."""
        timeout = self.calculator.timeout
        lost = sum(seconds for other, seconds in self._lost.items() if other != LARGE_FIELD)
        if lost and not self.calculator.has_answered and self.cases >= _CHANCES_TO_START:
            return False
        return lost < _PATIENCE * timeout and (
            kind == LARGE_FIELD or self._lost[kind] < _PATIENCE_PER_KIND * timeout
        )

    def _run(self, kind: str, check: Callable[[], Failure | None]) -> bool:
        if not self._has_patience(kind):
            return False
        lost = self.calculator.seconds_lost
        if failure := check():
            self.groups[failure.kind, failure.symptom].append(failure)
        self._lost[kind] += self.calculator.seconds_lost - lost
        return True

    def check_values(self, tables: Sequence[PokerTable]) -> None:
        """Large fields come last, when it is known whether the calculator answers at all."""
        for done, table in enumerate(sorted(tables, key=lambda table: table.kind == LARGE_FIELD)):
            self.report("Exact values", done, len(tables))
            self.cases += self._run(table.kind, partial(self._wrong_value, table))

    def check_laws(self, tables: Sequence[PokerTable]) -> None:
        chosen = [table for table in tables if table.kind == ORDINARY]
        chosen = chosen[: 1 + len(tables) // _CASES_PER_TABLE_OF_LAWS]
        for done, table in enumerate(chosen):
            self.report("Laws", done, len(chosen))
            for law in LAWS:
                if law.related(table) and self.calculator.has_answered:
                    self.laws += self._run(ORDINARY, partial(self._broken_law, law, table))

    def check_refusals(self) -> None:
        for reason, table in INVALID.items():
            if self.calculator.has_answered:
                self._run("invalid", partial(self._not_refused, reason, table))

    def _wrong_value(self, table: PokerTable, timeout: float | None = None) -> Failure | None:
        trial = self.judge.trial(table, timeout)
        return trial.failure() if trial.symptom else None

    def _broken_law(self, law: Law, table: PokerTable) -> Failure | None:
        """The failure shows the worst of the answers that the law compared."""
        trials, breach = law.check(table, self.judge)
        if breach:
            worst = max(trials, key=lambda trial: trial.error).failure()
            return replace(worst, kind=law.name, symptom=LAW_BROKEN, detail=breach)
        return next((trial.failure() for trial in trials if not trial.values), None)

    def _not_refused(self, reason: str, table: PokerTable) -> Failure | None:
        got, symptom, detail = self.calculator.ask(table)
        if got is None and symptom != HANG:
            return None
        detail = detail or "this input has no equities, and should raise an error"
        return Failure(reason, symptom or ACCEPTED, *table, None, got, detail)

    def findings(self, strict: bool) -> tuple[tuple[Failure, ...], tuple[Failure, ...]]:
        """Failures and warnings. Groups whose shrunk inputs are of one kind are merged."""
        failures: list[Failure] = []
        warnings: list[Failure] = []
        for done, group in enumerate(self.groups.values()):
            self.report("Shrinking", done, len(self.groups))
            (failures if strict else warnings).extend(filter(_is_lapse, group))
            if faults := [failure for failure in group if not _is_lapse(failure)]:
                failures.append(replace(self._shrunk(faults[0]), count=len(faults)))
        return _merged(failures), tuple(warnings)

    def _shrunk(self, failure: Failure) -> Failure:
        timeout = self.calculator.timeout
        if self.calculator.seconds_lost and not self.calculator.has_answered:
            return failure
        if failure.symptom == LAW_BROKEN:
            law = next(law for law in LAWS if law.name == failure.kind)
            return shrink(failure, partial(self._broken_law, law), timeout)
        if failure.symptom != HANG:
            return shrink(failure, self._wrong_value, timeout)
        # A short wait finds the way down, and the full one confirms where it ends.
        small = shrink(failure, partial(self._wrong_value, timeout=timeout / 20), timeout / 2)
        confirmed = small is not failure and self._wrong_value(small._table)
        return confirmed if confirmed and confirmed.symptom == HANG else failure


def _is_lapse(failure: Failure) -> bool:
    """Not a wrong answer to a valid question: no answer for a large field, or one for nonsense."""
    too_slow = failure.kind == LARGE_FIELD and failure.symptom == HANG
    refused = failure.symptom == CRASH and len(failure.stacks) > _FULL_TABLE
    return too_slow or refused or failure.expected is None


def _merged(failures: Iterable[Failure]) -> tuple[Failure, ...]:
    smallest: dict[tuple[str, str], Failure] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for failure in failures:
        key = failure.kind, failure.symptom
        counts[key] += failure.count
        smallest[key] = min(smallest.get(key, failure), failure, key=lambda f: size(f._table))
    return tuple(replace(failure, count=counts[key]) for key, failure in smallest.items())
