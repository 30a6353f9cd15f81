"""The results of the model's notes, replayed from their steps when first needed."""

from functools import cache
from pathlib import Path

from icmsym.proof.certificates.reader import read_document, read_tables
from icmsym.proof.certificates.replay import replay_steps
from icmsym.proof.kernel import logic
from icmsym.proof.kernel.declared import in_symbols
from icmsym.proof.kernel.terms import Term
from icmsym.proof.kernel.theorem import Theorem, require, sides
from icmsym.proof.shipped import shipped

NOTES = ("icm", "jensen")


@cache
def lemma(id: str) -> Theorem:
    path = steps_of(id)
    require(path.exists(), f"the steps of {id} are missing")
    document = read_document(path.read_text(encoding="utf-8"), path.name)
    theorem: Theorem = replay_steps(read_tables(document)[1], lemma)[document["step"]]
    return theorem


def steps_of(id: str) -> Path:
    return shipped("steps") / "model" / f"{id}.json"


def instance(id: str, **values: Term) -> Theorem:
    theorem = _in_symbols(id)
    leaves = {v for side in sides([theorem.conclusion, *theorem.hypotheses]) for v in side.free}
    return logic.instantiate(theorem, {leaf: values[leaf.name] for leaf in leaves})


@cache
def _in_symbols(id: str) -> Theorem:
    return in_symbols(lemma(id))
