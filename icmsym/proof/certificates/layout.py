"""What the writer and the reader of certificates agree on. See docs/methods/certificates.md."""

from collections.abc import Sequence

FORMAT, VERSION = "icmsym-certificate", 1
MAX_BYTES = 50_000_000
MAX_ENTRIES = 1_000_000
OPERATIONS = ("+", "-", "*", "/", "neg", "^", "diff", "p", "q", "g", "equity", "items")

# The kinds of each rule's arguments. A last kind that ends in "..." stands for any number.
SIGNATURES = {
    "assume": ("relation",),
    "discharge": ("step", "step..."),
    "side_conditions": ("step", "step"),
    "restate": ("step", "relation"),
    "chain": ("step", "step"),
    "rewrite": ("step", "step..."),
    "instantiate": ("step", "values"),
    "cases": ("term", "term", "step", "step", "step"),
    "absurd": ("step", "relation"),
    "by_definition": ("term",),
    "identity": ("term", "term"),
    "structure": ("term", "step..."),
    "coefficients": ("term", "relation..."),
}


def argument_kinds(rule: str, count: int) -> Sequence[str]:
    """There are `count` of them if the rule can take so many."""
    *fixed, last = SIGNATURES[rule]
    if last.endswith("..."):
        return fixed + [last.removesuffix("...")] * (count - len(fixed))
    return [*fixed, last]
