(* If r >= 3 and P_r <= k then H_k shatters r + 1 points: P_r and the P_r / p_i, all times one scale factor. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses Reduction.
Set Implicit Arguments.
Unset Strict Implicit.

(* Among u consecutive numbers, one is 1 modulo u. *)
Lemma coprime_between u a : 0 < u -> exists2 v, coprime u v & a < v <= a + u.
Proof.
move=> u0; exists ((a + u - 1) %/ u * u + 1); first by rewrite /coprime gcdnMDl gcdn1.
by have := divn_eq (a + u - 1) u; have := ltn_pmod (a + u - 1) u0; lia.
Qed.

(* The fraction u/v sends the point u * t to the multiplier t * v. The largest point is u * m, and the other
   multiples of u have 2 * t <= m. So v can keep those in 2..k, and put the largest in or out at will. *)
Lemma denominator k u m (keep : bool) : 0 < u -> 3 <= u * m <= k ->
  exists v, [/\ 0 < v, coprime u v, (2 <= m * v <= k) = keep
              & forall t, 3 <= u * t -> 2 * t <= m -> 2 <= t * v <= k].
Proof.
move=> u0 umk; have m0 : 0 < m by nia.
case: keep.
  case: (leqP u 2) => [u2|u3]; first by exists 1; split=> [||| t]; rewrite ?coprimen1 //; nia.
  by exists u.-1; split=> [|||t]; rewrite ?coprimenP //; nia.
have [v uv between] := coprime_between (k %/ m) u0.
have ua : u <= k %/ m by rewrite leq_divRL //; lia.
have above : k < v * m by rewrite -ltn_divLR //; lia.
have below : v * m <= 2 * k by have := leq_trunc_div k m; nia.
by exists v; split=> [|||t] //; [lia | lia | nia].
Qed.

Section Witness.
Variables (k r : nat).
Hypotheses (r3 : 3 <= r) (large : primorial r <= k).

Let p (i : 'I_r) := nth_prime i.
Let p_prime i : prime (p i) := nth_prime_prime i.
Let p_inj : injective p := inj_comp nth_prime_inj val_inj.

(* The point [None] is P_r, and the point [Some i] is P_r / p_i. *)
Let c (o : option 'I_r) := \prod_(j | Some j != o) p j.

Lemma witness_ge3 o : 3 <= c o.
Proof.
have [j jo j1] : exists2 j : 'I_r, Some j != o & 1 <= j.
  case: (eqVneq (Some (Ordinal r3)) o) => [<-|]; last by exists (Ordinal r3).
  by exists (Ordinal (ltnW r3)).
rewrite -leq_nth_prime in j1; apply: leq_trans j1 (@dvdn_leq (p j) _ _ _).
  exact: prod_family_gt0.
by rewrite dvd_prod_family.
Qed.

(* The numerator is the product of the p_i whose points are to be left out. *)
Lemma witness_cut (A : {set option 'I_r}) :
  exists u v, [/\ 0 < u, 0 < v & forall o, ~~ hk k u (c o * v) = (o \in A)].
Proof.
pose u := \prod_(j | Some j \notin A) p j; pose m := \prod_(j | Some j \in A) p j.
have u0 : 0 < u by apply: prod_family_gt0.
have topE : c None = u * m by rewrite mulnC [LHS](bigID (fun j => Some j \in A)).
have [|v [v0 uv keep others]] := @denominator k u m (None \in A) u0; first by rewrite -topE witness_ge3.
exists u, v; split=> // -[i|]; last by rewrite topE -mulnA mulnC hk_multiple.
case: (boolP (Some i \in A)) => iA.
  pose t := \prod_(j | (Some j \in A) && (j != i)) p j.
  have mE : m = p i * t by rewrite [LHS](bigD1 i).
  have cE : c None = p i * c (Some i) by rewrite [LHS](bigD1 i).
  have p2 := prime_gt1 (p_prime i); have ut : c (Some i) = u * t by nia.
  by rewrite ut -mulnA mulnC hk_multiple // others -?ut ?witness_ge3 //; nia.
apply: negbTE; apply/negP => /hk_dvd; rewrite Gauss_dvdl // => /(@dvdn_trans _ (p i)).
by rewrite !dvd_prod_family // eqxx => /(_ iA).
Qed.

Lemma primorial_lower_bound : shatters_some (Hk k) (1 + r).
Proof.
have := clear_denominators (fun o => ltnW (ltnW (witness_ge3 o))) witness_cut.
by rewrite card_option card_ord.
Qed.

End Witness.
