"""Signs that follow from the known facts by linear programming and by factoring."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from icmsym.proof.derived.equations import flip
from icmsym.proof.kernel import algebra, logic
from icmsym.proof.kernel.definitions import ARITHMETIC
from icmsym.proof.kernel.terms import (
    ONE,
    SIGNS,
    ZERO,
    KernelError,
    Relation,
    Term,
    as_term,
    relate,
    truth,
)
from icmsym.proof.kernel.theorem import Theorem, sides
from icmsym.proof.language.notation import is_formula
from icmsym.proof.prover.formulas import is_joined
from icmsym.proof.prover.signs.facts import ONE_IS_POSITIVE, as_fact, clash, op_of, term_of
from icmsym.proof.prover.signs.farkas import LinearFacts, as_vector, linked
from icmsym.proof.prover.signs.goal import NotShown
from icmsym.proof.prover.simplex_method import Vector

from .atoms import APPLIED, atoms_of, inner_atoms, is_opaque, is_wider
from .context import Context, Lemma
from .formulas import rules_among, taken_apart
from .matching import Matcher, calls_in
from .quotients import Field, expansion, is_linear
from .steps import after, same
from .tidying import normal

_HAVE_BACKGROUND = ("len", "sum", "product", "first", "p", "q", "g")
_HAVE_FACTS = APPLIED | {*_HAVE_BACKGROUND, "call"}


def facts(context: Context) -> list[Theorem]:
    """What is known, each as `t > 0`, `t >= 0`, `t = 0` or `t != 0` of a normal form."""
    inherited = facts(context.parent) if context.parent else []
    while context.pending:
        # To tidy a fact takes the simpler ones, and must not start on the others meanwhile.
        waiting, context.pending = _with_parts(context, context.pending[::-1]), []
        waiting.sort(key=_when_added)
        for fact in [fact for fact in waiting if not _added_tidily(context, fact)]:
            if not _added_tidily(context, fact):
                context.note(fact)
                context.facts.append(fact)
    return [*inherited, *context.facts]


def formulas(context: Context) -> list[Theorem]:
    """The facts that compare nothing, with their parts."""
    facts(context)
    return [*(formulas(context.parent) if context.parent else []), *context.formulas]


def _when_added(fact: Theorem) -> tuple[bool, bool]:
    return any(map(is_opaque, atoms_of(term_of(fact)))), op_of(fact) == "!="


def _with_parts(context: Context, theorems: list[Theorem]) -> list[Theorem]:
    found = []
    for theorem in theorems:
        context.note(theorem)
        if not is_formula(theorem.conclusion):
            found.append(as_fact(theorem))
            continue
        context.formulas.append(theorem)
        if is_joined(theorem.conclusion.left):
            found.append(theorem)
        if not theorem.conclusion.left.is_random:
            parts = taken_apart(theorem)
            found += _with_parts(context, _settled(context, parts))
            # A denied comparison says the contrary only where it is defined.
            needed = (h for part in parts for h in part.hypotheses - theorem.hypotheses)
            context.waiting.update({truth(h): None for h in needed if not context.known(h)})
    return found


def _settled(context: Context, theorems: Iterable[Theorem]) -> list[Theorem]:
    found = []
    for theorem in theorems:
        with suppress(NotShown):
            found.append(context.settle(theorem))
    return found


def _added_tidily(context: Context, fact: Theorem) -> bool:
    try:
        tidy = logic.side_conditions(fact, normal(context, term_of(fact)))
        if tidy.conclusion.right is not term_of(fact):
            fact = context.settle(logic.chain(flip(tidy), fact))
    except (NotShown, KernelError):
        return False
    finally:
        # What was not shown may follow from the facts that wait.
        context.failed -= {goal for goal in context.failed if isinstance(goal, Relation)}
    context.note(fact)
    context.facts.append(fact)
    for theory in context.theories_of(term_of(fact)):
        context.facts += _settled(context, theory.consequences(context, fact))
    return True


def facts_about(context: Context, term: Term) -> list[Theorem]:
    """With the background facts on the atoms of the term and of the other facts."""
    atoms = inner_atoms(term) if is_wider(term) else list(atoms_of(term))
    while True:
        known = facts(context)
        if context.facts_seen < len(known):
            atoms = [
                *atoms,
                *(a for fact in known for a in inner_atoms(term_of(fact))),
                *context.solved,
            ]
            context.facts_seen = len(known)
        new = [a for a in dict.fromkeys(atoms) if a.op in _HAVE_FACTS and a not in context.failed]
        context.failed.update(new)
        for atom in new:
            for theorem in _background(context, atom):
                context.note(theorem)
                context.pending.append(theorem)
        if not context.pending:
            return facts(context) if new else known


def _background(context: Context, atom: Term) -> Iterator[Theorem]:
    for lemma, pattern in _lemmas_on(context, atom):
        matcher = Matcher(context, lemma)
        for values in matcher.of_atom(pattern, atom):
            hypotheses, conclusion = matcher.instance(values)
            if not context.known(conclusion) and all(map(context.may_show, hypotheses)):
                with suppress(NotShown):
                    yield context.settle(logic.instantiate(lemma.theorem(), values))
    for theory in (theory for theory in context.attempt.theories if atom.op in theory.symbols):
        with suppress(NotShown, KernelError):
            for theorem in theory.facts_about(context, atom):
                if theorem.conclusion not in context.shown:
                    yield from _settled(context, [theorem])


def _lemmas_on(context: Context, atom: Term) -> Iterator[tuple[Lemma, Term]]:
    """Each with its term that the atom may match. A "for all" with two would have no end."""
    for lemma in context.attempt.background() if atom.op in _HAVE_BACKGROUND else ():
        if lemma.conclusion.left.op == atom.op:
            yield lemma, lemma.conclusion.left
    for rule in rules_among(formulas(context)) if atom.op not in _HAVE_BACKGROUND else ():
        bound = {v for t in sides([rule.conclusion]) for v in t.free} - dict(rule.values).keys()
        calls = [call for call in calls_in(sides([rule.conclusion])) if call.free & bound]
        if len(calls) == 1 and calls[0].op == atom.op and bound <= calls[0].free:
            yield rule, calls[0]


def has_sign(context: Context, term: Term, op: str) -> Theorem | None:
    """`term op 0`, for a normal form. Its side conditions may be open."""
    found = sign(context, term)
    if found is None or not SIGNS[op_of(found)] <= SIGNS[op]:
        return None
    return logic.restate(found, relate(term, op, ZERO))


def sign(context: Context, term: Term) -> Theorem | None:
    """The sharpest comparison with zero that is found."""
    found = context.signs.get(term)
    if found and op_of(found) in ("<", ">", "="):
        return found
    if (key := ("sign", term, len(facts_about(context, term)))) in context.failed:
        return context.signs.get(term)
    context.failed.add(key)
    if found := _sharpest(context, term) or found:
        context.signs[term] = found
    return found


def _sharpest(context: Context, term: Term) -> Theorem | None:
    found: list[Theorem] = []
    # Elimination does better with a sum of tables than its parts or factors would.
    is_hard = term.op in ("+", "-") and not term.operations.isdisjoint(["payout", "each"])
    for method in (_linear,) if is_hard else (_as_given, _of_parts, _linear, _of_factors):
        with suppress(KernelError):
            if theorem := method(context, term):
                found.append(theorem)
                if op_of(theorem) in ("<", ">", "="):
                    return theorem
    if len({op_of(theorem) for theorem in found}) < 2:
        return next(iter(found), None)
    return algebra.structure(term, *found)


def _as_given(context: Context, term: Term) -> Theorem | None:
    known = (context.known(Relation(term, op, ZERO)) for op in (">", "<", "=", "!="))
    return algebra.structure(term) if term.op == "number" else next(filter(None, known), None)


def _of_parts(context: Context, term: Term) -> Theorem | None:
    if term.op not in ARITHMETIC or (term.op in ("+", "-") and is_linear(term)):
        return None
    parts = [(part, sign(context, part)) for part in term.args[: 1 if term.op == "^" else 2]]
    if term.op in ("+", "-") and not all(known for _, known in parts):
        return None
    # A part of unknown sign becomes a variable, since a square or a zero factor may settle it.
    names = {Term("variable", name=f"part {i}"): part for i, (part, _) in enumerate(parts)}
    signs = [(name, known) for name, (_, known) in zip(names, parts, strict=True) if known]
    general = algebra.structure(
        term.with_args([*names, *term.args[len(names) :]]),
        *(logic.assume(relate(name, op_of(known), ZERO)) for name, known in signs),
    )
    return logic.discharge(logic.instantiate(general, names), *(known for _, known in signs))


def _of_factors(context: Context, term: Term) -> Theorem | None:
    if term.op not in ("+", "-") or is_linear(term):
        return None
    field = Field([term])
    value = field.of(term)
    if len(value.top) > 400 or (product := field.factored(value)) is term:
        return None
    found = sign(context, product)
    return found and _carried(found, term)


def _linear(context: Context, term: Term) -> Theorem | None:
    if (target := expansion(term)) is None:
        return None
    if target.keys() <= {()}:
        return _carried(algebra.structure(as_term(target.get((), 0))), term)
    known = _polynomial_facts(context, term)
    if not target.keys() - {()} <= {m for fact in known for m in _vector(term_of(fact))}:
        return None
    context.attempt.spend()
    return LinearFacts(linked(term, known, _vector), _vector, _carried).sign(term)


def contradiction(context: Context) -> Theorem | None:
    """A theorem such as `0 < 0`, if the linear facts cannot all hold."""
    for fact in facts_about(context, ZERO):
        if op_of(fact) == "!=" and (zero := has_sign(context, term_of(fact), "=")):
            return clash(fact, zero)
        if term_of(fact) is ONE and op_of(fact) == "=":
            return clash(fact, ONE_IS_POSITIVE)
    known = _polynomial_facts(context, ZERO)
    context.attempt.spend()
    return LinearFacts(known, _vector, _carried).contradiction()


def _polynomial_facts(context: Context, term: Term) -> list[Theorem]:
    return [fact for fact in facts_about(context, term) if expansion(term_of(fact)) is not None]


@lru_cache(maxsize=1 << 12)
def _vector(polynomial: Term) -> Vector:
    return as_vector(expansion(polynomial) or {})


def _carried(fact: Theorem, term: Term) -> Theorem:
    return fact if term is term_of(fact) else after(same(term, term_of(fact)), fact)
