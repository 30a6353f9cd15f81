(** * The statements of Library.v, proved

    `icmsym verify --coq` checks the type of each theorem here, and reads its assumptions. *)

From Coq Require Import Lia Lra Permutation.
From ICM Require Import Statements Library Sums Recursion Falling Jensen.
From ICM Require Import Theorem1 Theorem2 Orders Pools.

Lemma falling_descending n : forall ms, falling_prizes ms -> descending n ms.
Proof.
  induction n as [|n IH]; intros [|m ms] Hms; simpl; try easy.
  - split; [lra|now apply IH].
  - split; [|apply IH]; apply Hms.
Qed.

(** In the library the first bettor loses w; in Theorem1.v and Theorem2.v they gain it. *)
Lemma jensen_for_losses (strict : Prop) x y F G bet :
  above_line strict x y F -> strict -> (forall w, G w = F (- w)) -> fair_between bet (- y) x ->
  G 0 < expected bet G.
Proof.
  intros [slope Hline] Hstrict HG [Hfair Hrange]. apply (jensen strict y x); try assumption.
  exists (- slope). intros w Hw. rewrite !HG, Ropp_0.
  destruct (Hline (- w)) as [Hweak Hgap]; [lra|]. split; [lra|].
  intros _ Hmoved. specialize (Hgap Hstrict ltac:(lra)). lra.
Qed.

Theorem law_by_orders : Law_by_orders.
Proof.
  intros c zs ms Hc Hzs%positive_nonnegative Htotal.
  rewrite orders_after by (assumption || (simpl; lra)).
  change (icm ms c zs = 1 / 1 * icm ms c zs). field.
Qed.

Theorem law_chip_share : Law_chip_share.
Proof.
  intros c zs t _ _ Htotal. rewrite icm_step by lra. simpl.
  rewrite over_winners_constant. field. lra.
Qed.

Theorem law_any_order : Law_any_order.
Proof. intros c ys zs ms _ _ _ _. apply icm_permutation, Permutation_app_comm. Qed.

Theorem law_empty_seat : Law_empty_seat.
Proof. intros c zs ms Hc Hzs. now apply icm_empty_seat. Qed.

Theorem law_below_first : Law_below_first.
Proof.
  intros c zs ms Hc Hzs Hms Hdrop. enough (0 < shortfall ms zs c) by (unfold shortfall in *; lra).
  rewrite hd_nth in Hdrop. auto using shortfall_positive, falling_descending, drops_by_place.
Qed.

Theorem law_own_stack : Law_own_stack.
Proof.
  intros a b zs ms Hab Hzs Hms Hdrop. rewrite hd_nth in Hdrop.
  enough (shortfall ms zs b < shortfall ms zs a) by (unfold shortfall in *; lra).
  apply diluted_strictly_decreasing;
    auto using shortfall_diluted, shortfall_positive, falling_descending, drops_by_place.
Qed.

Theorem law_opponent : Law_opponent.
Proof.
  intros c a b zs t ms Hc Hab Hzs Hms Hdrop.
  enough (surplus (t :: ms) c zs b < surplus (t :: ms) c zs a) by (unfold surplus in *; lra).
  apply diluted_strictly_decreasing; [apply surplus_diluted|intros; apply surplus_positive|];
    auto using positive_nonnegative, falling_descending, drops_by_place.
Qed.

Theorem law_theorem_1 : Law_theorem_1.
Proof.
  intros x y zs bet t n ms Hx Hy Hzs Hfair Hms Hdrop.
  pose proof (bettor_concave x y zs Hx Hy Hzs (t :: n :: ms) (falling_descending _ _ Hms)) as Hline.
  set (G := fun w => - icm (t :: n :: ms) (x - w) (y + w :: zs)).
  enough (Hmean : G 0 < expected bet G).
  { unfold G in Hmean. rewrite expected_opposite, Rminus_0_r, Rplus_0_r in Hmean. lra. }
  apply (jensen_for_losses _ _ _ _ _ _ Hline); [now apply drops_by_place| |assumption].
  intros w. unfold G, Rminus. now rewrite Ropp_involutive.
Qed.

Theorem law_theorem_2 : Law_theorem_2.
Proof.
  intros c x y zs bet t n ms Hc Hx Hy Hzs Hfair Hms Hdrop.
  pose proof (bystander_convex c Hc x y zs (Rlt_le _ _ Hx) (Rlt_le _ _ Hy)
    (positive_nonnegative _ Hzs) (t :: n :: ms) (falling_descending _ _ Hms)) as Hline.
  set (G := fun w => icm (t :: n :: ms) c (x - w :: y + w :: zs)).
  enough (Hmean : G 0 < expected bet G).
  { unfold G in Hmean. now rewrite Rminus_0_r, Rplus_0_r in Hmean. }
  apply (jensen_for_losses _ _ _ _ _ _ Hline); [auto using drops_by_place| |assumption].
  intros w. unfold G, Rminus. now rewrite Ropp_involutive.
Qed.

Theorem law_merging : Law_merging.
Proof.
  intros c a b ys zs t n ms Hc Ha Hb Hys Hzs Hms Hdrop.
  pose proof (fun k => falling_descending k _ Hms) as Hladder.
  eapply Rlt_le_trans; [|apply merge_all; assumption || lra].
  apply merge_two; [..|apply Forall_both|apply drops_by_place]; assumption.
Qed.

Theorem law_corollary_1 : Law_corollary_1.
Proof.
  intros c zs a b ss ks t n ms Hc Hzs Ha Hb Hss Hks Hlength Hms Hdrop.
  pose proof (fun k => falling_descending k _ Hms) as Hladder.
  assert (Hpot : 0 < sum (a :: b :: ss)) by (apply sum_positive; now repeat constructor).
  apply (Rmult_lt_reg_l _ _ _ Hpot). unfold Rdiv. rewrite <- Rmult_assoc, Rinv_r_simpl_m by lra.
  apply pool_gains; try (assumption || lia). rewrite <- app_length. now apply drops_by_place.
Qed.
