"""The one reader of JSON that comes from outside: no key twice, and no number rounded."""

import json
from collections.abc import Callable

from .errors import InputError, LimitError, quoted


class JsonNumber(str):
    """A JSON number as it was written, so that neither floats nor the digit limit touch it."""


def parse_json(
    text: str,
    source: str,
    *,
    lines: bool = False,
    key: Callable[[str], str] = str,
    number: Callable[[str], object] | None = JsonNumber,
) -> object:
    """One JSON value. With `lines`, several in a row are read as a list.

    `key` rewrites each key before repeats are looked for. `number` is given the text of each
    number; with None they are Python's own, for a format that must tell 1 from "1".
    """

    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        # Otherwise a person might read the first value where we take the last.
        members: dict[str, object] = {}
        for name, value in pairs:
            if key(name) in members:
                raise InputError(f"{source}: the key {quoted(name)} appears twice; keep one")
            members[key(name)] = value
        return members

    decoder = json.JSONDecoder(
        parse_int=number,
        parse_float=number,
        parse_constant=number,
        object_pairs_hook=without_repeats,
    )
    try:
        return _decode_lines(decoder, text) if lines else decoder.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
            + _hint(error)
        ) from None
    except RecursionError:
        raise LimitError(f"{source}: the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise LimitError(f"{source}: the JSON has a number with too many digits") from None


def _hint(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "; is it cut short?" if before or after else "; it is empty"
    if after.startswith(("//", "/*", "#")):
        return "; JSON has no comments"
    return "; remove the comma before it" if before.endswith(",") and after[0] in "]}" else ""


def _decode_lines(decoder: json.JSONDecoder, text: str) -> object:
    values: list[object] = []
    position = _skip_space(text, 0)
    while not values or position < len(text):
        value, end = decoder.raw_decode(text, position)
        values.append(value)
        position = _skip_space(text, end)
    return values[0] if len(values) == 1 else values


def _skip_space(text: str, position: int) -> int:
    while position < len(text) and text[position].isspace():
        position += 1
    return position
