(* The maps in a hint: testing them, and dropping an orbit. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists Tables Rules Merge.
Set Implicit Arguments.
Unset Strict Implicit.

(* The pairs (a, b) of a map, which sends a to b and fixes all other points. *)
Notation moves := (seq (nat * nat)).

Definition apply (t : table nat) x := get x t x.
Definition forward (g : moves) := foldl (fun t p => put t p.1 p.2) Leaf g.
Definition backward (g : moves) := forward (tmap (fun p => (p.2, p.1)) g).

Definition is_permutation g :=
  let f := forward g in let b := backward g in
  let undone x := eqn (apply b (apply f x)) x && eqn (apply f (apply b x)) x in
  all (fun p => [&& eqn (apply f p.1) p.2, undone p.1 & undone p.2]) g.

Fixpoint same_sets (F G : cell) :=
  match F, G with A :: F, B :: G => same A B && same_sets F G | [::], [::] => true | _, _ => false end.

(* Only the sets that hold a moved point need comparing. *)
Definition maps_sets f (F : cell) :=
  let moved := tfilter (has (fun x => ~~ eqn (apply f x) x)) F in
  same_sets (distinct (tmap (fun A => tsort leq (tmap (apply f) A)) moved)) (distinct moved).

(* `out` marks the points that are not candidates. *)
Definition is_symmetry F chosen (out : table bool) g :=
  let f := forward g in
  [&& is_permutation g, all (fun x => eqn (apply f x) x) chosen,
      all (fun p => eqb (get false out p.1) (get false out p.2)) g & maps_sets f F].

(* Mark all that the inverse maps reach from the points to do. *)
Fixpoint drop_orbits steps (inverses : seq (table nat)) todo out :=
  match steps, todo with
  | steps.+1, x :: todo =>
    if get false out x then drop_orbits steps inverses todo out
    else drop_orbits steps inverses (foldl (fun s b => if find b x is Some y then y :: s else s) todo inverses)
           (put out x true)
  | _, _ => out
  end.

(* Each pair adds a point to do at most once. *)
Definition drop_orbit (maps : seq moves) :=
  let steps := foldl (fun n g => n + tsize g) 1 maps in let inverses := tmap backward maps in
  fun x => drop_orbits steps inverses [:: x].

(** * Soundness *)

Lemma forward_moves g x : apply (forward g) x = x \/ (x, apply (forward g) x) \in g.
Proof.
rewrite /apply /forward; elim/last_ind: g => [|g [a b] IH]; first by left.
rewrite foldl_rcons get_put mem_rcons inE /=; case: eqP => [->|_]; first by right; rewrite eqxx.
by case: IH => ->; [left | right; rewrite orbT].
Qed.

Lemma is_permutationP g : is_permutation g ->
  cancel (apply (forward g)) (apply (backward g)) /\ cancel (apply (backward g)) (apply (forward g)).
Proof.
move/allP=> tested; set f := apply (forward g); set b := apply (backward g).
suff undone x : (b (f x) == x) && (f (b x) == x) by split=> x; case/andP: (undone x) => /eqP ? /eqP.
have [fx|/tested/and3P[] //] := forward_moves g x.
have [bx|] := forward_moves (tmap (fun p => (p.2, p.1)) g) x; first by rewrite /f /b fx bx fx eqxx.
by rewrite {2}tmapE => /mapP[p /tested/and3P[_ _ ?] [-> _]].
Qed.

Lemma maps_setsP f F A : maps_sets f F -> A \in F -> exists2 B, B \in F & B =i map (apply f) A.
Proof.
have same_setsP G H : same_sets G H -> G = H.
  by elim: G H => [|? G IH] [|? H] //= /andP[/[!sameE]/eqP-> /IH->].
rewrite /maps_sets tfilterE tmapE; set moves := has _ => /same_setsP E AF.
have [moved|/hasPn fixed] := boolP (moves A); last first.
  by exists A; rewrite // map_id_in // => x /fixed/negPn/eqP.
exists (tsort leq (tmap (apply f) A)) => [|x]; last by rewrite mem_tsort tmapE.
apply: (mem_subseq (filter_subseq moves F)); rewrite -mem_distinct -E mem_distinct.
by apply: (map_f (fun A => tsort leq _)); rewrite mem_filter moved.
Qed.

Section Node.
Variables (F : cell) (chosen : seq nat) (out : table bool) (r : nat).

(* C is r candidates that are shattered together with the chosen points. *)
Definition extends C :=
  [/\ uniq (chosen ++ C), size C = r, {in C, forall x, ~~ get false out x} & shattered holds F (chosen ++ C)].

Definition useless x := forall C, extends C -> x \notin C.

Lemma symmetry_extends g C : is_symmetry F chosen out g -> extends C -> extends (map (apply (forward g)) C).
Proof.
case/and4P=> /is_permutationP[/can_inj inj _] /allP fixed /allP keeps sets [uC sC free sh].
have E : chosen ++ map (apply (forward g)) C = map (apply (forward g)) (chosen ++ C).
  by rewrite map_cat [map _ chosen]map_id_in // => x /fixed/eqP.
split; rewrite ?E ?size_map ?map_inj_uniq //.
  by move=> _ /mapP[x /free + ->]; have [->|/keeps/eqP/= ->] := forward_moves g x.
by apply: transfer sh => A /(maps_setsP sets)[B BF BE]; exists B => // x _; rewrite !holdsE BE mem_map.
Qed.

(* Orbit: if no extension holds x, then none holds a point that a symmetry sends to x. *)
Lemma symmetry_useless g x : is_symmetry F chosen out g -> useless x -> useless (apply (backward g) x).
Proof.
move=> sym none C /(symmetry_extends sym)/none; apply: contra => /(map_f (apply (forward g))).
by case/andP: sym => /is_permutationP[_ ->].
Qed.

Definition drops_useless (dropped : table bool) := forall x, get false dropped x -> useless x.

Lemma drop_orbit_useless maps x dropped : all (is_symmetry F chosen out) maps ->
  useless x -> drops_useless dropped -> drops_useless (drop_orbit maps x dropped).
Proof.
move=> sym none; have: {in [:: x], forall y, useless y} by move=> y /[!inE]/eqP->.
rewrite /drop_orbit tmapE; elim: (foldl _ 1 maps) [:: x] dropped => // n IH [//|y todo] dropped /= todoP droppedP.
have none_y := todoP _ (mem_head _ _); have {}todoP : {in todo, forall z, useless z}.
  by move=> z zin; apply/todoP/mem_behead.
case: ifP => _; apply: IH => //; last by move=> z; rewrite get_put; case: eqP => [-> //|_ /droppedP].
elim: maps sym todo todoP => //= g maps IH /andP[sym /IH{}IH] todo todoP; apply: IH.
have := symmetry_useless sym none_y; rewrite /apply /get; case: find => // z none_z w.
by rewrite inE => /orP[/eqP->|/todoP].
Qed.

End Node.
