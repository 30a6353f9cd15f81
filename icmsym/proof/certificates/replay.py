"""A certificate's steps, taken again by the kernel's rules."""

from collections import ChainMap
from collections.abc import Callable
from functools import lru_cache

from icmsym.base.confined import Message, OnStep
from icmsym.proof.derived import piecewise
from icmsym.proof.kernel import algebra, bets, declared, induction, propositions  # noqa: F401
from icmsym.proof.kernel.evaluation import Argued
from icmsym.proof.kernel.terms import KernelError, Term
from icmsym.proof.kernel.theorem import RULES, Theorem, require, sides
from icmsym.proof.kernel.verdicts import require_proof, require_witness
from icmsym.proof.language.functions import definitions_in, with_names_apart
from icmsym.proof.language.latex_terms import latex_together
from icmsym.proof.language.notation import as_conditions, renamed_in
from icmsym.proof.language.plain import plain, plain_clauses, plain_conditions

from .layout import CITED, Entry
from .reader import Certificate, Earlier, Steps, read_certificate

# Importing a module registers its rules. These were the kernel's in versions 1 and 2.
_PIECEWISE: dict[str, Callable[..., Theorem]] = {
    "root_sign": piecewise.root_sign,
    "root_squared": piecewise.root_squared,
    "branch": piecewise.branch,
    "is_true": piecewise.is_true,
    "whether": piecewise.whether,
}
STEPS = ChainMap(RULES, _PIECEWISE)


def replay_steps(
    steps: Steps, cited: Callable[[str], Theorem | None] = lambda _: None
) -> list[Theorem]:
    theorems: list[Theorem] = []
    for rule, arguments in steps:
        values = [theorems[a.step] if isinstance(a, Earlier) else a for a in arguments]
        try:
            theorem = cited(*arguments) if rule == CITED else _taken(rule, *map(_frozen, values))
            if theorem is None:
                raise KernelError("the cited result is not at hand")
        except (KernelError, RecursionError, OverflowError, ValueError) as error:
            raise KernelError(f"step {len(theorems)} ({rule}) fails: {error!s:.200}") from None
        theorems.append(theorem)
    return theorems


def _frozen(value: object) -> object:
    return tuple(value.items()) if isinstance(value, dict) else value


@lru_cache(maxsize=1 << 14)
def _taken(rule: str, *values: object) -> Theorem:
    """The proofs of a note have many steps in common."""
    return STEPS[rule](*(dict(v) if type(v) is tuple else v for v in values))


def replay(certificate: Certificate) -> None:
    """Raises KernelError unless every result of the certificate is as it says."""
    theorems = replay_steps(certificate.steps)
    for problem, values, step, _, argued, is_misleading in certificate.entries:
        require(not is_misleading, "the steps prove something other than its text says")
        point = Argued(values, (theorems[number] for number in argued))
        if step is None:
            require_witness(problem.statement, problem.hypotheses, point)
        else:
            require_proof(theorems[step], problem.statement, problem.hypotheses, point)


def replay_job(_: OnStep, text: str, name: str) -> Message:
    """The answer is printed from the terms that were checked, not copied from the file."""
    certificate = read_certificate(text, name)
    try:
        replay(certificate)
    except KernelError as error:
        return {"reason": str(error)}
    problems = [entry.problem for entry in certificate.entries]
    terms = list(sides(r for p in problems for r in (p.statement, *p.hypotheses)))
    renamed = with_names_apart(terms, {})
    heads = [renamed.get(head, head) for head in definitions_in(terms)]
    return {
        "results": [_described(entry, renamed) for entry in certificate.entries],
        "definitions": [clause for head in heads for clause in plain_clauses(head)],
        "reason": f"the kernel replayed {len(certificate.steps):,} steps",
    }


def _described(entry: Entry, renamed: dict[Term, Term]) -> Message:
    stated = entry.problem.statement, *entry.problem.hypotheses
    statement, *hypotheses = (renamed_in(relation, renamed) for relation in stated)
    shown, *conditions = latex_together([statement, *as_conditions(hypotheses, [statement])])
    return {
        "id": entry.id,
        "verdict": "refuted" if entry.step is None else "proved",
        "statement": plain(statement),
        "given": plain_conditions(hypotheses, statement),
        "latex": shown + (r"\quad\text{if } " + r",\ ".join(conditions) if conditions else ""),
    }
