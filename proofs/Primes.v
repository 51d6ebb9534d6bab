(* Facts about primes: their enumeration, their products, and the bound 4^n on the product of those up to n. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma mem_range a b x : (x \in range a b) = (a <= x <= b).
Proof. by rewrite mem_iota; lia. Qed.

Lemma prime_dvd_fact p n : prime p -> (p %| n`!) = (p <= n).
Proof.
move=> pp; have p1 := prime_gt1 pp; apply/idP/idP => [|pn]; last by apply: dvdn_fact; lia.
elim: n => [|n IH]; first by rewrite Euclid_dvd1.
by rewrite factS Euclid_dvdM // => /orP[/dvdn_leq|/IH]; lia.
Qed.

(** * The primes in order *)

Lemma next_prime_gt n : n < next_prime n.
Proof. by rewrite /next_prime; lia. Qed.

Lemma next_prime_prime n : prime (next_prime n).
Proof.
have found : has prime (iota (n + 1) (n`! + 1)).
  have /pdivP[p pp dp] : 1 < n`! + 1 by rewrite addn1 ltnS fact_gt0.
  have : ~~ (p <= n).
    by rewrite -prime_dvd_fact //; apply: contraL dp => /dvdn_addr->; rewrite Euclid_dvd1.
  by move=> np; apply/hasP; exists p; rewrite // mem_iota; have := @dvdn_leq p (n`! + 1); lia.
by have := nth_find 0 found; rewrite nth_iota //; move: found; rewrite has_find size_iota.
Qed.

Lemma next_prime_min n p : prime p -> n < p -> next_prime n <= p.
Proof.
move=> pp np; rewrite leqNgt /next_prime; apply/negP => lt.
have := find_size prime (iota (n + 1) (n`! + 1)); rewrite size_iota => bound.
have /(before_find 0) : p - (n + 1) < find prime (iota (n + 1) (n`! + 1)) by lia.
by rewrite nth_iota ?subnKC ?pp //; lia.
Qed.

Lemma nth_prime_prime i : prime (nth_prime i).
Proof. by case: i => // i; apply: next_prime_prime. Qed.

Lemma leq_nth_prime : {mono nth_prime : i j / i <= j}.
Proof. by apply/leq_mono/(homo_ltn ltn_trans) => i; apply: next_prime_gt. Qed.

Lemma nth_prime_inj : injective nth_prime.
Proof. exact: incn_inj leq_nth_prime. Qed.

Lemma nth_prime_min s i : sorted ltn s -> all prime s -> i < size s -> nth_prime i <= nth 0 s i.
Proof.
move=> ss /(all_nthP 0) ps; elim: i => [/ps/prime_gt1 //|i IH si].
apply: next_prime_min; first exact: ps.
apply: leq_ltn_trans (IH (ltnW si)) _.
by apply: (sorted_ltn_nth ltn_trans) => //; apply: ltnW.
Qed.

(** * Products of distinct primes *)

Lemma prod_primes_dvd s n : uniq s -> (forall p, p \in s -> prime p && (p %| n)) -> \prod_(p <- s) p %| n.
Proof.
elim: s => [|p s IH /andP[ps us] dv]; first by rewrite big_nil dvd1n.
have /andP[pp pn] := dv p (mem_head _ _).
have {}dv q : q \in s -> prime q && (q %| n) by move=> qs; rewrite dv // inE qs orbT.
rewrite big_cons Gauss_dvd ?pn ?IH // prime_coprime // Euclid_dvd_prod // big_has.
by apply: contra ps => /hasP[q qs]; have /andP[pq _] := dv q qs; rewrite dvdn_prime2 // => /eqP->.
Qed.

Section Family.
Variables (I : finType) (p : I -> nat).
Hypotheses (p_prime : forall i, prime (p i)) (p_inj : injective p).

Lemma prod_family_gt0 (P : pred I) : 0 < \prod_(i | P i) p i.
Proof. by apply: prodn_gt0 => i; apply: prime_gt0. Qed.

Lemma dvd_prod_family (P : pred I) j : (p j %| \prod_(i | P i) p i) = P j.
Proof.
rewrite Euclid_dvd_prod // big_orE; apply/existsP/idP => [[i /andP[Pi]]|Pj]; last by exists j; rewrite Pj /=.
by rewrite dvdn_prime2 // => /eqP/p_inj->.
Qed.

Lemma prod_family_dvd (P : pred I) n : (forall i, P i -> p i %| n) -> \prod_(i | P i) p i %| n.
Proof.
move=> dv; rewrite -big_enum -(big_map p xpredT id); apply: prod_primes_dvd.
  by rewrite map_inj_uniq ?enum_uniq.
by move=> q /mapP[i]; rewrite mem_enum => /dv pn ->; rewrite p_prime.
Qed.

End Family.

(** * P_r *)

Lemma primorialS r : primorial r.+1 = primorial r * nth_prime r.
Proof. exact: big_ord_recr. Qed.

Lemma leq_primorial : {mono primorial : r s / r <= s}.
Proof.
apply/leq_mono/(homo_ltn ltn_trans) => r; rewrite primorialS ltn_Pmulr ?prime_gt1 ?nth_prime_prime //.
by apply: prod_family_gt0 => i; apply: nth_prime_prime.
Qed.

Lemma small_primorials : [/\ primorial 0 = 1, primorial 1 = 2, primorial 2 = 6 & primorial 3 = 30].
Proof. by rewrite !primorialS /primorial big_ord0. Qed.

Lemma primorial_bracket k : 0 < k -> exists r, primorial r <= k < primorial (r + 1).
Proof.
elim: k => // -[_ _|k [//|r br] _]; first by exists 0; case: small_primorials => -> ->.
case: (ltnP k.+2 (primorial (r + 1))) => next; first by exists r; lia.
by exists (r + 1); have := leq_primorial (r + 1 + 1) (r + 1); lia.
Qed.

Lemma primorial_min n : 0 < n -> primorial (size (primes n)) <= n.
Proof.
move=> n0; apply: (@leq_trans (\prod_(p <- primes n) p)).
  rewrite (big_nth 0) big_mkord; apply: leq_prod => i _; apply: nth_prime_min; rewrite ?sorted_primes //.
  by apply/allP => p; rewrite mem_primes => /andP[].
by apply/(dvdn_leq n0)/prod_primes_dvd => [|p]; rewrite ?primes_uniq // mem_primes n0.
Qed.

(** * The primes up to n *)

Definition primes_upto n := [seq p <- range 2 n | prime p].

Lemma mem_primes_upto n p : (p \in primes_upto n) = prime p && (p <= n).
Proof. by rewrite mem_filter mem_range; case pp: (prime p); rewrite // prime_gt1. Qed.

Lemma primes_upto_uniq n : uniq (primes_upto n).
Proof. by rewrite filter_uniq ?iota_uniq. Qed.

Lemma size_primes_upto n : size (primes_upto n) = prime_pi n.
Proof. exact: size_filter. Qed.

Lemma prime_pi_ge s n : uniq s -> (forall p, p \in s -> prime p && (p <= n)) -> size s <= prime_pi n.
Proof. by move=> us sub; rewrite -size_primes_upto uniq_leq_size // => p /sub; rewrite mem_primes_upto. Qed.

Lemma middle_binomial_bound m : 'C(m + m.+1, m) <= 4 ^ m.
Proof.
have lo : m < (m + m.+1).+1 by lia.
have hi : m.+1 < (m + m.+1).+1 by lia.
have := expnDn 1 1 (m + m.+1).
rewrite (bigD1 (Ordinal lo)) // (bigD1 (Ordinal hi)) /=; last by rewrite -val_eqE /= gtn_eqF.
rewrite !exp1n -(bin_sub (ltnSE hi)) addnK expnD expnS mulnCA -expnMn -[(1 + 1) * (1 + 1)]/4.
by move: (\sum_(_ < _ | _) _) => rest; lia.
Qed.

(* Erdos's proof: the primes above m + 1 and up to 2m + 1 divide the middle binomial coefficient. *)
Lemma prod_primes_bound n s : uniq s -> (forall p, p \in s -> prime p && (p <= n)) -> \prod_(p <- s) p <= 4 ^ n.
Proof.
elim/ltn_ind: n s => n IH s us sub.
case: (leqP n 2) => [n2|n3].
  have : \prod_(p <- s) p %| n`!.
    by apply: prod_primes_dvd => // p /sub/andP[pp pn]; rewrite pp prime_dvd_fact.
  by move/(dvdn_leq (fact_gt0 n))/leq_trans; apply; case: (n) n2 => [|[|[|]]].
case: (boolP (odd n)) => [on|en]; last first.
  apply: leq_trans (IH n.-1 _ s us _) _; rewrite ?leq_exp2l //; try lia.
  move=> p /sub/andP[pp]; rewrite pp leq_eqVlt => /orP[/eqP pn|]; last lia.
  by case: (even_prime pp); rewrite pn; lia.
have [m nE] : exists m, n = m + m.+1 by exists n./2; rewrite addnS addnn -[LHS]odd_double_half on.
rewrite (bigID (fun p => p <= m.+1)) /= nE expnD mulnC; apply: leq_mul; rewrite -big_filter.
  apply/(leq_trans _ (middle_binomial_bound m))/dvdn_leq; first by rewrite bin_gt0 leq_addr.
  apply: prod_primes_dvd => [|p]; rewrite ?filter_uniq // mem_filter => /andP[large /sub/andP[pp pn]].
  move: (pn); rewrite pp -prime_dvd_fact // nE -(bin_fact (leq_addr m.+1 m)) addKn.
  by rewrite 2?Euclid_dvdM // !prime_dvd_fact //; lia.
apply: IH => [||p]; rewrite ?filter_uniq //; first lia.
by rewrite mem_filter => /andP[-> /sub/andP[->]].
Qed.
