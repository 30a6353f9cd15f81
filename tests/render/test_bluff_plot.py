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
