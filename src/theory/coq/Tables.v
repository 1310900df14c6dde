(* A certificate's tables. A table is any function of two numbers, one for each axis's code. No
   proof depends on how codes are numbered, or on how a table is stored. *)
From Coq Require Import PrimInt63.
From KRK Require Export Cells.

(* What a table knows of an axis. *)
Record tag := Tag { number : int; mirrored : int; its_code : code }.

Definition table := tag -> tag -> option Z.

Record scale := Scale { its_shape :> shape; number_of : code -> int }.

Definition tag_code (s : scale) c := Tag (number_of s c) (number_of s (mirror_code c)) c.
Definition tag_of (s : scale) := label_in (tag_code s) s.
Definition flip t := Tag (mirrored t) (number t) (mirror_code (its_code t)).

Lemma tag_mirror (s : scale) long a :
  shape_ok s long = true -> tag_of s (mirror a) = flip (tag_of s a).
Proof.
  intros S. unfold tag_of, label_in, flip, tag_code. rewrite (code_mirror s long) by easy.
  cbn [number mirrored its_code]. do 2 f_equal. destruct (code_of s a).
  unfold mirror_code. cbn. now rewrite !Z.opp_involutive.
Qed.

Definition outlooks (s : scale) axes := map (outlook_of (tag_of s)) axes.
