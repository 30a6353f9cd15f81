(* Continuous functions, in the standard library's sense; the intermediate value theorem. *)

From ICM Require Import Values Limits.

Lemma distance x y d : Rabs (y - x) < d <-> x - d < y < x + d.
Proof. split_Rabs; lra. Qed.

Lemma continuity_iff F a : continuity_pt F a <-> forall e, 0 < e ->
  exists d, 0 < d /\ forall x, a - d < x < a + d -> F a - e < F x < F a + e.
Proof.
  split; intros H e E; destruct (H e E) as (d & D & N); exists d; (split; [easy|]); intros x X.
  - destruct (Req_dec a x) as [<-|]; [lra|]. apply distance, N. split; [easy|now apply distance].
  - apply distance, N, distance, X.
Qed.

Lemma continuous_total f a : continuous_at f a -> continuity_pt (total f) a.
Proof.
  intros H. apply continuity_iff. intros e E. destruct (H e E) as (d & D & N).
  exists d. split; [easy|]. intros x X. now apply close_total, N.
Qed.

Lemma continuity_min m : continuity (fun x => Rmin x m).
Proof.
  intros a. apply continuity_iff. intros e E. exists e. split; [easy|]. intros x X.
  unfold Rmin. destruct (Rle_dec a m), (Rle_dec x m); lra.
Qed.

Lemma continuity_max m : continuity (fun x => Rmax x m).
Proof.
  intros a. apply continuity_iff. intros e E. exists e. split; [easy|]. intros x X.
  unfold Rmax. destruct (Rle_dec a m), (Rle_dec x m); lra.
Qed.

Lemma extend_closed F a b : a <= b -> (forall x, a <= x <= b -> continuity_pt F x) ->
  exists G, continuity G /\ forall x, a <= x <= b -> G x = F x.
Proof.
  intros H C. exists (fun x => F (Rmax (Rmin x b) a)). split.
  - intros x. apply (continuity_pt_comp (fun x => Rmax (Rmin x b) a) F).
    + apply (continuity_comp _ _ (continuity_min b) (continuity_max a)).
    + apply C. split; [apply Rmax_r|apply Rmax_lub; [apply Rmin_r|easy]].
  - intros x X. now rewrite Rmin_left, Rmax_left.
Qed.

Lemma extend_open f a b u v : a < b -> (forall x, a < x < b -> continuity_pt (total f) x) ->
  tends (above a) f u -> tends (below b) f v ->
  exists G, continuity G /\ G a = u /\ G b = v /\ forall x, a < x < b -> G x = total f x.
Proof.
  intros H C U V.
  exists (fun x => if Rle_dec x a then u else if Rle_dec b x then v else total f x).
  split; [|repeat split; intros; repeat destruct (Rle_dec _ _); lra].
  intros x. apply continuity_iff. intros e E.
  destruct (Rle_dec x a); [|destruct (Rle_dec b x)].
  - destruct (U e E) as (d & D & N), (smaller d (b - a)) as (s & ?); try lra.
    exists s. split; [easy|]. intros y Y. repeat destruct (Rle_dec _ _); try lra.
    apply close_total, N. lra.
  - destruct (V e E) as (d & D & N), (smaller d (b - a)) as (s & ?); try lra.
    exists s. split; [easy|]. intros y Y. repeat destruct (Rle_dec _ _); try lra.
    apply close_total, N. lra.
  - destruct (proj1 (continuity_iff _ _) (C x ltac:(lra)) e E) as (d & D & N).
    destruct (smaller (x - a) (b - x)) as (r & ?); try lra.
    destruct (smaller d r) as (s & ?); try lra.
    exists s. split; [easy|]. intros y Y. repeat destruct (Rle_dec _ _); try lra. apply N. lra.
Qed.

Theorem intermediate_value : Stated.intermediate_value.
Proof.
  start. intros a b f H signs C.
  assert (D : forall x, a <= x <= b -> f x = Some (total f x)).
  { intros x X. now apply defined_total, continuous_defined, continuous_limit, C. }
  destruct (extend_closed (total f) a b H) as (G & CG & same).
  { intros x X. now apply continuous_total, continuous_limit, C. }
  rewrite !D, <- !same in signs by lra. destruct (IVT_cor G a b CG H signs) as (x & X & root).
  exists x. now rewrite D, <- same.
Qed.
