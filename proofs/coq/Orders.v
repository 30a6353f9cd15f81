(** * Equity is the sum of prize times p over the finishing orders *)

From Coq Require Import Lra Permutation.
From ICM Require Import Statements Library Sums Lemma1 Recursion Seats.

Lemma sum_one_more us y : sum (us ++ [y]) = sum us + y.
Proof. induction us; simpl; lra. Qed.

Lemma p_one_more us y : p (us ++ [y]) = p us * (y / (1 - sum us)).
Proof.
  rewrite !p_in_order. generalize 1. induction us as [|u us IH]; intros chips; simpl.
  - rewrite Rminus_0_r. ring.
  - rewrite IH. replace (chips - (u + sum us)) with (chips - u - sum us); ring.
Qed.

Lemma orders_after c ms : 0 < c -> forall us zs,
  all_nonnegative zs -> c + sum us + sum zs = 1 -> orders us c zs ms = p us * icm ms c zs.
Proof.
  intros Hc. induction ms as [|t ms IH]; intros us zs Hzs Htotal; cbn [orders icm]; [ring|].
  pose proof (sum_nonnegative _ Hzs). destruct Req_EM_T; [lra|].
  assert (Hleft : 1 - sum us = c + sum zs) by lra.
  rewrite Rmult_plus_distr_l, <- sum_over_scale, p_one_more, Hleft. f_equal; [ring|].
  apply sum_over_ext. intros j Hj%in_seats%seat_to_front.
  pose proof (sum_permutation _ _ Hj) as Hsum. simpl in Hsum. rewrite IH, p_one_more, Hleft.
  - ring.
  - exact (Forall_inv_tail (Permutation_Forall Hj Hzs)).
  - rewrite sum_one_more. lra.
Qed.
