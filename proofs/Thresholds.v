(* H'_k shatters l points exactly when k >= K_l. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Divisors Construction.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma leastP (s : seq nat) x k : x \in s -> (least s <= k) = has (fun y => y <= k) s.
Proof.
rewrite /least -(mem_sort leq) -(perm_has _ (permEl (perm_sort leq s))).
case: (sort leq s) (sort_sorted leq_total s) => //= y t /(order_path_min leq_trans)/allP min _.
by apply/esym/orb_idr => /hasP[z /min]; apply: leq_trans.
Qed.

Section Assignment.
Variables (l : nat) (s : seq {set 'I_l}).
Hypotheses (l2 : 2 <= l) (assignment : s \in assignments l).

Definition assigned A := nth_prime (index A s).

Lemma mem_assignment A : (A \in s) = (A != set0).
Proof. by move: assignment; rewrite mem_permutations => /perm_mem->; rewrite mem_enum inE. Qed.

Lemma assigned_prime A : prime (assigned A).
Proof. exact: nth_prime_prime. Qed.

(* The empty set is the only one missing from s, so it gets the next prime. *)
Lemma assigned_inj : injective assigned.
Proof.
move=> A B /nth_prime_inj AB.
have back D : nth set0 s (index D s) = D.
  case: (boolP (D \in s)) => [/nth_index //|out].
  by rewrite memNindex // nth_default //; move: out; rewrite mem_assignment negbK => /eqP.
by rewrite -[A]back AB back.
Qed.

(* The least prime of a point leaves its largest cofactor. *)
Lemma costP k : cost s <= k <-> forall i (A : {set 'I_l}), i \in A -> cofactor assigned i A <= k.
Proof.
have cofactorE i (A : {set 'I_l}) : i \in A -> cofactor assigned i A = point s i %/ assigned A.
  by move=> iA; rewrite [point s i](productE assigned iA) mulnK ?prime_gt0 ?assigned_prime.
split=> [/bigmax_leqP small i A iA|small].
  apply: leq_trans (small i isT); rewrite cofactorE // leq_div2l ?pdiv_gt0 //.
  by rewrite pdiv_min_dvd ?prime_gt1 ?assigned_prime // (dvd_product assigned_prime assigned_inj).
apply/bigmax_leqP => i _; have pp : prime (pdiv (point s i)).
  exact/pdiv_prime/(product_gt1 l2 assigned_prime assigned_inj).
have := pdiv_dvd (point s i); rewrite Euclid_dvd_prod // big_orE => /existsP[A /andP[iA]].
by rewrite dvdn_prime2 ?nth_prime_prime // => /eqP->; rewrite -cofactorE ?small.
Qed.

End Assignment.

(* The primes that shatter a set have cofactors at most k, as the cofactors divide the multipliers. *)
Lemma small_cofactors k l : shatters_some (Hk' k) l -> exists q : {set 'I_l} -> nat,
  [/\ forall A, prime (q A), injective q & forall i (A : {set 'I_l}), i \in A -> cofactor q i A <= k].
Proof.
case=> C /shatters_cuts[q inj cut] <-; have qp A : prime (q A) := (cut A).1.
exists q; split=> // i A iA; have /hkP[a /andP[/ltnW a0 ak] aE] := etrans ((cut A).2 i) iA.
apply/(leq_trans _ ak)/(dvdn_leq a0); rewrite -(dvdn_pmul2r (prime_gt0 (qp A))) -productE // -aE.
by apply: prod_family_dvd => // B; rewrite -(cut B).2 => /hk_dvd.
Qed.

(* Replacing distinct primes by the first primes, in the same order, increases none of them. *)
Lemma smaller_assignment l (q : {set 'I_l} -> nat) : (forall A, prime (q A)) -> injective q ->
  exists2 s, s \in assignments l & forall A, A != set0 -> assigned s A <= q A.
Proof.
move=> qp inj; pose s := sort (relpre q leq) (enum [set A : {set 'I_l} | A != set0]).
have ok : s \in assignments l by rewrite mem_permutations perm_sort.
exists s => // A; rewrite -(mem_assignment ok) => As.
rewrite -[in q A](nth_index set0 As) -(nth_map set0 0) ?index_mem //.
apply: nth_prime_min; rewrite ?size_map ?index_mem //; last by apply/allP => p /mapP[B _ ->].
rewrite ltn_sorted_uniq_leq map_inj_uniq // sort_uniq enum_uniq sorted_map.
by apply: sort_sorted => B D; apply: leq_total.
Qed.

Lemma thresholds : hk_prime_thresholds_statement.
Proof.
move=> k l k2; rewrite /threshold; case: (leqP l 1) => [l1|l2].
  by split=> // _; apply: shatters_fewer l1 (Hk'_shatters_one k2).
have /(map_f cost)/leastP-> : enum [set A : {set 'I_l} | A != set0] \in assignments l by rewrite mem_permutations.
rewrite has_map; split=> [/small_cofactors[q [qp inj small]]|/hasP[s ok /(costP l2 ok)]].
  have [s ok smaller] := smaller_assignment qp inj.
  apply/hasP; exists s => //; apply/(costP l2 ok) => i A /small; apply: leq_trans.
  by apply: leq_prod => B /andP[iB _]; apply/smaller/set0Pn; exists i.
exact: (construction_hk l2 (assigned_prime s) (assigned_inj ok)).
Qed.

Lemma Hk'_has_dimension k : 2 <= k -> exists n, has_vcdim (Hk' k) n.
Proof.
move=> k2; apply: (vcdim_exists (fun l => thresholds l k2) k2) => C /shatters_Hk'_Hk.
exact: Hk_log_bound.
Qed.
