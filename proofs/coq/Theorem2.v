(** * Theorem 2

    Condition on who finishes first, as for Theorem 1. If a bettor is first, the term is linear
    apart from that bettor's stack times a [surplus], which falls with the other bettor's stack.

    Only the bystander needs chips for the weak inequality; Corollary 1 relies on that. *)

From Coq Require Import Lra.
From ICM Require Import Statements Sums Recursion Falling Jensen Seats.

(** What the stack c gains if the opponent x, instead of being sure to win, has to play. *)
Definition surplus (prizes : list R) (c : R) (zs : list R) (x : R) : R :=
  icm prizes c (x :: zs) - icm (tl prizes) c zs.

Section Bystander.
  Variable c : R.
  Hypothesis Hc : 0 < c.

  Lemma surplus_step prizes zs x : all_nonnegative zs -> 0 <= x ->
    surplus prizes c zs x
    = (c * (hd 0 prizes - hd 0 (tl prizes))
       + over_winners zs (fun rest => surplus (tl prizes) c rest x)) / (x + (c + sum zs)).
  Proof.
    intros Hzs%sum_nonnegative Hx. unfold surplus.
    rewrite over_winners_minus, (icm_step prizes) by (simpl; lra). simpl.
    rewrite (icm_step (tl prizes) c zs) by lra. field. lra.
  Qed.

  Lemma surplus_diluted zs : all_nonnegative zs -> forall prizes,
    descending (S (length zs)) prizes -> diluted (surplus prizes c zs).
  Proof.
    induction zs as [zs IH] using opponents_ind. intros Hzs prizes [Hfirst Hlower].
    pose proof (sum_nonnegative _ Hzs).
    eexists _, _. split; [intros; now apply surplus_step|]. split; [lra|].
    apply falling_plus; [apply falling_constant; nra|].
    apply falling_over_winners; [assumption|]. intros rest Hrest. rewrite (proj1 Hrest) in Hlower.
    apply diluted_falling, IH; [|apply (one_fewer_Forall _ _ zs)|]; assumption.
  Qed.

  Lemma surplus_positive x zs : 0 <= x -> all_positive zs -> forall prizes,
    descending (S (length zs)) prizes -> drops (S (length zs)) prizes -> 0 < surplus prizes c zs x.
  Proof.
    intros Hx. induction zs as [zs IH] using opponents_ind.
    intros Hzs prizes [Hfirst Hlower] Hdrop.
    pose proof (positive_nonnegative _ Hzs) as Hnonnegative.
    pose proof (sum_nonnegative _ Hnonnegative).
    rewrite surplus_step by assumption. apply Rdiv_lt_0_compat; [|lra].
    destruct Hdrop as [Hnow|Hlater].
    - apply Rplus_lt_le_0_compat; [nra|].
      apply over_winners_nonnegative; [assumption|]. intros rest Hrest.
      rewrite (proj1 Hrest) in Hlower. apply nonnegative; [|assumption].
      apply diluted_falling, surplus_diluted; [apply (one_fewer_Forall _ _ zs)|]; assumption.
    - apply Rplus_le_lt_0_compat; [nra|].
      apply over_winners_positive; [assumption|apply (drops_needs_opponents _ _ Hlater)|].
      intros rest Hrest. rewrite (proj1 Hrest) in Hlower, Hlater.
      apply IH; [|apply (one_fewer_Forall _ _ zs)|..]; assumption.
  Qed.

  Lemma bystander_convex a b zs : 0 <= a -> 0 <= b -> all_nonnegative zs -> forall prizes,
    descending (S (length zs)) (tl prizes) ->
    above_line (all_positive zs /\ drops (S (length zs)) (tl prizes)) a b
               (fun w => icm prizes c (a + w :: b - w :: zs)).
  Proof.
    intros Ha Hb. induction zs as [zs IH] using opponents_ind. intros Hzs prizes Hladder.
    pose proof (sum_nonnegative _ Hzs). set (lower := tl prizes) in *.
    apply above_line_ext with (fun w => / (c + a + b + sum zs) *
      ((a + w) * surplus lower c zs (b - w)
       + (b - w) * surplus lower c zs (a + w)
       + over_winners zs (fun rest => icm lower c (a + w :: b - w :: rest))
       + (c * hd 0 prizes + (a + b) * icm (tl lower) c zs + 0 * w))); try lra.
    { intros w _. rewrite icm_step by (simpl; lra). unfold surplus. simpl. fold lower. field. lra. }
    pose proof (surplus_diluted zs Hzs lower Hladder) as Hdiluted.
    apply above_line_scale; [apply Rinv_0_lt_compat; lra|].
    apply above_line_plus with False; [|apply above_line_linear].
    apply above_line_plus with False.
    - eapply above_line_plus; [|apply other_stack_times_falling; auto using diluted_falling].
      eapply above_line_weaken; [apply stack_times_falling; auto using diluted_falling|].
      intros [Hchips Hdrop]. auto using diluted_strictly_decreasing, surplus_positive.
    - apply above_line_over_winners; [assumption|]. intros rest Hrest.
      rewrite (proj1 Hrest) in Hladder. eapply above_line_weaken; [|easy].
      apply IH; [|apply (one_fewer_Forall _ _ zs)|apply Hladder]; assumption.
  Qed.
End Bystander.

(** At any later stage of a tournament: the weak inequality where stacks may be empty, and the
    strict one where none is. *)
Lemma bystander_never_loses start stacks prizes a b c bet :
  tournament start prizes -> length stacks = length start ->
  all_nonnegative stacks -> 0 < stack stacks c -> different_players stacks [c; a; b] ->
  fair bet -> affordable stacks a b bet ->
  let later := expected bet (fun w => equity (after stacks (transfer a b w)) prizes c) in
  equity stacks prizes c <= later /\ (all_positive stacks -> equity stacks prizes c < later).
Proof.
  intros Htournament Hsize Hchips Hc Hplayers Hfair Haffordable.
  destruct (unnamed_stacks _ _ _ Hplayers) as (zs & Hincl & Hlength & Hequity).
  rewrite Hsize in Hlength.
  destruct (tournament_ladder _ _ _ Htournament Hlength) as [Hladder Hdrop].
  destruct Hplayers as [Hdifferent _]. rewrite !NoDup_cons_iff in Hdifferent.
  pose proof (stack_nonnegative _ a Hchips) as Ha. pose proof (stack_nonnegative _ b Hchips) as Hb.
  set (F := fun w => equity (after stacks (transfer a b w)) prizes c).
  replace (equity stacks prizes c) with (F 0) by (unfold F; now rewrite after_no_transfer).
  apply jensen with (stack stacks a) (stack stacks b); [|assumption..].
  pose proof (bystander_convex _ Hc _ _ zs Ha Hb (incl_Forall Hincl Hchips) _ Hladder) as Hconvex.
  eapply (above_line_ext _ _ _ _ _ Ha Hb), (above_line_weaken _ _ _ _ _ Hconvex).
  - intros w _. unfold F. rewrite Hequity; intros; unfold transfer; simpl; compare_seats;
      now rewrite ?Rplus_0_r.
  - intros Hpositive. split; [apply (incl_Forall Hincl Hpositive)|assumption].
Qed.

Lemma bystander_gains : Theorem_2.
Proof.
  intros stacks prizes a b c bet Htournament Hplayers Hfair Haffordable.
  pose proof (proj1 Htournament) as Hchips.
  apply (bystander_never_loses stacks); eauto using positive_nonnegative, first_has_chips.
Qed.
