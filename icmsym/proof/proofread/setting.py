"""A step in the plain language, with the hypotheses of one attempt at it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.tex.unknowns import CHANCE, INDICATOR, OF_EVENTS, UNKNOWN

from . import conventions
from .definitions import Definitions
from .laws import Laws
from .randomness import Randomness, about_members, is_mean, with_members
from .said import CONDITION, DEFINITION, DISTRIBUTION, Fact, recurrent
from .sampling import Sampler
from .steps import Step
from .termwise import in_each_outcome, in_each_term
from .translation import PI, Translator, Untranslatable
from .trees import NOWHERE, compared, letters, name, number, shown, substituted, symbols

OUTCOMES, TERMS = "outcomes", "terms"


class Means(NamedTuple):
    """What an attempt may use besides the conditions. `Translator` explains `is_coarse` and
    `has_bets`. It may go `termwise` by OUTCOMES or by TERMS."""

    has_definitions: bool = False
    is_coarse: bool = True
    equations: tuple[Fact, ...] = ()
    takes_positives: bool = False
    has_functions: bool = True
    has_values: bool = True
    has_bets: bool = True
    has_laws: bool = False
    has_distributions: bool = True
    termwise: str = ""
    is_original: bool = False
    has_positive_roots: bool = False
    has_outcomes: bool = False


BY_LAWS = Means(True, False, has_bets=False, has_laws=True)


class Setting:
    """Raises Untranslatable. `given` has each hypothesis, and how it is named if it is used.
    `definitions` and `laws` have gone into the goal, and the laws hold if the `needed` does."""

    def __init__(self, step: Step, facts: Sequence[Fact], means: Means) -> None:
        self.means, self.step, self._facts = means, step, facts
        self._as_said = facts
        said = dict(zip(means.equations, means.equations, strict=True))
        if means.has_laws or means.termwise:
            facts = self._facts = tuple(map(about_members, facts))
            said = {fact: about_members(fact) for fact in said}
        self._definitions = _definitions(facts, means)
        stated = [*map(self._written_out, (step.goal, *step.premises))]
        renamed = self._go_termwise(stated) if means.termwise else {}
        self._indices = letters(*renamed.values())
        equations = {fact: self._equation(form, renamed) for fact, form in said.items()}
        self.definitions, self.laws = [*self._definitions.used], [*self._definitions.laws]
        self._translate = Translator(
            facts,
            [*stated, *equations.values(), *[step.goal] * bool(means.termwise)],
            is_coarse=means.is_coarse,
            has_bets=means.has_bets,
        )
        self.goal, *premises = map(self._translate, stated)
        self.is_opaque = bool(self._translate.unknowns) or PI in letters(self.goal, *premises)
        self.given: dict[Node, str] = dict.fromkeys(premises, "")
        self._equations: dict[Fact, Node] = {}
        for fact, tree in equations.items():
            with suppress(Untranslatable):
                self._equations[fact] = self._translate(tree)
                self.given[self._equations[fact]] = str(fact)
        self._add_conditions([fact for fact in facts if fact.kind == CONDITION])
        self.declared = letters(*self.given)
        for tree in (self.goal, *premises):
            for found in conventions.definedness(tree):
                self.given.setdefault(found, "")
        self._add_customs()

    def by(self, **changes: Any) -> "Setting":
        """With other means."""
        return Setting(self.step, self._as_said, self.means._replace(**changes))

    def _go_termwise(self, stated: list[Node]) -> dict[str, Node]:
        """Changes the goal and its premises, and gives the new name of the index."""
        if self.means.termwise == OUTCOMES:
            found = in_each_outcome(stated[0], Randomness(self._facts))
        else:
            found = in_each_term(stated[0], letters(*stated, *(f.tree for f in self._facts)))
        if found is None:
            raise Untranslatable
        stated[:] = found.goal, *stated[1:], *found.premises
        self._definitions.laws[found.law] = None
        self._definitions.supposed += found.supposed
        return dict(found.renamed)

    def _equation(self, fact: Fact, renamed: dict[str, Node]) -> Node:
        """A recurrence holds at the index too."""
        tree = substituted(fact.tree, renamed) if recurrent(fact.tree) else fact.tree
        return self._definitions.written_out(tree, within=(fact,))

    def _add_customs(self) -> None:
        self._suppose(needed := [*map(self._translate, self._definitions.supposed)])
        self.needed = [self.given[tree] for tree in needed]
        self._suppose(conventions.customs(self.goal))
        for equation in self._equations.values():
            self.given = dict.fromkeys(conventions.definedness(equation), "") | self.given
            self._suppose(conventions.customs(equation))
        if self.goal.text not in ("=", "~="):
            chances = (x for x, node in self.unknowns.items() if node.text in OF_EVENTS)
            for chance in sorted(letters(self.goal, *self.given).intersection(chances)):
                self._suppose(
                    [Node("chain", NOWHERE, (number(0), name(chance), number(1)), "<= <=")]
                )
        if self.means.has_positive_roots:
            self._suppose(conventions.positive_roots(self.goal))
        if self.means.takes_positives:
            signed = letters(*(tree for tree in self.given if _is_about_sign(tree)))
            leaves = _leaves(self.goal, *self._equations.values()).values()
            self._suppose(compared(x, ">", number(0)) for x in leaves if x.text not in signed)

    def bearing(self) -> list[Fact]:
        """The equations that are tied to the goal, directly or through each other."""
        wanted = symbols(self.goal)
        live = {f: tree for f, tree in self._equations.items() if tree.args[0] != tree.args[1]}
        for tree in [*live.values()] * 3:
            if not wanted.isdisjoint(symbols(tree)):
                wanted |= symbols(tree)
        return [fact for fact, tree in live.items() if not wanted.isdisjoint(symbols(tree))]

    def sampler_with(self, facts: Sequence[Fact]) -> Sampler:
        """With only these of its equations."""
        kept, others = [self._equations[fact] for fact in facts], set(self._equations.values())
        own = letters(self.goal, *kept)
        conditions = [tree for tree in self.given if tree not in others and letters(tree) <= own]
        return Sampler([*kept, *conditions], self.goal, self.bets)

    @property
    def bets(self) -> set[str]:
        return self._translate.bets

    @property
    def unknowns(self) -> dict[str, Node]:
        return self._translate.unknowns

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler([*self.given], self.goal, self.bets)

    @cached_property
    def looks_true(self) -> bool | None:
        return self.sampler.looks_true(self.goal)

    def translated(self, tree: Node) -> Node:
        return self._translate(self._written_out(tree))

    def _written_out(self, tree: Node) -> Node:
        tree = tree.rewritten(_as_mean) if self.means.has_outcomes else tree
        is_by_members = self.means.has_laws or self.means.termwise
        return self._definitions.written_out(with_members(tree) if is_by_members else tree)

    def declarations(self) -> list[Node]:
        kinds = ("function", self._translate.functions), ("random", self.bets)
        named = ((word, tuple(map(name, sorted(names)))) for word, names in kinds if names)
        return [Node("notation", NOWHERE, names, word) for word, names in named]

    def keep_to_domains(self) -> bool:
        """Whether each function is then used only where the document defines it."""
        with suppress(Untranslatable):
            self._suppose(map(self._translate, self._definitions.domains))
            return not self._definitions.is_stretched
        return False

    def suppose_convergence(self) -> None:
        wide = Sampler([*self.given], self.goal, self.bets, is_wide=True)
        found = conventions.convergence(self.goal)
        self._suppose(condition for condition, term in found if wide.is_needed(condition, term))

    def in_words(self, tree: Node) -> str:
        """With the unknowns as the author wrote them."""

        def spelt(node: Node) -> Node:
            known = self.unknowns.get(node.text)
            return replace(node, text=shown(known)) if known else node

        return shown(tree.rewritten(spelt))

    def _suppose(self, trees: Iterable[Node]) -> None:
        """Nothing of an index, which must keep its whole range."""
        for tree in (tree for tree in trees if self._indices.isdisjoint(letters(tree))):
            self.given.setdefault(tree, "" if letters(tree) == {PI} else self.in_words(tree))

    def _add_conditions(self, conditions: Sequence[Fact]) -> None:
        leaves = _leaves(self.goal, *self.given)
        waiting: dict[Node, Fact] = {}
        for fact in conditions:
            with suppress(Untranslatable):
                tree = self.translated(fact.tree).rewritten(lambda n: _as_listed(n, leaves))
                waiting[tree] = fact
        wanted = set(leaves)
        for _ in range(2):
            for tree, fact in waiting.items():
                own = _leaves(tree).keys()
                is_foreign = any(
                    key[0] == "list" or ("list", key[1]) in leaves for key in own - wanted
                )
                is_usable = not is_foreign and letters(tree).isdisjoint(self.bets)
                if is_usable and not wanted.isdisjoint(own):
                    self.given.setdefault(tree, str(fact))
                    wanted |= own


def _definitions(facts: Sequence[Fact], means: Means) -> Definitions:
    usable = [
        f for f in facts if means.has_definitions and (means.has_functions or not f.parameters)
    ]
    if not means.has_values:  # Such as f = 1, which may be left over from a special case.
        usable = [f for f in usable if f.kind != DEFINITION or f.head.args or symbols(f.value)]
    if not means.has_distributions:
        usable = [fact for fact in usable if fact.kind != DISTRIBUTION]
    if means.termwise == OUTCOMES:
        usable = [fact for fact in usable if fact.kind != DEFINITION or not is_mean(fact.head)]
    return (Laws if means.has_laws else Definitions)(usable, is_original=means.is_original)


def _as_mean(node: Node) -> Node:
    """The chance of a comparison, which a witness with a few outcomes gives a value."""
    if node.op != UNKNOWN or node.text not in (CHANCE, INDICATOR) or node.args[0].op != "chain":
        return node
    indicator = Node("if", node.at, (number(1), node.args[0], number(0)))
    return Node("notation", node.at, (indicator,), "E") if node.text == CHANCE else indicator


def _leaves(*trees: Node) -> dict[tuple[str, str], Node]:
    free = letters(*trees)
    nodes = (node for tree in trees for node in tree.walk() if node.op in ("name", "list"))
    return {(node.op, node.text): node for node in nodes if node.text in free}


def _as_listed(node: Node, leaves: dict[tuple[str, str], Node]) -> Node:
    """What is said of x_i is said of the step's list x, wherever that ends."""
    if node.op == "list":
        return leaves.get(("list", node.text), node)
    general = re.fullmatch(r"(.+)_[ijk]", node.text) if node.op == "name" else None
    is_member = general and ("name", node.text) not in leaves
    return leaves.get(("list", general[1]), node) if general and is_member else node


def _is_about_sign(tree: Node) -> bool:
    is_order = tree.op == "chain" and tree.text not in ("=", "!=")
    is_lone = all(side.op in ("name", "list", "number", "neg") for side in tree.args)
    return (is_order and is_lone) or tree.op == "in"
