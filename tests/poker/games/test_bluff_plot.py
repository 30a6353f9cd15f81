import sys

import pytest

import icmsym


def test_the_curves_are_the_equilibria():
    bluffs, calls = icmsym.plot_bluffing(10).axes[0].lines
    sizes = bluffs.get_xdata()
    assert max(sizes) == 3
    assert bluffs.get_ydata() == pytest.approx(sizes / (1 + sizes))
    assert calls.get_ydata() == pytest.approx(1 / (1 + sizes))


def test_a_tournament_is_drawn_beside_the_cash_game():
    figure = icmsym.plot_bluffing(2, stacks=iter([5, 3, 1]), prizes=[2, 1])
    lines = figure.axes[0].lines
    assert [line.get_label().split(", ")[1] for line in lines] == ["ICM", "ICM", "cash", "cash"]
    all_in = icmsym.bluff(2, 3, stacks=[5, 3, 1], prizes=[2, 1])
    assert tuple(lines[0].get_xydata()[0]) == (1.5, float(all_in.bluff))
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_the_command_writes_the_format_of_the_file_name(cli, tmp_path):
    assert cli("bluff", "--pot", 1, "--bet", 1, "--plot", tmp_path / "a.PDF")[0] == 0
    assert (tmp_path / "a.PDF").read_bytes().startswith(b"%PDF")
    status, _, err = cli("bluff", "--pot", 1, "--bet", 1, "--plot", tmp_path / "a.doc")
    assert status == 2 and ".png" in err


def test_without_matplotlib_it_says_how_to_install_it(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    status, _, err = cli("bluff", "--pot", 1, "--bet", 1, "--plot", tmp_path / "a.png")
    assert status == 2 and 'pip install ".[plot]"' in err


def test_no_line_crosses_the_jump_in_calling():
    # At a prior of 7/10, calling drops from 4/7 to 0 where the bet is 3/4 of the pot.
    calls = icmsym.plot_bluffing(1, prior="7/10").axes[0].lines[1].get_ydata()
    assert 0 in calls and any(calls > 4 / 7)
    assert not any(abs(calls[1:] - calls[:-1]) > 0.1)


def test_a_bet_out_of_all_scale_is_refused(cli, tmp_path):
    status, _, err = cli("bluff", "--pot", "1e-400", "--bet", 1, "--plot", tmp_path / "a.png")
    assert status == 2 and "within a factor" in err
