(* The axioms of derivatives. *)

From ICM Require Import Values Limits Continuity.

Lemma slope_iff f a c : the (has_slope f a) = Some c <-> has_slope f a c.
Proof. apply the_iff. intros x y (_ & _ & X) (_ & _ & Y). eapply uniqueness_limite; eauto. Qed.

Lemma quotient_close f a x c e : x <> a ->
  close c e (Over (Minus (f x) (f a)) (Some (x - a))) <->
  defined f a /\ defined f x /\ Rabs ((total f x - total f a) / (x - a) - c) < e.
Proof.
  intros H. rewrite distance. unfold defined, total.
  destruct (f x), (f a); evaluate; rewrite ?when_true by lra; cbn; intuition easy.
Qed.

Lemma slope_quotient f a c :
  has_slope f a c <-> tends (around a) (fun x => Over (Minus (f x) (f a)) (Some (x - a))) c.
Proof.
  split.
  - intros (A & (d & D & near) & H) e E. destruct (H e E) as [[r R] N]. cbn in N.
    destruct (smaller d r D R) as (s & ?). exists s. split; [easy|]. intros x X other.
    apply quotient_close; [easy|]. repeat split; [easy|apply near; lra|].
    replace x with (a + (x - a)) at 1 by lra. apply N; [|apply distance]; lra.
  - intros H. destruct (H 1) as (d & D & near); [lra|]. repeat split.
    + apply (quotient_close f a (a + d / 2) c 1), near; lra.
    + exists d. split; [easy|]. intros x X other. now apply (quotient_close f a x c 1), near.
    + intros e E. destruct (H e E) as (r & R & N). exists (mkposreal r R). cbn. intros h ? small.
      replace h with (a + h - a) in small |- * at 2 by lra.
      apply (quotient_close f a (a + h) c e), N; try apply distance; lra.
Qed.

Theorem derivative : Stated.derivative.
Proof.
  intros a c f. unfold Slope, Limit_at. cbn [bind].
  rewrite equal_limit, equal_some, slope_iff by easy. exact (slope_quotient f a c).
Qed.

Lemma slope_continuity f a c : has_slope f a c -> continuity_pt (total f) a.
Proof. intros (_ & _ & H). apply derivable_continuous_pt. now exists c. Qed.

Theorem differentiable_continuous : Stated.differentiable_continuous.
Proof.
  start. intros a f (c & H%(the_some (has_slope f a)) & _)%equal_iff.
  apply (continuous_limit f). intros e E.
  destruct (proj1 (continuity_iff _ _) (slope_continuity f a c H) e E) as (r & R & N).
  destruct H as (A & (d & D & near) & _), (smaller d r D R) as (s & ?).
  exists s. split; [easy|]. intros x X. apply close_total. split; [|apply N; lra].
  destruct (Req_dec x a) as [->|]; [easy|apply near; lra].
Qed.

Lemma derivative_inside F G a b x c : a < x < b -> (forall y, a < y < b -> G y = F y) ->
  derivable_pt_lim F x c -> derivable_pt_lim G x c.
Proof.
  intros X same. apply (derivable_pt_lim_locally_ext F G x a b c X). intros. symmetry. auto.
Qed.

Theorem mean_value : Stated.mean_value.
Proof.
  start. intros a b f u v H U%equal_some%the_some V%equal_some%the_some D.
  set (slope := total (fun x => the (has_slope f x))).
  assert (S : forall x, a < x < b -> has_slope f x (slope x)).
  { intros x (c & C & _)%D%equal_iff. unfold slope. rewrite (total_some _ x c C).
    now apply slope_iff. }
  destruct (extend_open f a b u v) as (G & C & <- & <- & same); eauto using slope_continuity.
  assert (SG : forall x, a < x < b -> derivable_pt_lim G x (slope x)).
  { intros x X. now apply (derivative_inside (total f) G a b), S. }
  destruct (MVT G id a b (fun x X => exist _ _ (SG x X)) (fun x _ => derivable_pt_id x) H)
    as (x & X & E); [easy|intros; apply derivable_continuous_pt, derivable_pt_id|].
  exists x. split; [easy|]. change (fun t => f t) with f.
  rewrite (proj2 (slope_iff f x _) (S x X)). rewrite derive_pt_id in E. unfold id in E. cbn in *. lra.
Qed.
