From mathcomp Require Import all_ssreflect.
From VCSearch Require Import MoreStatements.
From VCSearch Require Import PrimeReductions Evaluation.

Theorem threshold_values : threshold_values_statement.
Proof. exact: small_thresholds. Qed.

Theorem hk_prime_reduction : hk_prime_reduction_statement.
Proof. exact: progressions_same_dimension. Qed.

Theorem h_prime_upto_reduction : h_prime_upto_reduction_statement.
Proof. exact: bits_same_dimension. Qed.
