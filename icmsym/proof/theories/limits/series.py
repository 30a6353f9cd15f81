"""Series: geometric ones, those that telescope, multiples of that of exp, and divergent ones."""

from contextlib import suppress

from icmsym.proof.derived.connectives import denying
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.definitions import conditions, whole
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.terms import (
    ZERO,
    KernelError,
    Term,
    abstract,
    opened,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import reduced
from icmsym.proof.tactics.tidying import normal
from icmsym.proof.theories.sums.hypergeometric import certificate, ratio

from .outcomes import (
    VALUE,
    WorkOut,
    cite,
    denied,
    everywhere,
    named,
    opposite,
    settled,
    through,
    undefined,
    value_of,
)

_FIRST_TERMS = 3


class Terms:
    """Those of a series. `inside` knows that k is the index of one."""

    def __init__(self, context: Context, atom: Term) -> None:
        self.function, self.start = atom.args
        self.k = context.new_name(self.function.name, atom)
        self.inside = context.also(whole(self.k) > 0, self.k >= self.start)
        self.term = opened(self.function, self.k)

    def tidy(self) -> Term:
        return settled(self.inside, normal(self.inside, self.term)).conclusion.right

    def of(self, body: Term) -> Term:
        return Term("series", (abstract(self.k, body), self.start))

    def equal_to(self, other: Term) -> Theorem:
        settled(self.inside, normal(self.inside, other))
        return self.inside.show(relate(self.term, "=", other))


def series(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    for method in (_without_a_term, _geometric, _telescoped, _as_exponential, _diverging):
        with suppress(NotShown, KernelError):
            return method(context, atom, work_out)
    raise NotShown(relate(atom, "=", atom))


def _without_a_term(context: Context, atom: Term, _: WorkOut) -> Theorem:
    """One of its first terms may be undefined."""
    function, start = atom.args
    for j in (start + i for i in range(_FIRST_TERMS)):
        term = opened(function, j)
        for needed in conditions(term):
            if needed.op in ("!=", ">", ">=") and (fails := context.may_show(opposite(needed))):
                law = context.use("terms-are-defined", f=function, m=start, j=j)
                holds = logic.side_conditions(law, logic.assume(needed))
                return denied(atom, tautology(undefined(atom), holds, denying(fails)))
    raise NotShown(relate(atom, "=", atom))


def _diverging(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    for sign in (1, -1):
        law = context.use("series-diverges", f=atom.args[0], m=atom.args[1], a=sign, c=VALUE)
        [size] = (h.left for h in law.hypotheses if h.left.op == "sequence_limit")
        value = value_of(outcome := work_out(context, size))
        if value is not None and context.may_show(value > 0):
            return named(atom, logic.discharge(logic.instantiate(law, {VALUE: value}), outcome))
    raise NotShown(relate(atom, "=", atom))


def _geometric(context: Context, atom: Term, _: WorkOut) -> Theorem:
    """These telescope too, but then the limit takes far longer."""
    terms = Terms(context, atom)
    k, r = terms.k, ratio(terms.tidy(), terms.k)
    if r is None or k in r.free or not (context.may_show(r < 1) and context.may_show(r > -1)):
        raise NotShown(relate(atom, "=", atom))
    first = opened(terms.function, terms.start)
    step = terms.inside.show(relate(opened(terms.function, k + 1), "=", r * terms.term))
    law = context.use("geometric-series", f=terms.function, m=terms.start, r=r, c=first)
    return named(atom, everywhere(law, k, step))


def _telescoped(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    terms = Terms(context, atom)
    k, tidy, before = terms.k, terms.tidy(), ZERO
    if reduced(tidy) is not ZERO:
        if (found := certificate([tidy], k)) is None:
            raise NotShown(relate(atom, "=", atom))
        before = reduced(found.partial_sum / found.weights[0] - tidy)
    values = {"f": terms.function, "h": abstract(k, before), "m": terms.start, "c": VALUE}
    difference = terms.equal_to(substitute(before, {k: k + 1}) - before)
    law = everywhere(context.use("series-telescopes", **values), k, difference)
    return through(context, atom, law, work_out)


def _as_exponential(context: Context, atom: Term, work_out: WorkOut) -> Theorem:
    """A multiple of the series of exp(x), and one that telescopes."""
    terms = Terms(context, atom)
    k, tidy = terms.k, terms.tidy()
    if "factorial" not in tidy.operations or (step := ratio(tidy, k)) is None:
        raise NotShown(relate(atom, "=", atom))
    x = value_of(work_out(context, Term("limit_at_infinity", (abstract(k, k * step),))))
    if x is None:
        raise NotShown(relate(atom, "=", atom))
    known = context.use("exp-series-from", x=x, m=terms.start)
    kernel = opened(known.conclusion.left.args[0], k)
    simple = normal(terms.inside, kernel).conclusion.right
    if ratio(tidy / simple, k) is None or (found := certificate([simple, tidy], k)) is None:
        raise NotShown(relate(atom, "=", atom))
    multiple = reduced(-found.weights[0] / found.weights[1])
    rest = reduced(tidy - multiple * simple)
    outcome = _telescoped(context, terms.of(rest), work_out)
    if (value := value_of(outcome)) is None:
        raise NotShown(relate(atom, "=", atom))
    law = cite(
        context, "series-linear", known, outcome,
        f=abstract(k, kernel), h=abstract(k, rest), s=terms.function,
        m=terms.start, c=multiple, d=1, u=known.conclusion.right, v=value,
    )  # fmt: skip
    return named(atom, everywhere(law, k, terms.equal_to(multiple * kernel + 1 * rest)))
