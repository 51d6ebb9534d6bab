(* Sets of numbers, as the bits of one number. *)
From Coq Require Import PeanoNat.
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Lists.
Set Implicit Arguments.
Unset Strict Implicit.

Definition bits a := [seq i <- iota 0 a | Nat.testbit a i].

(* Extract.v replaces these five by Zarith's. *)
Definition popcount a := size (bits a).
Definition bit_and a b := Nat.land a b.
Definition bit_or a b := Nat.lor a b.
Definition bit_xor a b := Nat.lxor a b.
Definition shift a n := Nat.shiftl a n.

Definition ones n := shift 1 n - 1.

Lemma mem_bits a i : (i \in bits a) = Nat.testbit a i.
Proof.
rewrite mem_filter mem_iota add0n /=; apply: andb_idr; apply: contraTT; rewrite -leqNgt => /leP ai.
case: a ai => [|a] ai; first by rewrite Nat.bits_0.
by rewrite Nat.bits_above_log2 //; apply: Nat.lt_le_trans ai; apply/Nat.log2_lt_lin/Nat.lt_0_succ.
Qed.

Lemma uniq_bits a : uniq (bits a).
Proof. exact/filter_uniq/iota_uniq. Qed.

Lemma bits_and a b i : (i \in bits (bit_and a b)) = (i \in bits a) && (i \in bits b).
Proof. by rewrite !mem_bits Nat.land_spec. Qed.

Lemma bits_or a b i : (i \in bits (bit_or a b)) = (i \in bits a) || (i \in bits b).
Proof. by rewrite !mem_bits Nat.lor_spec. Qed.

Lemma bits_xor a b i : (i \in bits (bit_xor a b)) = (i \in bits a) (+) (i \in bits b).
Proof. by rewrite !mem_bits Nat.lxor_spec; do 2!case: Nat.testbit. Qed.

Lemma bits_shift a n i : (i \in bits (shift a n)) = (n <= i) && (i - n \in bits a).
Proof.
rewrite !mem_bits; case: leqP => [/leP|/ltP] h; [exact: Nat.shiftl_spec_high' | exact: Nat.shiftl_spec_low].
Qed.

Lemma bits_ones n i : i < n -> i \in bits (ones n).
Proof. by move/ltP; rewrite mem_bits /ones subn1; apply: Nat.ones_spec_low. Qed.

Lemma popcount_and a b : popcount (bit_and a b) = count (fun i => i \in bits b) (bits a).
Proof.
rewrite -size_filter; apply/perm_size/uniq_perm; [exact: uniq_bits | exact/filter_uniq/uniq_bits |].
by move=> i; rewrite bits_and [RHS]mem_filter andbC.
Qed.

Lemma shift1 n : shift 1 n = 2 ^ n.
Proof. by elim: n => // n IH; rewrite expnS -IH mul2n -addnn. Qed.

Lemma shift_shift a m n : shift (shift a m) n = shift a (m + n).
Proof. exact: Nat.shiftl_shiftl. Qed.

(** * From a falling list to its bits

   Setting one bit at a time would copy the whole number each time. So neighbours are joined in rounds.
   A piece (a, n) stands for a shifted by n. *)

Definition value (p : nat * nat) := shift p.1 p.2.

Definition join (p q : nat * nat) :=
  let: (a, m) := p in let: (b, n) := q in
  if n <= m then (bit_or (shift a (m - n)) b, n) else (bit_or (shift b (n - m)) a, m).

Fixpoint join_pairs s joined :=
  if s is p :: q :: s then join_pairs s (join p q :: joined) else catrev joined s.

Fixpoint join_all rounds s :=
  match rounds, s with
  | rounds.+1, _ :: _ :: _ => join_all rounds (join_pairs s [::])
  | _, _ => foldl (fun a p => bit_or (value p) a) 0 s
  end.

Definition bitset s := join_all (tsize s) (tmap (fun i => (1, i)) s).

Section Joining.
Variable i : nat.
Let sets p := i \in bits (value p).

Lemma sets_join p q : sets (join p q) = sets p || sets q.
Proof.
have or a b m n : n <= m -> sets (bit_or (shift a (m - n)) b, n) = sets (a, m) || sets (b, n).
  by move=> nm; rewrite /sets /value /= -{2}(subnK nm) -shift_shift !(bits_shift _ n) bits_or andb_orr.
by case: p q => [a m] [b n] /=; case: leqP => [|/ltnW] /or-> //; rewrite orbC.
Qed.

Lemma sets_join_pairs : forall s joined, has sets (join_pairs s joined) = has sets joined || has sets s.
Proof.
fix IH 1 => -[|p [|q s]] joined; rewrite [join_pairs _ _]/= ?catrevE ?has_cat ?has_rev //.
by rewrite IH /= sets_join [_ || has _ joined]orbC -!orbA.
Qed.

Lemma bits_join_all rounds s : (i \in bits (join_all rounds s)) = has sets s.
Proof.
have plain t : (i \in bits (foldl (fun a p => bit_or (value p) a) 0 t)) = has sets t.
  by elim/last_ind: t => // t p IH; rewrite foldl_rcons bits_or IH has_rcons.
elim: rounds s => [|n IH] s; first exact: plain.
by case: s => [|p [|q s]]; try exact: plain; rewrite [LHS]IH (sets_join_pairs [:: p, q & s] [::]).
Qed.

Lemma bits_bitset s : (i \in bits (bitset s)) = (i \in s).
Proof.
rewrite bits_join_all tmapE has_map -has_pred1; apply: eq_has => j.
by rewrite /= /sets bits_shift /= inE subn_eq0 -eqn_leq.
Qed.

End Joining.
