(* Proposition 3.2, and the dimension of H'_k for small k. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Divisors Construction.
From VCSearch Require Import Law Thresholds.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma Hk'_shatters_log k n l : 2 <= k -> 4 ^ n <= k -> l <= trunc_log 2 (prime_pi n) -> shatters_some (Hk' k) l.
Proof.
move=> k2 nk ln; case: (leqP l 1) => [l1|l2]; first exact: shatters_fewer l1 (Hk'_shatters_one k2).
have /enough_primes[q [qp inj qn]] : 2 ^ l <= prime_pi n.
  rewrite (@leq_trans (2 ^ trunc_log 2 (prime_pi n))) ?leq_exp2l ?trunc_logP //.
  by case: (prime_pi n) ln => //; rewrite trunc_log0; lia.
apply: (construction_hk l2 qp inj) => i A _; apply: leq_trans nk.
rewrite /cofactor -big_filter -(big_map q xpredT id); apply: prod_primes_bound.
  by rewrite map_inj_uniq // filter_uniq // index_enum_uniq.
by move=> p /mapP[B _ ->]; rewrite qp qn.
Qed.

Lemma lower_bound : prop_3_2_lower_statement.
Proof.
move=> k k16; have k2 : 2 <= k by lia.
have [n dim] := Hk'_has_dimension k2; exists n => //.
apply/(vcdim_ge dim)/(Hk'_shatters_log k2 _ (leqnn _)).
apply: leq_trans (@trunc_logP 2 k isT (ltnW k2)).
by rewrite -[4]/(2 ^ 2) -expnM leq_exp2l // mulnC leq_trunc_div.
Qed.

Lemma middle_bound : prop_3_2_middle_statement.
Proof.
move=> k k2; have [m dim'] := Hk'_has_dimension k2; have [n dim] := Hk_has_dimension k2.
by exists m, n; split=> //; have [[C /shatters_Hk'_Hk/dim.2 le <-] _] := dim'.
Qed.

Lemma upper_bound : prop_3_2_upper_statement.
Proof.
move=> k k2; have [n dim] := Hk_has_dimension k2.
by exists n => //; have [[C /(Hk_log_bound k2) le <-] _] := dim.
Qed.

(* With two points or more, the prime of each non-empty subset divides a cofactor, so it is at most k. *)
Lemma Hk'_needs_primes k l : 2 <= l -> shatters_some (Hk' k) l -> 2 ^ l - 1 <= prime_pi k.
Proof.
move=> l2 /small_cofactors[q [qp inj small]]; rewrite -[l]card_ord -card_nonempty -size_primes_upto.
apply: (count_by_injection inj) => A; rewrite inE mem_primes_upto qp => /set0Pn[i iA] /=.
have [B /small Bk BA] := another_subset i A l2; apply: leq_trans Bk.
by rewrite dvdn_leq ?prod_family_gt0 // dvd_prod_family // iA eq_sym.
Qed.

Lemma Hk'_dimension_one k : 2 <= k <= 4 -> has_vcdim (Hk' k) 1.
Proof.
case/andP=> k2 k4; split=> [|C sh]; first exact: Hk'_shatters_one.
rewrite leqNgt; apply/negP => /shatters_fewer/(_ (ex_intro2 _ _ C sh erefl))/(@Hk'_needs_primes _ 2 isT).
by case: (k) k4 => [|[|[|[|[|]]]]].
Qed.
