"""A syntax tree in the plain language, with only the brackets that it needs."""

from collections.abc import Iterable

from .syntax import Node

# Loosest first. A quantifier's body runs on as far as it can.
_ORDER = (",", "forall", "iff", "implies", "or", "and", "not", "chain", "if", "+", "*", "^", "")
_LEVELS = {op: level for level, op in enumerate(_ORDER)}
_ALIKE = {"exists": "forall", "in": "chain", "neg": "+"}


def written(node: Node) -> str:
    match node.op, node.args:
        case "list", [end]:
            joint = "_" if node.text[-1].isdigit() else ""
            return f"{node.text}{joint}1, ..., {node.text}{joint}{end.text}"
        case "list", _:
            return f"{node.text}..."
        case "+", (first, *others):
            rest = zip(node.signs, others, strict=True)
            return _within(first, "+") + "".join(f" {s} {_within(o, '*')}" for s, o in rest)
        case "*", (first, *others):
            rest = zip(node.signs, others, strict=True)
            return _within(first, "*") + "".join(s + _within(o, "^") for s, o in rest)
        case "chain", (first, *others):
            rest = zip(node.signs, others, strict=True)
            return _within(first, "if") + "".join(f" {s} {_within(o, 'if')}" for s, o in rest)
        case "neg", [inner]:
            return f"-{_within(inner, '^')}"
        case "^", [base, power]:
            return f"{_within(base, '')}^{_within(power, '')}"
        case "notation", [value] if node.text == "E":
            return f"E[{written(value)}]"
        case "call" | "notation", args:
            return f"{node.text}({_listed(args)})"
        case "brackets", [Node("bind", text="list") as built]:
            return f"[{_comprehension(built)}]"
        case "brackets", args:
            return f"[{_listed(args)}]"
        case "several" | ",", args:
            return _listed(args)
        case "index", [members, position]:
            start = members.text if members.op in ("list", "name") else written(members)
            return f"{start}[{written(position)}]"
        case "if", [value, test, other]:
            return f"{_within(value, '+')} if {_within(test, 'iff')} else {_within(other, 'if')}"
        case "in", [term, domain]:
            return f"{_within(term, 'if')} {_domain(domain)}"
        case "and" | "or", args:
            return f" {node.op} ".join(_within(part, "not") for part in args)
        case "not", [inner]:
            return f"not {_within(inner, 'not')}"
        case "implies" | "iff", args:
            return f" {node.op} ".join(_within(part, "or") for part in args)
        case "bind", _:
            return _bound(node)
    return node.text or node.op


def _within(node: Node, needed: str) -> str:
    op = node.text if node.op == "bind" else node.op
    level = _LEVELS.get(_ALIKE.get(op, op), _LEVELS[""])
    return written(node) if level >= _LEVELS[needed] else f"({written(node)})"


def _listed(items: Iterable[Node]) -> str:
    parts = (f" | {_listed(i.args)}" if i.op == "bar" else f", {written(i)}" for i in items)
    return "".join(parts).removeprefix(", ")


def _bound(node: Node) -> str:
    if node.text == "list":
        return f"({_comprehension(node)})..."
    if node.text == "function":
        return f"{node.args[0].text} -> {written(node.args[2])}"
    if node.text not in ("forall", "exists"):
        return f"{node.text}({_comprehension(node)})"
    name, domain, body = node.args
    names = [name.text]
    while (body.op, body.text) == ("bind", node.text) and domain == body.args[1]:
        if domain.op != "set":
            break
        names.append(body.args[0].text)
        body = body.args[2]
    within = "" if domain.text == "reals" else f" {_domain(domain)}"
    return f"{node.text} {', '.join(names)}{within}: {written(body)}"


def _comprehension(node: Node) -> str:
    name, domain, body = node.args
    return f"{written(body)} for {name.text} {_domain(domain)}"


def _domain(node: Node) -> str:
    match node.op, node.args:
        case "range", [low, high]:
            return f"in {_within(low, '+')}..{_within(high, '+')}"
        case "brackets", items:
            return f"in {', '.join(_within(item, '+') for item in items) or '[]'}"
        case "leaving", [members, others]:
            return f"{_domain(members)} leaving {written(others)}"
        case "where", [members, test]:
            return f"{_domain(members)} if {written(test)}"
        case "towards", [point]:
            side = " in naturals" if node.text == "naturals" else node.text
            return f"-> {_within(point, '+')}{side}"
        case "at", [point]:
            return f"= {written(point)}"
    return f"in {node.text}"
