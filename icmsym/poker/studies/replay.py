"""A hand history, replayed by pokerkit, and the first bet of its river."""

from __future__ import annotations

import re
import tomllib
import warnings
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from icmsym.base.errors import InputError, quoted, shortened
from icmsym.base.exact import to_fraction
from icmsym.poker.holdem.board_strength import strength_on
from icmsym.poker.holdem.cards import parse_cards
from icmsym.readers.hand_histories import HandText

if TYPE_CHECKING:
    from pokerkit import HandHistory, State

HOLDEM = ("NT", "FT")
PREFLOP, FLOP, TURN, RIVER = range(4)
MAX_POTS = 10**6
_RESPONSES = {"f": "fold", "cc": "call", "cbr": "raise"}


class BrokenHand(InputError):
    """The hand cannot be read or cannot have been played. The message names it."""


class RiverBet(NamedTuple):
    """`bet` is no more than the opponent could call. Cards that were never shown are ""."""

    source: str
    session: str
    hand_number: str
    player: str
    cards: str
    board: str
    opponent_cards: str
    pot: Fraction
    bet: Fraction
    checked_to: bool
    bet_turn: bool
    bet_flop: bool
    raised_pre: bool
    response: str
    showdown: bool
    strength: Fraction | None

    @property
    def size(self) -> Fraction:
        return self.bet / self.pot


class PlayedHand(NamedTuple):
    """`bet` is None if nobody bet on the river, or if the bettor had several opponents.

    `identity` is the same for two copies of a hand. A hand without a number has none.
    """

    is_holdem: bool
    is_finished: bool = True
    is_multiway: bool = False
    bet: RiverBet | None = None
    identity: bytes = b""


class _Move(NamedTuple):
    street: int
    player: int
    verb: str


def require_pokerkit() -> None:
    try:
        import pokerkit  # noqa: F401
    except ImportError:
        raise InputError(
            'hand histories need pokerkit; in a clone of icmsym, run: pip install ".[hands]"'
        ) from None


def replay(hand: HandText) -> PlayedHand:
    try:
        # pokerkit warns of needless folds and unknown fields, which do no harm, and of a card that
        # is dealt twice, which `_Table` refuses.
        with warnings.catch_warnings(action="ignore"):
            history = _parse(hand)
            if history.variant not in HOLDEM:
                return PlayedHand(is_holdem=False)
            table = _Table(history)
        played = table.outcome(hand)
        if history.hand is None:
            return played
        facts = history.hand, history.players, history.starting_stacks, history.actions
        return played._replace(identity=sha256(repr(facts).encode()).digest())
    except InputError as error:
        raise BrokenHand(f"{hand.where}: {error}") from None
    # Given a field of the wrong kind, pokerkit fails with whichever error comes first.
    except (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError,
            TypeError, ValueError) as error:  # fmt: skip
        cause = shortened(str(error) or type(error).__name__, 200)
        raise BrokenHand(f"{hand.where}: pokerkit cannot replay it ({cause})") from None


def _parse(hand: HandText) -> HandHistory:
    from pokerkit import HandHistory

    try:
        if hand.label is None:
            history = HandHistory.loads(hand.text)
        else:
            history, *others = HandHistory.loads_all(hand.text)
            if others:
                raise InputError("it holds a second table; give each hand a header such as [2]")
    except tomllib.TOMLDecodeError as error:
        cause = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + hand.line - 1), str(error))
        raise InputError(f"not valid PHH, which is TOML: {cause}") from None
    except TypeError as error:
        if missing := re.search(r"missing .* arguments?: (.*)", str(error)):
            raise InputError(f"a field is missing: {missing[1]}") from None
        raise
    if history.variant not in HandHistory.required_field_names:
        raise InputError(f"{quoted(str(history.variant))} is not a variant that PHH knows")
    for name in HandHistory.required_field_names[history.variant]:
        if getattr(history, name) is None:
            raise InputError(f"a field is missing: {name!r}")
    for name in ("antes", "blinds_or_straddles", "starting_stacks", "min_bet"):
        amounts = getattr(history, name)
        if any(isinstance(a, str) for a in (amounts if isinstance(amounts, list) else [amounts])):
            raise InputError(f"{name} holds text; write its numbers without quotes")
    if history.players and (names := len(history.players)) != len(history.starting_stacks):
        raise InputError(f"players has {names} names for {len(history.starting_stacks)} stacks")
    return history


def _steps(history: HandHistory) -> Iterator[tuple[State, list[str]]]:
    """The state after each written action, and that action's words.

    pokerkit would repair a hand by making players check or fold until the next action fits.
    """
    from pokerkit import Automation, CheckingOrCalling, Folding

    # Who gets the pot is of no interest, so the replay ends with the last action.
    payout = Automation.HAND_KILLING, Automation.CHIPS_PUSHING, Automation.CHIPS_PULLING
    history.automations = tuple(step for step in history.automations if step not in payout)
    done, seen = 0, 0
    steps = history.state_actions
    state, _ = next(steps)
    with suppress(ValueError):
        for state, action in steps:
            if action is not None:
                done += 1
                yield state, action.partition("#")[0].split()
                if done == len(history.actions):
                    return
            elif any(isinstance(op, CheckingOrCalling | Folding) for op in state.operations[seen:]):
                break
            seen = len(state.operations)
    if done < len(history.actions):
        raise InputError(
            f"action {done + 1}, {quoted(history.actions[done])}, is not possible at that point"
        )


class _Table:
    """What was seen of a hand. pokerkit's own state forgets the cards of a player who folds."""

    def __init__(self, history: HandHistory) -> None:
        self._history = history
        self._moves: list[_Move] = []
        self._cards: dict[int, list[str]] = {}
        self._board: list[str] = []
        self._first_bet: tuple[int, list[int], Fraction, Fraction] | None = None
        self._is_finished = False
        for state, words in _steps(history):
            self._see(state, words)
            self._is_finished = state.actor_index is None and (
                sum(state.statuses) == 1 or len(self._board) >= 5
            )
        held = [card for cards in self._cards.values() for card in cards]
        parse_cards("".join(_known(held + self._board)), "the cards")

    def _see(self, state: State, words: list[str]) -> None:
        match words:
            case ["d", "db", cards]:
                self._board += re.findall("..", cards)
            case ["d", "dh", player, cards]:
                self._cards.setdefault(int(player[1:]) - 1, []).extend(re.findall("..", cards))
            case [player, "sm", cards] if cards != "-":
                held = self._cards.setdefault(int(player[1:]) - 1, [])
                held[:] = dict.fromkeys(_known(held + re.findall("..", cards)))
                if len(held) > 2:
                    raise InputError(f"{player} shows {cards}, but was dealt other cards")
            case [player, verb, *_] if verb in _RESPONSES:
                move = _Move(max(len(self._board) - 2, PREFLOP), int(player[1:]) - 1, verb)
                if (move.street, verb) == (RIVER, "cbr") and self._first_bet is None:
                    self._see_first_bet(state, move.player)
                self._moves.append(move)

    def _see_first_bet(self, state: State, bettor: int) -> None:
        opponents = [i for i, is_in in enumerate(state.statuses) if is_in and i != bettor]
        pot = to_fraction(state.total_pot_amount - state.bets[bettor])
        bet = to_fraction(min(state.bets[bettor], max(state.stacks[i] for i in opponents)))
        if bet > MAX_POTS * pot:
            raise InputError(f"the river bet is past the limit of {MAX_POTS:,} pots")
        self._first_bet = len(self._moves), opponents, pot, bet

    def outcome(self, hand: HandText) -> PlayedHand:
        if self._first_bet is None:
            return PlayedHand(True, self._is_finished)
        index, opponents, pot, bet = self._first_bet
        if len(opponents) > 1:
            return PlayedHand(True, self._is_finished, is_multiway=True)
        before, (move, *after) = self._moves[:index], self._moves[index:]
        last_to_raise = {m.street: m.player for m in before if m.verb == "cbr"}
        cards, board = self._shown(move.player), "".join(_known(self._board))
        dealt = parse_cards(board, "the board"), parse_cards(cards, "the hand")
        history = self._history
        found = RiverBet(
            source=hand.source,
            session=str(history.user_defined_fields.get("_session", Path(hand.source).parent.name)),
            hand_number=str((hand.label or "") if history.hand is None else history.hand),
            player=str(history.players[move.player]) if history.players else f"p{move.player + 1}",
            cards=cards,
            board=board,
            opponent_cards=self._shown(opponents[0]),
            pot=pot,
            bet=bet,
            checked_to=any(m.street == RIVER and m.player == opponents[0] for m in before),
            bet_turn=last_to_raise.get(TURN) == move.player,
            bet_flop=last_to_raise.get(FLOP) == move.player,
            raised_pre=last_to_raise.get(PREFLOP) == move.player,
            response=_RESPONSES[after[0].verb] if after else "",
            showdown=bool(after) and after[-1].verb == "cc",
            strength=strength_on(*dealt) if [*map(len, dealt)] == [5, 2] else None,
        )
        return PlayedHand(True, self._is_finished, bet=found)

    def _shown(self, player: int) -> str:
        cards = _known(self._cards.get(player, []))
        return "".join(cards) if len(cards) == 2 else ""


def _known(cards: list[str]) -> list[str]:
    return [card for card in cards if "?" not in card]
