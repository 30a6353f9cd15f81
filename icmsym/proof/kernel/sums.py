"""Sums over the members of a list, and means over outcomes. Both are linear and keep order."""

from collections.abc import Iterable

from .definitions import add_up, conditions, of_items
from .terms import Relation, Term, applied, items, relate, substitute
from .theorem import Inference, Theorem, require, require_new, rule, sides, suppositions_of


@rule
def linear(*weighted: Term) -> Inference:
    """Multiples `k*S` of sums over one list, or of means, add up to one sum or mean."""
    require(bool(weighted) and all(term.op == "*" for term in weighted), "that is no multiple")
    pairs = [term.args for term in weighted]
    model = pairs[0][1]
    alike = all(s.op == model.op and s.args[1:] == model.args[1:] for _, s in pairs)
    require(alike and model.op in ("each", "E"), "the sums run over different things")
    require(model.op != "E" or not any(k.is_random for k, _ in pairs), "a factor is a bet")
    joined = model.with_args([add_up(k * s.args[0] for k, s in pairs), *model.args[1:]])
    total = add_up(weighted)
    return Inference(relate(total, "=", joined), hypotheses=conditions(total))


@rule
def termwise(theorem: Theorem, left: Term, right: Term, member: Term, others: Term) -> Inference:
    """Two sums over a list compare as their bodies do for any member and what it leaves."""
    require(left.op == right.op == "each" and left.args[3] is right.args[3], "the sums differ")
    members = left.args[3].args
    require([item.op for item in members] == ["list"], "the sums must run over one plain list")
    require((member.op, others.op) == ("variable", "list"), "a member leaves a list")
    op = theorem.conclusion.op
    bodies = relate(body_at(left, member, others), op, body_at(right, member, others))
    require(theorem.conclusion == bodies and op != "!=", "the theorem does not order the bodies")
    images = images_of(members[0], theorem.hypotheses)
    hypotheses = theorem.hypotheses - set(one_of(members[0], member, others, *images))
    hypotheses |= set(conditions(*images))
    require_new([member, others], [left, right, *images, *sides(hypotheses)])
    some = [of_items("len", *members) > 0] if op in ("<", ">") else []
    return Inference(relate(left, op, right), [], [*hypotheses, *some], suppositions_of(theorem))


def body_at(total: Term, member: Term, others: Term) -> Term:
    body, bound_member, bound_others, _ = total.args
    return substitute(body, {bound_member: member, bound_others: items([others])})


def images_of(members: Term, relations: Iterable[Relation]) -> list[Term]:
    """The lists that are mapped from this one, and whose least member is a side of a relation."""
    found = (side.args[0].args for side in sides(relations) if side.op == "least")
    mapped = (group[0] for group in found if [item.op for item in group] == ["mapped"])
    return [image for image in dict.fromkeys(mapped) if image.args[1] is items([members])]


def one_of(members: Term, member: Term, others: Term, *images: Term) -> list[Relation]:
    """What is known of a member of a list, and of the others."""
    facts = [
        relate(of_items("sum", others), "=", of_items("sum", members) - member),
        relate(of_items("len", others), "=", of_items("len", members) - 1),
        member >= of_items("least", members),
        of_items("least", others) >= of_items("least", members),
    ]
    for image in images:
        function, least = image.args[0], of_items("least", image)
        rest = Term("mapped", (function, items([others])))
        facts += [applied(function, member) >= least, of_items("least", rest) >= least]
    return facts


@rule
def on_average(theorem: Theorem) -> Inference:
    """What holds in every outcome holds for the means."""
    left, op, right = theorem.conclusion
    require(op != "!=", "unequal values may have equal means")
    return Inference(relate(mean(left), op, mean(right)), [theorem])


def mean(value: Term) -> Term:
    return Term("E", (value,))
