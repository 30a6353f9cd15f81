"""Having Coq prove the kernel's axioms, from statements that are generated on each run."""

import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from icmsym.proof.axioms import stated, texts
from icmsym.proof.language.problem import Problem

from .build import AXIOMS_OF_THE_REALS, printed_assumptions, project_files, source_folder
from .compiler import LIBRARY, CoqFailure, compile_file
from .translation import coq_name, statements_file

__all__ = ["CoqFailure", "proved_axioms"]

GENERATED = "Stated.v"
# The excluded middle, and naming the one object with a property.
CLASSICAL_AXIOMS = AXIOMS_OF_THE_REALS | {
    "Classical_Prop.classic",
    "Description.constructive_definite_description",
}


def proved_axioms() -> list[str]:
    """The ids of all the axioms. Raises `CoqFailure` unless Coq proves each."""
    problems = all_stated()
    try:
        with TemporaryDirectory(prefix="icmsym-coq-") as name:
            folder = Path(name)
            require_coquelicot(folder)
            compile_proofs(problems, folder)
            confirm(problems, folder)
    except OSError as error:
        raise CoqFailure(f"the proofs could not be built: {error}") from None
    return list(problems)


def all_stated() -> dict[str, Problem]:
    return {id: stated(id) for id in texts()}


def require_coquelicot(folder: Path) -> None:
    probe = folder / "Probe.v"
    probe.write_text("From Coquelicot Require Rbar.\n", encoding="utf-8")
    try:
        compile_file(probe)
    except CoqFailure:
        raise CoqFailure(
            "that needs the library Coquelicot (`sudo apt install libcoq-coquelicot`)"
        ) from None


def compile_proofs(problems: Mapping[str, Problem], folder: Path) -> None:
    sources = source_folder() / "axioms"
    (folder / GENERATED).write_text(statements_file(problems), encoding="utf-8")
    for name in project_files(sources):
        if name != GENERATED:
            shutil.copyfile(sources / name, folder / name)
        compile_file(folder / name)


def confirm(ids: Collection[str], folder: Path) -> frozenset[str]:
    """Check that each has a theorem of exactly its statement. Gives what the proofs rest on."""
    # Nothing is imported, so no notation or name of the proofs can change what these lines mean.
    theorems = [f"({LIBRARY}.Main.{n} : {LIBRARY}.Stated.{n})" for n in map(coq_name, ids)]
    lines = [
        f"Require {LIBRARY}.Main.",
        "Definition axioms := (" + ",\n".join(theorems) + ").",
        'Redirect "axioms" Print Assumptions axioms.',
    ]
    (folder / "FinalCheck.v").write_text("\n".join(lines) + "\n", encoding="utf-8")
    compile_file(folder / "FinalCheck.v")
    assumed = printed_assumptions("axioms", folder)
    if extra := sorted(assumed - CLASSICAL_AXIOMS):
        raise CoqFailure(f"the proofs assume {', '.join(extra)}")
    return assumed
