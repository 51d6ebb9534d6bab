(* H_k shatters sets of the same sizes as the finite system on 2..k.
   The fraction u/v acts as a hypothesis: it rejects x when h_{u,k} rejects x * v. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic Primes Shattering Hypotheses.
Set Implicit Arguments.
Unset Strict Implicit.

Notation reduced k := (of_sets (reduced_sets k)).

Lemma traceP k u v x :
  reflect (exists t, [/\ x = u * t, 2 <= v * t <= k & 2 <= x <= k]) (x \in trace k u v).
Proof.
apply: (iffP mapP) => [[t]|[t [-> vt ut]]].
  by rewrite mem_filter => /andP[/andP[vt ut] _] ->; exists t.
by exists t; rewrite // mem_filter vt ut mem_range /=; case: u ut => [|u]; nia.
Qed.

Lemma mem_trace k u v x : 0 < u -> coprime u v -> 2 <= x <= k -> (x \in trace k u v) = ~~ hk k u (x * v).
Proof.
move=> u0 uv xk; apply/traceP/idP => [[t [-> vt _]]|rej]; first by apply/hkP; exists (v * t); lia.
have /dvdnP[t xE] : u %| x by rewrite -(Gauss_dvdl _ uv) (hk_dvd rej).
by exists t; move: rej; rewrite xE mulnAC hk_multiple // => tv; split; lia.
Qed.

Lemma trace_nil k u v : (k < u) || (k < v) -> trace k u v = [::].
Proof.
move=> large; case E: (trace k u v) => [//|x s].
by have /traceP[[|t] [? ? ?]] : x \in trace k u v; [rewrite E mem_head | lia | nia].
Qed.

(* The empty set stands for all the fractions with u or v above k. *)
Lemma reduced_setsP k T :
  T \in reduced_sets k <-> exists u v, [/\ 0 < u, 0 < v, coprime u v & T = trace k u v].
Proof.
rewrite inE; split=> [/orP[/eqP->|/allpairsPdep[u [v []]]]|[u [v [u0 v0 uv ->]]]].
- by exists k.+1, 1; rewrite coprimen1 trace_nil ?leqnn.
- by rewrite mem_filter !mem_range => /andP[u0 _] /and3P[uv v0 _] ->; exists u, v.
case: (boolP ((k < u) || (k < v))) => [/trace_nil-> //|small].
by apply/orP; right; apply/allpairsPdep; exists u, v; rewrite mem_filter !mem_range; split=> //; lia.
Qed.

Lemma reduced_traces k C : shatters (reduced k) C -> forall S : pred nat,
  exists u v, [/\ 0 < u, 0 < v, coprime u v & forall x, x \in C -> (x \in trace k u v) = S x].
Proof.
move=> sh S; have [i iF iE] := shatters_rejects sh S.
have /reduced_setsP[u [v [u0 v0 uv TE]]] := mem_nth [::] iF.
by exists u, v; split=> // x /iE <-; rewrite -TE [RHS]negbK.
Qed.

Lemma reduced_points k C x : shatters (reduced k) C -> x \in C -> 2 <= x <= k.
Proof. by case/reduced_traces/(_ predT) => u [v [_ _ _ all]] /all/traceP[t []]. Qed.

(* Multiplying the points by twice the product of the denominators turns each fraction into an integer d >= 2. *)
Lemma clear_denominators k (I : finType) (c : I -> nat) : (forall i, 0 < c i) ->
  (forall A : {set I}, exists u v, [/\ 0 < u, 0 < v & forall i, ~~ hk k u (c i * v) = (i \in A)]) ->
  shatters_some (Hk k) #|I|.
Proof.
move=> c0 /fin_all_exists[u /fin_all_exists[v cut]].
have pos (P : pred {set I}) : 0 < \prod_(A | P A) v A by apply: prodn_gt0 => A; case: (cut A).
apply: (@shatters_family _ _ (fun i => c i * (\prod_A v A * 2))) => [i|A].
  by have := c0 i; have := pos xpredT; move: (\prod_A _) => m; nia.
have [u0 v0 AE] := cut A; rewrite (bigD1 A) //=.
move: (\prod_(B | _) _) (pos (fun B => B != A)) => m m0.
exists (u A * (m * 2)); split=> [|i] /=; first nia.
by rewrite -AE /rejects /= -[v A * m * 2]mulnA [c i * _]mulnA hk_scale //; lia.
Qed.

Lemma Hk_of_reduced k n : shatters_some (reduced k) n -> shatters_some (Hk k) n.
Proof.
case=> C sh <-; have [q _ cut] := shatters_cuts sh; rewrite -[size C]card_ord.
have inside i := reduced_points sh (@entry_in C i).
apply: (@clear_denominators _ _ (entry C)) => [i|A]; first by have := inside i; lia.
have [/(mem_nth [::])/reduced_setsP[u [v [u0 v0 uv TE]]] AE] := cut A.
by exists u, v; split=> // i; rewrite -mem_trace // -AE -TE [RHS]negbK.
Qed.

Lemma lowest_terms a b : 0 < a -> 0 < b ->
  exists u v g, [/\ 0 < u, 0 < v, coprime u v, 0 < g & a = u * g /\ b = v * g].
Proof.
move=> a0 b0; have g0 : 0 < gcdn a b by rewrite gcdn_gt0 a0.
have /dvdnP[u aE] := dvdn_gcdl a b; have /dvdnP[v bE] := dvdn_gcdr a b.
exists u, v, (gcdn a b); split=> //; try nia.
by rewrite /coprime -(eqn_pmul2r g0) muln_gcdl -aE -bE mul1n.
Qed.

(* Divide the points by the e that rejects them all. The hypothesis d becomes the fraction d/e. *)
Lemma reduced_of_Hk k n : shatters_some (Hk k) n -> shatters_some (reduced k) n.
Proof.
case=> C sh <-; have [q _ cut] := shatters_cuts sh; rewrite -[size C]card_ord.
have /fin_all_exists2[a ak aE] i : exists2 a, 2 <= a <= k & entry C i = a * q setT.
  by apply/hkP; rewrite [~~ _](cut setT).2 inE.
apply: (@shatters_family _ _ a) => [i|A]; first by case/andP: (ak i).
have [u [v [g [u0 v0 uv g0 [dE eE]]]]] := lowest_terms (ltnW (cut A).1) (ltnW (cut setT).1).
have TF : trace k u v \in reduced_sets k by apply/reduced_setsP; exists u, v.
move: (reduced_sets k) TF => F TF; exists (index (trace k u v) F); split=> [|i]; first by rewrite /= index_mem.
by rewrite -(cut A).2 /rejects /= nth_index // negbK mem_trace // aE dE eE mulnA hk_scale.
Qed.

Lemma same_dimension : hk_reduction_statement.
Proof.
by move=> k n _; split; apply: vcdim_transfer => m; split; (exact: reduced_of_Hk || exact: Hk_of_reduced).
Qed.
