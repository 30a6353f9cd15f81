"""For statements.py: a statement put to SymPy, z3 or cvc5, as a user of each would put it."""

import operator
from itertools import count

from icmsym.proof.kernel.definitions import conditions, conjuncts
from icmsym.proof.kernel.terms import SIGNS, ZERO, opened, truth, variable
from icmsym.proof.language.problem import parse_problem

MILLISECONDS = 9_000
_numbers = count()


class Inexpressible(Exception):
    pass


def job(_, tool, statement, given):
    problem = parse_problem(statement, given)
    try:
        return {"verdict": {"SymPy": by_sympy, "z3": by_z3, "cvc5": by_cvc5}[tool](problem)}
    except (Inexpressible, NotImplementedError):
        return {"verdict": "unknown"}


def bound(function):
    name = variable(f"bound{next(_numbers)}")
    return name, opened(function, name)


# SymPy


def by_sympy(problem):
    """It works both sides out, and then simplifies, asks for a sign, or solves."""
    import sympy

    hypotheses = [truth(h) for h in problem.hypotheses]
    symbols = {name: _symbol(name, hypotheses) for name in problem.variables}
    goal = truth(problem.statement)
    if goal.op == "exists":
        return _sympy_exists(goal, symbols)
    if goal.op not in SIGNS:
        raise Inexpressible
    given = [_sympy(h, symbols) for h in hypotheses if h.op != "integer"]
    solved = {h.lhs: h.rhs for h in given if isinstance(h, sympy.Eq) and h.lhs.is_Symbol}
    gap = sympy.simplify(_sympy(goal.args[0] - goal.args[1], symbols).subs(solved).doit())
    question = sympy.Rel(gap, 0, "==" if goal.op == "=" else goal.op)
    if question in (sympy.true, sympy.false):
        return "proved" if question else "refuted"
    if goal.op == "=":
        return "unknown"
    if (answer := sympy.ask(question, sympy.And(*given))) is not None:
        return "proved" if answer else "refuted"
    if len(symbols) != 1 or any(h.op == "integer" for h in hypotheses):
        return "unknown"
    is_empty = _solutions([*given, ~question], *symbols.values()).is_empty
    return {True: "proved", False: "refuted"}.get(is_empty, "unknown")


def _sympy_exists(goal, symbols):
    name, body = bound(goal.args[0])
    parts = conjuncts(body)
    symbols = symbols | {name: _symbol(name, [p for p in parts if p.op == "integer"])}
    relations = [_sympy(part, symbols) for part in parts if part.op != "integer"]
    if len(symbols) == 1:
        is_empty = _solutions(relations, symbols[name]).is_empty
        return {True: "refuted", False: "proved"}.get(is_empty, "unknown")
    import sympy

    for equation in (r for r in relations if isinstance(r, sympy.Eq)):
        for root in sympy.solve(sympy.simplify(equation), symbols[name]):
            fits = root.is_integer if symbols[name].is_integer else root.is_real
            if fits and all(
                sympy.simplify(r.subs(symbols[name], root)) is sympy.true for r in relations
            ):
                return "proved"
    return "unknown"


def _solutions(relations, symbol):
    import sympy

    plain = sympy.Dummy(real=True)
    from_zero = sympy.Interval(0, sympy.oo, left_open=bool(symbol.is_positive))
    domain = from_zero if symbol.is_nonnegative else sympy.Reals
    found = (sympy.solveset(sympy.S(r).subs(symbol, plain), plain, domain) for r in relations)
    return sympy.Intersection(domain, *found)


def _symbol(name, hypotheses):
    import sympy

    words = {"real": True}
    for h in hypotheses:
        if h.args[0] is name and h.op == "integer":
            words["integer"] = True
        for ops, (left, right) in (
            ((">", ">="), (h.args * 2)[:2]),
            (("<", "<="), (h.args * 2)[1::-1]),
        ):
            if h.op in ops and left is name and right.op == "number" and right.value >= 0:
                words["nonnegative" if right is ZERO and h.op == ops[1] else "positive"] = True
    return sympy.Symbol(name.name, **words)


def _sympy(term, symbols):
    import sympy
    from sympy import Integral, Limit, Product, Sum, oo

    if not term.args:
        return symbols[term] if term.op == "variable" else sympy.Rational(term.value)
    if term.args[0].op == "lambda":
        name, body = bound(term.args[0])
        is_whole = term.op in ("summation", "multiplication", "series", "sequence_limit")
        x = sympy.Symbol(name.name, **{"integer" if is_whole else "real": True})
        t, ends = _sympy(body, symbols | {name: x}), [_sympy(a, symbols) for a in term.args[1:]]
        build = {
            "summation": lambda: Sum(t, (x, *ends)),
            "multiplication": lambda: Product(t, (x, *ends)),
            "series": lambda: Sum(t, (x, *ends, oo)),
            "integral": lambda: Integral(t, (x, *ends)),
            "integral_above": lambda: Integral(t, (x, *ends, oo)),
            "integral_below": lambda: Integral(t, (x, -oo, *ends)),
            "integral_over_line": lambda: Integral(t, (x, -oo, oo)),
            "limit_at": lambda: Limit(t, x, *ends, "+-"),
            "limit_above": lambda: Limit(t, x, *ends, "+"),
            "limit_below": lambda: Limit(t, x, *ends, "-"),
            "limit_at_infinity": lambda: Limit(t, x, oo),
            "limit_at_minus_infinity": lambda: Limit(t, x, -oo),
            "sequence_limit": lambda: Limit(t, x, oo),
            "slope": lambda: t.diff(x).subs(x, *ends),
        }.get(term.op)
        parts = []
    else:
        build = {
            "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
            "neg": operator.neg, "^": operator.pow, "power": operator.pow, "abs": sympy.Abs,
            "min": sympy.Min, "max": sympy.Max, "=": sympy.Eq, "!=": sympy.Ne, "<": sympy.Lt,
            "<=": sympy.Le, ">": sympy.Gt, ">=": sympy.Ge,
        }.get(term.op) or getattr(sympy, term.op, None)  # fmt: skip
        parts = [_sympy(arg, symbols) for arg in term.args] if build else []
    if build is None:
        raise Inexpressible
    return build(*parts)


# The solvers


class Script:
    """SMT-LIB for the hypotheses and the negated statement. Sums and the like are recursive."""

    def __init__(self, problem, exp):
        self._exp, self._free = exp, set(problem.variables)
        self._whole = {h.left.args[0] for h in problem.hypotheses if h.left.op == "integer"}
        self._lines = [
            "(set-logic ALL)",
            *(f"(declare-const |{v.name}| Real)" for v in problem.variables),
        ]
        claims = [*map(self._true, map(truth, problem.hypotheses))]
        claims.append(f"(not {self._true(truth(problem.statement))})")
        self.text = "\n".join([*self._lines, *(f"(assert {claim})" for claim in claims)])

    def _true(self, proposition):
        op, args = proposition.op, proposition.args
        if op in SIGNS:
            needed = (
                self._true(truth(condition))
                for condition in conditions(*args)
                if condition.left is not condition.right
            )
            compared = f"({'distinct' if op == '!=' else op} {' '.join(map(self._real, args))})"
            return f"(and true {' '.join(needed)} {compared})"
        if op in ("forall", "exists"):
            name, body = bound(args[0])
            self._whole |= {name} if "integer" in body.operations else set()
            return f"({op} ((|{name.name}| Real)) {self._true(body)})"
        if op == "integer":
            return f"(is_int {self._real(args[0])})"
        if op not in ("and", "or", "not", "implies", "iff"):
            raise Inexpressible
        word = {"implies": "=>", "iff": "="}.get(op, op)
        return f"({word} {' '.join(map(self._true, args))})"

    def _real(self, term):
        op, args = term.op, term.args
        if op == "number":
            size = f"(/ {abs(term.value.numerator)}.0 {term.value.denominator}.0)"
            return size if term.value >= 0 else f"(- {size})"
        if op == "variable":
            return f"|{term.name}|"
        if op in ("summation", "multiplication"):
            name, body = bound(args[0])
            self._whole.add(name)
            return self._total(
                name, self._real(body), *map(self._real, args[1:]), op == "summation", term
            )
        if args[0].op == "lambda":
            raise Inexpressible
        a, b = (*map(self._real, args), None)[:2]
        match op:
            case "+" | "-" | "*" | "/":
                return f"({op} {a} {b})"
            case "neg":
                return f"(- {a})"
            case "^":
                raised = f"(* 1.0 1.0{f' {a}' * abs(int(args[1].value))})"
                return raised if args[1].value >= 0 else f"(/ 1.0 {raised})"
            case "abs":
                return f"(ite (< {a} 0.0) (- {a}) {a})"
            case "exp":
                return self._exp.format(a)
            case "log" | "sqrt" if term.free <= self._free:
                return self._inverse(op, a)
            case "power" if "/" in args[1].operations or not args[1].free <= self._whole:
                raise Inexpressible
            case "power" | "factorial" | "binomial":
                return self._counted(op, a, b)
        raise Inexpressible

    def _inverse(self, op, value):
        name = f"|{op} {value.replace('|', '')}|"
        if (declared := f"(declare-const {name} Real)") not in self._lines:
            is_log = op == "log"
            meaning = (
                f"(= {self._exp.format(name)} {value})"
                if is_log
                else f"(and (>= {name} 0.0) (= (* {name} {name}) {value}))"
            )
            self._lines += [
                declared,
                f"(assert (=> ({'>' if is_log else '>='} {value} 0.0) {meaning}))",
            ]
        return name

    def _counted(self, op, a, b):
        recursions = [
            "(define-fun-rec raised ((x Real) (n Int)) Real (ite (= n 0) 1.0"
            " (ite (> n 0) (* x (raised x (- n 1))) (/ (raised x (+ n 1)) x))))",
            "(define-fun-rec fact ((n Int)) Real"
            " (ite (<= n 0) 1.0 (* (to_real n) (fact (- n 1)))))",
        ]
        self._lines += [line for line in recursions if line not in self._lines]
        if op == "power":
            return f"(raised {a} (to_int {b}))"
        if op == "factorial":
            return f"(fact (to_int {a}))"
        below = f"(* (fact (to_int {b})) (fact (to_int (- {a} {b}))))"
        return f"(ite (<= 0.0 {b} {a}) (/ (fact (to_int {a})) {below}) 0.0)"

    def _total(self, name, body, low, high, is_sum, term):
        if not term.free <= self._free:
            raise Inexpressible
        total, k = f"total{next(_numbers)}", f"|{name.name}|"
        step = f"({'+' if is_sum else '*'} {body} ({total} (- {k} 1.0)))"
        value = f"(ite (< {k} {low}) {float(not is_sum)} {step})"
        self._lines.append(f"(define-fun-rec {total} (({k} Real)) Real {value})")
        return f"({total} {high})"


def _verdict(answer):
    return {"unsat": "proved", "sat": "refuted"}.get(str(answer), "unknown")


def by_z3(problem):
    import z3

    solver = z3.Solver(ctx=z3.Context())
    solver.set(timeout=MILLISECONDS)
    solver.from_string(Script(problem, "(^ euler {})").text)
    return _verdict(solver.check())


def by_cvc5(problem):
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(MILLISECONDS))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, Script(problem, "(exp {})").text, "")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return _verdict(solver.checkSat())
