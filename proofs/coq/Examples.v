(** * Examples

    Each theorem is applied to numbers, which shows that its hypotheses can be met. The amounts
    are then calculated from the definitions alone. *)

From Coq Require Import Lia Lra.
From ICM Require Import Statements Main Evaluation.

(** Prove a hypothesis of Statements.v for concrete numbers. *)
Ltac hypothesis :=
  write_out;
  lazymatch goal with
  | |- _ /\ _ => split; hypothesis
  | |- Forall _ _ => constructor; hypothesis
  | |- NoDup _ => constructor; hypothesis
  | |- Exists _ _ => left; hypothesis
  | |- forall k : nat, _ => intros k Hk; repeat (destruct k as [|k]; try lia); hypothesis
  | |- _ => lia || lra
  end.

Definition coin_flip (w : R) : list outcome :=
  [ {| chance := 1 / 2; gain := w |}; {| chance := 1 / 2; gain := - w |} ].

Example lemma_1_example :
  q (1/10) (2/10) [3/10]
  = 2/10 / (1/10 + 2/10) * p [1/10 + 2/10; 3/10]
    - p [2/10; 3/10; 1 - 1/10 - 2/10 - sum [3/10]].
Proof. apply lemma_1; hypothesis. Qed.

Example q_value : q (1/10) (2/10) [3/10] = 9/350.
Proof. calculate. Qed.

(** Seat 2 is all in on a coin flip against seat 0. *)
Example theorem_1_example :
  expected (coin_flip 20) (fun w => equity (after [50; 30; 20] (transfer 2 0 w)) [70; 30] 2)
  < equity [50; 30; 20] [70; 30] 2.
Proof. apply theorem_1; hypothesis. Qed.

Example all_in_values :
  equity [50; 30; 20] [70; 30] 2 = 158/7
  /\ expected (coin_flip 20) (fun w => equity (after [50; 30; 20] (transfer 2 0 w)) [70; 30] 2)
     = 134/7.
Proof. split; calculate. Qed.

(** First prize is the smallest here, which the paper's hypotheses do not allow. *)
Example theorem_2_example :
  expected (coin_flip 20) (fun w => equity (after [50; 30; 20] (transfer 2 0 w)) [0; 30; 10] 1)
  > equity [50; 30; 20] [0; 30; 10] 1.
Proof. apply theorem_2; hypothesis. Qed.

(** Seats 0, 1 and 3 stake 1, 2 and 4 chips; two of them are all in. *)
Definition stakes : nat -> R := stack [1; 2; 0; 4].

Example corollary_1_pooled_example :
  sum_over [0; 1; 3]%nat (fun winner =>
    stakes winner / sum_over [0; 1; 3]%nat stakes
    * equity (after [1; 5; 3; 4] (pool [0; 1; 3]%nat stakes winner)) [5; 3; 2] 2)
  > equity [1; 5; 3; 4] [5; 3; 2] 2.
Proof. apply corollary_1_pooled; hypothesis. Qed.

Example pooled_stacks : after [1; 5; 3; 4] (pool [0; 1; 3]%nat stakes 1) = [0; 10; 3; 0].
Proof. write_out. repeat (apply f_equal2; [lra|]). reflexivity. Qed.

Example corollary_1_merged_example :
  equity (after [1; 5; 3; 4] (pool [0; 1; 3]%nat (stack [1; 5; 3; 4]) 3)) [5; 3; 2] 2
  > equity [1; 5; 3; 4] [5; 3; 2] 2.
Proof. apply corollary_1_merged; hypothesis. Qed.

Example merged_stacks :
  after [1; 5; 3; 4] (pool [0; 1; 3]%nat (stack [1; 5; 3; 4]) 3) = [0; 0; 3; 10].
Proof. write_out. repeat (apply f_equal2; [lra|]). reflexivity. Qed.

(** Players without chips share the bottom places. *)
Example busted_players : equity [60; 40; 0; 0] [50; 30; 20] 3 = 10.
Proof. calculate. Qed.

(** The paper's table: in a fair bet among A, B and C, the bettor B gains and the bystander D
    loses. So neither theorem extends to three bettors. *)
Example three_bettors :
  let before := equity [140; 10; 10; 50] [1; 1; 1] in
  let later i := expected (coin_flip 8)
                   (fun w => equity [140 + 2 * w; 10 - w; 10 - w; 50] [1; 1; 1] i) in
  later 1%nat > before 1%nat /\ later 3%nat < before 3%nat.
Proof. split; calculate. Qed.
