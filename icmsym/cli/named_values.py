"""Options that are repeated, each as NAME=VALUE."""

from icmsym.base.errors import InputError, quoted


def named_values(options: list[str] | None, flag: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for option in options or ():
        name, equals, value = map(str.strip, option.partition("="))
        if not (name and equals) or name in pairs:
            raise InputError(f"{flag} {quoted(option)}: write each name once, as NAME=VALUE")
        pairs[name] = value
    return pairs
