(** * Theorem 1

    Condition on who finishes first; the bet does not change the total. If the bettor is first, the
    term is linear in the gain. If a bystander is, the induction hypothesis applies. If the other
    bettor is, the term is linear apart from that player's stack times a [shortfall]. *)

From Coq Require Import Lra.
From ICM Require Import Statements Sums Recursion Falling Jensen Seats.

(** How far the equity of the stack x is below the best prize. *)
Definition shortfall (prizes zs : list R) (x : R) : R := hd 0 prizes - icm prizes x zs.

Lemma shortfall_step prizes zs x : all_positive zs -> zs <> [] -> 0 <= x ->
  shortfall prizes zs x
  = over_winners zs (fun rest => hd 0 prizes - hd 0 (tl prizes) + shortfall (tl prizes) rest x)
    / (x + sum zs).
Proof.
  intros Hzs Hsome Hx. pose proof (sum_positive zs Hzs Hsome). unfold shortfall.
  rewrite (over_winners_ext _ _ (fun rest => hd 0 prizes - icm (tl prizes) x rest))
    by (intros; ring).
  rewrite over_winners_minus, over_winners_constant, icm_step by lra. field. lra.
Qed.

Lemma shortfall_diluted zs : all_positive zs -> forall prizes,
  descending (length zs) prizes -> diluted (shortfall prizes zs).
Proof.
  induction zs as [zs IH] using opponents_ind. intros Hzs prizes Hladder.
  assert (zs = [] \/ zs <> []) as [->|Hsome] by (destruct zs; auto with datatypes).
  - exists (fun _ => 0), 1. split; [|split; [lra|apply falling_constant; lra]].
    intros x _. unfold shortfall. rewrite icm_alone. lra.
  - eexists _, _. split; [intros; now apply shortfall_step|]. split; [now apply sum_positive|].
    apply falling_over_winners; [now apply positive_nonnegative|]. intros rest Hrest.
    rewrite (proj1 Hrest) in Hladder. destruct Hladder as [Hfirst Hlower].
    apply falling_plus; [apply falling_constant; lra|].
    apply diluted_falling, IH; [|apply (one_fewer_Forall _ _ zs)|]; assumption.
Qed.

Lemma shortfall_positive x zs : 0 <= x -> all_positive zs -> forall prizes,
  descending (length zs) prizes -> drops (length zs) prizes -> 0 < shortfall prizes zs x.
Proof.
  intros Hx. induction zs as [zs IH] using opponents_ind. intros Hzs prizes Hladder Hdrop.
  pose proof (drops_needs_opponents _ _ Hdrop) as Hsome. pose proof (sum_positive zs Hzs Hsome).
  rewrite shortfall_step by assumption. apply Rdiv_lt_0_compat; [|lra].
  apply over_winners_positive; [assumption..|]. intros rest Hrest.
  pose proof (one_fewer_Forall _ _ _ Hrest Hzs) as Hchips.
  rewrite (proj1 Hrest) in Hladder, Hdrop.
  destruct Hladder as [Hfirst Hlower], Hdrop as [Hnow|Hlater].
  - enough (0 <= shortfall (tl prizes) rest x) by lra.
    now apply nonnegative; [apply diluted_falling, shortfall_diluted|].
  - enough (0 < shortfall (tl prizes) rest x) by lra. now apply IH.
Qed.

(** The bettor's equity is concave in the gain, and strictly so if the prizes after first drop. *)
Lemma bettor_concave a b zs : 0 < a -> 0 < b -> all_positive zs -> forall prizes,
  descending (length zs) (tl prizes) ->
  above_line (drops (length zs) (tl prizes)) a b (fun w => - icm prizes (a + w) (b - w :: zs)).
Proof.
  intros Ha Hb. induction zs as [zs IH] using opponents_ind. intros Hzs prizes Hladder.
  pose proof (positive_nonnegative _ Hzs) as Hnonnegative.
  pose proof (sum_nonnegative _ Hnonnegative).
  set (m1 := hd 0 prizes). set (lower := tl prizes) in *. set (m2 := hd 0 lower).
  apply above_line_ext with (fun w => / (a + b + sum zs) *
    ((b - w) * shortfall lower zs (a + w)
     + over_winners zs (fun rest => 0 - icm lower (a + w) (b - w :: rest))
     + (- a * m1 - b * m2 + (m2 - m1) * w))); try lra.
  { intros w _. rewrite icm_step, over_winners_minus, over_winners_constant by (simpl; lra).
    unfold shortfall. simpl. fold lower m1 m2. field. lra. }
  apply above_line_scale; [apply Rinv_0_lt_compat; lra|].
  apply above_line_plus with False; [|apply above_line_linear].
  apply above_line_plus with False.
  - pose proof (shortfall_diluted zs Hzs lower Hladder) as Hdiluted.
    eapply above_line_weaken.
    + apply other_stack_times_falling; auto using Rlt_le, diluted_falling.
    + auto using diluted_strictly_decreasing, shortfall_positive.
  - apply above_line_over_winners; [assumption|]. intros rest Hrest.
    rewrite (proj1 Hrest) in Hladder.
    eapply above_line_ext; [lra|lra|intros; apply Rminus_0_l|].
    eapply above_line_weaken; [|easy].
    apply IH; [|apply (one_fewer_Forall _ _ zs)|apply Hladder]; assumption.
Qed.

Lemma bettor_loses : Theorem_1.
Proof.
  intros stacks prizes a b bet Htournament Hplayers Hfair Haffordable.
  destruct (unnamed_stacks _ _ _ Hplayers) as (zs & Hincl & Hlength & Hequity).
  destruct (tournament_ladder _ _ _ Htournament Hlength) as [Hladder Hdrop].
  destruct Htournament as [Hchips _], Hplayers as [Hdifferent Hseated].
  rewrite !NoDup_cons_iff in Hdifferent. rewrite !Forall_cons_iff in Hseated.
  assert (Ha : 0 < stack stacks a) by now apply (stack_Forall (Rlt 0)).
  assert (Hb : 0 < stack stacks b) by now apply (stack_Forall (Rlt 0)).
  set (F := fun w => - equity (after stacks (transfer a b w)) prizes a).
  assert (Hline : above_line (drops (length zs) (tl prizes)) (stack stacks a) (stack stacks b) F).
  { eapply above_line_ext, (bettor_concave _ _ zs Ha Hb (incl_Forall Hincl Hchips) _ Hladder);
      try lra.
    intros w _. unfold F. rewrite Hequity; intros; unfold transfer; simpl; now compare_seats. }
  apply (jensen _ _ _ _ _ Hline Hfair Haffordable) in Hdrop.
  unfold F in Hdrop. rewrite expected_opposite, after_no_transfer in Hdrop. lra.
Qed.
