"""What the search asks of a subject, such as sums or analysis. proof/theories has the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from icmsym.proof.kernel.evaluation import Point
from icmsym.proof.kernel.terms import Relation, Term
from icmsym.proof.kernel.theorem import Theorem

if TYPE_CHECKING:
    from .context import Context

# Proves a goal, and assumes only the context's hypotheses. Raises NotShown.
Prove: TypeAlias = Callable[["Context", Relation], Theorem]
# One way to do that. NotShown and KernelError both mean that it does not work.
Method: TypeAlias = Callable[[], Theorem]


class Theory:
    """It is asked about the atoms whose operation is among its `symbols`, and about the goals in
    which, or in whose hypotheses, one of those occurs. Side conditions may be left open, except
    by a method."""

    symbols: frozenset[str] = frozenset()

    def rewritten(self, context: Context, atom: Term) -> Theorem | None:
        """`atom = something simpler`. The atom's numeric arguments are normal forms already."""
        return None

    def facts_about(self, context: Context, atom: Term) -> Iterable[Theorem]:
        """They are asked for once more for each new atom in them, so they must come to an end."""
        return ()

    def consequences(self, context: Context, fact: Theorem) -> Iterable[Theorem]:
        """Of a fact that compares a normal form with zero. They have that shape too."""
        return ()

    def side_goal(self, context: Context, goal: Relation) -> Theorem | None:
        """Such as `t = t`, that t is defined. It is asked often, and must fail quickly."""
        return None

    def shortcuts(self, context: Context, goal: Relation, prove: Prove) -> Iterable[Method]:
        """Tried before the general search."""
        return ()

    def methods(self, context: Context, goal: Relation, prove: Prove) -> Iterable[Method]:
        """Tried when the facts and the citations have not settled the goal."""
        return ()

    def last_resorts(self, context: Context, goal: Relation, prove: Prove) -> Iterable[Method]:
        """Tried after induction and cases, and never inside them."""
        return ()

    def suspects(
        self, given: Sequence[Relation], goal: Relation, *, thoroughly: bool
    ) -> Iterable[Point]:
        """Points that may be witnesses against the goal. The kernel checks them."""
        return ()
