"""Hypotheses that authors leave unsaid."""

from collections.abc import Iterator
from contextlib import suppress

from icmsym.proof.language.syntax import Node

from .expansion import TooLong, added, monomials, multiplied, negated
from .translation import PI
from .trees import compared, has, letters, member, name, number, substituted

_COUNTING = set("ijklmnrN")
_ZERO, _ONE = number(0), number(1)


def _parts(
    node: Node, bound: frozenset[str] = frozenset()
) -> Iterator[tuple[Node, frozenset[str]]]:
    """Those that are worked out whenever the whole is, each with the names bound around it."""
    yield node, bound
    if node.op == "bind":
        variable, domain, body = node.args
        if node.text == "diff":
            yield from _parts(substituted(body, {variable.text: domain.args[0]}), bound)
        elif domain.op != "where":
            yield from _parts(domain, bound)
            yield from _parts(body, bound | {variable.text})
    elif node.op not in ("if", "or", "not", "implies"):
        for part in node.args:
            yield from _parts(part, bound)


def _free(found: list[Node], bound: frozenset[str]) -> Iterator[Node]:
    return (tree for tree in found if letters(tree) and bound.isdisjoint(letters(tree)))


def definedness(goal: Node) -> Iterator[Node]:
    """What holds wherever both sides are defined."""
    for node, bound in _parts(goal):
        found = []
        match node.op, node.text, node.args:
            case "*", _, [_, *others]:
                divisors = (d for sign, d in zip(node.signs, others, strict=True) if sign == "/")
                found = [compared(f, "!=", _ZERO) for d in divisors for f in _factors(d)]
            case "^", _, [base, Node("neg", args=[Node("number")])]:
                found = [compared(base, "!=", _ZERO)]
            case "notation", "sqrt", [value]:
                found = [compared(value, ">=", _ZERO)]
            case "notation", "log" | "ln", [value]:
                found = [compared(value, ">", _ZERO)]
            case "notation", "factorial" | "binomial", [value, *others]:
                found = [member(value, "naturals"), *(member(k, "integers") for k in others)]
        yield from _free(found, bound)


def _factors(node: Node) -> Iterator[Node]:
    if node.op == "*":
        for part in node.args:
            yield from _factors(part)
    elif node.op == "^" and node.args[1].op == "number" and node.args[1] != _ZERO:
        yield from _factors(node.args[0])
    elif node.text not in ("exp", "factorial"):
        yield node


def customs(goal: Node) -> Iterator[Node]:
    """What counts is a natural number, and what has a real exponent is positive, as ε is."""
    ends = {node.args[0].text for node in goal.walk() if node.op == "list" and node.args}
    counting = {end for node, _ in _parts(goal) for end in _counted(node)} | _COUNTING
    for node, bound in _parts(goal):
        found = [member(name(letter), "naturals") for letter in sorted(_counted(node) - ends)]
        if node.op == "bind" and node.text in ("sum", "product"):
            if node.args[1].op == "range" and not has([node.args[1]], "infinity"):
                found.append(compared(node.args[1].args[1], ">=", node.args[1].args[0]))
        elif node.op == "^" and not _is_integer(node.args[1], frozenset()):
            base, exponent = node.args
            whole = sorted(letters(exponent) & _COUNTING - ends - bound)
            found += [member(name(letter), "naturals") for letter in whole]
            if not _is_integer(exponent, frozenset(counting) | bound):
                found.append(compared(base, ">", _ZERO))
            elif any(n.op == "neg" or (n.op == "+" and "-" in n.signs) for n in exponent.walk()):
                found += [compared(factor, "!=", _ZERO) for factor in _factors(base)]
        elif (node.op, node.text) == ("bind", "diff"):
            powers = (n.args for n in node.walk() if n.op == "^" and letters(n.args[1]))
            if any(base == node.args[0] for base, _ in powers):
                found.append(compared(node.args[1].args[0], "!=", _ZERO))
        elif node.op == "notation" and node.text in ("p", "q", "g"):
            found += _shares(node)
        yield from _free(found, bound)
    if goal.text in ("<", ">"):
        yield from (compared(name(end), ">=", _ONE) for end in sorted(ends))
    if goal.text != "=" and "ε" in letters(goal):
        yield compared(name("ε"), ">", _ZERO)
    if PI in letters(goal):
        yield Node("chain", goal.at, (number("3.14159"), name(PI), number("3.1416")), "< <")


def positive_roots(goal: Node) -> Iterator[Node]:
    """The letters that are multiplied under a root are positive, but not one that is squared."""
    for node, bound in _parts(goal):
        if (node.op, node.text) == ("notation", "sqrt") and node.args[0].op == "*":
            names = (factor for factor in node.args[0].args if factor.op == "name")
            yield from _free([compared(factor, ">", _ZERO) for factor in names], bound)


def _counted(node: Node) -> set[str]:
    if node.op == "notation" and node.text in ("factorial", "binomial"):
        return letters(*node.args)
    is_range = node.op == "bind" and node.text in ("sum", "product", "list")
    return letters(node.args[1]) if is_range and node.args[1].op == "range" else set()


def _is_integer(node: Node, whole: frozenset[str]) -> bool:
    if node.op in ("+", "*", "neg"):
        return "/" not in node.signs and all(_is_integer(part, whole) for part in node.args)
    return node.text in whole or node.text.isdecimal() or node.text == "binomial"


def _shares(call: Node) -> list[Node]:
    """The paper's functions are of shares of the chips."""
    shares = call.args
    if call.text == "g":
        shares = (Node("+", call.at, (shares[1], shares[0]), "+"), *shares[2:])
    total = Node("notation", call.at, shares, "sum")
    return [*(compared(share, ">", _ZERO) for share in shares), compared(total, "<", _ONE)]


def _rates(body: Node, variable: Node) -> Iterator[Node]:
    """The r of each term that falls as exp(-r*x)."""

    def varies(node: Node) -> bool:
        return variable.text in letters(node)

    with suppress(TooLong):
        for _, factors in monomials(body, varies):
            exponents = (factor.args[0] for factor in factors if factor.text == "exp")
            terms = [term for exponent in exponents for term in monomials(exponent, varies)]
            if terms and all(term.factors == (variable,) for term in terms):
                yield added(negated(term.weight) for term in terms[::-1])


def convergence(goal: Node) -> Iterator[tuple[Node, Node]]:
    """Conditions without which a series or an integral may diverge, each with that term."""
    for term, _ in _parts(goal):
        if term.op != "bind" or not has([term.args[1]], "infinity"):
            continue
        variable, _, body = term.args
        powers = (node.args for node in body.walk() if node.op == "^")
        bases = [b for b, exponent in powers if variable.text in letters(exponent) - letters(b)]
        ratios = [multiplied(*dict.fromkeys(filter(letters, bases)))] if letters(*bases) else []
        found = [Node("chain", term.at, (number(-1), ratio, _ONE), "< <") for ratio in ratios]
        found += (compared(rate, ">", _ZERO) for rate in _rates(body, variable))
        yield from ((tree, term) for tree in found if set() < letters(tree) <= letters(goal))
