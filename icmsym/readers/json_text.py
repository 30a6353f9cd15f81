"""JSON whose numbers stay exact."""

import json
import re

from icmsym.base.errors import InputError, LimitError, quoted


class Number(str):
    """A JSON number as it was written, so that neither floats nor the digit limit touch it."""


def looks_like_json(text: str) -> bool:
    """A name such as `[pro]Ida` does not make a table JSON."""
    return bool(re.match(r'\s*(//.*\n\s*)?(\{\s*["\'}]|\[\s*([-\d"\'{\[\]]|null|NaN))', text))


def parse_json(text: str, source: str) -> object:
    """One JSON value, or a list of them if the text holds one on each line."""

    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        members: dict[str, object] = {}
        for key, value in pairs:
            if key in members:
                raise InputError(f"{source}: the key {quoted(key)} appears twice; keep one")
            members[key] = value
        return members

    decoder = json.JSONDecoder(
        parse_int=Number,
        parse_float=Number,
        parse_constant=Number,
        object_pairs_hook=without_repeats,
    )
    values: list[object] = []
    position = 0
    try:
        while not values or position < len(text):
            value, end = decoder.raw_decode(text, _skip_space(text, position))
            values.append(value)
            position = _skip_space(text, end)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})"
        ) from None
    except RecursionError:
        raise LimitError(f"{source}: the JSON is nested too deeply") from None
    return values[0] if len(values) == 1 else values


def _skip_space(text: str, position: int) -> int:
    while position < len(text) and text[position].isspace():
        position += 1
    return position
