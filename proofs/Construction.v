(* The paper's construction (1): each subset has its own prime, and a point is the product of the primes of
   the subsets that contain it. It needs two points or more: a single point would be prime. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma another_subset l (i : 'I_l) (A : {set 'I_l}) : 2 <= l -> exists2 B : {set 'I_l}, i \in B & B != A.
Proof.
move=> l2; case: (eqVneq [set i] A) => [<-|]; last by exists [set i]; rewrite ?set11.
exists setT; rewrite ?inE //; apply: contraTneq l2 => all.
by rewrite -[l]card_ord -cardsT all cards1.
Qed.

Section Construction.
Variables (l : nat) (q : {set 'I_l} -> nat).
Hypotheses (l2 : 2 <= l) (q_prime : forall A, prime (q A)) (q_inj : injective q).

Definition product i := \prod_(A : {set 'I_l} | i \in A) q A.
Definition cofactor i A := \prod_(B : {set 'I_l} | (i \in B) && (B != A)) q B.

Lemma productE i (A : {set 'I_l}) : i \in A -> product i = cofactor i A * q A.
Proof. by move=> iA; rewrite mulnC [LHS](bigD1 A). Qed.

Lemma dvd_product i A : (q A %| product i) = (i \in A).
Proof. exact: dvd_prod_family. Qed.

Lemma cofactor_gt1 i A : 1 < cofactor i A.
Proof.
have [B iB BA] := another_subset i A l2; apply: leq_trans (prime_gt1 (q_prime B)) _.
by rewrite dvdn_leq ?prod_family_gt0 // dvd_prod_family // iB.
Qed.

Lemma product_gt i (A : {set 'I_l}) : i \in A -> q A < product i.
Proof. by move/productE->; rewrite ltn_Pmull ?cofactor_gt1 ?prime_gt0. Qed.

Lemma product_gt1 i : 1 < product i.
Proof. exact: leq_ltn_trans (prime_gt0 (q_prime _)) (product_gt (set11 i)). Qed.

Lemma construction_h (P : nat -> bool) : (forall A, P (q A)) -> shatters_some (Class P h) l.
Proof.
move=> Pq; rewrite -[l]card_ord; apply: (shatters_family product_gt1) => A.
by exists (q A); split=> [|i]; rewrite /= ?Pq // rejects_h dvd_product; apply/andb_idl/product_gt.
Qed.

Lemma construction_hk k :
  (forall i (A : {set 'I_l}), i \in A -> cofactor i A <= k) -> shatters_some (Hk' k) l.
Proof.
move=> small; rewrite -[l]card_ord; apply: (shatters_family product_gt1) => A.
exists (q A); split=> [|i]; first exact: q_prime.
apply/idP/idP => [/hk_dvd|iA]; first by rewrite dvd_product.
by apply/hkP; exists (cofactor i A); rewrite ?cofactor_gt1 ?small -?productE.
Qed.

End Construction.

Lemma enough_primes l n : 2 ^ l <= prime_pi n ->
  exists q : {set 'I_l} -> nat, [/\ forall A, prime (q A), injective q & forall A, q A <= n].
Proof.
move=> enough; pose q (A : {set 'I_l}) := nth 0 (primes_upto n) (enum_rank A).
have fits (A : {set 'I_l}) : enum_rank A < size (primes_upto n).
  by apply: leq_trans (ltn_ord _) _; rewrite card_subsets card_ord size_primes_upto.
have qP A : prime (q A) /\ q A <= n by apply/andP; rewrite -mem_primes_upto mem_nth.
exists q; split=> [A|A B /eqP|A]; try by case: (qP A).
by rewrite nth_uniq ?primes_upto_uniq // => /eqP/val_inj/enum_rank_inj.
Qed.
