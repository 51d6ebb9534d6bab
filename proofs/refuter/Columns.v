(* From lists of sets to the bit columns of Dense.v. The sets of all cells are numbered in one sequence. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Tables Bitsets Rules Dense Merge.
Set Implicit Arguments.
Unset Strict Implicit.

(* For each point, the numbers of the sets that hold it. *)
Definition positions (sets : cell) := foldi (fun i => spread [::] (cons i)) Leaf sets.

Fixpoint masks start (cells : seq cell) made :=
  if cells is F :: cells then
    let n := tsize F in masks (start + n) cells (mask_of (shift (ones n) start) :: made)
  else made.

Definition least_side (cells : seq mask) y :=
  foldl (fun least cell => minn least (halves y cell).1.2) (popcount y) cells.

Definition refute_dense r cells :=
  let t := positions (tflatmap id cells) in let cells := masks 0 cells [::] in
  let candidate x := let y := bitset (get [::] t x) in (y, least_side cells y) in
  dense r cells (tmap candidate (keys t)).

(** * Soundness *)

Lemma get_positions sets x i : all uniq sets -> (i \in get [::] (positions sets) x) = (x \in nth [::] sets i).
Proof.
rewrite /positions; elim/last_ind: sets => [|F A IH]; first by rewrite nth_nil.
rewrite all_rcons foldi_rcons nth_rcons => /andP[uA /IH E]; rewrite get_spread // (fun_if (fun s => i \in s)) inE E.
by case: ltngtP => [_|/ltnW lt|->]; rewrite ?if_same // nth_default //; case: ifP.
Qed.

Lemma masks_cover cells earlier made m : m \in masks (size earlier) cells made ->
  m \in made \/ m.2 = popcount m.1 /\ exists2 F, F \in cells &
    forall A, A \in F -> exists2 i, i \in bits m.1 & nth [::] (earlier ++ flatten cells) i = A.
Proof.
elim: cells earlier made => [|F cells IH] earlier made /=; first by left.
rewrite tsizeE -size_cat => /IH[|[counted [G Gin cover]]]; last first.
  by right; split=> //; exists G; rewrite ?catA // inE Gin orbT.
rewrite inE => /orP[/eqP->|]; [right | by left]; split=> //; exists F => [|A AF]; first exact: mem_head.
exists (size earlier + index A F); first by rewrite bits_shift leq_addr addKn bits_ones ?index_mem.
by rewrite nth_cat ltnNge leq_addr /= addKn nth_cat index_mem AF nth_index.
Qed.

Lemma refute_dense_sound r cells : shatterable r cells -> ~ refute_dense r cells.
Proof.
case=> C [uC sC [some sh]]; rewrite /refute_dense tflatmapE map_id tmapE.
set t := positions _; pose column x := bitset (get [::] t x).
have uniq_sets : all uniq (flatten cells) by apply/allP => A /flattenP[F /sh[/allP uF _] /uF].
have columnE i x : in_column i (column x) = holds (nth [::] (flatten cells) i) x.
  by rewrite /in_column bits_bitset get_positions // holdsE.
have any : shattered holds (flatten cells) C.
  case: (cells) some sh => // F ? _ /(_ F (mem_head _ _))[_].
  by apply: shattered_sub => // A AF; rewrite mem_cat AF.
apply: (@dense_sound _ _ _ (map column C)); rewrite ?size_map //.
- rewrite map_inj_in_uniq // => x y xC yC same; have [A Ain AE] := any (pred1 y).
  by apply/eqP; rewrite -[_ == _]AE // -(nth_index [::] Ain) -columnE same columnE nth_index // AE /=.
- move=> _ /mapP[x xC ->]; rewrite -map_comp; apply: (map_f column); apply: (@get_keys _ [::]) => none.
  have [A Ain /(_ x xC)] := any xpredT.
  by rewrite -(nth_index [::] Ain) holdsE -get_positions // none.
move=> m /(@masks_cover _ [::])[//|[counted [F /sh[_ shF] cover]]]; split=> //.
by apply: transfer shF => A /cover[i im <-]; exists i => // x _; apply: columnE.
Qed.
