(** * From seats to lists

    The order of the opponents does not matter, so the players that a statement names can be moved
    to the front. *)

From Coq Require Import Lia Lra Permutation.
From ICM Require Import Statements Sums Recursion.

Lemma stacks_by_seat stacks : map (stack stacks) (seats stacks) = stacks.
Proof.
  unfold seats. induction stacks as [|x rest IH]; [reflexivity|].
  simpl. f_equal. now rewrite <- seq_shift, map_map.
Qed.

Lemma in_seats stacks i : In i (seats stacks) <-> (i < length stacks)%nat.
Proof. unfold seats. rewrite in_seq. lia. Qed.

Lemma stack_Forall (P : R -> Prop) stacks i :
  Forall P stacks -> (i < length stacks)%nat -> P (stack stacks i).
Proof. rewrite Forall_nth. unfold stack. auto. Qed.

Lemma stack_nonnegative stacks i : all_nonnegative stacks -> 0 <= stack stacks i.
Proof.
  intros H. destruct (Nat.lt_ge_cases i (length stacks)).
  - now apply (stack_Forall (Rle 0)).
  - unfold stack. rewrite nth_overflow by assumption. lra.
Qed.

Lemma first_has_chips stacks i others :
  all_positive stacks -> different_players stacks (i :: others) -> 0 < stack stacks i.
Proof. intros H [_ Hseated]. apply (stack_Forall _ _ _ H), (Forall_inv Hseated). Qed.

(** ** Changing the stacks *)

Lemma after_length stacks change : length (after stacks change) = length stacks.
Proof. unfold after, seats. now rewrite map_length, seq_length. Qed.

Lemma stack_after stacks change i :
  (i < length stacks)%nat -> stack (after stacks change) i = stack stacks i + change i.
Proof.
  intros Hi. pose (new := fun i => stack stacks i + change i).
  unfold stack at 1. rewrite (nth_indep _ 0 (new O)) by now rewrite after_length.
  unfold after, seats. now rewrite (map_nth new), seq_nth.
Qed.

Lemma after_nothing stacks change : (forall i, change i = 0) -> after stacks change = stacks.
Proof.
  intros H. rewrite <- stacks_by_seat. apply map_ext. intros i. rewrite H. ring.
Qed.

Lemma after_after stacks first second both : (forall i, first i + second i = both i) ->
  after (after stacks first) second = after stacks both.
Proof.
  intros H. unfold after at 1, seats. rewrite after_length. apply map_ext_in. intros i Hi.
  rewrite stack_after, <- H by now apply in_seats. ring.
Qed.

Lemma after_no_transfer stacks a b : after stacks (transfer a b 0) = stacks.
Proof. apply after_nothing. intros i. unfold transfer. repeat destruct Nat.eq_dec; ring. Qed.

(** ** Moving players to the front *)

Lemma seat_to_front stacks : forall i, (i < length stacks)%nat ->
  Permutation stacks (stack stacks i :: without i stacks).
Proof.
  induction stacks as [|x rest IH]; intros [|i] Hi; simpl in Hi; try lia; [reflexivity|].
  apply perm_trans with (x :: stack rest i :: without i rest); [|apply perm_swap].
  apply perm_skip, IH. lia.
Qed.

Lemma equity_reordered stacks prizes i others : (i < length stacks)%nat ->
  Permutation stacks (stack stacks i :: others) ->
  equity stacks prizes i = icm prizes (stack stacks i) others.
Proof.
  intros Hi Hothers. apply icm_permutation, Permutation_cons_inv with (stack stacks i).
  now rewrite <- seat_to_front.
Qed.

Lemma named_to_front (named : list nat) : NoDup named -> forall everyone,
  incl named everyone -> exists rest, Permutation everyone (named ++ rest).
Proof.
  induction 1 as [|i named Hnew _ IH]; intros everyone Hincl; [now exists everyone|].
  apply incl_cons_inv in Hincl as [Hi Hincl]. destruct (IH _ Hincl) as [rest Hrest].
  apply (Permutation_in _ Hrest), in_app_or in Hi as [Hi|Hi]; [easy|].
  apply in_split in Hi as (front & back & ->). exists (front ++ back).
  rewrite Hrest. simpl. rewrite !app_assoc. symmetry. apply Permutation_middle.
Qed.

(** While chips move among the named players only, the other stacks are one fixed list zs. *)
Lemma unnamed_stacks stacks i named : different_players stacks (i :: named) -> exists zs,
  incl zs stacks /\ length stacks = S (length named + length zs)
  /\ forall prizes change, (forall j, ~ In j (i :: named) -> change j = 0) ->
     equity (after stacks change) prizes i
     = icm prizes (stack stacks i + change i)
           (map (fun j => stack stacks j + change j) named ++ zs).
Proof.
  intros [Hdifferent Hseated].
  destruct (named_to_front _ Hdifferent (seats stacks)) as [rest Hrest].
  { intros j Hj. rewrite Forall_forall in Hseated. apply in_seats; auto. }
  exists (map (stack stacks) rest). repeat split.
  - rewrite <- (stacks_by_seat stacks) at 2. apply incl_map. intros j Hj.
    rewrite Hrest. auto with datatypes.
  - apply Permutation_length in Hrest. unfold seats in Hrest.
    now rewrite seq_length, app_length in Hrest; rewrite map_length.
  - intros prizes change Hchange. apply Forall_inv in Hseated.
    rewrite <- stack_after by assumption. apply equity_reordered; [now rewrite after_length|].
    rewrite stack_after by assumption. unfold after. rewrite Hrest, map_app. simpl.
    rewrite (map_ext_in _ (stack stacks) rest); [reflexivity|].
    intros j Hj. rewrite Hchange; [ring|]. intros Hnamed.
    apply in_split in Hj as (front & back & ->).
    apply (NoDup_remove_2 ((i :: named) ++ front) back j); [|auto with datatypes].
    rewrite <- app_assoc, <- Hrest. apply seq_NoDup.
Qed.

(** Settle every comparison of seats in the goal, dropping the cases that cannot happen. *)
Ltac compare_seats :=
  repeat (destruct Nat.eq_dec || destruct in_dec); subst; simpl In in *;
  try solve [exfalso; intuition congruence].
