(* The axioms of limits and series. *)

From ICM Require Import Values.

(* What holds along a way holds somewhere, together with anything else that does. *)
Definition proper (way : (R -> Prop) -> Prop) :=
  forall P Q, way P -> way Q -> exists x, P x /\ Q x.

Lemma limit_iff way f c : proper way -> limit way f = Some c <-> tends way f c.
Proof.
  intros meet. apply the_iff.
  assert (less : forall u v, tends way f u -> tends way f v -> ~ u < v).
  { intros u v U V H. assert (E : 0 < (v - u) / 2) by lra.
    destruct (meet _ _ (U _ E) (V _ E)) as (x & A & B). destruct (f x); cbn in *; lra. }
  intros u v U V. generalize (less u v U V) (less v u V U). lra.
Qed.

Lemma beyond m n : exists x, m < x /\ n < x.
Proof. exists (Rmax m n + 1). generalize (Rmax_l m n) (Rmax_r m n). lra. Qed.

Lemma smaller d e : 0 < d -> 0 < e -> exists s, 0 < s /\ s < d /\ s < e.
Proof. exists (Rmin d e / 2). unfold Rmin. destruct (Rle_dec d e); lra. Qed.

Lemma rightwards_proper : proper rightwards.
Proof. intros P Q [m M] [n N]. destruct (beyond m n) as (x & ? & ?). eauto. Qed.

Lemma leftwards_proper : proper leftwards.
Proof.
  intros P Q [m M] [n N]. destruct (beyond (- m) (- n)) as (x & ?).
  exists (- x). split; [apply M|apply N]; lra.
Qed.

Lemma by_naturals_proper : proper by_naturals.
Proof.
  intros P Q [m M] [n N]. destruct (beyond m n) as (x & ?). destruct (archimed x) as [? _].
  set (k := Z.to_nat (up x)). assert (IZR (up x) <= INR k) by (unfold k; integers).
  exists (INR k). split; [apply M|apply N]; lra.
Qed.

Lemma above_proper a : proper (above a).
Proof.
  intros P Q (d & D & M) (e & E & N). destruct (smaller d e D E) as (s & ?).
  exists (a + s). split; [apply M|apply N]; lra.
Qed.

Lemma below_proper a : proper (below a).
Proof.
  intros P Q (d & D & M) (e & E & N). destruct (smaller d e D E) as (s & ?).
  exists (a - s). split; [apply M|apply N]; lra.
Qed.

Lemma around_sides a P : around a P <-> below a P /\ above a P.
Proof.
  split.
  - intros (d & D & H). split; exists d; (split; [easy|]); intros; apply H; lra.
  - intros [(d & D & M) (e & E & N)]. destruct (smaller d e D E) as (s & ?).
    exists s. split; [easy|]. intros x ? ?. destruct (Rlt_dec x a); [apply M|apply N]; lra.
Qed.

Lemma around_proper a : proper (around a).
Proof. intros P Q [M _]%around_sides [N _]%around_sides. now apply (below_proper a). Qed.

#[export] Hint Resolve rightwards_proper leftwards_proper by_naturals_proper above_proper
  below_proper around_proper : core.

Lemma equal_limit way f c : proper way -> Compare eq (limit way f) (Some c) <-> tends way f c.
Proof. intros H. rewrite equal_some. now apply limit_iff. Qed.

Lemma same_limit one other f h c : proper one -> proper other ->
  (forall e, one (fun x => close c e (f x)) <-> other (fun x => close c e (h x))) ->
  Compare eq (limit one f) (Some c) <-> Compare eq (limit other h) (Some c).
Proof. intros ? ? H. rewrite !equal_limit by easy. split; intros T e E; apply H, T, E. Qed.

Theorem limit_at_infinity : Stated.limit_at_infinity.
Proof.
  start. intros c f. rewrite equal_limit by easy.
  split; intros H e E; destruct (H e E) as [m M]; exists m; intros x X; specialize (M x X);
    cbv beta in *; destruct (f x); cbn in *; tauto.
Qed.

Lemma mirrored f c :
  Compare eq (limit leftwards f) (Some c) <->
  Compare eq (limit rightwards (fun x => f (- x))) (Some c).
Proof.
  apply same_limit; auto. intros e. split; intros [m M]; exists (- m); intros x X.
  - apply M. lra.
  - rewrite <- (Ropp_involutive x). apply M. lra.
Qed.

Theorem limit_at_minus_infinity : Stated.limit_at_minus_infinity.
Proof. intros c f. exact (mirrored f c). Qed.

Lemma inverted (P Q : R -> Prop) : (forall x, 0 < x -> Q x <-> P (1 / x)) ->
  (exists d, 0 < d /\ forall t, 0 < t < d -> P t) <-> rightwards Q.
Proof.
  intros same. assert (inverse : forall x, 0 < x -> 0 < 1 / x /\ x * (1 / x) = 1).
  { split; [apply Rdiv_lt_0_compat|field]; lra. }
  split.
  - intros (d & D & H). exists (1 / d). intros x X.
    destruct (inverse d D), (inverse x); [lra|]. apply same, H; nra.
  - intros [m M]. destruct (beyond m 0) as (n & ? & N), (inverse n N).
    exists (1 / n). split; [easy|]. intros t T. destruct (inverse t); [easy|].
    replace t with (1 / (1 / t)) by (field; lra). apply same, M; [easy|].
    assert (n * t < 1) by nra. nra.
Qed.

Theorem limit_from_above : Stated.limit_from_above.
Proof.
  intros a c f. apply same_limit; auto. intros e. evaluate.
  rewrite <- (inverted (fun t => close c e (f (a + t)))) by (intros; now rewrite when_true by lra).
  split; intros (d & D & H); exists d; (split; [easy|]); intros x X.
  - apply H. lra.
  - replace x with (a + (x - a)) by lra. apply H. lra.
Qed.

Theorem limit_from_below : Stated.limit_from_below.
Proof.
  intros a c f. apply same_limit; auto. intros e. evaluate.
  rewrite <- (inverted (fun t => close c e (f (a - t)))) by (intros; now rewrite when_true by lra).
  split; intros (d & D & H); exists d; (split; [easy|]); intros x X.
  - apply H. lra.
  - replace x with (a - (a - x)) by lra. apply H. lra.
Qed.

Theorem limit_from_both_sides : Stated.limit_from_both_sides.
Proof.
  start. intros a c f. rewrite !equal_limit by easy. split.
  - intros H. split; intros e E; now apply H, around_sides in E.
  - intros [L U] e E. apply around_sides. auto.
Qed.

Theorem limit_of_sequence : Stated.limit_of_sequence.
Proof.
  intros c f. apply same_limit; auto. intros e. evaluate. split; intros [m M].
  - destruct (beyond m 0) as (n & ?). exists (n + 1). intros x X. destruct (base_Int_part x).
    destruct (IZN (Int_part x)) as [k K]; [apply le_IZR; lra|].
    rewrite K, <- INR_IZR_INZ in *. apply M. lra.
  - exists m. intros n N. specialize (M _ N). rewrite INR_IZR_INZ in *.
    now rewrite floor_integer in M.
Qed.

Theorem series : Stated.series.
Proof. intros c f m. reflexivity. Qed.

Theorem limit_sum : Stated.limit_sum.
Proof.
  start. intros a b f h. rewrite !equal_limit by easy. intros F H e E.
  destruct (F (e / 2)) as [m M], (H (e / 2)) as [n N]; try lra.
  destruct (beyond m n) as (k & ?). exists k. intros x X.
  specialize (M x ltac:(lra)). specialize (N x ltac:(lra)). destruct (f x), (h x); cbn in *; lra.
Qed.

(* The function is defined near a, and continuous at a. *)
Definition continuous_at f a := forall e, 0 < e ->
  exists d, 0 < d /\ forall x, a - d < x < a + d -> close (total f a) e (f x).

Lemma continuous_defined f a : continuous_at f a -> defined f a.
Proof. intros H. destruct (H 1) as (d & D & N); [lra|]. eapply close_total, N. lra. Qed.

Lemma continuous_limit f a : Compare eq (limit (around a) f) (f a) <-> continuous_at f a.
Proof.
  split.
  - intros (c & L%the_some & A)%equal_iff e E. destruct (L e E) as (d & D & H).
    exists d. split; [easy|]. intros x X. rewrite (total_some f a c A).
    destruct (Req_dec x a) as [->|]; [rewrite A; cbn; lra|auto].
  - intros H. rewrite (defined_total f a), equal_limit by auto using continuous_defined.
    intros e E. destruct (H e E) as (d & D & N). exists d. auto.
Qed.

Theorem limit_inside : Stated.limit_inside.
Proof.
  start. intros a f h H%equal_limit F%(continuous_limit f); [|easy].
  rewrite (defined_total f a), equal_limit by auto using continuous_defined.
  intros e E. destruct (F e E) as (d & D & N), (H d D) as [m M].
  exists m. intros x X. specialize (M x X). destruct (h x); [now apply N|easy].
Qed.

Theorem monotone_convergence : Stated.monotone_convergence.
Proof.
  start. intros c f m H.
  assert (rises : forall x y, m <= x <= y ->
    exists u v, f x = Some u /\ f y = Some v /\ u <= v <= c).
  { intros x y B. specialize (H x y B). destruct (f x), (f y); cbn in H; try easy. eauto. }
  destruct (completeness (fun u => exists x, m <= x /\ f x = Some u)) as (s & upper & least).
  - exists c. intros u (x & X & U). destruct (rises x x) as (v & w & V & _ & ?); [lra|].
    replace u with v by congruence. lra.
  - destruct (rises m m) as (u & _ & U & _); [lra|]. exists u, m. auto with real.
  - enough (L : limit rightwards (fun x => f x) = Some s) by now rewrite L.
    apply limit_iff; [easy|]. intros e E. apply NNPP. intros never.
    enough (s <= s - e) by lra. apply least. intros u (x & X & U). apply Rnot_lt_le. intros near.
    apply never. exists x. intros y Y. destruct (rises x y) as (v & w & V & W & ?); [lra|].
    assert (w <= s) by (apply upper; exists y; split; [lra|easy]).
    replace u with v in near by congruence. rewrite W. cbn. lra.
Qed.
