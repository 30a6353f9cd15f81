"""The errors that a user can cause. The command line prints them and exits with status 2."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the way out."""


class LimitError(InputError):
    """The input is past a stated limit."""
