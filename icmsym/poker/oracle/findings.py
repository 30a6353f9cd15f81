"""What an audit found."""

from dataclasses import dataclass

from icmsym.base.amounts import ExactAmounts
from icmsym.base.errors import InputError
from icmsym.base.exact import parse_fraction
from icmsym.render.safe_text import printable

from .tables import PokerTable, amounts_text, listing


@dataclass(frozen=True, repr=False)
class Failure:
    """One input on which the calculator goes wrong, standing for `count` cases like it.

    `expected` is None for an input that should be refused, and `got` if no values came back.
    """

    kind: str
    symptom: str
    stacks: ExactAmounts
    prizes: ExactAmounts
    expected: ExactAmounts | None
    got: tuple[str, ...] | None
    detail: str
    count: int = 1

    @property
    def _table(self) -> PokerTable:
        return PokerTable(self.stacks, self.prizes)

    def __repr__(self) -> str:
        lines = [
            f"{self.kind}: {self.symptom} ({counted(self.count, 'case')})",
            f"  stacks    {amounts_text(self.stacks)}",
            f"  prizes    {amounts_text(self.prizes)}",
        ]
        if self.expected is not None:
            lines.append(f"  expected  {listing([f'{float(x):.12g}' for x in self.expected])}")
        if self.got is not None:
            lines.append(f"  got       {listing([*map(_short, self.got)])}")
        return printable("\n".join([*lines, f"  {' '.join(self.detail.split())}"]))


@dataclass(frozen=True, repr=False)
class Audit:
    """`cases` were run and `not_run` were given up; `laws` counts the checks of laws."""

    cases: int
    not_run: int
    laws: int
    tolerance: float
    failures: tuple[Failure, ...]
    warnings: tuple[Failure, ...]
    notes: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return self.cases > 0 and not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        verdict = "Passed" if self.ok else f"Failed, with {counted(len(self.failures), 'finding')}"
        if self.ok and self.warnings:
            verdict += f", with {counted(len(self.warnings), 'warning')}"
        summary = (
            f"{verdict}: {counted(self.cases, 'case')} and {counted(self.laws, 'check')} of laws, "
            f"at a tolerance of {self.tolerance:g} of the pool."
        )
        remarks = "\n".join([*map(_warning, self.warnings), *self.notes])
        return "\n\n".join(filter(None, [*map(repr, self.failures), remarks, summary]))

    def _repr_markdown_(self) -> str:
        return "\n".join(f"    {line}" for line in repr(self).splitlines())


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
