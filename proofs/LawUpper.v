(* If H_k shatters l >= 3 points then P_(l-1) <= k: in the reduced system, the largest point has a
   different prime factor for each of the others. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Reduction.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma short_prime u x : 0 < u -> 0 < x -> ~~ (u %| x) -> exists p, logn p x < logn p u.
Proof.
move=> u0 x0 ux; case: (boolP (has (fun p => logn p x < logn p u) (primes u))) => [/hasP[p]|/hasPn none].
  by exists p.
case/negP: ux; apply/dvdn_partP => // p pu; have := pu; rewrite mem_primes => /andP[pp _].
by rewrite p_part pfactor_dvdn // leqNgt none.
Qed.

Section Largest.
Variables (k top : nat) (C : seq nat).
Hypotheses (sh : shatters (reduced k) C) (three : 3 <= size C).
Hypotheses (top_in : top \in C) (top_max : forall x, x \in C -> x <= top).

Let pos x : x \in C -> 0 < x.
Proof. by move/(reduced_points sh); lia. Qed.

(* A trace that reaches the largest point holds every point that u divides, except perhaps u itself. *)
Lemma trace_with_top (S : pred nat) : S top -> exists u,
  [/\ 0 < u, forall x, x \in C -> S x -> u %| x & forall x, x \in C -> ~~ S x -> u %| x -> x = u].
Proof.
move=> Stop; have [u [v [u0 v0 _ SE]]] := reduced_traces sh S.
exists u; split=> // x xC; rewrite -SE //; first by case/traceP=> t [-> _ _]; apply: dvdn_mulr.
move: Stop; rewrite -SE // => /traceP[s [topE vs _]] out /dvdnP[t xE].
have xk := reduced_points sh xC; have ts : t <= s by have := top_max xC; nia.
case: t xE ts => [|[|t]] xE ts; try lia.
by case/traceP: out; exists t.+2; split=> //; nia.
Qed.

(* Otherwise the trace {x, top} could not omit a third point. *)
Lemma no_common_divisor x : x \in C -> ~ (forall y, y \in C -> x %| y).
Proof.
move=> xC divides; have [uC _ _] := sh.
have /allPn[y yC] : ~~ all (fun y => y \in [:: x; top]) C.
  by apply: contraL three => /allP/(uniq_leq_size uC); rewrite -leqNgt.
have [|u [_ inside outside]] := @trace_with_top (fun y => y \in [:: x; top]); first by rewrite !inE eqxx orbT.
have ux := inside x xC (mem_head _ _).
move=> out; have yu := outside y yC out (dvdn_trans ux (divides y yC)).
by move: out; rewrite inE eqn_dvd divides // yu ux.
Qed.

Definition lowest_at p x := all (fun y => (y != x) ==> (logn p x < logn p y)) C.

(* The trace of all the points but x gives a prime at which x has the strictly least exponent. *)
Lemma private_prime x : x \in C -> x != top -> exists2 p, p \in primes top & lowest_at p x.
Proof.
move=> xC; rewrite eq_sym => tx; have [u [u0 inside outside]] := @trace_with_top (fun y => y != x) tx.
have /(short_prime u0 (pos xC))[p short] : ~~ (u %| x).
  apply/negP => ux; apply: (no_common_divisor xC) => y yC; case: (eqVneq y x) => [-> //|yx].
  by rewrite (outside x xC _ ux) ?eqxx // inside.
have lowest y : y \in C -> y != x -> logn p x < logn p y.
  by move=> yC yx; rewrite (leq_trans short) ?dvdn_leq_log ?inside ?pos.
exists p; first by rewrite -logn_gt0; have := lowest top top_in tx; lia.
by apply/allP => y /lowest/implyP.
Qed.

Lemma primes_of_top : size C - 1 <= size (primes top).
Proof.
have [uC _ _] := sh; pose owner p := nth 0 C (find (lowest_at p) C).
rewrite subn1 -(size_rem top_in) -(size_map owner (primes top)) uniq_leq_size ?rem_uniq // => x.
rewrite mem_rem_uniq // => /andP[xt xC]; have [p ptop px] := private_prime xC xt.
have found : has (lowest_at p) C by apply/hasP; exists x.
have oC : owner p \in C by rewrite mem_nth -?has_find.
apply/mapP; exists p => //; case: (eqVneq x (owner p)) => // xo.
by move: (allP px _ oC) (allP (nth_find 0 found) x xC); rewrite -/(owner p) xo eq_sym xo /=; lia.
Qed.

End Largest.

Lemma primorial_upper_bound k l : 3 <= l -> shatters_some (Hk k) l -> primorial (l - 1) <= k.
Proof.
move=> l3 /reduced_of_Hk[C sh lE]; rewrite -{l}lE in l3 *.
have some : exists x, x \in C by exists (nth 0 C 0); apply: mem_nth; apply: leq_trans l3.
have bounded x : x \in C -> x <= k by case/(reduced_points sh)/andP.
case: (ex_maxnP some bounded) => top topC max; have /andP[/ltnW top0 topk] := reduced_points sh topC.
apply/(leq_trans _ topk)/(leq_trans _ (primorial_min top0)).
by rewrite leq_primorial (primes_of_top sh).
Qed.
