"""Every rule of the kernel, applied at random to terms and to each other's theorems."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from icmsym.proof import axioms
from icmsym.proof.certificates.replay import STEPS
from icmsym.proof.kernel import algebra, induction, logic, propositions, sums
from icmsym.proof.kernel.definitions import (
    both,
    diff,
    either,
    implication,
    negation,
    of_items,
    whole,
    within,
)
from icmsym.proof.kernel.evaluation import Bet
from icmsym.proof.kernel.logic import assume
from icmsym.proof.kernel.recursion import ITSELF, Clause, Definition
from icmsym.proof.kernel.sums import mean
from icmsym.proof.kernel.terms import (
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    abstract,
    applied,
    as_term,
    claim,
    fold,
    items,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import Statement, Theorem
from icmsym.proof.language.poker import g, p, q
from icmsym.proof.model.bets import two_outcomes
from icmsym.proof.model.declarations import DEFINITIONS
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics import search
from icmsym.proof.tactics.cases import by_induction
from icmsym.proof.tactics.context import Attempt, Context, OutOfEffort
from icmsym.proof.tactics.side_goals import side_goal
from icmsym.proof.theories.integers import Integers

x, y, a, b = map(variable, "xyab")
w, v, f = Term("bet", name="w"), Term("bet", name="v"), Term("function", name="f")
Z, R, W = Term("list", name="z"), Term("list", name="s"), Term("bets", name="u")
h, k = Term("mapping", name="h"), Term("partial", name="k")
# The first pair is the one that the ICM's rules bind.
BINDERS = [(Term("member", name=m), Term("others", name=o)) for m, o in ("yr", "nt")]
MEMBER, OTHERS = BINDERS[0]
HALF = Fraction(1, 2)
NUMBERS = [*map(as_term, [0, 1, 2, -1, HALF]), Term("number", name="decimal", ratio=(1, 2))]
OPS = list(SIGNS)


def define(name, *clauses, measure=None):
    """Each clause is its groups of names, and then its body."""
    made = tuple(Clause(tuple(map(items, clause[:-1])), clause[-1]) for clause in clauses)
    layout = "(" * len(made[0].patterns)
    return Term("definition", name=name, meaning=Definition(made, layout, measure))


def call(head, *groups):
    return Term("call", (head, *map(items, groups)))


def each(body, *members, binder=BINDERS[0]):
    return Term("each", (body, *binder, items(members)))


GROWTH = define("growth", ([], ONE), ([Z, a], call(ITSELF, [Z]) * (1 + a)))
HEADS = [
    GROWTH,
    define("harmonic", ([], ZERO), ([x, Z], 1 / x + call(ITSELF, [Z]))),
    define("pairs", ([], ZERO), ([x, Z, y], x * y - call(ITSELF, [Z]))),  # Not of odd lengths.
    define("gap", ([x, Z], x - mean(x))),
    define("slope", ([x, Z], diff(x * x * of_items("sum", Z), x))),
    define("weighted", ([Z], each(MEMBER * call(GROWTH, [OTHERS]), Z))),
    define("size", ([x], Term("abs", (x,)))),
]


def choice(condition, one, other):
    return Term("if", (truth(condition), *map(as_term, (one, other))))


def counting(name, body):
    return define(name, ([x], body), measure=(0, 0))


COUNT = counting("count", choice(x <= 0, 0, call(ITSELF, [x - 1]) + 1))
COUNTING = [
    COUNT,
    counting("twice", choice(x < 2, x, call(ITSELF, [x - 1]) + call(ITSELF, [x - 2]))),
    counting("endless", call(ITSELF, [x]) + 1),
    counting("rising", choice(x > 2, 1, call(ITSELF, [x + 1]))),
    counting("halving", choice(x <= 1, 1 / x, call(ITSELF, [x / 2]))),
]
TOTAL = define("total", ([h], [y], Term("summation", (abstract(x, applied(h, x)), ONE, y))))


def random_point(random):
    """Few values, so that equations and poles are often met. Gives the chances too."""
    chances = random.choice(
        [(1,), (HALF, HALF), (HALF / 2, HALF / 2, HALF), (HALF / 2, 1 - HALF / 2)]
    )
    chances = tuple(map(Fraction, chances))
    choices = random.choice([[-2, -1, 0, 1, HALF], [0, 0, 1, 2], [HALF / 2, 1, 1, 4], [0, 1, -1]])

    def number():
        return Fraction(random.choice(choices))

    def bet(is_fair=False):
        amounts = [number() for _ in chances]
        shift = sum(c * amount for c, amount in zip(chances, amounts, strict=True)) * is_fair
        return Bet(chances, tuple(amount - shift for amount in amounts))

    point = {name: number() for name in (x, y, a, b)}
    point |= {name: [number() for _ in range(random.randrange(4))] for name in (Z, R)}
    point |= {w: bet(random.random() < 0.6), v: bet(), induction.LIMIT: random.randrange(4)}
    point |= {W: [bet() for _ in range(random.randrange(3))]}
    point |= {h: abstract(x, number() * x * x + number() * x + number())}
    point |= {k: abstract(x, random.choice([1 / x, x, Term("sqrt", (x,)), 1 / (x - 1)]))}
    return point | {f: number() * x * x + number() * x * y + a}, chances


class Terms:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick = self.random.choice

    def often(self, share=0.8):
        return self.random.random() < share

    def term(self, depth=2, bound=()):
        while True:
            with suppress(KernelError):
                return self._term(depth, bound)

    def function(self, depth, bound=(), body=None):
        while True:
            with suppress(KernelError):
                return abstract(self.pick([x, x, y, a]), (body or self.term)(depth, bound))

    def proposition(self, depth=1, bound=()):
        one, other = self.term(max(depth - 1, 0), bound), self.term(0, bound)
        if depth <= 0 or self.often(0.3):
            return whole(one) if self.often(0.15) else Term(self.pick(OPS), (one, other))
        first, second = (self.proposition(depth - 1, bound) for _ in range(2))
        op = self.pick(["and", "or", "implies", "iff", "not", "forall", "exists"])
        if op not in ("forall", "exists"):
            return Term(op, (first,) if op == "not" else (first, second))
        if self.often(0.85):
            guard = within(x, self.pick(NUMBERS), self.pick([y, a, as_term(2)]))
            first = implication(guard, first) if op == "forall" else both(guard, first)
        with suppress(KernelError):
            return Term(op, (abstract(x, first),))
        return second

    def members(self, depth=0, bound=()):
        lists = [Z, Z, R, W, *(others for _, others in bound * 3)]
        if self.often(0.1):
            ends = self.term(0), self.term(0)
            built = self.pick(
                [Z, R, *([] if (ends[0] + ends[1]).is_random else [Term("span", ends)])]
            )
            lists = [built, Term("mapped", (self.function(1), items([built])))]
        return [
            self.pick(lists) if self.often(0.4) else self.term(depth, bound)
            for _ in range(self.pick([0, 1, 1, 2, 2, 3]))
        ]

    def table(self, op=None, bound=()):
        stacks = [self.term(0, bound), *self.members(0, bound)[:2]]
        prizes = [self.term(0, bound), *self.members(0, bound)[:1]][self.often(0.1) :]
        return Term(op or self.pick(["equity", "icm", "payout"]), (items(stacks), items(prizes)))

    def _term(self, depth, bound):
        if depth <= 0 or self.often(0.1):
            names = [x, x, x, y, y, a, b, w, w, v, f, *(member for member, _ in bound * 6)]
            return self.pick(names if self.often(0.7) else NUMBERS)
        one, other = self.term(depth - 1, bound), self.term(depth - 1, bound)
        if self.often(0.45):
            op = self.pick(["+", "-", "*", "/", "^", "neg"])
            if op in ("^", "neg"):
                return -one if op == "neg" else one ** self.pick([-2, -1, 0, 1, 2, 2, 3])
            return Term(op, (one, other))
        members, binder = self.members(depth - 1, bound), self.pick(BINDERS)
        on_lists = ["sum", "product", "len", "len", "first", "least", "falling"]
        makers = [
            *[lambda: of_items(self.pick(on_lists), *members)] * 3,
            *[lambda: call(self.pick(HEADS), members)] * 2,
            *[lambda: each(self.term(depth - 1, (*bound, binder)), *members, binder=binder)] * 2,
            *[lambda: mean(one)] * 2,
            lambda: self.pick([p(*members), q(one, other, *members), g(one, other, *members)]),
            lambda: self.table(bound=bound),
            lambda: diff(one, self.pick([x, x, y])),
            lambda: Term(self.pick(["abs", "sqrt"]), (one,)),
            lambda: Term(self.pick(["min", "max", "power", "binomial"]), (one, other)),
            lambda: Term(self.pick(["floor", "factorial", "exp", "log"]), (one,)),
            lambda: Term("at", (items(members), self.pick([one, ONE, as_term(2)]))),
            lambda: self.proposition(depth - 1, bound),
            lambda: Term("if", (self.proposition(depth - 1, bound), one, other)),
            lambda: applied(self.pick([h, k, self.function(depth - 1, bound)]), one),
            lambda: call(self.pick(COUNTING), [one]),
            lambda: call(TOTAL, [self.pick([h, self.function(depth - 1, bound)])], [one]),
            lambda: Term(
                self.pick(["summation", "multiplication"]),
                (self.function(depth - 1, bound), self.term(0, bound), other),
            ),
            lambda: Term(self.pick(OPS), (one, other)),
            lambda: truth(of_items("len", 1 / self.pick([one, w, v])) > 0),
            lambda: Term("rounds", (one, self.pick(NUMBERS), as_term(self.pick([0, 0, 1])))),
        ]
        return self.pick(makers)()

    def relation(self):
        if self.often(0.15):
            return claim(self.proposition())
        if self.often(0.15):
            return self.pick([of_items(op, Z) >= 0 for op in ("least", "falling")])
        return relate(self.term(1), self.pick(OPS), ZERO if self.often(0.5) else self.term(1))

    def anything(self):
        """Perhaps no number at all."""
        odd = [Z, W, MEMBER, OTHERS, ITSELF, GROWTH, items(self.members()), induction.LIMIT]
        return self.pick(odd) if self.often(0.2) else self.term(self.pick([0, 0, 1]))


def subterms(*terms):
    seen = {}
    for term in terms:
        fold(term, lambda *_: None, done=seen)
    return list(seen)


def by_coefficients(goal, *bounds):
    return logic.restate(algebra.coefficients(goal.left - goal.right, *bounds), goal)


STEPS_FOUND = {}


def _step_by_search(statement, size):
    def step(context, hypothesis):
        context.least_offset = 0
        return search.prove(context.citing([hypothesis]), statement.conclusion)

    attempt = Attempt(side_goal, theories=[Integers()], effort=400)
    context = Context(attempt, sorted(statement.hypotheses, key=repr))
    return by_induction(context, statement.conclusion, size, step).arguments[2]


class Moves(Terms):
    """A method for each rule gives arguments that often fit it, and often just miss."""

    def __init__(self, seed):
        super().__init__(seed)
        self.theorems = [assume(x > 0)]
        # The induction hypotheses that are theorems already. What rests on others may be false.
        self.true_statements = set()

    def attempt(self, rule):
        """A theorem, or None if the kernel refuses. Any other error is a fault."""
        try:
            arguments = list(getattr(self, rule)())
            if self.often(0.2):
                place = self.random.randrange(len(arguments))
                arguments[place] = self._other(arguments[place])
            return STEPS[rule](*arguments)
        except KernelError:
            return None

    def keep(self, theorem):
        left, _, right = theorem.conclusion
        if len(theorem.hypotheses) < 7 and len(subterms(left, right)) < 30:
            self.theorems.append(theorem)

    def _other(self, argument):
        others = {Term: self.anything, Theorem: self._theorem, Relation: self.relation}
        return others.get(type(argument), lambda: argument)()

    def _theorem(self, fits=lambda _: True):
        tried = self.random.choices(self.theorems, k=30)
        return next(filter(fits, tried), tried[0])

    def _hypothesis(self, theorem):
        # Sets of terms are ordered by address, and the run must depend on the seed alone.
        return self.pick(sorted(theorem.hypotheses, key=repr) or [self.relation()])

    def _equation(self):
        return self._theorem(lambda theorem: theorem.conclusion.op == "=")

    def _bounds(self, term):
        atoms = [t for t in subterms(term) if t.op in ("variable", "bet", "sum", "len", "function")]
        return [relate(t, self.pick([">", ">="]), 0) for t in atoms if self.often(0.9)]

    def assume(self):
        return [self.relation()]

    def discharge(self):
        theorem = self._theorem(lambda theorem: theorem.hypotheses)
        left, op, right = self._hypothesis(theorem)
        stronger = assume(relate(left, self.pick([op, op[0].replace("!", "<")]), right))
        lemma = logic.restate(stronger, relate(left, op, right))
        return theorem, self.pick([lemma, stronger]), self._theorem()

    def side_conditions(self):
        term = self.term()
        known = assume(relate(term, self.pick(OPS), self.term(0)))
        part = self.pick(
            [t for t in subterms(term) if t.is_closed and t.args and t.op != "items"] or [x]
        )
        return known, algebra.identity(part, part) if self.often() else self._theorem()

    def restate(self):
        theorem = self._theorem()
        left, op, right = theorem.conclusion
        one, other = self.pick([(left, right), (right, left), (left - right, ZERO)])
        return theorem, relate(one, self.pick([op, *OPS]), other)

    def chain(self):
        first = self._theorem()
        middle = first.conclusion.right
        second = self._theorem(lambda theorem: theorem.conclusion.left is middle)
        if second.conclusion.left is not middle:
            second = assume(relate(middle, self.pick(OPS), self.term(0)))
        return first, second

    def rewrite(self):
        theorem = self._theorem(lambda theorem: theorem.conclusion.right.args)
        part = self.pick(subterms(theorem.conclusion.right))
        equal = assume(relate(part, "=", self.term(0))) if self.often(0.6) else None
        return theorem, equal or algebra.by_definition(part), self._equation()

    def instantiate(self):
        theorem = self._theorem()
        free = {leaf for side in theorem.conclusion[::2] for leaf in side.free}
        names = [n for n in (x, y, a, b, w, v, f, h, k, Z, R, W) if n in free and self.often(0.6)]

        def value(name):
            if name in (h, k):
                return self.pick([h, k, self.function(1), self.function(1)])
            return items(self.members()) if name in (Z, R, W) else self.term(self.pick([0, 0, 1]))

        return theorem, {name: value(name) for name in names}

    def cases(self):
        term = self.term(self.pick([0, 1]))
        if self.often(0.3):  # True in each case, but only if the sign is the same in all outcomes.
            goal = mean(term) * term >= 0
            signs = [assume(relate(term, op, 0)) for op in "<=>"]
            means = [
                logic.rewrite(t, algebra.by_definition(mean(ZERO)))
                for t in map(sums.on_average, signs)
            ]
            shown = [
                algebra.structure(goal.left, *facts) for facts in zip(signs, means, strict=True)
            ]
        else:
            goal = term**2 >= 0
            ops = self.pick(["<=>", ("<=", "<=", ">"), "<<>", ("!=", "=", "!="), ">=<"])
            shown = [algebra.structure(goal.left, assume(relate(term, op, 0))) for op in ops]
        return term, ZERO, *(logic.restate(theorem, goal) for theorem in shown)

    def absurd(self):
        term = self.term(1)
        if self.often(0.3):
            return assume(relate(term, self.pick(OPS), term)), self.relation()
        return logic.chain(assume(term < x), assume(x <= term)), self.relation()

    def by_definition(self):
        return [self.term(self.pick([1, 1, 2]))]

    def identity(self):
        s, t = self.term(), self.term(1)
        return self.pick(
            [(s, t), (s * t / t, s), (s - s, ZERO), ((s + t) ** 2 - t * t, s * (s + 2 * t))]
        )

    def structure(self):
        s, t = self.term(1), self.term(1)
        facts = [assume(relate(part, self.pick(OPS), 0)) for part in (s, t)]
        known = self._theorem(lambda theorem: theorem.conclusion.right is ZERO)
        whole = [s + t, s - t, s * t, s / t, -s, s**-2, s**3, s * known.conclusion.left]
        return self.pick(whole), *facts, *[known] * self.often(0.4)

    def coefficients(self):
        term = self.term()
        return term, *self._bounds(term)

    def differentiate(self):
        return self._equation(), self.pick([x, x, y])

    def suppose(self):
        theorem = self._theorem(lambda theorem: not theorem.suppositions)
        if theorem.suppositions or self.often(0.4):
            return Statement(frozenset(), self.relation()), Z
        statement = Statement(theorem.hypotheses, theorem.conclusion)
        self.true_statements.add(statement)
        return statement, self.pick([Z, a, self.term(0)])

    def _about_a_list(self):
        members, new = self.pick([(Z, a), (Z, a), (W, w)])
        terms = [of_items(op, members) for op in ("sum", "product", "len")]
        goal = relate(self.pick([*terms, call(GROWTH, [members])]), self.pick([">", ">=", ">="]), 0)
        bound = relate(of_items("least", members), self.pick([">", ">="]), 0)
        return Statement(frozenset([bound]), goal), members, items([members, new])

    def _two_cases(self, statement, members, longer, before):
        """`before` is the statement's conclusion about the shorter list."""
        empty, other = (induction.with_members(statement, members, m) for m in (items([]), longer))
        bounds = [h for h in other.hypotheses if h.left is longer.args[1]]
        step = by_coefficients(other.conclusion, *bounds, before.conclusion)
        return by_coefficients(empty.conclusion), logic.discharge(step, before)

    def list_cases(self):
        members, new = self.pick([(Z, a), (Z, a), (Z, x), (W, w), (W, a)])
        longer = items([members, new])
        if self.often(0.4):  # Whatever is assumed in the cases.
            statement = Statement(frozenset(), self.relation())
            cases = (induction.with_members(statement, members, m) for m in (items([]), longer))
            return statement, members, longer, *(assume(case.conclusion) for case in cases)
        size = of_items("len", members)
        statement = Statement(frozenset([size >= 0]), size + self.pick(NUMBERS) >= 0)
        cases = [induction.with_members(statement, members, m) for m in (items([]), longer)]
        other = logic.chain(
            by_coefficients(cases[1].conclusion.left >= of_items("len", longer)),
            assume(of_items("len", longer) >= 0),
        )
        return statement, members, longer, by_coefficients(cases[0].conclusion), other

    def _on_a_number(self):
        """That a count is defined, or with another recursion that it is not, by the search."""
        size, counted = self.pick([a, a, a + 1]), call(self.pick([COUNT, *COUNTING]), [a])
        statement = Statement(frozenset([whole(a) > 0, a >= 0]), counted >= self.pick([0, 0, 1]))
        supposed = induction.suppose(statement, size)
        if self.often(0.3):
            return statement, size, supposed
        if (key := (statement, size)) not in STEPS_FOUND:
            STEPS_FOUND[key] = None
            with suppress(NotShown, OutOfEffort):
                STEPS_FOUND[key] = _step_by_search(statement, size)
        return statement, size, STEPS_FOUND[key] or supposed

    def induction(self):
        if self.often(0.4):
            return self._on_a_number()
        statement, members, longer = self._about_a_list()
        supposed = induction.suppose(statement, members)
        if self.often(0.2):
            return statement, members, supposed
        size, more = of_items("len", members), of_items("len", longer)
        at_limit = assume(relate(more, "=", induction.LIMIT))
        before = logic.discharge(supposed, logic.chain(by_coefficients(size < more), at_limit))
        step = Statement(statement.hypotheses | {relate(size, "=", induction.LIMIT)}, statement[1])
        cases = self._two_cases(step, members, longer, before)
        return statement, members, induction.list_cases(step, members, longer, *cases)

    def linear(self):
        members, binder, is_mean = self.members(), self.pick(BINDERS), self.often(0.5)

        def total():
            over = members if self.often(0.9) else self.members()
            return (
                mean(self.term(1))
                if is_mean
                else each(self.term(1, (binder,)), *over, binder=binder)
            )

        return [self.term(0) * total() for _ in range(self.pick([1, 2]))]

    def termwise(self):
        least, body = of_items("least", Z), self.term(1, (BINDERS[0],))
        one, other = self.pick(
            [
                (body + MEMBER, body + least),
                (body + of_items("sum", OTHERS), body + of_items("sum", Z) - MEMBER),
                (of_items("len", OTHERS), of_items("len", Z) - 1),
                (of_items("least", OTHERS), least),
                (MEMBER + self.pick(NUMBERS), MEMBER),
            ]
        )
        image = Term("mapped", (self.function(1), items([Z])))
        if self.often(0.25):
            rest = Term("mapped", (image.args[0], items([OTHERS])))
            one = self.pick([applied(image.args[0], MEMBER), of_items("least", rest)])
            other = of_items("least", image)
        left, right = each(one, Z), each(other, Z)
        s, t = (sums.body_at(total, b, R) for total in (left, right))
        for fact in sums.one_of(Z, b, R, image):
            with suppress(KernelError):
                gap = fact.left - fact.right
                sign = logic.restate(assume(fact), relate(gap, fact.op, 0))
                shown = logic.chain(algebra.identity(s - t, gap), sign)
                break
        else:
            shown = algebra.coefficients(s - t, *self._bounds(s - t))
        return logic.restate(shown, relate(s, shown.conclusion.op, t)), left, right, b, R

    def on_average(self):
        return [self._theorem(lambda theorem: theorem.conclusion.left.is_random)]

    def jensen(self):
        bend, slope = self.pick([*NUMBERS, x, y, v]), self.term(0)
        value = self.pick([bend * w * w + slope * w + self.term(0), bend * (w + slope) ** 2])
        left, _, right = two_outcomes(value, "=", w, a, b)
        facts = [a < 0, b > 0, *[relate(bend, self.pick(OPS), 0)] * (bend.op != "number")]
        sign = algebra.structure(-bend * a * b, *map(assume, facts))
        shown = logic.chain(algebra.identity(left - right, -bend * a * b), sign)
        apart = logic.restate(
            algebra.structure(b - a, *map(assume, facts[:2])), relate(b - a, "!=", 0)
        )
        shown = logic.discharge(
            logic.restate(shown, relate(left, shown.conclusion.op, right)), apart
        )
        return shown, value, w, self.pick([-ONE, as_term(-3), -y]), self.pick([as_term(3), x]), a, b

    def one_bet(self):
        theorem = self._theorem(lambda theorem: "E" in theorem.conclusion.left.operations)
        if self.often(0.4):
            theorem = assume(relate(mean(w), self.pick(OPS), self.pick(NUMBERS)))
        chances = self.pick([[1], [HALF, HALF], [HALF / 2, 1 - HALF / 2], [x, 1 - x], [x, y]])

        def amounts():
            fair = self.pick([[-1, 1], [-x, x], [3 * HALF, -HALF]])[: len(chances)]
            odd = [
                self.pick([mean(w) + 1, mean(w) - 1, MEMBER, *[self.term(0)] * 3]) for _ in chances
            ]
            return items(fair if self.often(0.6) else odd)

        return theorem, items(chances), {w: amounts(), v: amounts()}

    def in_symbols(self):
        """A call of one of the model's definitions, beside the symbol that stands for it."""
        name = self.pick(["p", "q", "g", "payout", "icm", "equity"])
        singles, members = [self.term(0), self.term(0)], self.members()
        groups = {"p": [members], "g": [singles + members], "q": [singles + members, singles]}
        term = call(DEFINITIONS[name], *groups.get(name, [g.args for g in self.table().args]))
        if self.often(0.5):
            return [assume(relate(term, self.pick(OPS), self.term(0)))]
        return [algebra.by_definition(term) if self.often() else self._theorem()]

    def as_payout(self):
        return [self.table()]

    def first_prize(self):
        return [self.table("payout")]

    shared_prize = first_prize

    def reorder(self):
        table = self.table()
        seats = range(int(self.often(0.9)), len(table.args[0].args))
        return table, *self.random.sample(seats, len(seats))

    def root_sign(self):
        return [Term("sqrt", (self.term(1),))]

    root_squared = root_sign

    def branch(self):
        op = self.pick(["abs", "min", "max"])
        return Term(op, (self.term(1), self.term(1))[: 1 + (op != "abs")]), self.pick([0, 1])

    def is_true(self):
        return [self._theorem()]

    def whether(self):
        relation = self.relation()
        value = truth(relation)
        goal = self.pick([value * (1 - value), value * (1 - mean(value))])
        shown = []
        for known in (STEPS["is_true"](assume(relation)), assume(relate(value, "=", 0))):
            level = known.conclusion.right
            average = logic.chain(sums.on_average(known), algebra.by_definition(mean(level)))
            written = logic.rewrite(algebra.identity(goal, goal), known, average)
            shown.append(logic.chain(written, algebra.identity(written.conclusion.right, ZERO)))
        return relation, *shown

    def tautology(self):
        premises = [self._theorem() for _ in range(self.pick([0, 1, 2]))]
        parts = [*(truth(t.conclusion) for t in premises), self.proposition(), self.proposition(0)]
        one, other = self.pick(parts), self.pick(parts)
        inner = [t for t in subterms(*parts) if t.is_proposition and t.is_closed]
        goals = [
            either(one, negation(other)), implication(one, other), both(one, other),
            either(parts[0], other), negation(negation(one)), self.pick(inner),
            Term("iff", (negation(both(one, other)), either(negation(other), negation(one)))),
        ]  # fmt: skip
        return claim(self.pick(goals)), *premises

    def deduce(self):
        theorem = self._theorem(lambda theorem: theorem.hypotheses)
        return self._hypothesis(theorem), theorem

    def generalize(self):
        theorem = self._theorem()
        if self.often(0.6):
            for hypothesis in sorted(theorem.hypotheses, key=repr):
                theorem = propositions.deduce(hypothesis, theorem)
        return self.pick([x, x, y, a]), theorem

    def specialize(self):
        theorem = self._theorem(lambda theorem: theorem.conclusion.left.op == "forall")
        if self.often(0.5):
            body = implication(within(x, ZERO, self.pick([y, a])), self.proposition())
            body = body if self.often() else truth(relate(diff(x * y * y, y), "=", 2 * x * y))
            theorem = assume(Term("forall", (abstract(x, body),)) > 0)
        return theorem, self.term(self.pick([0, 0, 1]))

    def lazily(self):
        one, other = self.term(1), self.term(1)
        lazy = Term("if", (self.proposition(), one, other)), call(self.pick(COUNTING), [one])
        return [self.pick([*lazy, self.proposition(0)])]

    def differentiable(self):
        part = self.pick([x, y, a, *NUMBERS])
        slope = self.pick([self.term(2), x * self.term(0), part / (x - self.term(0)), x**-2 + part])
        for _ in range(self.pick([1, 1, 2])):
            slope = Term("slope", (abstract(x, slope), x if self.often(0.9) else y))
        return [slope]

    def derivative(self):
        def rational(depth, _=()):
            if depth <= 0:
                return self.pick([x, x, y, a, *NUMBERS])
            one, other = rational(depth - 1), rational(depth - 1)
            return self.pick(
                [one + other, one - other, one * other, one / other, -one, one**-2, one**0]
            )

        point, part = self.term(0), rational(1)
        slope = Term(
            "slope", (abstract(x, self.pick([part * x, part + rational(1), rational(2)])), point)
        )
        known = assume(relate(Term("slope", (abstract(x, part), point)), "=", self.term(0)))
        return slope, *[known] * self.often(0.3)

    def compute(self):
        numbers = {name: self.pick(NUMBERS) for name in (x, y, a, b, w, v, f)}
        lists = {name: items(self.random.choices(NUMBERS, k=2)) for name in (Z, R, W)}
        return [logic.instance(self.relation(), numbers | lists)]

    def axiom(self):
        """The others have names of their own, and tests of their own."""
        return [self.pick([*axioms.texts()][:8])]
