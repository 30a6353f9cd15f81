from itertools import islice
from random import Random

import pytest
from support.corpus import FALSE, TRUE
from support.deciding import decide, problem_of

from icmsym.proof.kernel.evaluation import holds
from icmsym.proof.prover.signs.domain import Domain
from icmsym.proof.prover.signs.samples import UNEVEN, samples


def test_the_corpus_is_large_enough():
    assert min(len(set(TRUE.values())), len(set(FALSE.values()))) >= 40


@pytest.mark.parametrize("name", TRUE)
def test_true_statement_is_proved(name):
    assert decide(*TRUE[name]).verdict == "proved"


@pytest.mark.parametrize("name", FALSE)
def test_false_statement_is_refuted(name):
    problem, decision = problem_of(*FALSE[name]), decide(*FALSE[name])
    assert decision.verdict == "refuted"
    assert all(holds(hypothesis, decision.point) for hypothesis in problem.hypotheses)
    assert not holds(problem.statement, decision.point)


@pytest.mark.slow
@pytest.mark.parametrize("name", TRUE)
def test_true_statement_holds_at_random_points(name):
    problem = problem_of(*TRUE[name])
    region = Domain(problem.hypotheses, print).region
    points = islice(samples(region, problem.variables, UNEVEN, Random(3)), 300)
    inside = list(islice((p for p in points if all(holds(h, p) for h in problem.hypotheses)), 8))
    assert inside
    assert all(holds(problem.statement, point) for point in inside)
