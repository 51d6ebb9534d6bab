(* The integers 2..n: how many h_d rejects, how few are prime, and so that the error of h_2 tends to 1/2. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Hypotheses Sampling.
Set Implicit Arguments.
Unset Strict Implicit.

(** * Errors under uniform weights *)

Definition rejected d (S : seq nat) := count (fun x => ~~ h d x) S.

Lemma wrongE S d : wrong_weight uniform S d = count (fun x => h d x != prime x) S.
Proof. exact: sum1_count. Qed.

Lemma rightE S d : right_weight uniform S d = count (fun x => h d x == prime x) S.
Proof. exact: sum1_count. Qed.

Lemma right_and_wrong S d : right_weight uniform S d + wrong_weight uniform S d = size S.
Proof. by rewrite rightE wrongE count_predC. Qed.

Lemma right_rejected S d : 2 <= d -> right_weight uniform S d = count prime S + rejected d S.
Proof.
move=> d2; rewrite rightE; elim: S => //= x S ->; rewrite addnACA; congr (_ + _).
by case px: (prime x); [rewrite h_prime | case: (h d x)].
Qed.

(** * Multiples *)

Lemma rejected_population d n : 2 <= d -> rejected d (range 2 n) = n %/ d - 1.
Proof.
move=> d2; have d0 := ltnW d2; elim: n => [|[_|n IH]]; rewrite ?div0n //; first by rewrite divn_small.
have -> : range 2 n.+2 = range 2 n.+1 ++ [:: n.+2] by rewrite /range !addn1 !subn2 -(iotaD 2 n 1) addn1.
rewrite /rejected count_cat -/(rejected _ _) IH (divnS n.+1 d0) /= /h negb_or negbK -ltnNge.
by have := divn_gt0 n.+1 d0; case: (d %| _); case: (ltnP d n.+2) => /=; lia.
Qed.

Lemma rejected_by_two n : 2 <= n -> n - 3 <= 2 * rejected 2 (range 2 n) <= n - 2.
Proof. by rewrite rejected_population //; have := divn_eq n 2; have := ltn_mod n 2; lia. Qed.

Lemma rejected_by_others d n : 3 <= d -> 3 * rejected d (range 2 n) <= n - 1.
Proof.
move=> d3; rewrite rejected_population; last lia.
by have := leq_trunc_div n d; have := leq_mul (leqnn (n %/ d)) d3; lia.
Qed.

(** * The primes have density 0 *)

(* The primes above 4^j multiply to at most 4^n, so there are at most n/j of them. *)
Lemma prime_pi_bound j n : j * prime_pi n <= j * 4 ^ j + n.
Proof.
rewrite -size_primes_upto -(count_predC (fun p => p < 4 ^ j)) mulnDr leq_add //.
  rewrite leq_mul // -size_filter -[X in _ <= X](size_iota 0) uniq_leq_size ?(filter_uniq _ (primes_upto_uniq n)) //.
  by move=> p; rewrite mem_filter mem_iota => /andP[].
rewrite -(@leq_exp2l 4) // expnM -iter_muln_1 -big_const_seq.
apply: (@leq_trans (\prod_(p <- primes_upto n | ~~ (p < 4 ^ j)) p)); first by apply: leq_prod => p; rewrite /= -leqNgt.
rewrite -big_filter; apply: prod_primes_bound => [|p]; first exact/filter_uniq/primes_upto_uniq.
by rewrite mem_filter mem_primes_upto => /andP[].
Qed.

Lemma primes_are_rare j : eventually (fun n => j * prime_pi n <= n).
Proof. by exists (2 * j * 4 ^ (2 * j)) => n; have := prime_pi_bound (2 * j) n; lia. Qed.

Lemma two_near_half k : eventually (fun n => error_near_half k uniform (range 2 n) 2).
Proof.
apply: (eventually_mono (eventually_and (primes_are_rare (8 * k + 4)) (eventually_ge (8 * k + 8)))) => n [rare large].
have := right_and_wrong (range 2 n) 2; have := @right_rejected (range 2 n) 2 isT; have := @rejected_by_two n.
rewrite /error_near_half size_population -/(prime_pi n).
move: (right_weight _ _ _) (wrong_weight _ _ _) => r w half rE total.
have /(leq_mul (leqnn k)) wr : w <= r + 2 by lia.
have /(leq_mul (leqnn k)) rw : r <= w + 2 * prime_pi n by lia.
by lia.
Qed.
