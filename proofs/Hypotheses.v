(* Which points the hypotheses h_d and h_{d,k} reject. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma rejects_h P d x : rejects (Class P h) d x = (d < x) && (d %| x).
Proof. by rewrite /rejects /= /h negb_or negbK ltnNge. Qed.

Lemma h_prime d x : 2 <= d -> prime x -> h d x.
Proof. by move=> d2 /primeP[_ only]; rewrite /h orbC -implybE; apply/implyP => /only/orP[] /eqP; lia. Qed.

Lemma hkP k d x : reflect (exists2 a, 2 <= a <= k & x = a * d) (~~ hk k d x).
Proof. by rewrite negbK; apply: (iffP mapP) => -[a ak ->]; exists a; rewrite ?mem_range in ak *. Qed.

Lemma hk_multiple k d a : 0 < d -> ~~ hk k d (a * d) = (2 <= a <= k).
Proof.
move=> d0; apply/hkP/idP => [[b bk /eqP]|]; last by exists a.
by rewrite eqn_pmul2r // => /eqP->.
Qed.

Lemma hk_dvd k d x : ~~ hk k d x -> d %| x.
Proof. by case/hkP=> a _ ->; apply: dvdn_mull. Qed.

(* Only the ratio of x to d matters. *)
Lemma hk_scale k m d x : 0 < m -> hk k (d * m) (x * m) = hk k d x.
Proof. by move=> m0; apply: negb_inj; apply/hkP/hkP => -[a ak xE]; exists a => //; nia. Qed.

Lemma shatters_Hk'_Hk k C : shatters (Hk' k) C -> shatters (Hk k) C.
Proof. exact/shatters_subclass/prime_gt1. Qed.

Lemma Hk'_shatters_one k : 2 <= k -> shatters_some (Hk' k) 1.
Proof.
move=> k2; apply: (@shatters_one _ 4 2 3) => //; first by apply/hkP; exists 2.
by apply: contraT => /hk_dvd.
Qed.
