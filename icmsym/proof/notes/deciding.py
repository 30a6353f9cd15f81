"""One statement under its hypotheses: which search gets it, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from icmsym.proof.derived.connectives import FALSE
from icmsym.proof.kernel.evaluation import Argued, Point
from icmsym.proof.kernel.terms import KernelError, Relation
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.signs.domain import BUDGETS, FIRST_BUDGET
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics import examples, search
from icmsym.proof.tactics.arguing import argued, argued_point, completed, plain_witness
from icmsym.proof.tactics.arithmetic import is_plain, tables_in, within_budget
from icmsym.proof.tactics.atoms import is_wider
from icmsym.proof.tactics.context import Attempt, Context, Lemma, OutOfEffort
from icmsym.proof.tactics.steps import gap_of

from . import advice
from .real_arithmetic import RealArithmetic
from .refuting import refuted_at
from .ruling import NOTHING_FOUND, Ruling

EFFORT, _GLANCE = 4_000, 600
# Beyond these, the library is tried before a table is expanded.
_FEW_PLAYERS = 4


def unsettled(context: Context, goal: Relation) -> Ruling:
    """What is known of a goal before any search."""
    at_hand = advice.at_hand(context)
    return Ruling("unknown", NOTHING_FOUND, goal=goal, given=context.given, advice=at_hand)


class _Plan(NamedTuple):
    """A method, and those of the author's facts and citations that it may use."""

    method: Callable[[Context, Relation], Theorem]
    facts: Sequence[Theorem]
    lemmas: Sequence[Lemma]
    name: str
    most_effort: int = EFFORT
    is_long: bool = False


class Portfolio:
    """All methods, for the statements of one result. `laws` may be tried uncited."""

    def __init__(
        self,
        attempt: Attempt,
        laws: Callable[[], Sequence[Lemma]],
        report: Callable[[str | Ruling], None],
    ) -> None:
        """`report` hears of each method, and before a long search of the ruling if it fails."""
        self._attempt, self._laws, self._report = attempt, laws, report
        self._by_hypotheses: dict[tuple[Relation, ...], RealArithmetic] = {}
        self._tried: dict[str, None] = {}

    def trying(self, method: str) -> None:
        if method not in self._tried:
            self._tried[method] = None
            self._report(method)

    def rule(
        self,
        context: Context,
        goal: Relation,
        *,
        doubting: bool = False,
        before_long_search: Callable[[], None] = lambda: None,
    ) -> Ruling:
        """With `doubting`, a witness is looked for first. Raises as `RealArithmetic` does."""
        self._tried = {}
        return self._with_methods(self._rule(context, goal, doubting, before_long_search))

    def _with_methods(self, ruling: Ruling) -> Ruling:
        return replace(ruling, tried=tuple(self._tried))

    def _rule(
        self,
        context: Context,
        goal: Relation,
        doubting: bool,
        before_long_search: Callable[[], None],
    ) -> Ruling:
        given = context.given
        is_simple = is_plain([goal, *context.hypotheses])
        is_bare = not context.lemmas and not context.theorems
        players = max((len(table.args[0].args) for table in tables_in([goal])), default=0)
        ruling = None
        # No law is about a derivative.
        is_expanded_first = players <= _FEW_PLAYERS or "diff" in (goal.left - goal.right).operations
        if is_simple and is_bare and is_expanded_first:
            ruling = self._arithmetic(given).decide(
                goal, partial(self._report_stuck, context, goal)
            )
            if ruling.verdict != "unknown":
                return ruling
        elif doubting and (ruling := self.refutation(given, goal, thoroughly=False)):
            return ruling
        if "apply" in (goal.left - goal.right).operations and (point := plain_witness(given, goal)):
            return refuted_at(point, given, goal)
        has_table = any(not side.operations.isdisjoint(TABLES) for side in sides([goal]))
        laws = self._laws() if has_table and (goal.left - goal.right).free else ()
        schedule = _Schedule(context, goal, laws, self.trying)
        if proved := schedule.first_round():
            return proved
        stuck = self._stuck(context, goal, laws, ruling.reason if ruling else schedule.why)
        if stuck.verdict == "refuted":
            return stuck
        self._report(stuck)
        before_long_search()
        if proved := schedule.long_plans():
            return proved
        # The samples say little where the hypotheses or the goal are hard to work out.
        is_unsampled = is_wider(*sides([*given, goal])) or not any(examples.samples(given, goal))
        if is_unsampled and (refuted := self.refutation(given, goal, thoroughly=True)):
            return refuted
        if proved := schedule.later_rounds():
            return proved
        if not is_unsampled and (refuted := self.refutation(given, goal, thoroughly=True)):
            return refuted
        if is_simple and ruling is None:
            ruling = self._arithmetic(given).decide(goal)
            if ruling.verdict != "unknown":
                return ruling
            stuck = replace(stuck, reason=ruling.reason) if is_bare else stuck
        return stuck

    def briefly(
        self, given: tuple[Relation, ...], goal: Relation, cited: Sequence[Lemma] = ()
    ) -> Theorem | None:
        """A proof, if the prover of inequalities or the first round of plans finds one."""
        if is_plain([goal, *given]):
            return self._arithmetic(given).decide(goal).theorem
        has_table = any(not side.operations.isdisjoint(TABLES) for side in sides([goal]))
        laws = self._laws() if has_table else ()
        context = Context(self._attempt, given, lemmas=cited)
        proved = _Schedule(context, goal, laws, self.trying).first_round()
        return proved.theorem if proved else None

    def _report_stuck(self, context: Context, goal: Relation) -> None:
        if (stuck := self._stuck(context, goal, (), NOTHING_FOUND)).verdict == "unknown":
            self._report(stuck)

    def _stuck(
        self, context: Context, goal: Relation, laws: Sequence[Lemma], reason: str
    ) -> Ruling:
        """Unknown, with what may help the author; or refuted, if a sample is a witness."""
        self.trying("short lists and simple points")
        given = context.given
        samples = list(examples.samples(given, goal))
        for point, is_true in samples:
            if not is_true:
                simplest = self.refutation(given, goal, thoroughly=False)
                return simplest or refuted_at(point, given, goal)
        context.attempt.restart(EFFORT, FIRST_BUDGET)
        lines = advice.on_goal(context, goal, laws, len(samples))
        return self._with_methods(Ruling("unknown", reason, goal=goal, given=given, advice=lines))

    def refutation(
        self, given: Sequence[Relation], goal: Relation, *, thoroughly: bool
    ) -> Ruling | None:
        self.trying("short lists and simple points")
        point = examples.witness(given, goal, thoroughly=thoroughly)
        if point is None:
            point = self._suspected(given, goal, thoroughly=thoroughly)
        if point is None and thoroughly and is_wider(*sides([*given, goal])):
            self.trying("a proof that it fails at a point")
            point = argued_point(given, goal, self.argument, is_broken=True)
        elif point is None and "series" in gap_of(goal).operations and given:
            # The search by cases is long, and a series most often fails on a border.
            point = argued_point(given, goal, self.argument, is_broken=True, most=1)
        return None if point is None else self._with_methods(refuted_at(point, given, goal))

    def _suspected(
        self, given: Sequence[Relation], broken: Relation, *, thoroughly: bool
    ) -> Argued | None:
        for theory in Context(self._attempt, given).theories_of(broken.left, broken.right):
            for point in islice(theory.suspects(given, broken, thoroughly=thoroughly), 3):
                if (found := argued(point, given, broken, self.argument)) is not None:
                    return found
        return None

    def argument(self, goal: Relation) -> Theorem | None:
        """A proof of what is said of one point."""
        self._attempt.restart(EFFORT, FIRST_BUDGET)
        with suppress(NotShown, OutOfEffort, KernelError, RecursionError):
            return search.prove(Context(self._attempt), goal)
        return None

    def point_of(
        self, given: Sequence[Relation], about: Relation, chosen: Point | None = None
    ) -> Point | None:
        """Raises InputError if the hypotheses are seen to contradict each other."""
        self.trying("finding a point of the domain")
        if chosen:
            return completed(chosen, given, about, self.argument)
        if (point := examples.example(given, about)) is not None:
            return point
        if (point := self._suspected(given, FALSE, thoroughly=False)) is not None:
            others = examples.example([], about) or {}
            return Argued({**others, **point}, point.theorems)
        if (
            is_wider(*sides([*given, about]))
            and (point := argued_point(given, about, self.argument, is_broken=False)) is not None
        ):
            return point
        # The prover also finds irrational points, and names the hypotheses that clash.
        plain_ones = tuple(h for h in given if is_plain([h]))
        inside = self._arithmetic(plain_ones).inside
        if inside is None or len(plain_ones) < len(given):
            return None
        return {**(examples.example([], about) or {}), **inside}

    def _arithmetic(self, given: tuple[Relation, ...]) -> RealArithmetic:
        if given not in self._by_hypotheses:
            self._by_hypotheses[given] = RealArithmetic(given, self.trying)
        return self._by_hypotheses[given]


class _Schedule:
    """The plans for one goal. A true fact or citation may lead a search astray, so some plans do
    without it, and none gets a long search before all have had a short one."""

    def __init__(
        self,
        context: Context,
        goal: Relation,
        laws: Sequence[Lemma],
        trying: Callable[[str], None],
    ) -> None:
        self._context, self._goal, self._laws, self._trying = context, goal, laws, trying
        self._attempt = context.attempt
        self._attempt.report = trying
        self._starts: dict[tuple[Theorem, ...], Context] = {}
        self._postponed: list[_Plan] = []
        self._unfinished: list[_Plan] = []
        self._left_over = goal
        self.why = NOTHING_FOUND

    def first_round(self) -> Ruling | None:
        for plan in self._plans():
            if plan.is_long:  # The author hears advice first.
                self._postponed.append(plan)
            elif proved := self._run(plan, FIRST_BUDGET):
                return proved
        return None

    def long_plans(self) -> Ruling | None:
        return next(filter(None, (self._run(plan, FIRST_BUDGET) for plan in self._postponed)), None)

    def later_rounds(self) -> Ruling | None:
        """Each plan gets one budget before any plan gets the next."""
        for budget in BUDGETS[1:]:
            plans, self._unfinished, self._starts = self._unfinished, [], {}
            for plan in plans:
                if proved := self._run(plan, budget):
                    return proved
        return None

    def _plans(self) -> Iterator[_Plan]:
        """Lazily, since what is worth trying depends on how the earlier plans failed."""
        facts, cited = self._context.theorems, self._context.lemmas
        if not cited:
            if facts and self._laws:  # What follows from the lines above needs no law.
                yield _Plan(search.solve, facts, (), _BY_CASES, _GLANCE)
            yield from self._with_laws(facts)
        is_simple = is_plain([self._goal, *self._context.hypotheses])
        bare = _Plan(_by_prover if is_simple else search.prove, (), (), _BY_CASES)
        if not facts and not cited:
            if not is_simple:
                yield bare
                self.why = advice.why_not(self._context, self._goal, self._left_over)
            return
        whole = _Plan(search.prove, facts, cited, "the cited results" if cited else _BY_CASES)
        yield whole._replace(most_effort=_GLANCE)
        if self._attempt.effort < 0:
            yield bare._replace(most_effort=_GLANCE)
            yield whole
        self.why = advice.why_not(self._context, self._goal, self._left_over)
        is_crowded = self._attempt.is_cut_short
        yield bare
        if cited:
            yield from self._with_laws(facts)
        if is_crowded:
            yield from _with_less(whole)
        if facts:
            yield from self._with_laws(())

    def _with_laws(self, facts: Sequence[Theorem]) -> Iterator[_Plan]:
        """Few laws of the library at first, since most goals need no more, and then all."""
        goal, laws = self._goal, self._laws
        if not laws:
            return

        def plan(method: Callable[[Context, Relation], Theorem], some: Sequence[Lemma]) -> _Plan:
            return _Plan(method, facts, some, "the library", is_long=method is not search.solve)

        fitting = [law for law in laws if (law.conclusion.op == "=") == (goal.op == "=")]
        # Bounds on single tables only add noise to a comparison of several, so they wait.
        comparing = [law for law in fitting if len(tables_in([law.conclusion])) != 1]
        if goal.op == "=" and len({t.args[0].args[0] for t in tables_in([goal])}) == 1:
            # The goal is about one player, so a sum over all of them is long and seldom helps.
            fitting.sort(key=lambda law: "each" in law.conclusion.left.operations)
        if goal.op in ("<", ">") and "E" in (goal.left - goal.right).operations:
            # At a large table, the weak form of a law on bets would use up the effort.
            strict = [law for law in fitting if law.conclusion.op in ("<", ">")]
            yield plan(search.solve, [law for law in strict if law.conclusion.left.op == "E"])
        for group in [[law] for law in fitting] if goal.op == "=" else [comparing]:
            yield plan(search.solve, group)
        prizes = [prize for table in tables_in([goal]) for prize in table.args[1].args[:2]]
        has_unnamed_prizes = any(prize.op == "list" for prize in prizes)
        if len(tables_in([goal])) > 1 and has_unnamed_prizes:
            yield plan(search.prove, comparing)
        if goal.op != "=":
            yield plan(search.solve, fitting)
        yield plan(partial(search.solve, to_the_end=True), laws)
        is_counted = any("len" in side.operations for side in sides(self._context.hypotheses))
        if is_counted or goal.left.op == "or" or has_unnamed_prizes:
            yield plan(search.prove, fitting)

    def _run(self, plan: _Plan, budget: int) -> Ruling | None:
        self._trying(plan.name)
        attempt, facts = self._attempt, tuple(plan.facts)
        attempt.restart(min(plan.most_effort, EFFORT), budget)
        if facts not in self._starts:
            self._starts[facts] = Context(attempt, self._context.hypotheses, facts)
        self._left_over = self._goal
        try:
            theorem = plan.method(self._starts[facts].citing(plan.lemmas), self._goal)
        except NotShown as error:
            self._left_over = error.goal
        except (OutOfEffort, KernelError, RecursionError):
            del self._starts[facts]  # It was interrupted, and may have lost a fact.
        else:
            attempt.effort = EFFORT  # The cases around the goal have their own side goals.
            return Ruling("proved", _reason(attempt, theorem), theorem=theorem)
        whole = plan._replace(most_effort=EFFORT)
        if attempt.wants_budget and whole not in self._unfinished:
            self._unfinished.append(whole)
        return None


def _with_less(plan: _Plan) -> Iterator[_Plan]:
    """Without one of the citations or facts, the latest first, and then without all of a kind."""
    facts, lemmas = plan.facts, plan.lemmas
    fewer: list[tuple[Sequence[Theorem], Sequence[Lemma]]]
    fewer = [(facts, [*lemmas[:i], *lemmas[i + 1 :]]) for i in reversed(range(len(lemmas)))]
    fewer += [([*facts[:i], *facts[i + 1 :]], lemmas) for i in reversed(range(len(facts)))]
    if len(lemmas) > 1:
        fewer.append((facts, []))
    if len(facts) > 1:
        fewer.append(([], lemmas))
    return (plan._replace(facts=some, lemmas=cited) for some, cited in fewer if some or cited)


def _by_prover(context: Context, goal: Relation) -> Theorem:
    theorem, methods = within_budget(context.attempt, list(context.hypotheses), goal)
    context.attempt.methods += methods
    return theorem


def _reason(attempt: Attempt, theorem: Theorem) -> str:
    if cited := dict.fromkeys([*attempt.used, *attempt.rewritten]):
        return ", ".join(map(advice.in_words, cited))
    if theorem.conclusion.op == "=":  # Any search for a sign was about its divisors.
        return "algebra"
    return "; ".join(dict.fromkeys(attempt.methods)) or "the hypotheses"


_BY_CASES = "definitions and cases"
