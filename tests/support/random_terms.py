"""Random terms, and a plain evaluator for them that shares nothing with the kernel."""

from fractions import Fraction

from hypothesis import strategies as st

from icmsym.proof.kernel.terms import Term, as_term

x, y, w = (Term("variable", name=name) for name in "xyw")

terms = st.recursive(
    st.sampled_from([x, y, w, *map(as_term, [0, 1, 2, -1, Fraction(1, 2), Fraction(-3, 2)])]),
    lambda smaller: st.one_of(
        st.builds(lambda op, a, b: Term(op, (a, b)), st.sampled_from("+-*/"), smaller, smaller),
        st.builds(lambda a: -a, smaller),
        st.builds(lambda a, n: a**n, smaller, st.integers(-2, 3)),
    ),
    max_leaves=7,
)
_values = st.sampled_from([Fraction(n, 2) for n in range(-3, 5)])
points = st.fixed_dictionaries({x: _values, y: _values, w: _values})


def value(term, point):
    """Raises ZeroDivisionError where the term is undefined."""
    if term.op in ("number", "variable"):
        return point.get(term, term.value)
    a, *others = (value(arg, point) for arg in term.args)
    b = others[0] if others else None
    return {
        "+": lambda: a + b,
        "-": lambda: a - b,
        "*": lambda: a * b,
        "/": lambda: a / b,
        "^": lambda: a ** int(b),
        "neg": lambda: -a,
    }[term.op]()


def is_true(relation, point):
    try:
        a, b = value(relation.left, point), value(relation.right, point)
    except ZeroDivisionError:
        return False
    return {"=": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[
        relation.op
    ]
