"""A ruling as a message between processes, and the values in it as users get them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from icmsym.base.confined import Message
from icmsym.base.errors import shortened
from icmsym.base.exact import decimal_text, fraction_text
from icmsym.base.irrational import Irrational
from icmsym.proof.certificates.points import shown_number, value_as_json
from icmsym.proof.kernel.terms import FUNCTIONS, Term
from icmsym.proof.language.plain import plain, plain_conditions

from .ruling import NOTHING_FOUND, Ruling
from .working import working

_Bet: TypeAlias = list[tuple[Fraction, Fraction]]
WitnessValue: TypeAlias = Fraction | Irrational | list[Fraction] | _Bet | list[_Bet] | str
"""A number, a list, a bet as pairs of chance and amount, a list of bets, or a formula's text."""


def as_message(ruling: Ruling) -> Message:
    message: Message = {
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "line": ruling.line,
        "tried": ruling.tried,
        "reasons": list(ruling.reasons.items()),
        "workings": [
            (line, found)
            for line, (step, *others) in ruling.steps.items()
            if not others and (found := working(step))
        ],
        "replayed": ruling.is_replayed,
    }
    if ruling.verdict != "proved" and ruling.goal is not None:
        message |= {
            "goal": plain(ruling.goal),
            "given": plain_conditions(ruling.given, ruling.goal),
        }
    if ruling.verdict == "unknown":
        message |= {"passed": ruling.passed, "advice": ruling.advice}
    if ruling.verdict == "refuted":
        shown = {
            name: f"{name.name}(k)" if name.op in FUNCTIONS else name.name for name in ruling.point
        }
        message["witness"] = {shown[name]: value_as_json(v) for name, v in ruling.point.items()}
        message["kinds"] = {
            shown[name]: "text" if isinstance(value, Term) else name.op
            for name, value in ruling.point.items()
        }
    if ruling.values:
        message["values"] = [None if v is None else value_as_json(v) for v in ruling.values]
    return message


def advice_in(message: Message) -> tuple[str, ...]:
    advice, passed = tuple(message.get("advice", ())), message.get("passed")
    if not passed:
        return advice
    lines = "line" if len(passed) == 1 else "lines"
    return f"passed: {lines} {shortened(', '.join(map(str, passed)), 200)}", *advice


def moved(message: Message, lines: int) -> Message:
    """For the same result, so many lines further down."""
    return message | {
        "line": message["line"] + lines,
        "passed": [line + lines for line in message.get("passed", ())],
        **{
            key: [(line + lines, entry) for line, entry in message.get(key, ())]
            for key in ("reasons", "workings")
        },
    }


def witness_in(message: Message) -> dict[str, WitnessValue] | None:
    def value(entry: Any, kind: str) -> Any:
        match kind:
            case "list" | "bets":
                return [value(member, "bet" if kind == "bets" else "variable") for member in entry]
            case "bet":
                return [tuple(map(shown_number, pair)) for pair in entry]
        return entry if kind == "text" else shown_number(entry)

    if "witness" not in message:
        return None
    return {
        name: value(entry, message["kinds"][name]) for name, entry in message["witness"].items()
    }


def sides_in(message: Message) -> tuple[Fraction | Irrational | None, Fraction | Irrational | None]:
    left, right = (v and shown_number(v) for v in message.get("values", (None, None)))
    return left, right


def witness_text(witness: Mapping[str, WitnessValue]) -> str:
    """As a `witness` line of a note has it."""

    def text(value: object) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(text, value))}]"
        return fraction_text(value) if isinstance(value, Fraction) else str(value)

    def dots(value: WitnessValue) -> str:
        return "..." * (isinstance(value, list) and not (value and isinstance(value[0], tuple)))

    return (
        ", ".join(f"{name}{dots(v)} = {text(v)}" for name, v in witness.items()) or "none is needed"
    )


def side_text(value: Fraction | Irrational | None) -> str:
    if not isinstance(value, Fraction):
        return "undefined" if value is None else str(value)
    is_hard_to_read = value.denominator > 10 and abs(value) > Fraction(1, 10**4)
    return fraction_text(value) + (f" (about {decimal_text(value, 6)})" if is_hard_to_read else "")


def as_progress(news: int | str | Ruling) -> int | str | Message:
    return as_message(news) if isinstance(news, Ruling) else news


def interrupted(progress: Sequence[int | str | Message], reason: str) -> Message:
    """From what a job reported until it was stopped: each line, the methods tried on it, and what
    was known of its goal."""
    line = 0
    tried: dict[str, None] = {}
    known: Message = {}
    for entry in progress:
        if isinstance(entry, int):
            line, tried, known = entry, {}, {}
        elif isinstance(entry, str):
            tried[entry] = None
        else:
            known = entry
    if known.get("reason", NOTHING_FOUND) != NOTHING_FOUND:
        known = known | {"advice": [known["reason"], *known["advice"]]}
    return known | {"verdict": "unknown", "reason": reason, "line": line, "tried": list(tried)}
