(* The refuter on lists of sets. A branch on x looks only at the sets near x, so its cost does not grow with the
   rest of the system. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Tables Rules Merge Columns.
Set Implicit Arguments.
Unset Strict Implicit.

(* These affect only the time. *)
Definition most_rounds := 20.
Definition word := 64.
Definition long_column := 16 * word.

(* A cell, and for each point the sets that hold it. *)
Definition indexed := (cell * table cell)%type.
Definition index_cell (F : cell) : indexed := (F, foldl (fun t A => spread [::] (cons A) t A) Leaf F).
Definition holding (c : indexed) x := get [::] c.2 x.

Fixpoint first_ranked (rank : table nat) A :=
  if A is y :: A then if find rank y is Some _ then Some y else first_ranked rank A else None.

(* The sets without x that hold a ranked point, each found through its first one. One empty set stands for the rest. *)
Definition lacking rank x (c : indexed) :=
  let through y A := if first_ranked rank A is Some z then eqn z y && ~~ holds A x else false in
  let near := tflatmap (fun y => tfilter (through y) (holding c y)) (keys rank) in
  let far A := if first_ranked rank A is Some _ then false else ~~ holds A x in
  if has far c.1 then [::] :: near else near.

(* Forget pays when the sets with x are few. *)
Definition worth_forgetting (inside : seq cell) (sizes : seq nat) :=
  all2 (fun F n => 4 * tsize F <= n) inside sizes.

(* Refute x together with r points below it. *)
Definition branch_on (refute : seq cell -> bool) r cells sizes x :=
  let inside := tmap (fun c => cut (fun y => y < x) (holding c x)) cells in
  let points := (balanced_points r inside).1 in
  shorter points r ||
  let rank := ranks points in let merged := merge_cells rank inside in
  worth_forgetting inside sizes && refute merged ||
  refute (catrev merged (merge_cells rank (tmap (lacking rank x) cells))).

(* Bit columns are faster, with two exceptions: when nearly all their bits would be 0, and when the first branches of a
   deep search can make long columns much shorter. *)
Definition suits_lists (top : bool) r (cells : seq cell) :=
  let sets := tflatmap id cells in
  let points := foldl (foldl maxn) 0 sets in
  let members := foldl (fun n A => n + tsize A) 0 sets in
  (word * members < points * tsize sets) || [&& top, shorter cells 2, 2 < r & long_column < tsize sets].

Fixpoint refute top r cells :=
  if r is r'.+1 then
    if simplify most_rounds r cells is Some cells then
      if suits_lists top r cells then
        let sizes := tmap (@tsize _) cells in
        let cells := tmap index_cell cells in
        if cells is c :: _ then all (branch_on (refute false r') r' cells sizes) (tsort leq (keys c.2)) else false
      else refute_dense r cells
    else true
  else has (@empty _) cells.

(** * Soundness *)

Lemma mem_holding F x A : all uniq F -> (A \in holding (index_cell F) x) = (x \in A) && (A \in F).
Proof.
rewrite /holding /=; elim/last_ind: F => [|F B IH]; first by rewrite andbF.
rewrite all_rcons foldl_rcons mem_rcons inE => /andP[uB /IH E]; rewrite get_spread //.
by case: ifP => xB; rewrite ?inE E; case: eqP => // ->; rewrite xB.
Qed.

Lemma first_rankedP rank A :
  if first_ranked rank A is Some y then (y \in A) && find rank y else all (fun y => ~~ find rank y) A.
Proof.
elim: A => //= y A; case E: (find rank y) => /=; first by rewrite mem_head E.
by case: first_ranked => // z /andP[zA ->]; rewrite inE zA orbT.
Qed.

Section Branch.
Variables (C : seq nat) (x : nat).
Hypotheses (uC : uniq C) (xC : x \in C).

Lemma holding_shatters F : cell_shatters C F -> cell_shatters (rem x C) (holding (index_cell F) x).
Proof.
case=> uF sh; split; first by apply/allP => A; rewrite mem_holding // => /andP[_ /(allP uF)].
by apply: shattered_sub (branch_rem true sh uC xC) => // A; rewrite mem_filter mem_holding // holdsE eqb_id.
Qed.

Lemma lacking_shatters rank F : {in rem x C, forall y, find rank y} ->
  cell_shatters C F -> cell_shatters (rem x C) (lacking rank x (index_cell F)).
Proof.
move=> ranked [uF sh]; rewrite /lacking tflatmapE; set near := flatten _; split.
  suff: all uniq near by case: ifP.
  by apply/allP => A /flatten_mapP[y _]; rewrite tfilterE mem_filter mem_holding // => /and3P[_ _ /(allP uF)].
rewrite -[rem x C]map_id; apply: transfer (branch_rem false sh uC xC) => A.
rewrite mem_filter eqbF_neg => /andP[xA AF]; have := first_rankedP rank A.
case E: (first_ranked rank A) => [y|] => [/andP[yA /find_keys yk]|/allP none].
  exists A => //; suff: A \in near by case: ifP; rewrite // inE orbC => _ ->.
  by apply/flatten_mapP; exists y; rewrite // tfilterE mem_filter E eqnE eqxx xA mem_holding // yA.
exists [::] => [|y /ranked]; first by rewrite ifT ?mem_head //; apply/hasP; exists A; rewrite ?E.
by rewrite [RHS]holdsE; case: (y \in A) (none y) => // /(_ isT)/negbTE->.
Qed.

Lemma branch_on_sound (refute : seq cell -> bool) cells sizes :
  (forall cells, shatterable (size (rem x C)) cells -> ~ refute cells) ->
  {in C, forall y, y <= x} -> all_shatter C cells ->
  ~ branch_on refute (size (rem x C)) (tmap index_cell cells) sizes x.
Proof.
move=> sound top sh; have uD := rem_uniq x uC.
have fuse f : tmap f (tmap index_cell cells) = tmap (f \o index_cell) cells :> seq cell by rewrite !tmapE map_comp.
rewrite /branch_on fuse; set inside := tmap _ cells.
have shin : all_shatter (rem x C) inside.
  apply: all_shatter_map sh => F /holding_shatters; apply: cut_shatters; apply/allP => y.
  by rewrite mem_rem_uniq // inE ltn_neqAle => /andP[-> /top].
have sub := balanced_points_keep uD shin; rewrite (enough uD) //= fuse.
case/orP=> [/andP[_]|]; apply: sound; first exact: merge_shatterable.
set outside := tmap _ cells; have [some shout] : all_shatter (rem x C) outside.
  by apply: all_shatter_map sh => F; apply: lacking_shatters => y /sub/ranks_all.
rewrite /merge_cells catrevE ![tmap _ inside]tmapE [tmap _ outside]tmapE -map_rev -map_cat -tmapE.
apply: merge_shatterable => //; split=> [|F]; first by case: (rev _).
by rewrite mem_cat mem_rev => /orP[/shin.2|/shout].
Qed.

End Branch.

Lemma greatest (C : seq nat) : C != [::] -> exists2 x, x \in C & {in C, forall y, y <= x}.
Proof.
case E: {1}C => [//|z s] _; have some : exists x, x \in C by exists z; rewrite E mem_head.
have bounded x : x \in C -> x <= \max_(y <- C) y by move=> xC; rewrite (big_rem x) //= leq_maxl.
by case: (ex_maxnP some bounded) => x; exists x.
Qed.

Lemma refute_sound top r cells : shatterable r cells -> ~ refute top r cells.
Proof.
elim: r top cells => [|r IH] top cells.
  by case=> C [_ _ [_ sh]] /hasP[[|//] /sh[_ /shattered_nil]].
rewrite [refute _ _ _]/refute -/refute => /(simplify_shatterable most_rounds)[{}cells -> can].
case: ifP => _; last exact: refute_dense_sound.
case: can => C [uC sC sh]; have [|x xC top_x] := @greatest C; first by case: (C) sC.
have sD : size (rem x C) = r by rewrite size_rem ?sC.
cbv zeta; case E: {1}(tmap index_cell cells) => [//|c rest] /allP/(_ x) refuted.
apply: (@branch_on_sound C x uC xC (refute false r) cells _ _ top_x sh); rewrite sD; [exact: IH | apply: refuted].
case: cells E sh => // F cells; rewrite tmapE => -[<- _] [_ /(_ F (mem_head _ _))/(holding_shatters uC xC)[_ shF]].
by rewrite mem_tsort; apply: (@get_keys _ [::]) => none; move: shF; rewrite /holding none => /shattered_nil.
Qed.
