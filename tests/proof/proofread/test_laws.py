# ruff: noqa: E501
"""What follows from the laws of probability and of sums, and what only seems to."""

import pytest
from support.proofreading import proofread

PROVED = [
    (r"Let $A$ and $B$ be independent events. Then \[ \Pr(A \cup B) = 1 - (1 - \Pr(A))(1 - \Pr(B)) \]", "A, B independent (line 1)"),
    (r"Then \[ \Pr(A \mid B) + \Pr(A^c \mid B) = 1 \]", "the definition of Pr(A | B)"),
    (r"We have $\Pr(W) = 0.3$. So \[ V = 10\Pr(W^c) = 7 \]", "Pr(W) = 0.3"),
    (r"Let $t > 0$. Then \[ \Pr(X \ge t) \le \frac{\E[X^2]}{t^2} \]", "E is linear and keeps order"),
    (r"Let $s > 0$. Then \[ V = \Pr(X > s) = \Pr(X/s > 1) \]", "equal events"),
    (r"Let $X$ and $Y$ be independent. Then \[ \var(2X - Y) = 4\var X + \var Y \]", "X, Y independent"),
    (r"Let $X_1, \dots, X_n$ be iid with variance $v$. Then \[ \var\left(\frac1n \sum X_i\right) = \frac vn \]", "i in 1..n where no ends are written"),
    (r"The probability is $p$. Then \[ p(1 - p) + q^2 = pq + q^2 = q \]", "p + q = 1"),
    (r"Let $w$ be a fair bet. Then \[ 2\E[x + w] = 2x \]", "E[w] = 0"),
    (r"Then \[ \sum_{k=0}^\infty 2 a_{k+1} (1 + t) = (2 + 2t)\sum_{k=1}^\infty a_k \]", "sums are linear"),
    (r"Then \[ \frac{d}{dt} t\,h(t^2) = h(t^2) + 2t^2 h'(t^2) \]", "the chain rule"),
    (r"Let $u_n = 2u_{n-1} + 1$. Try $u_n = c\,n$. Then \[ c\,n = 2c\,(n - 1) + 1 \]", "u_(n) = c*n"),
    (r"Let $u_n = a + bn$, with $u_0 = 1$ and $u_2 = 5$. Hence \[ u_n = 1 + 2n \]", "u_(2) = 5"),
    (r"\[ W = \det \begin{pmatrix} a & b \\ b & a \end{pmatrix} = (a - b)(a + b) \]", "no hypothesis"),
]  # fmt: skip
PROVED_SLOWLY = [
    (r"Let $X \sim N(m, s^2)$. Then \[ \E[X^2] = m^2 + s^2 \]", "the Gaussian integrals"),
    (r"Let $X \sim \mathcal{E}(c)$. Then \[ \Pr(X > 2t) = \Pr(X > t)^2 \]", "0 <= t"),
    (r"Let $X \sim U[0, 2]$. Then \[ \var X = \frac13 \]", "X ~ uniform(0, 2)"),
    (r"As $n \to \infty$, \[ \frac{2n+1}{n} \to 2 \]", "no hypothesis"),
    (r"Then \[ W = \sum_{k=0}^\infty a^k z^k = \frac{1}{1 - az} \]", "-1 < a*z < 1"),
    (r"Let $X \sim B(n, p)$. Then \[ \E[X(X-1)] = n(n-1)p^2 \]", "X ~ binomial(n, p)"),
    (r"Let $a_1, \dots, a_n$ be positive. Then \[ \sqrt[n]{a_1 \cdots a_n} \le \frac{a_1 + \dots + a_n}{n} \]", "an > 0"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "used"),
    [*PROVED, *(pytest.param(*case, marks=pytest.mark.slow) for case in PROVED_SLOWLY)],
)
def test_a_law_or_a_guess_that_is_used_is_listed(text, used):
    last = proofread(text)[-1]
    assert last.verdict == "proved", last
    assert used in last.reason


# A factor keeps a mean at the head from being taken for a name that the display defines.
NOT_IMPLIED = r"""
Let $A$ and $B$ be events. Then \[ W = \Pr(A \cup B) + 0 = 1 - (1 - \Pr(A))(1 - \Pr(B)) \]
Suppose $A$ and $B$ are not independent. Then \[ 2\Pr(A \cap B) = 2\Pr(A)\Pr(B) \]
Suppose $A$, $B$ and $C$ are pairwise independent. Then \[ 2\Pr(A \cap B \cap C) = 2\Pr(A)\Pr(B)\Pr(C) \]
Suppose $A$ and $B$ are independent given $C$. Then \[ 2\Pr(A \cap B) = 2\Pr(A)\Pr(B) \]
Suppose $A$ and $B$ are independent of $C$. Then \[ 2\Pr(A \cap B) = 2\Pr(A)\Pr(B) \]
If $A$ and $B$ are independent, all is easy. In general \[ 2\Pr(A \cap B) = 2\Pr(A)\Pr(B) \]
Then \[ 2\Pr(A \mid B) = 2\Pr(B \mid A) \]
Then \[ \Pr(A \mid B) + \Pr(A \mid B^c) = 1 \]
Then \[ \Pr(X < 1) + \Pr(X > 1) = 1 \]
Let $X$ and $Y$ be independent. Then \[ \var(2X - Y) = 4\var X - \var Y \]
Let $X$ and $Y$ be independent. Then \[ \var(X + XY) = \var X + \var(XY) \]
Let $X$ and $Y$ be independent. Then \[ 2\E[X \cdot X] = 2\E[X]^2 \]
Let $X$ and $Y$ be independent. Then \[ 2\E[X/Y] = 2\E[X]/\E[Y] \]
Let $X$ and $Y$ be independent, and let $Z = X + Y$. Then \[ 2\E[XZ] = 2\E[X]\E[Z] \]
Let $X_1, \dots, X_n$ be iid. Then \[ 2\E[X_i X_j] = 2\E[X_i]\E[X_j] \]
Let $X_1, \dots, X_n$ be iid. Then \[ 2\E[X_1 X_2] = 2\E[X_1^2] \]
Let $X_1, \dots, X_n$ be iid. Then \[ 2\E[X X_1] = 2\E[X^2] \]
Let $X_1, \dots, X_n$ be iid with mean $m$. Then \[ 2\E\left[\sum_{i=1}^N X_i\right] = 2Nm \]
Let $X_1, \dots, X_n$ be independent. Then \[ 2\var\left(\sum_{i=1}^n X_i\right) = 2n\var X_1 \]
Then \[ 2\E[X] = 2X \]
Let $w = X + 1$. Then \[ 2\E[X + 1] = 2w \]
Then \[ 2\E[x^2] = 2\E[x]^2 \]
Then \[ 2\E[e^{X}] = 2e^{\E[X]} \]
Then \[ 2\E[f(X)] = 2f(\E[X]) \]
Then \[ 2\E[\E[X \mid Y] X] = 2\E[X \mid Y]\E[X] \]
Let $X \sim U[0, 2]$. Then \[ 2\Pr(X \le 3) = 3 \]
Let $X \sim U[0, 2]$. Then \[ \int_0^4 \Pr(X \le t)\,dt = 4 \]
Let $X \sim \mathcal{E}(2)$. Then \[ 2\Pr(X \ge -1) = 2e^2 \]
Let $X \sim N(m, s^2)$. Then \[ 2\E[X^3] = 2m^3 \]
Let $X \sim B(3, 1/2)$. Then \[ 8\Pr(X = 5) = 1 \]
Let $X \sim \mathrm{Ber}(1/2)$. Then \[ 8\Pr(X = 5) = 4 \]
Then \[ \sum_{k=0}^\infty (k + 1) = 2\sum_{k=0}^\infty \frac k2 + \sum_{k=0}^\infty 1 \]
Then \[ \sum_{k=0}^\infty k a_k = k\sum_{k=0}^\infty a_k \]
Let $y = 2k$. Then \[ \sum_{k=0}^\infty y a_k = y\sum_{j=0}^\infty a_j \]
Then \[ \int_2^1 h(t)^2\,dt \le \int_2^1 (h(t)^2 + 1)\,dt \]
Then \[ \int_0^1 h(t)^2\,dt = \int_0^1 h(t)\,dt \int_0^1 h(t)\,dt \]
Then \[ \frac{d}{dt} t\,h(t^2) = h(t^2) + t h'(t^2) \]
Then \[ \frac{d}{dt} h'(t)^2 = 2h'(t)^2 \]
Then \[ \frac{d}{dt} (h'(t) + h(t)) = h'(t) \]
Let $m = 2b$. Then \[ \frac{d}{db} h(m) h(b) = h(m) h'(b) \]
For $t < a$ we have $c(t) = 0$, and \[ W = 1 + \int_0^1 c(t)\,dt = 1 \]
Let $A$ be a matrix. Then \[ A B \mathbf{x} = B A \mathbf{x} \]
Then \[ W = \int_{-\infty}^\infty e^{-x^2}\,dx = 2\sqrt{\pi} \]
Then \[ W = \int_{-\infty}^\infty x e^{x^2}\,dx = 0 \]
We have $\Pr(X = r) = q^r p$. Then \[ 2\Pr(X = Y) = 2q^Y p \]
"""


@pytest.mark.slow
@pytest.mark.parametrize("text", NOT_IMPLIED.strip().splitlines())
def test_a_law_is_used_only_where_it_holds(text):
    last = proofread(text)[-1]
    assert last.verdict not in ("proved", "unread"), last


REPEATS = [
    r"Suppose $2v = 1 + u$. Hence \[ 2v = 1 + u \]",
    r"Let $b > 0$. Hence \[ 0 < b \]",
    r"Then \[ \E[X_1 + \dots + X_n] = \E[X_1] + \dots + \E[X_n] \]",
    r"Let $X \sim \mathcal{E}(c)$. Then \[ \Pr(X > t) = e^{-ct} \]",
    r"Then \[ \int_{-\infty}^\infty e^{-x^2}\,dx = \sqrt{\pi} \]",
]


@pytest.mark.parametrize("text", REPEATS)
def test_to_restate_a_hypothesis_is_no_proof(text):
    last = proofread(text)[-1]
    assert (last.verdict, last.reason[:11]) == ("assumed", "it restates"), last


def test_a_proof_cannot_use_its_own_theorem():
    step = r"\begin{proof} Then \[ 2W = 2u + 2 \] \end{proof}"
    given = proofread(r"\begin{theorem} Suppose \[ W = u + 1. \] \end{theorem}" + step)
    asserted = proofread(r"\begin{theorem} We have \[ W = u + 1. \] \end{theorem}" + step)
    assert (given[-1].verdict, asserted[-1].verdict) == ("proved", "unknown")
