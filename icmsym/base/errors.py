"""The errors that a user can cause. The command line prints them and exits with status 2."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the way out.

    >>> import icmsym
    >>> try:
    ...     icmsym.equity([5000, -20], [100])
    ... except icmsym.InputError as error:
    ...     print(error)
    stack 2: "-20" is negative; give 0 or more
    """


class LimitError(InputError):
    """The input is past a stated limit. The message gives the limit.

    >>> import icmsym
    >>> try:
    ...     icmsym.vectors(count=10**6)
    ... except icmsym.LimitError as error:
    ...     print(error)
    the limit is 20,000 cases; for more, use several seeds
    """


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str, limit: int = 40) -> str:
    """Users' text as it goes into a message: short, and in quotes."""
    return f'"{shortened(text, limit)}"'
