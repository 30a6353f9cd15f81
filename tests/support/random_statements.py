"""Random statements that use every form of the language. @ is a number and ? a statement."""

import re

from icmsym import InputError
from icmsym.proof.kernel.terms import Term, fold, nameless, truth
from icmsym.proof.language.definitions import read_definition
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage

FORMS = [
    "@ + @", "@ - @", "@*@", "@/@", "-@", "(@)^2", "(@)^-1", "(@ + @)", "(@ - @)", "sqrt(@)",
    "abs(@)", "min(@, @)", "max(@, @, @)", "sum(@, z...)", "product(z..., @)", "len(z...)",
    "first(m...)", "E[w*@]", "f(@, [z..., @])", "icm([@, z...], [@, m...])", "payout([@, @], [])",
    "equity([@, @], [@])", "q(@, @, z... | m...)", "p(@, @)", "sum(t*@ for t in z...)",
    "sum(@*product(r...) for t in @, z... leaving r...)", "diff(x*h, x, 2)", "(z1 + ... + zk)",
    "(@)^(@)", "exp(@)", "log(@)", "floor(@)", "factorial(@)", "binomial(@, @)", "u(@)", "fib(@)",
    "(@ if @ < @ else @)", "(@ if @ = @ or not @ > 0 else @ if n in 1..5 else @)", "z[@]",
    "[@, m...][@]", "sum(@*j for j in @..@)", "product(j + @ for j in 1..n if j != @)",
    "sum(@ for j in 0..infinity)", "sum(t for t in z... if t > @)", "product(t + @ for t in z...)",
    "icm([@, (t*@ for t in z...)...], [@ for j in 1..n])", "len([j for j in @..@])",
    "integral(@ for t in @..@)", "integral(t*@ for t in -infinity..infinity)",
    "integral(@ for x in @..infinity)", "limit(@ for x -> @)", "limit(t*@ for t -> @+)",
    "limit(@ for t -> -infinity)", "limit(@ for n -> infinity in naturals)", "diff(x*@, x)",
    "diff(sqrt(x), x, 2)", "diff(t*@ for t = @)", "change(u, @)",
    "change(t -> t*@, @)", "split(@, m... | z...)",
]  # fmt: skip
LEAVES = ["x", "y'", "α", "2", "0.25", "1/3", "sum", "E", "1e3", "n", "j", "t", "0", "1"]
COMPARISONS = [
    "@ < @", "@ = @", "@ != @", "@ ≈ -0.50", "@ < @ <= @", "n in naturals", "(@) in integers",
    "(@) in @..@", "z... > 0", "m... >= 0", "0 < z... <= @", "m... != @", "falling(@, m...)",
    "defined(u(@))", "z... in naturals",
]  # fmt: skip
STATEMENTS = [
    "? and ?", "? or ?", "(? or ?) and ?", "not ?", "(? implies ?)", "(? iff ?)",
    "(forall x, t: ?)", "(forall j in @..@: ?)", "(exists j in naturals: ?)", "(exists x > 0: ?)",
    "(forall t in z...: ?)", "(exists j, n in integers: ?)", "(forall j in 1..infinity: ?)",
]  # fmt: skip
DEFINITIONS = [
    "f(a, [s...]) = a + sum(s...)",
    "fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)",
    "change(v, a) = v(a + 1) - v(a)",
    "split(a... | b...) = sum(a...) - sum(b...)",
]
_HEADS = [read_definition([Passage(text, "a definition")], Scope()) for text in DEFINITIONS]


def names():
    return Scope({head.name: head for head in _HEADS})


def random_text(random, form, depth):
    def fill(hole):
        if hole[0] == "@":
            return random_text(
                random, random.choice(FORMS + LEAVES * 3 if depth else LEAVES), depth - 1
            )
        chosen = random.choice(COMPARISONS + STATEMENTS if depth else COMPARISONS)
        return random_text(random, chosen, max(depth - (chosen in STATEMENTS), 0))

    return re.sub("[@?]", fill, form)


def random_problem(random):
    """None if it is refused, as for a mean of the member of a sum."""
    given = ["fair(w, -1, x), smooth(h), function(u)", random_text(random, "?", 1)]
    try:
        return parse_problem(random_text(random, "?", 2), given, names())
    except InputError:
        return None


def same(one, other):
    """But for the names of bound variables, and the order of the hypotheses."""

    def unprimed(node, args):
        is_bound = node.op in ("member", "others")
        return Term(node.op, name=node.name.rstrip("'")) if is_bound else node.with_args(args)

    def parts(problem):
        relations = problem.statement, *problem.hypotheses
        statement, *given = (fold(nameless(truth(r)), unprimed) for r in relations)
        return statement, set(given)

    return parts(one) == parts(other)
