"""Connectives, quantifiers, integers, recursion and functions: laws and false neighbours."""

import json

import pytest
from support.notes import SAMPLES, assert_decided_and_replayed, block, rulings, verdicts

import icmsym
from icmsym.proof.certificates.reader import read_certificate
from icmsym.proof.certificates.replay import replay
from icmsym.proof.kernel.terms import KernelError

DEFINITIONS = (
    "define fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2);; "
    "define tri(n) = 0 if n <= 0 else n + tri(n - 1);; "
    "define endless(n) = 0 if n < 0 else endless(n - 1) + 1;; "
)
DOUBLING = "function(f), f(0) = 1, forall k in naturals: f(k + 1) = 2*f(k), n in naturals"
WALK = (
    "function(f), f(0) = 0, N in naturals, i in 0..N, "
    "forall j in 1..N - 1: 2*f(j) = f(j - 1) + f(j + 1)"
)
# The hypotheses, what follows from them, and what does not.
PAIRS = [
    ("n in integers, n > 0", "n >= 1", "n >= 2"),
    ("m, n in integers, m < n, n < m + 2", "n = m + 1", "n = m"),
    ("n in integers", "n^2 >= n", "n^2 > n"),
    ("m, n in integers", "2*n != 2*m + 1", "2*n != 3*m + 1"),
    ("m, n in integers", "m*n - 3*m^2 in integers", "m*n/2 in integers"),
    ("k in 1..3", "(k - 1)*(k - 2)*(k - 3) = 0", "(k - 1)*(k - 2) = 0"),
    ("", "floor(x) + floor(y) <= floor(x + y)", "floor(x) + floor(y) = floor(x + y)"),
    ("len(z...) > 0", "len(z...) in integers", "len(z...)/2 in integers"),
    ("", "x > 1 implies x^2 > x", "x > 0 implies x^2 > x"),
    ("", "x^2 < 1 iff -1 < x < 1", "x^2 < 1 iff x < 1"),
    ("x = 0", "not 1/x > 0", "1/x <= 0"),
    ("not x < 0, not x > 0", "x = 0", "x = 1"),
    ("not 1/x < 0", "x >= 0", "x > 0"),
    ("", "forall x, y: x^2 + y^2 >= 2*x*y", "forall x, y: x^2 + y^2 > 2*x*y"),
    ("n in naturals", "forall k in 1..n: k^2 <= n^2", "forall k in 1..n: k^2 <= n"),
    ("a > 0", "exists c: 0 < c < 1 and (1 - c)*a = c", "exists c: c > 1 and (1 - c)*a = c"),
    ("a < b", "exists x: a < x < b", "exists x in integers: a < x < b"),
    ("", "exists x, y: x + y = 5 and x*y = 6", "exists x, y: x + y = 1 and x*y = 6"),
    ("", "exists n in naturals: n > x", "exists n in naturals: n < x"),
    ("a >= 0", "exists x: x^2 = a", "exists x: x^2 < a"),
    ("exists y: x = y^2", "x >= 0", "x > 0"),
    ("", "not exists x: x^2 < 0", "not exists x: x^2 <= 0"),
    ("", "forall e: e > 0 implies exists d: 0 < 3*d < e", "forall e: exists d: 0 < 3*d < e"),
    ("", "(1/x if x != 0 else 0)*x <= 1", "(1/x if x != 0 else 0)*x = 1"),
    ("", "fib(30) = 832040", "fib(30) = 832041"),
    ("n in naturals", "fib(n + 2) = fib(n + 1) + fib(n)", "fib(n + 2) = 2*fib(n + 1)"),
    ("n in naturals", "(fib(n + 1)^2 - fib(n + 1)*fib(n) - fib(n)^2)^2 = 1", "fib(n) <= n^2"),
    ("n in naturals", "tri(n) = n*(n + 1)/2", "tri(n) = n*(n - 1)/2"),
    ("n in naturals", "tri(n) >= 0", "tri(n) > 0"),
    ("function(f), forall x: f(x) > 0", "f(1)*f(a) > 0", "f(1) > f(a)"),
    pytest.param(DOUBLING, "f(n) > n", "f(n) <= 100", marks=pytest.mark.slow),
    pytest.param(WALK, "f(i) = i*f(1)", "f(i) = i", marks=pytest.mark.slow),
]  # fmt: skip


@pytest.mark.parametrize(("given", "true", "false"), PAIRS)
def test_a_law_is_proved_and_its_neighbour_refuted_and_both_replay(given, true, false):
    assert_decided_and_replayed(given, true, false, DEFINITIONS)


TRI = "given n in naturals;; show tri(n) = n*(n + 1)/2;; by induction on n;; "
CONTINUOUS = (
    "show forall e: e > 0 implies exists d: d > 0 and forall x: abs(x) < d implies abs(3*x) < e"
)
ROOT = "given a >= 0;; show exists y: y^2 = 4*a;; have exists c: c^2 = a;; "
CUBIC = "given function(f), forall x: f(2*x) = 8*f(x), f(1) = c, c > 0;; show f(4) = 64*c;; "


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (TRI + "base;; tri(0);; = 0;; step;; tri(n + 1);; = n + 1 + n*(n + 1)/2", "proved"),
        (TRI + "step n;; have tri(n - 1) = (n - 1)*n/2 by induction", "proved"),
        (TRI + "step n;; have tri(n) = n", "refuted"),
        ("show forall n in naturals: tri(n) >= n;; by induction on n", "proved"),
        (CONTINUOUS + ";; witness d = e/3;; have 3*d = e", "proved"),
        (ROOT + "witness y = 2*c", "proved"),
        (CUBIC + "witness f(k) = c*k^3", "proved"),
        (CUBIC + "witness f(k) = c*k^2", "unknown"),
        ("given m, n in integers, m > n;; show m - n >= 1;; by integer-gap", "proved"),
        ("show endless(3) = 4", "unknown"),
        ("show x >= 0 or x < 1;; case x in integers;; case not x in integers", "proved"),
    ],
)
def test_written_proofs(lines, verdict):
    assert verdicts(DEFINITIONS + "lemma a;; " + lines) == [verdict]


def test_a_wrong_value_for_there_is_refutes_nothing_of_the_statement():
    [ruling] = rulings(block("lemma a;; " + ROOT + "witness y = 3*c")).values()
    assert ruling.verdict != "proved"
    assert ruling.goal.left.op != "exists"


def test_a_witness_is_the_least_integer():
    assert icmsym.prove("n^2 < 30 + 40*n", given="n in naturals").witness == {"n": 41}


def test_a_witness_may_be_irrational_or_a_function():
    cubic = "given function(f), forall x: f(2*x) = 8*f(x);; show f(1) = 0;; witness f(k) = k^3"
    note = block(
        f"counterexample a;; show x^2 != 2;; witness x = sqrt(2);; counterexample b;; {cubic}"
    )
    assert [result.witness for result in icmsym.check(note).results] == [
        {"x": "sqrt(2)"},
        {"f(k)": "k^3"},
    ]


STORED = (SAMPLES / "certificate-3.json").read_text()


def test_stored_certificates_of_versions_2_and_3_replay():
    verdicts = [
        r.verdict for r in icmsym.recheck(SAMPLES / "certificate-2-every-rule.json").results
    ]
    assert (verdicts.count("proved"), verdicts.count("refuted")) == (18, 3)
    found = icmsym.recheck(SAMPLES / "certificate-3.json")
    assert [(r.verdict, r.statement) for r in found.results] == [
        ("proved", "tri(n) = n*(n + 1)/2"),
        ("proved", "exists x: a < x and x < b"),
        ("refuted", "forall x: x^2 > 0"),
        ("refuted", "f(n) <= 3"),
    ]


@pytest.mark.parametrize(
    ("number", "changes", "complaint"),
    [
        (0, {"statement": "tri(n) = n"}, "other than its text says"),
        (0, {"given": []}, "other than its text says"),
        (2, {"argued": []}, "no point shows"),
        (2, {"argued": [json.loads(STORED)["results"][0]["step"]]}, "assumes something"),
        (3, {"point": {"n": "2", "f": {"term": 0}}}, None),
    ],
)
def test_a_changed_certificate_is_rejected(number, changes, complaint):
    document = json.loads(STORED)
    document["results"][number] |= changes
    with pytest.raises(KernelError, match=complaint):
        replay(read_certificate(json.dumps(document), "file"))


def test_the_terms_count_where_the_text_can_no_longer_be_read():
    document = json.loads(STORED)
    document["results"][0]["statement"] = "tri(n) is n choose 2, shifted"
    certificate = read_certificate(json.dumps(document), "file")
    replay(certificate)
    assert certificate.entries[0].problem.statement.left.op == "call"
