(* Counting samples: the union bound, and Chernoff's bound on how often a set is drawn. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes.
Set Implicit Arguments.
Unset Strict Implicit.

(** * Large n *)

Lemma eventually_mono (P Q : nat -> Prop) : eventually P -> (forall n, P n -> Q n) -> eventually Q.
Proof. by case=> start large PQ; exists start => n /large/PQ. Qed.

Lemma eventually_and P Q : eventually P -> eventually Q -> eventually (fun n => P n /\ Q n).
Proof. by case=> a Pa [b Qb]; exists (a + b) => n large; split; [apply: Pa | apply: Qb]; lia. Qed.

Lemma eventually_ge a : eventually (fun n => a <= n).
Proof. by exists a. Qed.

Lemma outgrows_log_weaken e m : outgrows_log e.+1 m -> outgrows_log 1 m.
Proof.
move=> grows c; apply: (eventually_mono (grows c)) => n; apply/leq_trans/leq_mul => //.
by case: (trunc_log 2 n) => // l; rewrite leq_pexp2l.
Qed.

(** * The union bound *)

Lemma likely_mono n m c c' (P Q : seq nat -> Prop) :
  likely n m c P -> c' <= c -> (forall S, size S = m -> P S -> Q S) -> likely n m c' Q.
Proof.
case=> bad few good cc' PQ; exists bad => [|S sample /(good S sample)]; first nia.
exact: PQ sample.1.
Qed.

Lemma likely_and n m c P Q : likely n m (2 * c) P -> likely n m (2 * c) Q -> likely n m c (fun S => P S /\ Q S).
Proof.
case=> a fewa Pa [b fewb Qb]; exists (a ++ b) => [|S sample]; first by rewrite size_cat; lia.
by rewrite mem_cat => /norP[/(Pa S sample) ? /(Qb S sample) ?].
Qed.

Lemma likely_all n m c r (P : nat -> seq nat -> Prop) :
  (forall i, i < r -> likely n m (r * c) (P i)) -> likely n m c (fun S => forall i, i < r -> P i S).
Proof.
move=> each; have /fin_all_exists2[bad few good] (i : 'I_r) := each i (ltn_ord i).
exists (flatten [seq bad i | i <- enum 'I_r]) => [|S sample out i ir]; last first.
  apply: (good (Ordinal ir) S sample); apply: contra out => inside.
  by apply/flatten_mapP; exists (Ordinal ir); rewrite ?mem_enum.
rewrite size_flatten sumnE !big_map -enumT big_enum /=; case: (posnP r) => [r0|r0].
  by rewrite big1 ?muln0 // => -[i ir]; exfalso; lia.
rewrite -(leq_pmul2l r0) mulnA big_distrr -[r in _ <= r * _]card_ord -sum_nat_const.
by apply: leq_sum => i _; apply: few.
Qed.

Lemma summably_in_probability m P : summably m P -> in_probability m P.
Proof.
move=> sure c; apply: (eventually_mono (eventually_and sure (eventually_ge c))) => n [often cn].
by apply: (likely_mono often) => //; rewrite -mulnn; nia.
Qed.

(** * Powers of 1 + 1/K *)

Lemma bernoulli K y : K ^ y * (K + y) <= K.+1 ^ y * K.
Proof. by elim: y => [|y IH]; rewrite ?expn0 ?expnS; nia. Qed.

Lemma quadratic_bound K y : y <= K -> K.+1 ^ y * (K * K) <= K ^ y * (K * K + y * K + y * y).
Proof.
elim: y => [|y IH] yK; first by rewrite !expn0; lia.
rewrite !expnS -mulnA; apply: leq_trans (leq_mul (leqnn _) (IH (ltnW yK))) _.
by rewrite mulnCA [K * K ^ y]mulnC -mulnA; apply: leq_mul => //; nia.
Qed.

Lemma leq_power a b m : a <= b -> a ^ m <= b ^ m.
Proof. by case: m => // m; rewrite leq_exp2r. Qed.

(* Each further A factors of 1 + 1/A double the product. *)
Lemma doubling A j m : 0 < A -> A * j <= m -> 2 ^ j * A ^ m <= A.+1 ^ m.
Proof.
move=> A0 /subnKC <-; rewrite !expnD mulnA leq_mul ?leq_power // !expnM -expnMn leq_power //.
by have := bernoulli A A; nia.
Qed.

(** * Chernoff's bound *)

Fixpoint samples (X : seq nat) m : seq (seq nat) :=
  if m is m'.+1 then [seq x :: S | x <- X, S <- samples X m'] else [:: [::]].

Lemma mem_samples n m S : is_sample n m S -> S \in samples (range 2 n) m.
Proof.
case=> <-; elim: S => // x S IH inside; apply: allpairs_f; first by rewrite mem_range inside ?mem_head.
by apply: IH => y yS; rewrite inside // inE yS orbT.
Qed.

Section Chernoff.
Variables (X : seq nat) (P : pred nat) (k : nat).

(* A draw scores k if it is in P. These samples score at least T. *)
Definition high m T := [seq S <- samples X m | T <= k * count P S].

Lemma size_high m T : size (high m.+1 T) = \sum_(x <- X) size (high m (T - k * P x)).
Proof.
rewrite size_filter -sum1_count big_mkcond big_allpairs_dep; apply: eq_bigr => x _.
by rewrite size_filter -sum1_count [RHS]big_mkcond; apply: eq_bigr => S _; rewrite leq_subLR -mulnDr.
Qed.

(* Markov's inequality for (1 + 1/K)^score. One draw has a mean of at most A / K^2. *)
Lemma high_bound K a m T : k <= K -> k * count P X <= a * size X ->
  size (high m T) * K.+1 ^ T * (K * K) ^ m <= K ^ T * ((K * K + a * K + k * k) * size X) ^ m.
Proof.
move=> kK density; set M := _ * size X; elim: m T => [[|T]|m IH T]; rewrite ?size_high.
- by rewrite /high /= !expn0.
- by rewrite /high /= muln0.
have mean : \sum_(x <- X) (K * K + k * k + K * k * P x) <= M.
  have total : \sum_(x <- X) P x = count P X by rewrite -sumn_count sumnE big_map.
  rewrite big_split -big_distrr /= total big_const_seq count_predT iter_addn_0 /M.
  by have := leq_mul (leqnn K) density; lia.
rewrite [M ^ _]expnSr mulnA; apply: leq_trans (leq_mul (leqnn _) mean).
rewrite big_distrr !big_distrl /=; apply: leq_sum => x _.
have [y [yx yk TE]] : exists y, [/\ y <= k * P x, y <= k & T = T - k * P x + y].
  by exists (T - (T - k * P x)); have := leq_b1 (P x); split; nia.
have step : K.+1 ^ y * (K * K) <= K ^ y * (K * K + k * k + K * k * P x).
  by apply/(leq_trans (quadratic_bound (leq_trans yk kK)))/leq_mul => //; nia.
move: (T - _) TE => U ->; have := leq_mul (IH U) step.
by rewrite !expnD [_ ^ m.+1]expnS; lia.
Qed.

Definition draws_per_halving := (k * k).+1 * (k * k).+1 + k * (k * k).+1 + k * k.

Lemma chernoff a j m : a <= k -> k * count P X <= a * size X -> draws_per_halving * j <= m ->
  2 ^ j * size (high m (a.+1 * m)) <= size X ^ m.
Proof.
move=> ak density enough; pose K := (k * k).+1; pose A := K * K + a * K + k * k.
have kK : k <= K by rewrite /K; nia.
have A0 : 0 < A by [].
have gain : K ^ a.+1 * A.+1 <= K.+1 ^ a.+1 * (K * K).
  have -> : A.+1 = (K + a.+1) * K by rewrite /A /K; lia.
  by rewrite !mulnA leq_mul ?bernoulli.
have /(doubling A0) halving : A * j <= m.
  by apply/(leq_trans _ enough)/leq_mul; rewrite // leq_add2r leq_add2l leq_mul.
have := high_bound m (a.+1 * m) kK density; move: (size (high _ _)) => bad.
rewrite -/A !expnM -mulnA -expnMn => /(leq_trans (leq_mul (leqnn bad) (leq_power m gain))).
rewrite !expnMn mulnCA leq_pmul2l ?expn_gt0 // => /(leq_trans (leq_mul (leqnn bad) halving)).
by rewrite mulnA mulnC leq_pmul2l ?expn_gt0 ?A0 // mulnC.
Qed.

End Chernoff.

(* A set that holds at most a/k of 2..n is likely to hold less than (a + 1)/k of the sample. *)
Definition concentrated k n m c := forall (P : pred nat) a,
  a <= k -> k * count P (range 2 n) <= a * (n - 1) -> likely n m c (fun S => k * count P S < a.+1 * m).

Lemma size_population n : size (range 2 n) = n - 1.
Proof. by rewrite size_iota; lia. Qed.

Lemma concentration k e m : outgrows_log 1 m -> eventually (fun n => concentrated k n (m n) (n ^ e)).
Proof.
move/(_ (draws_per_halving k * (2 * e)))/eventually_and/(_ (eventually_ge 2))/eventually_mono; apply.
move=> n [enough n2] P a ak; rewrite -size_population => density.
exists (high (range 2 n) P k (m n) (a.+1 * m n)) => [|S /mem_samples sample]; last first.
  by rewrite mem_filter sample andbT ltnNge.
rewrite expn1 -mulnA in enough; rewrite -size_population.
apply/(leq_trans _ (chernoff ak density enough))/leq_mul => //; rewrite mulnAC expnM leq_power //.
apply/ltnW/(leq_trans (@trunc_log_ltn 2 n isT)); rewrite leq_exp2l //.
by have := @trunc_log_max 2 n 1 isT n2; lia.
Qed.
