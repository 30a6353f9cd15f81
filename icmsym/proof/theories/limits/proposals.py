"""Antiderivatives to try. Nothing here is trusted."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from icmsym.base.errors import InputError
from icmsym.proof.kernel.definitions import ARITHMETIC, add_up
from icmsym.proof.kernel.terms import ONE, ZERO, KernelError, Term, fold, substitute, variable
from icmsym.proof.prover.polynomials import product_of
from icmsym.proof.tactics.atoms import atoms_of
from icmsym.proof.tactics.quotients import coefficients_in, factors_of, linear_in, reduced
from icmsym.proof.theories.analysis.monotony import slope_at
from icmsym.proof.theories.analysis.shapes import denominator_of

_HIGHEST_DEGREE = 12
_MULTIPLE = variable("multiple ")


class Reduction(NamedTuple):
    """The term is `multiple*kernel`, plus the derivative of `primitive`."""

    multiple: Term
    primitive: Term


def antiderivatives(term: Term, name: Term) -> Iterator[Term]:
    """The quickest first."""
    term = reduced(term)
    if is_rational(term, name) and name not in denominator_of(term).free:
        powers = enumerate(coefficients_in(term, name), 1)
        yield add_up(c * name**n / n for n, c in powers if c is not ZERO) / denominator_of(term)
        return
    if found := by_parts(term, term, name, may_remain=False):
        yield found.primitive
    with suppress(InputError, KernelError):
        yield from _by_sympy(term, name)


def is_rational(term: Term, name: Term) -> bool:
    return all(atom is name or name not in atom.free for atom in atoms_of(term))


def by_parts(term: Term, kernel: Term, name: Term, *, may_remain: bool) -> Reduction | None:
    """As Almkvist and Zeilberger do: the primitive is the kernel times a rational function."""
    share, rate = reduced(term / kernel), reduced(slope_at(kernel, name) / kernel)
    if not is_rational(share, name) or not is_rational(rate, name):
        return None
    below = denominator_of(share) * (ONE if may_remain else _polynomial_factor(kernel, name))
    sizes = (len(coefficients_in(part, name)) for part in (share, denominator_of(rate), below))
    for degree in range(min(sum(sizes), _HIGHEST_DEGREE) + 1):
        unknowns = [variable(f"coefficient {i}") for i in range(degree + 1)]
        factor = add_up(c * name**i for i, c in enumerate(unknowns)) / below
        left = share - (_MULTIPLE if may_remain else ZERO) - slope_at(factor, name) - factor * rate
        if (values := _solution(coefficients_in(left, name), [*unknowns, _MULTIPLE])) is not None:
            return Reduction(values[_MULTIPLE], reduced(substitute(factor, values) * kernel))
    return None


def _polynomial_factor(kernel: Term, name: Term) -> Term:
    """Its primitive need not have that."""
    powers = factors_of(kernel).powers.items()
    return product_of([(f, n) for f, n in powers if n > 0 and is_rational(f, name)])


def _solution(equations: list[Term], unknowns: list[Term]) -> dict[Term, Term] | None:
    """Of linear equations, by elimination. An unknown that stays free is 0."""
    values: dict[Term, Term] = {}
    for equation in equations:
        if (rest := reduced(substitute(equation, values))) is ZERO:
            continue
        unknown = next((u for u in unknowns if u in rest.free), None)
        if unknown is None or (line := linear_in(rest, unknown)) is None:
            return None
        solved = {unknown: line.root}
        values = {u: reduced(substitute(value, solved)) for u, value in values.items()} | solved
    free = {unknown: ZERO for unknown in unknowns if unknown not in values}
    return {u: reduced(substitute(value, free)) for u, value in values.items()} | free


@lru_cache(maxsize=1 << 8)
def _by_sympy(term: Term, name: Term) -> list[Term]:
    import sympy  # Slow to import, and most integrals do without it.

    from icmsym.proof.language.from_sympy import to_term

    symbols: dict[Term, Any] = {}
    operations: dict[str, Callable[..., Any]] = {
        "+": sympy.Add, "*": sympy.Mul, "^": sympy.Pow, "power": sympy.Pow, "sqrt": sympy.sqrt,
        "exp": sympy.exp, "log": sympy.log, "neg": lambda a: -a, "-": lambda a, b: a - b,
        "/": lambda a, b: a / b,
    }  # fmt: skip

    def is_open(node: Term) -> bool:
        return node.op in (operations if name in node.free else ARITHMETIC)

    def converted(node: Term, args: list[Any]) -> Any:
        if node.op == "number":
            return sympy.Rational(*node.value.as_integer_ratio())
        if args:
            return operations[node.op](*args)
        if name in node.free and node is not name:
            raise KernelError(f"SymPy is not asked about {node.op}")
        return symbols.setdefault(node, sympy.Symbol(f"s{len(symbols)}", positive=True))

    expression = fold(term, converted, lambda node: node.args if is_open(node) else ())
    found = sympy.integrate(expression, symbols[name], conds="none", meijerg=False)
    found = found.replace(sympy.Piecewise, lambda general, *_: general[0])
    found = found.rewrite([sympy.asinh, sympy.acosh, sympy.atanh], sympy.log)
    if found.has(sympy.Integral, sympy.I):
        return []
    return [substitute(to_term(found), {variable(s.name): t for t, s in symbols.items()})]
