From mathcomp Require Import all_ssreflect.
From VCSearch Require Import MoreStatements.
From VCSearch Require Import PrimeReductions Evaluation Boosting Limits.

Theorem threshold_values : threshold_values_statement.
Proof. exact: small_thresholds. Qed.

Theorem hk_prime_reduction : hk_prime_reduction_statement.
Proof. exact: progressions_same_dimension. Qed.

Theorem h_prime_upto_reduction : h_prime_upto_reduction_statement.
Proof. exact: bits_same_dimension. Qed.

Theorem prop_2_1 : prop_2_1_statement.
Proof. exact: erm_limit. Qed.

Theorem thm_2_2 : thm_2_2_statement.
Proof. exact: rounds_limit. Qed.

Theorem section_2_fewer_draws : section_2_fewer_draws_statement.
Proof. exact: fewer_draws. Qed.

Theorem boosting_exists : boosting_exists_statement.
Proof. exact: runs_exist. Qed.
