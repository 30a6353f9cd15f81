(* Working with partial values, and with integers among the reals. *)

From Coq Require Export Reals List Lra Lia ClassicalDescription.
From ICM Require Export Meaning.
From ICM Require Stated.
Open Scope R_scope.

Lemma when_true {A} (P : Prop) (x : A) : P -> when P x = Some x.
Proof. unfold when. destruct (decide P); tauto. Qed.

Lemma the_some P c : the P = Some c -> P c.
Proof.
  unfold the. destruct (decide _); [|easy].
  destruct (constructive_definite_description _ _). now intros [= <-].
Qed.

Lemma the_iff (P : R -> Prop) c : (forall x y, P x -> P y -> x = y) -> the P = Some c <-> P c.
Proof.
  intros once. split; [apply the_some|]. intros H. unfold the. destruct (decide _) as [one|none].
  - destruct (constructive_definite_description _ _). cbn. f_equal. auto.
  - destruct none. exists c. split; auto.
Qed.

Lemma equal_some a c : Compare eq a (Some c) <-> a = Some c.
Proof. destruct a; cbn; split; try easy; congruence. Qed.

Lemma equal_iff a b : Compare eq a b <-> exists c, a = Some c /\ b = Some c.
Proof.
  split; [|now intros (c & -> & ->)]. destruct a, b; cbn; try easy. intros ->. eauto.
Qed.

Lemma total_some f x y : f x = Some y -> total f x = y.
Proof. unfold total. now intros ->. Qed.

Lemma defined_total f x : defined f x -> f x = Some (total f x).
Proof. unfold defined, total. now destruct (f x). Qed.

Lemma close_total f x c e : close c e (f x) <-> defined f x /\ c - e < total f x < c + e.
Proof. unfold defined, total. destruct (f x); cbn; intuition easy. Qed.

Lemma floor_integer n : Int_part (IZR n) = n.
Proof.
  destruct (base_Int_part (IZR n)) as [low high]. apply le_IZR in low.
  rewrite <- minus_IZR in high. apply lt_IZR in high. lia.
Qed.

Lemma count_integer n : count (IZR n) = Z.to_nat n.
Proof. unfold count. now rewrite floor_integer. Qed.

Lemma whole_integer n : whole (IZR n).
Proof. now exists n. Qed.

#[export] Hint Resolve whole_integer : core.

(* Works out the symbols whose arguments are known to be defined. *)
Ltac evaluate :=
  unfold Apply, Plus, Minus, Times, Over, Neg, Abs, Min, Max, Floor, Sqrt, Exp, Log, unequal,
    Limit_at_infinity, Limit_at_minus_infinity, Sequence_limit, Limit_above, Limit_below, Limit_at,
    Slope, Integral, bind2;
  cbn [bind Compare Integer].

Ltac start := match goal with |- ?statement => unfold statement end; evaluate.

(* Gives the goal and the hypotheses about integers to lia. *)
Ltac integers :=
  unfold Rgt in *; rewrite ?INR_IZR_INZ in *;
  repeat (rewrite <- plus_IZR in * || rewrite <- minus_IZR in * );
  repeat match goal with
  | H : IZR _ >= IZR _ |- _ => apply Rge_le in H
  | H : IZR _ <= IZR _ |- _ => apply le_IZR in H
  | H : IZR _ < IZR _ |- _ => apply lt_IZR in H
  end;
  rewrite ?count_integer;
  try (apply Rle_ge || apply IZR_eq); try (apply IZR_le || apply IZR_lt); try lia.
