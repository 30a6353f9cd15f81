"""Finding values for a lemma's names, so that it speaks of the terms in a goal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import TypeAlias

from icmsym.proof.kernel.definitions import ARITHMETIC, definition
from icmsym.proof.kernel.logic import instance, instances
from icmsym.proof.kernel.terms import (
    LISTS,
    NAMED,
    SIGNS,
    VARIABLE,
    ZERO,
    KernelError,
    Relation,
    Term,
    items,
    substitute,
)
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.poker import TABLES
from icmsym.proof.prover.polynomials import written

from .atoms import APPLIED, atoms_of, fingerprint, is_wider, subterms
from .context import Context, Lemma
from .quotients import expansion, linear_in

Values: TypeAlias = dict[Term, Term]
# The values so far, and equations between a pattern and a term that are not yet solved.
_State: TypeAlias = tuple[Values, list[tuple[Term, Term]]]
_CALLS = APPLIED | {
    *TABLES, "call", "p", "q", "g", "diff", "each", "product", "sqrt", "abs", "min", "max",
}  # fmt: skip
_OPEN = {*ARITHMETIC, "E", "and", "or", "abs", "min", "max"}
_BUILT = ("lambda", "mapped", "span", "if")
_MOST_WAYS = 60


def calls_in(terms: Sequence[Term], *, unfolding: bool = False) -> list[Term]:
    """The atoms that a lemma may be about, those inside means too, in the order written."""

    def parts(node: Term) -> Sequence[Term]:
        meaning = definition(node) if unfolding and node.op in ("call", "each") else None
        if meaning is not None:
            return [meaning]
        is_open = node.op in (*APPLIED, *SIGNS, "integer", "not", "sqrt") and is_wider(node)
        return node.args if is_open or node.op in _OPEN else ()

    return [node for node in subterms(terms, parts) if node.op in _CALLS]


class Matcher:
    """The lemma's names are marked, so that they differ from the goal's."""

    def __init__(self, context: Context, lemma: Lemma, most_tries: int = 600) -> None:
        self._lemma, self._most_tries, self._spend = lemma, most_tries, context.attempt.spend
        leaves = {v for t in sides([lemma.conclusion, *lemma.hypotheses]) for v in t.free}
        self._marked = {
            leaf: Term(leaf.op, name=f"{leaf.name}?")
            for leaf in sorted(leaves, key=lambda leaf: leaf.name)
            if leaf.op in NAMED and leaf not in _differentiated_by(lemma)
        }
        self._names = set(self._marked.values())
        self._given = {self._marked[n]: v for n, v in lemma.values if n in self._marked}
        self._fingerprints = context.attempt.fingerprints
        if context.solved:
            self._fingerprints = {}
            for atom, equation in reversed(context.solved.items()):
                self._fingerprints[atom] = fingerprint(
                    equation.conclusion.right, self._fingerprints
                )
        self._has_empty_seats = context.attempt.empty_seat is not None
        self._is_uneven = False  # Only then may a table have lost a seat that another has.
        self._rarity: Counter[int] = Counter()
        self._tries = self._known = 0

    def instance(self, values: Values) -> tuple[list[Relation], Relation]:
        return instances(self._lemma.hypotheses, values), instance(self._lemma.conclusion, values)

    def of_atom(self, pattern: Term, atom: Term) -> Iterator[Values]:
        for values in self._matches(self._mark(pattern), atom, dict(self._given)):
            yield self._unmarked(values)

    def for_goal(self, goal: Sequence[Term], around: Sequence[Term]) -> Iterator[Values]:
        """The last of `goal` is its normal form. The facts `around` may fix the names left."""
        # Tables are taken from the normal form. A definition is there only as it was written.
        as_written = (call for call in calls_in(goal[:-1]) if call.op not in (*TABLES, "each"))
        targets, others = [*dict.fromkeys([*calls_in(goal[-1:]), *as_written])], calls_in(around)
        self._rarity = Counter(
            self._print(item) for t in targets if t.op in TABLES for item in t.args[0].args
        )
        self._is_uneven = len({len(t.args[0].args) for t in targets if t.op in TABLES}) > 1
        conclusion = [self._mark(side) for side in sides([self._lemma.conclusion])]
        hypotheses = [self._mark(side) for side in sides(self._lemma.hypotheses)]
        seen: set[object] = set()
        partial: list[Values] = []

        def extended(values: Values, free: list[Term]) -> Iterator[Values]:
            is_whole = values.keys() >= self._names
            key = self._key(values) if is_whole else (self._key(values), *free)
            if key in seen or self._tries > self._most_tries:
                return
            seen.add(key)
            if is_whole:
                yield values
                return
            is_stuck = True
            for terms, pool in ((conclusion, free), (hypotheses, [*targets, *others])):
                patterns = self._open_calls(terms, values)
                for pattern in patterns:
                    for target in pool:
                        matches = self._matches(pattern, target, values)
                        for longer in (more for more in matches if len(more) > len(values)):
                            is_stuck = False
                            is_done = pattern.free & self._names <= longer.keys()
                            left = [t for t in free if t is not target or not is_done]
                            yield from extended(longer, left)
                    if not is_stuck and sum(p.op != "call" for p in patterns) <= len(pool):
                        break  # The order in which they are matched makes no difference.
                if not is_stuck or values == self._given:
                    break
            if is_stuck and values != self._given:
                partial.append(values)

        yield from map(self._unmarked, extended(dict(self._given), targets))
        is_about_tables = any(call.op in TABLES for call in calls_in(conclusion))
        if is_about_tables:  # A name that is left stands for itself.
            yield from map(self._unmarked, [*partial[:8], *[dict(self._given)] * bool(self._given)])
        for start in [] if is_about_tables else [*partial[:8], dict(self._given)]:
            for values in self._by_shape(conclusion, goal, start):
                if self._key(values) not in seen or values == start:
                    seen.add(self._key(values))
                    yield self._unmarked(values)

    def _by_shape(
        self, conclusion: list[Term], goal: Sequence[Term], start: Values
    ) -> Iterator[Values]:
        """Match the sides as they are written. A name that is left stands for itself."""
        parts = [t for t in subterms(goal, _arithmetic)[::-1][:60] if t.op not in LISTS]
        for first, second in permutations(conclusion):
            for part in parts if first.args else ():
                for values in islice(self._alike(first, part, start), 4):
                    is_open = not values.keys() >= self._names
                    for other in parts if is_open and second.free - values.keys() else ():
                        yield from islice(self._alike(second, other, values), 1)
                    yield values
        yield start
        names = sorted(self._names - start.keys(), key=lambda name: name.name)
        variables = sorted({v for t in goal for v in t.free if v.op == "variable"}, key=repr)
        if not calls_in(conclusion) and all(name.op == "variable" for name in names):
            for choice in islice(permutations(variables, len(names)), 24):
                yield start | dict(zip(names, choice, strict=True))

    def _alike(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        is_function = pattern.op == "apply" and pattern.args[1] is VARIABLE
        if is_function and pattern.args[0] in self._names - values.keys():
            pattern, target = pattern.args[0], Term("lambda", (target,))
        if pattern in self._names and pattern not in values:
            if not target.reach:
                yield values | {pattern: target}
        elif pattern.free & self._names <= values.keys():
            yield from [values] * (self._print(substitute(pattern, values)) == self._print(target))
        elif pattern.op in _CALLS:
            yield from self._matches(pattern, target, values)
        elif pattern.op == target.op and pattern.op in (*ARITHMETIC, "E"):
            for args in {target.args: 0, target.args[:: -1 if pattern.op in "+*" else 1]: 0}:
                for first in self._alike(pattern.args[0], args[0], values):
                    yield from self._alike(pattern.args[-1], args[-1], first)
        elif pattern.op in ("sum", "len", "first") and pattern.op == target.op:
            yield from self._matches(pattern, target, values)
        elif pattern.op == target.op == "items":
            for state in self._in_order(pattern.args, target.args, (values, [])):
                if (solved := self._solved(state)) is not None:
                    yield solved
        elif pattern.op == target.op and (pattern.is_proposition or pattern.op in _BUILT):
            found = [values]
            for mine, theirs in zip(pattern.args, target.args, strict=True):
                found = [more for some in found[:4] for more in self._alike(mine, theirs, some)]
            yield from found

    def _open_calls(self, terms: list[Term], values: Values) -> list[Term]:
        try:
            filled = [substitute(term, values) for term in terms]
            calls = calls_in(filled, unfolding=True)
        except KernelError:
            return []

        def hardness(call: Term) -> tuple[int, int, int]:
            """A table leaves the order of its lists open, and a sum of names fixes none of them."""
            stacks = call.args[0].args if call.op in TABLES else ()
            lists = sum(map(self._is_open_list, stacks))
            return (
                {"each": 2}.get(call.op, call.op in TABLES),
                lists,
                sum(len(s.free & self._names) > 1 for s in stacks),
            )

        return sorted((call for call in calls if call.free & self._names), key=hardness)

    def _matches(self, pattern: Term, target: Term, values: Values) -> Iterator[Values]:
        for state in islice(self._atom(pattern, target, (values, [])), _MOST_WAYS):
            self._tries += 1
            self._spend(self._tries % 8 == 0)
            self._known = len(values)
            with suppress(KernelError):
                if (solved := self._solved(state)) is not None:
                    yield solved

    def _atom(self, pattern: Term, target: Term, state: _State) -> Iterator[_State]:
        if pattern.op in TABLES and target.op in TABLES:
            (own, *opponents), (theirs, *others) = pattern.args[0].args, target.args[0].args
            start = state[0], [*state[1], (own, theirs)]
            for priced in self._in_order(pattern.args[1].args, target.args[1].args, start):
                yield from self._in_any_order(opponents, others, priced)
        elif pattern.op != target.op or len(pattern.args) != len(target.args):
            return
        elif pattern.op == "each":
            yield from self._in_order(pattern.args[3].args, target.args[3].args, state)
        elif pattern.op == "diff":
            if pattern.args[1] is target.args[1]:
                for values in self._alike(pattern.args[0], target.args[0], state[0]):
                    yield values, state[1]
        elif pattern.op != "call" or pattern.args[0] is target.args[0]:
            states = [state]
            for mine, theirs_ in list(zip(pattern.args, target.args, strict=True))[
                pattern.op == "call" :
            ]:
                groups = items([mine]).args, items([theirs_]).args
                states = [after for before in states for after in self._in_order(*groups, before)]
            yield from states

    def _in_order(
        self, patterns: Sequence[Term], targets: Sequence[Term], state: _State
    ) -> Iterator[_State]:
        values, equations = state
        patterns = list(self._spread(patterns, values))
        while patterns and targets and not self._is_open_list(patterns[0]):
            first, target = patterns.pop(0), targets[0]
            if first.op == target.op in _BUILT or (
                first.op not in LISTS and target.op not in LISTS
            ):
                equations = [*equations, (first, target)]
            elif first is not target:
                return
            targets = targets[1:]
        if not patterns or not self._is_open_list(patterns[0]):
            yield from [(values, equations)] * (not patterns and not targets)
            return
        for length in range(len(targets), -1, -1) if patterns[1:] else [len(targets)]:
            longer = values | {patterns[0]: items(targets[:length])}
            yield from self._in_order(patterns[1:], targets[length:], (longer, equations))

    def _in_any_order(
        self, patterns: Sequence[Term], targets: Sequence[Term], state: _State
    ) -> Iterator[_State]:
        values, equations = self._simplified(state) or (None, [])
        if values is None:
            return
        left, singles, lists = [(self._print(t), t) for t in targets], [], []
        for pattern in self._spread(patterns, values):
            if self._is_open_list(pattern):
                lists.append(pattern)
            elif not pattern.free & self._names <= values.keys():
                singles.append(pattern)
            else:
                wanted = self._print(
                    pattern if pattern.op in LISTS else substitute(pattern, values)
                )
                if (at := next((i for i, (p, _) in enumerate(left) if p == wanted), None)) is None:
                    if wanted or not self._has_empty_seats:
                        return
                else:
                    del left[at]
        rest = [target for _, target in left]
        if not singles:
            yield from self._in_order(lists, rest, (values, equations))
            return
        # A stack that is not in every table of the goal is the likeliest to be meant.
        choices = {p: i for i, (p, target) in enumerate(left) if target.op not in LISTS}
        for p in sorted(choices, key=self._rarity.__getitem__)[:4]:
            i = choices[p]
            chosen = values, [*equations, (singles[0], rest[i])]
            yield from self._in_any_order(
                [*singles[1:], *lists], [*rest[:i], *rest[i + 1 :]], chosen
            )
        if self._has_empty_seats and self._is_uneven:
            chosen = values, [*equations, (singles[0], ZERO)]
            yield from self._in_any_order([*singles[1:], *lists], rest, chosen)

    def _spread(self, patterns: Sequence[Term], values: Values) -> Sequence[Term]:
        return items(values.get(p, p) if p.op in LISTS else p for p in patterns).args

    def _is_open_list(self, pattern: Term) -> bool:
        return pattern.op in LISTS and pattern in self._names

    def _solved(self, state: _State) -> Values | None:
        values, equations = self._simplified(state) or (None, [])
        if values is not None and equations:
            # Where a stack is x - w, what does not depend on the outcome is x.
            steady = [(_without_bets(p), _without_bets(t)) for p, t in equations]
            values, equations = self._simplified((values, [*steady, *equations])) or (None, [])
        # What is left may be settled by another of the lemma's tables.
        return values if not equations or (values and len(values) > self._known) else None

    def _simplified(self, state: _State) -> _State | None:
        """Solve each equation that is linear in its only open name. None if one is false."""
        values, equations = dict(state[0]), state[1]
        while True:
            waiting, known = [], len(values)
            for pattern, target in equations:
                unknown = (pattern.free & self._names) - values.keys()
                if unknown == {pattern} and not target.reach:
                    values[pattern] = target
                    continue
                if unknown and pattern.op in _BUILT:
                    if (more := next(self._alike(pattern, target, values), None)) is None:
                        waiting.append((pattern, target))
                    values = dict(more or values)
                    continue
                filled = substitute(pattern, {n: values[n] for n in pattern.free if n in values})
                if not unknown:
                    if self._print(filled) != self._print(target):
                        return None
                elif len(unknown) == 1 and (value := solution(filled - target, *unknown)):
                    values[next(iter(unknown))] = value
                else:
                    waiting.append((pattern, target))
            if len(values) == known:
                return values, waiting
            equations = waiting

    def _mark(self, term: Term) -> Term:
        return substitute(
            term, {n: items([m]) if n.op in LISTS else m for n, m in self._marked.items()}
        )

    def _unmarked(self, values: Values) -> Values:
        return {name: values[mark] for name, mark in self._marked.items() if mark in values}

    def _key(self, values: Values) -> object:
        return frozenset((name, self._print(value)) for name, value in values.items())

    def _print(self, term: Term) -> int:
        return fingerprint(term, self._fingerprints)


def _arithmetic(node: Term) -> Sequence[Term]:
    return node.args if node.op in (*ARITHMETIC, "E") else ()


def _differentiated_by(lemma: Lemma) -> set[Term]:
    terms = [t for t in sides([lemma.conclusion, *lemma.hypotheses]) if "diff" in t.operations]
    return {node.args[1] for node in subterms(terms) if node.op == "diff"}


def _without_bets(term: Term) -> Term:
    return substitute(term, {leaf: ZERO for leaf in term.free if leaf.op == "bet"})


def solution(gap: Term, name: Term) -> Term | None:
    """The value of the name at which the gap is zero, if the gap is linear in it."""
    if any(name in atom.free for atom in atoms_of(gap) if atom is not name):
        return None
    if (line := linear_in(gap, name)) is None or line.root.reach:
        return None
    monomials = expansion(line.root)
    return line.root if monomials is None else written(monomials)
