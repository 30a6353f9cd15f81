"""What checking a claim found, and how a set of findings shows in a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from icmsym.base.errors import shortened
from icmsym.proof.coq.build import CoqFailure
from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.language.functions import definitions_in
from icmsym.proof.language.plain import plain
from icmsym.proof.language.typeset import Prose, terms_in
from icmsym.proof.notes.write_up import written_definition
from icmsym.proof.prover.given import NotShown
from icmsym.render.blocks import Block, Link, Strong, Table
from icmsym.render.latex import Latex
from icmsym.render.result import Shown

from .argument import Argument, ClaimIsFalse, noted_in, written
from .claim import Claim, Scope
from .noted import Noted

_LONGEST_COMPLAINT = 160
MEANINGS = {
    "proved": "shown with no bound on size",
    "reproduced": "recomputed in exact numbers",
    "erratum": "false as printed, with a witness and a checked correction",
    "caveat": "right in substance, but needs a condition, a looser reading or one more step",
    "unknown": "no proof was found",
    "failed": "a check did not pass",
}


class _Unlinked(Latex):
    def link(self, link: Link) -> str:
        return self.text(link.text)


@dataclass(frozen=True)
class CheckedClaim(Shown):
    """What checking one claim found. `witness` is the point at which a printed claim fails."""

    id: str
    title: str
    status: str
    scope: str
    witness: dict[str, str] | None
    _claim: Claim = field(repr=False)
    _statement: tuple[Block, ...] = field(repr=False)
    _proof: tuple[Block, ...] = field(repr=False)
    # The results of the note that it prints, and those that it only refers to.
    _stated: tuple[Noted, ...] = field(default=(), repr=False, compare=False)
    _cited: tuple[Noted, ...] = field(default=(), repr=False, compare=False)
    _argument: Argument | None = field(default=None, repr=False, compare=False)

    def _with_definitions(self) -> list[Block]:
        """The statement, for a place that has no section on notation."""
        heads = definitions_in(terms_in([*self._statement, *self._proof]))
        clauses = [block for head in heads for block in written_definition(head)]
        return [*self._statement, *[Prose("Here, by definition,")] * bool(heads), *clauses]

    def _blocks(self) -> list[Block]:
        heading = Prose("{}: {} ({}; {})", Strong(self.id), self.title, self.status, self.scope)
        return [heading, *self._with_definitions(), *self._proof]

    def _repr_latex_(self) -> str:
        return _Unlinked().blocks(self._blocks())


def check(claim: Claim, scope: Scope, **variant: object) -> CheckedClaim:
    """Only a script that runs to its end passes."""
    try:
        argument = claim.script(scope, **variant)
    except NotShown as error:
        goal = shortened(plain(error.goal), _LONGEST_COMPLAINT)
        return _unproved(claim, "unknown", f"no proof was found of {goal}")
    except (KernelError, ClaimIsFalse, CoqFailure) as error:
        return _unproved(claim, "failed", shortened(str(error), _LONGEST_COMPLAINT))
    statement, proof = (tuple(written(parts)) for parts in (argument.statement, argument.proof))
    found = argument.status, argument.scope, argument.witness
    noted = noted_in([*argument.statement, *argument.proof]), noted_in(argument.unprinted)
    return CheckedClaim(claim.id, claim.title, *found, claim, statement, proof, *noted, argument)


def _unproved(claim: Claim, status: str, why: str) -> CheckedClaim:
    statement = Prose("Not shown: {}.", why.removesuffix("."))
    return CheckedClaim(claim.id, claim.title, status, why, None, claim, (statement,), ())


@dataclass(frozen=True, repr=False)
class Verification(Shown):
    """The findings of one run. Iterate over it, or index it by a claim's id."""

    claims: tuple[CheckedClaim, ...]

    @property
    def ok(self) -> bool:
        """Whether something was checked, and nothing failed or stayed unknown."""
        return bool(self.claims) and all(f.status not in ("failed", "unknown") for f in self)

    def __bool__(self) -> bool:
        return self.ok

    def __iter__(self) -> Iterator[CheckedClaim]:
        return iter(self.claims)

    def __getitem__(self, id: str) -> CheckedClaim:
        return {finding.id: finding for finding in self}[id]

    def __repr__(self) -> str:
        return "\n".join(f"{f.id}: {f.status} ({f.scope})" for f in self)

    def _blocks(self) -> list[Block]:
        if len(self.claims) == 1:
            return self.claims[0]._blocks()
        rows = [[f.id, f.title, f.status, f.scope] for f in self]
        return [Table(["Id", "Claim", "Status", "Scope"], rows, text_columns=4)]

    def _repr_latex_(self) -> str:
        return _Unlinked().blocks(self._blocks())
