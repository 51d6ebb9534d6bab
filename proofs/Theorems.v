(* Each statement of Statements.v, proved. `make check` confirms that none rests on an assumption. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Divisors PrimeClass Reduction Law Thresholds Bounds Verdict.
From VCSearch Require Import PrimeReductions Evaluation Boosting Limits.

Theorem hk_law : hk_law_statement.
Proof. exact: exact_law. Qed.

Theorem thm_1_1 : thm_1_1_statement.
Proof. exact: euclid_equivalence. Qed.

Theorem cor_1_2_each : cor_1_2_each_statement.
Proof. exact: primes_of_point. Qed.

Theorem cor_1_2_product : cor_1_2_product_statement.
Proof. exact: primes_of_product. Qed.

Theorem cor_1_3 : cor_1_3_statement.
Proof. exact: upto_dimension. Qed.

Theorem lem_3_1_factors : lem_3_1_factors_statement.
Proof. exact: divisors_of_point. Qed.

Theorem lem_3_1_bound : lem_3_1_bound_statement.
Proof. exact: multipliers_bound. Qed.

Theorem prop_3_2_lower : prop_3_2_lower_statement.
Proof. exact: lower_bound. Qed.

Theorem prop_3_2_middle : prop_3_2_middle_statement.
Proof. exact: middle_bound. Qed.

Theorem prop_3_2_upper : prop_3_2_upper_statement.
Proof. exact: upper_bound. Qed.

Theorem ex_h2 : ex_h2_statement.
Proof. by split; [apply: dimension_one | apply: Hk'_dimension_one]. Qed.

Theorem ex_h3 : ex_h3_statement.
Proof. exact: dimension_two. Qed.

Theorem ex_h4 : ex_h4_statement.
Proof. exact: dimension_two. Qed.

Theorem ex_h3p : ex_h3p_statement.
Proof. exact: Hk'_dimension_one. Qed.

Theorem hk_reduction : hk_reduction_statement.
Proof. exact: same_dimension. Qed.

Theorem hk_prime_thresholds : hk_prime_thresholds_statement.
Proof. exact: thresholds. Qed.

Theorem checker_bounds : checker_bounds_statement.
Proof. exact: accepted_bounds. Qed.

Theorem checker_dimension : checker_dimension_statement.
Proof. exact: accepted_dimension. Qed.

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
