(* The exact law for H_k: the two general bounds, and a computation in the reduced system for k < 30. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Divisors.
From VCSearch Require Import Reduction LawUpper LawLower.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma checked_witness C a b k :
  all (fun k => shattersb (reduced_sets k) C) (range a b) -> a <= k <= b -> shatters_some (Hk k) (size C).
Proof. by rewrite -mem_range => /allP ok /ok/shattersP sh; apply: Hk_of_reduced; exists C. Qed.

Lemma two_points k : 3 <= k <= 7 -> shatters_some (Hk k) 2.
Proof. by apply: (@checked_witness [:: 2; 3]); vm_compute. Qed.

Lemma three_points k : 8 <= k <= 29 -> shatters_some (Hk k) 3.
Proof. by apply: (@checked_witness [:: 3; 4; 6]); vm_compute. Qed.

Definition no_triple k :=
  let F := reduced_sets k in let X := range 2 k in
  all (fun x => all (fun y => all (fun z => ~~ shattersb F [:: x; y; z]) X) X) X.

Lemma at_most_two k C : 2 <= k <= 7 -> shatters (Hk k) C -> size C <= 2.
Proof.
have /allP checked : all no_triple (range 2 7) by vm_compute.
rewrite -mem_range leqNgt => /checked none shC; apply/negP => /shatters_fewer three.
have /three/reduced_of_Hk[[|x [|y [|z [|]]]] // sh _] : shatters_some (Hk k) (size C) by exists C.
have /allP/and4P[xk yk zk _] : {subset [:: x; y; z] <= range 2 k}.
  by move=> w /(reduced_points sh); rewrite mem_range.
by move/allP/(_ x xk)/allP/(_ y yk)/allP/(_ z zk)/shattersP: none.
Qed.

Lemma dimension_one : has_vcdim (Hk 2) 1.
Proof.
split=> [|C /(@Hk_log_bound 2 _ isT) //].
by have [C /shatters_Hk'_Hk] := @Hk'_shatters_one 2 isT; exists C.
Qed.

Lemma dimension_two k : 3 <= k <= 7 -> has_vcdim (Hk k) 2.
Proof. by move=> small; split=> [|C]; [apply: two_points | apply: at_most_two; lia]. Qed.

Lemma exact_law : hk_law_statement.
Proof.
move=> k r k2 /andP[lo hi]; have [_ P1 P2 P3] := small_primorials.
case: eqP => [->|k_not2]; first exact: dimension_one.
case: ifP => [/orP[]/eqP->|/norP[/eqP k_not6 /eqP k_not7]]; try exact: dimension_two.
have rE s : (primorial s <= k) = (s <= r).
  by have := leq_primorial s r; have := leq_primorial (r + 1) s; lia.
have := rE 1; have := rE 2; have := rE 3; rewrite P1 P2 P3 => r3 r2 r1.
split=> [|C sh].
  case: (leqP 3 r) => [large|small]; first exact: primorial_lower_bound.
  case: (leqP k 7) => k7; [apply: shatters_fewer (two_points _) | apply: shatters_fewer (three_points _)]; lia.
case: (leqP 3 (size C)) => [three|]; last lia.
by have := primorial_upper_bound three (ex_intro2 _ _ C sh erefl); rewrite rE; lia.
Qed.

Lemma Hk_has_dimension k : 2 <= k -> exists n, has_vcdim (Hk k) n.
Proof. by move=> k2; have [r /(exact_law k2) dim] := primorial_bracket (ltnW k2); eexists; apply: dim. Qed.
