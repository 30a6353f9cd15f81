"""The laws of exp and log, which bring a term to atoms that do not depend on each other.

Each equation keeps its side conditions open.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import gcd, lcm

from flint import fmpz, fmpz_mat

from icmsym.proof.derived.equations import flip, itself, link
from icmsym.proof.derived.piecewise import root_squared
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import add_up
from icmsym.proof.kernel.terms import ONE, ZERO, Term, as_term, relate, substitute, variable
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.prover.polynomials import Monomial, product_of, written
from icmsym.proof.tactics.atoms import atoms_of, subterms
from icmsym.proof.tactics.context import Context
from icmsym.proof.tactics.quotients import Field, coefficients_in, factors_of, linear_in, reduced
from icmsym.proof.tactics.steps import congruence, same, then
from icmsym.proof.tactics.tidying import normal

from .shapes import denominator_of, exp, log

Powers = Sequence[tuple[Term, int]]
_HIGHEST_POWER, _HIGHEST_MERGED, _LARGEST_FACTORED, _ROUNDS = 24, 4, 10**18, 3


def separated(context: Context, term: Term) -> Theorem:
    """`term = t`, where t has the logarithms of irreducible factors, and few exponentials."""
    equation = normal(context, term)
    for _ in range(_ROUNDS):
        before = equation.conclusion.right
        for laws in (_as_exponentials, _of_factors, _in_a_basis):
            if found := [*laws(context, subterms([equation.conclusion.right]))]:
                equation = logic.rewrite(equation, *found)
                equation = then(equation, normal(context, equation.conclusion.right))
        if equation.conclusion.right is before:
            break
    return equation


def exp_of_sum(context: Context, multiples: Powers) -> Theorem:
    """`exp(2*a - b) = exp(a)^2/exp(b)`, for any whole multiples."""
    names = [(variable(f"summand {i}"), n) for i, (_, n) in enumerate(multiples)]
    parts = [_exp_of_multiple(context, name, n) for name, n in names]
    whole = reduce(lambda one, other: _exp_of_both(context, one, other), parts)
    tidy = then(whole, same(whole.conclusion.right, product_of([(exp(v), n) for v, n in names])))
    nonzero = (context.use("exp-positive", x=name) for name, _ in names)
    tidy = logic.discharge(
        tidy, *(logic.restate(t, t.conclusion._replace(op="!=")) for t in nonzero)
    )
    return logic.instantiate(tidy, {v: t for (v, _), (t, _) in zip(names, multiples, strict=True)})


def _exp_of_multiple(context: Context, term: Term, times: int) -> Theorem:
    if times < 0:
        positive = _exp_of_multiple(context, term, -times)
        law = context.use("exp-negative", x=positive.conclusion.left.args[0])
        return logic.rewrite(law, positive)
    if times < 2:
        return itself(exp(term)) if times else algebra.compute(relate(exp(ZERO), "=", ONE))
    half = _exp_of_multiple(context, term, times // 2)
    even = _exp_of_both(context, half, half)
    return _exp_of_both(context, even, itself(exp(term))) if times % 2 else even


def _exp_of_both(context: Context, one: Theorem, other: Theorem) -> Theorem:
    x, y = (equation.conclusion.left.args[0] for equation in (one, other))
    return logic.rewrite(context.use("exp-sum", x=x, y=y), one, other)


def log_of_product(context: Context, powers: Powers) -> Theorem:
    """`log(a^2/b) = 2*log(a) - log(b)`, for any whole powers of positive terms."""
    names = [(variable(f"factor {i}"), n) for i, (_, n) in enumerate(powers)]
    raised = exp_of_sum(context, [(log(name), n) for name, n in names])
    product = logic.rewrite(raised, *(context.use("exp-log", x=name) for name, _ in names))
    undone = flip(context.use("log-exp", x=raised.conclusion.left.args[0]))
    general = flip(logic.rewrite(undone, product))
    total = add_up(log(name) if n == 1 else n * log(name) for name, n in names)
    general = then(general, same(general.conclusion.right, total))
    return logic.instantiate(general, {v: t for (v, _), (t, _) in zip(names, powers, strict=True)})


def of_equal(atom: Term, law: Theorem) -> Theorem:
    """A law that is about the same argument, written in another way."""
    inside = same(atom.args[0], law.conclusion.left.args[0])
    return law if law.conclusion.left is atom else link(congruence(atom, [inside]), law)


def _as_exponentials(context: Context, nodes: Sequence[Term]) -> Iterator[Theorem]:
    for node in nodes:
        if node.op == "power" and context.may_show(node.args[0] > 0):
            yield context.use("real-power", x=node.args[0], y=node.args[1])


def _of_factors(context: Context, nodes: Sequence[Term]) -> Iterator[Theorem]:
    for atom in (node for node in nodes if node.op == "log"):
        inside = atom.args[0]
        if inside.op == "sqrt":
            yield context.use("log-root", x=inside.args[0])
        elif (powers := _positive_factors(context, inside)) and [n for _, n in powers] != [1]:
            yield of_equal(atom, log_of_product(context, powers))


def _positive_factors(context: Context, term: Term) -> Powers:
    """Those whose signs are not known stay together."""
    number, powers = factors_of(term)
    known, others = [], []
    for factor, n in powers.items():
        if context.may_show(factor > 0):
            known.append((factor, n))
        elif context.may_show(factor < 0):
            known.append((-factor, n))
            number *= (-1) ** (n % 2)
        else:
            others.append((factor, n))
    rest = product_of(others) if number > 0 else -product_of(others)
    return [*_primes(abs(number)), *known, *([] if rest is ONE else [(rest, 1)])]


def _primes(number: Fraction) -> Powers:
    if not number or max(number.as_integer_ratio()) > _LARGEST_FACTORED:
        return [(as_term(number), 1)]
    sides = zip(number.as_integer_ratio(), (1, -1), strict=True)
    return [(as_term(int(p)), side * n) for part, side in sides for p, n in fmpz(part).factor()]


def _in_a_basis(context: Context, nodes: Sequence[Term]) -> Iterator[Theorem]:
    """The exponents span a lattice, with the logarithms in them. Hermite's form gives its basis."""
    atoms = [node for node in nodes if node.op == "exp"]
    exponents = [atom.args[0] for atom in atoms]
    logs = [atom for atom in Field(exponents).atoms if atom.op == "log"]
    if not atoms:
        return
    basis, coordinates = _lattice([*exponents, *logs], logs)
    for atom, row in zip(atoms, coordinates, strict=False):
        multiples = [(vector, n) for vector, n in zip(basis, row, strict=True) if n]
        if multiples and [n for _, n in multiples] != [1] and max(map(abs, row)) <= _HIGHEST_POWER:
            yield of_equal(atom, exp_of_sum(context, multiples))


def _lattice(terms: Sequence[Term], last: Sequence[Term]) -> tuple[list[Term], list[list[int]]]:
    """A basis, and each term's coordinates."""
    below: dict[Term, int] = {}
    for term in terms:
        for factor, n in factors_of(denominator_of(term)).powers.items():
            below[factor] = max(n, below.get(factor, 0))
    common = product_of([*below.items()])
    field = Field([*terms, common])
    forms = [field.monomials(field.of(term * common).top) for term in terms]
    scale = lcm(*(n.denominator for form in forms for n in form.values()))
    columns: list[Monomial] = [*dict.fromkeys(m for form in forms for m in form)]
    columns.sort(key=lambda m: (len(m) == 1 and m[0] in last, -len(m)))
    matrix = [[int(form.get(m, 0) * scale) for m in columns] for form in forms]
    rows = [[*map(int, row)] for row in fmpz_mat(matrix).hnf().tolist() if any(row)]
    vectors = [{m: Fraction(n, scale) for m, n in zip(columns, r, strict=True) if n} for r in rows]
    basis = [written(v) if common is ONE else reduced(written(v) / common) for v in vectors]
    return basis, [_coordinates(row, rows) for row in matrix]


def _coordinates(vector: list[int], echelon: Sequence[list[int]]) -> list[int]:
    found = []
    for row in echelon:
        pivot = next(i for i, n in enumerate(row) if n)
        found.append(vector[pivot] // row[pivot])
        vector = [a - found[-1] * b for a, b in zip(vector, row, strict=True)]
    return found


def merged(context: Context, term: Term) -> Theorem | None:
    """`term = t`, where logarithms whose coefficients are proportional have become one."""
    groups: dict[Term, list[tuple[Term, Fraction]]] = {}
    for atom in (atom for atom in atoms_of(term) if atom.op == "log"):
        if line := linear_in(term, atom):
            number, powers = factors_of(line.slope)
            groups.setdefault(product_of([*powers.items()]), []).append((atom, number))
    for shared, group in groups.items():
        numbers = [number for _, number in group]
        unit = Fraction(
            gcd(*(n.numerator for n in numbers)), lcm(*(n.denominator for n in numbers))
        )
        multiples = [(atom.args[0], int(number / unit)) for atom, number in group]
        if len(group) > 1 and max(abs(n) for _, n in multiples) <= _HIGHEST_MERGED:
            law = log_of_product(context, multiples)
            one, several = law.conclusion[::2]
            name = variable("merged ")
            shape = reduced(term - unit * shared * several) + unit * shared * name
            back = logic.rewrite(itself(substitute(shape, {name: one})), law)
            return link(same(term, back.conclusion.right), flip(back))
    return None


def without_square(term: Term, root: Term) -> Theorem:
    """`term = t`, for a term that has the root as a square only."""
    line = coefficients_in(term, root)
    shape = (line[0] + line[-1] * root**2) / denominator_of(term)
    return logic.rewrite(same(term, shape), root_squared(root))


def is_root(atom: Term) -> bool:
    """Whether it is a rational power, such as `exp(2/3*log(x))`."""
    number, powers = factors_of(atom.args[0])
    is_short = max(map(abs, number.as_integer_ratio())) <= _HIGHEST_POWER
    return atom.op == "exp" and is_short and [(f.op, n) for f, n in powers.items()] == [("log", 1)]


def raised_root(context: Context, atom: Term) -> Theorem:
    """`exp(2/3*log(x))^3 = x^2`"""
    number, (inner,) = factors_of(atom.args[0])
    raised = exp_of_sum(context, [(atom.args[0], number.denominator)])
    plain = of_equal(raised.conclusion.left, exp_of_sum(context, [(inner, number.numerator)]))
    return logic.chain(flip(raised), logic.rewrite(plain, context.use("exp-log", x=inner.args[0])))
