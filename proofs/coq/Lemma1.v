(** * Lemma 1

    With the chips still in play as a parameter, p and q become recursions on the list, and one
    induction proves the lemma. *)

From Coq Require Import Lra.
From ICM Require Import Statements Sums.

(** The chance that the stacks [xs] finish next, in this order, out of [chips] chips. *)
Fixpoint in_order (chips : R) (xs : list R) : R :=
  match xs with
  | [] => 1
  | x :: rest => x / chips * in_order (chips - x) rest
  end.

Lemma in_order_closed_form xs : forall chips,
  in_order chips xs
  = product xs / product (map (fun j => chips - sum (firstn j xs)) (seq 0 (length xs))).
Proof.
  induction xs as [|x rest IH]; intros chips; simpl; [lra|].
  rewrite IH, <- seq_shift, map_map, Rminus_0_r.
  rewrite (map_ext (fun j => chips - sum (firstn (S j) (x :: rest)))
                   (fun j => chips - x - sum (firstn j rest))) by (intros; simpl; ring).
  unfold Rdiv. rewrite Rinv_mult. ring.
Qed.

Lemma p_in_order xs : p xs = in_order 1 xs.
Proof.
  rewrite in_order_closed_form. unfold p. destruct xs; [reflexivity|].
  simpl. now rewrite Nat.sub_0_r, Rminus_0_r, Rmult_1_l.
Qed.

(** The same, with x in any place among the [zs]. *)
Definition floating (chips x : R) (zs : list R) : R :=
  sum_over (seq 0 (S (length zs))) (fun j => in_order chips (firstn j zs ++ x :: skipn j zs)).

Lemma q_floating x y zs : q x y zs = y * floating (1 - y) x zs.
Proof.
  unfold q, floating. rewrite Nat.add_1_r, <- sum_over_scale.
  apply sum_over_ext. intros j _. rewrite p_in_order. simpl. field.
Qed.

(** Either x comes next, or z does and x floats through the rest. *)
Lemma floating_cons chips x z zs :
  floating chips x (z :: zs)
  = in_order chips (x :: z :: zs) + z / chips * floating (chips - z) x zs.
Proof. unfold floating. now rewrite sum_over_seq_S, <- sum_over_scale. Qed.

(** Leave x out of the race, and let the zs lead the others. Then x is among them or next after
    them, unless someone else is next. *)
Lemma floating_closed_form x zs : all_positive zs -> forall chips,
  x + sum zs <= chips -> sum zs < chips ->
  floating chips x zs = in_order (chips - x) zs - in_order chips (zs ++ [chips - x - sum zs]).
Proof.
  induction 1 as [|z zs Hz Hzs IH]; simpl sum; intros chips Hfits Hleft.
  - unfold floating, sum_over. simpl. field. lra.
  - apply positive_nonnegative, sum_nonnegative in Hzs.
    rewrite floating_cons, IH by lra. simpl.
    replace (chips - z - x) with (chips - x - z) by ring.
    replace (chips - x - (z + sum zs)) with (chips - x - z - sum zs) by ring.
    field. lra.
Qed.

Lemma q_closed_form : Lemma_1.
Proof.
  intros x y zs _ _ Hxy Hzs Hfits Hleft.
  rewrite q_floating, floating_closed_form, !p_in_order by (assumption || lra). simpl.
  replace (1 - (x + y)) with (1 - y - x) by ring.
  replace (1 - x - y) with (1 - y - x) by ring.
  field. lra.
Qed.
