(* Tables from numbers to values, as digital search trees: the bits of a key, lowest first, lead to its node.
   A key takes the first free node on its path, so frequent keys tend to lie near the root. *)
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Bitsets.
Set Implicit Arguments.
Unset Strict Implicit.

(* The bit that is worth b is 0 in x. *)
Definition lacks x b := eqn (bit_and x b) 0.

Section Tables.
Variable V : Type.

(* Four children, not two, halve the cache misses in a large table. *)
Inductive table := Leaf | Node of nat & V & table & table & table & table.

Fixpoint lookup t x b :=
  if t is Node y v t0 t1 t2 t3 then
    if eqn x y then Some v else
    let c := b + b in
    lookup (if lacks x b then if lacks x c then t0 else t1 else if lacks x c then t2 else t3) x (c + c)
  else None.

Fixpoint change d (f : V -> V) t x b :=
  if t is Node y v t0 t1 t2 t3 then
    if eqn x y then Node y (f v) t0 t1 t2 t3 else
    let c := b + b in
    match lacks x b, lacks x c with
    | true, true => Node y v (change d f t0 x (c + c)) t1 t2 t3
    | true, false => Node y v t0 (change d f t1 x (c + c)) t2 t3
    | false, true => Node y v t0 t1 (change d f t2 x (c + c)) t3
    | false, false => Node y v t0 t1 t2 (change d f t3 x (c + c))
    end
  else Node x (f d) Leaf Leaf Leaf Leaf.

Fixpoint keys_onto t s :=
  if t is Node y _ t0 t1 t2 t3 then y :: keys_onto t0 (keys_onto t1 (keys_onto t2 (keys_onto t3 s))) else s.

(* The value d stands in for a missing one. *)
Definition find t x := lookup t x 1.
Definition get d t x := if find t x is Some v then v else d.
Definition update d f t x := change d f t x 1.
Definition put t x v := update v (fun _ => v) t x.
Definition keys t := keys_onto t [::].

Lemma lookup_change d f t x z b :
  lookup (change d f t x b) z b = if z == x then Some (f (odflt d (lookup t x b))) else lookup t z b.
Proof.
elim: t b => [|y v t0 IH0 t1 IH1 t2 IH2 t3 IH3] b /=; rewrite !eqnE; first by rewrite !if_same.
have [<-|xy] := eqVneq x y; first by rewrite /= eqnE; case: eqP.
case low: (lacks x b); case high: (lacks x _); rewrite /= eqnE;
  (have [zx|zx] := eqVneq z x; first by subst z; rewrite (negbTE xy) low high (IH0, IH1, IH2, IH3) eqxx);
  by case: (lacks z b); case: (lacks z _); rewrite ?IH0 ?IH1 ?IH2 ?IH3 ?(negbTE zx).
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
  by elim: u s => //= y _ t0 IH0 t1 IH1 t2 IH2 t3 IH3 s xs; rewrite inE IH0 ?IH1 ?IH2 ?IH3 ?orbT.
rewrite /find /keys; elim: t 1 [::] => //= y v t0 IH0 t1 IH1 t2 IH2 t3 IH3 b s; rewrite inE eqnE.
by case: eqP => //= _; case: lacks; case: lacks => found; eauto 6.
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
