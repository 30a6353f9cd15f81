import pytest

from icmsym.claims.claim import Scope
from icmsym.claims.findings import check
from icmsym.claims.paper.ruin_scale import ruin_scale


def test_the_leaders_chances_of_second_place():
    finding = check(ruin_scale, Scope())
    assert finding.status == "reproduced"
    assert "5/14, but 639/1786" in finding.scope


@pytest.mark.parametrize("variant", ruin_scale.false_variants.values())
def test_it_is_false_of_first_place_and_of_the_icm(variant):
    assert check(ruin_scale, Scope(), **variant).status == "failed"
