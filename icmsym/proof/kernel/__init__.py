"""The trusted code: only the rules in this package make theorems. docs/trust.md lists them."""

from . import symbols  # noqa: F401  It fills the table of symbols.
