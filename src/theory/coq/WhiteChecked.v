(* Runs the checks of White's tables. The kernel evaluates each one when it meets Qed. *)
From KRK Require Export Walk WhiteTables.

Lemma chase_checked : chase_ok white None narrow = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Lemma turn_checked : turn_ok white None = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Lemma walk_checked : walk_ok white narrow upper = true.
Proof. vm_cast_no_check (eq_refl true). Qed.
