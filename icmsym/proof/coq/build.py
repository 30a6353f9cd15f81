"""Compiling the Coq proofs afresh, and checking that they prove what they state."""

import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from .compiler import LIBRARY, CoqFailure, compile_file, require_coq

__all__ = ["CoqFailure", "proved_theorems", "require_coq"]

# Each claim's statements in Statements.v. Main.v proves each under its name in lower case.
STATEMENTS = {
    "lemma-1": ("Lemma_1",),
    "theorem-1": ("Theorem_1",),
    "theorem-2": ("Theorem_2",),
    "corollary-1": ("Corollary_1_pooled", "Corollary_1_merged"),
}

# The library's results that Library.v states, as Law_ and the id. Laws.v proves them likewise.
LAWS = (
    *("by-orders", "chip-share", "any-order", "empty-seat", "below-first", "own-stack"),
    *("opponent", "theorem-1", "theorem-2", "merging", "corollary-1"),
)

# The standard library builds its real numbers on these.
AXIOMS_OF_THE_REALS = frozenset(
    {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
)

PROJECT_FILE = "_CoqProject"


def proved_theorems() -> frozenset[str]:
    """The ids of the claims that Coq proves. Coq runs once per process, even if it fails.

    Raises `InputError` if Coq is missing, and `CoqFailure` if any proof or check fails.
    """
    require_coq()
    outcome = _outcome()
    if isinstance(outcome, CoqFailure):
        raise outcome
    return outcome


@cache
def _outcome() -> frozenset[str] | CoqFailure:
    try:
        with TemporaryDirectory(prefix="icmsym-coq-") as folder:
            compile_project(source_folder(), Path(folder))
            return confirmed_claims(read_assumptions(Path(folder)))
    except CoqFailure as failure:
        return failure
    except OSError as error:
        return CoqFailure(f"the Coq proofs could not be built: {error}")


def source_folder() -> Path:
    """The copy inside an installed package, or else proofs/coq of the checkout."""
    package = Path(__file__).resolve().parent
    for folder in (package / "theories", package.parents[2] / "proofs" / "coq"):
        if (folder / PROJECT_FILE).is_file():
            return folder
    raise CoqFailure("the Coq sources are missing from this installation; reinstall icmsym")


def project_files(sources: Path) -> list[str]:
    """The names of the files, each after those that it imports."""
    words = (sources / PROJECT_FILE).read_text(encoding="utf-8").split()
    return [word for word in words if word.endswith(".v")]


def compile_project(sources: Path, folder: Path) -> None:
    """Only source text is copied, so that nothing compiled earlier is trusted."""
    for name in project_files(sources):
        shutil.copyfile(sources / name, folder / name)
        compile_file(folder / name)


def law_name(law: str) -> str:
    return "Law_" + law.replace("-", "_")


def read_assumptions(folder: Path) -> dict[str, frozenset[str]]:
    """What the proof of each statement rests on. Coq first checks that it proves that statement."""
    names = {name: ("Statements", "Main") for group in STATEMENTS.values() for name in group}
    names |= {law_name(law): ("Library", "Laws") for law in LAWS}
    # Nothing is imported, so no notation or name of the proofs can change what these lines mean.
    lines = [f"Require {LIBRARY}.Main {LIBRARY}.Laws."]
    for name, (stated, proved) in names.items():
        statement, proof = f"{LIBRARY}.{stated}.{name}", f"{LIBRARY}.{proved}.{name.lower()}"
        lines.append(f"Definition {name} : {statement} := {proof}.")
        lines.append(f'Redirect "{name}" Print Assumptions {name}.')
    (folder / "FinalCheck.v").write_text("\n".join(lines) + "\n", encoding="utf-8")
    compile_file(folder / "FinalCheck.v")
    return {name: printed_assumptions(name, folder) for name in names}


def printed_assumptions(name: str, folder: Path) -> frozenset[str]:
    try:
        printed = (folder / f"{name}.out").read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        raise CoqFailure(f"Coq printed no assumptions for {name}") from None
    return parse_assumptions(printed)


def parse_assumptions(printed: str) -> frozenset[str]:
    """The first word of each entry of `Print Assumptions`; an entry's other lines are indented."""
    heading, *lines = printed.strip().splitlines() or [""]
    entries = frozenset(line.split()[0] for line in lines if line[:1].strip())
    if heading != "Axioms:" or not entries:  # a theorem about the reals always rests on some
        raise CoqFailure(f"Print Assumptions gave no list of axioms: {heading[:60]!r}")
    return entries


def confirmed_claims(assumptions: Mapping[str, frozenset[str]]) -> frozenset[str]:
    """The claims whose statements are all proved. An axiom of our own fails the whole build."""
    for name, axioms in assumptions.items():
        if extra := sorted(axioms - AXIOMS_OF_THE_REALS):
            raise CoqFailure(f"the proof of {name} assumes {', '.join(extra)}")
    return frozenset(
        claim for claim, names in STATEMENTS.items() if all(name in assumptions for name in names)
    )
