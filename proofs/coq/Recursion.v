(** * Conditioning on who finishes first

    Every proof about [icm] takes one step of its recursion and uses induction on the opponents. *)

From Coq Require Import Lia Lra Permutation Wf_nat.
From ICM Require Import Statements Sums.

(** The sum, over the stacks z of [zs], of z times f of the other stacks. *)
Fixpoint over_winners (zs : list R) (f : list R -> R) : R :=
  match zs with
  | [] => 0
  | z :: rest => z * f rest + over_winners rest (fun others => f (z :: others))
  end.

(** All that the proofs need to know of the list that a winner leaves behind. *)
Definition one_fewer (rest zs : list R) : Prop := length zs = S (length rest) /\ incl rest zs.

Lemma one_fewer_head z zs : one_fewer zs (z :: zs).
Proof. split; auto with datatypes. Qed.

Lemma one_fewer_tail z rest zs : one_fewer rest zs -> one_fewer (z :: rest) (z :: zs).
Proof. intros [Hlength Hincl]. split; simpl; auto with datatypes. Qed.

Lemma one_fewer_Forall P rest zs : one_fewer rest zs -> Forall P zs -> Forall P rest.
Proof. intros [_ Hincl]. now apply incl_Forall. Qed.

#[export] Hint Resolve one_fewer_head one_fewer_tail : core.

Lemma opponents_ind (P : list R -> Prop) :
  (forall zs, (forall rest, one_fewer rest zs -> P rest) -> P zs) -> forall zs, P zs.
Proof.
  intros step. apply (induction_ltof1 _ (@length R)). intros zs IH.
  apply step. intros rest [Hlength _]. apply IH. unfold ltof. lia.
Qed.

Lemma over_winners_ext zs : forall f g,
  (forall rest, one_fewer rest zs -> f rest = g rest) -> over_winners zs f = over_winners zs g.
Proof. induction zs; intros f g H; simpl; [easy|]. f_equal; [f_equal|]; auto. Qed.

Lemma over_winners_minus zs : forall f g,
  over_winners zs (fun rest => f rest - g rest) = over_winners zs f - over_winners zs g.
Proof. induction zs as [|z zs IH]; intros; simpl; [|rewrite IH]; ring. Qed.

Lemma over_winners_constant zs k : over_winners zs (fun _ => k) = k * sum zs.
Proof. induction zs as [|z zs IH]; simpl; [|rewrite IH]; ring. Qed.

Lemma over_winners_nonnegative zs : all_nonnegative zs -> forall f,
  (forall rest, one_fewer rest zs -> 0 <= f rest) -> 0 <= over_winners zs f.
Proof.
  induction 1; intros f Hf; simpl; [lra|]. apply Rplus_le_le_0_compat; auto using Rmult_le_pos.
Qed.

Lemma over_winners_positive zs f : all_positive zs -> zs <> [] ->
  (forall rest, one_fewer rest zs -> 0 < f rest) -> 0 < over_winners zs f.
Proof.
  intros [|z rest Hz Hrest] Hsome Hf; [easy|]. apply Rplus_lt_le_0_compat.
  - auto using Rmult_lt_0_compat.
  - apply over_winners_nonnegative; auto using positive_nonnegative, Rlt_le.
Qed.

Lemma over_winners_by_seat zs : forall f,
  over_winners zs f = sum_over (seats zs) (fun j => stack zs j * f (without j zs)).
Proof.
  induction zs as [|z zs IH]; intros f; [reflexivity|].
  unfold seats. simpl length. rewrite sum_over_seq_S. simpl over_winners. now rewrite IH.
Qed.

(** ** One step of the recursion *)

Lemma icm_step prizes x zs : x + sum zs <> 0 ->
  icm prizes x zs = (x * hd 0 prizes + over_winners zs (icm (tl prizes) x)) / (x + sum zs).
Proof.
  intros Htotal. destruct prizes as [|best lower]; simpl.
  - rewrite over_winners_constant. now field.
  - destruct Req_EM_T; [easy|].
    rewrite over_winners_by_seat, Rdiv_plus_distr. f_equal; [now field|].
    unfold Rdiv. rewrite Rmult_comm, <- sum_over_scale. apply sum_over_ext. intros; ring.
Qed.

(** The last player left takes the best prize left, with or without chips. *)
Lemma icm_alone prizes x : icm prizes x [] = hd 0 prizes.
Proof.
  destruct prizes; simpl; [easy|]. destruct Req_EM_T; [lra|]. unfold sum_over. simpl. field. lra.
Qed.

(** ** The order of the opponents does not matter *)

Lemma over_winners_permutation zs zs' : Permutation zs zs' -> forall f,
  (forall rest rest', Permutation rest rest' -> f rest = f rest') ->
  over_winners zs f = over_winners zs' f.
Proof.
  induction 1 as [|z zs zs' Hzs IH|y z zs|? ? ? _ IH _ IH']; intros f Hf; simpl.
  - reflexivity.
  - rewrite (Hf _ _ Hzs), IH; auto.
  - rewrite (over_winners_ext zs _ (fun rest => f (y :: z :: rest))) by auto using perm_swap. ring.
  - now rewrite IH, IH'.
Qed.

Lemma icm_permutation prizes x : forall zs zs',
  Permutation zs zs' -> icm prizes x zs = icm prizes x zs'.
Proof.
  induction prizes as [|best lower IH]; intros zs zs' Hzs; [reflexivity|].
  pose proof (sum_permutation _ _ Hzs) as Hsum.
  destruct (Req_dec (x + sum zs) 0) as [Hout|Htotal].
  - cbn [icm]. rewrite <- Hsum, (Permutation_length Hzs). now destruct Req_EM_T.
  - rewrite !icm_step, Hsum by congruence. now rewrite (over_winners_permutation _ _ Hzs).
Qed.

(** ** Prize ladders *)

(** None of the first n steps down the list of prizes is a rise. *)
Fixpoint descending (n : nat) (prizes : list R) : Prop :=
  match n with
  | O => True
  | S n => hd 0 (tl prizes) <= hd 0 prizes /\ descending n (tl prizes)
  end.

(** At least one of them is a drop. *)
Fixpoint drops (n : nat) (prizes : list R) : Prop :=
  match n with
  | O => False
  | S n => hd 0 (tl prizes) < hd 0 prizes \/ drops n (tl prizes)
  end.

Lemma drops_needs_opponents (zs : list R) prizes : drops (length zs) prizes -> zs <> [].
Proof. now intros H ->. Qed.

Lemma nth_tl (xs : list R) k : nth k (tl xs) 0 = nth (S k) xs 0.
Proof. now destruct xs, k. Qed.

Lemma hd_nth (xs : list R) : hd 0 xs = nth 0 xs 0.
Proof. now destruct xs. Qed.

Lemma descending_by_place n : forall prizes,
  (forall k, (k < n)%nat -> nth (S k) prizes 0 <= nth k prizes 0) -> descending n prizes.
Proof.
  induction n as [|n IH]; intros prizes H; split.
  - rewrite !hd_nth, nth_tl. apply H. lia.
  - apply IH. intros k Hk. rewrite !nth_tl. apply H. lia.
Qed.

Lemma drops_by_place n : forall prizes, nth n prizes 0 < nth 0 prizes 0 -> drops n prizes.
Proof.
  induction n as [|n IH]; intros prizes H; simpl; [lra|].
  destruct (Rlt_le_dec (hd 0 (tl prizes)) (hd 0 prizes)) as [Hdrop|Hlevel]; [now left|right].
  apply IH. rewrite !hd_nth, !nth_tl in *. lra.
Qed.

Lemma tournament_ladder stacks prizes n : tournament stacks prizes -> length stacks = S (S n) ->
  descending n (tl prizes) /\ drops n (tl prizes).
Proof.
  unfold tournament, prize. intros (_ & Hsteps & Hends) Hlength. rewrite Hlength in *. split.
  - apply descending_by_place. intros k Hk. rewrite !nth_tl.
    specialize (Hsteps (S (S k))). rewrite Nat.add_sub in Hsteps. apply Rge_le, Hsteps. lia.
  - apply drops_by_place. now rewrite !nth_tl.
Qed.
