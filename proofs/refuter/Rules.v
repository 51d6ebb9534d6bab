(* Why the refuter's rules are sound, whatever stands for sets and points. A cell is a list of sets. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists.
Set Implicit Arguments.
Unset Strict Implicit.

(* Too few: a shattered set of r points needs r candidates. *)
Lemma enough (C candidates : seq nat) r :
  uniq C -> size C = r -> {subset C <= candidates} -> shorter candidates r = false.
Proof. by move=> uC <- sub; rewrite shorterE ltnNge uniq_leq_size. Qed.

(* Of `size` sets, k hold a point: at least `need` do, and at least `need` do not. *)
Definition balanced need k size := (need <= k) && (k + need <= size).

Section Rules.
Variables (set : eqType) (holds : set -> nat -> bool).

Definition shattered (F : seq set) (C : seq nat) :=
  forall wanted : nat -> bool, exists2 A, A \in F & {in C, forall x, holds A x = wanted x}.

Lemma shattered_sub F G C D : {subset F <= G} -> {subset D <= C} -> shattered F C -> shattered G D.
Proof. by move=> FG DC sh w; have [A /FG AG AE] := sh w; exists A => // x /DC/AE. Qed.

Lemma shattered_nil C : ~ shattered [::] C.
Proof. by case/(_ xpredT). Qed.

(* Branch: the sets with x shatter the other points, and so do the sets without x. *)
Lemma branch F C D x b : shattered F C -> x \in C -> {subset D <= C} -> x \notin D ->
  shattered [seq A <- F | holds A x == b] D.
Proof.
move=> sh xC DC xD w; have [A AF AE] := sh (fun y => if y == x then b else w y).
exists A => [|y yD]; first by rewrite mem_filter AE // !eqxx.
by rewrite AE ?DC //; case: eqP yD xD => // -> ->.
Qed.

Lemma branch_rem F C x b : shattered F C -> uniq C -> x \in C -> shattered [seq A <- F | holds A x == b] (rem x C).
Proof. by move=> sh uC xC; apply: branch sh xC (@mem_rem _ _ _) _; rewrite mem_rem_uniqF. Qed.

Lemma count_sides F x : count (fun A => holds A x == true) F + count (fun A => holds A x == false) F = size F.
Proof. by elim: F => //= A F <-; case: holds; rewrite /= add0n ?addnS. Qed.

Lemma shattered_size F C : shattered F C -> uniq C -> 2 ^ size C <= size F.
Proof.
elim: C F => [[/shattered_nil|]|x C IH F sh uC] //.
have side b : 2 ^ size C <= count (fun A => holds A x == b) F.
  rewrite -size_filter; apply: IH; last by case/andP: uC.
  by have := branch_rem b sh uC (mem_head _ _); rewrite /= eqxx.
by rewrite -(count_sides F x) /= expnS mul2n -addnn leq_add.
Qed.

(* Balance: half of the patterns hold x, and half do not. *)
Lemma balance F C x : shattered F C -> uniq C -> x \in C ->
  balanced (2 ^ (size C - 1)) (count (holds^~ x) F) (size F).
Proof.
move=> sh uC xC; have side b : 2 ^ (size C - 1) <= count (fun A => holds A x == b) F.
  by rewrite -size_filter subn1 -(size_rem xC); apply: shattered_size (rem_uniq _ uC); apply: branch_rem.
have -> : count (holds^~ x) F = count (fun A => holds A x == true) F by apply: eq_count => A; rewrite eqb_id.
by rewrite /balanced -(count_sides F x) leq_add2l !side.
Qed.

End Rules.

(* Merge, and every other change of form: each set needs a counterpart with the same trace. *)
Lemma transfer (set set' : eqType) (holds : set -> _) (holds' : set' -> _) F G C (f : nat -> nat) :
  (forall A, A \in F -> exists2 B, B \in G & {in C, forall x, holds' B (f x) = holds A x}) ->
  shattered holds F C -> shattered holds' G (map f C).
Proof.
move=> FG sh w; have [A /FG[B BG BE] AE] := sh (w \o f).
by exists B => // _ /mapP[x xC ->]; rewrite BE // AE.
Qed.
