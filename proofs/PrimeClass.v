(* The dimensions of H' and of its part up to n: Theorem 1.1 and Corollary 1.3. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Construction.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma upto_shatters n l : 2 ^ l <= prime_pi n -> shatters_some (H'_upto n) l.
Proof.
case: l => [|[|l]] enough.
- by apply: (@shatters_none _ 2); case: n enough => [|[|]].
- by apply: (@shatters_one _ 4 2 3); case: n enough => [|[|[|]]].
have [q [qp inj qn]] := enough_primes enough.
by apply: (construction_h _ qp inj) => // A; rewrite qp qn.
Qed.

Lemma upto_dimension : cor_1_3_statement.
Proof.
move=> n n2; split=> [|C sh].
  apply/upto_shatters/trunc_logP => //.
  by apply: (@prime_pi_ge [:: 2]) => // p /[!inE]/eqP->.
rewrite trunc_log_max // -size_primes_upto; apply: count_members sh _ => p.
by rewrite mem_primes_upto.
Qed.

Lemma infinite_vcdim_of_primes : (forall n, exists2 p, n < p & prime p) -> has_infinite_vcdim H'.
Proof.
move=> euclid l.
have [n /upto_shatters[C sh lE]] : exists n, 2 ^ l <= prime_pi n.
  elim: (2 ^ l) => [|m [n mn]]; first by exists 0.
  have [p np pp] := euclid n; exists p; apply: leq_ltn_trans mn _; rewrite -size_primes_upto.
  apply: (@prime_pi_ge (p :: _)) => [|r]; first by rewrite /= primes_upto_uniq mem_primes_upto; lia.
  by rewrite inE mem_primes_upto => /orP[/eqP->|]; lia.
by exists C => //; apply: shatters_subclass sh => p /andP[].
Qed.

(* With no prime above n there would be too few hypotheses to shatter pi(n) points. *)
Lemma primes_of_infinite_vcdim : has_infinite_vcdim H' -> forall n, exists2 p, n < p & prime p.
Proof.
move=> infinite n; have [C /shatters_cuts[q inj cut] sizeC] := infinite (prime_pi n).
case: (boolP [exists A, n < q A]) => [/existsP[A nq]|/existsPn small]; first by exists (q A); case: (cut A).
have : #|[set: {set 'I_(size C)}]| <= size (primes_upto n).
  by apply: count_by_injection inj _ => A _; rewrite mem_primes_upto leqNgt small andbT; case: (cut A).
by rewrite cardsT card_subsets card_ord size_primes_upto sizeC leqNgt ltn_expl.
Qed.

Lemma euclid_equivalence : thm_1_1_statement.
Proof.
split; first by split; [apply: infinite_vcdim_of_primes | apply: primes_of_infinite_vcdim].
by apply: infinite_vcdim_of_primes => n; have [p] := prime_above n; exists p.
Qed.
