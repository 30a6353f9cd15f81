"""What the forms of the language mean, and that a name has one meaning in a result."""

from fractions import Fraction
from pathlib import Path

import pytest

import icmsym
from icmsym import InputError, LimitError
from icmsym.proof.kernel.evaluation import Bet, evaluate, holds
from icmsym.proof.kernel.terms import Term, variable
from icmsym.proof.language.elaboration import Elaborator
from icmsym.proof.language.latex_terms import latex_together
from icmsym.proof.language.parser import parse_expression, parse_statement
from icmsym.proof.language.plain import plain, plain_conditions
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import Node
from icmsym.proof.notes.lone import parse_derivation
from icmsym.proof.notes.reading import NoteReader

POINT = {variable("x"): Fraction(3), Term("list", name="z"): [Fraction(n) for n in (5, 2, 4)]}


def block(text):
    return f"```icmsym\n{text}\n```\n"


def note(text):
    return NoteReader(lambda _: block(text), None).note("n.md")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sum(k^2 for k in 1..x)", 14), ("sum(x for x in 1..x + 1)", 10),
        ("sum(1/0 for k in 1..0)", 0), ("product(k for k in 2..x + 1)", 24),
        ("sum(k for k in 1..x/2)", None),
        ("sum(sum(j*k for j in 1..k) for k in 1..x)", 25), ("sum(y for y in z... if y > x)", 9),
        ("product(y - 1 for y in x, z... if y < 5)", 6),
        ("sum(k for k in 1..9 if k/x in integers)", 18),
        ("z[1] - z[x]", 1), ("z[0]", None), ("[x, z...][2]", 5),
        ("sum(i*z_i for i in 1..len(z...))", 21),
        ("k*(z1 + ... + zk) + zk - z2", 35), ("sum([2 for i in 1..x])", 6),
        ("icm([2*x, (2*y for y in z...)...], [1 for i in 1..x - 2])", Fraction(3, 14)),
        ("1/0 if x < 3 else 2 if x < 4 else 1/0", 2), ("1 + 2 if x > 5 else 3 + 4", 7),
        ("2^x", 8), ("2^-x", Fraction(1, 8)), ("(x + 1)^0.5", 2), ("(-8)^(1/x)", None),
        ("sum(i*j for i in 1..x for j in 1..i if j > 1)", 19), ("ln(x - 2)", 0),
        ("factorial(x)", 6), ("binomial(x, 2) + binomial(x, 4)", 3), ("floor(-x/2)", -2),
    ],
)  # fmt: skip
def test_values(text, expected):
    assert evaluate(parse_expression(text, "the text"), POINT) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[E[y*u] for y in [u]][1]", "product(E[y*u] for y in v...)",
        "sum([average(y*u) for y in v...])", "squares(u)", "squares(v...)",
    ],
)  # fmt: skip
def test_a_member_of_a_list_is_still_a_bet_inside_a_mean(text):
    defined = note("define average(x) = E[x]\ndefine squares(z...) = sum([E[y^2] for y in z...])")
    problem = parse_problem(f"{text} = 5", ["random(u, v...)"], Scope(dict(defined.definitions)))
    bet = Bet((Fraction(1, 2), Fraction(1, 2)), (Fraction(1), Fraction(3)))
    assert holds(problem.statement, {Term("bet", name="u"): bet, Term("bets", name="v"): [bet]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 < x < 3", False), ("x != 2", True), ("x in 1..x - 1", False), ("-x in naturals", False),
        ("-x in integers", True), ("x in 4..infinity", False), ("1 < z... <= 5", True),
        ("2 < z...", False), ("z... < 5", False), ("z... != 4", False), ("z... != x", True),
        ("z... = 5", False), ("z... in 2..5", True), ("not 1/0 > 0", True), ("defined(1/0)", False),
        ("not x > 5 and x > 5", False), ("x > 5 and x > 6 or x > 2", True),
        ("x > 5 implies x > 6 implies x > 7", True), ("x > 5 implies x > 2 iff x > 6", False),
        ("forall k in 1..x: z[k] >= k", True), ("forall y in z...: y > 2", False),
        ("exists x in 1..x: x = 3", True), ("exists i in 1..x, j in 1..i - 1: z[i] > z[j]", True),
    ],
)  # fmt: skip
def test_truths(text, expected):
    assert holds(parse_statement(text), POINT) is expected


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("x, y > 0", "x > 0; y > 0"),
        ("0 < a, b < 1", "0 < a; b < 1"),
        ("n, k in integers, k ∈ 1..n", "n in integers; k in 1..n"),
        ("forall x, y: x > y, a > 0", "forall x, y: x > y; a > 0"),
        ("a1, ..., ak, b1, ..., bk > 0", "a... > 0; b... > 0; len(a...) = len(b...)"),
        ("z1, ..., zk > 0, k >= 1", "z... > 0; len(z...) >= 1"),
        ("not > infinity + log + e, in < for", "not > infinity + log + e; in < for"),
    ],
)
def test_hypotheses(given, read):
    assert "; ".join(plain_conditions(parse_problem("1 > 0", [given]).hypotheses)) == read


@pytest.mark.parametrize(
    ("clause", "call", "expected"),
    [
        ("f(n) = n if n < 2 else f(n - 1) + f(n - 2)", "f(10)", 55),
        ("f(a, n) = a if n = 0 else f(a - 1, n - 1)", "f(1/2, 2)", Fraction(-3, 2)),
        ("f(a, b) = a if b = 0 else f(b, a - b*floor(a/b))", "f(12, 18)", 6),
        ("f(n) = 1 + sum(f(k) for k in 0..n - 1)", "f(4)", 16),
        ("f(s...) = 1 + sum(f(r...) for y in s... leaving r...)", "f(z...)", 16),
        ("f(s1, ..., sk) = k*sk", "f(z...)", 12),
        ("f(a, 0) = 1\ndefine f(a, 1) = 7\ndefine f(a, n) = a*f(a, n - 2)", "f(x, 5)", 63),
        (
            "f(u, []) = u(0)\ndefine f(u, [a, s...]) = f(t -> u(t + a), [s...])",
            "f(t -> t*x, [z...])",
            33,
        ),
        ("f = k^2", "sum(f for k in 1..x)", 14),
        ("log(a) = 2*a", "log(x)", 6),
    ],
)
def test_definitions(clause, call, expected):
    (result,) = note(f"define {clause}\nlemma\nshow {call} = 0").results
    assert evaluate(result.problem.statement.left, POINT) == expected


SLOPE = "define s(a, x, []) = diff(a, x)\ndefine s(a, x, [t, m...]) = s(a, x, [m...])"
REFUSED = [
    ("", "p > 0", "p(1 + x) > 1", "may be a product"),
    ("define f(a, b) = a", "", "f(x, 1) > f", "also called as a function"),
    ("define z = 1", "z... > 0", "z > 0", "also a list"),
    ("define total = 2*part\ndefine part = y", "", "total > 0", "define it before total"),
    ("define f(a) = a", "smooth(f)", "f > 0", "cannot be declared"),
    ("", "smooth(f), random(f)", "f > 0", "two ways"),
    ("", "smooth(g)", "g(x, y) > 0", "without arguments"),
    ("", "function(f)", "f > 0", "is a function"),
    ("define d(k) = f(k + 1) - f(k)", "", "d(1) > 0", "give function.f."),
    ("", "smooth(f)", "sum(f for k in 1..2) > 0", "give function.f."),
    ("define spread(v) = E[v^2] - E[v]^2", "random(u)", "spread(c) <= spread(u)", "random.c."),
    (SLOPE, "", "s(x^3, x, [m...]) = 0", "only x itself"),
    (SLOPE, "", "s(x, x, [m...]) = 0", "only x itself"),
    ("define d = diff(x^2, x)", "", "sum(d for x in 1..n) = 0", "holds a derivative"),
    ("", "", "diff(u/v, t) = diff(u, t)", "give smooth.u."),
    ("", "r = 1/(1 + b)", "diff(b*r, b) = r", "hold r fixed"),
    ("", "2*b = c, r = c^2", "diff(b*exp(r), b) > 0", "hold r fixed"),
    ("", "", "r = b^2 implies diff(b*r, b) = r", "hold r fixed"),
    ("define d = diff(b*r, b)", "r = b^2", "d = r", "hold r fixed"),
    ("define d(a) = diff(a, t)", "", "d(u*v) = d(u)*d(v)", "give smooth.u."),
    ("", "r = 1/(1 + b)", "limit(r for b -> 0) = r", "hold r fixed"),
    ("", "a = y^2", "sum(a for y in z...) = a*len(z...)", "hold a fixed"),
    ("", "x > 0", "exists x: x + 1 = 0", "inside the exists"),
    ("", "n in naturals", "limit((-1)^(2*n) for n -> infinity) = 1", "infinity in naturals"),
    ("", "", "sum(k for y in z1, ..., zk leaving z...) > 0", "another name"),
    ("", "fair(w, -1, 1) or x > 0", "E[w] = 0", "hypothesis of its own"),
    ("", "z1, ..., zk > 0", "z1 + ... + zn >= 0", "ends at k and at n"),
    ("", "", "forall k in 1..n: z1 + ... + zk > 0", "k is bound"),
    ("", "", "sum(x_i for i in 1..n) = n*x_i", "does not depend on i"),
    ("", "0 < a, b, c < 1", "a > 0", "between the two bounds"),
    ("", "k in 0...5", "k > 0", "two dots"),
    ("", "", "sum([t -> t]) > 0", "only as an argument"),
    ("", "", "limit(1/x for x -> oo) = 0", "write infinity"),
    ("", "", "x < ∞", "only end a range"),
    ("", "", "z... > m...", "one number"),
    ("", "", "(x > 0) + 1 > 0", "no number"),
    ("", "", "product(k for k in 1..infinity) > 0", "finite ends"),
    ("define f(n) = f(n - 1)", "", "f(1) > 0", "in every case"),
    ("define f(n) = 0 if n > 9 else f(n + 1)", "", "f(1) > 0", "circular"),
    ("define f(0) = 1", "", "f(0) > 0", "one for all others"),
    ("define f(a, 0) = 1\ndefine f(b, n) = b", "", "f(0, 0) > 0", "head as f.b, n."),
    ("define k = 2", "z1, ..., zk > 0", "1 > 0", "k is defined"),
]


@pytest.mark.parametrize(("before", "given", "shown", "cause"), REFUSED)
def test_what_is_refused(before, given, shown, cause):
    with pytest.raises(InputError, match=cause):
        note(f"{before}\nlemma\n{given and 'given ' + given}\nshow {shown}")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("x + y = 1", "diff(y, x) = 0"),
        ("m = y^2", "z... <= m"),
        ("w = a/2", "diff(w*(a - w), w) = 0"),
        ("0 < p < 1", "p*p(x, y) > first*first(z...)"),
    ],
)
def test_what_has_only_one_reading_is_read(given, shown):
    assert plain(parse_problem(shown, [given]).statement) == shown


def test_a_derivation_knows_its_lengths_before_its_hypotheses():
    problem = parse_derivation("given k >= 1\n0\n< z1 + ... + zk", "d.txt").problem
    assert plain_conditions(problem.hypotheses) == ("len(z...) >= 1",)
    with pytest.raises(InputError, match="hold m fixed"):
        parse_derivation("given m = x^2\ndiff(m*x, x)\n= m", "d.txt")


def test_a_sign_is_not_misread_as_letters_of_another_encoding(tmp_path):
    path = tmp_path / "n.md"
    path.write_bytes("Größe\n".encode("cp1252") + block("lemma\nshow y² >= 0").encode())
    with pytest.raises(InputError, match="mixes UTF-8"):
        icmsym.check(path)


def test_notation_is_never_a_user_s_definition():
    names = note("define abs(a) = 7").definitions
    minus_two = Node("neg", None, (Node("number", None, text="2"),))
    terms = (
        Elaborator(Scope(names)).term(Node(op, None, (minus_two,), "abs"))
        for op in ("notation", "call")
    )
    assert [evaluate(term, {}) for term in terms] == [2, 7]


def test_stored_text_keeps_a_length_as_a_free_number():
    stored = parse_problem("k*(z1 + ... + zk) > p(p)", [], Scope(stored=2))
    assert plain(stored.statement) == "k*sum(z...) > p(p)"


def test_recheck_tells_apart_two_definitions_of_one_name(tmp_path):
    Path(tmp_path, "a.md").write_text(block("define f(a) = a\ndefine h(a) = f(a)"))
    own = 'use "a.md"\ndefine f(a... | b...) = sum(a...) - sum(b...)\nlemma\nshow h(3) > f(3 | 1)'
    Path(tmp_path, "b.md").write_text(block(own))
    stored = tmp_path / "c.json"
    stored.write_text(icmsym.check(tmp_path / "b.md").certificate())
    found = icmsym.recheck(stored)
    assert found.definitions == (
        "f(a) = a",
        "h(a) = f(a)",
        "f'(a... | b...) = sum(a...) - sum(b...)",
    )
    assert found.results[0].statement == "h(3) > f'(3 | 1)"


def test_a_typeset_list_ends_at_no_other_name():
    problem = parse_problem("z[k] < len(z...)", ["z... > 0"])
    shown = latex_together([problem.statement, *problem.hypotheses])
    assert shown == ["z_{k} < n", r"z_{1}, \ldots , z_{n} > 0"]


@pytest.mark.parametrize(
    "text",
    ["sum(k for k in 1..10^12)", "factorial(10^9)", "2^(10^9 + 1)", "len([k for k in 1..10^12])"],
)
def test_large_values_are_read_without_being_worked_out(text):
    assert parse_expression(text, "the text").args


@pytest.mark.parametrize(
    "text",
    [
        "sum([" * 6 + "i" + " for i in 1..50])" * 6 + " > 0",
        "not " * 5000 + "x > 0",
        "forall x: " * 5000 + "x > 0",
        "x > 0 implies " * 5000 + "x > 0",
        "x > 0 and " * 5000 + "x > 0",
        "1 if x > 0 else " * 5000 + "x > 0",
        "x < " * 5000 + "x",
    ],
    ids=lambda text: text[:12],
)
def test_limits(text):
    with pytest.raises(LimitError):
        parse_problem(text)
