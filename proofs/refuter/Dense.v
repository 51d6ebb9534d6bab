(* The refuter on bit columns. The sets are numbered. A point is the bitset of the sets that hold it, and a cell
   is the bitset of its sets, with their count. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Bitsets Rules.
Set Implicit Arguments.
Unset Strict Implicit.

Definition mask := (nat * nat)%type.
Definition mask_of a : mask := (a, popcount a).

(* Balance in one cell. It reverses the candidates. *)
Fixpoint sieve need a size candidates kept :=
  if candidates is y :: rest then
    sieve need a size rest (if balanced need (popcount (bit_and a y)) size then y :: kept else kept)
  else kept.

(* The sets of a cell with x and without, the fewer first. *)
Definition halves x (cell : mask) : mask * mask :=
  let: (a, size) := cell in
  let inside := bit_and a x in let k := popcount inside in
  let p := (inside, k) in let q := (bit_xor a inside, size - k) in
  if k + k <= size then (p, q) else (q, p).

(* Split the cells by x and apply Balance, one cell at a time: most branches have too few candidates after a cell
   or two, and end in None. *)
Fixpoint narrow r need x cells split candidates :=
  if cells is cell :: cells then
    let: (p, q) := halves x cell in
    let candidates := sieve need p.1 p.2 candidates [::] in
    if shorter candidates r then None else
    let candidates := sieve need q.1 q.2 candidates [::] in
    if shorter candidates r then None else narrow r need x cells [:: q, p & split] candidates
  else Some (split, candidates).

Fixpoint each_first r (refuted : nat -> seq nat -> bool) candidates :=
  if candidates is x :: rest then shorter rest r || refuted x rest && each_first r refuted rest else true.

Definition smallest_first (cells : seq mask) := tsort (fun p q : mask => p.2 <= q.2) cells.

Fixpoint dense r (cells : seq mask) candidates :=
  if r is r.+1 then
    let need := shift 1 (r - 1) in let cells := smallest_first cells in
    each_first r (fun x rest =>
      if narrow r need x cells [::] rest is Some (cells, rest) then dense r cells rest else true) candidates
  else has (fun cell : mask => eqn cell.2 0) cells.

(** * Soundness *)

Definition in_column i x := i \in bits x.

Definition mask_shatters C (cell : mask) := cell.2 = popcount cell.1 /\ shattered in_column (bits cell.1) C.

Lemma sieve_keeps C cell candidates : uniq C -> mask_shatters C cell -> {subset C <= candidates} ->
  {subset C <= sieve (shift 1 (size C - 1)) cell.1 cell.2 candidates [::]}.
Proof.
move=> uC [-> sh] sub y yC; have: (y \in candidates) || (y \in [::]) by rewrite sub.
elim: candidates [::] {sub} => //= z s IH kept found; apply: IH; move: found; rewrite inE.
have [<- _|_] := eqVneq y z; last by case: ifP; rewrite // inE => _ /orP[] /= ->; rewrite ?orbT.
by rewrite shift1 popcount_and (balance sh uC yC) mem_head orbT.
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

Lemma narrow_keeps C x cells split candidates : uniq C -> x \in C -> let D := rem x C in
  {in cells, forall cell, mask_shatters C cell} -> {in split, forall cell, mask_shatters D cell} ->
  {subset D <= candidates} ->
  exists2 result, narrow (size D) (shift 1 (size D - 1)) x cells split candidates = Some result &
    {in result.1, forall cell, mask_shatters D cell} /\ {subset D <= result.2}.
Proof.
move=> uC xC D; have uD : uniq D by apply: rem_uniq.
elim: cells split candidates => [|cell cells IH] split candidates shC shD sub /=; first by eexists.
have [] := halves_shatter uC xC (shC _ (mem_head _ _)); case: halves => p q /= shp shq.
have subp := sieve_keeps uD shp sub; have subq := sieve_keeps uD shq subp.
rewrite !(enough uD) //; apply: IH subq => c; first by move=> cin; apply/shC/mem_behead.
by rewrite !inE => /or3P[/eqP->|/eqP->|/shD].
Qed.

Lemma each_first_meets r refuted candidates (C : seq nat) :
  uniq C -> size C = r.+1 -> {subset C <= candidates} -> each_first r refuted candidates ->
  exists x rest, [/\ x \in C, {subset rem x C <= rest} & refuted x rest].
Proof.
move=> uC sC; elim: candidates => [|x rest IH] sub /=; first by have := uniq_leq_size uC sub; rewrite sC.
rewrite shorterE ltnNge -ltnS -sC (uniq_leq_size uC sub) => /andP[here later].
have others y : y \in C -> y != x -> y \in rest by move/sub; rewrite inE => /orP[->|].
have [xC|xC] := boolP (x \in C); last by apply: IH later => y yC; apply: others (memPn xC _ yC).
by exists x, rest; split=> // y; rewrite mem_rem_uniq // inE => /andP[? /others]; apply.
Qed.

Lemma dense_sound r cells candidates C : uniq C -> size C = r -> {subset C <= candidates} ->
  {in cells, forall cell, mask_shatters C cell} -> ~ dense r cells candidates.
Proof.
elim: r cells candidates C => [|r IH] cells candidates C uC sC sub sh /=.
  by case/hasP=> cell /sh[-> /shattered_size/(_ uC)]; rewrite sC /popcount; case: size.
case/(each_first_meets uC sC sub) => x [rest [xC subD]].
have sD : size (rem x C) = r by rewrite size_rem ?sC.
have [||[split kept]] := @narrow_keeps C x (smallest_first cells) [::] rest uC xC _ _ subD => //.
  by move=> cell; rewrite mem_tsort => /sh.
by rewrite sD => -> [shD subkept]; apply: IH (rem_uniq _ uC) sD subkept shD.
Qed.
