import json
import random
from fractions import Fraction as F

import numpy as np
import pytest

from icmsym import InputError, fit_tells, showdown

CLASSES = {"strong": "QQ+", "pair": "22+", "air": "random"}
# Made up so that the chance of aces is 1/2 at a bet of 1, and 1 at a bet of 2.
SEEN = [{"hand": h, "bet": x} for h, x in [("AhAd", 1), ("7c2d", 1), ("AA", 2), ("Ac As", 2)]]


def generated(seed, count=60):
    rng = random.Random(seed)
    return [
        {
            "hand": rng.choice(["KsKd", "55", "air"]),
            "bet": F(rng.randint(1, 9), 4),
            "slow": n % 3 == 0,
        }
        for n in range(count)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_least_squares(seed):
    records = generated(seed)
    fit = fit_tells(records, classes=CLASSES)
    x = np.array([[1, r["bet"], int(r["slow"])] for r in records])
    y = np.array([[int(r["hand"] == hand) for hand in ("KsKd", "55", "air")] for r in records])
    coefficients = np.array(fit.coefficients).T
    assert not (x.T @ (y - x @ coefficients)).any()
    assert coefficients.astype(float) == pytest.approx(np.linalg.lstsq(x.astype(float), y)[0])
    assert sum(fit.predict({"Bet": 40, "slow": "yes"}).values()) == 1


def test_a_prediction_becomes_a_proper_range():
    fit = fit_tells(SEEN)
    assert (fit.classes, fit.tells, fit.showdowns) == (("AA", "72o"), ("bet",), 4)
    assert fit.predict({"bet": 3}) == {"AA": F(3, 2), "72o": F(-1, 2)}
    assert fit.chances({"bet": 3}) == {"AA": 1, "72o": 0}
    hands = fit.range({"bet": 1})
    assert (len(hands), hands["AsAh"], hands["7s2h"]) == (18, F(1, 12), F(1, 24))
    board = "Kd9c4h"
    read, typed = (showdown("AcKc", r, board=board) for r in (hands, "AA, 72o:0.5"))
    assert read.equities == typed.equities


def test_a_hand_is_in_the_first_class_that_names_it():
    hands = fit_tells(generated(0), classes=CLASSES, tells=[]).range({})
    assert len(hands) == 1326 and sum(hands.values()) == 1
    assert hands["AsAh"] == F(sum(r["hand"] == "KsKd" for r in generated(0)), 60 * 18)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (lambda r: 2 * r["bet"] + 1, '"extra" is a linear function of "bet", so it is collinear'),
        (lambda r: r["bet"] - r["slow"], 'of "bet" and "slow"'),
        (lambda r: 7, '"extra" never varies'),
        (lambda r: None, 'showdown 1: the tell "extra" is missing'),
        (lambda r: float("nan"), "is missing"),
        (lambda r: "often", "not a number"),
    ],
)
def test_a_bad_tell_is_named(extra, cause):
    with pytest.raises(InputError, match=cause):
        fit_tells([r | {"extra": extra(r)} for r in generated(0)], classes=CLASSES)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_tells(SEEN).predict({}), 'the tell "bet" is missing'),
        (lambda: fit_tells(SEEN).predict({"bet": 1, "sweat": 1}), '"sweat" is not among'),
        (lambda: fit_tells(SEEN, tells=["sweat"]), '"sweat" is missing'),
        (lambda: fit_tells(SEEN[:1]), "give at least 2"),
        (lambda: fit_tells([]), "no showdown"),
        (lambda: fit_tells([("AA", 1)]), "records such as"),
        (lambda: fit_tells([{"bet": 1}]), 'needs a "hand"'),
        (lambda: fit_tells([*SEEN, {"hand": "KK+", "bet": 1}]), "both hold AsAh"),
        (lambda: fit_tells(SEEN, classes={"pair": "22+"}), "showdown 2: .* no single class"),
        (lambda: fit_tells(SEEN, classes={"all": "random", "top": "AA"}), "put it first"),
        (lambda: fit_tells(SEEN, classes={"all": "random:0.5"}), "without weights"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_from_a_file_to_a_call(cli, tmp_path):
    path = tmp_path / "seen.csv"
    path.write_text("hand,bet,venue\nAhAd,1,home\n7c2d,1,club\nAcAs,2,club\nAdAs,2,club\n")
    common = "showdown", "AcKc", "--board", "Kd9c4h", "--pot", 10, "--bet", 10, "--json"
    read = json.loads(cli(*common, "--showdowns", path, "--tell", "bet=1")[1])
    assert read.pop("classes") == {"AA": "1/2", "72o": "1/2"}
    assert read.pop("held_out")["showdowns"] == 4
    typed = json.loads(cli(*common, "AA, 72o:0.5")[1])
    assert read == typed | {"ranges": ["AcKc", "AA:1/12, 72o:1/24"]}
    status, _, err = cli(*common, "--showdowns", path)
    assert status == 2 and "tells are missing" in err
