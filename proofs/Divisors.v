(* A shattered point has many divisors: Corollary 1.2 and Lemma 3.1. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma primes_of_point : cor_1_2_each_statement.
Proof.
move=> C c sh cC; apply: count_rejecting_one sh cC _ => p /= pp.
by rewrite rejects_h mem_primes pp; lia.
Qed.

Lemma primes_of_product : cor_1_2_product_statement.
Proof.
move=> C sh; have [_ C2 _] := sh; apply: count_rejecting_any sh _ => p c /= pp cC.
rewrite rejects_h mem_primes pp => /andP[_ pc] /=; apply/andP; split.
  by rewrite big_seq prodn_cond_gt0 // => x /C2/ltnW.
by rewrite (big_rem c) //= dvdn_mulr.
Qed.

Lemma divisors_of_point : lem_3_1_factors_statement.
Proof.
move=> k C c _ sh cC; have [_ /(_ c cC)/ltnW c0 _] := sh; rewrite -size_filter.
apply: count_rejecting_one sh cC _ => d /= d2 /hk_dvd dc.
by rewrite mem_filter d2 -dvdn_divisors.
Qed.

(* A hypothesis that rejects c is c / a for one of the k - 1 multipliers a. *)
Lemma multipliers_bound : lem_3_1_bound_statement.
Proof.
move=> k [|c C] k2 sh; first by rewrite subn_gt0.
have -> : k - 1 = size [seq c %/ a | a <- range 2 k] by rewrite size_map size_iota; lia.
apply: count_rejecting_one sh (mem_head _ _) _ => d _ /hkP[a ak ->].
by apply/mapP; exists a; rewrite ?mem_range ?mulKn //; lia.
Qed.

Lemma Hk_log_bound k C : 2 <= k -> shatters (Hk k) C -> size C <= up_log 2 (k - 1) + 1.
Proof.
move=> k2 /(multipliers_bound k2)/leq_trans/(_ (@up_logP 2 _ isT)).
by rewrite leq_exp2l //; lia.
Qed.
