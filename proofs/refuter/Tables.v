(* Tables from numbers to values, as digital search trees: the bits of a key, lowest first, lead to its node.
   A key takes the first free node on its path, so frequent keys tend to lie near the root. *)
From mathcomp Require Import all_ssreflect.
Set Implicit Arguments.
Unset Strict Implicit.

(* A name of its own, for Extract.v to replace. *)
Definition halve n := n./2.

Section Tables.
Variable V : Type.

Inductive table := Leaf | Node of nat & V & table & table.

Fixpoint lookup t x path :=
  if t is Node y v t0 t1 then
    if eqn x y then Some v else lookup (if odd path then t1 else t0) x (halve path)
  else None.

Fixpoint change d (f : V -> V) t x path :=
  if t is Node y v t0 t1 then
    if eqn x y then Node y (f v) t0 t1
    else if odd path then Node y v t0 (change d f t1 x (halve path))
    else Node y v (change d f t0 x (halve path)) t1
  else Node x (f d) Leaf Leaf.

Fixpoint keys_onto t s := if t is Node y _ t0 t1 then y :: keys_onto t0 (keys_onto t1 s) else s.

(* The value d stands in for a missing one. *)
Definition find t x := lookup t x x.
Definition get d t x := if find t x is Some v then v else d.
Definition update d f t x := change d f t x x.
Definition put t x v := update v (fun _ => v) t x.
Definition keys t := keys_onto t [::].

Lemma lookup_change d f t x z p q : (z = x -> q = p) ->
  lookup (change d f t x p) z q = if z == x then Some (f (odflt d (lookup t x p))) else lookup t z q.
Proof.
elim: t p q => [|y v t0 IH0 t1 IH1] p q pq /=; rewrite !eqnE; first by rewrite if_same.
have [<-|xy] := eqVneq x y; first by rewrite /= eqnE; case: eqP.
have halves : z = x -> q./2 = p./2 by move/pq->.
case op: (odd p); rewrite /= eqnE; (have [->|_] := eqVneq z y; first by rewrite eq_sym (negbTE xy));
  case oq: (odd q); rewrite ?IH0 ?IH1 //; by case: eqP => // /pq qp; rewrite qp op in oq.
Qed.

Lemma find_update d f t x z : find (update d f t x) z = if z == x then Some (f (get d t x)) else find t z.
Proof. exact: lookup_change. Qed.

Lemma find_put t x v z : find (put t x v) z = if z == x then Some v else find t z.
Proof. exact: find_update. Qed.

Lemma get_update d f t x z : get d (update d f t x) z = if z == x then f (get d t x) else get d t z.
Proof. by rewrite {1}/get find_update; case: eqP. Qed.

Lemma get_put d t x v z : get d (put t x v) z = if z == x then v else get d t z.
Proof. by rewrite {1}/get find_put; case: eqP. Qed.

Lemma find_keys t x : find t x -> x \in keys t.
Proof.
have grow u s : x \in s -> x \in keys_onto u s.
  by elim: u s => //= y _ t0 IH0 t1 IH1 s xs; rewrite inE IH0 ?IH1 ?orbT.
rewrite /find /keys; elim: t {2}x [::] => //= y v t0 IH0 t1 IH1 p s; rewrite inE eqnE.
by case: eqP => //= _; case: (odd p) => [/IH1/grow|/IH0]; apply.
Qed.

Lemma get_keys d t x : get d t x <> d -> x \in keys t.
Proof. by move=> ne; apply: find_keys; move: ne; rewrite /get; case: find. Qed.

(* Apply f at every point of a set. *)
Definition spread d f t (A : seq nat) := foldl (update d f) t A.

Lemma get_spread d f t A x : uniq A -> get d (spread d f t A) x = if x \in A then f (get d t x) else get d t x.
Proof.
elim: A t => //= y A IH t /andP[yA /IH->]; rewrite get_update inE.
by case: eqP => // ->; rewrite (negbTE yA).
Qed.

End Tables.
Arguments Leaf {V}.
