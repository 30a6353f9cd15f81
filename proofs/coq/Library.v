(** * The statements of the library

    Each stands under its id and its wording in proofs/library.md, and has the same hypotheses.
    The library's icm([c, z...], [m...]) is [icm ms c zs] here. Laws.v proves them. *)

From ICM Require Import Statements.

(** The library's falling(m...): no prize is above the one before it, and none is negative. *)
Fixpoint falling_prizes (ms : list R) : Prop :=
  match ms with
  | [] => True
  | m :: lower => hd 0 lower <= m /\ falling_prizes lower
  end.

(** The library's prize(len(z...) + 1, [m...]). One more prize in front is one more place. *)
Definition last_prize (zs ms : list R) : R := nth (length zs) ms 0.

Definition none_negative (xs : list R) : Prop := Forall (fun x => 0 <= x) xs.

(** The library's fair(w, low, high), for a bet with finitely many outcomes. *)
Definition fair_between (bet : list outcome) (low high : R) : Prop :=
  fair bet /\ Forall (fun o => low <= gain o <= high) bet.

(** Prize times p, over all paid finishing orders that begin with [us] and end with c. *)
Fixpoint orders (us : list R) (c : R) (zs ms : list R) : R :=
  match ms with
  | [] => 0
  | t :: lower =>
      t * p (us ++ [c])
      + sum_over (seats zs) (fun j => orders (us ++ [stack zs j]) c (without j zs) lower)
  end.

(** The bettors stake [ss] and keep [ks]. The sum of each stake times c's equity if it wins. *)
Fixpoint pooled (c pot : R) (zs ss ks ms : list R) : R :=
  match ss, ks with
  | b :: ss, r :: ks => b * icm ms c (r + pot :: ks ++ zs) + pooled c pot (zs ++ [r]) ss ks ms
  | _, _ => 0
  end.

(** The equity of c before that bet. *)
Fixpoint unpooled (c : R) (zs ss ks ms : list R) : R :=
  match ss, ks with
  | b :: ss, r :: ks => unpooled c (zs ++ [b + r]) ss ks ms
  | _, _ => icm ms c zs
  end.

(** by-orders
    given c > 0, z... > 0, c + sum(z...) = 1
    show equity([c, z...], [m...]) = orders([], c, [z...], [m...]) *)
Definition Law_by_orders : Prop := forall c zs ms,
  0 < c -> all_positive zs -> c + sum zs = 1 ->
  equity (c :: zs) ms 0 = orders [] c zs ms.

(** chip-share
    given c >= 0, z... >= 0, c + sum(z...) > 0
    show icm([c, z...], [t]) = t*c/(c + sum(z...)) *)
Definition Law_chip_share : Prop := forall c zs t,
  0 <= c -> none_negative zs -> 0 < c + sum zs ->
  icm [t] c zs = t * c / (c + sum zs).

(** any-order
    given c >= 0, y... >= 0, z... >= 0, c + sum(y...) + sum(z...) > 0
    show icm([c, y..., z...], [m...]) = icm([c, z..., y...], [m...]) *)
Definition Law_any_order : Prop := forall c ys zs ms,
  0 <= c -> none_negative ys -> none_negative zs -> 0 < c + sum ys + sum zs ->
  icm ms c (ys ++ zs) = icm ms c (zs ++ ys).

(** empty-seat
    given c > 0, z... >= 0
    show icm([c, 0, z...], [m...]) = icm([c, z...], [m...]) *)
Definition Law_empty_seat : Prop := forall c zs ms,
  0 < c -> none_negative zs ->
  icm ms c (0 :: zs) = icm ms c zs.

(** below-first
    given c >= 0, z... > 0, falling(m...), first(m...) > prize(len(z...) + 1, [m...])
    show icm([c, z...], [m...]) < first(m...) *)
Definition Law_below_first : Prop := forall c zs ms,
  0 <= c -> all_positive zs -> falling_prizes ms -> hd 0 ms > last_prize zs ms ->
  icm ms c zs < hd 0 ms.

(** own-stack
    given 0 <= a < b, z... > 0, falling(m...), first(m...) > prize(len(z...) + 1, [m...])
    show icm([a, z...], [m...]) < icm([b, z...], [m...]) *)
Definition Law_own_stack : Prop := forall a b zs ms,
  0 <= a < b -> all_positive zs -> falling_prizes ms -> hd 0 ms > last_prize zs ms ->
  icm ms a zs < icm ms b zs.

(** opponent
    given c > 0, 0 <= a < b, z... > 0, falling(t, m...), t > prize(len(z...) + 2, [t, m...])
    show icm([c, b, z...], [t, m...]) < icm([c, a, z...], [t, m...]) *)
Definition Law_opponent : Prop := forall c a b zs t ms,
  0 < c -> 0 <= a < b -> all_positive zs -> falling_prizes (t :: ms) -> t > last_prize zs ms ->
  icm (t :: ms) c (b :: zs) < icm (t :: ms) c (a :: zs).

(** theorem-1
    given x > 0, y > 0, z... > 0, fair(w, -y, x), falling(n, m...), n > prize(len(z...) + 2, [t, n, m...])
    show E[icm([x - w, y + w, z...], [t, n, m...])] < icm([x, y, z...], [t, n, m...]) *)
Definition Law_theorem_1 : Prop := forall x y zs bet t n ms,
  0 < x -> 0 < y -> all_positive zs -> fair_between bet (- y) x ->
  falling_prizes (n :: ms) -> n > last_prize zs (n :: ms) ->
  expected bet (fun w => icm (t :: n :: ms) (x - w) (y + w :: zs)) < icm (t :: n :: ms) x (y :: zs).

(** theorem-2
    given c > 0, x > 0, y > 0, z... > 0, fair(w, -y, x)
    given falling(n, m...), n > prize(len(z...) + 3, [t, n, m...])
    show E[icm([c, x - w, y + w, z...], [t, n, m...])] > icm([c, x, y, z...], [t, n, m...]) *)
Definition Law_theorem_2 : Prop := forall c x y zs bet t n ms,
  0 < c -> 0 < x -> 0 < y -> all_positive zs -> fair_between bet (- y) x ->
  falling_prizes (n :: ms) -> n > last_prize zs ms ->
  expected bet (fun w => icm (t :: n :: ms) c (x - w :: y + w :: zs))
  > icm (t :: n :: ms) c (x :: y :: zs).

(** merging
    given c > 0, a > 0, b > 0, y... > 0, z... > 0
    given falling(n, m...), n > prize(len(y..., z...) + 3, [t, n, m...])
    show icm([c, a + b + sum(y...), z...], [t, n, m...]) > icm([c, a, b, y..., z...], [t, n, m...]) *)
Definition Law_merging : Prop := forall c a b ys zs t n ms,
  0 < c -> 0 < a -> 0 < b -> all_positive ys -> all_positive zs ->
  falling_prizes (n :: ms) -> n > last_prize (ys ++ zs) ms ->
  icm (t :: n :: ms) c (a + b + sum ys :: zs) > icm (t :: n :: ms) c (a :: b :: ys ++ zs).

(** corollary-1
    given c > 0, z... > 0, a > 0, b > 0, s... > 0, k... >= 0, len(k...) = len(s...) + 2
    given falling(n, m...), n > prize(len(s..., z...) + 3, [t, n, m...])
    show pooled(c, sum(a, b, s...), [z...], [a, b, s...], [k...], [t, n, m...])/sum(a, b, s...)
      > unpooled(c, [z...], [a, b, s...], [k...], [t, n, m...]) *)
Definition Law_corollary_1 : Prop := forall c zs a b ss ks t n ms,
  0 < c -> all_positive zs -> 0 < a -> 0 < b -> all_positive ss -> none_negative ks ->
  length ks = (length ss + 2)%nat -> falling_prizes (n :: ms) -> n > last_prize (ss ++ zs) ms ->
  pooled c (sum (a :: b :: ss)) zs (a :: b :: ss) ks (t :: n :: ms) / sum (a :: b :: ss)
  > unpooled c zs (a :: b :: ss) ks (t :: n :: ms).
