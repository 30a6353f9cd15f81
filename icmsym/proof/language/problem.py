"""A statement with its hypotheses. It keeps its text, which is what certificates store."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof.kernel.definitions import of_items
from icmsym.proof.kernel.terms import LISTS, Relation, Term, items, relate

from .dependence import check_dependence
from .elaboration import Elaborator
from .grammar import Grammar
from .latex_terms import latex_of
from .limits import MAX_CONDITIONS, MAX_VARIABLES
from .notation import Property, as_conditions
from .scope import Scope
from .syntax import Node
from .tokens import Passage, tokens_of
from .written import written


@dataclass(frozen=True)
class Problem:
    text: str
    given: tuple[str, ...]
    statement: Relation
    hypotheses: tuple[Relation, ...]
    # For each hypothesis that is a link of a longer condition, that condition as it was typed.
    typed: Mapping[Relation, Property] = field(default_factory=dict, compare=False)

    @property
    def conditions(self) -> list[Relation | Property]:
        """The hypotheses, as a page has them."""
        parts = as_conditions(self.hypotheses, [self.statement])
        shown = (self.typed.get(p, p) if isinstance(p, Relation) else p for p in parts)
        return [*dict.fromkeys(shown)]

    @property
    def variables(self) -> list[Term]:
        return variables_of([self.statement, *self.hypotheses])


def parse_problem(text: str, given: Sequence[str] = (), scope: Scope | None = None) -> Problem:
    passages = [Passage(condition, f"condition {n}") for n, condition in enumerate(given, 1)]
    return read_problem(Passage(text, "the statement"), passages, scope or Scope())


def read_problem(shown: Passage, given: Sequence[Passage], scope: Scope) -> Problem:
    conditions, grammar = _condition_trees(given, scope), Grammar(shown, scope)
    problem = problem_of(grammar.finish(grammar.formula_tree()), conditions, scope)
    texts = [passage.text[passage.start :] for passage in (shown, *given)]
    return replace(problem, text=texts[0], given=tuple(texts[1:]))


def problem_of(shown: Node, given: Sequence[Node], scope: Scope) -> Problem:
    """From the trees of any reader."""
    scope.declare(*given, shown)
    hypotheses, statement = _hypotheses(given, scope), Elaborator(scope).statement(shown)
    check_counts([statement], hypotheses)
    if not scope.stored:
        check_dependence([statement], hypotheses, scope.bound)
    typed = dict(_links(given, Elaborator(scope)))
    return Problem(written(shown), tuple(map(written, given)), statement, hypotheses, typed)


def _links(trees: Sequence[Node], elaborator: Elaborator) -> Iterator[tuple[Relation, Property]]:
    for tree in trees:
        if tree.op in (",", "and"):
            yield from _links(tree.args, elaborator)
            continue
        sides = [side.args if side.op == "several" else [side] for side in tree.args]
        if tree.op == "chain" and sum(map(len, sides)) > 2 and "~=" not in tree.signs:
            terms = tuple(items(elaborator.items(side)) for side in sides)
            whole = Property("", terms, tuple(tree.signs))
        elif tree.text == "falling" and {arg.op for arg in tree.args} <= {"name", "list", "number"}:
            whole = Property("falling", tuple(elaborator.items(tree.args)))
        else:
            continue
        yield from ((link, whole) for link in elaborator.conditions(tree))


def read_hypotheses(
    given: Sequence[Passage], scope: Scope, about: Sequence[Node] = ()
) -> tuple[Relation, ...]:
    """`about` are the trees of the terms that the hypotheses share their names with."""
    conditions = _condition_trees(given, scope)
    scope.declare(*conditions, *about)
    return _hypotheses(conditions, scope)


def _condition_trees(given: Sequence[Passage], scope: Scope) -> list[Node]:
    grammars = (Grammar(passage, scope) for passage in given)
    return [grammar.finish(grammar.conditions_tree()) for grammar in grammars]


def _hypotheses(given: Sequence[Node], scope: Scope) -> tuple[Relation, ...]:
    found: list[Relation] = []
    for tree in given:
        found += Elaborator(scope).conditions(tree)
        check_counts([], found)
    for names in scope.lengths.values():
        lengths = [of_items("len", scope.leaf(name, is_list=True)) for name in names]
        found += [relate(one, "=", other) for one, other in pairwise(lengths)]
    return tuple(dict.fromkeys(found))


def check_counts(statements: Sequence[Relation], hypotheses: Sequence[Relation]) -> None:
    if len(hypotheses) > MAX_CONDITIONS:
        raise LimitError(f"there are more conditions than the limit of {MAX_CONDITIONS}")
    variables = variables_of([*statements, *hypotheses])
    if len(variables) > MAX_VARIABLES:
        raise LimitError(f"there are more variables than the limit of {MAX_VARIABLES}")
    typeset: dict[str, Term] = {}
    for variable in variables:
        if (twin := typeset.setdefault(latex_of(variable), variable)) is not variable:
            names = f"{quoted(twin.name)} and {quoted(variable.name)}"
            raise InputError(f"{names} would be typeset alike; use one spelling, or rename one")
    lists = {variable.name for variable in variables if variable.op in LISTS}
    for single in (variable.name for variable in variables if variable.op not in LISTS):
        if single in lists:
            raise InputError(
                f"{single} is both a list and a number; write {single}... for the list"
            )
        if (member := re.fullmatch(r"(\w+?)_?([0-9]+)", single)) and member[1] in lists:
            raise InputError(
                f"{single} would look like a member of {member[1]}...; "
                f"write {member[1]}[{member[2]}] for that, or rename one"
            )


def variables_of(relations: Iterable[Relation]) -> list[Term]:
    return in_order({leaf for left, _, right in relations for leaf in left.free | right.free})


def in_order(variables: Iterable[Term]) -> list[Term]:
    """By name, with z2 before z10."""

    def key(variable: Term) -> tuple[str, int, str]:
        stem = re.sub("[0-9]+$", "", variable.name)
        return stem, len(variable.name), variable.name

    return sorted(variables, key=key)


def positive_conditions(names: str) -> list[str]:
    """What `--positive x,y` says."""
    return [f"{name} > 0" for name in _names(names, "positive")]


def simplex_conditions(names: str) -> list[str]:
    """What `--simplex x,y` says."""
    shares = _names(names, "simplex")
    if len(set(shares)) < len(shares):
        raise InputError(f"simplex {quoted(names)} names a variable twice")
    return [*positive_conditions(names), f"{' + '.join(shares)} < 1"]


def _names(text: str, option: str) -> list[str]:
    source = Passage(text, option)
    tokens = [token for token in tokens_of(source) if token.kind not in (",", ";")]
    for token in tokens[:-1] or tokens:
        if token.kind != "name":
            raise source.error(token.position, "expected names of variables, as in x,y,z")
    return [token.text for token in tokens[:-1]]
