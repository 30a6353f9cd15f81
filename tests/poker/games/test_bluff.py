import json
import random
import re
from fractions import Fraction as F
from itertools import permutations, product

import pytest
import sympy

import icmsym
from icmsym.poker.games import regimes
from icmsym.poker.games.river import Play, chips_won, expected
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import variable
from icmsym.proof.notes.excerpts import shipped_note
from icmsym.proof.notes.ruling import Ruling

P, b, h = sympy.symbols("P b h")
GRID = list(product([1, F(5, 2)], [0, 1, 5], [0, F(1, 4), F(3, 5), F(2, 3), F(9, 10), 1]))


@pytest.mark.parametrize(
    ("bet", "prior", "bluffs", "calls", "value"),
    [
        (1, "1/2", (F(1, 2),) * 2, (F(1, 2),) * 2, F(3, 4)),
        (2, "25%", (F(2, 9),) * 2, (F(1, 3),) * 2, F(5, 12)),
        (1, "2/3", (1, 1), (0, F(1, 2)), 1),
        (1, 0.9, (1, 1), (0, 0), 1),
        (1, 1, (0, 1), (0, 0), 1),
        (1, 0, (0, 0), (F(1, 2), 1), 0),
        (0, "1/3", (0, 1), (1, 1), F(1, 3)),
        (0, 1, (0, 1), (0, 1), 1),
    ],
)
def test_each_regime_with_numbers(bet, prior, bluffs, calls, value):
    found = icmsym.bluff(1, bet, prior=prior)
    assert (found.bluff_range, found.call_range) == (bluffs, calls)
    assert (found.bluff, found.call, found.values) == (bluffs[0], calls[0], (value, 1 - value))
    assert found.fills_ranges and found.value_bet == 1


def test_the_symbolic_answer_is_the_numeric_one_everywhere():
    general, met = icmsym.bluff(P, b, prior=h), set()
    for point in GRID:
        values = dict(zip((P, b, h), point, strict=True))
        found = icmsym.bluff(*point[:2], prior=point[2])
        (regime,) = (r for r in general.regimes if r.condition.subs(values))
        assert regime.name == found.regime
        met.add(regime.name)
        for part in ("bluff_range", "call_range", "values"):
            for source in (regime, general):
                assert tuple(x.subs(values) for x in getattr(source, part)) == getattr(found, part)
    assert len(met) == len(regimes.closed_forms())


def test_a_fair_coin_needs_no_cases():
    found = icmsym.bluff("P", "b")
    assert (found.bluff, found.call) == (b / (P + b), P / (P + b))
    free = icmsym.bluff(3, 0)
    for part in ("bluff_range", "call_range", "values"):
        assert tuple(x.subs({P: 3, b: 0}) for x in getattr(found, part)) == getattr(free, part)


@pytest.mark.parametrize(
    ("pot", "bet", "prior", "count"),
    [
        (P, P / 2, F(1, 2), 1),
        (1, sympy.Symbol("x", positive=True), F(1, 2), 1),
        (1, b, F(3, 4), 4),
        (P, b, 1, 2),
        (P, b, 0, 2),
        (P, 0, h, 2),
        (2, 1, h, 5),
        (b, P, 1 - h, 7),
        (P**2 + 1, b / P, h / 2, 7),
    ],
)
def test_regimes_that_cannot_hold_are_left_out(pot, bet, prior, count):
    found = icmsym.bluff(pot, bet, prior=prior)
    assert len(found.regimes) == count
    amounts = sympy.Tuple(pot, bet, prior)
    for number in (F(1, 5), F(1, 2), 1):
        values = dict.fromkeys(amounts.free_symbols, number)
        here = amounts.subs(values)
        numeric = icmsym.bluff(*here[:2], prior=here[2])
        assert [x.subs(values) for x in (found.bluff, found.call)] == [numeric.bluff, numeric.call]


@pytest.mark.parametrize("form", regimes.closed_forms(), ids=lambda form: form.name)
def test_a_regimes_theorem_says_that_it_is_an_equilibrium_of_the_game(form):
    form.require_proof()
    problem, chances = form.theorem.problem, [F(0), F(1, 3), F(1)]
    assert re.search(r"V\(v, u, c\) <?= V\(1, f, c\) <?= V\(1, f, d\)", form.theorem.source)
    points = (dict(zip((regimes.P, regimes.b, regimes.h), x, strict=True)) for x in GRID)
    game = next(point for point in points if all(holds(c, point) for c in form.conditions))
    for f, c, *others in product(form.bluff, form.call, chances, chances, chances):
        values = evaluate(f, game), evaluate(c, game), *others
        point = game | dict(zip(map(variable, "fcvud"), values, strict=True))
        assert all(0 <= value <= 1 for value in values)
        assert all(holds(hypothesis, point) for hypothesis in problem.hypotheses)


def test_the_note_defines_the_value_that_the_rules_give():
    value = shipped_note("bluffing.md").citable["bettors-gain"].problem.statement.left.args[0]
    for game, play in product(GRID, [Play(F(1, 3), F(2, 5), F(3, 7)), Play(F(1), F(0), F(1))]):
        point = dict(zip(map(variable, "Pbhvuc"), map(F, (*game, *play)), strict=True))
        assert evaluate(value, point) == expected(chips_won(*game[:2])[0], game[2], play)


def test_a_regime_that_is_not_proved_is_not_given(monkeypatch):
    monkeypatch.setattr(regimes, "ruling_of", lambda _: Ruling("unknown", "no proof"))
    with pytest.raises(ArithmeticError, match="not proved"):
        icmsym.bluff(P, b)


def plain_icm(stacks, prizes):
    """Only the bettor or the caller can be out, and then takes the last place."""
    prizes = [*prizes, *[0] * len(stacks)]
    values = [F(0) if stack else F(prizes[len(stacks) - 1]) for stack in stacks]
    for order in permutations(i for i, stack in enumerate(stacks) if stack):
        chance, left = F(1), sum(stacks)
        for i in order:
            chance, left = chance * stacks[i] / left, left - stacks[i]
        for place, i in enumerate(order):
            values[i] += chance * prizes[place]
    return values


def played_out(pot, bet, prior, stacks, prizes):
    def after(bettor, caller):
        return plain_icm([stacks[0] + bettor, stacks[1] + caller, *stacks[2:]], prizes)

    endings = after(pot + bet, -bet), after(-bet, pot + bet), after(pot, 0), after(0, pot)

    def equities(value_bet, bluff, call):
        weights = [prior * value_bet * call, (1 - prior) * bluff * call]
        weights += [prior * (1 - value_bet * call) + (1 - prior) * bluff * (1 - call)]
        weights += [(1 - prior) * (1 - bluff)]
        return tuple(
            sum(w * e for w, e in zip(weights, own, strict=True))
            for own in zip(*endings, strict=True)
        )

    return equities


def test_no_player_gains_by_a_change_in_a_tournament():
    rng, checked_winners = random.Random(1), 0
    for case in range(150):
        stacks = [rng.randint(1, 9) for _ in range(rng.randint(2, 4))]
        prizes = [rng.randint(0, 4) for _ in stacks]
        prizes = sorted(prizes, reverse=True) if case % 2 else prizes
        pot, bet, prior = (
            rng.randint(1, 5),
            rng.randint(0, min(stacks[:2])),
            F(rng.randint(0, 4), 4),
        )
        found = icmsym.bluff(pot, bet, prior=prior, stacks=stacks, prizes=prizes)
        equities = played_out(pot, bet, prior, stacks, prizes)
        assert found.equities == equities(found.value_bet, found.bluff, found.call)
        assert found.gains == tuple(map(F.__sub__, found.equities, equities(0, 0, 0)))
        assert found.values == found.equities[:2] and sum(found.gains) == 0
        plays = list(found.equilibria)
        if found.fills_ranges:
            assert (found.bluff, found.call) == (found.bluff_range[0], found.call_range[0])
            plays.append((found.value_bet, sum(found.bluff_range) / 2, sum(found.call_range) / 2))
        for value_bet, bluff, call in plays:
            own = equities(value_bet, bluff, call)
            assert own[0] == max(equities(*plan, call)[0] for plan in product([0, 1], repeat=2))
            assert own[1] == max(equities(value_bet, bluff, reply)[1] for reply in (0, 1))
        checked_winners += found.value_bet < 1
    assert checked_winners > 5


def test_winner_takes_all_is_the_cash_game():
    found = icmsym.bluff(3, 2, stacks="5,4,8", prizes=[100])
    assert (found.bluff, found.call) == (found.cash.bluff, found.cash.call) == (F(2, 5), F(3, 5))
    assert found.gains[2] == 0


def test_bystanders_usually_gain_but_can_lose():
    assert icmsym.bluff(1, 1, stacks=[5, 2, 1, 1], prizes=[50, 30, 20]).gains[2] > 0
    evening_out = icmsym.bluff(2, 1, prior="3/4", stacks=[1, 9, 4], prizes=[1, 1])
    assert evening_out.gains[2] < 0 and "bystanders lose" in repr(evening_out)


def test_a_player_who_was_out_stays_below_one_who_busts():
    with_one_out = icmsym.bluff(1, 2, stacks=[2, 2, 0, 3], prizes=[40, 30, 20, 10])
    without = icmsym.bluff(1, 2, stacks=[2, 2, 3], prizes=[40, 30, 20])
    assert with_one_out.equities == (*without.values, 10, without.equities[2])


def test_long_answers_print():
    stacks = [10**6 + 379 * n**4 + n for n in range(9)]
    found = icmsym.bluff(701, 1009, stacks=stacks, prizes=[300, 190, 140, 100, 80, 65, 50, 40, 35])
    assert len(str(found.values[0])) > 4300 and len(repr(found)) < 2000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--pot 0 --bet 1", "pot is empty"),
        ("--pot -1 --bet 1", "negative"),
        ("--pot 1 --bet -1", "negative"),
        ("--pot 1 --bet 1 --prior 1.5", "outside [0, 1]"),
        ("--pot P --bet 1 --prior -0.1", "outside [0, 1]"),
        ("--pot nan --bet 1", "not a number"),
        ("--pot 1 --bet 50%", "percentage"),
        ("--pot 1 --bet 3 --stacks 2,5,5 --prizes 2,1", "larger than the bettor's stack"),
        ("--pot 1 --bet 3 --stacks 5,2,5 --prizes 2,1", "larger than the caller's stack"),
        ("--pot 1 --bet 1 --stacks 5 --prizes 1", "at least two stacks"),
        ("--pot 1 --bet 1 --stacks 5,5", "both --stacks and --prizes"),
        ("--pot 1e5000 --bet b --json", "at most 200 digits"),
        ("--pot 1 --bet b --stacks 5,5 --prizes 1", "must be a number"),
        ("--pot 1 --bet b --plot a.png", "numbers"),
        ("--pot 1 --bet 1 --fragment", "--latex"),
    ],
)
def test_bad_input_names_the_cause(cli, arguments, cause):
    status, out, err = cli("bluff", *arguments.split())
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize(
    ("pot", "bet", "cause"),
    [
        (P, -P, "cannot be"),
        (sympy.Symbol("P", negative=True), 1, "negative"),
        (sympy.sqrt(P), 1, "power must be an integer"),
        (P, sympy.Symbol("P", positive=True), "two different SymPy symbols"),
        (sympy.Derivative(P**2, P), 1, "not a rational function"),
        (sympy.pi, 1, "Pi cannot be used"),
        (1, (P + b + 1) ** 300, "more than 7 symbols"),
        (1, b ** (10**9), "more than 7 symbols"),
    ],
)
def test_bad_symbols(pot, bet, cause):
    with pytest.raises(icmsym.InputError, match=cause):
        icmsym.bluff(pot, bet)


def test_a_tournament_needs_prizes_and_a_table_within_reach():
    with pytest.raises(icmsym.InputError, match="both the stacks and the prizes"):
        icmsym.bluff(1, 1, stacks=[5, 5])
    with pytest.raises(icmsym.LimitError, match="round the stacks"):
        icmsym.bluff(1, 1, stacks=[10**9 + n**5 for n in range(60)], prizes=range(20, 0, -1))


def test_json(cli):
    def run(arguments):
        status, out, _ = cli("bluff", "--json", *arguments.split())
        assert status == 0
        return json.loads(out)

    cash = run("--pot 1k --bet 1k --prior 2/3")
    assert [cash[key] for key in ("bluff", "call", "values")] == ["1", "0", ["1000", "0"]]
    assert cash["call_range"] == ["0", "1/2"]
    bubble = run("--pot 1 --bet 1 --stacks 5,2,1,1 --prizes 50%,30%,20% --pool 1000")
    assert bubble["cash"]["bluff"] == "1/2" and sum(map(F, bubble["equities"])) == 1000
    assert run("--pot P --bet b")["call"] == "P/(P + b)"
    assert len(run("--pot P --bet b --prior h")["regimes"]) == 7


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize(
    "arguments",
    [
        "--pot P --bet b --prior h",
        "--pot my_pot --bet β",
        "--pot 100 --bet 50",
        "--pot 1k --bet 1k --stacks 5k,2k,1k,1k --prizes 50,30,20",
    ],
)
def test_the_latex_compiles(cli, pdflatex, tmp_path, arguments):
    assert cli("bluff", *arguments.split(), "--latex", tmp_path / "out.tex")[0] == 0
    assert pdflatex((tmp_path / "out.tex").read_text()).exists()


def test_a_piecewise_answer_keeps_each_regimes_condition():
    found = icmsym.bluff(P, b, prior=h)
    assert [piece.cond for piece in found.bluff.args] == [r.condition for r in found.regimes]


def test_one_name_for_two_amounts_is_tidied():
    assert "x/(x + x)" not in repr(icmsym.bluff("x", "x"))


def test_a_tiny_chance_does_not_print_as_zero():
    assert "1.0e-40" in repr(icmsym.bluff(10**40 - 1, 1))
