"""Short documents, judged in this process. The verdict is that of the last display."""

from fractions import Fraction

import pytest
from support.proofreading import proofread

PROVED = [
    (r"\[ (a-2b)^2 + 8ab = (a+2b)^2 \]", "no hypothesis"),
    (r"Let $s$ and $t$ be positive. Then \[ \frac{s}{t} + \frac{t}{s} \ge 2 \]", "s > 0"),
    (r"\[ \frac{b}{1+b} < 1 \] for $b > 0$.", "b > 0"),
    (r"\[ 1 - r = \frac{1}{1+b}, \] where $r = b/(1+b)$.", "r = b/(1 + b)"),
    (r"Define \[ h(t) = t^2 + t. \] Then \[ h(n+1) - h(n) = 2n + 2 \]", "h(t) = t^2 + t"),
    (r"Put $h(t) = t^3$. Then \[ h''(t) = 6t \]", "h(t) = t^3"),
    (r"Let $U(a,b) = a^2 b$. So \[ \frac{\partial U}{\partial a} = 2ab \]", "U(a, b)"),
    (r"Let $c = 1/(1+b)$. Then \[ \left.\frac{dc}{db}\right|_{b=1} = -\frac14 \]", "c = "),
    (r"Let $a_n = n^2$. Then \[ a_{n+1} - a_n = 2n + 1 \]", "n^2"),
    (r"\[ \Pr(\text{win}) = \frac16 + \frac13 = \frac12 \]", "no hypothesis"),
    (r"\[ \Pr(A)(1 - \Pr(B)) + \Pr(A)\Pr(B) = \Pr(A) \]", "no hypothesis"),
    (r"We need \[ 2v = 1 + u \] and \[ v = 3u. \] Hence \[ u = \frac15 \]", "2*v = 1 + u"),
    (r"\[ 3y - 1 = y \iff y = \frac12 \]", "no hypothesis"),
    ("$$(1+r)^2$$\n\n$$= 1 + 2r + r^2$$", "no hypothesis"),
    (r"\[ \frac{2}{7} = 0.286 \]", "no hypothesis"),
    (r"\[ \operatorname{var}(2Y) = 4\,\mathbb{E}[Y^2] - 4\,\mathbb{E}[Y]^2 \]", "Y random"),
    (r"\begin{lemma} Let $t>0$. \end{lemma}\begin{proof} \[ |t| = t \] \end{proof}", "t > 0"),
    ("% icmsym assume t > 0\n\\[ \\sqrt{t^2} = t \\]", "t > 0"),
    ("% icmsym define k(t) = 2*t\n\\[ k(3) + 1 = 7 \\]", "k(t) = 2*t"),
]


@pytest.mark.parametrize(("text", "used"), PROVED)
def test_what_follows_is_proved_and_says_from_what(text, used):
    last = proofread(text)[-1]
    assert last.verdict == "proved", last
    assert used in last.reason


SLIPS = [
    (r"\[ (a-b)^2 = a^2 + 2ab + b^2 \]", "a^2 - 2*a*b + b^2 in place of a^2 + 2*a*b + b^2"),
    (r"\[ (1+t)^3 = 1 + 3t + 3t^2 + t^2 \]", "t^3 in place of t^2"),
    (r"\[ (x_1 + x_2)^2 - x_1^2 - x_2^2 = 2 x_1 x_3 \]", "2*x_1*x_2 in place of 2*x_1*x_3"),
    (r"\[ W = (t+3)^2 = t^2 + 6t + 19 \]", "t^2 + 6*t + 9 in place of t^2 + 6*t + 19"),
    (r"Let $h(t) = 1/t$. Then \[ h'(t) = \frac{1}{t^2} \]", "-(1/t^2) in place of 1/t^2"),
    (r"Suppose $2v = 1 + u$ and $v = 3u$. Hence \[ u = \frac16 \]", "1/5 in place of 1/6"),
    (r"Let $a, b > 0$. Then \[ (a+b)^2 \ge 5ab \]", "4*a*b in place of 5*a*b"),
    (r"\[ \frac{2}{7} = 0.268 \]", "0.286 in place of 0.268"),
    (r"\[ \sum_{k=1}^{n} k = \frac{n(n-1)}{2} \]", "n + 1 in place of n - 1"),
    (r"\[ V = (s+t)(s-t) = s^3 + t^5 + 7st \]", None),
]


@pytest.mark.parametrize(("text", "repair"), SLIPS)
def test_a_slip_is_suspect(text, repair):
    last = proofread(text)[-1]
    assert (last.verdict, last.repair) == ("suspect", repair), last


def test_a_witness_meets_the_conditions():
    [found] = proofread(r"Let $t > 7$. Then \[ (t+1)^2 - 1 = t^2 + 3t \]")
    assert isinstance(found.witness["t"], Fraction)
    assert found.witness["t"] > 7


NO_CLAIMS = [
    r"There $h(t) = 0$. We rewrite it as \[ h(t) = t^2 + t - t^2 + t \]",
    r"Define the pot odds by \[ r = \frac{b}{1+2b} \]",
    r"Let $r = 1/2$. Now let \[ r = \frac13 \]",
    r"We solve \[ (t+1)^2 = t^2 + 3t + 1 \]",
    r"She calls if \[ w(1+b) > (1-w)b \]",
    r"It is tempting to write \[ (a+b)^2 = a^2 + b^2 \]",
    r"\[ t^2 = t \]",
    r"\[ \frac{b}{1+b} \]",
    "% icmsym skip\n\\[ 1 + 1 = 3 \\]",
    "% icmsym define\n\\[ m = 3t \\]",
]


@pytest.mark.parametrize("text", NO_CLAIMS)
def test_what_is_laid_down_is_assumed(text):
    assert proofread(text)[-1].verdict == "assumed"


UNDECIDED = [
    r"Then \[ a t^2 - (a+b)t + b = (at - b)(t - 1) = 0 \]",
    r"\[ W = \Pr(A) + \Pr(B) = 1 \]",
    r"Then \[ W = 2\sin^2 t + 2\cos^2 t = 2 \]",
    r"\[ W = \frac{st}{(1-t)^2} = \frac{t}{s} \]",
    r"Let $w, b > 0$. The call gains, so \[ w(1+b) > (1-w)b \]",
    r"Let $A$ and $B$ be matrices. Then \[ AB = BA \]",
    r"\[ W = (1+i)^2 = 2i + 0 \]",
    r"\begin{example} Let $t>0$. \end{example} Then \[ W = |t| = t \]",
    r"Let $t>0$. Now let $t$ be real. Then \[ \sqrt{t^2} \ge t + 0 \cdot \Pr(A) + \Pr(B) \]",
    r"If $t = 0$ there is nothing to do. We have \[ W = h(t) + t = h(t) \]",
    r"We know that $c(t) = 1$ for $t > b$. So \[ W = \int_0^1 c(t)\,dt = \frac12 \]",
    r"\[ (a+b)^2 = a^2 + 2ab + b^2, \quad (a+b)^3 = a^5 + 7b \]",
    r"Let $m = 2b$. Then \[ 2\frac{d}{db} h(m) = 0 \]",
    r"Then \[ 1 + \frac{d}{dr} V = 1 \]",
]


@pytest.mark.parametrize("text", UNDECIDED)
def test_doubt_is_neither_proof_nor_alarm(text):
    last = proofread(text)[-1]
    assert last.verdict == "unknown", last


def test_a_suspect_is_no_hypothesis():
    slip = r"Then \[ (t+1)^2 = t^2 + 3t + 1. \]"
    assert [one.verdict for one in proofread(slip + slip)] == ["suspect", "suspect"]


def test_in_a_chain_of_displays_the_one_with_the_row_is_suspect():
    found = proofread("$$(t+1)^2$$\n$$= t^2 + 2t + 1$$\n$$= t(t + 3) + 1$$")
    assert [one.verdict for one in found] == ["unknown", "unknown", "suspect"]


def test_an_unread_display_stops_nothing():
    unread, proved = proofread(r"\[ \mystery{x} = 1 \] So \[ 1 + 1 = 2 \]")
    assert (unread.verdict, proved.verdict) == ("unread", "proved")
    assert r"\mystery" in unread.reason
