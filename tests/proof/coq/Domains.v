(* Tactics that compare where a symbol is defined with the kernel's conditions. *)

From ICM Require Import Values Arithmetic.

Lemma in_range a b x : In x (range a (Z.to_nat (b - a + 1))) <-> whole x /\ IZR a <= x <= IZR b.
Proof.
  unfold range. rewrite in_map_iff. split.
  - intros (i & <- & I%in_seq). repeat split; integers. easy.
  - intros ([n ->] & low & high). exists (Z.to_nat (n - a)). rewrite in_seq. split; integers.
Qed.

Lemma fold_defined (op : R -> R -> R) (f : R -> option R) z : forall v,
  let all := fold_left (fun a b => bind2 a b (fun x y => Some (op x y))) (map f z) v in
  Compare eq all all <-> Compare eq v v /\ forall x, In x z -> Compare eq (f x) (f x).
Proof.
  cbv zeta. setoid_rewrite <- Forall_forall. induction z as [|x z IH]; intros v; cbn.
  - intuition.
  - rewrite IH, Forall_cons_iff. destruct v, (f x); cbn; tauto.
Qed.

Ltac by_cases :=
  unfold Power, Factorial, Binomial, At, Len, Span; evaluate; intros; rewrite ?items_one;
  cbn [bind]; unfold when; repeat destruct (decide _); cbn; intuition (auto using Rle_ge, Rge_le; lra).

Ltac by_terms :=
  intros f x y; unfold Summation, Multiplication; cbn [Integer];
  destruct (classic (whole x /\ whole y)) as [[[a ->] [b ->]]|]; [|by_cases];
  rewrite span_integers; cbn [bind]; (rewrite (fold_defined Rplus) || rewrite (fold_defined Rmult));
  setoid_rewrite in_range; cbn; intuition auto using Rle_ge, Rge_le.
