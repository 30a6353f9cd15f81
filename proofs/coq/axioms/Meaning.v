(* What the kernel's symbols mean. This is the only file to compare with docs/trust.md and the prose
   of proofs/axioms.md. A term is an [option R], which is [None] where the term is undefined.
   Each name with a capital is a symbol. *)

From Coq Require Import Reals List ClassicalDescription.
From Coquelicot Require Hierarchy RInt.
Open Scope R_scope.

(** Partial values *)

Notation decide := excluded_middle_informative.

Definition bind {A B} (a : option A) (f : A -> option B) : option B :=
  match a with Some x => f x | None => None end.
Definition bind2 {A B C} (a : option A) (b : option B) (f : A -> B -> option C) : option C :=
  bind a (fun x => bind b (f x)).
Definition when {A} (P : Prop) (x : A) : option A := if decide P then Some x else None.

(* The number with a property, if there is exactly one. *)
Definition the (P : R -> Prop) : option R :=
  match decide (exists! c, P c) with
  | left one => Some (proj1_sig (constructive_definite_description P one))
  | right _ => None
  end.

Definition defined (f : R -> option R) x := f x <> None.
Definition total (f : R -> option R) x := match f x with Some y => y | None => 0 end.
Definition Apply (f : R -> option R) a := bind a f.

(** Propositions are false where a side is undefined *)

Definition whole x := exists n, x = IZR n.
Definition unequal (x y : R) := x <> y.

Definition Compare (holds : R -> R -> Prop) a b :=
  match a, b with Some x, Some y => holds x y | _, _ => False end.
Definition Integer a := match a with Some x => whole x | None => False end.

(** Arithmetic *)

Definition Plus a b := bind2 a b (fun x y => Some (x + y)).
Definition Minus a b := bind2 a b (fun x y => Some (x - y)).
Definition Times a b := bind2 a b (fun x y => Some (x * y)).
Definition Over a b := bind2 a b (fun x y => when (y <> 0) (x / y)).
Definition Neg a := bind a (fun x => Some (- x)).
Definition Abs a := bind a (fun x => Some (Rabs x)).
Definition Min a b := bind2 a b (fun x y => Some (Rmin x y)).
Definition Max a b := bind2 a b (fun x y => Some (Rmax x y)).
Definition Floor a := bind a (fun x => Some (IZR (Int_part x))).
Definition Sqrt a := bind a (fun x => when (0 <= x) (sqrt x)).
Definition Exp a := bind a (fun x => Some (exp x)).
Definition Log a := bind a (fun x => when (0 < x) (ln x)).

Definition Power a b := bind2 a b (fun x y =>
  if decide (whole y) then when (x <> 0 \/ 0 <= y) (powerRZ x (Int_part y))
  else if decide (0 < x) then Some (Rpower x y)
  else when (x = 0 /\ 0 < y) 0).

(* An integer as a [nat]; 0 if it is negative. *)
Definition count x := Z.to_nat (Int_part x).

Definition Factorial a := bind a (fun n => when (whole n /\ 0 <= n) (INR (fact (count n)))).
Definition Binomial a b := bind2 a b (fun n k =>
  when (whole n /\ 0 <= n /\ whole k) (if decide (0 <= k <= n) then C (count n) (count k) else 0)).

(** Lists, sums and products *)

Definition Single (a : option R) := bind a (fun x => Some (x :: nil)).
Definition Items : list (option (list R)) -> option (list R) :=
  fold_right (fun a b => bind2 a b (fun y z => Some (y ++ z))) (Some nil).
Definition Len (a : option (list R)) := bind a (fun z => Some (INR (length z))).
Definition At a b := bind2 a b (fun z i =>
  when (whole i /\ 1 <= i <= INR (length z)) (nth (count (i - 1)) z 0)).
Definition Span a b := bind2 a b (fun m n =>
  when (whole m /\ whole n) (map (fun i => m + INR i) (seq 0 (count (n - m + 1))))).

Definition Summation f a b := bind (Span a b) (fun z => fold_left Plus (map f z) (Some 0)).
Definition Multiplication f a b := bind (Span a b) (fun z => fold_left Times (map f z) (Some 1)).

(** Means. The outcomes are 0, 1, ..., and a bet is a function of the outcome. *)

Definition are_chances z := Forall (Rlt 0) z /\ fold_right Rplus 0 z = 1.
Definition always (chances : list R) (P : nat -> Prop) := forall i, (i < length chances)%nat -> P i.
Fixpoint Mean chances (f : nat -> option R) :=
  match chances with
  | nil => Some 0
  | c :: others => Plus (Times (Some c) (f O)) (Mean others (fun i => f (S i)))
  end.

(** Limits. Each way says that P holds at all points far enough along it. *)

Definition rightwards (P : R -> Prop) := exists m, forall x, m < x -> P x.
Definition leftwards (P : R -> Prop) := exists m, forall x, x < m -> P x.
Definition by_naturals (P : R -> Prop) := exists m, forall n, m < INR n -> P (INR n).
Definition above a (P : R -> Prop) := exists d, 0 < d /\ forall x, a < x < a + d -> P x.
Definition below a (P : R -> Prop) := exists d, 0 < d /\ forall x, a - d < x < a -> P x.
Definition around a (P : R -> Prop) :=
  exists d, 0 < d /\ forall x, a - d < x < a + d -> x <> a -> P x.

Definition close c e (a : option R) := match a with Some y => c - e < y < c + e | None => False end.
Definition tends (way : (R -> Prop) -> Prop) (f : R -> option R) c :=
  forall e, 0 < e -> way (fun x => close c e (f x)).
Definition limit way f := the (tends way f).

Definition Limit_at_infinity f := limit rightwards f.
Definition Limit_at_minus_infinity f := limit leftwards f.
Definition Sequence_limit f := limit by_naturals f.
Definition Limit_above f a := bind a (fun x => limit (above x) f).
Definition Limit_below f a := bind a (fun x => limit (below x) f).
Definition Limit_at f a := bind a (fun x => limit (around x) f).
Definition Series f m := Sequence_limit (fun n => Summation f m (Some n)).

(** Derivatives. [derivable_pt_lim] is the standard library's. *)

Definition has_slope f x c := defined f x /\ around x (defined f) /\ derivable_pt_lim (total f) x c.
Definition Slope f a := bind a (fun x => the (has_slope f x)).

(** Integrals. [is_RInt] is Coquelicot's limit of Riemann sums. *)

Definition riemann f c d (v : R) :=
  (forall x, c <= x <= d -> defined f x) /\ @RInt.is_RInt Hierarchy.R_NormedModule (total f) c d v.

(* P holds on each interval [c, d] in [a, b] that has none of some finitely many points. *)
Definition piecewise a b (P : R -> R -> Prop) := exists points, forall c d,
  a <= c -> c <= d -> d <= b -> (forall p, In p points -> ~ c <= p <= d) -> P c d.

(* Only F on [a, b] matters: what is continuous there extends to the line by constants. *)
Definition has_integral f a b v := exists F,
  continuity F /\ piecewise a b (fun c d => riemann f c d (F d - F c)) /\ v = F b - F a.

Definition integral f a b :=
  if decide (a <= b) then the (has_integral f a b) else Neg (the (has_integral f b a)).

Definition Integral f a b := bind2 a b (integral f).
Definition Integral_above f a := Limit_at_infinity (fun t => Integral f a (Some t)).
Definition Integral_below f b := Limit_at_minus_infinity (fun t => Integral f (Some t) b).
Definition Integral_over_line f := Plus (Integral_below f (Some 0)) (Integral_above f (Some 0)).
