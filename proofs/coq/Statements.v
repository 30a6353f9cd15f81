(** * Definitions and statements

    The results of Gilbert, "The Independent Chip Model and Risk Aversion", for any number of
    players. This file holds no proof, and it is the only one that needs comparing with the paper.
    Main.v proves its five statements.

    Numbers are real. Coq makes x / 0 equal to 0; no statement relies on that. *)

From Coq Require Export PeanoNat List Rbase.
Export ListNotations.
Open Scope R_scope.

Definition sum (xs : list R) : R := fold_right Rplus 0 xs.
Definition product (xs : list R) : R := fold_right Rmult 1 xs.
Definition sum_over {A} (items : list A) (f : A -> R) : R := sum (map f items).
Definition all_positive (xs : list R) : Prop := Forall (fun x => 0 < x) xs.

(** ** Lemma 1 *)

(** p(x1, ..., xk) = x1 ... xk / ((1 - x1) ... (1 - x1 - ... - x(k-1))).
    [seq a n] is the list of the n integers from a on. *)
Definition p (xs : list R) : R :=
  product xs / product (map (fun j => 1 - sum (firstn j xs)) (seq 1 (length xs - 1))).

(** Equation (1): y is first, and x comes after j of the zs, for j = 0, ..., k. *)
Definition q (x y : R) (zs : list R) : R :=
  sum_over (seq 0 (length zs + 1)) (fun j => p ([y] ++ firstn j zs ++ [x] ++ skipn j zs)).

(** The conditions keep every divisor positive. Either x or y may be 0, as after an all-in. *)
Definition Lemma_1 : Prop := forall x y zs,
  0 <= x -> 0 <= y -> 0 < x + y -> all_positive zs ->
  x + y + sum zs <= 1 -> y + sum zs < 1 ->
  q x y zs = y / (x + y) * p ([x + y] ++ zs) - p ([y] ++ zs ++ [1 - x - y - sum zs]).

(** ** The Independent Chip Model *)

(** A player is a seat: a position in the list of stacks, counted from 0. *)
Definition seats (stacks : list R) : list nat := seq 0 (length stacks).
Definition stack (stacks : list R) (i : nat) : R := nth i stacks 0.
Definition without (i : nat) (stacks : list R) : list R := firstn i stacks ++ skipn (S i) stacks.

(** The expected prize of the stack [mine] against the stacks [others]. The best prize goes to each
    player in proportion to their chips, and the rest play on for the lower prizes. Once only
    players without chips are left, they share their places equally. *)
Fixpoint icm (prizes : list R) (mine : R) (others : list R) : R :=
  match prizes with
  | [] => 0
  | best :: lower =>
      let total := mine + sum others in
      let players := S (length others) in
      if Req_EM_T total 0 (* total = 0 *)
      then sum (firstn players prizes) / INR players
      else mine / total * best
           + sum_over (seats others)
               (fun j => stack others j / total * icm lower mine (without j others))
  end.

Definition equity (stacks prizes : list R) (i : nat) : R :=
  icm prizes (stack stacks i) (without i stacks).

(** The prize for place k, counted from 1. Places past the end of the list pay 0. *)
Definition prize (prizes : list R) (k : nat) : R := nth (k - 1) prizes 0.

(** All N players have chips, m2 >= ... >= mN, and m2 > mN. Nothing is asked of m1. *)
Definition tournament (stacks prizes : list R) : Prop :=
  let N := length stacks in
  all_positive stacks
  /\ (forall k, (2 <= k < N)%nat -> prize prizes k >= prize prizes (k + 1))
  /\ prize prizes 2 > prize prizes N.

Definition different_players (stacks : list R) (players : list nat) : Prop :=
  NoDup players /\ Forall (fun i => (i < length stacks)%nat) players.

(** The stacks after each player i has gained [change i] chips. *)
Definition after (stacks : list R) (change : nat -> R) : list R :=
  map (fun i => stack stacks i + change i) (seats stacks).

(** ** Theorems 1 and 2 *)

(** A bet is a list of outcomes. In each, player a gains so many chips from player b. *)
Record outcome := { chance : R; gain : R }.

Definition expected (bet : list outcome) (f : R -> R) : R :=
  sum_over bet (fun o => chance o * f (gain o)).

Definition fair (bet : list outcome) : Prop :=
  Forall (fun o => 0 < chance o) bet
  /\ sum_over bet chance = 1
  /\ expected bet (fun w => w) = 0
  /\ Exists (fun o => gain o <> 0) bet.

(** Either player may lose a whole stack, and no more. *)
Definition affordable (stacks : list R) (a b : nat) (bet : list outcome) : Prop :=
  Forall (fun o => - stack stacks a <= gain o <= stack stacks b) bet.

Definition transfer (a b : nat) (w : R) (i : nat) : R :=
  if Nat.eq_dec i a then w else if Nat.eq_dec i b then - w else 0.

(** A fair bet between two players lowers a bettor's equity. *)
Definition Theorem_1 : Prop := forall stacks prizes a b bet,
  tournament stacks prizes -> different_players stacks [a; b] ->
  fair bet -> affordable stacks a b bet ->
  expected bet (fun w => equity (after stacks (transfer a b w)) prizes a) < equity stacks prizes a.

(** It raises the equity of any other player c. *)
Definition Theorem_2 : Prop := forall stacks prizes a b c bet,
  tournament stacks prizes -> different_players stacks [c; a; b] ->
  fair bet -> affordable stacks a b bet ->
  expected bet (fun w => equity (after stacks (transfer a b w)) prizes c) > equity stacks prizes c.

(** ** Corollary 1 *)

(** Each bettor i puts [stake i] into the pot, and the winner takes it. *)
Definition pool (bettors : list nat) (stake : nat -> R) (winner i : nat) : R :=
  (if Nat.eq_dec i winner then sum_over bettors stake else 0)
  - (if in_dec Nat.eq_dec i bettors then stake i else 0).

(** If each bettor's chance of winning is their share of the pot, any other player c gains. *)
Definition Corollary_1_pooled : Prop := forall stacks prizes bettors stake c,
  tournament stacks prizes -> different_players stacks (c :: bettors) ->
  (2 <= length bettors)%nat -> Forall (fun i => 0 < stake i <= stack stacks i) bettors ->
  sum_over bettors (fun winner =>
    stake winner / sum_over bettors stake
    * equity (after stacks (pool bettors stake winner)) prizes c)
  > equity stacks prizes c.

(** If one player of a group is given all of the group's chips, any other player c gains. *)
Definition Corollary_1_merged : Prop := forall stacks prizes group keeper c,
  tournament stacks prizes -> different_players stacks (c :: group) ->
  (2 <= length group)%nat -> In keeper group ->
  equity (after stacks (pool group (stack stacks) keeper)) prizes c > equity stacks prizes c.
