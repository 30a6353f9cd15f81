"""The smallest coin flip that contradicts Theorem 1 or Theorem 2, and which space was exhausted."""

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Integral

from icmsym.base.amounts import Amounts
from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.base.exact import fraction_text
from icmsym.base.progress import OnProgress
from icmsym.poker.models.chances import Accuracy, coarsest
from icmsym.poker.models.icm import Icm
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.arguments import checked_prizes
from icmsym.render.blocks import Paragraph
from icmsym.render.number_text import column_places, exact_or_about, json_value, rounded
from icmsym.render.result import Shown

from .coin_flips import CoinFlip, FlipQuestion
from .workers import tallies

THEOREMS = ("theorem-1", "theorem-2")
PLAYERS = range(min(Icm.search_totals), max(Icm.search_totals) + 1)
# Far below any change that a coin flip makes within the limits.
APPROXIMATE_DIGITS = 30
SHOWN_DIGITS = 10
_JSON_KEYS = (
    *("theorem", "model", "method", "found", "total", "stacks", "bet", "player"),
    *("before", "after", "exhausted", "bets", "scope"),
)


@dataclass(frozen=True, repr=False)
class SearchResult(Shown):
    """True if a counterexample was found. If not, the attributes from `total` on are None.

    Attributes:
        theorem: "theorem-1" or "theorem-2".
        model: The model's name.
        method: "exact", with Fractions, or "approximate", with Decimals.
        exhausted: The largest total of chips up to which there is no counterexample.
        bets: How many bets there are up to that total.
        scope: What was searched, in words.
        total: The chips in the counterexample.
        stacks: Each player's chips, the bettors first.
        bet: Each player's change in chips if the coin falls one way; else it is the opposite.
        player: The index of the player for whom the theorem fails.
        before: That player's equity without the bet.
        after: That player's mean equity with it.
    """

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
    _finding: tuple[str, ...] = field(default=(), compare=False)

    @property
    def found(self) -> bool:
        """Whether there is a counterexample."""
        return self.total is not None

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        """A line for each sentence, unfolded, so that its numbers can be copied."""
        return "\n".join(self._sentences())

    def _blocks(self) -> list[Paragraph]:
        return [Paragraph("{}", sentence) for sentence in self._sentences()]

    def _sentences(self) -> tuple[str, ...]:
        return *self._finding, f"Searched: {self.scope}."


def search_json(result: SearchResult) -> dict[str, object]:
    return {key: json_value(getattr(result, key)) for key in _JSON_KEYS}


def search(
    theorem: str,
    *,
    players: int,
    prizes: Amounts,
    bettors: int = 3,
    busts: bool = True,
    model: str | Model = "icm",
    max_total: int | None = None,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> SearchResult:
    """Try every coin flip in whole chips, by rising total, until one contradicts the theorem.

    Args:
        theorem: "theorem-1" to look for a bettor who gains, or "theorem-2" for a bystander who
            loses.
        players: How many have chips, from 3 to 9.
        prizes: From first place down.
        bettors: How many stacks the coin moves, 2 or 3.
        busts: Whether a bet may take a player's last chip.
        model: The name of a built-in model, or a `Model` of your own.
        max_total: The last total of chips to try; by default, one that is reached in seconds.
        executor: Runs the totals, and is left open. By default a long search uses every core.
        progress: Called with a label, the number of totals done, and the number of all.

    Returns:
        The smallest counterexample if there is one, and in any case what was searched.

    Raises:
        InputError: The theorem or the model is unknown, or there is no such bet.
        LimitError: The players or `max_total` are past the model's limit.

    >>> found = search("theorem-1", players=3, prizes=[1, 1])
    >>> found.stacks, found.bet
    ((1, 1, 2), (1, 1, -2))
    """
    _check_seats(theorem, players, bettors)
    paid = checked_prizes(prizes)[:players]
    resolved = resolve_model(model, digits=APPROXIMATE_DIGITS)
    question = FlipQuestion(theorem, int(players), int(bettors), paid, busts, resolved)
    totals = range(players, _last_total(question, max_total) + 1)
    exhausted, bets, digits, first = players - 1, 0, set(), None
    with closing(tallies(question, totals, executor)) as results:
        for done, total in enumerate(totals):
            if progress:
                progress(f"{total} chips", done, len(totals))
            tally = next(results)
            digits.add(tally.accuracy.digits)
            if first := tally.first:
                break
            exhausted, bets = total, bets + tally.bets
    return _result(question, first, coarsest(digits), exhausted, bets)


def _check_seats(theorem: str, players: int, bettors: int) -> None:
    if theorem not in THEOREMS:
        raise InputError(f"search takes {' or '.join(THEOREMS)}, not {quoted(str(theorem))}")
    if not isinstance(bettors, Integral) or bettors not in (2, 3):
        raise InputError("a search has 2 or 3 bettors")
    if not isinstance(players, Integral) or players not in PLAYERS:
        raise LimitError(f"a search takes from {PLAYERS[0]} to {PLAYERS[-1]} players")
    if theorem == "theorem-2" and players == bettors:
        raise InputError(
            "Theorem 2 is about a player who does not bet, so 3 bettors need at least 4 players"
        )


def _last_total(question: FlipQuestion, asked: int | None) -> int:
    model, players = question.model, question.players
    # A model that cannot take this many players says so now, in its own words.
    model.places((Fraction(1),) * players)
    default, limit = model.search_totals[players]
    if asked is None:
        return default
    if not isinstance(asked, Integral) or asked < question.smallest_total:
        raise InputError(
            f"the largest total must be a whole number, and at least {question.smallest_total}: "
            "with fewer chips there is no such bet"
        )
    if asked > limit:
        furthest = Icm.search_totals[players][1]
        rival = f"; the icm model goes to {furthest}" if furthest > limit else ""
        raise LimitError(f"this search goes up to {limit} chips among {players} players{rival}")
    return int(asked)


def _result(
    question: FlipQuestion, first: CoinFlip | None, accuracy: Accuracy, exhausted: int, bets: int
) -> SearchResult:
    name = question.model.name
    subject = f"Theorem {question.theorem[-1]} with {question.bettors} bettors, model {name}"
    scope = _scope(question, accuracy, exhausted, bets)
    result = SearchResult(question.theorem, name, accuracy.method, exhausted, bets, scope)
    if first is None:
        nothing = f"{subject}: no counterexample with up to {exhausted} chips."
        return replace(result, _finding=(f"{nothing} That is not a proof for more.",))
    stacks, bet, player = first.stacks, first.bet, first.player
    before, after = accuracy.labelled(first.before), accuracy.labelled(first.after)
    fate = "bets, and gains" if question.sign > 0 else "does not bet, and loses"
    # Subtraction cancels digits, so an approximate change has fewer than its two ends.
    change = abs(first.after - first.before)
    places = column_places([before, after], SHOWN_DIGITS)
    size = exact_or_about(change if accuracy.exact else Accuracy(2).labelled(change), places)
    ends = f"from {exact_or_about(before, places)} to {exact_or_about(after, places)}"
    is_rounded = accuracy.exact and "about" in size + ends
    label = "rounded from exact values" if is_rounded else accuracy.method
    finding = (
        f"{subject}: the smallest counterexample has {sum(stacks)} chips.",
        f"A coin decides whether the stacks {_listed(stacks)} change by {_listed(bet)} "
        "or by the opposite.",
        f"Player {player + 1} {fate} {size}: {ends} ({label}).",
    )
    witness = replace(result, total=sum(stacks), stacks=stacks, bet=bet, player=player)
    return replace(witness, before=before, after=after, _finding=finding)


def _scope(question: FlipQuestion, accuracy: Accuracy, exhausted: int, bets: int) -> str:
    busts = "busts allowed" if question.busts else "no busts"
    count = f"{bets:,} in all" if bets else "there is none so small"
    scope = (
        f"every coin flip that moves {question.bettors} stacks, with up to {exhausted} chips "
        f"among {question.players} players ({count}); prizes {_listed(question.prizes)}; "
        f"{busts}"
    )
    if not question.model.treats_seats_alike:
        scope += "; bettors seated first, then bystanders, each by rising stack"
    if not accuracy.exact:
        noise = rounded(Accuracy(2).labelled(question.noise(accuracy)), 4)
        scope += f"; changes of up to {noise} count as rounding"
    return scope


def _listed(amounts: Iterable[int | Fraction]) -> str:
    return ", ".join(map(fraction_text, amounts))
