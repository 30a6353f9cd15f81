(** * Jensen's inequality for a bet

    A fair bet leaves a linear function of the gain w unchanged on average. So it raises any
    function that lies above a line through its value at w = 0. *)

From Coq Require Import Lra.
From ICM Require Import Statements Sums Recursion Falling.

(** The gain runs from -a to b. If [strict] holds, F meets the line at w = 0 only. Carrying that
    condition along lets one induction prove the weak and the strict inequality together. *)
Definition above_line (strict : Prop) (a b : R) (F : R -> R) : Prop :=
  exists slope, forall w, - a <= w <= b ->
    F 0 + slope * w <= F w /\ (strict -> w <> 0 -> F 0 + slope * w < F w).

Lemma expected_linear bet k slope : fair bet -> expected bet (fun w => k + slope * w) = k.
Proof.
  unfold fair, expected. intros (_ & Htotal & Hmean & _).
  rewrite (sum_over_ext _ _ (fun o => k * chance o + slope * (chance o * gain o)))
    by (intros; ring).
  rewrite sum_over_plus, !sum_over_scale, Htotal, Hmean. ring.
Qed.

Lemma expected_opposite bet F : expected bet (fun w => - F w) = - expected bet F.
Proof. unfold expected, sum_over. induction bet; simpl; lra. Qed.

Lemma jensen strict a b F bet :
  above_line strict a b F -> fair bet -> Forall (fun o => - a <= gain o <= b) bet ->
  F 0 <= expected bet F /\ (strict -> F 0 < expected bet F).
Proof.
  intros [slope Hline] Hfair Hrange. rewrite <- (expected_linear bet (F 0) slope Hfair).
  destruct Hfair as (Hchance & _ & _ & Hmoves). rewrite Forall_forall in Hchance, Hrange.
  assert (Heach : forall o, In o bet -> chance o * (F 0 + slope * gain o) <= chance o * F (gain o)).
  { intros o Ho. apply Rmult_le_compat_l; [apply Rlt_le|apply Hline]; auto. }
  split; [now apply sum_over_le|].
  intros Hstrict. apply sum_over_lt; [assumption|].
  rewrite Exists_exists in *. destruct Hmoves as (o & Ho & Hgain).
  exists o. split; [assumption|]. apply Rmult_lt_compat_l; [|apply Hline]; auto.
Qed.

(** ** Building such functions *)

Lemma above_line_weaken (strict strict' : Prop) a b F :
  above_line strict a b F -> (strict' -> strict) -> above_line strict' a b F.
Proof. intros [slope Hline] H. exists slope. intros w Hw. specialize (Hline w Hw). tauto. Qed.

Lemma above_line_ext strict a b F G : 0 <= a -> 0 <= b ->
  (forall w, - a <= w <= b -> F w = G w) -> above_line strict a b G -> above_line strict a b F.
Proof.
  intros Ha Hb Heq [slope Hline]. exists slope. intros w Hw. rewrite !Heq by lra. auto.
Qed.

Lemma above_line_linear a b k slope : above_line False a b (fun w => k + slope * w).
Proof. exists slope. split; [lra|easy]. Qed.

Lemma above_line_plus strict other a b F G :
  above_line strict a b F -> above_line other a b G -> above_line strict a b (fun w => F w + G w).
Proof.
  intros [s Fline] [t Gline]. exists (s + t). intros w Hw.
  destruct (Fline w Hw) as [Fweak Fstrict], (Gline w Hw) as [Gweak _]. split; [lra|].
  intros Hstrict Hmoves. specialize (Fstrict Hstrict Hmoves). lra.
Qed.

Lemma above_line_scale strict a b k F :
  0 < k -> above_line strict a b F -> above_line strict a b (fun w => k * F w).
Proof.
  intros Hk [slope Hline]. exists (k * slope). intros w Hw.
  destruct (Hline w Hw) as [Hweak Hless]. split; [nra|].
  intros Hstrict Hmoves. specialize (Hless Hstrict Hmoves). nra.
Qed.

Lemma above_line_over_winners a b zs : all_nonnegative zs -> forall F,
  (forall rest, one_fewer rest zs -> above_line False a b (F rest)) ->
  above_line False a b (fun w => over_winners zs (fun rest => F rest w)).
Proof.
  induction 1 as [|z zs Hz _ IH]; intros F HF; simpl.
  - exists 0. split; [lra|easy].
  - apply above_line_plus with False; [|apply (IH (fun rest => F (z :: rest))); auto].
    destruct (HF zs) as [slope Hline]; auto.
    exists (z * slope). intros w Hw. destruct (Hline w Hw). split; [nra|easy].
Qed.

(** The source of every strict inequality: one bettor's stack times a falling function of the
    other's. The two factors rise together, which lifts the product off its line. *)
Lemma stack_times_falling a b f : 0 <= a -> 0 <= b -> falling f ->
  above_line (strictly_decreasing f) a b (fun w => (a + w) * f (b - w)).
Proof.
  intros Ha Hb [_ Hdec Hconv]. destruct (Hconv b Hb) as [slope Hline].
  exists (f b - a * slope). intros w Hw. rewrite Rminus_0_r.
  assert (Hscaled : a * (f b + slope * (b - w - b)) <= a * f (b - w)).
  { apply Rmult_le_compat_l, Hline; lra. }
  split; [|intros Hstrict Hmoves]; destruct (Rle_lt_dec 0 w).
  - assert (f b <= f (b - w)) by (apply Hdec; lra). nra.
  - assert (f (b - w) <= f b) by (apply Hdec; lra). nra.
  - assert (0 < w) by lra. assert (f b < f (b - w)) by (apply Hstrict; lra). nra.
  - assert (f (b - w) < f b) by (apply Hstrict; lra). nra.
Qed.

(** The same with the bettors exchanged. *)
Lemma other_stack_times_falling a b f : 0 <= a -> 0 <= b -> falling f ->
  above_line (strictly_decreasing f) a b (fun w => (b - w) * f (a + w)).
Proof.
  intros Ha Hb Hf. destruct (stack_times_falling b a f Hb Ha Hf) as [slope Hline].
  exists (- slope). intros w Hw. destruct (Hline (- w)) as [Hweak Hless]; [lra|].
  replace (a - - w) with (a + w) in * by ring. replace (a - 0) with (a + 0) in * by ring.
  split; [lra|]. intros Hstrict Hmoves.
  specialize (Hless Hstrict (Ropp_neq_0_compat _ Hmoves)). lra.
Qed.
