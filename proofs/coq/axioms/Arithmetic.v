(* The axioms of roots, integers, powers, sums and lists. *)

From ICM Require Import Values.

(** Roots and extremes *)

Theorem root_sign : Stated.root_sign.
Proof. start. intros x H. rewrite when_true by lra. apply Rle_ge, sqrt_pos. Qed.

Lemma whole_power x n :
  x <> 0 \/ 0 <= IZR n -> Power (Some x) (Some (IZR n)) = Some (powerRZ x n).
Proof.
  intros H. unfold Power. evaluate. destruct (decide _) as [_|[]]; [|easy].
  now rewrite when_true, floor_integer.
Qed.

Theorem root_squared : Stated.root_squared.
Proof.
  start. intros x H. rewrite when_true, whole_power by lra. apply pow2_sqrt. lra.
Qed.

Theorem abs_above : Stated.abs_above.
Proof. exact Rabs_right. Qed.

Theorem abs_below : Stated.abs_below.
Proof. exact Rabs_left1. Qed.

Theorem min_first : Stated.min_first.
Proof. exact Rmin_left. Qed.

Theorem min_second : Stated.min_second.
Proof. start. intros. apply Rmin_right. lra. Qed.

Theorem max_first : Stated.max_first.
Proof. start. intros. apply Rmax_left. lra. Qed.

Theorem max_second : Stated.max_second.
Proof. exact Rmax_right. Qed.

(** Integers *)

Theorem integer_sum : Stated.integer_sum.
Proof. start. intros ? ? [m ->] [n ->]. now rewrite <- plus_IZR. Qed.

Theorem integer_product : Stated.integer_product.
Proof. start. intros ? ? [m ->] [n ->]. now rewrite <- mult_IZR. Qed.

Theorem integer_gap : Stated.integer_gap.
Proof. start. intros ? [n ->] H. integers. Qed.

Theorem floor_bounds : Stated.floor_bounds.
Proof. start. intros x. destruct (base_Int_part x). repeat split; auto. lra. Qed.

(** Powers and factorials *)

Theorem power_step : Stated.power_step.
Proof.
  start. intros ? x [n ->] H. rewrite <- plus_IZR, !whole_power by (rewrite ?plus_IZR; lra).
  evaluate. destruct H as [H|H].
  - now rewrite powerRZ_add, powerRZ_1.
  - replace (n + 1)%Z with (Z.of_nat (S (Z.to_nat n))) by integers.
    replace n with (Z.of_nat (Z.to_nat n)) at 2 by integers.
    rewrite <- !pow_powerRZ. apply Rmult_comm.
Qed.

Lemma factorial_integer n :
  (0 <= n)%Z -> Factorial (Some (IZR n)) = Some (INR (fact (Z.to_nat n))).
Proof.
  intros H. unfold Factorial. evaluate. rewrite when_true, count_integer; auto using IZR_le.
Qed.

Theorem factorial_step : Stated.factorial_step.
Proof.
  start. intros ? [n ->] H. rewrite <- plus_IZR, !factorial_integer by integers. evaluate.
  replace (Z.to_nat (n + 1)) with (S (Z.to_nat n)) by integers.
  rewrite fact_simpl, mult_INR. f_equal. integers.
Qed.

Theorem binomial_inside : Stated.binomial_inside.
Proof.
  start. intros ? ? [n ->] N [k ->] low high.
  rewrite <- minus_IZR, !factorial_integer by integers. unfold Binomial. evaluate.
  rewrite !when_true; auto using Rge_le, Rmult_integral_contrapositive_currified, INR_fact_neq_0.
  destruct (decide _); [|lra]. rewrite !count_integer, Z2Nat.inj_sub by integers. reflexivity.
Qed.

Theorem binomial_outside : Stated.binomial_outside.
Proof.
  start. intros k n ? ? ? ?. unfold Binomial. evaluate. rewrite when_true by auto using Rge_le.
  destruct (decide _); cbn; lra.
Qed.

(** Sums, products and lists *)

Definition range a n := map (fun i => IZR a + INR i) (seq 0 n).

Lemma span_integers a b :
  Span (Some (IZR a)) (Some (IZR b)) = Some (range a (Z.to_nat (b - a + 1))).
Proof. unfold Span. evaluate. now rewrite when_true, <- minus_IZR, <- plus_IZR, count_integer. Qed.

Lemma span_empty a b : whole a -> whole b -> b < a -> Span (Some a) (Some b) = Some nil.
Proof.
  intros [m ->] [n ->] H. rewrite span_integers.
  now replace (Z.to_nat (n - m + 1)) with O by integers.
Qed.

Lemma span_last a b z : a <= b -> Span (Some a) (Some b) = Some z ->
  exists y, Span (Some a) (Some (b - 1)) = Some y /\ z = y ++ b :: nil.
Proof.
  intros H E. assert (whole a /\ whole b) as [[m ->] [n ->]].
  { revert E. unfold Span, when. evaluate. now destruct (decide _). }
  rewrite <- minus_IZR. rewrite span_integers in *. injection E as <-. eexists. split; [easy|].
  replace (Z.to_nat (n - m + 1)) with (S (Z.to_nat (n - 1 - m + 1))) by integers.
  unfold range. rewrite seq_S, map_app. cbn [map]. do 2 f_equal. integers.
Qed.

Lemma fold_last (step : option R -> option R -> option R) first f a b :
  let fold high := bind (Span (Some a) (Some high)) (fun z => fold_left step (map f z) first) in
  a <= b -> Compare eq (fold b) (fold b) -> Compare eq (fold b) (step (fold (b - 1)) (f b)).
Proof.
  cbv zeta beta. intros H. destruct (Span (Some a) (Some b)) as [z|] eqn:E; [|easy].
  destruct (span_last a b z H E) as (y & -> & ->). cbn [bind]. now rewrite map_app, fold_left_app.
Qed.

Theorem sum_empty : Stated.sum_empty.
Proof. start. intros. unfold Summation. now rewrite span_empty. Qed.

Theorem sum_last : Stated.sum_last.
Proof. intros a b f. exact (fold_last Plus (Some 0) f a b). Qed.

Theorem product_empty : Stated.product_empty.
Proof. start. intros. unfold Multiplication. now rewrite span_empty. Qed.

Theorem product_last : Stated.product_last.
Proof. intros a b f. exact (fold_last Times (Some 1) f a b). Qed.

Lemma items_one z : Items (Some z :: nil) = Some z.
Proof. cbn. now rewrite app_nil_r. Qed.

Lemma at_integer z i : (1 <= i <= Z.of_nat (length z))%Z ->
  At (Some z) (Some (IZR i)) = Some (nth (Z.to_nat (i - 1)) z 0).
Proof.
  intros H. unfold At. evaluate. rewrite when_true, <- minus_IZR, count_integer; [easy|].
  repeat split; auto; integers.
Qed.

Theorem member_next : Stated.member_next.
Proof.
  start. intros ? x z [i ->]. change (Items (Single _ :: _)) with (Some (x :: z ++ nil)).
  rewrite items_one, app_nil_r. unfold Len. evaluate. intros low high.
  rewrite <- plus_IZR, !at_integer by (cbn [length]; integers).
  now replace (Z.to_nat (i + 1 - 1)) with (S (Z.to_nat (i - 1))) by integers.
Qed.

Lemma range_length a n : length (range a n) = n.
Proof. unfold range. now rewrite map_length, seq_length. Qed.

Theorem span_length : Stated.span_length.
Proof.
  start. intros ? ? [a ->] [b ->]. rewrite span_integers, items_one. unfold Len. evaluate.
  rewrite range_length. unfold Rmax. destruct (Rle_dec _ _) as [H|H%Rnot_le_lt]; integers.
Qed.

Theorem span_member : Stated.span_member.
Proof.
  start. intros ? ? ? [a ->] [b ->] [i ->] low high.
  rewrite span_integers, items_one, at_integer by (rewrite range_length; integers). evaluate.
  rewrite (nth_indep _ 0 (IZR a + INR 0)) by (rewrite range_length; integers).
  unfold range. rewrite (map_nth (fun i => IZR a + INR i)), seq_nth; integers.
Qed.

(** The exponential, the logarithm and real powers *)

Theorem exp_sum : Stated.exp_sum.
Proof. exact exp_plus. Qed.

Theorem exp_tangent : Stated.exp_tangent.
Proof. intros x. apply Rle_ge, exp_ineq1_le. Qed.

Theorem exp_log : Stated.exp_log.
Proof. start. intros x H. rewrite when_true by easy. now apply exp_ln. Qed.

Theorem real_power : Stated.real_power.
Proof.
  start. intros x y H. unfold Power. evaluate. rewrite (when_true (0 < x)) by easy.
  destruct (decide (whole y)) as [[n ->]|_].
  - rewrite when_true, floor_integer by lra. now apply powerRZ_Rpower.
  - now destruct (decide _).
Qed.

Theorem power_of_zero : Stated.power_of_zero.
Proof.
  start. intros y H. unfold Power. evaluate. destruct (decide (whole y)) as [[n ->]|_].
  - rewrite when_true, floor_integer by lra. apply lt_IZR in H.
    destruct n; try easy. apply pow_i. lia.
  - destruct (decide _); [lra|]. now rewrite when_true.
Qed.
