(* The finite systems that the search uses for H'_k and H'_{<=n} have the dimensions of those classes. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Construction PrimeClass.
Set Implicit Arguments.
Unset Strict Implicit.

(** * H'_k *)

Notation progressions k := (of_sets (progression_sets k)).

Lemma progression_member k p : prime p -> p <= k ->
  exists2 i, member (progressions k) i & label (progressions k) i =1 hk k p.
Proof.
move=> pp pk; apply: set_member; rewrite inE; apply/orP; right.
by apply/mapP; exists p; rewrite // mem_primes_upto pp.
Qed.

(* The empty set acts as a prime above every point. *)
Lemma Hk'_of_progressions k C : shatters (progressions k) C -> shatters (Hk' k) C.
Proof.
case=> uC C2 sh; split=> // wanted; have [i /(mem_nth [::])] := sh wanted.
rewrite [label _]/= inE => /orP[/eqP->|/mapP[p /[!mem_primes_upto]/andP[pp _] ->]] iE; last by exists p.
have [p large pp] := prime_above (\max_(x <- C) x); exists p => // x xC; rewrite -iE //.
apply: contraTT large => /hk_dvd/(dvdn_leq (ltnW (C2 x xC))) px.
by rewrite -leqNgt (big_rem x) //= leq_max px.
Qed.

(* A prime p that rejects x divides its multiplier under any other prime that rejects x. *)
Lemma two_rejecters k p q x : prime p -> prime q -> q != p -> ~~ hk k p x -> ~~ hk k q x -> p <= k.
Proof.
move=> pp qp /negbTE pq /hk_dvd px /hkP[a ak xE]; move: px.
by rewrite xE Euclid_dvdM // (dvdn_prime2 pp qp) eq_sym pq orbF => /dvdn_leq; lia.
Qed.

Lemma progressions_of_Hk' k l : 2 <= k -> shatters_some (Hk' k) l -> shatters_some (progressions k) l.
Proof.
move=> k2; case: (leqP l 1) => [l1 _|l2 [C /[dup] -[_ C2 _] /shatters_cuts[q inj cut] lE]].
  have [i Gi iE] := @progression_member k 2 isT k2.
  by apply: (shatters_fewer l1 (@shatters_one _ 4 i 0 _ _ _ _ _)); rewrite // /rejects iE; apply/hkP; exists 2.
rewrite -lE -[size C]card_ord in l2 *; apply: (@shatters_family _ _ (entry C)) => [i|A]; first exact/C2/entry_in.
case: (set_0Vmem A) => [->|[i iA]]; first by exists 0; split=> // i; rewrite inE.
rewrite card_ord in l2; have [B iB BA] := another_subset i A l2.
have [|j Gj jE] := @progression_member k _ (cut A).1.
  apply: (@two_rejecters _ _ (q B) (entry C i) (cut A).1 (cut B).1); first by rewrite inj_eq.
    by rewrite [~~ _](cut A).2.
  by rewrite [~~ _](cut B).2.
by exists j; split=> // x; rewrite -(cut A).2 /rejects jE.
Qed.

Lemma progressions_same_dimension : hk_prime_reduction_statement.
Proof.
move=> k n k2; have same l : shatters_some (Hk' k) l <-> shatters_some (progressions k) l.
  by split=> [|[C /Hk'_of_progressions sh <-]]; [apply: progressions_of_Hk' | exists C].
by split; apply: vcdim_transfer => // l; apply: iff_sym.
Qed.

(** * H'_{<=n}

   Both dimensions are floor (log2 pi(n)). *)

Lemma number_with_bits r (bit : pred nat) : exists2 x, x < 2 ^ r & forall i, i < r -> odd (x %/ 2 ^ i) = bit i.
Proof.
elim: r bit => [|r IH] bit; first by exists 0.
have [x xr xE] := IH (bit \o succn); exists (bit 0 + x.*2) => [|[_|i /xE/= <-]].
- by rewrite expnS -mul2n; have := leq_b1 (bit 0); lia.
- by rewrite divn1 oddD odd_double oddb addbF.
by rewrite expnS divnMA divn2 half_bit_double.
Qed.

Lemma size_bit_sets r : size (bit_sets r) = r.
Proof. by rewrite size_map size_iota. Qed.

Lemma rejects_bit r i x : i < r -> x < 2 ^ r -> rejects (of_sets (bit_sets r)) i (x + 2) = odd (x %/ 2 ^ i).
Proof.
move=> ir xr; rewrite /rejects /= negbK (nth_map 0) ?size_iota // nth_iota //.
by rewrite (mem_map (@addIn 2)) mem_filter mem_iota !add0n xr !andbT.
Qed.

(* Number the subsets. Bit j of a point says whether subset j holds it. *)
Lemma bits_shatter r l : 2 ^ l <= r -> shatters_some (of_sets (bit_sets r)) l.
Proof.
move=> enough; pose subset j := nth set0 (enum {: {set 'I_l}}) j.
have /fin_all_exists2[x xr xE] (i : 'I_l) := number_with_bits r (fun j => i \in subset j).
rewrite -[l]card_ord; apply: (@shatters_family _ _ (fun i => x i + 2)) => [i|A]; first exact: leq_addl.
have fits : enum_rank A < r by apply: leq_trans (ltn_ord _) _; rewrite card_subsets card_ord.
exists (enum_rank A); split=> [|i]; first by rewrite /= size_bit_sets.
by rewrite rejects_bit // xE // /subset nth_enum_rank.
Qed.

Lemma bits_dimension r : 0 < r -> has_vcdim (of_sets (bit_sets r)) (trunc_log 2 r).
Proof.
move=> r0; split=> [|C sh]; first exact/bits_shatter/trunc_logP.
rewrite trunc_log_max // -(size_iota 0 r); apply: count_members sh _ => i.
by rewrite mem_iota /= size_bit_sets.
Qed.

Lemma bits_same_dimension : h_prime_upto_reduction_statement.
Proof.
move=> n l n2; have class_dim := upto_dimension n2.
have /bits_dimension system_dim : 0 < prime_pi n by apply: (@prime_pi_ge [:: 2]) => // p /[!inE]/eqP->.
by split=> [/(vcdim_unique class_dim)|/(vcdim_unique system_dim)] <-.
Qed.
