"""Checking results, each when it is first needed, by following its proof."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TypeAlias

from icmsym.base.errors import InputError
from icmsym.proof import axioms
from icmsym.proof.axioms import axiom
from icmsym.proof.derived.equations import link
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, whole
from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import (
    LISTS,
    ZERO,
    KernelError,
    Relation,
    Term,
    items,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Theorem, require, sides
from icmsym.proof.kernel.verdicts import require_proof
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.plain import plain
from icmsym.proof.language.poker import TABLES
from icmsym.proof.model.tables import first_prize, shared_prize
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics import cases, examples, existence, search
from icmsym.proof.tactics.arguing import argued
from icmsym.proof.tactics.arithmetic import is_plain
from icmsym.proof.tactics.context import Attempt, Context, Lemma, OutOfEffort
from icmsym.proof.tactics.counting import least_value, on_integer
from icmsym.proof.tactics.formulas import by_parts
from icmsym.proof.tactics.side_goals import side_goal
from icmsym.proof.tactics.steps import congruence, gap_of
from icmsym.proof.tactics.theory import Method, Prove, Theory

from . import library
from .deciding import EFFORT, Portfolio, unsettled
from .memory import Memory, Recall, StoppedBefore
from .proofs import DEFINITION, INDUCTION, chain_conclusion
from .refuting import refuted_at
from .ruling import NOTHING_FOUND, NotProved, Ruling, Shown
from .structure import (
    AXIOM,
    DERIVATION,
    Assertion,
    Case,
    Citation,
    Induction,
    ListShape,
    Proof,
    Result,
)

_Report: TypeAlias = Callable[[str | int | Ruling], None]
_WITHOUT_FAILURES = Recall()


class Checker:
    """`report` hears of each method that is tried, and of each line that is begun. Before a
    search it hears of the ruling that stands if a limit ends that search. Without `recall`, only
    the library's steps are kept."""

    def __init__(
        self, report: _Report = lambda _: None, *, recall: Recall | None = _WITHOUT_FAILURES
    ) -> None:
        self.rulings: dict[Result, Ruling] = {}
        self.report, self.recall = report, recall
        self._names: dict[Theorem, Result] = {}

    def ruling(self, result: Result) -> Ruling:
        """Raises InputError if the hypotheses contradict each other."""
        # A long line of results that cite each other must not nest deeply.
        waiting = self._unchecked_sources(result)
        while waiting:
            if needed := self._unchecked_sources(waiting[-1]):
                waiting += needed
            else:
                self.lenient_ruling(waiting.pop())
        if result not in self.rulings:
            self.rulings[result] = self._checked(result)
        return self.rulings[result]

    def lenient_ruling(self, result: Result) -> Ruling:
        """In a note, hypotheses that contradict each other do not stop the later results."""
        try:
            return self.ruling(result)
        except InputError as error:
            return self.rulings.setdefault(result, Ruling("unknown", str(error), result.line))

    def portfolio(self, result: Result) -> Portfolio:
        """For a caller that chooses the searches itself."""
        memory = Memory(result, self.theorem, self._names, None)
        return _Check(self, result, memory, self.report).portfolio

    def forget_notes(self) -> None:
        """Only the library stays checked."""
        self.rulings = {r: found for r, found in self.rulings.items() if library.is_in_library(r)}
        self._names = {found.theorem: r for r, found in self.rulings.items() if found.theorem}

    def _unchecked_sources(self, result: Result) -> list[Result]:
        return [r for r in result.sources if r not in self.rulings and not library.is_in_library(r)]

    def lemma(self, result: Result, values: tuple[tuple[Term, Term], ...] = ()) -> Lemma:
        problem = result.problem
        theorem = partial(self.theorem, result)
        return Lemma(result.id or "", problem.hypotheses, problem.statement, theorem, values)

    def theorem(self, result: Result) -> Theorem:
        if result.kind == AXIOM:
            return axiom(result.id or "")
        if (theorem := self.ruling(result).theorem) is None:
            raise OutOfEffort(f"{result.id} is not proved")
        return theorem

    def _checked(self, result: Result) -> Ruling:
        is_shipped = library.is_in_library(result)
        recall = _WITHOUT_FAILURES if is_shipped else self.recall
        memory = Memory(result, self.theorem, self._names, recall)
        ruling = _Check(
            self, result, memory, (lambda _: None) if is_shipped else self.report
        ).ruling()
        if ruling.theorem:
            self._names[ruling.theorem] = result
        is_replayed = ruling.verdict != "unknown" and not memory.has_searched
        return replace(ruling, is_replayed=is_replayed, named=self._names)


@cache
def _model() -> list[Lemma]:
    """What `by definition` says of a table."""
    table = Term(
        "payout", tuple(items([variable(a), Term("list", name=b)]) for a, b in ("cz", "tm"))
    )
    rules = first_prize(table), shared_prize(table)
    return [
        Lemma(DEFINITION, sorted(r.hypotheses, key=repr), r.conclusion, partial(lambda r: r, r))
        for r in rules
    ]


class _Theories:
    """They are slow to import, and a plain inequality needs none."""

    def __iter__(self) -> Iterator[Theory]:
        from icmsym.proof.theories.known import THEORIES

        return iter(THEORIES)


class _Check:
    def __init__(self, checker: Checker, result: Result, memory: Memory, report: _Report) -> None:
        self._checker, self._result, self._memory, self._report = checker, result, memory, report
        self._statement, self._given = result.problem.statement, result.problem.hypotheses
        empty_seat = None if library.is_in_library(result) else self._empty_seat
        self._attempt = Attempt(
            side_goal, cache(self._background), empty_seat, _Theories(), self._law
        )
        self.portfolio = Portfolio(self._attempt, self._laws, self._heard)
        self._line, self._is_doubted = result.line, False
        self._reasons: dict[int, str] = {}
        self._steps: list[Shown] = []
        self._part = ""
        self._base_and_step: list[Term] = []
        self._last: Ruling | None = None
        self._supposed: list[Lemma] = []

    def ruling(self) -> Ruling:
        result = self._result
        if result.witness is not None and result.kind == "counterexample":
            return replace(self._at_witness(result.witness), line=result.line)
        try:
            if result.kind == AXIOM:
                return self._axiom()
            self._require_cited()
            is_bare = not result.proof.has_lines
            point = None if is_bare and is_plain([self._statement, *self._given]) else self._point()
            context = Context(self._attempt, self._given)
            theorem = self._proof(context, self._statement, result.proof, doubting=is_bare)
            if point is None and self._last and self._last.goal is not None:
                self._memory.keep_point(point := self._last.point)
            elif point is None:
                point = self._point()
        except NotProved as failure:
            return self._defined_if_possible(self._failed(failure.ruling))
        require_proof(theorem, self._statement, self._given, point)
        tried = self._last.tried if self._last else ()
        reason = self._reasons.get(result.line, "its proof") if is_bare else "its proof"
        return Ruling(
            "proved",
            reason,
            result.line,
            point,
            theorem,
            tried=tried,
            reasons=self._reasons,
            steps=self._steps,
            induction=self._base_and_step,
        )

    def _axiom(self) -> Ruling:
        """It is taken for granted, unless the hunt finds a witness against it."""
        if refuted := self.portfolio.refutation(self._given, self._statement, thoroughly=True):
            return replace(refuted, line=self._result.line)
        theorem = self._checker.theorem(self._result)
        return Ruling("proved", "it is an axiom", self._result.line, self._point(), theorem)

    def _law(self, id: str) -> Theorem:
        if id in axioms.texts():
            return axiom(id)
        result = library.earlier(self._result, id)
        require(result is not None, f"{id} comes later")
        return self._checker.theorem(result or self._result)

    def _heard(self, news: str | Ruling) -> None:
        if isinstance(news, Ruling):
            self._memory.hear(news)
            news = self._at_this_line(news)
        self._report(news)

    def _searched(
        self, method: str, known: Ruling, look: Callable[[], Ruling], at: Context | None = None
    ) -> Ruling:
        try:
            return self._memory.searched(method, known, look, at)
        except StoppedBefore as stop:
            self._report(self._at_this_line(stop.known))
            raise

    def _unknown(self, reason: str) -> Ruling:
        return Ruling("unknown", reason, self._result.line, goal=self._statement, given=self._given)

    def _at_this_line(self, ruling: Ruling) -> Ruling:
        """A line that is open in one case has not passed, nor has the result's own."""
        passed = sorted(self._reasons.keys() - {self._line, self._result.line})
        return replace(ruling, line=self._line, passed=tuple(passed))

    def _at_witness(self, point: Point) -> Ruling:
        try:
            found = argued(point, self._given, self._statement, self.portfolio.argument)
            return refuted_at(point if found is None else found, self._given, self._statement)
        except KernelError as error:
            return self._unknown(f"the witness fails: {error}")

    def _require_cited(self) -> None:
        for name, source, _ in self._result.proof.all_citations():
            if (
                source
                and not library.is_in_library(source)
                and not self._checker.rulings[source].theorem
            ):
                reason = f"it cites {name}, which is not proved"
                raise NotProved(Ruling("unknown", reason, self._result.line))

    def _point(self) -> Point:
        """It shows that the hypotheses do not contradict each other."""
        if (kept := self._memory.point()) is not None:
            return kept
        none = self._unknown("no point was found that satisfies the hypotheses")

        def look() -> Ruling:
            point = self.portfolio.point_of(self._given, self._statement, self._result.witness)
            return none if point is None else Ruling("proved", "", point=point)

        method = f"point {self._result.witness or ''}"
        if (found := self._searched(method, none, look)).verdict == "unknown":
            raise NotProved(found)
        self._memory.keep_point(found.point)
        return found.point

    def _failed(self, step: Ruling) -> Ruling:
        """A witness against the statement says more than a step that is not proved."""
        is_link = any(step.line == link.line for link in self._result.proof.chain)
        if step.goal == self._statement or (step.verdict == "refuted" and is_link):
            return step
        if self._result.kind == DERIVATION:
            return step
        none = self._unknown(NOTHING_FOUND)

        def look() -> Ruling:
            return (
                self._plain_witness
                or self.portfolio.refutation(self._given, self._statement, thoroughly=True)
                or none
            )

        found = self._searched("witness", none, look)
        return replace(found, line=step.line) if found.verdict == "refuted" else step

    def _defined_if_possible(self, ruling: Ruling) -> Ruling:
        """A counterexample says more at a point where both sides have values."""
        if self._result.kind != "counterexample" or None not in (ruling.values or ()):
            return ruling
        goal = self._statement
        defined = [*self._given, *conditions(goal.left, goal.right)]
        point = examples.witness(defined, goal, thoroughly=True)
        return replace(refuted_at(point, self._given, goal), line=ruling.line) if point else ruling

    def _laws(self) -> list[Lemma]:
        return (
            []
            if library.is_in_library(self._result)
            else [*map(self._checker.lemma, library.table_laws())]
        )

    def _empty_seat(self) -> Lemma:
        return self._checker.lemma(library.library().citable["empty-seat"])

    def _background(self) -> list[Lemma]:
        facts = library.background()
        earlier = facts[: facts.index(self._result)] if self._result in facts else facts
        return [*map(self._checker.lemma, earlier)]

    def _lemmas(self, citations: Sequence[Citation]) -> list[Lemma]:
        found = []
        for name, source, values in citations:
            if source:
                found.append(self._checker.lemma(source, values))
            else:
                found += [
                    lemma._replace(values=values)
                    for lemma in (_model() if name == DEFINITION else self._supposed)
                ]
        return found

    def _proof(
        self, context: Context, goal: Relation, proof: Proof, *, doubting: bool = False
    ) -> Theorem:
        if proof.citations:
            context = context.citing([*self._lemmas(proof.citations), *context.lemmas])
        return self._lines(context, goal, proof, proof.facts, doubting=doubting)

    def _lines(
        self,
        context: Context,
        goal: Relation,
        proof: Proof,
        facts: Sequence[Assertion],
        *,
        doubting: bool = False,
    ) -> Theorem:
        """The proof from these facts on. Its lines may use the names that the goal binds."""
        context.attempt.witnesses = proof.witnesses
        for i, fact in enumerate([*facts, None]):
            rest = partial(self._lines, proof=proof, facts=facts[i:])
            if opening := _opening(context, goal, proof, rest):
                return self._guarded(context, goal, proof.line, opening)
            if fact is not None:
                shown = self._asserted(context, fact)
                context = context.also(theorems=[shown])
                if (name := _name_given(context, goal, shown)) is not None:
                    rest = partial(rest, facts=facts[i + 1 :])
                    named = partial(existence.naming, context, goal, shown, name, rest)
                    return self._guarded(context, goal, fact.line, named)
        if proof.induction:
            return self._induction(context, goal, proof.induction)
        if proof.chain:
            linked = _linked([self._asserted(context, step) for step in proof.chain], proof.chain)
            if not proof.cases:  # Their lines are checked even where the chain is enough.
                with suppress(KernelError):
                    return linked if linked.conclusion == goal else logic.restate(linked, goal)
            context = context.also(theorems=[linked])
        return self._cases(context, goal, proof.cases, proof.line, doubting=doubting)

    def _cases(
        self,
        context: Context,
        goal: Relation,
        written: Sequence[Case],
        line: int,
        *,
        doubting: bool = False,
    ) -> Theorem:
        if not written:
            return self._step(context, goal, line, doubting=doubting)
        (condition, proof), *others = written
        this, rest = (
            partial(self._proof, proof=proof),
            partial(self._cases, written=others, line=line),
        )
        if isinstance(condition, ListShape):
            return self._guarded(
                context,
                goal,
                proof.line,
                lambda: cases.on_list(context, goal, *condition, rest, this),
            )
        return self._guarded(
            context,
            goal,
            proof.line,
            lambda: cases.on_proposition(context, goal, truth(condition), this, rest),
        )

    def _induction(self, context: Context, goal: Relation, induction: Induction) -> Theorem:
        members = induction.members

        def base(case: Context, case_goal: Relation) -> Theorem:
            self._supposed, self._part = [], "base"
            return self._proof(case, case_goal, induction.base)

        def step(case: Context, case_goal: Relation, hypothesis: Lemma) -> Theorem:
            self._supposed, self._part = [hypothesis], "step"
            is_cited = any(c.name == INDUCTION for c in induction.step.all_citations())
            lemmas = case.lemmas if is_cited else [hypothesis, *case.lemmas]
            return self._proof(case.citing(lemmas), case_goal, induction.step)

        def on_list(at_limit: Context, hypothesis: Lemma, longer: Term) -> Theorem:
            other = partial(step, hypothesis=hypothesis)
            return cases.on_list(at_limit, goal, members, longer, base, other)

        def split(longer: Term) -> Theorem:
            first = least_value(context, members) if members.op == "variable" else None
            self._steps, self._base_and_step = [], [first or items([]), longer]
            if members.op == "variable":
                is_shifted = longer is not members
                return on_integer(context, goal, members, base, step, is_shifted=is_shifted)
            return cases.by_induction(context, goal, members, partial(on_list, longer=longer))

        failures = []
        for longer in [induction.longer] if induction.longer else _steps(context, goal, members):
            try:
                return self._guarded(context, goal, induction.step.line, partial(split, longer))
            except NotProved as failure:
                failures.append(failure)
        raise failures[0]

    def _guarded(
        self, context: Context, goal: Relation, line: int, split: Callable[[], Theorem]
    ) -> Theorem:
        context.attempt.effort = EFFORT
        try:
            return split()
        except (NotShown, KernelError, OutOfEffort) as error:
            cause = f"{plain(error.goal)} was not shown" if isinstance(error, NotShown) else error
            raise NotProved(
                Ruling(
                    "unknown",
                    f"these cases cannot be taken: {cause}",
                    line,
                    goal=goal,
                    given=self._given,
                )
            ) from None

    def _asserted(self, context: Context, step: Assertion) -> Theorem:
        if step.citations:
            context = context.citing(self._lemmas(step.citations))
        return self._step(context, step.relation, step.line)

    def _step(
        self, context: Context, goal: Relation, line: int, *, doubting: bool = False
    ) -> Theorem:
        self._report(line)
        self._line = line
        supposed = frozenset(s for lemma in self._supposed for s in lemma.theorem().suppositions)
        if (shown := self._memory.proof(context, goal, supposed)) is None:
            look = partial(self._search, context, goal, doubting=doubting)
            shown = self._searched("step", unsettled(context, goal), look, context)
        if shown.theorem is None:
            raise NotProved(self._at_this_line(shown))
        earlier = [self._reasons[line]] if line in self._reasons else []
        self._reasons[line] = ", ".join(dict.fromkeys([*earlier, shown.reason]))
        self._steps.append(Shown(line, self._part, shown.theorem, shown.reason))
        return shown.theorem

    @cached_property
    def _plain_witness(self) -> Ruling | None:
        """Against a statement that has a written proof, one of whose steps must then be false."""
        if not self._result.proof.has_lines or self._result.kind == DERIVATION:
            return None
        point = examples.witness(self._given, self._statement, thoroughly=False)
        if point is None and gap_of(self._statement).operations.isdisjoint(TABLES):
            point = self._point()
        with suppress(KernelError):
            return None if point is None else refuted_at(point, self._given, self._statement)
        return None

    def _doubt_statement(self, step: Relation) -> None:
        """No step is worth a long search if the statement is false."""
        if self._plain_witness:
            raise NotProved(replace(self._plain_witness, line=self._line))
        if step == self._statement or self._result.kind == DERIVATION:
            return
        if not self._is_doubted:
            self._is_doubted = True
            point = examples.witness(self._given, self._statement, thoroughly=True)
            with suppress(KernelError):
                found = refuted_at(point or self._point(), self._given, self._statement)
                raise NotProved(replace(found, line=self._line))

    def _search(self, context: Context, goal: Relation, *, doubting: bool) -> Ruling:
        self._heard(unsettled(context, goal))
        if self._plain_witness and goal == self._statement:
            return self._plain_witness
        doubting = doubting or self._plain_witness is not None
        try:
            doubt = partial(self._doubt_statement, goal)
            self._last = ruling = self.portfolio.rule(
                context, goal, doubting=doubting, before_long_search=doubt
            )
        except InputError:
            if tuple(context.hypotheses) == self._given:
                raise
            context.attempt.effort = EFFORT
            theorem = search.prove(context, goal)
            ruling = Ruling("proved", "no point is in this case", theorem=theorem)
        if ruling.theorem:
            self._memory.keep_proof(context, goal, ruling.theorem, ruling.reason)
        return ruling


def _opening(context: Context, goal: Relation, proof: Proof, rest: Prove) -> Method | None:
    """A written proof supposes the goal's premise, fixes its name, or takes its witness."""
    formula = truth(goal)
    if formula.op in ("forall", "implies", "not") and proof.has_lines:
        # An induction on a name that is at hand keeps the whole formula for its hypothesis.
        name = proof.induction.members if proof.induction else ZERO
        if name in formula.free and (name.op in LISTS or context.known(whole(name) > 0)):
            return None
        return partial(by_parts, context, goal, rest, deeply=True)
    if formula.op == "exists" and (value := proof.witnesses.get(formula.args[0].name)):
        known = {v for side in sides([goal, *context.hypotheses]) for v in side.free}
        lines = sides(s.relation for part in proof.parts() for s in (*part.facts, *part.chain))
        if value.free <= known:
            is_named = any(variable(formula.args[0].name) in side.free - known for side in lines)
            return partial(existence.at_value, context, goal, value, rest, is_named=is_named)
    return None


def _name_given(context: Context, goal: Relation, fact: Theorem) -> Term | None:
    """After `have exists c: ...`, later lines may speak of that c."""
    formula = truth(fact.conclusion)
    if formula.op != "exists":
        return None
    return context.new_name(formula.args[0].name, truth(goal), formula)


def _steps(context: Context, goal: Relation, members: Term) -> list[Term]:
    """What the step of an induction may be about."""
    if members.op == "variable":
        return [members + 1, members]
    waiting = dict(cases.waiting_lists([goal.left, goal.right]))
    ends = [waiting[members]] if members in waiting else [False, True]
    return [cases.one_longer(context, goal, members, at_end=end) for end in ends]


def _linked(theorems: Sequence[Theorem], chain: Sequence[Assertion]) -> Theorem:
    *links, last = theorems
    if not links or not is_formula(last.conclusion):
        return link(*theorems)
    # The start equals the value that is rounded, so it rounds alike.
    rounds = chain_conclusion(chain).left
    same = congruence(rounds, [link(*links), None, None], from_old=True)
    return logic.chain(same, last)
