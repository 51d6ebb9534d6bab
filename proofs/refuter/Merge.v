(* Balance and Merge on cells that are lists of sets. There is no list of candidates: a point is dropped by
   cutting it out of every set. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Tables Bitsets Rules.
Set Implicit Arguments.
Unset Strict Implicit.

Notation cell := (seq (seq nat)).

Definition cut p (F : cell) := tmap (tfilter p) F.

(* How many sets hold each point. *)
Definition tally (F : cell) := foldl (spread 0 succn) Leaf F.

(* The points that pass Balance in every cell, the most balanced first, and how many points were tried. *)
Definition balanced_points r (cells : seq cell) :=
  let need := shift 1 (r - 1) in
  let tallies := tmap (fun F => (tally F, tsize F)) cells in
  if tallies is (first, size) :: _ then
    let passes x := all (fun p => balanced need (get 0 p.1 x) p.2) tallies in
    let score x := foldl (fun least p => let k := get 0 p.1 x in minn least (minn k (p.2 - k))) size tallies in
    let scored := tmap (fun x => (score x, x)) (tfilter passes (keys first)) in
    (tmap snd (tsort (fun p q => q.1 <= p.1) scored), tsize (keys first))
  else ([::], 0).

Definition ranks (points : seq nat) := foldi (fun i t x => put t x i) Leaf points.

(* Cut the sets down to the ranked points, name each by its rank, and merge equal sets. *)
Definition merge_cells (rank : table nat) (cells : seq cell) :=
  tmap (fun F => distinct (tmap (tpmap (find rank)) F)) cells.

(* Repeat until less than a tenth of the points go. None means that too few are left. *)
Fixpoint simplify rounds r cells :=
  if rounds is rounds.+1 then
    let: (points, tried) := balanced_points r cells in
    if shorter points r then None else
    let cells := merge_cells (ranks points) cells in
    if 9 * tried <= 10 * tsize points then Some cells else simplify rounds r cells
  else Some cells.

(** * Soundness *)

(* Counting needs sets without repeats. *)
Definition cell_shatters C (F : cell) := all uniq F /\ shattered holds F C.
Definition all_shatter C (cells : seq cell) := cells != [::] /\ {in cells, forall F, cell_shatters C F}.

(* What a refutation denies. *)
Definition shatterable r cells := exists C, [/\ uniq C, size C = r & all_shatter C cells].

Lemma all_shatter_map C D f cells :
  (forall F, cell_shatters C F -> cell_shatters D (f F)) -> all_shatter C cells -> all_shatter D (tmap f cells).
Proof.
move=> step [some sh]; rewrite tmapE; split=> [|_ /mapP[F /sh/step shD ->] //].
by case: (cells) some.
Qed.

Lemma cut_shatters (p : nat -> bool) C F : all p C -> cell_shatters C F -> cell_shatters C (cut p F).
Proof.
move=> /allP pC [uF sh]; rewrite /cut tmapE; split.
  by rewrite all_map; apply: sub_all uF => A; rewrite /= tfilterE; apply: filter_uniq.
rewrite -[C]map_id; apply: transfer sh => A AF; exists (tfilter p A) => [|x /pC px]; first exact: map_f.
by rewrite !holdsE tfilterE mem_filter px.
Qed.

Lemma get_tally F x : all uniq F -> get 0 (tally F) x = count (holds^~ x) F.
Proof.
rewrite /tally; elim/last_ind: F => // F A IH; rewrite all_rcons foldl_rcons => /andP[uA /IH E].
by rewrite get_spread // E -cats1 count_cat /= holdsE; case: ifP; rewrite ?addn1 ?addn0.
Qed.

Lemma balanced_points_keep C cells : uniq C -> all_shatter C cells -> {subset C <= (balanced_points (size C) cells).1}.
Proof.
move=> uC [some sh] x xC; rewrite /balanced_points shift1 [tmap _ cells]tmapE.
have passes F : F \in cells -> balanced (2 ^ (size C - 1)) (get 0 (tally F) x) (tsize F).
  by case/sh=> uF shF; rewrite get_tally // tsizeE; apply: balance.
case E: {1}(map _ cells) => [|[first n] rest]; first by case: (cells) some E.
rewrite /= !tmapE; apply/mapP; eexists (_, x) => //; rewrite mem_tsort; apply: (map_f (fun y => (_, y))).
rewrite tfilterE mem_filter all_map; apply/andP; split; first exact/allP.
case: cells E passes {some sh} => // F cells [<- _ _] /(_ F (mem_head _ _))/andP[+ _] => enough.
by apply: (@get_keys _ 0) => none; rewrite none leqNgt expn_gt0 in enough.
Qed.

Lemma ranks_nth points x i : find (ranks points) x = Some i -> i < size points /\ nth 0 points i = x.
Proof.
rewrite /ranks; elim/last_ind: points => // s y IH; rewrite foldi_rcons find_put size_rcons nth_rcons.
by case: eqP => [-> [<-]|_ /IH[lt <-]]; rewrite ?ltnn ?eqxx // lt ltnW.
Qed.

Lemma ranks_all points x : x \in points -> find (ranks points) x.
Proof.
by rewrite /ranks; elim/last_ind: points => // s y IH; rewrite foldi_rcons find_put mem_rcons inE; case: eqP.
Qed.

Lemma merge_shatterable C points cells : uniq C -> {subset C <= points} -> all_shatter C cells ->
  shatterable (size C) (merge_cells (ranks points) cells).
Proof.
move=> uC sub sh; set rank := ranks points; pose f := get 0 rank.
have back : ocancel (find rank) (nth 0 points) by move=> x; case E: find => //=; case: (ranks_nth E).
have rankE x : x \in C -> find rank x = Some (f x) by move/sub/ranks_all; rewrite /f /get; case: find.
have fK x : x \in C -> nth 0 points (f x) = x by case/rankE/ranks_nth.
exists (map f C); split; [by rewrite (map_inj_in_uniq (can_in_inj fK)) | exact: size_map |].
apply: all_shatter_map sh => F [uF sh]; rewrite tmapE; split.
  by apply/allP => B; rewrite mem_distinct => /mapP[A /(allP uF) uA ->]; rewrite tpmapE (pmap_uniq back).
apply: transfer sh => A AF; exists (tpmap (find rank) A) => [|x xC]; first by rewrite mem_distinct map_f.
rewrite !holdsE tpmapE mem_pmap; apply/mapP/idP => [[y yA /esym/ranks_nth[_]]|xA]; last by exists x; rewrite ?rankE.
by rewrite fK // => ->.
Qed.

Lemma simplify_shatterable rounds r cells : shatterable r cells ->
  exists2 merged, simplify rounds r cells = Some merged & shatterable r merged.
Proof.
elim: rounds cells => [|n IH] cells /=; first by exists cells.
case=> C [uC sC sh]; have := balanced_points_keep uC sh; rewrite sC.
case: balanced_points => points tried /= sub; have := merge_shatterable uC sub sh.
by rewrite (enough uC sC sub) sC; case: ifP => _; [eexists | apply: IH].
Qed.
