"""Coq proves each axiom, as it is generated from the note."""

import re
import shutil
from pathlib import Path

import pytest
from support import coq

from icmsym.proof.axioms import texts
from icmsym.proof.coq import axioms, build
from icmsym.proof.coq.compiler import CoqFailure, compile_file
from icmsym.proof.coq.translation import coq_name, statement
from icmsym.proof.kernel.definitions import both, conditions, defined
from icmsym.proof.kernel.terms import Term, claim, truth
from icmsym.proof.language.problem import Problem, parse_problem

SOURCES = coq.SOURCES / "axioms"


def in_coq(test):
    return pytest.mark.slow(pytest.mark.needs("coqc")(test))


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axioms")
    try:
        axioms.require_coquelicot(folder)
    except CoqFailure:
        pytest.skip("Coquelicot is not installed")
    return folder


@pytest.fixture(scope="module")
def compiled(empty):
    axioms.compile_proofs(axioms.all_stated(), empty)
    return empty


@pytest.fixture
def folder(compiled, tmp_path):
    return shutil.copytree(compiled, tmp_path / "build")


def test_each_axiom_has_a_theorem_and_each_file_is_built():
    files = {path.name: path.read_text("utf-8") for path in SOURCES.glob("*.v")}
    assert set(build.project_files(SOURCES)) == {*files, axioms.GENERATED}
    theorems = re.findall(r"^Theorem (\w+) : Stated\.\1\.", "".join(files.values()), re.MULTILINE)
    assert set(theorems) == set(map(coq_name, texts())), "docs/coq.md says how to add a proof"


def test_a_statement_keeps_its_hypotheses_and_binders():
    problem = parse_problem("forall e: exists m: f(m) < e/2 - a", ["partial(f)", "a != 0"])
    assert " ".join(statement(problem).split()) == (
        "forall (v'a : R) (p'f : R -> option R), (Compare unequal (Some v'a) (Some (0))) -> "
        "(forall x0 : R, (exists x1 : R, (Compare Rlt (Meaning.Apply p'f (Some x1)) "
        "(Minus (Over (Some x0) (Some (2))) (Some v'a)))))"
    )


def test_a_name_without_a_meaning_is_refused():
    with pytest.raises(CoqFailure, match="f is a mapping"):
        statement(parse_problem("f(x) = 0", ["function(f)"]))


@in_coq
def test_all_are_proved_from_the_classical_axioms_alone(folder):
    assert axioms.confirm(texts(), folder) == {
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "Classical_Prop.classic",
        "Description.constructive_definite_description",
        "FunctionalExtensionality.functional_extensionality_dep",
    }


@in_coq
def test_each_symbol_is_defined_in_coq_exactly_where_the_kernel_says(folder):
    proofs = dict.fromkeys(
        ["x/y", "x^y", "x^-2", "sqrt(x)", "log(x)", "factorial(x)", "binomial(x, y)"], "by_cases"
    )
    proofs |= dict.fromkeys(["[z...][x]", "len((k for k in x..y)...)"], "by_cases")
    proofs |= {f"{op}(f(k) for k in x..y)": "by_terms" for op in ("sum", "product")}
    script = Path(__file__).with_name("Domains.v").read_text(encoding="utf-8")
    for text, proof in proofs.items():
        term = parse_problem(f"{text} = 0", ["partial(f)"]).statement.left
        same = Term("iff", (defined(term), both(*map(truth, conditions(term)))))
        script += f"Goal {statement(Problem(text, (), claim(same), ()))}. Proof. {proof}. Qed.\n"
    (folder / "Domains.v").write_text(script, encoding="utf-8")
    compile_file(folder / "Domains.v")


@in_coq
def test_an_axiom_that_lost_its_hypothesis_fails(empty, tmp_path):
    changed = axioms.all_stated() | {"exp-log": parse_problem("exp(log(x)) = x")}
    with pytest.raises(CoqFailure, match=r"rejected Arithmetic\.v"):
        axioms.compile_proofs(changed, tmp_path)


@in_coq
def test_an_added_axiom_fails(empty, monkeypatch):
    added = axioms.all_stated() | {"exp-sign": parse_problem("exp(x) > 0")}
    monkeypatch.setattr(axioms, "all_stated", lambda: added)
    with pytest.raises(CoqFailure, match=r"Main\.exp_sign was not found"):
        axioms.proved_axioms()


@in_coq
@pytest.mark.parametrize(
    ("theorem", "complaint"),
    [
        ("Stated.exp_log. Admitted.", r"assume Main\.exp_log"),
        ("Stated.exp_sum. exact Arithmetic.exp_sum. Qed.", "is expected to have type"),
    ],
    ids=["admitted", "another statement"],
)
def test_a_theorem_that_proves_too_little(theorem, complaint, folder):
    main = f"From ICM Require Arithmetic.\nTheorem exp_log : {theorem}\n"
    (folder / "Main.v").write_text(main, encoding="utf-8")
    compile_file(folder / "Main.v")
    with pytest.raises(CoqFailure, match=complaint):
        axioms.confirm(["exp-log"], folder)
