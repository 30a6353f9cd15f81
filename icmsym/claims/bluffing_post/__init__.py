"""The claims of the bluffing post."""

from . import bet_size, matrix, royal_flush

CLAIMS = (
    matrix.matrix,
    matrix.equilibrium,
    matrix.labels,
    bet_size.bet_size,
    bet_size.small_bet_call,
    royal_flush.royal_flush,
)
