"""Normal forms, in which atoms that are equal for simple reasons are one term.

Definitions are unfolded, arguments multiplied out, opponents sorted, and sums and means split into
multiples of simpler ones. Each equation keeps its side conditions open.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.kernel import algebra, logic, sums
from icmsym.proof.kernel.definitions import add_up, conditions, defined, definition, unfold, whole
from icmsym.proof.kernel.propositions import tautology
from icmsym.proof.kernel.recursion import is_measured
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    HEADS,
    LISTS,
    ONE,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    items,
    nameless,
    relate,
    substitute,
)
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.poker import TABLES
from icmsym.proof.model.tables import as_payout, first_prize, reorder, shared_prize
from icmsym.proof.prover.orders import paid_orders
from icmsym.proof.prover.polynomials import Monomial, written
from icmsym.proof.prover.signs.goal import NotShown

from . import unfolding
from .atoms import atoms_of, fingerprint, is_wider, subterms
from .context import Context, Inside
from .quotients import expansion
from .steps import after, congruence, items_of, same, then

_MOST_PIECES = 40
_ORDERS_AT_ONCE = 400


class Undecided(Exception):
    """A table cannot be expanded until it is known whether this relation holds."""

    def __init__(self, relation: Relation) -> None:
        super().__init__(relation)
        self.relation = relation


def normal(context: Context, term: Term) -> Theorem:
    """`term = its normal form`."""
    if term not in context.normals:
        atoms = atoms_of(term)
        if atoms == (term,):
            equation = _atom(context, term)
            if (tidy := equation.conclusion.right) is not term and tidy in context.solved:
                equation = _onwards(context, equation)
            context.normals[term] = equation
        else:
            found = (normal(context, atom) for atom in atoms if atom.args or atom in context.solved)
            changes = [e for e in found if e.conclusion.left is not e.conclusion.right]
            context.normals[term] = _rewritten(term, changes)
    return context.normals[term]


def _rewritten(term: Term, equations: list[Theorem]) -> Theorem:
    return logic.rewrite(itself(term), *equations) if equations else itself(term)


def _onwards(context: Context, equation: Theorem) -> Theorem:
    return then(equation, normal(context, equation.conclusion.right))


def _atom(context: Context, atom: Term) -> Theorem:
    context.attempt.spend()
    if atom in context.solved:
        return _onwards(context, context.solved[atom])
    if not atom.args or atom.is_proposition:
        return itself(atom)
    if atom.op in ("least", "falling"):
        return _by_theories(context, itself(atom)) if is_wider(atom) else itself(atom)
    if atom.op == "if":
        taken = unfolding.branch_taken(context, atom)
        return _onwards(context, taken) if taken else itself(atom)
    if atom.op in TABLES:
        return _table(context, atom)
    if atom.op == "diff":
        worked = unfold(atom)
        return itself(atom) if worked is atom else _onwards(context, algebra.identity(atom, worked))
    if unfolding.is_endless(atom):
        return _one_step(context, atom)
    if definition(atom) is not None:
        return _onwards(context, algebra.by_definition(atom))
    if atom.op == "E":
        return _mean(context, atom)
    if atom.op == "each":
        with suppress(NotShown):
            return _sum(context, atom)
        return _by_theories(context, itself(atom))
    equation = _arguments(context, atom)
    if (tidy := equation.conclusion.right) is not atom:
        context.congruent[tidy] = [*context.congruent.get(tidy, []), atom]
        if is_wider(atom) and (tidy.op != atom.op or definition(tidy) is not None):
            return _onwards(context, equation)
    if is_measured(tidy) and (body := unfolding.unfolded(context, tidy)):
        return _onwards(context, after(equation, body))
    return _by_theories(context, equation)


def _one_step(context: Context, call: Term) -> Theorem:
    """The calls that it unfolds to stay as they are, so that an induction can speak of them."""
    is_due = context.least_offset < 1 or unfolding.has_member_at_hand(call)
    if is_due and not context.depth and not context.is_unfolding and definition(call):
        context.is_unfolding = True
        try:
            return _onwards(context, algebra.by_definition(call))
        finally:
            context.is_unfolding = False
    equation = _arguments(context, call)
    for side in equation.conclusion[::2]:
        context.attempt.callers |= {c.left: side for c in conditions(side) if c.left is c.right}
    return equation


def _by_theories(context: Context, equation: Theorem) -> Theorem:
    atom = equation.conclusion.right
    for theory in context.attempt.theories:
        with suppress(NotShown, KernelError):
            if atom.op in theory.symbols and (simpler := theory.rewritten(context, atom)):
                return _onwards(context, after(equation, simpler))
    return equation


def canonical(context: Context, term: Term) -> Theorem:
    """`term = t`, with one t for all terms that are equal as rational functions of their atoms."""
    equation = normal(context, term)
    tidy = equation.conclusion.right
    return then(equation, same(tidy, representative(context, tidy)))


def representative(context: Context, tidy: Term) -> Term:
    if (monomials := expansion(tidy)) is not None:
        return written(monomials)
    key = fingerprint(tidy, context.attempt.fingerprints), frozenset(atoms_of(tidy))
    return context.attempt.representatives.setdefault(key, tidy)


def _arguments(context: Context, atom: Term) -> Theorem:
    equation = with_arguments(atom, argument_equations(context, atom))
    if "lambda" not in atom.operations:
        return equation
    # In a function, solved names are put in and the variable gets one name. Theories do the rest.
    tidy = equation.conclusion.right
    solved = [normal(context, name) for name in tidy.free if name in context.solved]
    if changes := [*solved, *_ends_of_ranges(context, tidy)]:
        equation = logic.rewrite(equation, *changes)
        if not context.known(relate(tidy, "=", tidy)):
            equation = logic.discharge(equation, _defined_as_rewritten(tidy, changes))
        tidy = equation.conclusion.right
    first = context.attempt.representatives.setdefault(nameless(tidy), tidy)
    return equation if first is tidy else tautology(relate(atom, "=", first), equation)


def _defined_as_rewritten(term: Term, equations: list[Theorem]) -> Theorem:
    """`term = term`. It assumes that the term is defined once the equations are put in."""
    same = logic.rewrite(itself(defined(term)), *equations)
    there = tautology(same.conclusion.right > 0, itself(same.conclusion.right.args[0]))
    return tautology(relate(term, "=", term), logic.chain(same, there))


def _ends_of_ranges(context: Context, atom: Term) -> list[Theorem]:
    """Those of the built lists among its arguments that are not yet tidy."""
    built = subterms([item for item in items_of(atom) if item.op == "mapped"])
    ends = (end for node in built if node.op == "span" and node.is_closed for end in node.args)
    found = (canonical(context, end) for end in ends if end.args)
    return [e for e in found if e.conclusion.left is not e.conclusion.right]


def argument_equations(context: Context, atom: Term) -> list[Theorem | None]:
    def is_final(item: Term) -> bool:
        is_plain = not item.args and item not in context.solved and not item.name.startswith("dec")
        return is_plain or item.op in (*LISTS, *HEADS, *FUNCTIONS)

    return [None if is_final(item) else canonical(context, item) for item in items_of(atom)]


def with_arguments(atom: Term, equations: list[Theorem | None]) -> Theorem:
    is_changed = any(e and e.conclusion.left is not e.conclusion.right for e in equations)
    return congruence(atom, equations) if is_changed else itself(atom)


def _table(context: Context, table: Term) -> Theorem:
    if table.op != "payout":
        return _onwards(context, as_payout(table))
    if not table.args[1].args:
        return algebra.by_definition(table)
    equation = _arguments(context, table)
    tidy = equation.conclusion.right
    if "span" in table.operations - tidy.operations:  # A built list has been written out.
        return _onwards(context, equation)
    stacks = tidy.args[0].args

    def seat(i: int) -> tuple[bool, str, int]:
        return (
            stacks[i].op in LISTS,
            stacks[i].name,
            fingerprint(stacks[i], context.attempt.fingerprints),
        )

    order = sorted(range(1, len(stacks)), key=seat)
    if order != sorted(order):
        equation = then(equation, reorder(tidy, *order))
    tidy = equation.conclusion.right
    if ZERO in tidy.args[0].args[1:] and (shorter := _without_empty_seat(context, tidy)):
        return _onwards(context, then(equation, shorter))
    if not context.expands or any(item.op in LISTS for item in items_of(tidy)):
        return equation
    return _onwards(context, equation) if tidy is not table else _expanded(context, table)


def _without_empty_seat(context: Context, table: Term) -> Theorem | None:
    own, *opponents = table.args[0].args
    if context.expands or not context.attempt.empty_seat or not context.may_show(own > 0):
        return None
    law, seat = context.attempt.empty_seat(), opponents.index(ZERO)
    others = [i + 1 for i in range(len(opponents)) if i != seat]
    moved = reorder(table, seat + 1, *others)
    (player, _, rest), (prizes,) = (part.args for part in law.conclusion.left.args)
    values = {player: own, rest: items(opponents[i - 1] for i in others), prizes: table.args[1]}
    dropped = logic.instantiate(law.theorem(), values)
    context.attempt.rewritten.add(law.name)
    return link(moved, flip(as_payout(dropped.conclusion.left)), dropped)


def _expanded(context: Context, table: Term) -> Theorem:
    """As an `equity`, which the prover knows well, or else by who takes the best prize."""
    stacks, prizes = (part.args for part in table.args)
    is_small = paid_orders(len(stacks), len(prizes)) <= _ORDERS_AT_ONCE or table.free
    if is_small and all(context.may_show(stack > 0) for stack in stacks):
        equation = flip(as_payout(Term("equity", table.args)))
    elif context.may_show(relate(add_up(stacks), "=", 0)):
        equation = _onwards(context, shared_prize(table))
    elif context.may_show(add_up(stacks) > 0):
        equation = _onwards(context, first_prize(table))
    else:
        raise Undecided(add_up(stacks) > 0)
    result = equation.conclusion.right
    if not result.free and (value := expansion(unfold(result))) is not None:
        equation = then(equation, algebra.identity(result, as_term(value.get((), Fraction(0)))))
    return context.settle(equation)


def _mean(context: Context, atom: Term) -> Theorem:
    body = normal(context, atom.args[0])
    pieces = pieces_of(context, body.conclusion.right, lambda part: part.is_random)
    joined = sums.linear(*(weight * sums.mean(core) for weight, core in pieces))
    inside = then(body, same(body.conclusion.right, joined.conclusion.right.args[0]))
    equation = logic.chain(sums.on_average(inside), flip(joined))
    return _with_closed_forms(context, equation)


def _sum(context: Context, atom: Term) -> Theorem:
    members = atom.args[3].args[0]
    if members.op != "list":
        raise NotShown(relate(atom, "=", atom))
    inside = context.inside(members)
    body = normal(inside.context, sums.body_at(atom, inside.member, inside.others))
    tidy = body.conclusion.right
    pieces = pieces_of(context, tidy, lambda part: bool(part.free & {inside.member, inside.others}))
    parts = [(weight, closed(inside, members, core)) for weight, core in pieces]
    if parts == [(ONE, atom)]:
        return itself(atom)
    joined = joined_sums(inside, parts)
    whole = joined.conclusion.right
    bodies = then(body, same(tidy, sums.body_at(whole, inside.member, inside.others)))
    first = sums.termwise(inside.context.settle(bodies), atom, whole, inside.member, inside.others)
    return _with_closed_forms(context, logic.chain(first, flip(joined)))


def _with_closed_forms(context: Context, equation: Theorem) -> Theorem:
    totals = (a for a in atoms_of(equation.conclusion.right) if a.op in ("E", "each"))
    simple = (a for a in totals if definition(a) is not None or a in context.solved)
    return logic.rewrite(equation, *(normal(context, total) for total in simple))


def closed(inside: Inside, members: Term, body: Term, height: int | None = None) -> Term:
    """The sum of a body over the list. Its bound names differ from those of any sum in the body."""
    primes = "'" * (_height(body) if height is None else height)
    member, others = Term("member", name="y" + primes), Term("others", name="r" + primes)
    bound = substitute(body, {inside.member: member, inside.others: items([others])})
    return Term("each", (bound, member, others, items([members])))


def _height(body: Term) -> int:
    names = (node.args[1].name for node in subterms([body]) if node.op == "each")
    return max((name.count("'") + 1 for name in names), default=0)


def joined_sums(inside: Inside, parts: list[tuple[Term, Term]]) -> Theorem:
    """Multiples of sums over one list, as one sum."""
    members = parts[0][1].args[3].args[0]
    bodies = [sums.body_at(total, inside.member, inside.others) for _, total in parts]
    height = max(map(_height, bodies))
    alike = [closed(inside, members, body, height) for body in bodies]
    renamed = [
        sums.termwise(inside.context.settle(itself(body)), old, new, inside.member, inside.others)
        for (_, old), new, body in zip(parts, alike, bodies, strict=True)
        if old is not new
    ]
    start = _rewritten(add_up(weight * total for weight, total in parts), renamed)
    weights = [weight for weight, _ in parts]
    return then(start, sums.linear(*map(Term.__mul__, weights, alike)))


def pieces_of(
    context: Context, body: Term, is_inner: Callable[[Term], bool]
) -> list[tuple[Term, Term]]:
    """The body as a sum of outer weights times inner cores."""

    def product(
        left: list[tuple[Term, Term]], right: list[tuple[Term, Term]]
    ) -> list[tuple[Term, Term]]:
        return [(_times(a, b), _times(c, d)) for a, c in left for b, d in right]

    def split(term: Term) -> list[tuple[Term, Term]]:
        if not is_inner(term):
            return [(term, ONE)]
        found = [(ONE, term)]
        match term.op, term.args:
            case "+", (a, b):
                found = split(a) + split(b)
            case "-", (a, b):
                found = split(a) + split(-b)
            case "neg", (a,):
                found = [(-weight, core) for weight, core in split(a)]
            case "*", (a, b):
                found = product(split(a), split(b))
            case "/", (a, b):
                found = product(split(a), [(ONE, 1 / b) if is_inner(b) else (1 / b, ONE)])
            case "^", (a, n) if 1 < n.value < 6:
                found = product(split(a), split(a ** (int(n.value) - 1) if n.value > 2 else a))
        return found if len(found) <= _MOST_PIECES else [(ONE, term)]

    weights: dict[Term, Term] = {}
    for weight, core in split(body):
        monomials = expansion(core)
        scale = next(iter(monomials.values())) if monomials and len(monomials) == 1 else 1
        tidy = representative(context, core if scale == 1 else core / scale)
        scaled = weight if scale == 1 else weight * scale
        weights[tidy] = weights[tidy] + scaled if tidy in weights else scaled
    return [(weight, core) for core, weight in weights.items()]


def _times(one: Term, other: Term) -> Term:
    return other if one is ONE else one if other is ONE else one * other


def solve_equations(context: Context) -> None:
    """Let each linear equation among the hypotheses give one atom in terms of the others."""
    for hypothesis in context.hypotheses:
        if hypothesis.op != "=":
            continue
        gap = hypothesis.left - hypothesis.right
        if not gap.operations <= _SOLVABLE:
            continue
        context.normals.clear()
        tidy = normal(context, gap)
        monomials = expansion(tidy.conclusion.right) or {}
        atoms = [m[0] for m in monomials if len(m) == 1 and sum(m[0] in n for n in monomials) == 1]
        inside_means = {v for m in monomials for a in m if a.op == "E" for v in a.free}
        atoms = [a for a in atoms if a.op == "E" or a.free.isdisjoint(inside_means)]
        atoms = [atom for atom in atoms if atom.is_random == gap.is_random]
        atoms = [atom for atom in atoms if _stays_whole(context, atom, monomials)]
        if not atoms or max(map(len, monomials)) > 1:
            continue
        own = atoms_of(unfold(hypothesis.left))
        atom = min(atoms, key=lambda a: (a.op != "limit", bool(a.args), a not in own, a.name))
        weight = monomials[atom,]
        value = written({m: -n / weight for m, n in monomials.items() if m != (atom,)})
        zero = logic.chain(flip(tidy), logic.restate(logic.assume(hypothesis), relate(gap, "=", 0)))
        rest = tidy.conclusion.right / weight
        vanishes = after(same(atom - value, rest), algebra.structure(rest, zero))
        with suppress(KernelError):
            context.solved[atom] = logic.restate(vanishes, relate(atom, "=", value))
    context.normals.clear()


def _stays_whole(context: Context, atom: Term, monomials: dict[Monomial, Fraction]) -> bool:
    """An integer gives way only to what is plainly an integer too."""

    def is_whole(term: Term) -> bool:
        return term.op == "len" or (whole(term) > 0) in context.hypotheses

    return (whole(atom) > 0) not in context.hypotheses or all(
        (n / monomials[atom,]).denominator == 1 and all(map(is_whole, m))
        for m, n in monomials.items()
    )


_SOLVABLE = {
    "+",
    "-",
    "*",
    "neg",
    "E",
    "number",
    "items",
    "sum",
    "len",
    "limit",
    "variable",
    "bet",
    "list",
    "bets",
}
