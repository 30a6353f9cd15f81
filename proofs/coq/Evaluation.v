(** * Evaluating equities

    Coq cannot compute with real numbers. This file repeats the ICM on fractions, and proves that
    the two agree. The tactic [calculate] then settles a comparison of concrete equities. *)

From Coq Require Import QArith Qreals Lra.
From ICM Require Import Statements.
Local Open Scope R_scope.

Definition qsum (xs : list Q) : Q := fold_right (fun x total => Qred (x + total)) 0%Q xs.

Fixpoint qicm (prizes : list Q) (mine : Q) (others : list Q) : Q :=
  match prizes with
  | [] => 0
  | best :: lower =>
      let total := mine + qsum others in
      let players := S (length others) in
      if Qeq_bool total 0
      then qsum (firstn players prizes) / inject_Z (Z.of_nat players)
      else mine / total * best
           + qsum (map (fun j => nth j others 0 / total
                                 * qicm lower mine (firstn j others ++ skipn (S j) others))
                       (seq 0 (length others)))
  end%Q.

Definition qequity (stacks prizes : list Q) (i : nat) : Q :=
  qicm prizes (nth i stacks 0%Q) (firstn i stacks ++ skipn (S i) stacks).

Lemma Q2R_integer n : Q2R (inject_Z n) = IZR n.
Proof. unfold Q2R. simpl. lra. Qed.

Lemma Q2R_zero : Q2R 0 = 0.
Proof. exact (Q2R_integer 0). Qed.

Lemma Q2R_quotient x y : Q2R (x / y) = Q2R x / Q2R y.
Proof.
  destruct (Qeq_dec y 0) as [Hzero|]; [|now apply Q2R_div].
  rewrite (Qeq_eqR (x / y) 0), (Qeq_eqR _ _ Hzero), Q2R_zero by (rewrite Hzero; apply Qmult_0_r).
  unfold Rdiv. rewrite Rinv_0. ring.
Qed.

Lemma Q2R_sum xs : Q2R (qsum xs) = sum (map Q2R xs).
Proof.
  induction xs as [|x xs IH]; [exact Q2R_zero|]. cbn [qsum sum map fold_right].
  rewrite (Qeq_eqR _ _ (Qred_correct _)), Q2R_plus. now f_equal.
Qed.

Lemma stack_Q2R xs i : stack (map Q2R xs) i = Q2R (nth i xs 0%Q).
Proof. now rewrite <- map_nth, Q2R_zero. Qed.

Lemma without_Q2R xs i : without i (map Q2R xs) = map Q2R (firstn i xs ++ skipn (S i) xs).
Proof. unfold without. now rewrite map_app, firstn_map, skipn_map. Qed.

Lemma qicm_agrees prizes mine : forall others,
  Q2R (qicm prizes mine others) = icm (map Q2R prizes) (Q2R mine) (map Q2R others).
Proof.
  induction prizes as [|best lower IH]; intros others; [exact Q2R_zero|].
  cbn [qicm icm map]. unfold seats. rewrite <- Q2R_sum, <- Q2R_plus, map_length.
  destruct (Qeq_bool _ 0) eqn:Htest, Req_EM_T as [Hreal|Hreal].
  - now rewrite Q2R_quotient, Q2R_sum, Q2R_integer, <- INR_IZR_INZ, <- firstn_map.
  - apply Qeq_bool_eq, Qeq_eqR in Htest. now rewrite Q2R_zero in Htest.
  - rewrite <- Q2R_zero in Hreal. apply eqR_Qeq, Qeq_eq_bool in Hreal. congruence.
  - rewrite Q2R_plus, Q2R_mult, Q2R_quotient, Q2R_sum, map_map. unfold sum_over. do 2 f_equal.
    apply map_ext. intros j. now rewrite Q2R_mult, Q2R_quotient, IH, stack_Q2R, without_Q2R.
Qed.

Theorem qequity_agrees stacks prizes i :
  Q2R (qequity stacks prizes i) = equity (map Q2R stacks) (map Q2R prizes) i.
Proof. unfold equity. rewrite stack_Q2R, without_Q2R. apply qicm_agrees. Qed.

(** ** The tactic *)

(** The fraction that a real expression stands for. [calculate] does not trust the answer. *)
Ltac fraction e :=
  lazymatch e with
  | IZR ?n => constr:(inject_Z n)
  | - ?x => let x := fraction x in constr:(Qopp x)
  | ?x + ?y => let x := fraction x in let y := fraction y in constr:(Qplus x y)
  | ?x - ?y => let x := fraction x in let y := fraction y in constr:(Qminus x y)
  | ?x * ?y => let x := fraction x in let y := fraction y in constr:(Qmult x y)
  | ?x / ?y => let x := fraction x in let y := fraction y in constr:(Qdiv x y)
  | [] => constr:(@nil Q)
  | ?x :: ?rest => let x := fraction x in let rest := fraction rest in constr:(x :: rest)
  | equity ?stacks ?prizes ?i =>
      let stacks := fraction stacks in let prizes := fraction prizes in
      constr:(qequity stacks prizes i)
  | icm ?prizes ?mine ?others =>
      let prizes := fraction prizes in let mine := fraction mine in
      let others := fraction others in constr:(qicm prizes mine others)
  end.

Lemma compare_fractions x y u v : Q2R u = x -> Q2R v = y ->
  match (u ?= v)%Q with Eq => x = y | Lt => x < y | Gt => x > y end.
Proof.
  intros <- <-. destruct (Qcompare_spec u v); [apply Qeq_eqR|apply Qlt_Rlt..]; assumption.
Qed.

Ltac same_number :=
  repeat lazymatch goal with
  | |- Q2R (inject_Z _) = _ => apply Q2R_integer
  | |- Q2R (- _) = _ => rewrite Q2R_opp; apply f_equal
  | |- Q2R (_ + _) = _ => rewrite Q2R_plus; apply f_equal2
  | |- Q2R (_ - _) = _ => rewrite Q2R_minus; apply f_equal2
  | |- Q2R (_ * _) = _ => rewrite Q2R_mult; apply f_equal2
  | |- Q2R (_ / _) = _ => rewrite Q2R_quotient; apply f_equal2
  | |- Q2R (qequity _ _ _) = _ => rewrite qequity_agrees; apply f_equal3; cbn [map]
  | |- Q2R (qicm _ _ _) = _ => rewrite qicm_agrees; apply f_equal3; cbn [map]
  | |- _ :: _ = _ => apply f_equal2
  | |- _ => reflexivity
  end.

(** Unfold everything but arithmetic, [equity] and [icm]. *)
Ltac write_out := cbv - [equity icm IZR Rplus Rminus Rmult Rdiv Ropp Rlt Rle Rgt Rge not].

(** Prove x = y, x < y or x > y, for expressions in integers and equities. *)
Ltac calculate :=
  write_out;
  lazymatch goal with |- _ ?x ?y =>
    let u := fraction x in let v := fraction y in
    let order := eval vm_compute in (u ?= v)%Q in
    let Horder := fresh in let Hresult := fresh in
    assert (Horder : (u ?= v)%Q = order) by (vm_compute; reflexivity);
    assert (Hresult := compare_fractions x y u v ltac:(same_number) ltac:(same_number));
    rewrite Horder in Hresult; exact Hresult
  end.
