"""The same problems put to z3 and to plain SymPy, for cross-checks and the benchmark."""

import operator

from icmsym.proof.kernel.definitions import conditions, multiply
from icmsym.proof.kernel.terms import ZERO, as_term, fold, relate
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.formulas import is_rational, opened, ways
from icmsym.proof.prover.polynomials import factors_of

COMPARE = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt,
    "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
ARITHMETIC = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "neg": operator.neg,
}  # fmt: skip


def translated(term, number, variable, operations=ARITHMETIC):
    def build(node, parts):
        if node.op == "number":
            return number(node.value)
        if node.op == "variable":
            return variable(node)
        if node.op == "^":
            power = int(node.args[1].value)
            raised = parts[0] ** abs(power) if power else number(1)
            return raised if power >= 0 else number(1) / raised
        return operations[node.op](*parts)

    return fold(opened(term), build)


def without_divisions(relation):
    """The same comparison of a product of polynomials with zero, wherever it is defined."""
    product = factors_of(relation.left - relation.right) if is_rational(relation) else None
    if product is None:
        return relation
    powers = [base ** abs(power) for base, power in product.powers.items()]
    return relate(multiply([as_term(product.number), *powers]), relation.op, 0)


def z3_verdict(problem, milliseconds, prepare=lambda relation: relation):
    """z3 divides by zero freely, so each divisor is said to be nonzero."""
    import z3

    solver = z3.SolverFor("QF_NRA")

    def root(square):
        name = z3.Real(f"the root of {square.sexpr()}")
        solver.add(name >= 0, z3.Implies(square >= 0, name * name == square))
        return name

    operations = ARITHMETIC | {
        "sqrt": root,
        "abs": z3.Abs,
        "min": lambda a, b: z3.If(a < b, a, b),
        "max": lambda a, b: z3.If(a < b, b, a),
    }

    def defined_and_true(relation):
        if is_formula(relation):
            return z3.Or(*(z3.And(*map(defined_and_true, way)) for way in ways([relation])))
        needed = [*conditions(relation.left, relation.right), relation]
        return z3.And(*(compared(prepare(part)) for part in needed))

    def compared(relation):
        left, right = (
            translated(side, lambda n: z3.RealVal(str(n)), lambda v: z3.Real(v.name), operations)
            for side in (relation.left, relation.right)
        )
        return COMPARE[relation.op](left, right)

    solver.set(timeout=milliseconds)
    solver.add(*map(defined_and_true, problem.hypotheses))
    solver.add(z3.Not(defined_and_true(problem.statement)))
    return {"unsat": "proved", "sat": "refuted"}.get(str(solver.check()), "unknown")


def sympy_verdict(problem):
    """Factor the difference, then ask its sign: of the symbols' assumptions first, then of `ask`.

    SymPy is not asked whether the sides are defined.
    """
    import sympy

    signs = {}
    for left, op, right in problem.hypotheses:
        for name, zero, ops in ((left, right, (">", ">=")), (right, left, ("<", "<="))):
            if zero is ZERO and op in ops:
                signs[name] = "positive" if op == ops[0] else "nonnegative"

    def difference(relation):
        def symbol(variable):
            return sympy.Symbol(variable.name, **{signs.get(variable, "real"): True})

        return translated(relation.left - relation.right, sympy.Rational, symbol)

    equations = [difference(h) for h in problem.hypotheses if h.op == "="]
    solved = sympy.solve(equations, dict=True)[0] if equations else {}
    gap = sympy.factor(sympy.together(difference(problem.statement).subs(solved)))
    op = problem.statement.op
    if op == "=":
        return "proved" if gap == 0 else "refuted"
    question = sympy.Rel(gap, 0, op)
    if question not in (sympy.true, sympy.false):
        given = [
            sympy.Rel(difference(h).subs(solved), 0, h.op)
            for h in problem.hypotheses
            if h.op != "="
        ]
        question = sympy.ask(question, sympy.And(*given))
    return "unknown" if question is None else "proved" if question else "refuted"
