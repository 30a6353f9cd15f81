"""What the symbols' assumptions decide."""

from collections.abc import Iterable

from sympy import Dummy, Expr, S, Symbol, prime, simplify

from icmsym.base.errors import InputError, quoted


class Signs:
    """A symbol that is a whole stack counts as positive, as in `equity`."""

    def __init__(self, stacks: Iterable[Expr]) -> None:
        self._stacks = [stack for stack in stacks if stack != 0]
        unsigned = (s for s in self._stacks if isinstance(s, Symbol) and not s.is_positive)
        self._positive = {symbol: Dummy(positive=True) for symbol in unsigned}

    def of(self, amount: Expr, question: str) -> int:
        """1, 0 or -1. If it may be more than one of these, the message asks `question`."""
        for form in (amount.expand(), amount.factor()):
            known = form.xreplace(self._positive)
            if known.is_zero:
                return 0
            if known.is_positive or form in self._stacks:
                return 1
            if known.is_negative or -form in self._stacks:
                return -1
        raise InputError(
            f"the symbols do not decide {question}, since the sign of {quoted(str(amount))} is "
            "unknown; write the larger amount as the smaller plus a symbol with positive=True"
        )


def is_always_zero(amount: Expr) -> bool:
    """Simplifying is slow, and one value that is not 0 makes it needless."""
    symbols = sorted(amount.free_symbols, key=str)
    value = amount.xreplace({symbol: S(prime(n)) for n, symbol in enumerate(symbols, 10)})
    return not (value.is_Rational and value != 0) and simplify(amount) == 0
