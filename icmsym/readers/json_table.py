"""The amounts and labels of a table in JSON."""

from collections.abc import Mapping, Sequence

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.json_text import JsonNumber

from .column import Entry, check_count
from .headings import PRIZES, RANK, amount_column, called
from .sheet import Sheet

_MOST_KEYS = 200
_WRAPPERS = "data|values|items|rows|records|results?|table|seats|structure"


def read_json_table(document: object, sheet: Sheet) -> None:
    """A list of amounts, of pairs or of objects, or an object from labels to amounts."""
    if isinstance(document, dict):
        _read_object(document, sheet)
    elif isinstance(document, list):
        check_count(len(document), sheet.source)
        if document and all(isinstance(item, dict) for item in document):
            _read_records(document, sheet)
            return
        for number, item in enumerate(document, 1):
            label, value = item if isinstance(item, list) and len(item) == 2 else ("", item)
            sheet.add(entry_for(f"{sheet.source}, item {number}", value, _text(label)))
    else:
        raise InputError(f"{sheet.source}: expected a list of {sheet.noun}s")


def entry_for(where: str, value: object, label: str) -> Entry:
    return Entry(where, _text(value), label, dot_is_decimal=isinstance(value, JsonNumber))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else "[...]" if isinstance(value, list) else "{...}"


def _read_object(members: Mapping[str, object], sheet: Sheet) -> None:
    sheet.note_bounties(list(members) * (sheet.of_prizes))
    nested = {key: value for key, value in members.items() if isinstance(value, list | dict)}
    keys, values = list(nested), list(nested.values())
    amounts = amount_column(sheet.layout, keys, sheet.source)
    labels = called(sheet.layout.labels, keys)[:1]
    if amounts is not None and labels and isinstance(values[amounts], list):
        _read_columns(values[labels[0]], values[amounts], sheet)
    elif amounts is not None or labels:
        read_json_table(values[labels[0] if amounts is None else amounts], sheet)
    elif nested and len(nested) == len(members) and all(_is_record(v, sheet) for v in values):
        label = "place" if sheet.of_prizes else "name"
        _read_records([{label: k} | v for k, v in nested.items() if isinstance(v, dict)], sheet)
    elif len(nested) == 1 and _is_wrapper(keys[0], values[0], sheet):
        read_json_table(values[0], sheet)
    elif nested:
        key = "prizes" if sheet.of_prizes else "players"
        raise InputError(f'{sheet.source}: cannot find the {sheet.noun}s; use "{key}": [...]')
    elif _is_record(members, sheet):
        _read_records([members], sheet)
    else:
        for key, value in members.items():
            sheet.add(entry_for(f"{sheet.source}, key {quoted(key)}", value, key))


def _is_wrapper(key: str, value: object, sheet: Sheet) -> bool:
    """Bare numbers under an unknown key may be anything, such as the blinds."""
    other = ["stacks|chips|players"] if sheet.of_prizes else PRIZES.amounts
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    has_keys = any(isinstance(item, dict if inner is value else list | dict) for item in inner)
    return not called(other, [key]) and (has_keys or bool(called([_WRAPPERS], [key])))


def _is_record(value: object, sheet: Sheet) -> bool:
    """An object with one amount under a known key. `Chip` may also be a player."""
    if not isinstance(value, dict):
        return False
    keys = [key for key, member in value.items() if isinstance(member, str) and key != "Chip"]
    return bool(called(sheet.layout.amounts[: 1 + (sheet.of_prizes)], keys))


def _read_columns(labels: object, amounts: object, sheet: Sheet) -> None:
    if not (isinstance(labels, list) and isinstance(amounts, list) and len(labels) == len(amounts)):
        raise InputError(
            f"{sheet.source}: the {sheet.noun}s and their labels must be lists of one length"
        )
    read_json_table([list(pair) for pair in zip(labels, amounts, strict=True)], sheet)


def _read_records(records: Sequence[Mapping[str, object]], sheet: Sheet) -> None:
    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) > _MOST_KEYS:
        raise LimitError(f"{sheet.source}: its records pass the limit of {_MOST_KEYS} keys")
    ranks = called([RANK], keys)
    rows = [[_text(record.get(key)) for key in keys] for record in records]
    amount, labels = sheet.choose_columns(keys, rows, sheet.source)
    for number, (record, row) in enumerate(zip(records, rows, strict=True), 1):
        label = "-".join(filter(None, (row[i] for i in labels)))
        entry = entry_for(f"{sheet.source}, item {number}", record.get(keys[amount]), label)
        sheet.add(entry._replace(rank=row[ranks[0]]) if ranks else entry)
