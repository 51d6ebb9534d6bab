(* Lets the tactics lia and nia read MathComp's notation for natural numbers. *)
From Coq Require Import ZArith ZifyClasses ZifyInst ZifyBool.
From Coq Require Export Lia.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat.

Ltac Zify.zify_pre_hook ::= unfold is_true in *; change (Equality.sort nat_eqType) with nat in *.

#[global] Instance Op_addn : BinOp addn := { TBOp := Z.add; TBOpInj := Nat2Z.inj_add }.
Add Zify BinOp Op_addn.

#[global] Instance Op_muln : BinOp muln := { TBOp := Z.mul; TBOpInj := Nat2Z.inj_mul }.
Add Zify BinOp Op_muln.

#[global] Instance Op_subn : BinOp subn :=
  { TBOp := fun m n => Z.max 0 (m - n); TBOpInj := Nat2Z.inj_sub_max }.
Add Zify BinOp Op_subn.

Lemma leq_Z m n : (m <= n) = Z.leb (Z.of_nat m) (Z.of_nat n).
Proof. by case: leP; lia. Qed.

#[global] Instance Op_leq : BinOp leq := { TBOp := Z.leb; TBOpInj := leq_Z }.
Add Zify BinOp Op_leq.
