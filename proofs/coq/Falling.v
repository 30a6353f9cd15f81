(** * Nonnegative, decreasing, convex functions of a stack

    This file does the work of the paper's Lemma 2 without derivatives: a function is convex if it
    lies above a line through each of its points. *)

From Coq Require Import Lra.
From ICM Require Import Statements Sums Recursion.

Record falling (f : R -> R) : Prop := {
  nonnegative : forall x, 0 <= x -> 0 <= f x;
  decreasing : forall x y, 0 <= x <= y -> f y <= f x;
  convex : forall x, 0 <= x -> exists slope, forall y, 0 <= y -> f x + slope * (y - x) <= f y
}.

Lemma falling_ext f g : (forall x, 0 <= x -> f x = g x) -> falling g -> falling f.
Proof.
  intros Heq [Hpos Hdec Hconv]. split.
  - intros x Hx. rewrite Heq; auto.
  - intros x y Hxy. rewrite !Heq by lra. auto.
  - intros x Hx. destruct (Hconv x Hx) as [slope Hline].
    exists slope. intros y Hy. rewrite !Heq; auto.
Qed.

Lemma falling_constant k : 0 <= k -> falling (fun _ => k).
Proof. split; intros; try lra. exists 0. intros; lra. Qed.

Lemma falling_reciprocal s : 0 < s -> falling (fun x => / (x + s)).
Proof.
  intros Hs. split.
  - intros x Hx. apply Rlt_le, Rinv_0_lt_compat. lra.
  - intros x y Hxy. apply Rinv_le_contravar; lra.
  - intros x Hx. exists (- / Rsqr (x + s)). intros y Hy.
    assert (Hgap : 0 <= Rsqr ((y - x) / (x + s)) * / (y + s)).
    { apply Rmult_le_pos; [apply Rle_0_sqr|apply Rlt_le, Rinv_0_lt_compat; lra]. }
    apply Rminus_le, Ropp_le_cancel. rewrite Ropp_0.
    apply (Rle_trans _ _ _ Hgap), Req_le. unfold Rsqr. field. lra.
Qed.

Lemma falling_plus f g : falling f -> falling g -> falling (fun x => f x + g x).
Proof.
  intros [Fpos Fdec Fconv] [Gpos Gdec Gconv]. split.
  - auto using Rplus_le_le_0_compat.
  - auto using Rplus_le_compat.
  - intros x Hx. destruct (Fconv x Hx) as [s Fline], (Gconv x Hx) as [t Gline].
    exists (s + t). intros y Hy. specialize (Fline y Hy). specialize (Gline y Hy). lra.
Qed.

(** The product rule. What the two lines leave over is a product of changes of the same sign. *)
Lemma falling_times f g : falling f -> falling g -> falling (fun x => f x * g x).
Proof.
  intros [Fpos Fdec Fconv] [Gpos Gdec Gconv]. split.
  - auto using Rmult_le_pos.
  - intros x y Hxy. assert (0 <= y) by lra. auto using Rmult_le_compat.
  - intros x Hx. destruct (Fconv x Hx) as [s Fline], (Gconv x Hx) as [t Gline].
    exists (s * g x + f x * t). intros y Hy.
    assert (Hsame_sign : 0 <= (f y - f x) * (g y - g x)).
    { destruct (Rle_lt_dec x y).
      - assert (f y <= f x /\ g y <= g x) by auto. nra.
      - assert (f x <= f y /\ g x <= g y) by auto using Rlt_le. nra. }
    pose proof (Rmult_le_compat_l _ _ _ (Gpos x Hx) (Fline y Hy)).
    pose proof (Rmult_le_compat_l _ _ _ (Fpos x Hx) (Gline y Hy)). lra.
Qed.

Lemma falling_over_winners zs : all_nonnegative zs -> forall f,
  (forall rest, one_fewer rest zs -> falling (f rest)) ->
  falling (fun x => over_winners zs (fun rest => f rest x)).
Proof.
  induction 1 as [|z zs Hz _ IH]; intros f Hf; simpl.
  - apply falling_constant; lra.
  - apply falling_plus; [apply falling_times|apply (IH (fun rest => f (z :: rest)))];
      auto using falling_constant.
Qed.

(** ** Dividing by the chips in play *)

(** One step of the ICM's recursion gives functions of this shape. *)
Definition diluted (f : R -> R) : Prop := exists numerator other_chips,
  (forall x, 0 <= x -> f x = numerator x / (x + other_chips))
  /\ 0 < other_chips /\ falling numerator.

Lemma diluted_falling f : diluted f -> falling f.
Proof.
  intros (n & s & Heq & Hs & Hn). apply (falling_ext _ _ Heq).
  apply falling_times; auto using falling_reciprocal.
Qed.

Definition strictly_decreasing (f : R -> R) : Prop := forall x y, 0 <= x < y -> f y < f x.

Lemma diluted_strictly_decreasing f :
  diluted f -> (forall x, 0 <= x -> 0 < f x) -> strictly_decreasing f.
Proof.
  intros (n & s & Heq & Hs & Hn) Hpos x y Hxy.
  assert (Hnumerators : f y * (y + s) <= f x * (x + s)).
  { rewrite !Heq by lra. field_simplify; try lra. apply Hn. lra. }
  assert (0 < f y) by (apply Hpos; lra).
  apply (Rmult_lt_reg_r (x + s)); nra.
Qed.
