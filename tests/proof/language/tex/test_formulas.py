# ruff: noqa: E501
import re
from random import Random

import pytest

import icmsym
from icmsym import InputError, LimitError
from icmsym.proof.language.tex import (
    Context,
    marked_displays,
    read_leniently,
    scan_latex,
    scan_markdown,
    translate,
)


def table(text):
    return [tuple(map(str.strip, row.split(" ==> "))) for row in text.strip().splitlines()]


READ = table(r"""
    \frac25y - \tfrac b{a+1}                  ==> 2/5*y - b/(a + 1)
    \dfrac{1}{a(a+3b)}                        ==> 1/(a*(a + 3*b))
    y^2_3 + {y}_{1}{a}^{4}                    ==> y_3^2 + y_1*a^4
    {x-y}^3 + 2{a+b}                          ==> x - y^3 + 2*a + b
    3x\ y\;a\,b\!c~d                          ==> 3*x*y*a*b*c*d
    {x \over y+1}a                            ==> x/(y + 1)*a
    a/b/2 + ab/c + a/b \cdot c                ==> a/b/2 + a*b/c + a/b*c
    3\frac{x}{y} + \frac{\frac ab}{\frac cd}  ==> 3*(x/y) + a/b/(c/d)
    2{,}500{,}000 + 10\,000 + 1 2 + .5        ==> 2500000 + 10000 + 12 + .5
    40\% \times x + x/5\%                     ==> 40/100*x + x/(5/100)
    \bigl\{1-[x+y]\bigr\}^2\bigg{(}x\bigg{)}  ==> (1 - (x + y))^2*x
    \left(\frac xy\right)^{-2}                ==> (x/y)^(-2)
    -x^2 - ab + (-a)b \cdot -c                ==> -x^2 - a*b + (-a)*b*(-c)
    \overbrace{(x-y)}^{>0}a + \underbrace{x+y}_{\text{pot}} ==> (x - y)*a + x + y
    x \hphantom{{}-y} + \textcolor{red}{a}\label{x^2}\tag{3}\qedhere ==> x + a
    \boxed{x + 1 \overset{(2)}{\leqslant} y}. ==> x + 1 <= y
    x = 2y, \qquad \text{by \eqref{half}.}    ==> x = 2*y
    y^{\frac12} + y^{3/2} + y^{-0.5}          ==> sqrt(y) + sqrt(y)^3 + sqrt(y)^(-1)
    \sqrt x^2 + \sqrt[2]{x+1}y                ==> sqrt(x)^2 + sqrt(x + 1)*y
    \Bigl|x-\lvert y-1\rvert\Bigr|            ==> abs(x - abs(y - 1))
    ||a|-|b|| \le |a||b| + 2|a-b|^2           ==> abs(abs(a) - abs(b)) <= abs(a)*abs(b) + 2*abs(a - b)^2
    \max\left(a, 3\right)b - \min\{1,2\}      ==> max(a, 3)*b - min(1, 2)
    x' + x^{\prime\prime} + x_1'^2 + x^{\prime 2} ==> x' + x'' + x_1'^2 + x'^2
    \hat x_1 + \widehat{x_1} + \overline{y}^2 + x^* ==> x_hat_1 + x_hat_1 + y_bar^2 + x_star
    x_{\text{pot}} + x_\mathrm{pot} + x_{\max} + \mathit{bet} ==> x_pot + x_pot + x_max + bet
    \alpha\beta_2 + α − Δ² ≤ \varepsilon      ==> α*β_2 + α - Δ^2 <= ε
    \frac{d}{dx}\left(x^2+1\right)^3 + y      ==> diff((x^2 + 1)^3, x) + y
    y\frac{\mathrm{d}^2}{\mathrm{d}x^2}\frac1x ==> y*diff(1/x, x, 2)
    \frac{\partial^2 (xy)}{\partial x\,\partial y}x ==> diff(diff(x*y, y), x)*x
    \frac{d}{dx} 3x^2 = 6x                    ==> diff(3*x^2, x) = 6*x
    \frac{d}{d+x}                             ==> d/(d + x)
    p(1-p) + q\,(1-x) + a^2(b+c)              ==> p*(1 - p) + q*(1 - x) + a^2*(b + c)
    x_{k+1} + x_{k-1} + x_{1,2}               ==> x_(k+1) + x_k_minus_1 + x_1_2
    p_1(1-p_1)                                ==> p_1*(1 - p_1)
    p_1(x) + p_2(x,y) + q_0(x;y)              ==> p(x) + p(x, y) + q(x, y)
    p_m(u_1,\dots,u_{m-1},x) + m              ==> p(u..., x) + (len(u...) + 1)
    a_2+\dots+a_4 + b_1\cdot\ldots\cdot b_3   ==> a_2 + a_3 + a_4 + b_1*b_2*b_3
    \operatorname{icm}([a,b],[1]) + \mathrm{equity}(a,b;1,0) ==> icm([a, b], [1]) + equity([a, b], [1, 0])
    \mathbb{E}\left(w\right) + E[x-w]^2 \approx 0.50 ==> E[w] + E[x - w]^2 ~= 0.50
    \begin{split}&x-(y+1)\\[2pt]&\quad\times(a+b)\end{split} ==> x - (y + 1)*(a + b)
    \left(x+\right.\\\left.y\right)a          ==> (x + y)*a
    \begin{aligned}x+{}\\+y\cdot\\ [a+b]\end{aligned} ==> x + y*(a + b)
    y^5 2 + y_1\,2 + \frac12 3 + \sqrt 7y     ==> y^5*2 + y_1*2 + 1/2*3 + sqrt(7)*y
    \underline{w} - w + \underline{2a+1}      ==> w_underline - w + 2*a + 1
    \smash[t]{a}\mkern3mu b + \cfrac[l]{1}{c} \color[gray]{0.5} ==> a*b + 1/c
    q_k(x;y;z_1,..,z_k)                       ==> q(x, y, z1, ..., zk)
    p_{k+2}(y,z_1,z_2,\ldots,z_{k+1})         ==> p(y, z1, ..., zk, z_(k+1))
    1-z_1-\cdots-z_{k-1}-z_k-z_{k+1}          ==> 1 - sum(z1, ..., zk) - z_(k+1)
    -z_1-\dots-z_k + z_1 z_k                  ==> -sum(z1, ..., zk) + z[1]*z[k]
    yz_1z_2\cdots z_k(1-x)                    ==> y*product(z1, ..., zk)*(1 - x)
    \frac1k\sum_{i=1}^k z_i - \prod_{j=1}^{2} a_j ==> 1/k*sum(z1, ..., zk) - a_1*a_2
    g_0(w) + g_{k+1}''(w)                     ==> g(w, y) + diff(g(w, y, z1, ..., zk, z_(k+1)), w, 2)
    z_1^2+\dots+z_k^2                         ==> sum(z[i]^2 for i in 1..k)
    (1-z_1)(1-z_1-z_2)\cdots(1-z_1-\dots-z_k) ==> product(1 - sum(z[i] for i in 1..j) for j in 1..k)
    1+3+\dots+(2n-1)                          ==> sum(2*i - 1 for i in 1..n)
    y + 1+x+\dots+x^n                         ==> y + sum(x^i for i in 0..n)
    n(n-1)\cdots 2\cdot 1                     ==> product(i for i in 1..n)
    \frac1n + \frac2n + \dots + \frac nn      ==> sum(i/n for i in 1..n)
    1 + \frac{x}{1!} + \frac{x^2}{2!} + \cdots ==> sum(x^i/factorial(i) for i in 0..infinity)
    t - \frac{t^2}{2} + \frac{t^3}{3} - \cdots ==> sum((-1)^(i - 1)*(t^i/i) for i in 1..infinity)
    m_1 \ge \dots \ge m_n \ge 0               ==> falling(m1, ..., mn)
    a_1 < \dots < a_n                         ==> forall i in 1..n - 1: a[i] < a[i + 1]
    x, y > 0, \quad x + y \neq 1              ==> x, y > 0, x + y != 1
    0 < a, b, c \le 1                         ==> 0 < a, b, c <= 1
    z_1,\dots,z_{k+1} > 0                     ==> z1, ..., zk, z_(k+1) > 0
    $x > 0$, $y \ge x$ and x < 2*$a+b$        ==> x > 0, y >= x and x < 2*(a + b)
    \sum_{k=0}^n \binom nk k(k-1) + 1         ==> sum(binomial(n, k)*k*(k - 1) for k in 0..n) + 1
    \sum_{1\le j<n}\prod_{i=1}^j i \le \sum_{k\ge1} 2^{-k} ==> sum(product(i for i in 1..j) for j in 1..n - 1) <= sum(2^(-k) for k in 1..infinity)
    \sum_{\substack{k=1 \\ k \ne j}}^{n} k    ==> sum(k for k in 1..n if k != j)
    \sum_{i=1}^k z_i \operatorname{icm}(z_{-i}; 1) ==> sum(y*icm([r...], [1]) for y in z1, ..., zk leaving r...)
    \sum_{1 \le i \le k} z_i^2                ==> sum(y^2 for y in z1, ..., zk)
    2n! + (2n)!^2 - {n \choose 2}             ==> 2*factorial(n) + factorial(2*n)^2 - binomial(n, 2)
    \left\lfloor x/2 \right\rfloor + \lceil y \rceil ==> floor(x/2) + (-floor(-y))
    e^x + \mathrm{e}^{2x} + \exp(y)\mathrm{e} ==> e^x + exp(2*x) + exp(y)*exp(1)
    x\ln x\log(1+y) - \log_2 n + \ln^2 x      ==> x*log(x)*log(1 + y) - log(n)/log(2) + log(x)^2
    \sqrt[n]{x} + \sqrt[3]{8}                 ==> x^(1/n) + 8^(1/3)
    \sqrt[3]{x}                               ==> x^(1/3) if x >= 0 else -(-x)^(1/3)
    \lim_{x\to 0^+} x\log x = \lim_{t \to \infty} 1/t ==> limit(x*log(x) for x -> 0+) = limit(1/t for t -> infinity)
    \lim_{n\to\infty} (-1)^n/n = \underline{\underline{0}} ==> limit((-1)^n/n for n -> infinity in naturals) = 0
    \lim_{\substack{n\to\infty \\ n\in\mathbb{R}}} 1/n ==> limit(1/n for n -> infinity)
    \int_0^1 x + 1\,dx + \int_1^\infty \frac{\mathrm{d}t}{t^2} ==> integral(x + 1 for x in 0..1) + integral(1/t^2 for t in 1..infinity)
    \int_0^1\int_0^x xy\,dy\,dx               ==> integral(integral(x*y for y in 0..x) for x in 0..1)
    \left.\frac{d}{dt}(1+t)^3\right|_{t=a}    ==> diff((1 + t)^3 for t = a)
    \operatorname{function}(f), f'(0) = \sum_{k=0}^n f_k ==> function(f), diff(f(t) for t = 0) = sum(f(k) for k in 0..n)
    \begin{cases} 1, & \text{if $x > 0$} \\ 0 & \text{otherwise.} \end{cases} ==> 1 if x > 0 else 0
    \begin{cases} x & x \ge 0 \\ -x & x < 0 \end{cases} ==> x if x >= 0 else -x
    \begin{cases} 1 & x > 0 \\ 2 & x < 0 \end{cases} ==> 1 if x > 0 else 2 if x < 0 else 0/0
    0 < x \text{ and } y < 1 \lor \neg x = 2  ==> (0 < x and y < 1) or not x = 2
    a > 1 \Rightarrow a > 0 \iff -a < 0       ==> (a > 1 implies a > 0) and (a > 0 iff -a < 0)
    \forall x > 0\ \exists n \in \mathbb{N}: n > x, n > 1 ==> forall x: x > 0 implies (exists n in naturals: n > x and n > 1)
    \forall k \in \{1,\dots,n\}\colon k < m, m > 0 ==> forall k in 1..n: k < m, m > 0
    x^2 \ge x \quad \forall x \in [1, \infty) ==> forall x: x >= 1 implies x^2 >= x
    m, n \in \mathbb{Z}^+, a, b \in (0, 1]    ==> (m in integers and m > 0) and (n in integers and n > 0), 0 < a <= 1 and 0 < b <= 1
""")
REFUSED = table(r"""
    a/bc                          ==> a/(b*c) or (a/b)*c
    1/2(x+1)                      ==> 1/(2*(x + 1)) or (1/2)*(x + 1)
    2\tfrac{1}{3}                 ==> 2 + 1/3 or 2*(1/3)
    \frac{x}{y}^3                 ==> (x/y)^3 or x^3/y
    f(x) + f(y)                   ==> product f*(x) or a function f(x)
    f^2(x+1)                      ==> function f(
    p(1-x)                        ==> product p*(1 - x)
    p_1(1-p_2)                    ==> product p_1*(1 - p_2)
    x2                            ==> x*2 or x_2
    1e-5                          ==> 10^(-5
    \frac{d}{dx}(x^3)x            ==> diff(x^3*x, x) or diff(x^3, x)*x
    \frac{dy}{dx}                 ==> derivative or a quotient
    \frac{d}{dx}x + d             ==> derivative or a quotient
    \frac{d^2}{dx}x               ==> orders
    E + E[x]                      ==> the mean
    0 < x, y < 1                  ==> both x and y between 0 and 1
    |x-2|y|-1|                    ==> bars may pair
    y = 0,5                       ==> comma between digits
    1{,}250 + x                   ==> "1,250"
    2\,3                          ==> "2 3"
    p(1,000, x)                   ==> "000"
    0.33\dots                     ==> dots after a number
    0.\overline{3}                ==> "0."
    x^2.5                         ==> this point
    (x+1)(y                       ==> ( is not closed
    (x+1]                         ==> ( is not closed
    x+1)                          ==> closes nothing
    \frac{x}{y                    ==> no closing }
    \frac{x}                      ==> lacks an argument
    x +                           ==> missing
    $x                            ==> no closing $
    $ $                           ==> empty
    y^(2)                         ==> bracket as a superscript
    y^{(2)}                       ==> bracket as a superscript
    y^-1                          ==> only the sign
    {y^2}^3                       ==> second script
    (xy)'                         ==> prime
    x \in \mathbb{R}_+            ==> may have 0 in it or not
    \sqrt(x+1)                    ==> only the bracket
    2\pi r                        ==> \pi is not read
    \foo x                        ==> \foo is not read; if it is a macro
    \|x\|                         ==> \| is not read
    \left<x\right>                ==> angle
    \mathbf{x}                    ==> \mathbf is not read
    \input{/etc/hostname}         ==> \input is not read
    \operatorname{tr} x           ==> \operatorname{tr} is not read
    \underbrace{ab}_{c}^2         ==> may or may not act as a bracket
    sqrt(x)                       ==> name or the product s*q*r*t
    3\,\text{chips} + x           ==> "chips"
    x + \quad\text{pot}           ==> "pot"
    x = y \quad \text{if } y > 0  ==> states a condition
    x = y \quad (y > 0)           ==> no sign joins
    x = y \quad\text{(by A)} + 1  ==> "(by A)"
    x = y \quad\text{by A}, \quad y = 1 ==> "by A"
    2\underbrace{a+b}_{c}         ==> may or may not act as a bracket
    \begin{aligned}&x+y\\&3a\end{aligned} ==> no sign joins
    (x \\ y)                      ==> no sign joins
    x - \\ - y                    ==> one minus or two
    \bar x + x_{bar}              ==> both be called "x_bar"
    \phi + \varphi                ==> both be called
    p_2(x,y,z)                    ==> make it p_{3}
    q_k(x;y;z_1,\dots,z_k,u)      ==> make it q_{k+1}
    p_n(z_1,\dots,z_k)            ==> make it p_{k}
    2z_1+\dots+z_k                ==> these dots
    z_1-\dots-z_k                 ==> these dots
    p(z_1,\dots,z_k) + z_1\cdots z_n ==> runs to both k and n
    1 \textcolor{white}{+ 1}      ==> may not be seen
    y^12                          ==> only the first digit
    y_10 + 1                      ==> only the first digit
    \sqrt25                       ==> only the first digit
    \frac1 23                     ==> only the first digit
    x - \mathrm{x}                ==> both be called
    x^{\underline{3}}             ==> falling
    \begin{aligned}x\\[y]\end{aligned} ==> space between the rows
    \begin{aligned}x+\\ [2pt]y\end{aligned} ==> space between the rows
    a_1+a_3+\dots+a_9             ==> these dots
    1+\dots+(2n-1)                ==> these dots
    \frac12+\frac14+\frac18+\dots ==> these dots
    \frac22+\frac44+\frac88+\dots ==> these dots
    \sum_{k=1}^n k^2 + k          ==> sum(k^2 + k for k in 1..n) or
    \sum_{k=1}^n k + 1 - k        ==> sum(k + 1 - k for k in 1..n) or
    \prod_{k=1}^n k x             ==> product(k*x for k in 1..n) or
    \sum_{k=0}^n a_k              ==> give function(a)
    \sum_{i=1}^n (a_{i+1} - a_i)  ==> give function(a)
    \sum_{i=1}^k i z_{-i}         ==> only in a sum over all of z
    \sum_k k                      ==> both its ends
    \sum_{\text{cyc}} ab          ==> "cyc"
    \int x\,dx                    ==> both its ends
    \log 2x                       ==> how far \log reaches
    \log(x+1)^2                   ==> log((x + 1)^2) or log(x + 1)^2
    \mathbb{E}(w+1)^2             ==> E[(w + 1)^2] or
    v^2(a+b) + v^2(c)             ==> function v(
    h^{-1}(x+1)                   ==> function h(
    \frac{\partial V}{\partial r} ==> derivative or a quotient
    \frac{\Delta y}{\Delta x}     ==> increment
    x != y                        ==> write \ne
    n!!                           ==> double factorial
    x > 0, y > 0 \implies xy > 0  ==> comma beside an arrow
    x \in A                       ==> this set
    \begin{cases}x\end{cases}     ==> no condition
    \left(\begin{array}{c}n\\-k\end{array}\right) ==> array
    \mathrm{sin}\,x               ==> \sin is not read
""")


@pytest.mark.parametrize(("latex", "plain"), READ)
def test_what_is_read(latex, plain):
    assert translate(latex, "here") == plain


@pytest.mark.parametrize(("latex", "cause"), REFUSED)
def test_what_is_refused_has_its_line_and_cause(latex, cause):
    with pytest.raises(InputError, match=r"^here, line 7: ") as caught:
        translate(latex, "here", line=7)
    assert cause in str(caught.value)


def test_a_comment_ends_with_its_line_and_lines_are_counted():
    assert translate("x % - y\n + 1", "here") == "x + 1"
    with pytest.raises(InputError, match="line 3"):
        translate("x % - y\r\n + 1\r\n + \\pi", "here")


def test_the_hypotheses_settle_names_and_products():
    def read(latex, **known):
        return translate(latex, "", context=Context(**known))

    assert read(r"a(z_1 + z_2)\alpha", variables=["a", "z1", "alpha"]) == "a*(z1 + z_2)*alpha"
    assert read(r"f(f(x))^2 + \mathrm{flip}(a)", functions=["f", "flip"]) == "f(f(x))^2 + flip(a)"
    assert read("z_2", variables=["z..."]) == "z[2]"
    with pytest.raises(InputError, match="name or the product"):
        read("2pot", variables=["pot"])


@pytest.mark.parametrize(
    "latex",
    [
        "(" * 5000 + "x" + ")" * 5000, "{" * 2000 + "x" + "}" * 2000, r"\sqrt" * 5000 + " x",
        "|" * 5000 + "x", r"\frac{d}{dx}" * 100 + "x", "x" * 100_001, r"z_1+\dots+z_{999999}",
        r"\neg" * 500 + " x", r"\forall x" * 100, r"\hat" + r"{\hat" * 500 + " x" + "}" * 500,
    ],
    ids=lambda latex: latex[:15],
)  # fmt: skip
def test_limits(latex):
    with pytest.raises(LimitError, match="limit"):
        translate(latex, "here")


PIECES = [
    *"xyzkdpqgE012()[]{}|^_'+-/=<,;.&$%#~ \n\0\ud800\x1b²", "\\", "\\\\", "z_1", "z_k", "{,}",
    *(f"\\{name} " for name in ["frac", "sqrt", "left", "right", "dots", "quad", "hat", "text", "over", "min", "sum", "le"]),
    *(f"\\{name} " for name in ["underbrace", "mathrm", "partial", "def", "let", "newcommand", "a", "[", "]", "{", "}"]),
    r"\text{by x}", r"\text{ and }", r"\begin{aligned}", r"\end{aligned}", r"\frac{d}{dx}",
    *(f"\\{name} " for name in ["int", "lim", "prod", "log", "in", "iff", "forall", "Pr", "to", "binom", "infty"]),
    *(f"\\{name} " for name in ["iffalse", "fi", "else", "csname", "expandafter", "global", "input", "begin", "end", "newif"]),
    r"\begin{cases}", r"\end{cases}", r"\text{ if }", r"\left.", r"\right|_", "_{cyc}", "!", ":",
    r"\operatorname{icm}(", "\n% icmsym ", "given ", "$$", "```", "\n\n",
]  # fmt: skip


def read_marked(text, name):
    for error in marked_displays(scan_latex(text, name), Context()).errors:
        raise error


def read_all(text, name):
    for scan in (scan_latex, scan_markdown):
        for display in scan(text, name).displays:
            read_leniently([display])


def fuzz(count, seed=1):
    random = Random(seed)
    for _ in range(count):
        pieces = re.findall(r"\\[a-z]+|.", random.choice(READ)[0]) if random.random() < 0.6 else []
        for _ in range(random.randint(1, 3 if pieces else 9)):
            at = random.randint(0, len(pieces))
            pieces[at : at + random.randint(0, 2)] = [random.choice(PIECES)]
        text = "".join(pieces)
        for read, variant in (
            (translate, text),
            (read_marked, f"% icmsym\n\\[x = {text}\\]"),
            (read_marked, f"{text}\n% icmsym {text}\n\\[\\a = 1\\]"),
            (read_all, f"\\[{text}\\]"),
        ):
            try:
                read(variant, "here")
            except InputError as error:
                assert str(error).startswith("here, line") and str(error).isprintable(), variant


@pytest.mark.parametrize("count", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_fuzzing_gives_only_clear_errors(count):
    fuzz(count)


def test_prove_reads_latex_and_shows_how(cli):
    status, out, _ = cli("prove", r"$a(1-z_1) < a$", "--given", r"$0 < a$", "--positive", "z1")
    assert (status, out.splitlines()[0]) == (0, "proved: a*(1 - z1) < a")
    with pytest.raises(InputError, match=r"condition 2, line 1: \\pi"):
        icmsym.prove("x > 0", ["x > 1", r"$x > \pi$"])
