(* The refuter on bit columns. The sets are numbered. A point is the bitset of the sets that hold it, and a cell
   is the bitset of its sets, with their count. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Bitsets Rules.
Set Implicit Arguments.
Unset Strict Implicit.

Definition mask := (nat * nat)%type.
Definition mask_of a : mask := (a, popcount a).

(* A column, and the fewest sets that some cell has with it or without. That number only sets the order. *)
Definition candidate := (nat * nat)%type.

(* Balance in one cell. It gives None as soon as more than `spare` candidates have gone. *)
Fixpoint sieve need a size spare (candidates kept : seq candidate) :=
  if candidates is (y, least) :: rest then
    let k := popcount (bit_and a y) in
    if balanced need k size then sieve need a size spare rest ((y, minn least (minn k (size - k))) :: kept)
    else if eqn spare 0 then None else sieve need a size (spare - 1) rest kept
  else Some (spare, kept).

Definition sift need (cell : mask) (state : option (nat * seq candidate)) :=
  if state is Some (spare, candidates) then sieve need cell.1 cell.2 spare candidates [::] else None.

(* The sets of a cell with x and without, the fewer first. *)
Definition halves x (cell : mask) : mask * mask :=
  let: (a, size) := cell in
  let inside := bit_and a x in let k := popcount inside in
  let p := (inside, k) in let q := (bit_xor a inside, size - k) in
  if k + k <= size then (p, q) else (q, p).

(* Split the cells by x and apply Balance, one cell at a time: most branches have too few candidates after a cell
   or two, and end in None. *)
Fixpoint narrow need x cells split state :=
  match state, cells with
  | None, _ => None
  | Some (_, candidates), [::] => Some (split, candidates)
  | Some _, cell :: cells =>
    let: (p, q) := halves x cell in narrow need x cells [:: q, p & split] (sift need q (sift need p state))
  end.

(* Try each candidate as the first point, with those after it. The last r have too few after them. *)
Fixpoint each_first (refuted : nat -> nat -> seq candidate -> bool) spare (candidates : seq candidate) :=
  if candidates is x :: rest then
    refuted x.1 spare rest && (eqn spare 0 || each_first refuted (spare - 1) rest)
  else true.

Definition rising_by T (s : seq (T * nat)) := tsort (fun p q => p.2 <= q.2) s.

(* The smallest cells drop the most candidates. The least balanced candidate ends its branch soonest, so it is
   the one to have the most candidates after it. *)
Fixpoint dense r (cells : seq mask) (candidates : seq candidate) :=
  if r is r'.+1 then
    let need := shift 1 (r' - 1) in let cells := rising_by cells in
    let branch x spare rest :=
      if narrow need x cells [::] (Some (spare, rest)) is Some (cells, rest) then dense r' cells rest else true in
    let candidates := rising_by candidates in
    each_first branch (tsize candidates - r) candidates
  else has (fun cell : mask => eqn cell.2 0) cells.

(** * Soundness *)

Definition in_column i x := i \in bits x.

Definition mask_shatters C (cell : mask) := cell.2 = popcount cell.1 /\ shattered in_column (bits cell.1) C.

(* C is among the candidates, and at most `spare` others are. *)
Definition among (C : seq nat) spare (candidates : seq candidate) :=
  {subset C <= map fst candidates} /\ size candidates <= size C + spare.

Definition keeps C (state : option (nat * seq candidate)) :=
  if state is Some (spare, candidates) then among C spare candidates else False.

Lemma among_drop C spare x rest : uniq C -> x.1 \notin C -> among C spare (x :: rest) ->
  eqn spare 0 = false /\ among C (spare - 1) rest.
Proof.
move=> uC xC [sub few]; have {}sub : {subset C <= map fst rest}.
  by move=> y yC; move/sub: (yC); rewrite inE (negbTE (memPn xC _ yC)).
case: spare few => [|spare]; last by rewrite addnS subn1.
by have := uniq_leq_size uC sub; rewrite size_map addn0 /= ltnNge => ->.
Qed.

Lemma sift_keeps C cell state : uniq C -> mask_shatters C cell -> keeps C state ->
  keeps C (sift (shift 1 (size C - 1)) cell state).
Proof.
case: state => // -[spare s] uC [sizeE sh] /=; rewrite -[s in among _ _ s]cats0.
elim: s spare [::] => //= -[y least] s IH spare kept; case: ifPn => [_ [sub few]|fails].
  apply: IH; split; last by rewrite size_cat addnS -size_cat.
  by move=> z /sub; rewrite /= !map_cat !(inE, mem_cat) orbCA.
case/among_drop=> [//||-> /IH //]; apply: contra fails => yC.
by rewrite shift1 popcount_and sizeE (balance sh uC yC).
Qed.

Lemma halves_shatter C x cell : uniq C -> x \in C -> mask_shatters C cell ->
  mask_shatters (rem x C) (halves x cell).1 /\ mask_shatters (rem x C) (halves x cell).2.
Proof.
case: cell => a _ uC xC [/= -> sh]; set inside := bit_and a x.
have outside i : (i \in bits (bit_xor a inside)) = (i \in [seq i <- bits a | ~~ in_column i x]).
  by rewrite bits_xor bits_and [RHS]mem_filter /in_column; do 2!case: (i \in _).
suff: mask_shatters (rem x C) (inside, popcount inside) /\
      mask_shatters (rem x C) (bit_xor a inside, popcount a - popcount inside) by case: ifP => _ [].
do 2!split=> //=.
- apply: shattered_sub (branch_rem true sh uC xC) => // i.
  by rewrite mem_filter eqb_id bits_and andbC.
- rewrite popcount_and /popcount -(count_predC (in_column^~ x)) addKn -size_filter.
  by apply/esym/perm_size/uniq_perm => //; [apply: uniq_bits | apply/filter_uniq/uniq_bits].
- apply: shattered_sub (branch_rem false sh uC xC) => // i.
  by rewrite outside mem_filter eqbF_neg => ?; rewrite mem_filter.
Qed.

Lemma narrow_keeps C x cells split state : uniq C -> x \in C -> let D := rem x C in
  {in cells, forall cell, mask_shatters C cell} -> {in split, forall cell, mask_shatters D cell} -> keeps D state ->
  exists2 result, narrow (shift 1 (size D - 1)) x cells split state = Some result &
    {in result.1, forall cell, mask_shatters D cell} /\ {subset D <= map fst result.2}.
Proof.
move=> uC xC D; have uD : uniq D by apply: rem_uniq.
elim: cells split state => [|cell cells IH] split [[spare s]|//] shC shD kept; first by case: kept; eexists.
rewrite [narrow _ _ _ _ _]/narrow -/narrow.
have [] := halves_shatter uC xC (shC _ (mem_head _ _)); case: halves => p q shp shq.
apply: IH => [c cin|c|]; [exact/shC/mem_behead | | by do 2!apply: sift_keeps => //].
by rewrite !inE => /or3P[/eqP->|/eqP->|/shD].
Qed.

Lemma each_first_meets refuted spare candidates C : uniq C -> 0 < size C ->
  among C spare candidates -> each_first refuted spare candidates ->
  exists x spare rest, [/\ x \in C, among (rem x C) spare rest & refuted x spare rest].
Proof.
move=> uC some; elim: candidates spare => [|x rest IH] spare; first by case=> /(uniq_leq_size uC); rewrite leqNgt some.
have [xC [sub few] /andP[here _]|xC /(among_drop uC xC)[/= -> /IH later /andP[]] //] := boolP (x.1 \in C).
exists x.1, spare, rest; do 2!split=> //; last by rewrite size_rem // -ltnS -addSn prednK.
by move=> y; rewrite mem_rem_uniq // inE => /andP[/negbTE yx /sub]; rewrite inE yx.
Qed.

Lemma dense_sound r cells candidates C : uniq C -> size C = r -> {subset C <= map fst candidates} ->
  {in cells, forall cell, mask_shatters C cell} -> ~ dense r cells candidates.
Proof.
elim: r cells candidates C => [|r IH] cells candidates C uC sC sub sh /=.
  by case/hasP=> cell /sh[-> /shattered_size/(_ uC)]; rewrite sC /popcount; case: size.
case/(each_first_meets uC) => [||x [spare [rest [xC kept]]]]; first by rewrite sC.
  split; last by rewrite tsizeE sC -leq_subLR.
  by move=> y /sub/mapP[c cin ->]; rewrite map_f ?mem_tsort.
have sD : size (rem x C) = r by rewrite size_rem ?sC.
have [||[split s]] := @narrow_keeps C x (rising_by cells) [::] (Some (spare, rest)) uC xC _ _ kept => //.
  by move=> cell; rewrite mem_tsort => /sh.
by rewrite sD => -> [shD subD]; apply: IH (rem_uniq _ uC) sD subD shD.
Qed.
