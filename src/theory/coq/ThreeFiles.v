(* The theorem of Thanatipanonda's paper (arXiv 1403.4966), from the part of the certificate that
   concerns boards of three files. *)
From KRK Require Import Bounds NarrowTables.

Lemma chase_checked : chase_ok white (Some 3) narrow = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Theorem three_files : forall n, 3 <= n -> exists u, longest_mate 3 n u /\ u <= n + 2.
Proof.
  intros n N.
  destruct (narrow_theorem white (Some 3) narrow eq_refl chase_checked 3 n) as
    (u & U & B); try easy.
  exists u. split; [exact U | unfold narrow in B; lia].
Qed.

Check three_files.
Print Assumptions three_files.
