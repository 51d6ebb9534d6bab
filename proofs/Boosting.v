(* AdaBoost on one sample: if the first error is near 1/2, so is each later one. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Hypotheses.
Set Implicit Arguments.
Unset Strict Implicit.

(* On (4, 9, 25), h_2 has error 2/3, and the next weights are 1/2, 1/4, 1/4. *)
Example one_round : let S := [:: 4; 9; 25] in map (boosted S [:: 2]) S = [:: 2; 1; 1].
Proof. by rewrite /= /wrong_weight /right_weight unlock. Qed.

(** * Ratios near 1 *)

(* a / b < 1 + 1/k *)
Definition below k a b := k * a < (k + 1) * b.

Lemma below_mono k a b a' b' : below k a b -> a' <= a -> b <= b' -> below k a' b'.
Proof. by rewrite /below; nia. Qed.

Lemma below_weaken k K a b : below K a b -> k <= K -> below k a b.
Proof. by rewrite /below; case: (leqP a b); nia. Qed.

Lemma below_mul k a b c d : below (2 * k + 1) a b -> below (2 * k + 1) c d -> below k (a * c) (b * d).
Proof.
move=> ab cd; have := ltn_mul ab cd; rewrite mulnACA [X in _ < X]mulnACA /below.
move: (a * c) (b * d) => x y xy; rewrite ltnNge; apply/negP => /(leq_mul (leqnn (4 * (k + 1)))).
by nia.
Qed.

(** * Weights that are nearly equal *)

Definition nearly_uniform k (w : nat -> nat) := exists lo hi, below k hi lo /\ forall x, lo <= w x <= hi.

Lemma sum_between (w : nat -> nat) lo hi (S : seq nat) (P : pred nat) : (forall x, lo <= w x <= hi) ->
  lo * (\sum_(x <- S | P x) uniform x) <= \sum_(x <- S | P x) w x /\
  \sum_(x <- S | P x) w x <= hi * (\sum_(x <- S | P x) uniform x).
Proof. by move=> between; rewrite !big_distrr !leq_sum // => x _ /=; rewrite muln1; case/andP: (between x). Qed.

Lemma fewer_wrong w S d e :
  wrong_weight w S d <= wrong_weight w S e -> right_weight w S e <= right_weight w S d.
Proof.
have total c : \sum_(x <- S) w x = right_weight w S c + wrong_weight w S c by apply: bigID.
by have := total d; have := total e; lia.
Qed.

(* d is no worse than e under w, and e is no worse than d under uniform weights. *)
Lemma error_stays_near G k w S d e : minimises G uniform S e -> error_near_half (2 * k + 1) uniform S e ->
  nearly_uniform (2 * k + 1) w -> minimises G w S d -> error_near_half k w S d.
Proof.
move=> [Ge best_e] [wr rw] [lo [hi [close between]]] [/best_e ed /(_ e Ge) de].
have wrongs c := sum_between S (fun x => h c x != prime x) between.
have rights c := sum_between S (fun x => h c x == prime x) between.
split.
  apply: (below_mono (below_mul close wr)); first exact: leq_trans de (wrongs e).2.
  exact: leq_trans (rights e).1 (fewer_wrong de).
apply: (below_mono (below_mul close rw)).
  exact/(leq_trans (rights d).2)/leq_mul/fewer_wrong.
exact/(leq_trans _ (wrongs d).1)/leq_mul.
Qed.

Lemma weights_stay_near k S d ds : nearly_uniform (2 * k + 1) (boosted S ds) ->
  error_near_half (2 * k + 1) (boosted S ds) S d -> nearly_uniform k (boosted S (d :: ds)).
Proof.
case=> lo [hi [close between]] []; rewrite /=; move: (wrong_weight _ _ _) (right_weight _ _ _) => a b ab ba.
exists (lo * minn a b), (hi * maxn a b); split=> [|x]; first by apply: below_mul close _; case: (leqP a b).
have /andP[low high] := between x.
by case: ifP; rewrite !leq_mul ?geq_minl ?geq_minr ?leq_maxl ?leq_maxr.
Qed.

(** * Any number of rounds *)

Lemma near_half_weaken k K w S d : error_near_half K w S d -> k <= K -> error_near_half k w S d.
Proof. by case=> wr rw kK; split; apply: below_weaken kK. Qed.

Lemma weights_near_uniform t k : exists K, forall G S e ds,
  minimises G uniform S e -> error_near_half K uniform S e ->
  size ds = t -> is_boosting G S ds -> nearly_uniform k (boosted S ds).
Proof.
elim: t k => [|t IH] k.
  by exists 0 => G S e [|//] _ _ _ _; exists 1, 1; split=> //; rewrite /below; lia.
pose k' := 2 * (2 * k + 1) + 1; have [K earlier] := IH k'.
exists (K + k') => G S e [//|d ds] best near [dst] [run chosen].
have even := earlier G S e ds best (near_half_weaken near (leq_addr _ _)) dst run.
apply: weights_stay_near; last exact: error_stays_near best (near_half_weaken near (leq_addl _ _)) even chosen.
by case: even => lo [hi [close between]]; exists lo, hi; split=> //; apply: (below_weaken close); rewrite /k'; lia.
Qed.

Lemma rounds_near_half t k : exists K, forall G S e,
  minimises G uniform S e -> error_near_half K uniform S e -> round_near_half G t k S.
Proof.
have [K even] := weights_near_uniform t (2 * k + 1).
exists (K + (2 * k + 1)) => G S e best near d ds dst [run chosen].
apply: (error_stays_near best (near_half_weaken near (leq_addl _ _))) chosen.
exact: even best (near_half_weaken near (leq_addr _ _)) dst run.
Qed.

(** * Minimisers exist *)

Lemma least_value (f : nat -> nat) (s : seq nat) a : exists2 d, d \in a :: s & forall e, e \in a :: s -> f d <= f e.
Proof.
have some : exists v, v \in map f (a :: s) by exists (f a); apply: mem_head.
by case: (ex_minnP some) => _ /mapP[d ds ->] least; exists d => // e /(map_f f)/least.
Qed.

(* A d above every point rejects nothing, and so does no better than 2. *)
Lemma minimiser_exists G w S : member G 2 -> exists d, minimises G w S d.
Proof.
move=> G2; have [d inside best] := least_value (wrong_weight w S) (filter (member G) (iota 0 (\max_(x <- S) x))) 2.
exists d; split=> [|e Ge]; first by move: inside; rewrite inE mem_filter => /orP[/eqP->|/andP[]].
case: (ltnP e (\max_(x <- S) x)) => [small|large].
  by apply: best; rewrite inE mem_filter mem_iota Ge small orbT.
apply: leq_trans (best 2 (mem_head _ _)) _; rewrite /wrong_weight big_mkcond [X in _ <= X]big_mkcond !big_seq.
apply: leq_sum => x xS; have xe : x <= e by apply: leq_trans large; rewrite (big_rem x) //= leq_maxl.
by rewrite [h e x]/h xe; case px: (prime x); [rewrite h_prime | case: ifP].
Qed.

Lemma runs_exist : boosting_exists_statement.
Proof.
move=> G S t HG; have G2 : member G 2 by case: HG => ->.
elim: t => [|t [ds <- run]]; first by exists [::].
by have [d best] := minimiser_exists (boosted S ds) S G2; exists (d :: ds).
Qed.
