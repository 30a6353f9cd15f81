"""One player against all the other chips: gambler's ruin, and the two models of early play."""

from sympy import Eq, Expr, Piecewise, Rational, S, log

from icmsym.base.amounts import SymbolicAmount, check_units, to_chance, to_expression
from icmsym.base.errors import InputError, LimitError

MAX_POWER_BITS = 1_000_000


def gamblers_ruin(
    stack: SymbolicAmount, total: SymbolicAmount, *, win_chance: SymbolicAmount = S.Half
) -> Expr:
    """The chance of winning all the chips, when each hand wins one or else loses one.

    Args:
        stack: The player's chips.
        total: Everyone's chips, the player's among them.
        win_chance: The chance of winning a hand, above 0 and below 1.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A value is out of range, or a biased walk has a part of a chip.
        LimitError: The exact value has more than a million bits.

    >>> gamblers_ruin(1, 3, win_chance="2/3")
    4/7
    """
    return _walk(*_chips(stack, total), _chance(win_chance, "win_chance"))


def small_pot(
    stack: SymbolicAmount,
    total: SymbolicAmount,
    *,
    win_chance: SymbolicAmount = S.Half,
    step: SymbolicAmount = 1,
    pool: SymbolicAmount = 1,
) -> Expr:
    """Expected winnings, when each hand wins or loses the same number of chips.

    Args:
        stack: The player's chips.
        total: Everyone's chips, the player's among them.
        win_chance: The chance of winning a hand, above 0 and below 1.
        step: The chips that a hand wins or loses.
        pool: The prize for winning all the chips.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A value is out of range, or a biased walk has a part of a step.
        LimitError: The exact value has more than a million bits.

    >>> small_pot(100, 300, win_chance="2/3", step=100, pool=70)
    40
    """
    mine, everyone = _chips(stack, total)
    if step != 1:  # The default is one of whatever the stack is counted in.
        check_units([("stack", stack), ("total", total), ("step", step)])
    unit = _positive(step, "step")
    walk = _walk(mine / unit, everyone / unit, _chance(win_chance, "win_chance"))
    return _positive(pool, "pool") * walk


def big_pot(
    stack: SymbolicAmount,
    total: SymbolicAmount,
    *,
    doubling_chance: SymbolicAmount = S.Half,
    pool: SymbolicAmount = 1,
) -> Expr:
    """Expected winnings, when every stack has the same chance of doubling before it is lost.

    Args:
        stack: The player's chips.
        total: Everyone's chips, the player's among them.
        doubling_chance: That chance, above 0 and below 1.
        pool: The prize for winning all the chips.

    Returns:
        An exact SymPy expression.

    Raises:
        InputError: A value is out of range.
        LimitError: The exact value has more than a million bits.

    >>> big_pot(1, 8, doubling_chance="3/5")
    27/125
    """
    mine, everyone = _chips(stack, total)
    chance = _chance(doubling_chance, "doubling_chance")
    money = _positive(pool, "pool")
    if chance == S.Half or mine.is_zero:
        return money * mine / everyone
    return money * _power(chance, log(everyone / mine, 2))


def _walk(start: Expr, goal: Expr, chance: Expr) -> Expr:
    if chance == S.Half:
        return start / goal
    if start.is_integer is False or goal.is_integer is False:
        raise InputError(
            "a biased walk needs a stack and a total that are whole numbers of steps; to "
            "interpolate, make the stack and the total symbols and use .evalf(subs=...)"
        )
    odds = (1 - chance) / chance
    biased = (1 - _power(odds, start)) / (1 - _power(odds, goal))
    return Piecewise((start / goal, Eq(chance, S.Half)), (biased, True))


def _power(base: Expr, exponent: Expr) -> Expr:
    is_worked_out = isinstance(base, Rational) and isinstance(exponent, Rational)
    if is_worked_out and max(base.p, base.q).bit_length() * abs(exponent) > MAX_POWER_BITS:
        raise LimitError(
            f"the exact value is past the limit of {MAX_POWER_BITS:,} bits; make the chance "
            "a symbol p, and get a decimal from the result with .evalf(subs={p: ...})"
        )
    return base**exponent


def _chips(stack: object, total: object) -> tuple[Expr, Expr]:
    check_units([("stack", stack), ("total", total)])
    mine, everyone = to_expression(stack, "stack"), _positive(total, "total")
    if mine.is_nonnegative is False or (everyone - mine).is_nonnegative is False:
        raise InputError("the stack must be from 0 to the total of all chips")
    return mine, everyone


def _chance(value: object, what: str) -> Expr:
    chance = to_expression(value, what, to_chance)
    if chance.is_positive is False or (1 - chance).is_positive is False:
        raise InputError(f"{what} must be above 0 and below 1")
    return chance


def _positive(value: object, what: str) -> Expr:
    amount = to_expression(value, what)
    if amount.is_positive is False:
        raise InputError(f"{what} must be positive")
    return amount
