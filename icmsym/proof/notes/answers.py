"""A ruling as it passes between processes, and the values in it as users get them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from icmsym.base.confined import ConfinedRun, Message
from icmsym.base.errors import shortened
from icmsym.base.exact import decimal_text, fraction_text
from icmsym.base.irrational import Irrational
from icmsym.proof.certificates.points import shown_number, value_as_json
from icmsym.proof.kernel.terms import FUNCTIONS, Term
from icmsym.proof.language.plain import plain, plain_conditions

from .grounds import grounds_of, packed
from .ruling import NOTHING_FOUND, Ruling

_Bet: TypeAlias = list[tuple[Fraction, Fraction]]
WitnessValue: TypeAlias = Fraction | Irrational | list[Fraction] | _Bet | list[_Bet] | str
"""A number, a list, a bet as pairs of chance and amount, a list of bets, or a formula's text."""


class Answer(NamedTuple):
    """A Ruling without its terms and theorems. Every field is plain JSON.

    `point` has the name, the kind and the value of each part of a witness, and `values` the sides
    there. `reasons` and `grounds` are by line. With `is_at_limit`, a higher limit may help.
    """

    verdict: str
    reason: str
    line: int
    goal: str | None = None
    given: Sequence[str] | None = None
    point: Sequence[tuple[str, str, Any]] | None = None
    values: Sequence[Any] = ()
    tried: Sequence[str] = ()
    passed: Sequence[int] = ()
    hints: Sequence[str] = ()
    reasons: Sequence[tuple[int, str]] = ()
    grounds: Sequence[tuple[int, str]] = ()
    induction: str = ""
    is_replayed: bool = False
    is_at_limit: bool = False
    certificate: str | None = None

    @property
    def advice(self) -> tuple[str, ...]:
        if not self.passed:
            return tuple(self.hints)
        lines = "line" if len(self.passed) == 1 else "lines"
        return f"passed: {lines} {shortened(', '.join(map(str, self.passed)), 200)}", *self.hints

    @property
    def witness(self) -> dict[str, WitnessValue] | None:
        if self.point is None:
            return None
        return {name: _shown(entry, kind) for name, kind, entry in self.point}

    @property
    def sides(self) -> tuple[Fraction | Irrational | None, Fraction | Irrational | None]:
        left, right = (v and shown_number(v) for v in self.values or (None, None))
        return left, right

    @property
    def is_undefined(self) -> bool:
        return None in self.values

    def at_witness(self) -> list[str]:
        lines = [f"witness: {witness_text(self.witness or {})}"]
        if self.values:
            left, right = map(side_text, self.sides)
            lines += [f"left side:  {left}", f"right side: {right}"]
        return [*lines, self.reason] if self.is_undefined else lines

    def moved(self, lines: int) -> "Answer":
        """For the same result, so many lines further down."""
        return self._replace(
            line=self.line + lines,
            passed=[line + lines for line in self.passed],
            reasons=[(line + lines, reason) for line, reason in self.reasons],
            grounds=[(line + lines, text) for line, text in self.grounds],
        )


def answer_for(ruling: Ruling, *, is_explained: bool = False) -> Answer:
    """The grounds take time, and only a page needs them."""
    answer = Answer(
        ruling.verdict,
        ruling.reason,
        ruling.line,
        values=[None if v is None else value_as_json(v) for v in ruling.values or ()],
        tried=ruling.tried,
        reasons=list(ruling.reasons.items()),
        grounds=[*grounds_of(ruling)] if is_explained else [],
        induction=packed(ruling.induction) if ruling.induction else "",
        is_replayed=ruling.is_replayed,
    )
    if ruling.verdict != "proved" and ruling.goal is not None:
        given = plain_conditions(ruling.given, ruling.goal)
        answer = answer._replace(goal=plain(ruling.goal), given=given)
    if ruling.verdict == "unknown":
        return answer._replace(passed=ruling.passed, hints=ruling.advice)
    if ruling.verdict == "refuted":
        point = [
            (
                f"{name.name}(k)" if name.op in FUNCTIONS else name.name,
                "text" if isinstance(value, Term) else name.op,
                value_as_json(value),
            )
            for name, value in ruling.point.items()
        ]
        return answer._replace(point=point)
    return answer


def _shown(entry: Any, kind: str) -> Any:
    match kind:
        case "list" | "bets":
            return [_shown(member, "bet" if kind == "bets" else "variable") for member in entry]
        case "bet":
            return [tuple(map(shown_number, pair)) for pair in entry]
    return entry if kind == "text" else shown_number(entry)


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


def as_progress(news: int | str | Ruling) -> Message:
    if isinstance(news, Ruling):
        return {"known": answer_for(news)}
    return {"line" if isinstance(news, int) else "method": news}


def answer_from(run: ConfinedRun, line: int = 0) -> Answer:
    """If the job was stopped, from what it reported until then: each line, the methods tried on
    it, and what was known of its goal."""
    if run.result and "answer" in run.result:
        return Answer(*run.result["answer"])
    known = nothing = Answer("unknown", NOTHING_FOUND, 0)
    tried: dict[str, None] = {}
    for report in run.progress:
        match report:
            case {"line": line}:
                known, tried = nothing, {}
            case {"method": method}:
                tried[method] = None
            case {"known": fields}:
                known = Answer(*fields)
    return known._replace(
        reason=run.result["stopped"] if run.result else run.stopped,
        line=line,
        tried=list(tried),
        hints=known.hints if known.reason == NOTHING_FOUND else [known.reason, *known.hints],
        is_at_limit=run.is_at_limit,
    )
