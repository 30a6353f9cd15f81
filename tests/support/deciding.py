"""The prover without its child process, and random statements to try it on."""

from fractions import Fraction

from icmsym.proof.certificates.reader import read_certificate
from icmsym.proof.certificates.replay import replay
from icmsym.proof.certificates.writer import certificate_text
from icmsym.proof.language.problem import parse_problem
from icmsym.proof.notes.real_arithmetic import RealArithmetic


def problem_of(statement, given=""):
    return parse_problem(statement, [given] if given else [])


def decide(statement, given="", budget=300):
    """Every proof also goes through a certificate and its replay."""
    problem = problem_of(statement, given)
    decision = RealArithmetic(problem.hypotheses, last_budget=budget).decide(problem.statement)
    if decision.verdict == "proved":
        text = certificate_text(problem, decision.theorem, decision.point)
        certificate = read_certificate(text, "test")
        replay(certificate)
        assert [entry.problem.statement for entry in certificate.entries] == [problem.statement]
    return decision


def named(point):
    return {variable.name: value for variable, value in point.items()}


def python_holds(text, point):
    """A check that shares no code with the parser or the kernel. Integer literals only."""
    import re

    code = re.sub(r"(?<![\w^])(\d+)", r"F(\1)", text).replace("^", "**")
    code = re.sub(r"(?<![<>!])=", "==", code).replace(",", " and ")
    try:
        return eval(code or "True", {"F": Fraction}, point)  # noqa: S307  (the tests' own text)
    except ZeroDivisionError:
        return False


CONDITIONS = [
    "x > 0", "y > 0", "z > 0", "x >= 0", "y >= 0", "0 < x < 1", "0 <= y <= 1", "x + y < 1",
    "x + y + z <= 2", "x > y", "y >= z", "x != 0", "x != y", "x + y = 1", "z = 2*x", "x*y > 1",
    "x^2 + y^2 <= 1", "x*y = 1", "-1 < z < x", "1/x > y", "x^2 > 2", "x <= 0", "y*z >= 0",
]  # fmt: skip


def random_expression(random, depth):
    if depth == 0 or random.random() < 0.15:
        return random.choice(["x", "x", "y", "y", "z", "1", "2", "3", "(1/2)"])
    a, b = (random_expression(random, depth - 1) for _ in range(2))
    forms = [f"({a} + {b})", f"({a} + {b})", f"({a} - {b})", f"({a}*{b})", f"({a})^2", f"({a}/{b})"]
    return random.choice(forms)


def random_problem(random):
    """Half are built to be true or nearly so, since a blind guess is nearly always false."""
    a, b, c = (random_expression(random, random.randint(1, 2)) for _ in range(3))
    op = random.choice(["<", "<=", ">", ">=", ">=", ">"])
    statement = random.choice([
        f"{a} {op} {b}",
        f"{random_expression(random, 3)} {op} 0",
        f"({a})^2 + ({b})^2 {op} {random.choice([1, 2, 2, 3])}*{a}*{b}",
        f"{a}*({a} + {c}) + x {op} {c}*{a}",
        f"{a}*({b} + {c}) = {a}*{b} + {random.choice([a, a, b])}*{c}",
    ])  # fmt: skip
    return statement, ", ".join(random.sample(CONDITIONS, random.randint(0, 4)))
