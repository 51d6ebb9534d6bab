(* Proposition 2.1 and Theorem 2.2. The sample is likely to make 2 the only minimiser, by a union bound over its
   rivals, and to give h_2 nearly the error that it has on 2..n. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Sampling Population Boosting.
Set Implicit Arguments.
Unset Strict Implicit.

(** * 2 is the only minimiser *)

Definition two_wins S := forall d, 3 <= d -> wrong_weight uniform S 2 < wrong_weight uniform S d.

Lemma two_minimises G S : G = H \/ G = H' -> two_wins S -> forall d, minimises G uniform S d <-> d = 2.
Proof.
move=> HG wins d; have G2 : member G 2 by case: HG => ->.
have from2 e : member G e -> e = 2 \/ 3 <= e.
  by case: HG => -> /= => [|/prime_gt1]; lia.
split=> [[/from2[//|/wins] worse /(_ 2 G2)]|->]; first lia.
by split=> // e /from2[->|/wins/ltnW].
Qed.

(* h_2 rejects more than 10/24 of the sample, and each rival less than 9/24. *)
Lemma two_likely_wins n m c : 24 <= n -> concentrated 24 n m (n * (2 * c)) -> likely n m c two_wins.
Proof.
move=> large typical.
have parts S : count (h 2) S + rejected 2 S = size S by apply: count_predC.
have two : likely n m (2 * c) (fun S => 24 * count (h 2) S < 14 * m).
  apply: (likely_mono (typical (h 2) 13 isT _)) => //; last nia.
  by have := parts (range 2 n); have := @rejected_by_two n; rewrite size_population; lia.
have rivals : likely n m (2 * c) (fun S => forall i, i < n -> 24 * rejected i.+3 S < 9 * m).
  apply: likely_all => i _; apply: (typical _ 8) => //.
  by have := @rejected_by_others i.+3 n isT; rewrite /rejected; lia.
have [bad few good] := likely_and two rivals; exists bad => // S sample /(good S sample)[often seldom] d d3.
have [Sm inside] := sample; have : 24 * rejected d S <= 9 * m.
  case: (leqP n d) => [nd|dn]; last by case: d d3 dn => [|[|[|i]]] // _ dn; apply/ltnW/seldom; lia.
  rewrite /rejected (@eq_in_count _ _ pred0) ?count_pred0 // => x /inside/andP[_ xn].
  by rewrite /h (leq_trans xn nd).
have := right_and_wrong S 2; have := right_and_wrong S d; have := parts S.
by rewrite !right_rejected; lia.
Qed.

Lemma two_wins_summably c m : outgrows_log 1 m -> eventually (fun n => likely n (m n) (c * n ^ 2) two_wins).
Proof.
move/(concentration 24 4)/eventually_and/(_ (eventually_ge (24 + 2 * c)))/eventually_mono; apply=> n [typical large].
apply: two_likely_wins => [|P a ak density]; first lia.
apply: (likely_mono (typical P a ak density)) => //.
by rewrite [n ^ 4]expnS [n ^ 3]expnS leq_mul // mulnA leq_mul //; lia.
Qed.

Lemma erm_summably G m k : G = H \/ G = H' -> outgrows_log 1 m -> summably m (erm_near_half G k).
Proof.
move=> HG /(two_wins_summably 1)/eventually_and/(_ (two_near_half k))/eventually_mono; apply=> n [often near].
by apply: (likely_mono often); rewrite ?mul1n // => S _ wins d /(two_minimises HG wins)->.
Qed.

Lemma erm_limit : prop_2_1_statement.
Proof.
move=> G m k HG; split=> /outgrows_log_weaken/(erm_summably k HG) //.
exact: summably_in_probability.
Qed.

(** * The training error of h_2 *)

Lemma training_error_likely k n m c d : error_near_half (2 * k + 1) uniform (range 2 n) d ->
  concentrated (8 * k + 4) n m (2 * c) -> likely n m c (fun S => error_near_half k uniform S d).
Proof.
case=> wr rw typical; have total := right_and_wrong (range 2 n) d; rewrite size_population in total.
have share (P : pred nat) others : count P (range 2 n) + others = n - 1 ->
    below (2 * k + 1) (count P (range 2 n)) others ->
    likely n m (2 * c) (fun S => (8 * k + 4) * count P S < (4 * k + 3).+1 * m).
  rewrite /below => sum near; apply: typical; first lia.
  by rewrite -sum; case: (leqP (count P (range 2 n)) others); nia.
rewrite rightE wrongE in wr rw total.
apply: (likely_mono (likely_and (share _ _ total rw) (share _ _ (etrans (addnC _ _) total) wr))) => // S <-.
by rewrite -rightE -wrongE -(right_and_wrong S d) /error_near_half; lia.
Qed.

Lemma training_error_summably k c m : outgrows_log 1 m ->
  eventually (fun n => likely n (m n) (c * n ^ 2) (fun S => error_near_half k uniform S 2)).
Proof.
move/(concentration (8 * k + 4) 3)/eventually_and/(_ (eventually_ge (2 * c))).
move/eventually_and/(_ (two_near_half (2 * k + 1)))/eventually_mono; apply=> n [[typical large] near].
apply: (training_error_likely near) => P a ak density; apply: (likely_mono (typical P a ak density)) => //.
by rewrite [n ^ 3]expnS mulnA leq_mul.
Qed.

Lemma rounds_summably G m t k :
  G = H \/ G = H' -> outgrows_log 1 m -> summably m (fun _ => round_near_half G t k).
Proof.
move=> HG grows; have [K rounds] := rounds_near_half t k.
apply: (eventually_mono (eventually_and (two_wins_summably 2 grows) (training_error_summably K 2 grows))).
move=> n [winning near]; apply: (likely_mono (likely_and winning near)) => // S _ [wins].
exact/rounds/(two_minimises HG wins).
Qed.

Lemma rounds_limit : thm_2_2_statement.
Proof. by move=> G m t k HG /outgrows_log_weaken; apply: rounds_summably. Qed.

Lemma fewer_draws : section_2_fewer_draws_statement.
Proof. by move=> G m t k HG grows; split; [apply: erm_summably | apply: rounds_summably]. Qed.
