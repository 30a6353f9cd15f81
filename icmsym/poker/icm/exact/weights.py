"""The prizes, turned into one weight for each size of set.

Inclusion and exclusion give the formula that both exact algorithms evaluate:

    equity of i = s_i * sum over sets R of other players of weights[|R|] / (total - chips of R).

Only sets with fewer members than there are prizes have a weight.
"""

from collections.abc import Sequence

from flint import fmpz, fmpz_poly


def set_weights(players: int, prizes: Sequence[int]) -> list[fmpz]:
    """Weight r is the (players - 1 - r)th forward difference of the prizes, from last place up.

    >>> set_weights(3, [50, 30, 20])
    [10, 10, 20]
    """
    difference, paid = fmpz_poly([1, -1]), len(prizes)
    unpaid = fmpz_poly([(-1) ** j * fmpz.bin_uiui(players - paid, j) for j in range(paid)])
    row = (fmpz_poly([*reversed(prizes)]) * unpaid).truncate(paid)
    weights = []
    for place in range(paid):
        weights.append(row[place])
        row = (row * difference).truncate(paid)
    return weights[::-1]
