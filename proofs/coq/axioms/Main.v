(* Each axiom's theorem, under the axiom's id with _ for -. *)

From ICM Require Arithmetic Means Limits Continuity Derivatives Integrals.

Include Arithmetic.
Include Means.
Include Limits.
Include Continuity.
Include Derivatives.
Include Integrals.
