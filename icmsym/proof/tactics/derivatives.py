"""Equations about a term, differentiated as often as the goal differentiates it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from icmsym.proof.derived.equations import differentiated
from icmsym.proof.kernel.definitions import diff
from icmsym.proof.kernel.terms import KernelError, Relation, Term, relate
from icmsym.proof.kernel.theorem import Theorem
from icmsym.proof.language.notation import derivative_order

from .atoms import atoms_of
from .citing import Instance, instances_of
from .context import Context


def derivatives_of_equations(context: Context, goal: Sequence[Term]) -> Iterator[Instance]:
    """From the steps that were shown, and from the cited results."""
    for body, variable, order in map(derivative_order, _derivatives_in(goal)):
        equations = [
            Instance("the derivative of an earlier step", t.conclusion, partial(lambda t: t, t))
            for t in context.theorems
            if t.conclusion.op == "=" and body in atoms_of(*t.conclusion[::2])
        ]
        for lemma in context.lemmas:
            if lemma.conclusion.op == "=":
                equations += instances_of(context, lemma, [body, body])
        for name, equation, proof in equations:
            theorem = partial(_differentiated, context, proof, variable, order)
            yield Instance(name, _both_sides(equation, variable, order), theorem)


def _derivatives_in(terms: Sequence[Term]) -> list[Term]:
    return [atom for atom in atoms_of(*terms) if atom.op == "diff"]


def _both_sides(equation: Relation, variable: Term, order: int) -> Relation:
    return relate(diff(equation.left, variable, order), "=", diff(equation.right, variable, order))


def _differentiated(
    context: Context, proof: Callable[[], Theorem], variable: Term, order: int
) -> Theorem:
    """It must hold on an open range: that of its own hypotheses, or else that of the goal's."""
    with suppress(KernelError):
        return differentiated(proof(), variable, order)
    return differentiated(context.settle(proof()), variable, order)
