"""A wager and bubble factors as formulas."""

from dataclasses import dataclass
from itertools import permutations

from sympy import Expr

from icmsym.render.blocks import Table
from icmsym.render.result import Shown

from .player_tables import numbered


@dataclass(frozen=True)
class SymbolicOutcome:
    """One way for a symbolic bet to end: its chance, and the stacks and equities afterwards."""

    chance: Expr
    stacks: tuple[Expr, ...]
    equities: tuple[Expr, ...]


@dataclass(frozen=True, repr=False)
class SymbolicWager(Shown):
    """A bet's effect in SymPy expressions. Up to `chip_change`, there is one for each player.

    Attributes:
        names: The players' names.
        stacks: Their chips before the bet.
        before: Their equities without the bet.
        after: Their equities with it, as means over the outcomes.
        change: `after` less `before`.
        chip_change: The chips that they win on average.
        outcomes: Each way for the bet to end, in the order given.
        method: Always "symbolic".
    """

    names: tuple[str, ...]
    stacks: tuple[Expr, ...]
    before: tuple[Expr, ...]
    after: tuple[Expr, ...]
    change: tuple[Expr, ...]
    chip_change: tuple[Expr, ...]
    outcomes: tuple[SymbolicOutcome, ...]
    method: str = "symbolic"

    @property
    def fair(self) -> bool:
        """Whether no player wins or loses chips on average, whatever the symbols stand for."""
        return all(chips == 0 for chips in self.chip_change)

    def _blocks(self) -> list[Table]:
        chips = {} if self.fair else {"Chips won": self.chip_change}
        amounts = {"Stack": self.stacks, **chips, "Before": self.before, "Change": self.change}
        rows = [
            [name, label, str(values[i])]
            for i, name in enumerate(self.names)
            for label, values in amounts.items()
        ]
        fairness = "The bet is fair" if self.fair else "The bet is fair only if no chips are won"
        return [Table(["Player", "Amount", "Formula"], rows, f"{fairness}. Equities:", 3)]


@dataclass(frozen=True, repr=False)
class SymbolicBubbleFactors(Shown):
    """Tables `[player][opponent]` of SymPy expressions; None where there is no such value.

    Attributes:
        factors: The equity that the player can lose, over the equity that the player can win.
        break_even: The chance of winning that leaves the player's equity as it is.
        risk_premium: How far that chance lies above 1/2.
        method: Always "symbolic".
    """

    factors: tuple[tuple[Expr | None, ...], ...]
    break_even: tuple[tuple[Expr | None, ...], ...]
    risk_premium: tuple[tuple[Expr | None, ...], ...]
    method: str = "symbolic"

    def _blocks(self) -> list[Table]:
        names = numbered(len(self.factors))
        rows = [
            [names[i], names[j], "none" if (factor := self.factors[i][j]) is None else str(factor)]
            for i, j in permutations(range(len(names)), 2)
        ]
        return [Table(["Player", "Against", "Formula"], rows, "Bubble factors:", 3)]
