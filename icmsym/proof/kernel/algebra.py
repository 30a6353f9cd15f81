"""The rules that compute: identities, signs and derivatives."""

from collections.abc import Sequence
from functools import reduce

from flint import fmpq_mpoly

from .definitions import ARITHMETIC, conditions, definition, diff, unfold
from .derivative import slope_of
from .evaluation import holds
from .normal_form import Ring
from .signs import ANY, Signs, add_signs, comparison, multiply_signs, negate, power_signs, sign_of
from .terms import SIGNS, ZERO, Relation, Term, fold, nameless, opened, relate
from .theorem import Inference, Theorem, require, rule


@rule
def identity(left: Term, right: Term) -> Inference:
    """Equal rational functions are equal wherever both are defined as written."""
    if nameless(left) is not nameless(right) and (a := unfold(left)) is not (b := unfold(right)):
        require(Ring(a, b).form(a - b).coefficient == 0, "the two sides differ")
    return Inference(relate(left, "=", right), hypotheses=conditions(left, right))


@rule
def by_definition(term: Term) -> Inference:
    """One step of a definition. It is defined wherever the term is."""
    return Inference(relate(term, "=", definition(term) or term), hypotheses=conditions(term))


@rule
def structure(term: Term, *facts: Theorem) -> Inference:
    """The sign of a term from the signs of its parts. Each fact compares a part with zero."""
    known: dict[Term, Signs] = {}
    for fact in facts:
        part, op, zero = fact.conclusion
        require(zero is ZERO, "a fact must compare a term with zero")
        known[part] = known.get(part, ANY) & SIGNS[op]
    signs = fold(term, _sign_from_parts, _arithmetic_parts, known)
    return Inference(relate(term, comparison(signs), ZERO), facts)


def _arithmetic_parts(node: Term) -> Sequence[Term]:
    # Anything else might be undefined, unless a fact speaks of it.
    require(node.op in (*ARITHMETIC, "number", "variable"), f"no fact gives the sign of {node.op}")
    return node.args


def _sign_from_parts(node: Term, parts: list[Signs]) -> Signs:
    match node.op, parts:
        case "number", []:
            return sign_of(node.value > 0, node.value < 0)
        case "+", [a, b]:
            return add_signs(a, b)
        case "-", [a, b]:
            return add_signs(a, negate(b))
        case "neg", [a]:
            return negate(a)
        case "*", [a, b]:
            return multiply_signs(a, b)
        case "/", [a, b]:
            return multiply_signs(a, power_signs(b, -1))
        case "^", [a, _]:
            return power_signs(a, int(node.args[1].value))
    return ANY


@rule
def coefficients(term: Term, *bounds: Relation) -> Inference:
    """The sign of a term from its coefficients. Each bound says `v > 0` or `v >= 0` of an atom."""
    require(all(b.op in (">", ">=") and b.right is ZERO for b in bounds), "that is no bound")
    unfolded = unfold(term)
    ring = Ring(unfolded)
    form = ring.form(unfolded)
    bounded = [(atom > 0) in bounds or (atom >= 0) in bounds for atom in ring.atoms]
    may_vanish: dict[str | int, int] = {
        i: 0 for i, atom in enumerate(ring.atoms) if (atom > 0) not in bounds
    }

    def signs_of(polynomial: fmpq_mpoly) -> Signs:
        if polynomial.is_zero():
            return SIGNS["="]
        if any(
            n > 0 and not known for n, known in zip(polynomial.degrees(), bounded, strict=False)
        ):
            return ANY
        signs = {1 if c > 0 else -1 for c in polynomial.coeffs()}
        vanishes = len(signs) > 1 or polynomial.subs(may_vanish).is_zero()
        return frozenset(signs | {0} if vanishes else signs)

    powers = form.powers.items()
    below = [power_signs(signs_of(f.polynomial) - {0}, n) for f, n in powers if n < 0]
    above = [power_signs(signs_of(f.polynomial), n) for f, n in powers if n > 0]
    top = reduce(multiply_signs, above, sign_of(form.coefficient > 0, form.coefficient < 0))
    if len(top) > 1:
        top &= signs_of(ring.expand(form))
    signs = reduce(multiply_signs, below, top)
    hypotheses = [*(relate(*bound) for bound in bounds), *conditions(term)]
    return Inference(relate(term, comparison(signs), ZERO), hypotheses=hypotheses)


@rule
def differentiate(equation: Theorem, variable: Term) -> Inference:
    """Terms that agree on an open interval of the variable have equal derivatives there."""
    left, op, right = equation.conclusion
    require(op == "=", "only an equation can be differentiated")
    for one, op, other in equation.hypotheses:
        is_open = 0 not in SIGNS[op] or one is other or not (one - other).varies_with(variable)
        require(is_open, f"a hypothesis about {variable} is not strict")
        require((one - other).is_smooth_in(variable), f"a hypothesis is not smooth in {variable}")
    return Inference(relate(diff(left, variable), "=", diff(right, variable)), [equation])


@rule
def derivative(slope: Term, *known: Theorem) -> Inference:
    """The slope of a function at a point. Each known theorem gives that of a part, there."""
    require(slope.op == "slope" and not slope.is_random, "that is no slope")
    function, point = slope.args
    parts = {}
    for part, op, value in (theorem.conclusion for theorem in known):
        require(part.op == "slope" and part.args[1] is point and op == "=", "that is another slope")
        parts[part.args[0].args[0]] = value
    found = opened(function.with_args([slope_of(function.args[0], parts)]), point)
    hypotheses = conditions(point, opened(function, point), found)
    return Inference(relate(slope, "=", found), known, hypotheses)


@rule
def differentiable(slope: Term) -> Inference:
    """The slopes of what is smooth in a variable are its derivatives, wherever it is defined."""
    require(slope.op == "slope" and slope.args[1].op == "variable", "that is no slope at a name")
    name, body, order = slope.args[1], slope, 0
    while body.op == "slope" and body.args[1] is name and name not in body.args[0].free:
        body, order = opened(body.args[0], name), order + 1
    # A slope holds a smooth function of the variables fixed, and `diff` does not.
    is_explicit = "function" not in body.operations and not body.is_random
    require(is_explicit and body.is_smooth_in(name), "the function may not be smooth")
    return Inference(relate(slope, "=", diff(body, name, order)), hypotheses=conditions(body))


@rule
def compute(relation: Relation) -> Inference:
    """A relation between constants, by their exact values or by balls around them."""
    require(holds(relate(*relation), {}), "the relation is false")
    return Inference(relation)
