"""Seeded cases with exact answers, in a file that any language can read."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text, parse_fraction
from icmsym.base.files import FilePath, spare_documents, write_whole
from icmsym.base.json_text import parse_json
from icmsym.base.wrong_arguments import explaining
from icmsym.readers.text import read_text, source_name, unfenced

from .generation import INVALID, asking, check_draw, tables
from .tables import EQUITIES, NEEDED_EQUITY, QUANTITIES, PokerTable, arguments_for

# Equities alone are still written as version 1, so that a seed gives the file that it always gave.
VERSIONS = "1", "2"
MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Case:
    """Stacks and prizes with their exact equities. `kind` says what is unusual about them.

    `value` is the ratio that was asked for, and `blinds` and `ante` are those of a call.
    """

    kind: str
    stacks: ExactAmounts
    prizes: ExactAmounts
    equities: ExactAmounts
    value: Fraction | None = None
    blinds: ExactAmounts = ()
    ante: Fraction = Fraction(0)


@dataclass(frozen=True)
class Refusal:
    """An input that has no equities. `kind` is the reason, such as `negative-stack`."""

    kind: str
    stacks: ExactAmounts
    prizes: ExactAmounts


@dataclass(frozen=True, repr=False)
class Vectors:
    """The `cases` of a `seed`, and the `refusals`: inputs that a calculator should reject."""

    seed: int
    cases: tuple[Case, ...]
    refusals: tuple[Refusal, ...]
    quantity: str = EQUITIES

    def __repr__(self) -> str:
        return f"<{len(self.cases)} cases and {len(self.refusals)} refusals of seed {self.seed}>"

    def to_json(self) -> str:
        """The text of the file: one case a line, so that a diff is readable."""
        cases, refusals = (",\n".join(map(_line, part)) for part in (self.cases, self.refusals))
        version = "1" if self.quantity == EQUITIES else f'2, "quantity": "{self.quantity}"'
        return (
            f'{{"version": {version}, "seed": {self.seed},\n'
            f'"cases": [\n{cases}\n],\n"refusals": [\n{refusals}\n]}}\n'
        )

    @explaining
    def write(self, path: FilePath) -> None:
        """Save `to_json()` at `path`, whole or not at all. `InputError` says why it could not."""
        spare_documents(path)
        write_whole(path, self.to_json())


def _line(case: Case | Refusal) -> str:
    line: dict[str, object] = {"kind": case.kind, "stacks": case.stacks, "prizes": case.prizes}
    if isinstance(case, Case):
        line |= {"blinds": case.blinds, "ante": case.ante} if case.blinds else {}
        line["equities"] = case.equities
        if case.value is None:
            line["approximate"] = [*map(float, case.equities)]
        else:
            line |= {"value": case.value, "approximate": float(case.value)}
    return json.dumps(line, default=fraction_text)


def vectors(*, seed: int = 0, count: int = 200, quantity: str = EQUITIES) -> Vectors:
    """Test cases with exact equities, for any ICM calculator.

    Args:
        seed: A whole number below 2^53 in size. A seed always gives the same cases.
        count: How many cases, at most 20,000. A larger count only adds cases at the end.
        quantity: `bubble-factor` or `needed-equity` adds that `value` to each case, as in `audit`.

    Returns:
        `Vectors`, whose `write` saves them as JSON.

    Raises:
        InputError: The seed, the count or the quantity is out of range.
        LimitError: `count` is past its limit.

    >>> vectors(count=3).cases[2].equities
    (Fraction(44, 1), Fraction(36, 1), Fraction(20, 1))
    """
    check_draw(seed, count)
    arguments_for(quantity)
    cases = map(_answered, islice(asking(quantity, tables(seed)), count))
    invalid = INVALID.items() if quantity == EQUITIES else ()
    refusals = (Refusal(kind, table.stacks, table.prizes) for kind, table in invalid)
    return Vectors(seed, tuple(cases), tuple(refusals), quantity)


def _answered(table: PokerTable) -> Case:
    value = None if table.quantity == EQUITIES else table.answer()[0]
    stacks, prizes, _, blinds, ante = table
    return Case(table.kind, stacks, prizes, table.equities(), value, blinds, ante)


def read_vectors(path: FilePath) -> Vectors:
    """Read a file of vectors. Its format is checked, and its answers are taken as they stand.

    Args:
        path: A file from `icmsym vectors` or `Vectors.write`, or `-` for standard input.

    Returns:
        The `Vectors` that were saved.

    Raises:
        InputError: The file cannot be read, is malformed, or has another format version.
        LimitError: It is larger than 100 MB.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "vectors.json")
    ...     vectors(seed=7, count=3).write(path)
    ...     read_vectors(path)
    <3 cases and 4 refusals of seed 7>
    """
    source = source_name(path)
    document = parse_json(unfenced(read_text(path, MAX_BYTES)), source)
    if not isinstance(document, dict) or "version" not in document:
        raise InputError(f'{source} has no "version"; is it a file from icmsym vectors?')
    if document["version"] not in VERSIONS:
        raise InputError(
            f"{source} has format version {quoted(str(document['version']))}, and this icmsym "
            f"reads versions {' and '.join(VERSIONS)}; upgrade icmsym or write the file again"
        )
    seed = _amount(document, "seed", source)
    quantity = EQUITIES if document["version"] == "1" else document.get("quantity")
    if not isinstance(quantity, str) or quantity not in QUANTITIES:
        raise InputError(f'{source}: "quantity" must be one of {", ".join(QUANTITIES)}')
    cases = tuple(_case(item, where, quantity) for where, item in _items(document, "cases", source))
    if not cases or seed.denominator > 1:
        raise InputError(f"{source} needs a whole number as its seed and at least one case")
    refusals = (Refusal(*_inputs(item, at)) for at, item in _items(document, "refusals", source))
    return Vectors(int(seed), cases, tuple(refusals), quantity)


def _items(
    document: dict[str, object], key: str, source: str
) -> list[tuple[str, dict[str, object]]]:
    items = document.get(key)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f'{source}: "{key}" must be a list of objects')
    return [(f'{source}, item {n} of "{key}"', item) for n, item in enumerate(items, 1)]


def _inputs(item: dict[str, object], where: str) -> tuple[str, ExactAmounts, ExactAmounts]:
    if not isinstance(kind := item.get("kind"), str):
        raise InputError(f'{where}: "kind" must be text')
    stacks, prizes = (_amounts(item.get(key), f'{where}, "{key}"') for key in ("stacks", "prizes"))
    return kind, stacks, prizes


def _case(item: dict[str, object], where: str, quantity: str) -> Case:
    case = Case(*_inputs(item, where), _amounts(item.get("equities"), f'{where}, "equities"'))
    if len(case.equities) != len(case.stacks):
        raise InputError(f"{where}: {len(case.stacks)} stacks but {len(case.equities)} equities")
    if quantity == NEEDED_EQUITY:
        blinds = _amounts(item.get("blinds"), f'{where}, "blinds"')
        case = replace(case, blinds=blinds, ante=_amount(item, "ante", where))
    return case if quantity == EQUITIES else replace(case, value=_amount(item, "value", where))


def _amount(item: dict[str, object], key: str, where: str) -> Fraction:
    return _amounts([item.get(key)], f'{where}, "{key}"')[0]


def _amounts(values: object, where: str) -> ExactAmounts:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"{where}: the numbers are missing")
    try:
        return tuple(map(parse_fraction, values))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
