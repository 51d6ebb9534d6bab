(* Shattering and VC-dimension for an arbitrary class. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Arithmetic.
Set Implicit Arguments.
Unset Strict Implicit.

Definition rejects G d x := ~~ label G d x.

(** * Shattering a family of points

   Counting and constructing are easier with the points indexed by a finite type. *)

Definition cuts G (I : finType) (c : I -> nat) (A : {set I}) d :=
  member G d /\ forall i, rejects G d (c i) = (i \in A).

Lemma shatters_family G (I : finType) (c : I -> nat) :
  (forall i, 2 <= c i) -> (forall A, exists d, cuts G c A d) -> shatters_some G #|I|.
Proof.
move=> c2 cut; exists (codom c); last exact: size_codom.
split=> [|x /codomP[i ->] //|wanted].
  apply/injectiveP => i j cij; have [d [_ dE]] := cut [set j].
  by apply/set1P; rewrite -dE cij dE set11.
have [d [Gd dE]] := cut [set i | ~~ wanted (c i)].
by exists d => // x /codomP[i ->]; apply: negb_inj; rewrite [LHS]dE inE.
Qed.

Definition entry (C : seq nat) (i : 'I_(size C)) := nth 0 C i.
Arguments entry : clear implicits.

Lemma entry_in C i : entry C i \in C.
Proof. exact: mem_nth. Qed.

Lemma entryP C x : x \in C -> exists i, x = entry C i.
Proof. by case/(nthP 0) => i lt <-; exists (Ordinal lt). Qed.

Lemma shatters_rejects G C : shatters G C ->
  forall S : pred nat, exists2 d, member G d & forall x, x \in C -> rejects G d x = S x.
Proof.
case=> _ _ sh S; have [d Gd dE] := sh (fun x => ~~ S x).
by exists d => // x /dE; rewrite /rejects => ->; rewrite negbK.
Qed.

Lemma shatters_cuts G C : shatters G C -> exists2 q, injective q & forall A, cuts G (entry C) A (q A).
Proof.
move=> sh; have [uC _ _] := sh.
have inj : injective (entry C) by move=> i j /eqP; rewrite nth_uniq // => /eqP/val_inj.
have /fin_all_exists[q cut] A : exists d, cuts G (entry C) A d.
  have [d Gd dE] := shatters_rejects sh (fun x => x \in [seq entry C i | i in A]).
  by exists d; split=> // i; rewrite dE ?entry_in // mem_image.
by exists q => // A B qAB; apply/setP => i; rewrite -(cut A).2 qAB (cut B).2.
Qed.

(** * How many hypotheses shattering needs *)

Lemma card_subsets (I : finType) : #|{: {set I}}| = 2 ^ #|I|.
Proof. by rewrite -[#|I|]cardsT -card_powerset powersetT cardsT. Qed.

Lemma card_nonempty (I : finType) : #|[set A : {set I} | A != set0]| = 2 ^ #|I| - 1.
Proof. by rewrite -card_subsets subn1 -(cardC1 set0); apply: eq_card => A; rewrite !inE. Qed.

Lemma card_containing (I : finType) (i : I) : #|[set A : {set I} | i \in A]| = 2 ^ (#|I| - 1).
Proof.
rewrite subn1 -(cardsC1 i) -card_powerset -(card_preimset _ (@setC_inj I)).
by apply: eq_card => A; rewrite !inE subsetC sub1set inE.
Qed.

Lemma count_by_injection (I : finType) (q : I -> nat) (S : {set I}) s :
  injective q -> (forall i, i \in S -> q i \in s) -> #|S| <= size s.
Proof.
move=> inj sub; rewrite -(size_image q) uniq_leq_size ?map_inj_uniq ?enum_uniq //.
by move=> d /imageP[i /sub qi ->].
Qed.

(* In each of these, s lists every hypothesis of the kind counted. *)

Lemma count_members G C s : shatters G C -> (forall d, member G d -> d \in s) -> 2 ^ size C <= size s.
Proof.
case/shatters_cuts=> q inj cut sub; rewrite -[size C]card_ord -card_subsets -cardsT.
by apply: count_by_injection inj _ => A _; apply: sub (cut A).1.
Qed.

Lemma count_rejecting_one G C x s : shatters G C -> x \in C ->
  (forall d, member G d -> rejects G d x -> d \in s) -> 2 ^ (size C - 1) <= size s.
Proof.
case/shatters_cuts=> q inj cut /entryP[i ->] sub; rewrite -[size C in X in X <= _]card_ord -(card_containing i).
by apply: count_by_injection inj _ => A; rewrite inE -(cut A).2; apply: sub (cut A).1.
Qed.

Lemma count_rejecting_any G C s : shatters G C ->
  (forall d x, member G d -> x \in C -> rejects G d x -> d \in s) -> 2 ^ size C - 1 <= size s.
Proof.
case/shatters_cuts=> q inj cut sub; rewrite -[size C]card_ord -card_nonempty.
apply: count_by_injection inj _ => A; rewrite inE => /set0Pn[i]; rewrite -(cut A).2.
exact: sub (cut A).1 (entry_in i).
Qed.

(** * Monotonicity, and small sets *)

Lemma shatters_sub G C D : shatters G C -> uniq D -> {subset D <= C} -> shatters G D.
Proof.
case=> _ C2 sh uD sub; split=> [//|x /sub/C2 //|wanted].
by have [d Gd dE] := sh wanted; exists d => // x /sub/dE.
Qed.

Lemma shatters_fewer G m n : m <= n -> shatters_some G n -> shatters_some G m.
Proof.
move=> mn [C sh nE]; exists (take m C); last by rewrite size_takel ?nE.
by apply: (shatters_sub sh) => [|x /mem_take //]; apply: take_uniq; case: sh.
Qed.

Lemma shatters_subclass (P Q : nat -> bool) f C :
  (forall d, P d -> Q d) -> shatters (Class P f) C -> shatters (Class Q f) C.
Proof. by move=> PQ [uC C2 sh]; split=> // wanted; have [d /PQ Qd dE] := sh wanted; exists d. Qed.

Lemma shatters_none G d : member G d -> shatters_some G 0.
Proof. by move=> Gd; exists [::] => //; split=> // wanted; exists d. Qed.

Lemma shatters_one G x d e :
  2 <= x -> member G d -> member G e -> rejects G d x -> label G e x -> shatters_some G 1.
Proof.
move=> x2 Gd Ge /negbTE dx ex; exists [:: x] => //; split=> // [y /[!inE]/eqP-> //|wanted].
by case wx: (wanted x); [exists e | exists d] => // y /[!inE]/eqP->; rewrite wx.
Qed.

(** * The dimension *)

Lemma vcdim_ge G m n : has_vcdim G n -> shatters_some G m -> m <= n.
Proof. by case=> _ bound [C /bound le <-]. Qed.

Lemma vcdim_unique G m n : has_vcdim G m -> has_vcdim G n -> m = n.
Proof. by move=> dm dn; apply/eqP; rewrite eqn_leq (vcdim_ge dn dm.1) (vcdim_ge dm dn.1). Qed.

Lemma vcdim_transfer G G' n :
  (forall m, shatters_some G m <-> shatters_some G' m) -> has_vcdim G n -> has_vcdim G' n.
Proof.
move=> same dim; split=> [|C sh]; first by apply/same; case: dim.
by apply: (vcdim_ge dim); apply/same; exists C.
Qed.

(* Without the excluded middle, a bounded class has a dimension only if each size can be decided. *)
Lemma vcdim_exists G (test : pred nat) bound :
  (forall n, shatters_some G n <-> test n) -> test 0 -> (forall C, shatters G C -> size C <= bound) ->
  exists n, has_vcdim G n.
Proof.
move=> testP test0 bounded; have le n : test n -> n <= bound by case/testP=> C /bounded le <-.
case: (ex_maxnP (ex_intro test 0 test0) le) => n /testP shn max.
by exists n; split=> // C sh; apply/max/testP; exists C.
Qed.

(** * Deciding shattering in a finite system *)

Lemma set_member (F : seq (seq nat)) T : T \in F ->
  exists2 i, member (of_sets F) i & forall x, label (of_sets F) i x = (x \notin T).
Proof. by move=> TF; exists (index T F); rewrite /= ?index_mem ?nth_index. Qed.

Fixpoint labellings n : seq (seq bool) :=
  if n is m.+1 then [seq b :: s | b <- [:: false; true], s <- labellings m] else [:: [::]].

Lemma mem_labellings n s : (s \in labellings n) = (size s == n).
Proof.
elim: n s => [[]|n IH s] //; apply/allpairsP/idP => [[[b t] [_ /[!IH] tn ->]] //|].
by case: s => // b t tn; exists (b, t); split; rewrite ?IH //; case: b {tn}.
Qed.

Definition shattersb (F : seq (seq nat)) C :=
  let seen := [seq [seq x \notin T | x <- C] | T <- F] in
  [&& uniq C, all (leq 2) C & all (fun s => s \in seen) (labellings (size C))].

Lemma shattersP F C : reflect (shatters (of_sets F) C) (shattersb F C).
Proof.
apply: (iffP and3P) => [[uC /allP C2 /allP seen]|[uC C2 sh]]; split=> //.
- move=> wanted; have /seen/mapP[T TF /eq_in_map TE] : map wanted C \in labellings (size C).
    by rewrite mem_labellings size_map.
  by exists (index T F) => [|x /TE]; rewrite /= ?index_mem ?nth_index.
- exact/allP.
apply/allP => s; rewrite mem_labellings => /eqP sC.
have [i iF iE] := sh (fun x => nth false s (index x C)).
apply/mapP; exists (nth [::] F i); first exact: mem_nth.
apply: (@eq_from_nth _ false) => [|j]; rewrite ?size_map // sC => jC.
by rewrite (nth_map 0) // [RHS]iE ?mem_nth ?index_uniq.
Qed.
