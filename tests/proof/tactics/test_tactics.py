"""Each tactic on its own. A slip in one shows elsewhere only as an `unknown`."""

import pytest
from support.goals import is_proof, law, posed

from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.language.plain import plain
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics import examples, search
from icmsym.proof.tactics.citing import instances_of
from icmsym.proof.tactics.context import OutOfEffort
from icmsym.proof.tactics.signs import contradiction, facts, sign
from icmsym.proof.tactics.steps import gap_of
from icmsym.proof.tactics.tidying import canonical, normal


def normal_sides(statement, given=""):
    context, goal = posed(statement, given)
    return [canonical(context, side).conclusion.right for side in goal[::2]]


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        ("icm([a, b, z..., c], [m...]) = payout([a, c, b, z...], [m...])", ""),
        ("payout([(a + b)^2, c], [1]) = payout([a^2 + 2*a*b + b^2, c], [1])", ""),
        ("sum(2*y + a for y in z...) = 2*sum(z...) + a*len(z...)", ""),
        ("sum(u^2 for u in b, z...) = b^2 + sum(y*y for y in z...)", ""),
        ("E[(v + a)^2] = E[v^2] + 2*a*E[v] + a^2", "random(v)"),
        ("payout([x, y], [1]) = payout([1 - y, y], [1])", "x + y = 1"),
    ],
)
def test_terms_that_are_equal_for_simple_reasons_have_one_normal_form(statement, given):
    left, right = normal_sides(statement, given)
    assert left is right


@pytest.mark.parametrize(
    "statement",
    [
        "payout([a, b], [m...]) = payout([b, a], [m...])",
        "payout([a], [s, t]) = payout([a], [t, s])",
    ],
)
def test_the_player_and_the_prizes_keep_their_places(statement):
    left, right = normal_sides(statement)
    assert left is not right


@pytest.mark.parametrize(
    ("term", "given", "expected"),
    [
        ("a - c", "a > b, b >= c", ">"),
        ("a - c", "a >= b, b >= c", ">="),
        ("a - b", "a >= b, b >= a", "="),
        ("a*b - a", "a > 0, b < 1", "<"),
        ("sum(z...)", "z... > 0, len(z...) > 0", ">"),
        ("sum(z...)", "z... > 0", ">="),
        ("a - c", "a > b, c > b", None),
    ],
)
def test_the_sharpest_sign_is_found(term, given, expected):
    context, goal = posed(f"{term} > 0", given)
    found = sign(context, goal.left)
    assert (found and found.conclusion.op) == expected


@pytest.mark.parametrize(("given", "clash"), [("a < b < a", True), ("a <= b <= a", False)])
def test_a_contradiction_is_found_only_where_there_is_one(given, clash):
    assert (contradiction(posed("1 > 0", given)[0]) is not None) == clash


def test_no_fact_is_lost_while_another_is_tidied():
    won, lost = "icm([x + w, y - w], [m...])", "icm([x - w, y + w], [m...])"
    given = f"{won} > a, {won} + {lost} > b, {lost} > c, {lost} < d, 0 < w < x, w < y"
    context, _ = posed("1 > 0", given)
    assert [f for f in facts(context) if "icm" in f.conclusion.left.operations] == []


def instances(id, statement, given):
    context, goal = posed(statement, given)
    forms = [*goal[::2], normal(context, gap_of(goal)).conclusion.right]
    found = [plain(instance.conclusion) for instance in instances_of(context, law(id), forms)]
    return found, [plain(missing.hypothesis) for missing in context.attempt.missing]


def test_a_law_is_matched_in_any_order_of_seats():
    statement = "icm([u, v, 2*s], [3, 1]) <= icm([u, s, v], [3, 1])"
    found, _ = instances("opponent-weak", statement, "u > 0, v > 0, s > 0")
    assert "icm([u, 2*s, v], [3, 1]) <= icm([u, s, v], [3, 1])" in found


def test_an_instance_counts_only_with_its_hypotheses():
    statement = "icm([u, z...], [3, 1]) <= icm([v, z...], [3, 1])"
    found, missing = instances("own-stack-weak", statement, "u > 0, v > 0, z... > 0")
    assert statement not in found
    assert "u <= v" in missing


TABLE, OTHER = "icm([x, z...], [m...])", "icm([y, z...], [m...])"
SEATED = "x > 0, y > 0, z... > 0"


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        pytest.param(f"x*{TABLE} < x*c", f"{SEATED}, {TABLE} < {OTHER} < c", id="elimination"),
        pytest.param("sum(y^2 for y in z...) >= 2*sum(z...) - len(z...)", "", id="members"),
        pytest.param("E[1/(1 + w)] > 1", "fair(w, -1/2, 1)", id="two outcomes"),
        pytest.param("first(z...) <= sum(z...)", "z... >= 0", id="cases on a list"),
        pytest.param("icm([a, 0, b], [3, 1]) >= 1", "a >= 0, b > 0, a != 0", id="expansion"),
        pytest.param(f"{TABLE}^2 = c^2", f"{SEATED}, {TABLE} = c", id="equals under a power"),
        pytest.param(f"sqrt({TABLE}) = 3", f"{SEATED}, {TABLE} = 9", id="equals under a root"),
        pytest.param(
            f"icm([{TABLE}, z...], [m...]) = {OTHER}",
            f"{SEATED}, {TABLE} = y",
            id="equals in a table",
        ),
        pytest.param(f"{TABLE}^3 > {TABLE}", f"{SEATED}, {TABLE} > 1", id="a table as a number"),
        pytest.param("E[u*v]^2 <= E[u^2]*E[v^2]", "random(u, v)", id="Cauchy-Schwarz for bets"),
        pytest.param(
            "sum(z...)*sum(1/y for y in z...) >= len(z...)^2",
            "z... > 0",
            id="Cauchy-Schwarz for a list",
        ),
    ],
)
def test_the_search_proves(statement, given):
    context, goal = posed(statement, given)
    assert is_proof(search.prove(context, goal), context, goal)


def test_a_list_of_prizes_is_split_where_a_law_names_the_best():
    won, before = "icm([x + w, y - w, z...], [m...])", "icm([x, y, z...], [m...])"
    lost = "icm([x - w, y + w, z...], [m...])"
    given = "0 < w < x, w < y, z... > 0, falling(m...)"
    context, goal = posed(f"{won} + {lost} <= 2*{before}", given, by=["theorem-1-weak"])
    assert is_proof(search.prove(context, goal), context, goal)


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (f"{TABLE}^2 < c^2 - 1", f"{SEATED}, {TABLE} < c"),
        ("E[u*v]^2 < E[u^2]*E[v^2]", "random(u, v)"),
        ("sum(1/y for y in z...) >= 0", "z... >= 0"),
    ],
)
def test_a_false_goal_is_not_shown_and_has_a_witness(statement, given):
    context, goal = posed(statement, given)
    with pytest.raises((NotShown, KernelError)):
        search.prove(context, goal)
    assert not all(is_true for _, is_true in examples.samples([*context.hypotheses], goal))


def test_effort_ends_a_search():
    context, goal = posed("first(z...) <= sum(z...)", "z... >= 0")
    context.attempt.effort = 3
    with pytest.raises(OutOfEffort):
        search.prove(context, goal)
