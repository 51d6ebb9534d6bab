(* What is proved: every definition and every statement, and no proofs.
   The numbered results are those of A. M. Thomas, arXiv:2208.06442.

   Numbers are naturals, so %/ rounds down and subtraction stops at 0. From MathComp:
     d %| x          d divides x               uniq C        the list C has no repeats
     primes x        its distinct primes       divisors x    its divisors
     pdiv x          its least prime           'I_l          {0, ..., l - 1}
     trunc_log 2 x   floor (log2 x)            up_log 2 x    ceiling (log2 x)
     exists2 x, A & B   some x satisfies both A and B *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Checker.

(** * Hypotheses *)

(* a, a + 1, ..., b *)
Definition range a b := iota a (b + 1 - a).

(* A class has one hypothesis, [label d], for each member d. The labels 1 and 0 are true and false. *)
Record class := Class { member : nat -> bool; label : nat -> nat -> bool }.

Definition h d x := (x <= d) || ~~ (d %| x).
Definition hk k d x := x \notin [seq a * d | a <- range 2 k].

Definition H := Class (fun d => 2 <= d) h.
Definition H' := Class prime h.
Definition H'_upto n := Class (fun p => prime p && (p <= n)) h.
Definition Hk k := Class (fun d => 2 <= d) (hk k).
Definition Hk' k := Class prime (hk k).

(** * Shattering and VC-dimension, on the domain 2, 3, 4, ... *)

Definition shatters G (C : seq nat) :=
  [/\ uniq C, forall x, x \in C -> 2 <= x
    & forall wanted : nat -> bool, exists2 d, member G d & forall x, x \in C -> label G d x = wanted x].

Definition shatters_some G n := exists2 C, shatters G C & size C = n.
Definition has_vcdim G n := shatters_some G n /\ forall C, shatters G C -> size C <= n.
Definition has_infinite_vcdim G := forall n, shatters_some G n.

(** * Primes *)

Definition prime_pi n := count prime (range 2 n).

(* The least prime above n. Euclid's argument finds one among the next n! + 1 numbers. *)
Definition next_prime n := n + 1 + find prime (iota (n + 1) (n`! + 1)).

(* 2, 3, 5, ... for i = 0, 1, 2, ... *)
Definition nth_prime i := iter i next_prime 2.

(* P_r, the product of the first r primes. *)
Definition primorial r := \prod_(i < r) nth_prime i.

(** * The exact law for H_k *)

Definition hk_law_statement : Prop :=
  forall k r, 2 <= k -> primorial r <= k < primorial (r + 1) ->
  has_vcdim (Hk k) (if k == 2 then 1 else if (k == 6) || (k == 7) then 2 else 1 + r).

(** * Section 1 of the paper *)

(* The equivalence, and that its two sides are true. *)
Definition thm_1_1_statement : Prop :=
  ((forall n, exists2 p, n < p & prime p) <-> has_infinite_vcdim H') /\ has_infinite_vcdim H'.

Definition cor_1_2_each_statement : Prop :=
  forall C c, shatters H' C -> c \in C -> 2 ^ (size C - 1) <= size (primes c).

Definition cor_1_2_product_statement : Prop :=
  forall C, shatters H' C -> 2 ^ size C - 1 <= size (primes (\prod_(c <- C) c)).

(* Below n = 2 the formula takes the logarithm of 0. *)
Definition cor_1_3_statement : Prop :=
  forall n, 2 <= n -> has_vcdim (H'_upto n) (trunc_log 2 (prime_pi n)).

(** * Section 3 of the paper *)

Definition ex_h2_statement : Prop := has_vcdim (Hk 2) 1 /\ has_vcdim (Hk' 2) 1.
Definition ex_h3_statement : Prop := has_vcdim (Hk 3) 2.
Definition ex_h4_statement : Prop := has_vcdim (Hk 4) 2.
Definition ex_h3p_statement : Prop := has_vcdim (Hk' 3) 1.

Definition lem_3_1_factors_statement : Prop :=
  forall k C c, 2 <= k -> shatters (Hk k) C -> c \in C ->
  2 ^ (size C - 1) <= count (fun d => 2 <= d) (divisors c).

Definition lem_3_1_bound_statement : Prop :=
  forall k C, 2 <= k -> shatters (Hk k) C -> 2 ^ (size C - 1) <= k - 1.

Definition eta k := trunc_log 2 k %/ 2.

(* Each inequality of Proposition 3.2 also asserts that its dimensions are finite.
   Below k = 16 the first takes the logarithm of 0. *)
Definition prop_3_2_lower_statement : Prop :=
  forall k, 16 <= k -> exists2 n, has_vcdim (Hk' k) n & trunc_log 2 (prime_pi (eta k)) <= n.

Definition prop_3_2_middle_statement : Prop :=
  forall k, 2 <= k -> exists m n, [/\ has_vcdim (Hk' k) m, has_vcdim (Hk k) n & m <= n].

Definition prop_3_2_upper_statement : Prop :=
  forall k, 2 <= k -> exists2 n, has_vcdim (Hk k) n & n <= up_log 2 (k - 1) + 1.

(** * H_k has the dimension of a finite system of subsets of 2..k *)

Definition trace k u v := [seq u * t | t <- range 1 k & (2 <= v * t <= k) && (2 <= u * t <= k)].

Definition reduced_sets k :=
  [::] :: [seq trace k u v | u <- range 1 k, v <- [seq v <- range 1 k | coprime u v]].

(* Hypothesis i labels 0 the points of set number i. *)
Definition of_sets (F : seq (seq nat)) := Class (fun i => i < size F) (fun i x => x \notin nth [::] F i).

Definition hk_reduction_statement : Prop :=
  forall k n, 2 <= k -> (has_vcdim (Hk k) n <-> has_vcdim (of_sets (reduced_sets k)) n).

(** * H'_k shatters l points exactly when k reaches a threshold K_l *)

(* An assignment lists the non-empty subsets of l points in some order, and gives them the primes 2, 3, 5, ...
   Point i is the product of the primes of the subsets that contain i. *)
Definition assignments l := permutations (enum [set A : {set 'I_l} | A != set0]).
Definition point {l} (s : seq {set 'I_l}) i := \prod_(A : {set 'I_l} | i \in A) nth_prime (index A s).
Definition cost {l} (s : seq {set 'I_l}) := \max_(i < l) (point s i %/ pdiv (point s i)).

Definition least (s : seq nat) := head 0 (sort leq s).
Definition threshold l := if l <= 1 then 2 else least [seq cost s | s <- assignments l].

Definition hk_prime_thresholds_statement : Prop :=
  forall k l, 2 <= k -> (shatters_some (Hk' k) l <-> threshold l <= k).

(** * The verified checker

   [Checker.accepts] is the function that the program vcsearch-verified runs. Its definition need not be read, and
   the hint may be anything. Its points start at 0, and the domain here starts at 2. *)

Definition shifted (points : seq nat) := [seq x + 2 | x <- points].

Definition checker_bounds_statement : Prop :=
  forall sets witness upper hint, Checker.accepts sets witness upper hint ->
  let G := of_sets (map shifted sets) in
  shatters G (shifted witness) /\ forall C, shatters G C -> size C <= upper.

Definition checker_dimension_statement : Prop :=
  forall sets witness hint, Checker.accepts sets witness (size witness) hint ->
  has_vcdim (of_sets (map shifted sets)) (size witness).

(** * The values of K_2 and K_3 *)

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
