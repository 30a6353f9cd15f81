"""The stages of an audit: exact values, laws, invalid input, then shrinking."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from icmsym.base.exact import magnitude, parse_fraction
from icmsym.base.progress import OnProgress

from .calculator import HANG, REFUSED
from .findings import Failure
from .generation import EVERY_SIZE, INVALID, asking
from .judge import WRONG_VALUE, AnswerJudge, Trial
from .laws import LAWS, Law
from .rounding import roundings_of
from .shrinking import shrink, size
from .tables import LARGE_FIELD, ORDINARY, PokerTable

LAW_BROKEN, ACCEPTED, ROUNDED = "law broken", "not refused", "past the tolerance"

# Time lost to hangs and dead processes, in timeouts, after which a kind or the audit is given up.
_PATIENCE_PER_KIND, _PATIENCE = 0.9, 3
_CHANCES_TO_START = 2
# An error of this share of the pool is not shrunk into a smaller one, and is reported first.
_LARGE = Fraction(1, 100)
_CASES_PER_TABLE_OF_LAWS = 20


class Examination:
    def __init__(self, judge: AnswerJudge, report: OnProgress) -> None:
        self.judge, self.calculator, self.report = judge, judge.calculator, report
        self.cases = self.laws = 0
        self._failures: list[Failure] = []
        self._rounded: list[Failure] = []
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
            self._failures.append(failure)
        self._lost[kind] += self.calculator.seconds_lost - lost
        return True

    def check_values(self, tables: Sequence[PokerTable]) -> None:
        """Large fields come last, when it is known whether the calculator answers at all."""
        trials: list[Trial] = []

        def check(table: PokerTable) -> Failure | None:
            trials.append(trial := self.judge.trial(table))
            return trial.failure() if trial.symptom else None

        sizes = asking(tables[0].quantity, EVERY_SIZE)
        work = [(table, True) for table in tables] + [(table, False) for table in sizes]
        work.sort(key=lambda item: item[0].kind == LARGE_FIELD)
        for done, (table, is_case) in enumerate(work):
            self.report("Exact values", done, len(work))
            if self._run(table.kind, partial(check, table)) and is_case:
                self.cases += 1
        self._set_rounding_apart(trials)

    def _set_rounding_apart(self, trials: Sequence[Trial]) -> None:
        """If rounding explains wrong values, they are one finding, and it is allowed from now."""
        wrong = [trial for trial in trials if trial.symptom == WRONG_VALUE]
        values = [x for trial in trials if trial.table.kind == ORDINARY for x in trial.values]
        rules = roundings_of(values) if wrong and len(set(values)) > 1 else []
        judges = [self.judge, *(replace(self.judge, rounding=rule) for rule in rules)]
        judge = max(judges, key=lambda judge: sum(map(judge.accepts, wrong)))
        rounded = [trial for trial in wrong if judge.accepts(trial)]
        # A calculator that is far off may give short numbers too, and come close by chance.
        ordinary = [judge.accepts(trial) for trial in wrong if trial.table.kind == ORDINARY]
        if 2 * sum(ordinary) <= len(ordinary):
            return
        self.judge, explained = judge, {trial.table for trial in rounded}
        self._failures = [
            failure
            for failure in self._failures
            if not (failure.symptom == WRONG_VALUE and failure._table in explained)
        ]
        worst = max(trial.error / trial.table.scale for trial in rounded)
        detail = (
            f"the answers are rounded to {judge.rounding}; "
            f"a tolerance of 1e{magnitude(worst) + 1} allows for that in these cases"
        )
        shown = min(rounded, key=lambda trial: (len(trial.table.traits), size(trial.table)))
        self._rounded = [
            replace(
                shown.failure(), kind="rounding", symptom=ROUNDED, detail=detail, count=len(rounded)
            )
        ]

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

    def _far_off(self, table: PokerTable) -> Failure | None:
        failure = self._wrong_value(table)
        return None if failure and _is_slight(failure) else failure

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
        return Failure(reason, symptom or ACCEPTED, table.stacks, table.prizes, None, got, detail)

    def findings(self, strict: bool) -> tuple[tuple[Failure, ...], tuple[Failure, ...]]:
        """Failures and warnings. Groups whose shrunk inputs are of one kind are merged."""
        failures: list[Failure] = []
        warnings: list[Failure] = []
        groups: dict[tuple[str, str, bool], list[Failure]] = defaultdict(list)
        for failure in self._failures:
            groups[failure.kind, failure.symptom, _is_slight(failure)].append(failure)
        for done, group in enumerate(groups.values()):
            self.report("Shrinking", done, len(groups))
            (failures if strict else warnings).extend(filter(_is_lapse, group))
            if faults := [failure for failure in group if not _is_lapse(failure)]:
                failures.append(replace(self._shrunk(faults[0]), count=len(faults)))
        return (*sorted(_merged(failures), key=_is_slight), *self._rounded), tuple(warnings)

    def _shrunk(self, failure: Failure) -> Failure:
        timeout = self.calculator.timeout
        if self.calculator.seconds_lost and not self.calculator.has_answered:
            return failure
        if failure.symptom == LAW_BROKEN:
            law = next(law for law in LAWS if law.name == failure.kind)
            return shrink(failure, partial(self._broken_law, law), timeout)
        if failure.symptom == WRONG_VALUE and not _is_slight(failure):
            return shrink(failure, self._far_off, timeout)
        if failure.symptom != HANG:
            return shrink(failure, self._wrong_value, timeout)
        # A short wait finds the way down, and the full one confirms where it ends.
        small = shrink(failure, partial(self._wrong_value, timeout=timeout / 20), timeout / 2)
        confirmed = small is not failure and self._wrong_value(small._table)
        return confirmed if confirmed and confirmed.symptom == HANG else failure


def _is_lapse(failure: Failure) -> bool:
    """Not a wrong answer to a valid question: no answer for a large field, or one for nonsense."""
    if failure.symptom == HANG and failure.kind == LARGE_FIELD:
        return failure._table not in asking(failure.quantity, EVERY_SIZE)
    return failure.symptom == REFUSED or failure.expected is None


def _is_slight(failure: Failure) -> bool:
    """A broken law follows from wrong values, so it is never the first thing to mend."""
    if failure.symptom != WRONG_VALUE:
        return failure.symptom == LAW_BROKEN
    pairs = zip(failure.got or (), failure.expected or (), strict=True)
    limit = _LARGE * failure._table.scale
    return all(abs(parse_fraction(got) - exact) < limit for got, exact in pairs)


def _merged(failures: Iterable[Failure]) -> tuple[Failure, ...]:
    smallest: dict[tuple[str, str], Failure] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for failure in failures:
        key = failure.kind, failure.symptom
        counts[key] += failure.count
        smallest[key] = min(
            smallest.get(key, failure), failure, key=lambda f: (_is_slight(f), size(f._table))
        )
    return tuple(replace(failure, count=counts[key]) for key, failure in smallest.items())
