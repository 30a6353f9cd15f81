(* An integral has one value, and an antiderivative gives it. *)

From Coquelicot Require Import Hierarchy Continuity Derive RInt RInt_analysis.
From ICM Require Import Values Limits Continuity.

Lemma piecewise_both a b (P Q S : R -> R -> Prop) : piecewise a b P -> piecewise a b Q ->
  (forall c d, a < c -> c <= d -> d < b -> P c d -> Q c d -> S c d) -> piecewise a b S.
Proof.
  intros [p HP] [q HQ] H. exists (a :: b :: p ++ q). intros c d ? ? ? free.
  assert (~ c <= a <= d /\ ~ c <= b <= d) by (split; apply free; cbn; auto).
  apply H; try lra; [apply HP|apply HQ]; auto; intros; apply free; cbn; auto using in_or_app.
Qed.

Lemma piecewise_inside a b (P : R -> R -> Prop) :
  (forall c d, a < c -> c <= d -> d < b -> P c d) -> piecewise a b P.
Proof.
  intros H. assert (T : piecewise a b (fun _ _ => True)) by now exists nil.
  apply (piecewise_both a b _ _ P T T). auto.
Qed.

Lemma piecewise_part a b c d P : a <= c -> d <= b -> piecewise a b P -> piecewise c d P.
Proof. intros ? ? [p HP]. exists p. intros. apply HP; auto; lra. Qed.

Lemma rises_to_the_ends F a b : a <= b -> continuity_pt F a -> continuity_pt F b ->
  (forall c d, a < c -> c <= d -> d < b -> F c <= F d) -> F a <= F b.
Proof.
  rewrite !continuity_iff. intros [H| ->] A B rises; [|lra]. apply Rnot_lt_le. intros falls.
  destruct (A ((F a - F b) / 2)) as (d & D & M), (B ((F a - F b) / 2)) as (e & E & N); try lra.
  destruct (smaller d e D E) as (r & ?), (smaller r ((b - a) / 2)) as (s & ?); try lra.
  generalize (M (a + s)) (N (b - s)) (rises (a + s) (b - s)). lra.
Qed.

Lemma rises_throughout F a b : a <= b -> (forall x, a <= x <= b -> continuity_pt F x) ->
  piecewise a b (fun c d => F c <= F d) -> F a <= F b.
Proof.
  intros H C [points rises]. revert a b H C rises.
  induction points as [|p points IH]; intros a b H C rises; [apply rises; auto; lra|].
  assert (beside : forall c d, a <= c -> c <= d -> d <= b -> ~ c <= p <= d -> F c <= F d).
  { intros c d ? ? ? ?. apply IH; [easy|intros; apply C; lra|].
    intros x y ? ? ? free. apply rises; try lra. intros q [<-|]; [lra|auto]. }
  destruct (classic (a <= p <= b)); [|apply beside; lra].
  apply Rle_trans with (F p); apply rises_to_the_ends; intros; try apply C; try apply beside; lra.
Qed.

Definition primitive f a b F := piecewise a b (fun c d => riemann f c d (F d - F c)).

Lemma same_rise f F G a b : a <= b ->
  (forall x, a <= x <= b -> continuity_pt F x) -> (forall x, a <= x <= b -> continuity_pt G x) ->
  primitive f a b F -> primitive f a b G -> F b - F a = G b - G a.
Proof.
  intros H CF CG PF PG.
  enough (F a - G a <= F b - G b /\ G a - F a <= G b - F b) by lra.
  split; [apply (rises_throughout (F - G)%F)|apply (rises_throughout (G - F)%F)];
    auto using continuity_pt_minus; apply (piecewise_both _ _ _ _ _ PF PG);
    intros c d _ _ _ [_ A] [_ B]; apply (is_RInt_unique (total f)) in A, B; unfold minus_fct; lra.
Qed.

Lemma integral_iff f a b v : a <= b -> integral f a b = Some v <-> has_integral f a b v.
Proof.
  intros H. unfold integral. destruct (decide _); [|easy]. apply the_iff.
  intros x y (F & CF & PF & ->) (G & CG & PG & ->). now apply (same_rise f).
Qed.

Lemma continuous_filter f x : continuous_at f x -> continuous (total f) x.
Proof. intros H. now apply continuity_pt_filterlim, continuous_total. Qed.

(* F is an antiderivative of f between a and b, and f is continuous there. *)
Definition antiderivative_of f a b F :=
  forall x, a < x < b -> continuous_at f x /\ derivable_pt_lim F x (total f x).

Lemma antiderivative_continuity f a b F x :
  antiderivative_of f a b F -> a < x < b -> continuity_pt F x.
Proof. intros H X. apply derivable_continuous_pt. exists (total f x). now apply H. Qed.

Lemma antiderivative_primitive f a b F : antiderivative_of f a b F -> primitive f a b F.
Proof.
  intros H. apply piecewise_inside. intros c d ? ? ?. split.
  - intros x X. apply continuous_defined, H. lra.
  - apply (is_RInt_derive F); rewrite Rmin_left, Rmax_right by easy; intros x X.
    + apply is_derive_Reals, H. lra.
    + apply continuous_filter, H. lra.
Qed.

Lemma antiderivative_exists f l r a : l < a < r -> (forall x, l < x < r -> continuous_at f x) ->
  antiderivative_of f l r (RInt (total f) a).
Proof.
  intros A C x X. split; [auto|]. apply is_derive_Reals, (is_derive_RInt (total f) _ a).
  - apply (locally_interval _ x (Rbar.Finite l) (Rbar.Finite r)); try apply X. cbn. intros y ? ?.
    apply (RInt_correct (total f)), (ex_RInt_continuous (total f)). intros z Z.
    apply continuous_filter, C. revert Z. unfold Rmin, Rmax. destruct (Rle_dec a y); lra.
  - auto using continuous_filter.
Qed.

Lemma integral_between f l r F a b : antiderivative_of f l r F -> l < a < r -> l < b < r ->
  integral f a b = Some (F b - F a).
Proof.
  intros H A B.
  assert (forwards : forall a b, l < a -> a <= b -> b < r -> integral f a b = Some (F b - F a)).
  { intros c d ? ? ?. destruct (extend_closed F c d) as (G & C & same); [easy| |].
    { intros. apply (antiderivative_continuity _ _ _ _ _ H). lra. }
    apply integral_iff; [easy|]. exists G. rewrite !same by lra. repeat split; [easy|].
    assert (P : primitive f c d F) by (apply antiderivative_primitive; intros x X; apply H; lra).
    apply (piecewise_both _ _ _ _ _ P P). intros. now rewrite !same by lra. }
  destruct (Rle_dec a b); [now apply forwards|].
  specialize (forwards b a). unfold integral in *. repeat destruct (decide _); try lra.
  rewrite forwards by lra. cbn. f_equal. lra.
Qed.

Lemma riemann_linear f h s a b c d u v : a <= b -> riemann f a b u -> riemann h a b v ->
  (forall x, a <= x <= b -> s x = Some (c * total f x + d * total h x)) ->
  riemann s a b (c * u + d * v).
Proof.
  intros H [_ U] [_ V] S. split; [intros x X; unfold defined; now rewrite S|].
  apply (is_RInt_ext (fun x => c * total f x + d * total h x)).
  - rewrite Rmin_left, Rmax_right by easy. intros x X. symmetry. apply total_some, S. lra.
  - exact (is_RInt_plus _ _ _ _ _ _ (is_RInt_scal _ _ _ c _ U) (is_RInt_scal _ _ _ d _ V)).
Qed.

Lemma riemann_sign f a b v :
  a <= b -> riemann f a b v -> (forall x, a < x < b -> 0 <= total f x) -> 0 <= v.
Proof. intros H [_ V]. now apply is_RInt_ge_0. Qed.
