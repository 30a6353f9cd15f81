import pytest


@pytest.mark.parametrize(
    ("command", "bare"),
    [
        ("bluff --pot 10bb --bet 300", "--bet"),
        ("showdown AhKh QQ --board Qh7h2c --pot 400 --bet 2BB", "--pot"),
        ("wager --stacks 9,8,7 --prizes 2,1 --outcome 1:1bb,-1bb,0", "--stacks"),
    ],
)
def test_big_blinds_beside_plain_numbers_get_a_note(cli, command, bare):
    status, _, err = cli(*command.split())
    assert status == 0
    assert f"is in big blinds, so {bare} must be too" in err


def test_one_unit_needs_no_note(cli):
    assert "big blinds" not in cli("bluff", "--pot", "10bb", "--bet", "5bb")[2]
