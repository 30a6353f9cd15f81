"""Tables that bring out a prize which is below the next one.

Huge stacks take the prizes above the pair and tiny stacks those below it, so that three players
compete for the pair almost alone. proofs/converse.md shows that this works.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from icmsym.proof.kernel.evaluation import evaluate
from icmsym.proof.kernel.terms import Term

from .drawing import Numbers

_COMPETING = 3


def on_separate_scales(tables: Sequence[Term], numbers: Numbers) -> Iterator[Numbers]:
    """The numbers, with other stacks for the opponents whom all these written-out tables share."""
    stacks, prizes = (part.args for part in tables[0].args)
    onlookers = [s for s in stacks[1:] if s in numbers and all(s in t.args[0].args for t in tables)]
    middle = max(_COMPETING - (len(stacks) - len(onlookers)), 0)
    paid = [evaluate(prize, numbers) or Fraction(0) for prize in prizes[: len(stacks)]]
    paid += [Fraction(0)] * (len(paid) < len(stacks))
    for huge, (better, worse) in enumerate(pairwise(paid[1:])):
        if better < worse:
            # The error must be small beside the rise, even after the luck of the draw.
            enough = 10**6 * len(stacks) ** 2 * sum(map(abs, paid)) / (worse - better)
            for digits in range(3, len(str(int(enough))) + 3, 3):
                yield (
                    numbers
                    | dict.fromkeys(onlookers[:huge], Fraction(10**digits))
                    | dict.fromkeys(onlookers[huge + middle :], Fraction(1, 10**digits))
                )
