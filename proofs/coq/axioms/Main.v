(* Each axiom's theorem, under the axiom's id with _ for -. *)

From ICM Require Arithmetic Limits Continuity Derivatives Integrals.

Include Arithmetic.
Include Limits.
Include Continuity.
Include Derivatives.
Include Integrals.
