"""Seeded cases with exact answers, in a file that any language can read."""

import json
from dataclasses import dataclass
from itertools import islice

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError, quoted
from icmsym.base.exact import fraction_text, parse_fraction
from icmsym.base.files import FilePath, spare_documents, write_whole
from icmsym.base.json_text import parse_json
from icmsym.base.wrong_arguments import explaining
from icmsym.readers.text import read_text, source_name, unfenced

from .generation import INVALID, check_draw, tables

VERSION = 1
MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Case:
    """Stacks and prizes with their exact equities. `kind` says what is unusual about them."""

    kind: str
    stacks: ExactAmounts
    prizes: ExactAmounts
    equities: ExactAmounts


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

    def __repr__(self) -> str:
        return f"<{len(self.cases)} cases and {len(self.refusals)} refusals of seed {self.seed}>"

    def to_json(self) -> str:
        """The text of the file: one case a line, so that a diff is readable."""
        cases, refusals = (",\n".join(map(_line, part)) for part in (self.cases, self.refusals))
        return (
            f'{{"version": {VERSION}, "seed": {self.seed},\n'
            f'"cases": [\n{cases}\n],\n"refusals": [\n{refusals}\n]}}\n'
        )

    @explaining
    def write(self, path: FilePath) -> None:
        """Save `to_json()` at `path`, whole or not at all. `InputError` says why it could not."""
        spare_documents(path)
        write_whole(path, self.to_json())


def _line(case: Case | Refusal) -> str:
    floats = {"approximate": [*map(float, case.equities)]} if isinstance(case, Case) else {}
    return json.dumps(vars(case) | floats, default=fraction_text)


def vectors(*, seed: int = 0, count: int = 200) -> Vectors:
    """Test cases with exact equities, for any ICM calculator.

    Args:
        seed: A whole number below 2^53 in size. A seed always gives the same cases.
        count: How many cases, at most 20,000. A larger count only adds cases at the end.

    Returns:
        `Vectors`, whose `write` saves them as JSON.

    Raises:
        InputError: The seed or the count is out of range.
        LimitError: `count` is past its limit.

    >>> vectors(count=3).cases[2].equities
    (Fraction(44, 1), Fraction(36, 1), Fraction(20, 1))
    """
    check_draw(seed, count)
    cases = (Case(table.kind, *table, table.equities()) for table in islice(tables(seed), count))
    return Vectors(seed, tuple(cases), tuple(Refusal(k, *table) for k, table in INVALID.items()))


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
    if document["version"] != str(VERSION):
        raise InputError(
            f"{source} has format version {quoted(str(document['version']))}, and this icmsym "
            f"reads version {VERSION}; upgrade icmsym or write the file again"
        )
    (seed,) = _amounts([document.get("seed")], f'{source}, "seed"')
    cases = tuple(_case(item, where) for where, item in _items(document, "cases", source))
    if not cases or seed.denominator > 1:
        raise InputError(f"{source} needs a whole number as its seed and at least one case")
    refusals = (Refusal(*_inputs(item, at)) for at, item in _items(document, "refusals", source))
    return Vectors(int(seed), cases, tuple(refusals))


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


def _case(item: dict[str, object], where: str) -> Case:
    case = Case(*_inputs(item, where), _amounts(item.get("equities"), f'{where}, "equities"'))
    if len(case.equities) != len(case.stacks):
        raise InputError(f"{where}: {len(case.stacks)} stacks but {len(case.equities)} equities")
    return case


def _amounts(values: object, where: str) -> ExactAmounts:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"{where}: the numbers are missing")
    try:
        return tuple(map(parse_fraction, values))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
