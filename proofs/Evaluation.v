(* Programs for P_r and K_l, each proved equal to its definition, and the values of K_2 and K_3.
   Coq cannot run the definitions: MathComp seals its big products and finite sets, and nat is unary. *)
From Coq Require Import NArith.
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Thresholds.
Set Implicit Arguments.
Unset Strict Implicit.

(** * Products and maxima in binary *)

Definition run_product (s : seq nat) : N := foldr (fun x => N.mul (bin_of_nat x)) (bin_of_nat 1) s.

Lemma run_productE s : run_product s = \prod_(x <- s) x :> nat.
Proof. by elim: s => [|x s IH]; rewrite ?big_nil // big_cons -IH /= nat_of_mul_bin bin_of_natK. Qed.

Lemma nat_of_max_bin a b : N.max a b = maxn a b :> nat.
Proof.
have to_nat (c : N) : c = N.to_nat c :> nat.
  by case: c => //=; elim=> //= p ->; rewrite NatTrec.doubleE -mul2n; lia.
by rewrite maxnE !to_nat; lia.
Qed.

(** * The first primes, and P_r *)

(* Trying a short range first avoids computing n!. *)
Definition run_next_prime n :=
  let near := iota (n + 1) n in if has prime near then n + 1 + find prime near else next_prime n.

Lemma run_next_primeE : run_next_prime =1 next_prime.
Proof.
move=> n; rewrite /run_next_prime; case: ifP => // found.
by rewrite /next_prime -(subnKC (leq_trans (fact_geq n) (leq_addr 1 _))) iotaD find_cat found.
Qed.

Definition first_primes r := traject run_next_prime 2 r.

Lemma first_primesE r : first_primes r = mkseq nth_prime r.
Proof.
apply: (@eq_from_nth _ 2) => [|i]; rewrite size_traject ?size_mkseq // => ir.
by rewrite nth_traject // nth_mkseq // (eq_iter run_next_primeE).
Qed.

Definition run_primorial r := run_product (first_primes r).

Lemma run_primorialE r : run_primorial r = primorial r :> nat.
Proof. by rewrite run_productE first_primesE big_map -[r in iota _ r]subn0 big_mkord. Qed.

(** * The cost of an assignment

   A subset is a list of bits. The primes of a point come in rising order, so its cofactor omits the first. *)

Definition bits l (A : {set 'I_l}) := [seq i \in A | i <- enum 'I_l].
Definition of_bits l (b : seq bool) := [set i : 'I_l | nth false b i].

Lemma nth_bits l A (i : 'I_l) : nth false (bits A) i = (i \in A).
Proof. by rewrite (nth_map i) ?size_enum_ord // nth_ord_enum. Qed.

Lemma size_bits l (A : {set 'I_l}) : size (bits A) = l.
Proof. by rewrite size_map size_enum_ord. Qed.

Lemma bitsK l : cancel (@bits l) (of_bits l).
Proof. by move=> A; apply/setP => i; rewrite inE nth_bits. Qed.

Lemma of_bitsK l b : size b = l -> bits (of_bits l b) = b.
Proof.
move=> bl; apply: (@eq_from_nth _ false) => [|i]; rewrite size_bits // => il.
by rewrite (nth_bits _ (Ordinal il)) inE.
Qed.

Definition run_cost l (s : seq (seq bool)) : N :=
  let ps := first_primes (size s) in
  foldr (fun i => N.max (run_product (behead (mask [seq nth false b i | b <- s] ps)))) N0 (iota 0 l).

Lemma drop_least_prime ps : sorted leq ps -> all prime ps ->
  \prod_(p <- ps) p %/ pdiv (\prod_(p <- ps) p) = \prod_(p <- behead ps) p.
Proof.
case: ps => [|p ps /(order_path_min leq_trans)/allP rising /andP[pp /allP primes]]; first by rewrite big_nil.
rewrite big_cons /=; set x := p * _; suff -> : pdiv x = p by rewrite mulKn ?prime_gt0.
have x1 : 1 < x.
  by rewrite (leq_trans (prime_gt1 pp)) // leq_pmulr // big_seq prodn_cond_gt0 // => q /primes/prime_gt0.
apply/eqP; rewrite eqn_leq pdiv_min_dvd ?prime_gt1 ?dvdn_mulr //=.
have := pdiv_dvd x; move: (pdiv x) (pdiv_prime x1) => q qp.
rewrite Euclid_dvdM // Euclid_dvd_prod // big_has dvdn_prime2 // => /orP[/eqP-> //|/hasP[r rs]].
by rewrite (dvdn_prime2 qp (primes r rs)) => /eqP->; apply: rising.
Qed.

Lemma point_mask l s (i : 'I_l) : s \in assignments l ->
  point s i = \prod_(p <- mask [seq nth false b i | b <- map (@bits l) s] (mkseq nth_prime (size s))) p.
Proof.
rewrite mem_permutations => perm; have us : uniq s by rewrite (perm_uniq perm) enum_uniq.
have -> : mkseq nth_prime (size s) = map (assigned s) s.
  apply: (@eq_from_nth _ 0) => [|j]; rewrite size_mkseq ?size_map // => js.
  by rewrite nth_mkseq // (nth_map set0) // /assigned index_uniq.
rewrite -map_comp (eq_map (fun A => nth_bits A i)) -map_mask -filter_mask big_map big_filter.
rewrite (perm_big _ perm) big_enum_cond; apply: eq_bigl => A.
by rewrite inE andb_idl // => iA; apply/set0Pn; exists i.
Qed.

Lemma run_costE l s : s \in assignments l -> run_cost l (map (@bits l) s) = cost s :> nat.
Proof.
move=> ok; rewrite /run_cost first_primesE size_map -val_enum_ord /cost -big_enum /=.
elim: (enum 'I_l) => [|i rest IH]; rewrite ?big_nil // big_cons /= nat_of_max_bin IH.
rewrite run_productE point_mask // drop_least_prime //.
  apply: (sorted_mask leq_trans); apply: homo_sorted (iota_sorted _ _) => a b.
  by rewrite leq_nth_prime.
by apply/allP => p /mem_mask/mapP[j _ ->]; apply: nth_prime_prime.
Qed.

(** * K_l *)

Definition nonempty_bits l := undup [seq b <- labellings l | has id b].

Lemma nonempty_bitsE l : perm_eq (nonempty_bits l) [seq bits A | A in [set A : {set 'I_l} | A != set0]].
Proof.
apply: uniq_perm => [||b]; rewrite ?undup_uniq ?(map_inj_uniq (can_inj (@bitsK l))) ?enum_uniq //.
rewrite mem_undup mem_filter mem_labellings; apply/andP/imageP => [[/(has_nthP false)[i il bi] /eqP bl]|[A]].
  exists (of_bits l b); rewrite ?of_bitsK // inE; rewrite bl in il.
  by apply/set0Pn; exists (Ordinal il); rewrite inE.
rewrite inE => /set0Pn[i iA] ->; rewrite size_bits; split=> //.
by apply/(has_nthP false); exists i; rewrite ?size_bits ?nth_bits.
Qed.

Lemma permutations_bits l : permutations (nonempty_bits l) =i map (map (@bits l)) (assignments l).
Proof.
move=> t; rewrite mem_permutations (permPr (nonempty_bitsE l)); apply/idP/mapP => [perm|[s ok ->]].
  exists (map (of_bits l) t); first by have := perm_map (of_bits l) perm; rewrite (mapK (@bitsK l)) mem_permutations.
  by rewrite -map_comp map_id_in // => b; rewrite (perm_mem perm) => /mapP[A _ ->] /=; rewrite bitsK.
by apply: perm_map; rewrite -mem_permutations.
Qed.

Lemma eq_least (s t : seq nat) : s =i t -> least s = least t.
Proof.
case: s => [|x s] same; first by case: t same => // y t /(_ y); rewrite mem_head.
have xs := mem_head x s; have xt : x \in t by rewrite -same.
have below k : (least (x :: s) <= k) = (least t <= k) by rewrite (leastP _ xs) (leastP _ xt) (eq_has_r same).
by apply/eqP; rewrite eqn_leq below -[least t <= least (_ :: _)]below !leqnn.
Qed.

Definition run_threshold l :=
  if l <= 1 then 2 else least [seq nat_of_bin (run_cost l s) | s <- permutations (nonempty_bits l)].

Lemma run_thresholdE l : run_threshold l = threshold l.
Proof.
congr (if _ then _ else _); apply: eq_least => c; rewrite (eq_mem_map _ (@permutations_bits l)) -map_comp.
by congr (c \in _); apply/eq_in_map => s /run_costE.
Qed.

Lemma small_thresholds : threshold_values_statement.
Proof. by split; rewrite -run_thresholdE; vm_compute. Qed.
