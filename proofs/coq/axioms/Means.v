(* The axiom of means. *)

From Coq Require Import Lia.
From ICM Require Import Values.

Lemma mean_from_above chances : Forall (Rlt 0) chances -> forall v : nat -> R,
  always chances (fun i => v i >= 0) ->
  exists m, Mean chances (fun i => Some (v i)) = Some m /\ m >= 0
    /\ (m = 0 -> always chances (fun i => v i = 0)).
Proof.
  unfold always. induction 1 as [|c others positive _ IH]; intros v above; simpl in *.
  - exists 0. repeat split; [lra | lia].
  - destruct (IH (fun i => v (S i))) as (m & -> & ? & vanishes); [intros; apply above; lia|].
    assert (v O >= 0) by (apply above; lia).
    exists (c * v O + m). repeat split; [nra|].
    intros ? [|i] ?; [nra | apply vanishes; [nra | lia]].
Qed.

Theorem mean_zero : Stated.mean_zero.
Proof.
  intros v chances [positive _] above mean.
  destruct (mean_from_above chances positive v above) as (m & value & _ & vanishes).
  apply vanishes. intros. specialize (mean O). rewrite value in mean.
  destruct chances; [now inversion value | apply mean; simpl; lia].
Qed.
