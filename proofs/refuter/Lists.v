(* List functions that run in constant stack, as the library's do not. *)
From mathcomp Require Import all_ssreflect.
Set Implicit Arguments.
Unset Strict Implicit.

Section Programs.
Variables A B : Type.

Fixpoint filter_onto (p : A -> bool) s kept :=
  if s is x :: s then filter_onto p s (if p x then x :: kept else kept) else kept.

Definition tfilter p s := rev (filter_onto p s [::]).
Definition tmap (f : A -> B) s := rev (foldl (fun t x => f x :: t) [::] s).
Definition tpmap (f : A -> option B) s := rev (foldl (fun t x => if f x is Some y then y :: t else t) [::] s).
Definition tflatmap (f : A -> seq B) s := rev (foldl (fun t x => catrev (f x) t) [::] s).
Definition tsize (s : seq A) := foldl (fun n _ => n.+1) 0 s.
Definition empty (s : seq A) := if s is [::] then true else false.

(* A fold that also passes the position of each item. *)
Definition foldi (f : nat -> B -> A -> B) b s := (foldl (fun p x => (p.1.+1, f p.1 p.2 x)) (0, b) s).2.

(* size s < n, in at most n steps *)
Fixpoint shorter (s : seq A) n := (0 < n) && (if s is _ :: s then shorter s (n - 1) else true).

Lemma filter_ontoE p s kept : filter_onto p s kept = rev (filter p s) ++ kept.
Proof. by elim: s kept => //= x s IH kept; rewrite IH; case: (p x); rewrite ?rev_cons ?cat_rcons. Qed.

Lemma tfilterE p s : tfilter p s = filter p s.
Proof. by rewrite /tfilter filter_ontoE cats0 revK. Qed.

Lemma tmapE f s : tmap f s = map f s.
Proof. by rewrite /tmap; elim/last_ind: s => // s x IH; rewrite foldl_rcons rev_cons IH map_rcons. Qed.

Lemma tpmapE f s : tpmap f s = pmap f s.
Proof.
rewrite /tpmap; elim/last_ind: s => // s x IH; rewrite foldl_rcons -cats1 pmap_cat -IH /=.
by case: (f x) => [y|]; rewrite /= ?rev_cons ?cats1 ?cats0.
Qed.

Lemma tflatmapE f s : tflatmap f s = flatten (map f s).
Proof.
rewrite /tflatmap; elim/last_ind: s => // s x IH.
by rewrite foldl_rcons catrevE rev_cat revK IH map_rcons flatten_rcons.
Qed.

Lemma tsizeE s : tsize s = size s.
Proof. by rewrite /tsize; elim/last_ind: s => // s x IH; rewrite foldl_rcons IH size_rcons. Qed.

Lemma foldi_rcons f b s x : foldi f b (rcons s x) = f (size s) (foldi f b s) x.
Proof.
rewrite /foldi foldl_rcons /=; congr f.
by elim/last_ind: s => // s y IH; rewrite foldl_rcons size_rcons /= IH.
Qed.

Lemma shorterE s n : shorter s n = (size s < n).
Proof. by elim: s n => [|x s IH] [|n] //=; rewrite IH subn1. Qed.

(** * Merge sort

   An order affects only the time, so all that is proved is that the members stay the same. *)

Variable before : A -> A -> bool.

Fixpoint merge_onto s :=
  if s is x :: s' then
    fix inner t merged :=
      if t is y :: t' then
        if before x y then merge_onto s' t (x :: merged) else inner t' (y :: merged)
      else catrev merged s
  else fun t merged => catrev merged t.

(* The runs are the digits of a binary counter. *)
Fixpoint add_run s runs :=
  match runs with
  | [::] => [:: s]
  | [::] :: runs => s :: runs
  | t :: runs => [::] :: add_run (merge_onto t s [::]) runs
  end.

Definition tsort s :=
  foldl (fun t run => merge_onto run t [::]) [::] (foldl (fun runs x => add_run [:: x] runs) [::] s).

End Programs.

Section Members.
Variables (T : eqType) (before : T -> T -> bool).

Lemma mem_merge_onto s t merged z :
  (z \in merge_onto before s t merged) = [|| z \in s, z \in t | z \in merged].
Proof.
elim: s t merged => [|x s IHs] t merged /=; first by rewrite catrevE mem_cat mem_rev orbC.
elim: t merged => [|y t IHt] merged; first by rewrite catrevE mem_cat mem_rev orbC.
by case: (before x y); rewrite ?IHs ?IHt !inE; case: (z == x); case: (z == y); rewrite ?orbT.
Qed.

Lemma mem_add_run s runs z : (z \in flatten (add_run before s runs)) = (z \in s) || (z \in flatten runs).
Proof.
elim: runs s => [|[|y t] runs IH] s; try by rewrite mem_cat.
by rewrite [LHS]IH mem_merge_onto orbF (mem_cat z (y :: t)) orbCA orbA.
Qed.

Lemma mem_tsort s : tsort before s =i s.
Proof.
move=> z; rewrite /tsort; set runs := foldl _ _ s; have -> : (z \in s) = (z \in flatten runs).
  by rewrite {}/runs; elim/last_ind: s => // s x IH; rewrite foldl_rcons mem_add_run -IH mem_rcons !inE.
elim/last_ind: runs => // runs t IH.
by rewrite foldl_rcons mem_merge_onto IH flatten_rcons mem_cat orbF orbC.
Qed.

End Members.

(** * Sets of points, as lists *)

Fixpoint holds (A : seq nat) x := if A is y :: A then eqn x y || holds A x else false.

Fixpoint same (A B : seq nat) :=
  match A, B with x :: A, y :: B => eqn x y && same A B | [::], [::] => true | _, _ => false end.

Fixpoint precedes (A B : seq nat) :=
  match A, B with x :: A, y :: B => if eqn x y then precedes A B else x <= y | [::], _ => true | _, _ => false end.

(* Sorting brings equal lists together. *)
Definition distinct (F : seq (seq nat)) :=
  foldl (fun G A => if G is B :: _ then if same A B then G else A :: G else [:: A]) [::] (tsort precedes F).

Lemma holdsE A x : holds A x = (x \in A).
Proof. by elim: A => //= y A ->. Qed.

Lemma sameE A B : same A B = (A == B).
Proof. by elim: A B => [|x A IH] [|y B] //=; rewrite IH. Qed.

Lemma mem_distinct F : distinct F =i F.
Proof.
move=> Z; rewrite -[RHS](mem_tsort precedes) /distinct; elim/last_ind: (tsort _ _) => // G A IH.
rewrite foldl_rcons mem_rcons inE -IH; case: (foldl _ _ _) => // B G'.
by rewrite sameE; case: eqP => // ->; rewrite inE orbA orbb.
Qed.
