"""Whatever the rules conclude must be true at every point that meets its hypotheses."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from support.plain_values import Irrational, Sampled, World
from support.random_theorems import Moves, Terms, random_point

from icmsym.proof.certificates.replay import STEPS
from icmsym.proof.kernel.definitions import conditions
from icmsym.proof.kernel.evaluation import evaluate, holds
from icmsym.proof.kernel.terms import KernelError, relate

SHARE = 0.1


def worlds(seed, count):
    random = Random(seed)
    return [World.at(*random_point(random)) for _ in range(count)]


def is_tested(theorem, points):
    """Whether some point met the hypotheses. If none did, nothing was tested."""
    met = False
    for world in points:
        with suppress(Irrational):
            if all(map(world.holds, theorem.hypotheses)):
                with suppress(Sampled):
                    assert world.holds(theorem.conclusion), (theorem, world.chances, world.names)
                met = True
    return met


def run(seed, rounds, moves=Moves):
    """The rules that succeeded too seldom."""
    game, points, successes = moves(seed), worlds(seed, 24), Counter()
    for _ in range(rounds):
        for rule in sorted(STEPS):
            if theorem := game.attempt(rule):
                if all(s.statement in game.true_statements for s in theorem.suppositions):
                    is_met = is_tested(theorem, points)
                    # No point can meet the hypotheses of what follows from a contradiction.
                    successes[rule] += is_met or rule == "absurd"
                    if not is_met:
                        continue
                game.keep(theorem)
    return {rule: successes[rule] for rule in STEPS if successes[rule] < SHARE * rounds}


def test_every_rule_fires_and_concludes_what_is_true():
    assert run(0, 60) == {}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_longer_run(seed):
    assert run(seed, 400) == {}
    compare_terms(seed, 1500)


def test_a_rule_that_only_refuses_is_noticed():
    class Misfits(Moves):
        def lazily(self):
            return [self.term(0)]

    assert run(0, 3, Misfits)["lazily"] == 0


def compare_terms(seed, count):
    terms, seen = Terms(seed), Counter()
    for _ in range(count):
        term = terms.term(terms.pick([1, 2, 2, 3]))
        point, chances = random_point(terms.random)
        world = World.at(point, chances)
        try:
            values = world.value(term)
            is_defined = None not in values
            assert term.is_random or len(set(values)) == 1, (term, point)
            assert all(map(world.holds, conditions(term))) == is_defined, (term, point)
            assert holds(relate(term, "=", term), point) == is_defined, (term, point)
            if is_defined:
                assert holds(relate(term, ">=", min(values)), point), (term, point)
                assert not holds(relate(term, ">", min(values)), point), (term, point)
            if not term.is_random:
                assert evaluate(term, point) == values[0], (term, point)
            seen[is_defined] += 1
        except (KernelError, Irrational):
            continue
    assert seen[True] > 0.6 * count
    assert seen[False] > 0.1 * count


def test_values_conditions_and_randomness_are_those_of_the_plain_evaluator():
    compare_terms(0, 400)
