(* The theorems for all boards. [longest_mate m n u] says that U(m,n) = u; see Rules.v. *)
From KRK Require Import Bounds WhiteChecked BlackChecked.

(* n + 4m/3 - 41/3 <= U(m,n) <= n + 4m/3 + 5 *)
Theorem all_boards : forall m n, 3 <= m <= n ->
  exists u, longest_mate m n u /\ 4 * m + 3 * n + -41 <= 3 * u <= 4 * m + 3 * n + 15.
Proof.
  exact (window_theorem white lone_king narrow upper lower eq_refl
                        chase_checked turn_checked walk_checked games_checked start_checked).
Qed.

(* U(m,n) <= n + 8m/3 - 6 *)
Theorem narrow_boards : forall m n, 3 <= m -> 3 <= n ->
  exists u, longest_mate m n u /\ 3 * u <= 8 * m + 3 * n + -18.
Proof.
  intros m n M N. exact (narrow_theorem white None narrow eq_refl chase_checked m n M N eq_refl).
Qed.

(* The paper's conjecture, U(m,n) = m + n, fails on every large board. *)
Theorem conjecture_is_false : forall m n, 41 < m <= n -> ~ longest_mate m n (m + n).
Proof.
  intros m n N C. destruct (all_boards m n) as (u & U & B); [lia|].
  pose proof (longest_unique _ _ _ _ C U). lia.
Qed.

Check all_boards.
Check narrow_boards.
Check conjecture_is_false.
Definition theorems := (all_boards, narrow_boards, conjecture_is_false).
Print Assumptions theorems.
