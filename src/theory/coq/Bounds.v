(* The theorems in the words of Rules.v, for any certificate that passes the checks. *)
From KRK Require Export Walk Defence Solve.

Lemma longest_unique m n u v : longest_mate m n u -> longest_mate m n v -> u = v.
Proof. intros (s & -> & S & A) (t & -> & T & B). specialize (A t T). specialize (B s S). lia. Qed.

Lemma longest_at_most m n k : 3 <= m -> 3 <= n ->
  (forall x y, size x = m -> size y = n -> Legal x y -> Within k x y) ->
  exists u, longest_mate m n u /\ 3 * u <= k.
Proof.
  intros M N H. assert (K : 0 <= k).
  { destruct (H (Axis m 0 1 0) (Axis n 0 0 2)) as (t & _ & T); [easy | easy | | lia].
    clear H. rules. repeat split; lia. }
  assert (E : enough m n (Z.to_nat (k / 3))).
  { apply enough_iff. intros x y X Y L. destruct (H x y X Y L) as (t & W & T).
    apply (Wins_more t); [Z.div_mod_to_equations; lia | easy]. }
  destruct (longest_exists m n _ E) as (u & U). exists u. split; [easy|].
  destruct U as (t & -> & _ & T). specialize (T _ E). Z.div_mod_to_equations. lia.
Qed.

Theorem narrow_theorem w widest narrow : shapes_ok w = true -> chase_ok w widest narrow = true ->
  forall m n, 3 <= m -> 3 <= n -> admits widest m = true ->
  exists u, longest_mate m n u /\ 3 * u <= 8 * m + 3 * n + narrow.
Proof.
  intros S C m n M N A. apply longest_at_most; [easy.. |]. intros x y <- <- L.
  now apply (narrow_bound w widest S narrow C).
Qed.

Theorem window_theorem w b narrow upper lower :
  shapes_ok w = true -> chase_ok w None narrow = true -> turn_ok w None = true ->
  walk_ok w narrow upper = true -> games_ok b = true -> start_ok b lower = true ->
  forall m n, 3 <= m <= n ->
  exists u, longest_mate m n u /\ 4 * m + 3 * n + lower <= 3 * u <= 4 * m + 3 * n + upper.
Proof.
  intros S C T W G B m n N.
  destruct (longest_at_most m n (4 * m + 3 * n + upper)) as (u & U & K); [clear - N; lia.. | |].
  - intros x y <- <- L. now apply (upper_bound w narrow upper S C T W).
  - exists u. split; [easy | split; [|easy]]. destruct U as (t & -> & E & _).
    destruct (lower_bound b G lower m n B N) as (x & y & X & Y & L & H).
    now apply H, (proj1 (enough_iff m n t) E).
Qed.
