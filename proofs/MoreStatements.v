From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements.

(* K_2 and K_3. *)
Definition threshold_values_statement : Prop := threshold 2 = 5 /\ threshold 3 = 385.

(** * H'_k and H'_{<=n} have the dimensions of finite systems *)

(* The empty set, and {2p, ..., kp} for each prime p <= k. *)
Definition progression_sets k := [::] :: [seq [seq a * p | a <- range 2 k] | p <- range 2 k & prime p].

Definition hk_prime_reduction_statement : Prop :=
  forall k n, 2 <= k -> (has_vcdim (Hk' k) n <-> has_vcdim (of_sets (progression_sets k)) n).

(* For each i < r, the numbers below 2^r that have bit i set. The domain starts at 2, so x is written x + 2. *)
Definition bit_sets r := [seq [seq x + 2 | x <- iota 0 (2 ^ r) & odd (x %/ 2 ^ i)] | i <- iota 0 r].

Definition h_prime_upto_reduction_statement : Prop :=
  forall n l, 2 <= n -> (has_vcdim (H'_upto n) l <-> has_vcdim (of_sets (bit_sets (prime_pi n))) l).

(** * Section 2 of the paper

   A sample is a list of m draws from 2..n. There are (n - 1)^m of them, all equally likely, so a probability
   is a count. Fractions are cross-multiplied. *)

Definition is_sample n m (S : seq nat) := size S = m /\ forall x, x \in S -> 2 <= x <= n.

(* P fails with probability at most 1/c. *)
Definition likely n m c (P : seq nat -> Prop) :=
  exists2 bad : seq (seq nat), c * size bad <= (n - 1) ^ m & forall S, is_sample n m S -> S \notin bad -> P S.

Definition eventually (P : nat -> Prop) := exists start, forall n, start <= n -> P n.

(* m(n) / (log n)^e tends to infinity. *)
Definition outgrows_log e (m : nat -> nat) := forall c, eventually (fun n => c * trunc_log 2 n ^ e <= m n).

(* The probability that P fails tends to 0. *)
Definition in_probability m P := forall c, eventually (fun n => likely n (m n) c (P n)).

(* It is at most 1/n^2 for large n, so it has a finite sum. Then almost surely P holds for all large n, by the
   Borel-Cantelli lemma. That last step is left on paper. *)
Definition summably m P := eventually (fun n => likely n (m n) (n ^ 2) (P n)).

(* The weight of the points of S on which h_d is wrong, and right, about being prime. A point x weighs w x. *)
Definition wrong_weight (w : nat -> nat) S d := \sum_(x <- S | h d x != prime x) w x.
Definition right_weight (w : nat -> nat) S d := \sum_(x <- S | h d x == prime x) w x.
Definition uniform (x : nat) := 1.

(* The error of h_d, wrong / (wrong + right), is defined and differs from 1/2 by less than 1 / (4k + 2).
   Equally, AdaBoost's W = ln (right / wrong) / 2 is finite and |W| < ln (1 + 1/k) / 2. *)
Definition error_near_half k w S d :=
  k * wrong_weight w S d < (k + 1) * right_weight w S d /\
  k * right_weight w S d < (k + 1) * wrong_weight w S d.

(* Ties may be broken in any way. The paper's d_S is the least minimiser for uniform weights. *)
Definition minimises G w S d := member G d /\ forall e, member G e -> wrong_weight w S d <= wrong_weight w S e.

(* Whichever hypothesis is learnt from S, its error on all of 2..n is near 1/2. *)
Definition erm_near_half G k n S := forall d, minimises G uniform S d -> error_near_half k uniform (range 2 n) d.

Definition prop_2_1_statement : Prop :=
  forall G m k, G = H \/ G = H' ->
  (outgrows_log 2 m -> in_probability m (erm_near_half G k)) /\
  (outgrows_log 3 m -> summably m (erm_near_half G k)).

(* AdaBoost's weights after it has chosen the hypotheses ds, the latest first. The paper's update (4) multiplies
   by e^W where h_d is wrong and by e^-W elsewhere. These factors are in the ratio right : wrong, and no error
   depends on a factor common to all weights. *)
Fixpoint boosted S ds : nat -> nat :=
  if ds is d :: earlier then
    let w := boosted S earlier in
    fun x => w x * (if h d x == prime x then wrong_weight w S d else right_weight w S d)
  else uniform.

Fixpoint is_boosting G S ds : Prop :=
  if ds is d :: earlier then is_boosting G S earlier /\ minimises G (boosted S earlier) S d else True.

(* In every run of AdaBoost on S, the error of round t + 1 is near 1/2, and so its W is near 0. *)
Definition round_near_half G t k S :=
  forall d ds, size ds = t -> is_boosting G S (d :: ds) -> error_near_half k (boosted S ds) S d.

Definition thm_2_2_statement : Prop :=
  forall G m t k, G = H \/ G = H' -> outgrows_log 3 m -> summably m (fun _ => round_near_half G t k).

(* Both hold as soon as m(n) / log n tends to infinity. *)
Definition section_2_fewer_draws_statement : Prop :=
  forall G m t k, G = H \/ G = H' -> outgrows_log 1 m ->
  summably m (erm_near_half G k) /\ summably m (fun _ => round_near_half G t k).

(* Neither is vacuous: every sample has a run of each length, and so a minimiser. *)
Definition boosting_exists_statement : Prop :=
  forall G S t, G = H \/ G = H' -> exists2 ds, size ds = t & is_boosting G S ds.
