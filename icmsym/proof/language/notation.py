"""What the plain and the LaTeX printers agree on: brackets, and the names of list members."""

from icmsym.proof.kernel.terms import Term

SUM, PRODUCT, POWER, ATOM = range(4)


def precedence(term: Term) -> int:
    if term.op == "number":
        return SUM if term.value < 0 else PRODUCT if term.value.denominator > 1 else ATOM
    if term.op in ("+", "-", "neg", "sum"):
        return SUM
    return PRODUCT if term.op in ("*", "/", "product") else POWER if term.op == "^" else ATOM


def summands(term: Term) -> list[tuple[str, Term]]:
    """The signed parts of a sum as written, with the sum of a list spread out among them."""
    parts: list[tuple[str, Term]] = []
    while term.op in ("+", "-"):
        parts.append((term.op, term.args[1]))
        term = term.args[0]
    parts.append(("+", term))
    spread = [(op, item) for op, part in reversed(parts) for item in _spread(part, "sum")]
    return spread


def factors(term: Term) -> list[Term]:
    parts = []
    while term.op == "*":
        parts.append(term.args[1])
        term = term.args[0]
    return [item for part in (term, *reversed(parts)) for item in _spread(part, "product")]


def _spread(term: Term, op: str) -> tuple[Term, ...]:
    return term.args[0].args if term.op == op else (term,)


def starts_negative(term: Term) -> bool:
    return term.op == "neg" or (term.op == "number" and term.value < 0)


def letter_and_length(members: Term) -> tuple[str, str]:
    """The list named `z:k` has the members z_1, ..., z_k."""
    letter, _, length = members.name.partition(":")
    return letter, length or "n"


def length(sequence: Term) -> str:
    """The subscript of p, q or g, such as `k+2`."""
    lists = [letter_and_length(item)[1] for item in sequence.args if item.op == "list"]
    others = len(sequence.args) - len(lists)
    return "+".join([*lists, str(others)] if others or not lists else lists)


def derivative_order(term: Term) -> tuple[Term, Term, int]:
    """What is differentiated, by which variable, and how often."""
    variable, order = term.args[1], 0
    while term.op == "diff" and term.args[1] is variable:
        term, order = term.args[0], order + 1
    return term, variable, order
