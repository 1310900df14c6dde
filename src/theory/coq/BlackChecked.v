(* Runs the checks of Black's tables. The kernel evaluates each one when it meets Qed. *)
From KRK Require Export Defence BlackTables.

Lemma start_checked : start_ok lone_king lower = true.
Proof. vm_cast_no_check (eq_refl true). Qed.

Lemma games_checked : games_ok lone_king = true.
Proof. vm_cast_no_check (eq_refl true). Qed.
