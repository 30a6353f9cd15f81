(* The axioms of integrals. *)

From ICM Require Import Values Limits Continuity Derivatives Primitives.

Lemma no_width f a : integral f a a = Some 0.
Proof.
  apply integral_iff; [lra|]. exists (fun _ => 0).
  repeat split; [now apply continuity_const|apply piecewise_inside; intros|]; lra.
Qed.

Theorem integral_empty : Stated.integral_empty.
Proof. start. intros a f. now rewrite no_width. Qed.

Theorem integral_reversed : Stated.integral_reversed.
Proof.
  start. intros a b c f. destruct (Req_dec a b) as [->|]; [rewrite no_width; cbn; lra|].
  unfold integral. repeat destruct (decide _); try lra; destruct (the _); cbn; lra.
Qed.

Lemma joined f a m b u v : a <= m <= b ->
  has_integral f a m u -> has_integral f m b v -> has_integral f a b (u + v).
Proof.
  intros M (F & CF & [p PF] & ->) (G & CG & [q PG] & ->).
  set (H x := F (Rmin x m) + G (Rmax x m)).
  assert (left : forall x, x <= m -> H x = F x + G m).
  { intros. unfold H. now rewrite Rmin_left, Rmax_right. }
  assert (right : forall x, m <= x -> H x = F m + G x).
  { intros. unfold H. now rewrite Rmin_right, Rmax_left. }
  exists H. repeat split; [| |rewrite (left a), (right b); lra].
  - exact (continuity_plus _ _ (continuity_comp _ _ (continuity_min m) CF)
      (continuity_comp _ _ (continuity_max m) CG)).
  - exists (m :: p ++ q). intros c d ? ? ? free.
    assert (~ c <= m <= d) by (apply free; cbn; auto). destruct (Rle_dec d m).
    + replace (H d - H c) with (F d - F c) by (rewrite !left; lra).
      apply PF; auto. intros. apply free. cbn. auto using in_or_app.
    + replace (H d - H c) with (G d - G c) by (rewrite !right; lra).
      apply PG; auto; [lra|]. intros. apply free. cbn. auto using in_or_app.
Qed.

Lemma part f a b c d F : a <= c -> c <= d -> d <= b -> continuity F -> primitive f a b F ->
  integral f c d = Some (F d - F c).
Proof.
  intros ? ? ? C P. apply integral_iff; [easy|]. exists F.
  repeat split; [easy|]. now apply (piecewise_part a b).
Qed.

Theorem integral_split : Stated.integral_split.
Proof.
  start. intros a b c f m low high. change (fun x => f x) with f.
  rewrite equal_some, integral_iff by lra. split.
  - intros (F & C & P & ->). rewrite !(part f a b _ _ F) by (easy || lra). cbn. lra.
  - destruct (integral f a m) eqn:U, (integral f m b) eqn:V; try easy. cbn. intros <-.
    apply (joined f a m b); [easy| |]; now apply integral_iff.
Qed.

Theorem integral_linear : Stated.integral_linear.
Proof.
  start. intros a b c d f h s u v H. rewrite !equal_some, !integral_iff by easy.
  intros (F & CF & PF & ->) (G & CG & PG & ->) S.
  exists (fun x => c * F x + d * G x). repeat split; [| |lra].
  - exact (continuity_plus _ _ (continuity_scal F c CF) (continuity_scal G d CG)).
  - apply (piecewise_both _ _ _ _ _ PF PG). intros x y ? ? ? U V.
    replace (_ - _) with (c * (F y - F x) + d * (G y - G x)) by lra.
    apply (riemann_linear f h); auto. intros t T. specialize (S t ltac:(lra)). unfold total.
    destruct (s t), (f t), (h t); cbn in S; try easy. now f_equal.
Qed.

Theorem integral_sign : Stated.integral_sign.
Proof.
  start. intros a b f H (v & V & _)%equal_iff sign. rewrite V.
  apply integral_iff in V as (F & C & P & ->); [|easy]. cbn. enough (F a <= F b) by lra.
  apply rises_throughout; [easy..|]. apply (piecewise_both _ _ _ _ _ P P). intros c d ? ? ? V _.
  enough (0 <= F d - F c) by lra. apply (riemann_sign f c d); auto.
  intros x X. specialize (sign x ltac:(lra)). unfold total. destruct (f x); cbn in sign; lra.
Qed.

Theorem integral_derivative : Stated.integral_derivative.
Proof.
  start. intros a b f l r ? ? ? ? C.
  assert (exists F, antiderivative_of f l r F) as [F A].
  { eexists. apply (antiderivative_exists f l r a); [easy|]. intros. now apply continuous_limit, C. }
  assert (I : forall t, l < t < r -> integral (fun x => f x) a t = Some (F t - F a)).
  { intros. now apply (integral_between f l r). }
  rewrite (defined_total f b) by now apply continuous_defined, A.
  apply equal_some, slope_iff. unfold has_slope, defined. repeat split.
  - now rewrite I.
  - destruct (smaller (b - l) (r - b)) as (d & ?); try lra.
    exists d. split; [easy|]. intros. now rewrite I by lra.
  - apply (derivative_inside (F - fct_cte (F a))%F _ l r); [easy|intros; now apply total_some, I|].
    rewrite <- (Rminus_0_r (total f b)).
    apply derivable_pt_lim_minus; [now apply A|apply derivable_pt_lim_const].
Qed.

Lemma limits_at_the_ends h F k a b : a < b -> continuity F ->
  (forall x, a < x < b -> h x = Some (F x + k)) ->
  tends (above a) h (F a + k) /\ tends (below b) h (F b + k).
Proof.
  intros H C same. split; intros e E;
    [destruct (proj1 (continuity_iff F a) (C a) e E) as (d & D & N)
    |destruct (proj1 (continuity_iff F b) (C b) e E) as (d & D & N)];
    destruct (smaller d (b - a)) as (s & ?); try lra; exists s; (split; [easy|]);
    intros x X; rewrite same by lra; specialize (N x); cbn; lra.
Qed.

Theorem antiderivative : Stated.antiderivative.
Proof.
  start. intros a b c f h H given.
  change (fun x => f x) with f in *. change (fun x => h x) with h in *.
  assert (S : forall x, a < x < b -> has_slope h x (total f x)).
  { intros x [(y & Y & E)%equal_iff _]%given. rewrite (total_some f x y E). now apply slope_iff. }
  assert (A : antiderivative_of f a b (total h)).
  { intros x X. split; [now apply continuous_limit, given|now apply S]. }
  rewrite equal_some, integral_iff by lra. split.
  - intros (F & C & P & ->). set (m := (a + b) / 2). assert (a < m < b) by (unfold m; lra).
    assert (rise : forall x y, a < x -> x <= y -> y < b -> total h y - total h x = F y - F x).
    { intros x y ? ? ?. generalize (integral_between f a b _ x y A ltac:(lra) ltac:(lra)).
      rewrite (part f a b x y F) by (easy || lra). congruence. }
    destruct (limits_at_the_ends h F (total h m - F m) a b H C) as [U V].
    { intros x X. rewrite (defined_total h x) by now apply S. f_equal.
      generalize (rise x m) (rise m x). lra. }
    apply limit_iff in U, V; auto. rewrite U, V. cbn. lra.
  - destruct (limit (below b) h) as [v|] eqn:V, (limit (above a) h) as [u|] eqn:U; try easy.
    cbn. intros <-. apply the_some in U, V.
    destruct (extend_open h a b u v) as (G & C & <- & <- & same); eauto using slope_continuity.
    exists G. repeat split; [easy|]. apply antiderivative_primitive. intros x X.
    split; [now apply A|]. now apply (derivative_inside (total h) G a b), A.
Qed.

Theorem integral_to_infinity : Stated.integral_to_infinity.
Proof. intros a c f. reflexivity. Qed.

Theorem integral_from_minus_infinity : Stated.integral_from_minus_infinity.
Proof. intros b c f. exact (mirrored (fun t => integral f t b) c). Qed.

Theorem integral_over_line : Stated.integral_over_line.
Proof. intros c f. reflexivity. Qed.
