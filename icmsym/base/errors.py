"""The errors that a user can cause. The command line prints them and exits with status 2."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the way out."""


class LimitError(InputError):
    """The input is past a stated limit."""


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str, limit: int = 40) -> str:
    """Users' text as it goes into a message: short, and in quotes."""
    return f'"{shortened(text, limit)}"'
