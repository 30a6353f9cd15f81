(** * Finite sums *)

From Coq Require Import Lra Permutation.
From ICM Require Import Statements.

Definition all_nonnegative (xs : list R) : Prop := Forall (fun x => 0 <= x) xs.

Lemma positive_nonnegative xs : all_positive xs -> all_nonnegative xs.
Proof. apply Forall_impl. intros; lra. Qed.

Lemma sum_nonnegative xs : all_nonnegative xs -> 0 <= sum xs.
Proof. induction 1; simpl; lra. Qed.

Lemma sum_positive xs : all_positive xs -> xs <> [] -> 0 < sum xs.
Proof.
  intros [|x rest Hx Hrest] Hsome; [easy|].
  apply positive_nonnegative, sum_nonnegative in Hrest. simpl; lra.
Qed.

Lemma sum_permutation xs ys : Permutation xs ys -> sum xs = sum ys.
Proof. induction 1; simpl; lra. Qed.

Section SumOver.
  Context {A : Type}.
  Implicit Types (items : list A) (f g : A -> R).

  Lemma sum_over_nil f : sum_over [] f = 0.
  Proof. reflexivity. Qed.

  Lemma sum_over_cons i items f : sum_over (i :: items) f = f i + sum_over items f.
  Proof. reflexivity. Qed.

  Lemma sum_over_ext items f g :
    (forall i, In i items -> f i = g i) -> sum_over items f = sum_over items g.
  Proof. intros H. unfold sum_over. f_equal. now apply map_ext_in. Qed.

  Lemma sum_over_plus items f g :
    sum_over items (fun i => f i + g i) = sum_over items f + sum_over items g.
  Proof. unfold sum_over. induction items; simpl; lra. Qed.

  Lemma sum_over_scale items k f : sum_over items (fun i => k * f i) = k * sum_over items f.
  Proof. unfold sum_over. induction items; simpl; lra. Qed.

  Lemma sum_over_le items f g :
    (forall i, In i items -> f i <= g i) -> sum_over items f <= sum_over items g.
  Proof.
    unfold sum_over. induction items; simpl; intros H; [lra|]. apply Rplus_le_compat; auto.
  Qed.

  Lemma sum_over_lt items f g :
    (forall i, In i items -> f i <= g i) -> Exists (fun i => f i < g i) items ->
    sum_over items f < sum_over items g.
  Proof.
    intros Hle Hlt. induction Hlt; rewrite !sum_over_cons; simpl in Hle.
    - apply Rplus_lt_le_compat; auto using sum_over_le.
    - apply Rplus_le_lt_compat; auto.
  Qed.
End SumOver.

Lemma sum_over_seq_S n f :
  sum_over (seq 0 (S n)) f = f O + sum_over (seq 0 n) (fun j => f (S j)).
Proof. unfold sum_over. simpl. now rewrite <- seq_shift, map_map. Qed.
