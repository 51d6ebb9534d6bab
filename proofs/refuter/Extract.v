(* Extraction to OCaml. Coq does not check the directives here, so each one is trusted.
   Naturals become Zarith's integers, which cannot overflow. *)
From Coq Require Import Extraction ExtrOcamlBasic.
From mathcomp Require Import all_ssreflect.
From VCSearch Require Import Bitsets Checker.

Extract Inductive nat => "Z.t" ["Z.zero" "Z.succ"]
  "(fun zero succ n -> if Z.equal n Z.zero then zero () else succ (Z.pred n))".

Extract Inlined Constant eqn => "Z.equal".
Extract Inlined Constant leq => "Z.leq".
Extract Inlined Constant addn => "Z.add".
Extract Inlined Constant muln => "Z.mul".
Extract Constant subn => "fun m n -> if Z.leq m n then Z.zero else Z.sub m n".

Extract Inlined Constant bit_and => "Z.logand".
Extract Inlined Constant bit_or => "Z.logor".
Extract Inlined Constant bit_xor => "Z.logxor".
Extract Constant shift => "fun a n -> Z.shift_left a (Z.to_int n)".
Extract Constant popcount => "fun a -> Z.of_int (Z.popcount a)".

Extraction "build/extracted.ml" accepts.
