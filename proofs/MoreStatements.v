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
