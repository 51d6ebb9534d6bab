(* The function that is extracted: it tests the witness, and refutes along a tree of hints. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Tables Rules Merge Sparse Symmetry.
Set Implicit Arguments.
Unset Strict Implicit.

(* Maps that should be symmetries of a node, and the points to branch on there, each with its own hint. *)
Inductive hint := Hint of seq moves & branches
with branches := Done | Branch of nat & hint & branches.

Definition side b x (F : cell) := tfilter (fun A => eqb (holds A x) b) F.

(* One empty cell settles the matter, so there are never many more cells than sets. *)
Definition split_by (cells : seq cell) x :=
  if has (@empty _) cells then [:: [::]] else tflatmap (fun F => [:: side true x F; side false x F]) cells.

Definition cells_of F chosen := foldl split_by [:: F] chosen.

Definition is_shattered F witness := ~~ has (@empty _) (cells_of F witness).

Definition refute_plainly F chosen out r :=
  let cells := cells_of F chosen in
  has (@empty _) cells || refute true r (tmap (cut (fun x => ~~ get false out x)) cells).

(* No r points that `out` leaves unmarked are shattered together with the chosen ones. *)
Fixpoint follow F h chosen out r :=
  let: Hint maps bs := h in
  all (is_symmetry F chosen out) maps && follow_branches F bs (drop_orbit maps) chosen out r
with follow_branches F bs (drop : nat -> table bool -> table bool) chosen out r :=
  if bs is Branch x h bs then
    follow F h (x :: chosen) (put out x true) (r - 1) && follow_branches F bs drop chosen (drop x out) r
  else refute_plainly F chosen out r.

Definition rising (A : seq nat) := if A is x :: A then path (fun x y => x < y) x A else true.

(* No more points are shattered than there are sets, so a huge bound is cut down before it becomes an exponent. *)
Definition accepts (sets : seq (seq nat)) (witness : seq nat) (upper : nat) (h : hint) :=
  [&& all rising sets, is_shattered sets witness & follow sets h [::] Leaf (minn upper (tsize sets)).+1].

(** * Soundness *)

Lemma mem_side b x F A : (A \in side b x F) = (holds A x == b) && (A \in F).
Proof. by rewrite /side tfilterE mem_filter. Qed.

Lemma is_shatteredP F witness : is_shattered F witness -> uniq witness /\ shattered holds F witness.
Proof.
pose agrees (w : nat -> bool) (C : seq nat) (G : cell) :=
  forall A, A \in G -> A \in F /\ {in C, forall x, holds A x = w x}.
suff: is_shattered F witness -> uniq witness /\ forall w, exists2 G, G \in cells_of F witness & agrees w witness G.
  move=> cellsP full; have [uW found] := cellsP full; split=> // w.
  have [[|A G] /(hasPn full) // _ /(_ A (mem_head _ _))[]] := found w; by exists A.
rewrite /is_shattered /cells_of; elim/last_ind: witness => [_|C x IH].
  by split=> // w; exists F; rewrite ?mem_head.
rewrite foldl_rcons {1 3}/split_by; case: ifPn => // /IH[uC found]; rewrite tflatmapE; set cells := flatten _.
have sides G b : G \in foldl split_by [:: F] C -> side b x G \in cells.
  by move=> Gin; apply/flatten_mapP; exists G; case: b; rewrite // !inE eqxx ?orbT.
move/hasPn=> full; split=> [|w].
  rewrite rcons_uniq uC andbT; apply/negP => xC; have [G /(sides _ false)/full + GE] := found xpredT.
  by case: (side _ _ _) (mem_side false x G) => // A ? /(_ A)/[!mem_head]/esym/andP[+ /GE[_ /(_ x xC) xA]]; rewrite xA.
have [G /(sides _ (w x)) Gin GE] := found w; exists (side (w x) x G) => // A.
by rewrite mem_side => /andP[/eqP xE /GE[AF AE]]; split=> // y; rewrite mem_rcons inE => /orP[/eqP->|/AE].
Qed.

Lemma cells_of_shatter F chosen C : uniq (chosen ++ C) -> cell_shatters (chosen ++ C) F ->
  all_shatter C (cells_of F chosen).
Proof.
rewrite /cells_of; elim/last_ind: chosen C => [|chosen x IH] C; first by split=> // G /[!inE]/eqP->.
rewrite cat_rcons foldl_rcons => uC /(IH _ uC)[some sh]; rewrite {1}/split_by tflatmapE.
case: hasP => [[[|//] /sh[_ /shattered_nil]] //|_]; split; first by case: foldl some.
move=> H /flatten_mapP[G /sh[uG shG]]; suff sides b : cell_shatters C (side b x G) by rewrite !inE => /orP[]/eqP->.
split; first by apply/allP => A; rewrite mem_side => /andP[_ /(allP uG)].
rewrite /side tfilterE; apply: branch shG (mem_head _ _) _ _; first by move=> y; rewrite inE orbC => ->.
by move: uC; rewrite cat_uniq => /and4P[].
Qed.

Section Following.
Variable F : cell.
Hypothesis uF : all uniq F.

Lemma refute_plainly_sound chosen out r C : extends F chosen out r C -> ~ refute_plainly F chosen out r.
Proof.
case=> uC sC free shC; have sh := cells_of_shatter uC (conj uF shC).
case/orP=> [/hasP[[|//] /sh.2[_ /shattered_nil]] //|]; apply: refute_sound.
exists C; split=> //; first by move: uC; rewrite cat_uniq => /and3P[].
by apply: all_shatter_map sh => G; apply/cut_shatters/allP.
Qed.

Lemma extends_branch chosen out r C x : extends F chosen out r C -> x \in C ->
  extends F (x :: chosen) (put out x true) (r - 1) (rem x C).
Proof.
case=> uC sC free sh xC; have same : perm_eq ((x :: chosen) ++ rem x C) (chosen ++ C).
  by rewrite -cat1s -catA perm_catCA perm_cat2l perm_sym perm_to_rem.
split; [by rewrite (perm_uniq same) | by rewrite size_rem ?sC ?subn1 | move=> y |].
  move: uC; rewrite cat_uniq => /and3P[_ _ uC].
  by rewrite mem_rem_uniq // inE get_put => /andP[/negbTE-> /free].
by apply: shattered_sub sh => // y; rewrite (perm_mem same).
Qed.

Scheme hint_induction := Induction for hint Sort Prop with branches_induction := Induction for branches Sort Prop.

Lemma follow_sound h chosen out r C : extends F chosen out r C -> ~ follow F h chosen out r.
Proof.
pose along bs := forall maps chosen out dropped r C, all (is_symmetry F chosen out) maps ->
  drops_useless F chosen out r dropped -> extends F chosen out r C ->
  ~ follow_branches F bs (drop_orbit maps) chosen dropped r.
have narrower P out' dropped n D : drops_useless F P out' n dropped -> extends F P out' n D -> extends F P dropped n D.
  by move=> none ext; have [? ? _ ?] := ext; split=> // x; apply: contraL => /none; apply.
move: chosen out r C; induction h as [maps bs IH| |x h IHh bs IHbs] using hint_induction with (P0 := along).
- move=> chosen out r C ext /andP[sym]; apply: IH sym _ ext => x xout D [_ _ free _].
  exact: contraL (free x) xout.
- by move=> maps chosen out dropped r C _ none /(narrower _ _ _ _ _ none)/refute_plainly_sound.
move=> maps chosen out dropped r C sym none ext /andP[refuted].
apply: (IHbs _ _ _ _ _ _ sym _ ext); apply: drop_orbit_useless => // D /(narrower _ _ _ _ _ none) extD.
by apply/negP => /(extends_branch extD)/IHh.
Qed.

End Following.

Theorem accepts_sound sets witness upper h : accepts sets witness upper h ->
  (uniq witness /\ shattered holds sets witness) /\ forall C, uniq C -> shattered holds sets C -> size C <= upper.
Proof.
case/and3P=> sorted /is_shatteredP shW refuted; split=> // C uC sh; rewrite leqNgt; apply/negP => large.
have uF : all uniq sets by apply: sub_all sorted => A; apply: (sorted_uniq ltn_trans ltnn).
apply: (follow_sound uF (C := take (minn upper (tsize sets)).+1 C)) refuted; split=> //=.
- exact: take_uniq.
- by rewrite size_takel // (leq_ltn_trans (geq_minl _ _)).
by apply: shattered_sub sh => // x /mem_take.
Qed.
