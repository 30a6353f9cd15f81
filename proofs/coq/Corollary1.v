(** * Corollary 1

    Bettors join the pool one at a time: the newcomer plays a fair two-player bet against whoever
    holds the pot so far. Only the first of these bets is a case of Theorem 2, because it may put a
    player out. The later ones need the weak inequality, which allows empty stacks. *)

From Coq Require Import Lia Lra Permutation.
From ICM Require Import Statements Sums Recursion Seats Theorem2.

(** A stake s against a stake t, winner takes both. *)
Definition duel (s t : R) : list outcome :=
  [ {| chance := s / (s + t); gain := t |}; {| chance := t / (s + t); gain := - s |} ].

Lemma duel_fair s t : 0 < s -> 0 < t -> fair (duel s t).
Proof.
  intros Hs Ht. unfold fair, expected, sum_over. simpl. repeat split; try (field; lra).
  - repeat constructor; apply Rdiv_lt_0_compat; lra.
  - left. simpl. lra.
Qed.

Lemma different_players_tail stacks c i rest :
  different_players stacks (c :: i :: rest) -> different_players stacks (c :: rest).
Proof.
  unfold different_players. rewrite !NoDup_cons_iff, !Forall_cons_iff. simpl. tauto.
Qed.

Section Pool.
  Variables (stacks prizes : list R) (stake : nat -> R) (c : nat).
  Hypothesis Htournament : tournament stacks prizes.

  Definition covered (bettors : list nat) : Prop :=
    Forall (fun i => 0 < stake i <= stack stacks i) bettors.

  Definition if_won_by (bettors : list nat) (winner : nat) : R :=
    equity (after stacks (pool bettors stake winner)) prizes c.

  Definition pooled_equity (bettors : list nat) : R :=
    sum_over bettors (fun j => stake j / sum_over bettors stake * if_won_by bettors j).

  Lemma pot_positive bettors j : covered bettors -> In j bettors -> 0 < sum_over bettors stake.
  Proof.
    intros Hcovered Hj. apply sum_positive; [|now destruct bettors].
    apply Forall_map. revert Hcovered. apply Forall_impl. easy.
  Qed.

  Lemma shares_of_pot bettors j k : covered bettors -> In j bettors ->
    sum_over bettors (fun i => stake i / sum_over bettors stake * k) = k.
  Proof.
    intros Hcovered Hj. pose proof (pot_positive _ _ Hcovered Hj).
    rewrite (sum_over_ext _ _ (fun i => k / sum_over bettors stake * stake i))
      by (intros; field; lra).
    rewrite sum_over_scale. field. lra.
  Qed.

  Lemma pool_of_one j : after stacks (pool [j] stake j) = stacks.
  Proof. apply after_nothing. intros i. unfold pool, sum_over. compare_seats; simpl; ring. Qed.

  Lemma pool_leaves_no_debt bettors j : covered bettors -> In j bettors ->
    all_nonnegative (after stacks (pool bettors stake j)).
  Proof.
    intros Hcovered Hj. pose proof (pot_positive _ _ Hcovered Hj).
    apply Forall_map, Forall_forall. intros i _.
    pose proof (stack_nonnegative _ i (positive_nonnegative _ (proj1 Htournament))).
    unfold pool. destruct in_dec as [Hi|]; [apply (proj1 (Forall_forall _ _) Hcovered) in Hi|];
      destruct Nat.eq_dec; lra.
  Qed.

  (** The newcomer i plays j, who has won the pot of the bettors so far. *)
  Lemma newcomer_duel i bettors j :
    different_players stacks (c :: i :: bettors) -> covered (i :: bettors) -> In j bettors ->
    let pot := sum_over bettors stake in
    let later := stake i / (stake i + pot) * if_won_by (i :: bettors) i
                 + pot / (stake i + pot) * if_won_by (i :: bettors) j in
    if_won_by bettors j <= later /\ (bettors = [j] -> if_won_by bettors j < later).
  Proof.
    intros Hplayers [Hstake Hcovered]%Forall_cons_iff Hj pot later.
    pose proof (pot_positive _ _ Hcovered Hj : 0 < pot) as Hpot.
    pose proof (first_has_chips _ _ _ (proj1 Htournament) Hplayers) as Hc.
    pose proof (proj1 (Forall_forall _ _) Hcovered j Hj) as Hstake_j. cbv beta in Hstake_j.
    destruct Hplayers as [Hdifferent Hseated]. rewrite !NoDup_cons_iff in Hdifferent.
    rewrite !Forall_cons_iff, Forall_forall in Hseated. destruct Hseated as (? & ? & Hseated).
    set (so_far := after stacks (pool bettors stake j)).
    destruct (bystander_never_loses stacks so_far prizes i j c (duel (stake i) pot))
      as [Hweak Hstrict]; unfold so_far in *.
    - assumption.
    - apply after_length.
    - now apply pool_leaves_no_debt.
    - rewrite stack_after by assumption. unfold pool. compare_seats. lra.
    - split; [repeat constructor; simpl in *; intuition congruence|].
      rewrite after_length. auto.
    - now apply duel_fair.
    - unfold affordable. rewrite !stack_after by auto. unfold pool. fold pot.
      compare_seats. repeat apply Forall_cons; simpl; (lra || constructor).
    - replace (expected _ _) with later in Hweak, Hstrict.
      + split; [exact Hweak|]. intros ->. apply Hstrict. rewrite pool_of_one. apply Htournament.
      + unfold later, expected, if_won_by. cbn [duel sum_over sum map fold_right chance gain].
        rewrite (after_after _ _ (transfer i j pot) (pool (i :: bettors) stake i)),
                (after_after _ _ (transfer i j (- stake i)) (pool (i :: bettors) stake j));
          [ring|..]; intros k; unfold pool, transfer; rewrite sum_over_cons; fold pot;
          compare_seats; ring.
  Qed.

  Lemma newcomer_helps i j rest :
    different_players stacks (c :: i :: j :: rest) -> covered (i :: j :: rest) ->
    pooled_equity (j :: rest) <= pooled_equity (i :: j :: rest)
    /\ (rest = [] -> pooled_equity (j :: rest) < pooled_equity (i :: j :: rest)).
  Proof.
    set (bettors := j :: rest). intros Hplayers Hall.
    pose proof (fun k => newcomer_duel i bettors k Hplayers Hall) as Hduel. cbv zeta in Hduel.
    apply Forall_cons_iff in Hall as [Hstake Hcovered].
    pose proof (in_eq j rest : In j bettors) as Hj. pose proof (pot_positive _ _ Hcovered Hj).
    set (pot := sum_over bettors stake) in *.
    assert (Hshare : forall k, In k bettors -> 0 < stake k / pot).
    { intros k Hk. rewrite Forall_forall in Hcovered. apply Rdiv_lt_0_compat; [|assumption].
      now apply Hcovered. }
    (* Condition the larger pool on the winner k of the smaller one. *)
    replace (pooled_equity (i :: bettors)) with (sum_over bettors (fun k => stake k / pot *
      (stake i / (stake i + pot) * if_won_by (i :: bettors) i
       + pot / (stake i + pot) * if_won_by (i :: bettors) k))).
    - assert (Heach := fun k Hk =>
        Rmult_le_compat_l _ _ _ (Rlt_le _ _ (Hshare k Hk)) (proj1 (Hduel k Hk))).
      split; [now apply sum_over_le|]. intros ->. apply sum_over_lt; [assumption|].
      left. apply Rmult_lt_compat_l; [|apply Hduel]; auto.
    - unfold pooled_equity. rewrite !(sum_over_cons i). fold pot. symmetry.
      rewrite <- (shares_of_pot bettors j (_ * if_won_by _ i) Hcovered Hj) at 1.
      rewrite <- sum_over_plus. apply sum_over_ext. intros k _. fold pot. field. lra.
  Qed.

  Lemma pool_helps bettors :
    different_players stacks (c :: bettors) -> (2 <= length bettors)%nat -> covered bettors ->
    equity stacks prizes c < pooled_equity bettors.
  Proof.
    induction bettors as [|i [|j rest] IH]; simpl length; intros Hplayers Htwo Hcovered; try lia.
    destruct (newcomer_helps i j rest Hplayers Hcovered) as [Hweak Hstrict].
    apply different_players_tail in Hplayers. apply Forall_inv_tail in Hcovered.
    destruct rest as [|k rest].
    - replace (equity stacks prizes c) with (pooled_equity [j]); [now apply Hstrict|].
      apply Forall_inv in Hcovered. unfold pooled_equity, if_won_by, sum_over. cbn [map].
      rewrite pool_of_one. simpl. field. lra.
    - eapply Rlt_le_trans; [apply IH|]; simpl; (assumption || lia).
  Qed.
End Pool.

Lemma pooled_bet_helps : Corollary_1_pooled.
Proof. intros stacks prizes bettors stake c Htournament. now apply pool_helps. Qed.

(** ** Merged stacks: a pool in which everyone is all in *)

Lemma merged_stacks stacks group keeper : NoDup group -> In keeper group ->
  Permutation (map (fun i => stack stacks i + pool group (stack stacks) keeper i) group)
              (sum_over group (stack stacks) :: repeat 0 (length group - 1)).
Proof.
  intros Hdifferent Hkeeper. destruct (named_to_front [keeper]) with group as [rest Hrest].
  { repeat constructor. easy. }
  { now intros i [<-|[]]. }
  rewrite (Permutation_map _ Hrest), (Permutation_length Hrest). simpl. rewrite Nat.sub_0_r.
  apply (Permutation_NoDup Hrest), NoDup_cons_iff in Hdifferent as [Hnew _].
  apply Permutation_refl'. f_equal; [unfold pool; compare_seats; ring|].
  erewrite <- map_length. apply Forall_eq_repeat, Forall_map, Forall_forall. intros i Hi.
  assert (In i group) by (rewrite Hrest; now right). unfold pool. compare_seats. ring.
Qed.

Lemma keeper_is_irrelevant stacks prizes group c j k :
  different_players stacks (c :: group) -> In j group -> In k group ->
  if_won_by stacks prizes (stack stacks) c group j
  = if_won_by stacks prizes (stack stacks) c group k.
Proof.
  intros Hplayers Hj Hk. destruct (unnamed_stacks _ _ _ Hplayers) as (zs & _ & _ & Hequity).
  destruct Hplayers as [[Hc Hdifferent]%NoDup_cons_iff _]. unfold if_won_by.
  rewrite !Hequity by (intros; unfold pool; compare_seats; ring).
  replace (pool group (stack stacks) j c) with (pool group (stack stacks) k c)
    by (unfold pool; compare_seats; ring).
  apply icm_permutation, Permutation_app_tail. now rewrite !merged_stacks.
Qed.

Lemma merging_helps : Corollary_1_merged.
Proof.
  intros stacks prizes group keeper c Htournament Hplayers Htwo Hkeeper.
  assert (Hcovered : covered stacks (stack stacks) group).
  { generalize (Forall_inv_tail (proj2 Hplayers)). apply Forall_impl. intros i Hi.
    split; [apply (stack_Forall _ _ _ (proj1 Htournament) Hi)|lra]. }
  apply (Rlt_le_trans _ _ _ (pool_helps _ _ _ _ Htournament _ Hplayers Htwo Hcovered)), Req_le.
  rewrite <- (shares_of_pot _ _ _ _ (equity _ _ _) Hcovered Hkeeper).
  apply sum_over_ext. intros j Hj. f_equal. now apply keeper_is_irrelevant.
Qed.
