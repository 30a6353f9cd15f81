"""Edits that make Statements.v false: Coq refutes each one, and the proofs stop compiling."""

import shutil
from typing import NamedTuple

import pytest
from support import coq

from icmsym.proof.coq.build import CoqFailure, compile_project

pytestmark = [pytest.mark.slow, pytest.mark.needs("coqc")]


class Variant(NamedTuple):
    old: str
    new: str
    statement: str
    counterexample: str  # the values of the statement's variables


def flip(win, loss):
    return f"[Build_outcome (1/2) ({win}); Build_outcome (1/2) ({loss})]"


BET = f"[2; 2; 2] [3; 2; 1] 0%nat 1%nat {flip(1, -1)}"
WATCHED_BET = f"[2; 2; 2] [3; 2; 1] 0%nat 1%nat 2%nat {flip(1, -1)}"
POOL = "[2; 2; 2] [3; 2; 1] [0; 1]%nat (fun _ => 1) 2%nat"

VARIANTS = {
    "wrong_base_case": Variant(
        "seq 0 (length zs + 1)", "seq 0 (Nat.min (2 * length zs) (length zs + 1))",
        "Lemma_1", "(1/4) (1/4) []",
    ),
    "wrong_step": Variant(
        "1 - sum (firstn j xs)", "1 - nth (j - 1) xs 0",
        "Lemma_1", "(1/4) (1/5) [1/6]",
    ),
    "no_chips_need_be_left": Variant(
        " y + sum zs < 1 ->", "",
        "Lemma_1", "0 1 []",
    ),
    "prizes_need_not_drop": Variant(
        "prize prizes 2 > prize prizes N", "prize prizes 2 >= prize prizes N",
        "Theorem_1", f"[2; 2; 2] [3; 1; 1] 0%nat 1%nat {flip(1, -1)}",
    ),
    "prizes_in_any_order": Variant(
        "(2 <= k < N)%nat", "(3 <= k < N)%nat",
        "Theorem_1", f"[9; 9; 1; 1] [1; 1; 100; 0] 0%nat 1%nat {flip(1, -1)}",
    ),
    "stacks_may_be_empty": Variant(
        "  all_positive stacks\n", "  Forall (fun x => 0 <= x) stacks\n",
        "Theorem_2", f"[2; 2; 2; 0] [1; 1; 1] 0%nat 1%nat 2%nat {flip(1, -1)}",
    ),
    "bet_need_not_be_fair": Variant(
        "  /\\ expected bet (fun w => w) = 0\n", "",
        "Theorem_1", f"[2; 2; 2] [3; 2; 1] 0%nat 1%nat {flip(2, -1)}",
    ),
    "bet_may_be_zero": Variant(
        "\n  /\\ Exists (fun o => gain o <> 0) bet", "",
        "Theorem_1", f"[2; 2; 2] [3; 2; 1] 0%nat 1%nat {flip(0, 0)}",
    ),
    "bet_may_pass_the_stacks": Variant(
        "- stack stacks a <= gain o <= stack stacks b", "-9 <= gain o <= 9",
        "Theorem_1", f"[2; 2; 2] [3; 2; 1] 0%nat 1%nat {flip(5, -5)}",
    ),
    "pool_of_one": Variant(
        "(2 <= length bettors)", "(1 <= length bettors)",
        "Corollary_1_pooled", "[2; 2; 2] [3; 2; 1] [0%nat] (fun _ => 1) 2%nat",
    ),
    "theorem_1_reversed": Variant("prizes a) <", "prizes a) >", "Theorem_1", BET),
    "theorem_2_reversed": Variant("prizes c) >", "prizes c) <", "Theorem_2", WATCHED_BET),
    "pooled_reversed": Variant("\n  > equity", "\n  < equity", "Corollary_1_pooled", POOL),
    "merged_reversed": Variant(
        "prizes c > equity", "prizes c < equity",
        "Corollary_1_merged", "[2; 2; 2] [3; 2; 1] [0; 1]%nat 0%nat 2%nat",
    ),
}  # fmt: skip

# Prove the claim's hypotheses, then compare the two sides of its conclusion by calculation.
REFUTE = """
From Coq Require Import Lra.
From ICM Require Import Statements Evaluation Examples.

Ltac refute claim :=
  repeat lazymatch type of claim with ?condition -> _ =>
    specialize (claim (ltac:(hypothesis) : condition))
  end;
  lazymatch type of claim with _ ?x ?y =>
    first [assert (x < y) by calculate | assert (x = y) by calculate | assert (x > y) by calculate]
  end;
  lra.
"""


def refutation(name, variant):
    statements = (coq.SOURCES / "Statements.v").read_text(encoding="utf-8")
    edited = coq.replaced(statements, variant.old, variant.new).partition("Open Scope R_scope.")[2]
    return f"""
        Module {name}. {edited}
        Goal ~ {variant.statement}.
          intros claim. specialize (claim {variant.counterexample}).
          change equity with Statements.equity in claim. refute claim.
        Qed.
        End {name}.
    """


def test_coq_refutes_every_variant(tmp_path):
    coq.check(REFUTE + "".join(refutation(*item) for item in VARIANTS.items()), tmp_path)


def test_the_true_statement_is_not_refuted(tmp_path):
    unchanged = Variant("prizes a) <", "prizes a) <", "Theorem_1", BET)
    with pytest.raises(CoqFailure, match="Cannot find witness"):
        coq.check(REFUTE + refutation("unchanged", unchanged), tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "rejected"),
    [
        pytest.param(*VARIANTS["wrong_base_case"][:2], "Lemma1", id="wrong base case of q"),
        pytest.param(*VARIANTS["wrong_step"][:2], "Lemma1", id="wrong step of p"),
        pytest.param("| [] => 0", "| [] => 1", "Recursion", id="wrong base case of the ICM"),
        pytest.param("mine (without j others)", "mine others", "Recursion", id="wrong ICM step"),
        pytest.param(*VARIANTS["prizes_need_not_drop"][:2], "Recursion", id="dropped condition"),
        pytest.param(*VARIANTS["theorem_1_reversed"][:2], "Theorem1", id="reversed inequality"),
    ],
)
def test_the_proofs_fail(old, new, rejected, tmp_path):
    sources = shutil.copytree(coq.SOURCES, tmp_path / "sources")
    coq.edit(sources / "Statements.v", old, new)
    with pytest.raises(CoqFailure, match=rf"coqc rejected {rejected}\.v: line \d+"):
        compile_project(sources, tmp_path)
