"""The trusted code: only the rules in this package make theorems. docs/trust.md lists them."""

from . import symbols, tables  # noqa: F401  They fill the table of symbols.
