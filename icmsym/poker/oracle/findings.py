"""What an audit found."""

from dataclasses import asdict, dataclass
from fractions import Fraction

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError
from icmsym.base.exact import parse_fraction
from icmsym.render.blocks import Block, Paragraph, Table
from icmsym.render.result import Shown
from icmsym.render.safe_text import printable

from .tables import EQUITIES, PokerTable, amounts_text, listing


@dataclass(frozen=True, repr=False)
class Failure(Shown):
    """One input on which the calculator goes wrong, standing for `count` cases like it.

    `kind` is the kind of input or the name of a law, `symptom` what went wrong, and `detail` a
    line of explanation. `expected` holds the exact `quantity`, or None for an input that should be
    refused. `got` holds the calculator's values as text, or None if none came back. `blinds` and
    `ante` belong to the input for the equity that a call needs.
    """

    kind: str
    symptom: str
    stacks: ExactAmounts
    prizes: ExactAmounts
    expected: ExactAmounts | None
    got: tuple[str, ...] | None
    detail: str
    count: int = 1
    quantity: str = EQUITIES
    blinds: ExactAmounts = ()
    ante: Fraction = Fraction(0)

    @property
    def _table(self) -> PokerTable:
        return PokerTable(self.stacks, self.prizes, self.quantity, self.blinds, self.ante)

    def _parts(self) -> tuple[str, list[tuple[str, str]], str]:
        rows = [("stacks", amounts_text(self.stacks)), ("prizes", amounts_text(self.prizes))]
        if self.blinds:
            rows += [
                ("blinds", amounts_text(self.blinds)),
                ("ante", amounts_text((self.ante,))[1:-1]),
            ]
        if self.expected is not None:
            rows.append(("expected", listing([f"{float(x):.12g}" for x in self.expected])))
        if self.got is not None:
            rows.append(("got", listing([*map(_short, self.got)])))
        heading = f"{self.kind}: {self.symptom} ({counted(self.count, 'case')})"
        return heading, rows, " ".join(self.detail.split())

    def _blocks(self) -> list[Block]:
        heading, rows, detail = self._parts()
        return [Table([heading, detail], rows, text_columns=2)]

    def __repr__(self) -> str:
        """No line is folded, so that a list can be pasted into a test."""
        heading, rows, detail = self._parts()
        return printable("\n  ".join([heading, *(f"{name:10}{row}" for name, row in rows), detail]))


@dataclass(frozen=True, repr=False)
class Audit(Shown):
    """What an audit found. It is true, and `ok`, if cases were run and none failed.

    `cases` were run and `not_run` were given up after hangs or crashes; `laws` counts the checks
    of laws. `warnings` are lapses that are no wrong answer to a valid question, and `notes` are
    remarks on the run.
    """

    cases: int
    not_run: int
    laws: int
    tolerance: float
    failures: tuple[Failure, ...]
    warnings: tuple[Failure, ...]
    notes: tuple[str, ...]
    quantity: str = EQUITIES

    @property
    def ok(self) -> bool:
        return self.cases > 0 and not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def _summary(self) -> str:
        verdict = "Passed" if self.ok else f"Failed, with {counted(len(self.failures), 'finding')}"
        if self.ok and self.warnings:
            verdict += f", with {counted(len(self.warnings), 'warning')}"
        if self.quantity != EQUITIES:
            cases = counted(self.cases, "case")
            return f"{verdict}: {cases} of {self.quantity}, at a tolerance of {self.tolerance:g}."
        return (
            f"{verdict}: {counted(self.cases, 'case')} and {counted(self.laws, 'check')} of laws, "
            f"at a tolerance of {self.tolerance:g} of the pool."
        )

    def _json(self) -> dict[str, object]:
        """Only a ratio brings the keys that are about it."""
        unused = ("quantity", "blinds", "ante") if self.quantity == EQUITIES else ()
        fields = asdict(
            self, dict_factory=lambda pairs: {k: v for k, v in pairs if k not in unused}
        )
        return {"ok": self.ok} | fields

    def _remarks(self) -> list[str]:
        return [*map(_warning, self.warnings), *self.notes]

    def _blocks(self) -> list[Block]:
        tables = [block for failure in self.failures for block in failure._blocks()]
        return [*tables, *(Paragraph("{}", line) for line in [*self._remarks(), self._summary()])]

    def __repr__(self) -> str:
        parts = [*map(repr, self.failures), "\n".join(self._remarks()), self._summary()]
        return "\n\n".join(filter(None, parts))


def _warning(lapse: Failure) -> str:
    if lapse.expected is None:
        table = f"stacks {amounts_text(lapse.stacks)}, prizes {amounts_text(lapse.prizes)}"
        return f"Warning: {lapse.kind} was not refused: {table}."
    field = f"{len(lapse.stacks):,} players with {len(lapse.prizes)} paid"
    return printable(f"Warning: {field} went unchecked: {' '.join(lapse.detail.split())}.")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _short(text: str) -> str:
    try:
        return f"{float(parse_fraction(text)):.12g}"
    except (InputError, OverflowError):
        return " ".join(text.split())[:24]
