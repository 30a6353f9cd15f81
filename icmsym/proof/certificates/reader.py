"""A certificate's text, checked for its shape. Whether it proves anything is for the replay."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import parse_fraction
from icmsym.base.json_text import parse_json
from icmsym.proof.kernel.evaluation import Point, Value
from icmsym.proof.kernel.recursion import Clause, Definition
from icmsym.proof.kernel.terms import (
    LEAVES,
    LISTS,
    KernelError,
    Relation,
    Term,
    fold,
    nameless,
    relate,
    truth,
)
from icmsym.proof.kernel.theorem import Statement, sides
from icmsym.proof.language.binders import hides_a_bet
from icmsym.proof.language.definitions import with_recursion
from icmsym.proof.language.functions import UNDERSTOOD, definitions_in, meaning_of
from icmsym.proof.language.notation import DECIMAL
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.proof.language.problem import Problem, parse_problem
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage, tokens_of

from .layout import CITED, FORMAT, MAX_ENTRIES, SIGNATURES, VERSION, Entry, argument_kinds
from .points import value_from_json

_MAX_PLACES, _DEEPEST = 4000, 1000
T = TypeVar("T")
Steps: TypeAlias = list[tuple[str, list[Any]]]


class Earlier(NamedTuple):
    """Stands for the theorem of an earlier step."""

    step: int


@dataclass(frozen=True)
class Certificate:
    entries: list[Entry]
    steps: Steps


def read_certificate(text: str, name: str) -> Certificate:
    document = read_document(text, name)
    try:
        terms, steps = read_tables(document)
        version = document["version"]
        if "results" in document and version > 1:
            results = [_typed(r, dict, "a result") for r in _entries(document, "results")]
        else:
            last = {"step": len(steps) - 1}
            results = [last | document if version > 2 else document | last] if steps else []
        if not results:
            raise InputError("it has no steps")
        entries = [_entry(result, terms, len(steps), version) for result in results]
    except (InputError, KernelError) as error:
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise kind(f"{name} is not a usable certificate: {error}") from None
    return Certificate(entries, steps)


def read_document(text: str, name: str) -> dict[str, Any]:
    document = parse_json(text, name, number=None)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{name} is not a certificate; icmsym prove --certificate writes one")
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= VERSION:
        shown = version if type(version) is int and abs(version) < 10**9 else "unknown"
        raise InputError(
            f"{name} has certificate version {shown}, and this icmsym reads up to version "
            f"{VERSION}; upgrade icmsym or prove the statement again"
        )
    return document


def read_tables(document: dict[str, Any]) -> tuple[list[Term], Steps]:
    terms: list[Term] = []
    for entry in _entries(document, "terms"):
        terms.append(_term(entry, terms))
    return terms, [_step(entry, terms, i) for i, entry in enumerate(_entries(document, "steps"))]


def _entry(result: dict[str, Any], terms: list[Term], steps: int, version: int) -> Entry:
    named = _typed(result.get("definitions", {}), dict, '"definitions"')
    heads = {name: terms[_position(n, len(terms), "term")] for name, n in named.items()}
    if any(head.op != "definition" or head.name != name for name, head in heads.items()):
        raise InputError("a name does not refer to its definition")
    given = [_typed(entry, str, "a condition") for entry in _entries(result, "given")]
    text = _typed(result.get("statement"), str, '"statement"')
    is_misleading = False
    if version < 3:
        # The text is all there is. It keeps its reading, even where it is now refused as doubtful.
        problem = parse_problem(text, given, Scope(heads, stored=version))
    else:
        stated = [_relation(entry, terms) for entry in _entries(result, "claim")]
        if not stated:
            raise InputError("it claims nothing")
        problem = Problem(text, tuple(given), stated[0], tuple(stated[1:]))
        is_misleading = not _says_what_its_terms_do(problem, heads)
    point, argued = read_point(result, problem.variables, terms, steps)
    step = None if result.get("step") is None else _position(result["step"], steps, "step")
    id = None if result.get("id") is None else _typed(result["id"], str, "an id")
    return Entry(problem, point, step, id, argued, is_misleading)


def _says_what_its_terms_do(problem: Problem, heads: dict[str, Term]) -> bool:
    """The terms count. But the text beside them must not mislead, and nor must they, printed."""

    def says(other: Problem) -> list[Term]:
        statement, *hypotheses = (nameless(truth(r)) for r in (other.statement, *other.hypotheses))
        return [statement, *sorted(hypotheses, key=id)]

    stated = problem.statement, *problem.hypotheses
    # A measure is not printed, so it must be the one that the clauses are read with.
    for meaning in map(meaning_of, definitions_in(sides(stated))):
        if meaning.measure and meaning != with_recursion(meaning.clauses, meaning.layout):
            return False
    with suppress(InputError):  # The language may have changed since.
        read = parse_problem(problem.text, problem.given, Scope(heads))
        if says(read) != says(problem):
            return False
        if {read.statement, *read.hypotheses} == set(stated):  # The bound names are the same too.
            return True
    printed = plain_conditions(problem.hypotheses, problem.statement)
    return says(parse_problem(plain(problem.statement), printed, Scope(heads))) == says(problem)


def read_point(
    result: dict[str, Any], names: Sequence[Term], terms: list[Term], steps: int
) -> tuple[Point, list[int]]:
    """With the steps that argue what holds at it."""
    entries = _typed(result.get("point"), dict, '"point"')
    point: dict[Term, Value] = {}
    for name in (name for name in names if name.name in entries):
        match entry := entries[name.name]:
            case {"term": number}:
                point[name] = terms[_position(number, len(terms), "term")]
            case _:
                point[name] = value_from_json(entry, name.op)
    argued = _typed(result.get("argued", []), list, '"argued"')
    return point, [_position(step, steps, "step") for step in argued]


def _relation(entry: object, terms: list[Term]) -> Relation:
    match entry:
        case [left, str(op), right] if len(op) <= 2:
            one = terms[_position(left, len(terms), "term")]
            return relate(one, op, terms[_position(right, len(terms), "term")])
    raise InputError("a relation is malformed")


def _typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        names: dict[type, str] = {str: "a string", list: "a list", dict: "an object"}
        raise InputError(f"{what} must be {names[kind]}")
    return value


def _entries(document: dict[str, Any], key: str) -> list[Any]:
    entries = _typed(document.get(key), list, f'"{key}"')
    if len(entries) > MAX_ENTRIES:
        raise LimitError(f'"{key}" is past the limit of {MAX_ENTRIES:,} entries')
    return entries


def _position(value: object, count: int, what: str) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise InputError(f"an entry does not refer to an earlier {what}")
    return value


def _term(entry: object, terms: list[Term]) -> Term:
    def earlier(parts: Any) -> tuple[Term, ...]:
        return tuple([terms[_position(part, len(terms), "term")] for part in parts])

    match entry:
        case [str(op), str(name)] if op in LEAVES:
            return Term(op, name=name)
        case ["index", int(depth)] if 0 <= depth < _DEEPEST:
            return Term("index", ratio=(depth, 1))
        case ["lambda", str(name), body]:
            return Term("lambda", earlier([body]), name)
        case ["number", str(digits), *style] if style in ([], [DECIMAL]):
            value = parse_fraction(digits)
            if not style or (value.denominator > 1 and 10**_MAX_PLACES % value.denominator == 0):
                return Term("number", name=DECIMAL * len(style), ratio=value.as_integer_ratio())
        case ["definition", str(name), str(layout), *rows] if re.fullmatch(r"[(\[|]*_*", layout):
            measure = None
            match rows:
                case [*rows, {"measure": [int(group), int(place)]}]:
                    measure = group, place
            if all(isinstance(row, list) and len(row) == len(layout) + 1 for row in rows):
                clauses = tuple(Clause(parts[:-1], parts[-1]) for parts in map(earlier, rows))
                head = Term("definition", name=name, meaning=Definition(clauses, layout, measure))
                if all(_prints_truly(head, clause, layout) for clause in clauses):
                    return head
        case [str(op), *parts] if op not in (*LEAVES, "number", "definition", "index", "lambda"):
            args = earlier(parts)
            # The kernel flattens lists, so a list of lists could double in length at each entry.
            if op != "items" or all(arg.op != "items" for arg in args):
                return Term(op, args)
    raise InputError(f"term {len(terms)} is malformed")


def _prints_truly(head: Term, clause: Clause, layout: str) -> bool:
    """A statement is text, but a definition is terms, which could be named to look like others."""

    def check(node: Term, below: list[bool]) -> bool:
        if node.op == "each":
            body, member, others, _ = node.args
            shown = {member, *body.free & {others}}
            looks = {(leaf.name, leaf.op in LISTS) for leaf in shown}
            below += [_is_name(leaf.name) for leaf in shown]
            below.append(all((v.name, v.op in LISTS) not in looks for v in body.free - shown))
        elif node.op == "rounds":
            value, places = node.args[1].value, int(node.args[2].value)
            below.append(0 <= places <= _MAX_PLACES and 10**places % value.denominator == 0)
        elif node.op in ("definition", "variable", "list", "mapping") or (
            node.op == "lambda" and node.name
        ):
            below.append(_is_name(node.name))
        return all(below) and not hides_a_bet(node)

    groups = zip(layout, clause.patterns, strict=True)
    is_laid_out = all(len(group.args) == 1 for mark, group in groups if mark == UNDERSTOOD)
    return is_laid_out and all(fold(part, check) for part in (head, *clause.patterns, clause.body))


def _is_name(text: str) -> bool:
    first = tokens_of(Passage(text, "a name in a definition"))[0]
    return (first.kind, first.text) == ("name", text)


def _step(entry: object, terms: list[Term], number: int) -> tuple[str, list[Any]]:
    match entry:
        case [str(rule), str(name)] if rule == CITED:
            return rule, [name]
        case [str(rule), *_] if rule not in SIGNATURES:
            raise InputError(f"step {number} uses the unknown rule {quoted(rule)}")
        case [str(rule), *values] if len(kinds := argument_kinds(rule, len(values))) == len(values):
            pairs = zip(kinds, values, strict=True)
            return rule, [_argument(kind, value, terms, number) for kind, value in pairs]
    raise InputError(f"step {number} is malformed")


def _argument(kind: str, value: object, terms: list[Term], step: int) -> object:
    match kind, value:
        case "step", _:
            return Earlier(_position(value, step, "step"))
        case "term", _:
            return terms[_position(value, len(terms), "term")]
        case "relation", _:
            return _relation(value, terms)
        case ("integer", int()) | ("name", str()):
            return value
        case "statement", [_, *_] as entries:
            conclusion, *hypotheses = (_relation(entry, terms) for entry in entries)
            return Statement(frozenset(hypotheses), conclusion)
        case "values", list(pairs) if all(isinstance(p, list) and len(p) == 2 for p in pairs):
            found = [terms[_position(n, len(terms), "term")] for pair in pairs for n in pair]
            return dict(zip(found[::2], found[1::2], strict=True))
    raise InputError(f"step {step} has a malformed argument")
