from pathlib import Path

import icmsym


def test_a_stored_derivation_still_opens():
    found = icmsym.derive(Path(__file__).parents[2] / "samples" / "derivation-1.txt")
    assert (found.verdict, found.conclusion) == ("proved", "q(x, y) < y + x^2")
    assert found.given == ("x > 0", "y > 0", "x + y < 1")
