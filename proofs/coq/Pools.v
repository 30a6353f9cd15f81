(** * Merged stacks and pools, on lists

    As in Corollary1.v, one player at a time bets against whoever holds the pot so far. *)

From Coq Require Import Lia Lra Permutation.
From ICM Require Import Statements Library Sums Recursion Jensen Theorem2.

(** Two lists hold the same stacks. *)
Ltac same_stacks :=
  apply (Permutation_count_occ Req_EM_T); intro;
  repeat (rewrite count_occ_app || simpl); repeat destruct Req_EM_T; lia || lra.

Lemma icm_empty_seat c ms : 0 < c -> forall zs,
  all_nonnegative zs -> icm ms c (0 :: zs) = icm ms c zs.
Proof.
  intros Hc. induction ms as [|t ms IH]; intros zs Hzs; [reflexivity|].
  pose proof (sum_nonnegative _ Hzs). rewrite !icm_step by (simpl; lra). simpl.
  rewrite (over_winners_ext zs _ (icm ms c)); [field; lra|].
  intros rest Hrest. apply IH, (one_fewer_Forall _ _ zs); assumption.
Qed.

Lemma pooled_permutation c pot ms ss : forall ks zs zs',
  Permutation zs zs' -> pooled c pot zs ss ks ms = pooled c pot zs' ss ks ms.
Proof.
  induction ss as [|b ss IH]; intros [|r ks] zs zs' Hzs; simpl; try reflexivity.
  f_equal; [f_equal; apply icm_permutation|apply IH]; now rewrite Hzs.
Qed.

Lemma Forall_both {P : R -> Prop} xs ys : Forall P xs -> Forall P ys -> Forall P (xs ++ ys).
Proof. intros. now apply Forall_app. Qed.

Section Pools.
  Variables (c : R) (ms : list R).
  Hypotheses (Hc : 0 < c) (Hladder : forall n, descending n (tl ms)).

  (** The stakes b and e are bet against each other, with r and f behind. *)
  Lemma two_stakes b e r f zs : 0 < b -> 0 < e -> 0 <= r -> 0 <= f -> all_nonnegative zs ->
    let now := (b + e) * icm ms c (r + b :: f + e :: zs) in
    let later := b * icm ms c (r + b + e :: f :: zs) + e * icm ms c (r :: f + e + b :: zs) in
    now <= later /\ (all_positive zs -> drops (S (length zs)) (tl ms) -> now < later).
  Proof.
    intros Hb He Hr Hf Hzs.
    destruct (bystander_convex c Hc (r + b) (f + e) zs) with (prizes := ms) as [slope Hline];
      [lra|lra|assumption|apply Hladder|].
    destruct (Hline e) as [Hwon Hstrict], (Hline (- b)) as [Hlost _]; try lra.
    rewrite Rplus_0_r, Rminus_0_r in *.
    replace (f + e - e) with f in * by ring. replace (r + b + - b) with r in * by ring.
    replace (f + e - - b) with (f + e + b) in * by ring. split; [simpl; nra|].
    intros Hchips Hdrop. specialize (Hstrict (conj Hchips Hdrop) ltac:(lra)). simpl. nra.
  Qed.

  Lemma merge_two a b zs : 0 < a -> 0 < b -> all_positive zs ->
    icm ms c (a :: b :: zs) <= icm ms c (a + b :: zs)
    /\ (drops (S (length zs)) (tl ms) -> icm ms c (a :: b :: zs) < icm ms c (a + b :: zs)).
  Proof.
    intros Ha Hb Hzs. pose proof (positive_nonnegative _ Hzs) as Hnonnegative.
    destruct (two_stakes a b 0 0 zs) as [Hweak Hstrict]; try (assumption || lra).
    rewrite !Rplus_0_l, (Rplus_comm b a), (icm_permutation _ _ _ _ (perm_swap 0 (a + b) zs)),
      icm_empty_seat in Hweak, Hstrict by (assumption || (constructor; [lra|assumption])).
    split; [nra|]. intros Hdrop. specialize (Hstrict Hzs Hdrop). nra.
  Qed.

  Lemma merge_all ys zs : all_positive ys -> all_positive zs -> forall a, 0 < a ->
    icm ms c (a :: ys ++ zs) <= icm ms c (a + sum ys :: zs).
  Proof.
    intros Hys Hzs. induction Hys as [|y ys Hy Hys IH]; intros a Ha; simpl.
    - rewrite Rplus_0_r. lra.
    - rewrite <- Rplus_assoc. eapply Rle_trans; [|apply IH; lra].
      apply merge_two; [..|apply Forall_both]; assumption.
  Qed.

  Lemma one_more_bettor pot b r ss : 0 < pot -> 0 < b -> 0 <= r -> all_positive ss ->
    forall ks zs, length ks = length ss -> all_nonnegative ks -> all_nonnegative zs ->
    (pot + b) * pooled c pot (b + r :: zs) ss ks ms
    <= pot * pooled c (b + pot) (r :: zs) ss ks ms
       + b * sum ss * icm ms c (r + (b + pot) :: ks ++ zs).
  Proof.
    intros Hpot Hb Hr. induction 1 as [|e ss He _ IH]; intros ks zs Hlength Hks Hzs; [simpl; lra|].
    destruct Hks as [|f ks Hf Hks]; [easy|]. injection Hlength as Hlength. simpl.
    specialize (IH ks (zs ++ [f]) Hlength Hks (Forall_both _ _ Hzs (Forall_cons _ Hf (Forall_nil _)))).
    destruct (two_stakes pot b f r (ks ++ zs)) as [Hbet _]; [..|apply Forall_both|]; try assumption.
    replace (f + pot + b) with (f + (b + pot)) in Hbet by ring.
    rewrite Rplus_assoc, (Rplus_comm r b) in Hbet.
    rewrite (icm_permutation _ _ _ (r + (b + pot) :: f :: ks ++ zs)) in IH by same_stacks.
    rewrite (icm_permutation _ _ (f :: _) (r + (b + pot) :: f :: ks ++ zs)) in Hbet by same_stacks.
    rewrite <- !(icm_permutation _ _ _ _ (perm_skip _ (Permutation_middle ks zs _))).
    apply (Rmult_le_compat_l e) in Hbet; lra.
  Qed.

  Lemma pool_gains ss : all_positive ss -> forall a b ks zs,
    0 < a -> 0 < b -> length ks = S (S (length ss)) -> all_nonnegative ks -> all_positive zs ->
    drops (S (length ss + length zs)) (tl ms) ->
    sum (a :: b :: ss) * unpooled c zs (a :: b :: ss) ks ms
    < pooled c (sum (a :: b :: ss)) zs (a :: b :: ss) ks ms.
  Proof.
    induction 1 as [|e ss He Hss IH]; intros a b ks zs Ha Hb Hlength Hks Hzs Hdrop;
      pose proof (positive_nonnegative _ Hzs) as Hnonnegative;
      (destruct Hks as [|r ks Hr Hks]; [easy|]); injection Hlength as Hlength.
    - destruct Hks as [|f [|] Hf _]; try easy. simpl.
      destruct (two_stakes a b r f zs) as [_ Hbet]; try assumption. specialize (Hbet Hzs Hdrop).
      rewrite Rplus_0_r, <- (Rplus_assoc r), (Rplus_comm a r), (Rplus_comm b f).
      replace (f + (a + b)) with (f + b + a) by ring.
      rewrite (icm_permutation _ _ ((zs ++ _) ++ _) (r + a :: f + b :: zs)) by same_stacks.
      rewrite (icm_permutation _ _ (f + b + a :: _) (r :: f + b + a :: zs)) by same_stacks. lra.
    - assert (Hrest : all_positive (b :: e :: ss)) by now repeat constructor.
      assert (Hpot : 0 < sum (b :: e :: ss)) by now apply sum_positive.
      assert (Hmore : all_positive (zs ++ [a + r]))
        by (apply Forall_both; [assumption|constructor; [lra|constructor]]).
      specialize (IH b e ks _ Hb He Hlength Hks Hmore).
      rewrite <- (Permutation_length (Permutation_cons_append zs (a + r))) in IH.
      cbn [length] in IH. rewrite Nat.add_succ_r in IH. specialize (IH Hdrop).
      pose proof (one_more_bettor _ a r _ Hpot Ha Hr Hrest ks zs Hlength Hks Hnonnegative) as Hbet.
      rewrite !(pooled_permutation _ _ _ _ _ _ _ (Permutation_cons_append zs _)) in Hbet.
      remember (b :: e :: ss) as rest. simpl.
      apply (Rmult_lt_compat_l (sum rest + a)) in IH; [|lra].
      apply (Rmult_lt_reg_l (sum rest)); lra.
  Qed.
End Pools.
