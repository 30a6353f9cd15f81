(** * The five statements of Statements.v, proved

    `icmsym verify --coq` checks the type of each theorem here, and reads its assumptions. *)

From ICM Require Import Statements.
From ICM Require Lemma1 Theorem1 Theorem2 Corollary1.

Theorem lemma_1 : Lemma_1.
Proof. exact Lemma1.q_closed_form. Qed.

Theorem theorem_1 : Theorem_1.
Proof. exact Theorem1.bettor_loses. Qed.

Theorem theorem_2 : Theorem_2.
Proof. exact Theorem2.bystander_gains. Qed.

Theorem corollary_1_pooled : Corollary_1_pooled.
Proof. exact Corollary1.pooled_bet_helps. Qed.

Theorem corollary_1_merged : Corollary_1_merged.
Proof. exact Corollary1.merging_helps. Qed.
