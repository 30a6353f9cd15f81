import random

import numpy as np
import pytest

from icmsym import fit_tells

CLASSES = {"aces": "AA", "kings": "KK", "air": "random"}


def showdowns(seed, count, honesty):
    """With the chance `honesty` the bet follows the hand, and otherwise it is noise."""
    rng, rows = random.Random(seed), []
    for kind in rng.choices(range(3), k=count):
        bet = kind if rng.random() < honesty else rng.randrange(5)
        rows.append({"hand": [*CLASSES][kind], "bet": bet, "slow": rng.randrange(2)})
    return rows


def brier(chances, row):
    return float(sum((y - (name == row["hand"])) ** 2 for name, y in chances.items()))


def test_each_showdown_is_scored_by_a_fit_without_it():
    rows, scores, bases = showdowns(0, 25, 0.7), [], []
    for i, row in enumerate(rows):
        others, tells = rows[:i] + rows[i + 1 :], {"bet": row["bet"], "slow": row["slow"]}
        fit = fit_tells(others, classes=CLASSES)
        scores.append(brier(fit.chances(tells), row))
        bases.append(brier(fit_tells(others, classes=CLASSES, tells=[]).chances({}), row))
        assert fit.score([row]) == pytest.approx((scores[-1], bases[-1], None, False, 1))
    error = np.subtract(scores, bases).std(ddof=1) / 5
    expected = pytest.approx((np.mean(scores), np.mean(bases), error))
    assert fit_tells(rows, classes=CLASSES).held_out[:3] == expected
    dated = [row | {"bet": row["bet"] + 10**30} for row in rows]
    assert fit_tells(dated, classes=CLASSES).held_out[:3] == expected


def test_a_true_tell_helps_and_noise_does_not():
    honest = fit_tells(showdowns(1, 200, 0.9), classes=CLASSES)
    assert honest.held_out.helps and repr(honest).endswith("The tells help.")
    assert honest.score(showdowns(2, 200, 0.9)).helps
    assert not honest.score(showdowns(2, 200, 0)).helps
    for seed in range(10):
        noise = fit_tells(showdowns(seed, 60, 0), classes=CLASSES)
        assert not noise.held_out.helps and "do not help" in " ".join(repr(noise).split())


def test_fits_with_nothing_to_learn_from():
    rows = [{"hand": hand, "sighed": hand == "QQ"} for hand in ("AA", "KK", "QQ")]
    assert fit_tells(rows).held_out[:2] == pytest.approx(((2 + 2 + 1.5) / 3, 1.5))
    assert not fit_tells(showdowns(0, 50, 1), classes=CLASSES, tells=[]).held_out.helps
    alone = fit_tells(rows[:1], tells=[])
    assert alone.held_out is None and "no score" in repr(alone)
