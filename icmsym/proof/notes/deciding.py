"""One statement under its hypotheses: which search gets it, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from icmsym.base.errors import shortened
from icmsym.proof.kernel.definitions import TABLES, conditions
from icmsym.proof.kernel.evaluation import Point, evaluate, holds
from icmsym.proof.kernel.terms import ONE, KernelError, Relation, Term
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.kernel.verdicts import require_witness
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.decision import Decider
from icmsym.proof.prover.given import NotShown
from icmsym.proof.prover.orders import can_expand
from icmsym.proof.tactics import examples, search
from icmsym.proof.tactics.atoms import subterms
from icmsym.proof.tactics.context import Attempt, Context, Lemma, OutOfEffort

from .ruling import Ruling

EFFORT = 4_000
# Beyond these, the library is tried before a table is expanded.
_FEW_PLAYERS = 4
_NEED_TACTICS = {
    "list",
    "bets",
    "bet",
    "function",
    "call",
    "each",
    "icm",
    "payout",
    "limit",
    "sum",
    "product",
    "len",
    "first",
}


def tables_in(relations: Sequence[Relation]) -> list[Term]:
    return [t for t in subterms(sides(relations)) if t.op in TABLES]


def is_plain(relations: Sequence[Relation]) -> bool:
    """Whether the prover of inequalities can take them as they are."""
    sizes = ([len(part.args) for part in table.args] for table in tables_in(relations))
    is_flat = all(side.operations.isdisjoint(_NEED_TACTICS) for side in sides(relations))
    return is_flat and all(can_expand(*size) for size in sizes)


class Referee:
    """Rules on the statements of one result. `laws` gives the lemmas that may be tried uncited."""

    def __init__(self, laws: Callable[[], Sequence[Lemma]], report: Callable[[str], None]) -> None:
        self._laws, self._report = laws, report
        self._deciders: dict[tuple[Relation, ...], Decider] = {}
        self._tried: dict[str, None] = {}

    def trying(self, method: str) -> None:
        if method not in self._tried:
            self._tried[method] = None
            self._report(method)

    def rule(self, context: Context, goal: Relation, *, doubting: bool = False) -> Ruling:
        """With `doubting`, a witness is looked for first. May raise InputError: see `Decider`."""
        self._tried = {}
        given = tuple(h for h in context.hypotheses if "limit" not in (h.left - h.right).operations)
        is_simple = is_plain([goal, *context.hypotheses])
        is_bare = not context.lemmas and not context.theorems
        players = max((len(table.args[0].args) for table in tables_in([goal])), default=0)
        ruling = None
        # No law is about a derivative.
        is_expanded_first = players <= _FEW_PLAYERS or "diff" in (goal.left - goal.right).operations
        if is_simple and is_bare and is_expanded_first:
            ruling = self._plainly(given, goal)
            if ruling.verdict != "unknown" or not players:
                return ruling
        elif doubting and (ruling := self.refutation(given, goal, thoroughly=False)):
            return ruling
        left_over = goal
        for attempt in self._attempts(context, goal):
            try:
                return self._by_tactics(context, attempt)
            except NotShown as error:
                left_over = error.goal
            except (OutOfEffort, KernelError, RecursionError):
                continue
        if refuted := self.refutation(given, goal, thoroughly=True):
            return refuted
        if is_simple and ruling is None and (not context.lemmas or not players):
            ruling = self._plainly(given, goal)
        if ruling and (ruling.verdict != "unknown" or is_bare):
            return ruling
        reason = _why_not(context, goal, left_over)
        return Ruling("unknown", reason, goal=goal, given=given, tried=tuple(self._tried))

    def refutation(
        self, given: Sequence[Relation], goal: Relation, *, thoroughly: bool
    ) -> Ruling | None:
        self.trying("short lists and simple points")
        point = examples.witness(given, goal, thoroughly=thoroughly)
        return None if point is None else refuted_at(point, given, goal, tuple(self._tried))

    def point_of(self, given: Sequence[Relation], *about: Relation) -> Point | None:
        """Raises InputError if the hypotheses are seen to contradict each other."""
        self.trying("finding a point of the domain")
        if (point := examples.example(given, *about)) is not None:
            return point
        # The prover also finds irrational points, and names the hypotheses that clash.
        plain_ones = [h for h in given if is_plain([h])]
        ruling = self._plainly(tuple(plain_ones), ONE > 0)
        if len(plain_ones) == len(given) and ruling.verdict == "proved":
            others = examples.example([], *about) or {}
            return {**others, **ruling.point}
        return None

    def _plainly(self, given: tuple[Relation, ...], goal: Relation) -> Ruling:
        if given not in self._deciders:
            self._deciders[given] = Decider(given, self.trying)
        decision = self._deciders[given].decide(goal)
        reason = decision.reason
        if decision.values and None in decision.values and "is not positive" in reason:
            reason += _USE_ICM
        return Ruling(
            decision.verdict, reason, 0, decision.point, decision.theorem, goal, given,
            None if is_formula(goal) else decision.values, tuple(self._tried),
        )  # fmt: skip

    def _attempts(self, context: Context, goal: Relation) -> Iterator[Callable[[], Theorem]]:
        """Few laws of the library at first, since most goals need no more, and then all."""
        has_table = any(not side.operations.isdisjoint(TABLES) for side in sides([goal]))
        is_numeric = not (goal.left - goal.right).free
        if has_table and not is_numeric and not context.lemmas and (laws := self._laws()):
            self.trying("the library")
            fitting = [law for law in laws if (law.conclusion.op == "=") == (goal.op == "=")]
            # Bounds on single tables only add noise to a comparison of several, so they wait.
            comparing = [law for law in fitting if len(tables_in([law.conclusion])) != 1]
            groups = [[law] for law in fitting] if goal.op == "=" else [comparing]
            yield from (partial(search.solve, context.citing(group), goal) for group in groups)
            prizes = [prize for table in tables_in([goal]) for prize in table.args[1].args[:2]]
            if len(tables_in([goal])) > 1 and any(prize.op == "list" for prize in prizes):
                yield partial(search.prove, context.citing(comparing), goal)
            if goal.op != "=":
                yield partial(search.solve, context.citing(fitting), goal)
            yield partial(search.solve, context.citing(laws), goal)
            is_counted = any("len" in side.operations for side in sides(context.hypotheses))
            if is_counted or goal.left.op == "or":
                yield partial(search.prove, context.citing(fitting), goal)
        self.trying("the cited results" if context.lemmas else "definitions and cases")
        if is_plain([goal, *context.hypotheses]) and not context.lemmas and not context.theorems:
            return
        yield partial(search.prove, context, goal)

    def _by_tactics(self, context: Context, proof: Callable[[], Theorem]) -> Ruling:
        attempt = context.attempt
        attempt.effort, attempt.used, attempt.methods, attempt.missing = EFFORT, [], [], []
        attempt.report, attempt.found, attempt.rewritten = self.trying, set(), set()
        theorem = proof()
        return Ruling(
            "proved", _reason(attempt, theorem), theorem=theorem, tried=tuple(self._tried)
        )


def _reason(attempt: Attempt, theorem: Theorem) -> str:
    cited = [
        _IN_WORDS.get(name, name) for name in dict.fromkeys([*attempt.used, *attempt.rewritten])
    ]
    if cited:
        return ", ".join(cited)
    if theorem.conclusion.op == "=":  # Any search for a sign was about its divisors.
        return "algebra"
    return "; ".join(dict.fromkeys(attempt.methods)) or "the hypotheses"


def _why_not(context: Context, goal: Relation, left_over: Relation) -> str:
    attempt = context.attempt
    cited = {lemma.name for lemma in context.lemmas}
    missing = [m for m in attempt.missing if m.lemma in cited and m.lemma not in attempt.found]
    if missing:
        nearest = max(missing, key=lambda m: m.shown_before)
        name = _IN_WORDS.get(nearest.lemma, nearest.lemma)
        return f"{name} needs {_short(nearest.hypothesis)}, which was not shown"
    if left_over != goal:
        is_defined = left_over.left is left_over.right
        wanted = f"{_short(left_over.left)} is defined" if is_defined else _short(left_over)
        return f"it was not shown that {wanted}"
    if unfit := [name for name in cited - attempt.found if name not in _IN_WORDS]:
        return f"no instance of {min(unfit)} fits; give one, as in by {min(unfit)}(x = a)"
    return "neither a proof nor a witness was found; add a step, or cite a result"


def refuted_at(
    point: Point, given: Sequence[Relation], goal: Relation, tried: tuple[str, ...] = ()
) -> Ruling:
    require_witness(goal, given, point)
    values, reason = None, "it is false at the witness"
    left, right = goal.left.args[:2] if is_formula(goal) and goal.left.op == "rounds" else goal[::2]
    if not (left - right).is_random and (left is not goal.left or not is_formula(goal)):
        with suppress(KernelError):
            values = evaluate(left, point), evaluate(right, point)
    if values and None in values:
        needed = next((c for c in conditions(left, right) if not holds(c, point)), None)
        reason = "it is undefined at the witness"
        if needed is not None and needed.left is not needed.right:
            reason += f", where {_short(needed)} fails"
            reason += _USE_ICM * (needed.op == ">" and "equity" in (left - right).operations)
    return Ruling("refuted", reason, 0, point, None, goal, tuple(given), values, tried)


def _short(value: Relation | Term) -> str:
    return shortened(plain(value), 200)


_USE_ICM = "; icm([stacks], [prizes]) allows empty stacks"
_IN_WORDS = {"induction": "the induction hypothesis", "definition": "the definition of the model"}
