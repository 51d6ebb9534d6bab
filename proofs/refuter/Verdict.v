(* What acceptance means, in the terms of Statements.v. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Statements Lists Rules Checker.

Lemma mem_shifted A x : (x + 2 \in shifted A) = holds A x.
Proof. by rewrite holdsE (mem_map (@addIn 2)). Qed.

Lemma shatters_shifted sets C :
  shatters (of_sets (map shifted sets)) (shifted C) <-> uniq C /\ shattered holds sets C.
Proof.
rewrite /shatters (map_inj_uniq (@addIn 2)) /= size_map; split=> [[uC _ sh]|[uC sh]]; split=> //.
- move=> w; have [i lt iE] := sh (fun x => ~~ w (x - 2)); exists (nth [::] sets i) => [|x xC]; first exact: mem_nth.
  by apply: negb_inj; rewrite -mem_shifted -(nth_map _ [::]) // iE ?addnK // mem_shifted holdsE.
- by move=> _ /mapP[x _ ->]; apply: leq_addl.
move=> w; have [A Ain AE] := sh (fun x => ~~ w (x + 2)); exists (index A sets); first by rewrite index_mem.
by move=> _ /mapP[x xC ->]; rewrite (nth_map [::]) ?index_mem // nth_index // mem_shifted AE // negbK.
Qed.

Lemma accepted_bounds : checker_bounds_statement.
Proof.
move=> sets witness upper hint /accepts_sound[/shatters_shifted shW bound]; split=> // C sh.
have E : C = shifted [seq x - 2 | x <- C].
  by rewrite /shifted -map_comp map_id_in // => x; case: sh => _ C2 _ /C2/subnK.
by move: sh; rewrite E size_map => /shatters_shifted[]; apply: bound.
Qed.

Lemma accepted_dimension : checker_dimension_statement.
Proof.
move=> sets witness hint /accepted_bounds[shW bound]; split=> //.
by exists (shifted witness); rewrite ?size_map.
Qed.
