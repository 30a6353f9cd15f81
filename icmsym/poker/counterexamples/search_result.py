"""What a search found, and which space it exhausted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from icmsym.base.exact import fraction_text
from icmsym.poker.models.chances import Accuracy
from icmsym.poker.models.interface import BuiltIn, model_name
from icmsym.render.number_text import column_places, rounded

from .search_total import Counterexample, Question

# A longer fraction is shown as a decimal. The attributes always hold it whole.
LONGEST_SHOWN = 25
SHOWN_DIGITS = 10


@dataclass(frozen=True, repr=False)
class SearchResult:
    """True if a counterexample was found. If not, the attributes from `total` on are None."""

    theorem: str
    model: str
    method: str
    exhausted: int
    bets: int
    scope: str
    total: int | None = None
    stacks: tuple[int, ...] | None = None
    bet: tuple[int, ...] | None = None
    player: int | None = None
    before: Fraction | Decimal | None = None
    after: Fraction | Decimal | None = None
    _finding: str = field(default="", compare=False)

    @property
    def found(self) -> bool:
        return self.total is not None

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"{self._finding}\nSearched: {self.scope}."

    def _repr_markdown_(self) -> str:
        from icmsym.render.markdown import Markdown

        headline, *details = map(Markdown().text, repr(self).splitlines())
        return "  \n".join([f"**{headline}**", *details])


def describe(
    question: Question, first: Counterexample | None, accuracy: Accuracy, exhausted: int, bets: int
) -> SearchResult:
    name = model_name(question.model)
    subject = f"Theorem {question.theorem[-1]} with {question.bettors} bettors, model {name}"
    scope = _scope(question, accuracy, exhausted, bets)
    result = SearchResult(question.theorem, name, accuracy.method, exhausted, bets, scope)
    if first is None:
        finding = f"{subject}: no counterexample with up to {exhausted} chips."
        return replace(result, _finding=f"{finding} That is not a proof for more.")
    stacks, bet, player = first.stacks, first.bet, first.player
    before, after = accuracy.labelled(first.before), accuracy.labelled(first.after)
    fate = "bets, and gains" if question.sign > 0 else "does not bet, and loses"
    # Subtraction cancels digits, so an approximate change has fewer than its two ends.
    change = abs(first.after - first.before)
    places = column_places([before, after], SHOWN_DIGITS)
    size = _shown(change if accuracy.exact else Accuracy(2).labelled(change), places)
    ends = f"from {_shown(before, places)} to {_shown(after, places)}"
    is_rounded = accuracy.exact and "about" in size + ends
    label = "rounded from exact values" if is_rounded else accuracy.method
    finding = (
        f"{subject}: the smallest counterexample has {sum(stacks)} chips.\n"
        f"A coin decides whether the stacks {_listed(stacks)} change by {_listed(bet)} "
        "or by the opposite.\n"
        f"Player {player + 1} {fate} {size}: {ends} ({label})."
    )
    witness = replace(result, total=sum(stacks), stacks=stacks, bet=bet, player=player)
    return replace(witness, before=before, after=after, _finding=finding)


def _scope(question: Question, accuracy: Accuracy, exhausted: int, bets: int) -> str:
    busts = "busts allowed" if question.busts else "no busts"
    count = f"{bets:,} in all" if bets else "there is none so small"
    scope = (
        f"every coin flip that moves {question.bettors} stacks, with up to {exhausted} chips "
        f"among {question.players} players ({count}); prizes {_listed(question.prizes)}; "
        f"{busts}"
    )
    if not isinstance(question.model, BuiltIn):
        scope += "; bettors seated first, then bystanders, each by rising stack"
    if not accuracy.exact:
        noise = rounded(Accuracy(2).labelled(question.noise(accuracy)), 4)
        scope += f"; changes of up to {noise} count as rounding"
    return scope


def _listed(amounts: Iterable[int | Fraction]) -> str:
    return ", ".join(map(fraction_text, amounts))


def _shown(value: Fraction | Decimal, places: int) -> str:
    if isinstance(value, Fraction) and len(text := fraction_text(value)) <= LONGEST_SHOWN:
        return text
    return f"about {rounded(value, places)}"
