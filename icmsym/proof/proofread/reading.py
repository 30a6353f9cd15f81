"""A document as tasks: each display, with all that had been said of its symbols."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from icmsym.base.errors import InputError
from icmsym.proof.language.notation import COUNTING_LETTERS
from icmsym.proof.language.syntax import Node, is_proposition, joined
from icmsym.proof.language.tex import LENIENT, continues, read_leniently
from icmsym.proof.language.tex.formulas import tree_of
from icmsym.proof.language.tex.lenient import Statement
from icmsym.proof.language.tex.marks import Order, order_in
from icmsym.proof.language.tex.pairing import Pairing
from icmsym.proof.language.tex.pieces import Boundary, Comment, Document, Formula
from icmsym.proof.language.tex.unknowns import UNKNOWN
from icmsym.proof.language.tex.vocabulary import TENDS

from . import descriptions, prose
from .distributions import recognised
from .prose import DEFINED, DERIVED, FORMULA, IMPOSED, STATED, Sentence
from .randomness import is_mean
from .said import (
    BOUND,
    CONDITION,
    DEFINITION,
    DISTRIBUTION,
    EQUATION,
    NO_NUMBER,
    Fact,
    Said,
    definition,
    is_name,
)
from .sampling import is_the_papers
from .trees import NOWHERE, compared, conjuncts, detached, has, letters, name, number, symbols

_TELLING = re.compile(
    r"[=<>≤≥≠∈]|\\(?:[lg]eq?|neq?|in|sim|to|coloneqq|defeq|[lg]t|[lg]eqslant)(?![a-z])"
)
_SHIFTED = re.compile(r"([^\W_]+)_\(?[a-z](?:\+|_plus_|_minus_)\d+\)?")
_COMPLEMENTS = Fact(
    EQUATION, compared(Node("+", NOWHERE, (name("p"), name("q")), "+"), "=", number(1)), 0
)
_ORDER = {"<", "<=", ">", ">=", "!="}


class Claim(NamedTuple):
    """A statement of a display. `cue` is how the prose introduces it."""

    tree: Node
    facts: tuple[Fact, ...]
    cue: str = STATED
    is_solving: bool = False
    is_universal: bool = False
    is_denied: bool = False
    is_theorem: bool = False
    guesses: tuple[str, ...] = ()


@dataclass
class Task:
    """The displays of one chain. `settled` is a verdict and its reason, if reading gave one."""

    number: int
    displays: list[Formula]
    claims: list[Claim] = field(default_factory=list)
    settled: tuple[str, str] | None = None


class Reader:
    def __init__(self, document: Document) -> None:
        self.tasks: list[Task] = []
        self._said = Said()
        self._papers = ""
        self._unmet = {"q", "g"}
        self._is_euler = prose.speaks_of(document.pieces, "natural log|Euler.s (?:num|const)")
        self._cue = STATED
        self._has_chances = prose.speaks_of(document.pieces, "probabilit")
        self._has_fair_bets = prose.speaks_of(document.pieces, r"\bfair (?:bet|wager)")
        self._guesses: tuple[str, ...] = ()
        self._growing = ""  # The letter that has been said to tend to infinity.
        self._pairing = Pairing(document)
        self.troubles = [*dict.fromkeys(map(str, self._pairing.errors))]
        for part in prose.sentences(document.pieces):
            match part:
                case Sentence():
                    self._sentence(part)
                case Boundary():
                    self._said.cross(part)
                    self._growing = ""
                case Comment():
                    with suppress(InputError):
                        if (order := order_in(part)) and order.kind == "define":
                            self._define(order)

    def _define(self, order: Order) -> None:
        for fact in self._ordered(order):
            self._said.add(fact)

    def _ordered(self, order: Order) -> list[Fact]:
        try:
            tree = detached(tree_of(order, replace(LENIENT, variables=self._said.variables())))
        except InputError as error:
            self.troubles += [str(error)] * (str(error) not in self.troubles)
            return []
        return [*_facts(tree, order.at.line, None, is_imposed=True)]

    def _sentence(self, sentence: Sentence) -> None:
        formulas, gaps, said = sentence.formulas, sentence.gaps, self._said
        before, passing, n = "", list[Fact](), 0
        heard = [0]
        described = {i: group for group in sentence.described() for i in group[0]}

        def hear(i: int, before: str) -> None:
            if described[i][0].start == i or formulas[i - 1].is_display:
                group = range(i, described[i][0].stop)
                self._describe(formulas[i : group.stop], *described[i][1:])
                if not (said.is_in_theorem and "then" in before.lower().split()):
                    passing.extend(self._of_chance(sentence, group))
            if not prose.is_goal(before) and (facts := self._inline(formulas[i], before)):
                passing.extend(facts)
                heard.append(i)

        while n < len(formulas):
            before = before[-400:] + gaps[n]
            if not formulas[n].is_display:
                hear(n, before)
                before, n = before + FORMULA, n + 1
                continue
            end = n + 1
            while end < len(formulas) and _goes_on(formulas[end - 1], gaps[end], formulas[end]):
                end += 1
            chain, n = formulas[n:end], end
            after = ""
            while n < len(formulas) and not formulas[n].is_display and prose.is_trailing(gaps[end]):
                if n > end and re.search(r"\b(?:so|then|hence|thus|we)\b|;", gaps[n]):
                    break
                after += gaps[n] + FORMULA
                hear(n, after)
                n += 1
            self._display(chain, before, after + gaps[n][:80])
            before += FORMULA + after
        is_aside = any(fact.kind != CONDITION for fact in passing)
        is_aside &= not any(formula.is_display for formula in formulas)
        if not (
            prose.is_lasting(sentence.clause(heard[-1]), is_aside=is_aside) or said.is_in_theorem
        ):
            gone = {(fact.tree, fact.line) for fact in passing}
            said.facts = [fact for fact in said.facts if (fact.tree, fact.line) not in gone]

    def _read(self, formulas: Sequence[Formula]) -> list[Statement]:
        latex, variables = " ".join(f.latex for f in formulas), self._said.variables()
        is_euler = self._is_euler or bool(re.search(r"(?<![a-z])e\s*\^(?!\s*\d)", latex))
        context = replace(
            LENIENT,
            variables=variables - set(self._papers),
            functions=self._said.functions() - _standing(latex),
            is_euler=is_euler and "e" not in variables,
            papers=self._papers,
            has_chances=self._has_chances,
            last=self._said.last_index(),
        )
        if not self._papers and re.match(r"p_\{?[a-z]\}?\(", latex):
            with suppress(InputError):
                first, *_ = read_leniently(formulas, replace(context, papers="p")).statements
                self._papers = "pqg" * is_the_papers(_with_built_ins(first.tree, {"p"}))
        ours = set(context.papers) - set(context.functions)

        def kept(tree: Node) -> Node:
            return detached(_with_built_ins(tree, ours) if ours else tree)

        statements, _, self._guesses = read_leniently(formulas, context)
        if sequences := _sequences([statement.tree for statement in statements]):
            wider = replace(context, functions={*context.functions, *sequences})
            statements = read_leniently(formulas, wider).statements
        return [Statement(kept(s.tree), tuple(map(kept, s.conditions))) for s in statements]

    # Inline formulas

    def _describe(self, formulas: Sequence[Formula], kinds: set[str], is_new: bool) -> None:
        """As in "let a and b be positive reals"."""
        if not kinds and not is_new:
            return
        for subject in self._subjects(formulas):
            if is_new or "real" in kinds:
                self._said.forget(subject.text)
            for kind, tree in descriptions.of_kinds(subject, kinds):
                self._said.add(Fact(kind, tree, formulas[0].at.line))

    def _of_chance(self, sentence: Sentence, group: range) -> list[Fact]:
        """As in "X and Y are independent, with mean m"."""
        gaps = sentence.gaps[group.stop : group.stop + 4]
        if not descriptions.is_about_chance(FORMULA.join(gaps)):
            return []
        subjects = self._subjects(sentence.formulas[group.start : group.stop])
        later = [self._tree(formula) for formula in sentence.formulas[group.stop : group.stop + 3]]
        found = descriptions.of_random_variables(subjects, gaps, later, is_fair=self._has_fair_bets)
        line = sentence.formulas[group.start].at.line
        facts = [
            definition(tree.args[0], tree.args[1], line, None)
            if kind == DEFINITION
            else Fact(kind, tree, line)
            for kind, tree in found
        ]
        for fact in facts:
            self._said.add(fact)
        return facts

    def _tree(self, formula: Formula) -> Node | None:
        with suppress(InputError):
            if not formula.is_display and (statements := self._read([formula])):
                return joined(",", [statement.tree for statement in statements])
        return None

    def _subjects(self, formulas: Sequence[Formula]) -> list[Node]:
        trees = map(self._tree, takewhile(lambda formula: not formula.is_display, formulas))
        found = [subject for tree in trees if tree for subject in descriptions.subjects_of(tree)]
        return descriptions.with_lists(found)

    def _inline(self, formula: Formula, before: str) -> list[Fact]:
        if not _TELLING.search(formula.latex):
            return []
        facts: list[Fact] = []
        if tree := self._tree(formula):
            facts += _facts(tree, formula.at.line, None, is_imposed=True)
            self._growing = _growing(tree) or self._growing
        if self._said.is_in_theorem and prose.is_concluded(before):
            facts = [replace(fact, is_to_be_shown=fact.kind != CONDITION) for fact in facts]
        for fact in facts:
            is_anew = prose.is_replacing(before) and fact.kind == CONDITION
            if is_anew and len(fact.symbols) == 1 and fact.tree.op == "chain":
                # Conditions of one line are meant together.
                same = [f for f in self._said.facts if f.line == fact.line]
                self._said.forget(*fact.symbols, conditions_only=True)
                for kept in same:
                    self._said.add(kept)
            self._said.add(fact)
        return facts

    # Displays

    def _display(self, chain: list[Formula], before: str, after: str) -> None:
        said, task = self._said, Task(len(self.tasks), chain)
        self.tasks.append(task)
        cue = prose.cue(before)
        if cue == STATED and said.is_in_definition:
            cue = DEFINED
        if re.fullmatch(r"\W*(?:and|or)?\W*", before.rpartition(FORMULA)[2]) and FORMULA in before:
            is_next = len(self.tasks) > 1 and before.rstrip().endswith(("and", FORMULA))
            cue = self._cue if is_next and cue == STATED else cue
        self._cue, first = cue, chain[0]
        orders = [*self._pairing.assumed.get(first, ())]
        if mark := self._pairing.marks.get(first):
            orders += [Order(mark.start, "assume", text, first.macros) for text in mark.given]
            cue = DEFINED if mark.kind == "define" else DERIVED
            if mark.kind == "skip":
                task.settled = "assumed", "a mark skips it"
                return
        marked = [fact for order in orders for fact in self._ordered(order)]
        try:
            statements = self._read(chain)
        except InputError as error:
            task.settled = "unread", str(error).split(": ", 1)[-1]
            return
        if len(statements) == 1 and (letter := self._first_of_the_papers(statements[0].tree)):
            task.settled = (
                "assumed",
                f"it defines {letter}, and agrees with the built-in one at samples",
            )
            return
        for tree, conditions in statements:
            line = chain[0].at.line
            tree, bound = _opened(tree)
            given = [*conditions, *bound]
            growing = next(filter(None, map(_growing, given)), self._growing)
            local = [f for c in given for f in _facts(c, line, None, is_imposed=True)]
            local += marked
            facts = (*said.about(tree, *(fact.tree for fact in local)), *local)
            claim = Claim(
                _as_limit(tree, growing),
                (*self._customs(tree, facts), *facts),
                DEFINED if ":=" in tree.signs[:1] else cue,
                is_solving=not mark and prose.is_solving(before + after),
                is_universal=bool(given or mark) or prose.is_universal(before + after),
                is_denied=not mark and prose.is_denying(before + after),
                is_theorem=said.is_in_theorem,
                guesses=self._guesses,
            )
            task.claims.append(claim)
            is_criterion = said.is_in_definition and cue == IMPOSED  # "They are independent if"
            if not (claim.is_denied or is_criterion or (prose.is_goal(before) and cue != DEFINED)):
                for fact in _facts(tree, line, task.number, is_imposed=cue == IMPOSED):
                    is_asserted = said.is_in_theorem and cue in (DERIVED, STATED)
                    said.add(replace(fact, is_to_be_shown=is_asserted), is_derived=cue == DERIVED)

    def _first_of_the_papers(self, tree: Node) -> str:
        """The q or g whose first formula this is."""
        unmet, self._unmet = (
            self._unmet,
            self._unmet - {node.text for node in tree.walk() if node.op == "notation"},
        )
        letter = tree.args[0].text if tree.text == "=" else ""
        return letter if letter in unmet and is_the_papers(tree) else ""

    def _customs(self, tree: Node, facts: Sequence[Fact]) -> list[Fact]:
        """Where chances are the subject, p and q add up to 1."""
        used = letters(tree, *(fact.tree for fact in facts if fact.kind == EQUATION))
        is_free = not any(f.kind == DEFINITION and f.subject in ("p", "q") for f in facts)
        return [_COMPLEMENTS] * (self._has_chances and {"p", "q"} <= used and is_free)


def _sequences(trees: Sequence[Node]) -> set[str]:
    """The a_ of a formula with a_n and a_{n+1}."""
    names = symbols(*trees)
    lists = {node.text for tree in trees for node in tree.walk() if node.op == "list"}
    shifted = {found[1] for text in names if (found := _SHIFTED.fullmatch(text))} - lists
    places = (re.compile(rf"{start}_\(?[a-z](?![a-z])").match for start in shifted)
    counts = (sum(map(bool, map(is_place, names))) for is_place in places)
    return {f"{start}_" for start, count in zip(shifted, counts, strict=True) if count > 1}


def _growing(tree: Node) -> str:
    """The n of "n tends to infinity"."""
    is_growing = tree.text == TENDS and [part.op for part in tree.args] == ["name", "infinity"]
    return tree.args[0].text if is_growing else ""


def _as_limit(tree: Node, growing: str) -> Node:
    """A chain that ends with an arrow, and then with what does not speak of that letter."""
    if tree.op != "chain" or tree.signs[-1] != TENDS or TENDS in tree.signs[:-1]:
        return tree
    *earlier, term, value = tree.args
    if growing not in letters(term) - letters(value) or any(map(str.isupper, symbols(term))):
        return tree
    kind = "naturals" if growing in COUNTING_LETTERS else ""
    towards = Node("towards", term.at, (Node("infinity", term.at),), kind)
    limit = compared(Node("bind", term.at, (name(growing), towards, term), "limit"), "=", value)
    start = replace(tree, args=(*earlier, term), text=" ".join(tree.signs[:-1]))
    return joined("and", [start, limit]) if earlier else limit


def _standing(latex: str) -> set[str]:
    """The letters that are numbers here, as the p of 1 - p is, whatever p(x) was before."""
    bare = re.sub(r"\\(?:text|mathrm|operatorname)\s*\{[^{}]*\}|\\[a-zA-Z]+", " ", latex)
    return set(re.findall(r"([a-zA-Z])(?!\s*[(_'^\[])", bare))


def _with_built_ins(tree: Node, names: Container[str]) -> Node:
    def marked(node: Node) -> Node:
        return replace(node, op="notation") if node.op == "call" and node.text in names else node

    return tree.rewritten(marked)


def _goes_on(earlier: Formula, between: str, later: Formula) -> bool:
    return later.is_display and not between.strip() and continues(earlier, later)


def _opened(tree: Node) -> tuple[Node, list[Node]]:
    """Without a "for all" before it, and what that says."""
    if (tree.op, tree.text) != ("bind", "forall"):
        return tree, []
    bound, domain, body = tree.args
    body, others = _opened(body)
    tests = []
    if domain.op == "where":
        domain, *tests = domain.args
    return body, [Node("in", tree.at, (bound, domain)), *tests, *others]


def _facts(tree: Node, line: int, display: int | None, *, is_imposed: bool) -> Iterator[Fact]:
    """What later displays may use. An inequality that is only claimed is of no use to them."""
    for part in conjuncts(tree.args[-1] if tree.op in ("implies", "iff") and display else tree):
        if part.op == "in" or (part.op == "chain" and _ORDER.issuperset(part.signs)):
            if is_imposed and letters(part) and not has([part], "infinity"):
                yield Fact(CONDITION, part, line, display)
        elif part.op == "chain" and part.text == r"\sim":
            if part.args[0].op == "name" and (law := recognised(part.args[1])):
                yield Fact(DISTRIBUTION, compared(part.args[0], "~", law), line, display)
        elif part.op == "chain":
            count = len(list(takewhile(lambda sign: sign in ("=", ":="), part.signs)))
            yield from _equations(part.args[: count + 1], line, display)
            orders = set(part.signs) - {"="}
            if display is not None and orders in ({"<="}, {">="}) and is_mean(part.args[0]):
                yield Fact(
                    BOUND, compared(part.args[0], orders.pop(), part.args[-1]), line, display
                )


def _equations(sides: Sequence[Node], line: int, display: int | None) -> Iterator[Fact]:
    *others, last = sides
    if not others or has([last], "infinity") or is_proposition(last):
        return
    if last.op == UNKNOWN and "matrix" in last.text and others[0].op == "name":
        yield Fact(NO_NUMBER, others[0], line, display)
        return
    if last.op == "name" and not is_name(others[0]) and last.text not in letters(others[0]):
        yield Fact(EQUATION, compared(others[0], "=", last), line, display)
        return
    for n, side in enumerate(others):
        if is_name(side):
            yield definition(_as_sequence(side, last), last, line, display)
        elif n == 0:
            yield Fact(EQUATION, compared(side, "=", last), line, display)


def _as_sequence(head: Node, value: Node) -> Node:
    """d_n, if its value speaks of n, is a function of n."""
    parts = re.fullmatch(r"(.+_)([a-z])", head.text)
    if head.op != "name" or value.op == UNKNOWN or not parts or parts[2] not in letters(value):
        return head
    is_recurrence = any(other.startswith(parts[1]) for other in letters(value))
    return head if is_recurrence else Node("call", head.at, (name(parts[2]),), parts[1])
