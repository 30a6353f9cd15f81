"""A step in the plain language, with the hypotheses of one attempt at it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from icmsym.proof.language.syntax import Node

from . import conventions
from .definitions import Definitions
from .said import CONDITION, Fact
from .sampling import Sampler
from .steps import Step
from .translation import PI, Translator, Untranslatable
from .trees import NOWHERE, compared, letters, name, number, shown


class Means(NamedTuple):
    """What an attempt may use besides the conditions. See `Translator` for `is_coarse`."""

    has_definitions: bool = False
    is_coarse: bool = True
    equations: tuple[Fact, ...] = ()
    takes_positives: bool = False
    has_functions: bool = True


class Setting:
    """Raises Untranslatable. `given` has each hypothesis, and how it is named if it is used."""

    def __init__(self, step: Step, facts: Sequence[Fact], means: Means) -> None:
        self.means, self.step = means, step
        usable = [f for f in facts if means.has_functions or not f.parameters]
        self._definitions = Definitions(usable if means.has_definitions else ())
        stated = [*map(self._definitions.written_out, (step.goal, *step.premises))]
        equations = [self._definitions.written_out(fact.tree) for fact in means.equations]
        self.definitions = [*self._definitions.used]
        self._translate = Translator(facts, [*stated, *equations], is_coarse=means.is_coarse)
        self.goal, *premises = map(self._translate, stated)
        self.is_opaque = bool(self._translate.unknowns) or PI in letters(self.goal, *premises)
        self.given: dict[Node, str] = dict.fromkeys(premises, "")
        for fact, tree in zip(means.equations, equations, strict=True):
            with suppress(Untranslatable):
                self.given[self._translate(tree)] = str(fact)
        self._add_conditions([fact for fact in facts if fact.kind == CONDITION])
        self.declared = letters(*self.given)
        for tree in (self.goal, *premises):
            for found in conventions.definedness(tree):
                self.given.setdefault(found, "")
        self._suppose(conventions.customs(self.goal))
        if means.takes_positives:
            signed = letters(*(tree for tree in self.given if _is_about_sign(tree)))
            leaves = _leaves(self.goal).values()
            self._suppose(compared(x, ">", number(0)) for x in leaves if x.text not in signed)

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
        return self._translate(self._definitions.written_out(tree))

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
        for tree in trees:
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
