"""A certificate's steps, taken again by the kernel's rules."""

from icmsym.base.confined import Message, OnStep
from icmsym.proof.kernel import algebra, logic  # noqa: F401  (importing them registers their rules)
from icmsym.proof.kernel.terms import KernelError
from icmsym.proof.kernel.theorem import RULES, Theorem
from icmsym.proof.language.latex_terms import latex_of
from icmsym.proof.language.plain import plain

from .acceptance import require_proof
from .reader import Certificate, Earlier, read_certificate


def replay(certificate: Certificate) -> Theorem:
    """Raises KernelError unless the steps prove the certificate's statement."""
    theorems: list[Theorem] = []
    for rule, arguments in certificate.steps:
        values = [theorems[a.step] if isinstance(a, Earlier) else a for a in arguments]
        try:
            theorems.append(RULES[rule](*values))
        except (KernelError, RecursionError, OverflowError, ValueError) as error:
            raise KernelError(f"step {len(theorems)} ({rule}) fails: {error!s:.200}") from None
    problem = certificate.problem
    require_proof(theorems[-1], problem.statement, problem.hypotheses, certificate.point)
    return theorems[-1]


def replay_job(_: OnStep, text: str, name: str) -> Message:
    """The statement in the answer is printed from the theorem, not copied from the file."""
    certificate = read_certificate(text, name)
    try:
        theorem = replay(certificate)
    except KernelError as error:
        return {"reason": str(error)}
    hypotheses = certificate.problem.hypotheses
    conditions = r",\ ".join(map(latex_of, hypotheses))
    return {
        "statement": plain(theorem.conclusion),
        "given": [plain(hypothesis) for hypothesis in hypotheses],
        "latex": latex_of(theorem.conclusion) + (conditions and rf"\quad\text{{if }} {conditions}"),
        "reason": f"the kernel replayed {len(certificate.steps):,} steps",
    }
