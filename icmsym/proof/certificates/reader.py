"""A certificate's text, checked for its shape. Whether it proves anything is for the replay."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import parse_fraction
from icmsym.base.json_text import parse_json
from icmsym.proof.kernel.terms import KernelError, Term, as_term, relate, variable
from icmsym.proof.language.problem import Problem, parse_problem

from .layout import FORMAT, MAX_ENTRIES, OPERATIONS, SIGNATURES, VERSION, argument_kinds

T = TypeVar("T")


class Earlier(NamedTuple):
    """Stands for the theorem of an earlier step."""

    step: int


@dataclass(frozen=True)
class Certificate:
    problem: Problem
    point: dict[Term, Fraction]
    steps: list[tuple[str, list[object]]]


def read_certificate(text: str, name: str) -> Certificate:
    document = _document(text, name)
    try:
        given = [_typed(entry, str, "a condition") for entry in _entries(document, "given")]
        problem = parse_problem(_typed(document.get("statement"), str, '"statement"'), given)
        point = {
            variable(key): parse_fraction(_typed(value, str, "a value of the point"))
            for key, value in _typed(document.get("point"), dict, '"point"').items()
        }
        terms: list[Term] = []
        for entry in _entries(document, "terms"):
            terms.append(_term(entry, terms))
        steps = [_step(entry, terms, i) for i, entry in enumerate(_entries(document, "steps"))]
        if not steps:
            raise InputError("it has no steps")
    except (InputError, KernelError) as error:
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise kind(f"{name} is not a usable certificate: {error}") from None
    return Certificate(problem, point, steps)


def _document(text: str, name: str) -> dict[str, Any]:
    document = parse_json(text, name, number=None)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{name} is not a certificate; icmsym prove --certificate writes one")
    version = document.get("version")
    if type(version) is not int or version != VERSION:
        shown = version if type(version) is int and abs(version) < 10**9 else "unknown"
        raise InputError(
            f"{name} has certificate version {shown}, and this icmsym reads version {VERSION}; "
            "upgrade icmsym or prove the statement again"
        )
    return document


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
    match entry:
        case ["variable", str(name)]:
            return variable(name)
        case ["number", str(digits)]:
            return as_term(parse_fraction(digits))
        case [str(op), *parts] if op in OPERATIONS:
            args = tuple(terms[_position(part, len(terms), "term")] for part in parts)
            # The kernel flattens lists, so a list of lists could double in length at each entry.
            if op != "items" or all(arg.op != "items" for arg in args):
                return Term(op, args)
    raise InputError(f"term {len(terms)} is malformed")


def _step(entry: object, terms: list[Term], number: int) -> tuple[str, list[object]]:
    def term(value: object) -> Term:
        return terms[_position(value, len(terms), "term")]

    def argument(kind: str, value: object) -> object:
        match kind, value:
            case "term", _:
                return term(value)
            case "step", _:
                return Earlier(_position(value, number, "step"))
            case "relation", [left, str(op), right] if len(op) <= 2:
                return relate(term(left), op, term(right))
            case "values", list(pairs) if all(isinstance(p, list) and len(p) == 2 for p in pairs):
                return {term(name): term(new) for name, new in pairs}
        raise InputError(f"step {number} has a malformed argument")

    match entry:
        case [str(rule), *_] if rule not in SIGNATURES:
            raise InputError(f"step {number} uses the unknown rule {quoted(rule)}")
        case [str(rule), *values] if len(kinds := argument_kinds(rule, len(values))) == len(values):
            return rule, list(map(argument, kinds, values))
    raise InputError(f"step {number} is malformed")
