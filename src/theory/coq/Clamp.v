(* A short mate does not depend on far distances, so a small board can answer for a large one. In t
   moves each king takes at most t steps. All the lines that they cannot reach are alike, provided
   that a gap keeps two of them, for the rook to wait on. *)
From Coq Require Import ZifyBool.
From KRK Require Export Play.

(* Equal, or both past the limit on the same side. *)
Definition agree limit d e := d = e \/ limit <= d /\ limit <= e \/ d <= - limit /\ e <= - limit.

Definition Alike t a b :=
  agree (2 * t + 3) (bk a - wk a) (bk b - wk b) /\
  (agree (t + 2) (wk a) (wk b) /\ agree (t + 2) (size a - 1 - wk a) (size b - 1 - wk b)) /\
  (agree (t + 2) (bk a) (bk b) /\ agree (t + 2) (size a - 1 - bk a) (size b - 1 - bk b)) /\
  (agree (t + 1) (wr a - wk a) (wr b - wk b) /\ agree (t + 1) (wr a - bk a) (wr b - bk b)) /\
  0 <= wr a < size a /\ 0 <= wr b < size b.

Lemma Alike_sym t a b : Alike t a b -> Alike t b a.
Proof.
  assert (S : forall l d e, agree l d e -> agree l e d) by (unfold agree; lia).
  unfold Alike. intuition.
Qed.

Definition blind (a : axis) := tt.

Lemma Alike_mark t a b : 0 <= t -> Alike t a b -> mark_of blind a = mark_of blind b.
Proof.
  intros T (L & (K & K') & (B & B') & (RK & RB) & R).
  assert (W : forall i j, agree (t + 2) i j -> agree (t + 2) (size a - 1 - i) (size b - 1 - j) ->
                          within a i = within b j) by (clear - T; unfold agree, within; lia).
  unfold mark_of. rewrite (W _ _ K K'), (W _ _ B B'). clear W K K' B B'. unfold agree in *. f_equal.
  - do 2 f_equal. clear - R. unfold within. lia.
  - clear - T L. lia.
  - clear - T RK. lia.
  - clear - T RB. lia.
  - clear - T L RK. unfold betweenb. f_equal; f_equal; lia.
Qed.

Lemma Alike_step t a b k d : 0 <= t -> Alike (t + 1) a b -> -1 <= k <= 1 -> -1 <= d <= 1 ->
  Alike t (step_black (step_king a k) d) (step_black (step_king b k) d).
Proof.
  intros T (L & (K & K') & (B & B') & (RK & RB) & R) SK SD. unfold Alike, step_black, step_king.
  fields.
  split; [clear - T SK SD L|]. 2: split; [split; [clear - T SK K | clear - T SK K']|].
  4: split; [split; [clear - T SD B | clear - T SD B']|].
  6: split; [split; [clear - T SK RK | clear - T SD RB] | easy].
  all: unfold agree in *; lia.
Qed.

(* The rook is on w, and on w' on the other board. Any other line r has a partner there. *)
Lemma partner t n n' lo hi lo' hi' w w' r :
  0 <= t -> 0 <= lo <= hi /\ hi < n -> 0 <= lo' /\ hi' < n' -> 0 <= r < n -> 0 <= w < n -> r <> w ->
  agree (2 * t + 3) (hi - lo) (hi' - lo') -> agree (t + 2) lo lo' ->
  agree (t + 2) (n - 1 - hi) (n' - 1 - hi') ->
  agree (t + 1) (w - lo) (w' - lo') -> agree (t + 1) (w - hi) (w' - hi') ->
  exists r', 0 <= r' < n' /\ r' <> w' /\
             agree (t + 1) (r - lo) (r' - lo') /\ agree (t + 1) (r - hi) (r' - hi').
Proof.
  unfold agree. intros T N N' R W D A B C E F.
  assert (Z : - t <= r - lo <= t \/ - t <= r - hi <= t \/ r + t < lo \/ hi + t < r \/
              lo + t < r < hi - t)
    by (clear; lia).
  destruct Z as [Z | [Z | [Z | [Z | Z]]]];
    [exists (r - lo + lo') | exists (r - hi + hi') |
     destruct (Z.eq_dec w' 0); [exists 1 | exists 0] |
     destruct (Z.eq_dec w' (n' - 1)); [exists (n' - 2) | exists (n' - 1)] |
     destruct (Z.eq_dec w' (lo' + t + 1)); [exists (lo' + t + 2) | exists (lo' + t + 1)]];
    (destruct A as [A | [A | A]]; [| | clear B C E F; lia]);
    (destruct B as [B | [B | B]]; [| | clear C E F; lia]);
    (destruct C as [C | [C | C]]; [| | clear E F; lia]); lia.
Qed.

Lemma Alike_slide t a b r :
  0 <= t -> Fits a -> Fits b -> Alike t a b -> 0 <= r < size a -> r <> wr a ->
  exists r', r' <> wr b /\ Alike t (put_rook a r) (put_rook b r').
Proof.
  intros T FA FB (L & (K & K') & (B & B') & (RK & RB) & _) R N. unfold Fits in *.
  unfold Alike, put_rook. fields. destruct (Z.le_ge_cases (wk a) (bk a)) as [O | O].
  - destruct (partner t (size a) (size b) (wk a) (bk a) (wk b) (bk b) (wr a) (wr b) r) as (r' & H);
      try assumption; [clear - FA FB O; lia.. | exists r'; tauto].
  - destruct (partner t (size a) (size b) (bk a) (wk a) (bk b) (wk b) (wr a) (wr b) r) as (r' & H);
      try assumption; [clear - FA FB O L; unfold agree in *; lia.. | exists r'; tauto].
Qed.

Lemma Alike_legal t x y x' y' : 0 <= t -> Alike t x x' -> Alike t y y' -> Legal x y -> Legal x' y'.
Proof.
  intros T X%Alike_mark Y%Alike_mark; [|easy..]. now rewrite <- !(legalb_iff blind blind), X, Y.
Qed.

(* White has moved, and any step of Black's leaves the two axes alike. *)
Definition Alike_after t a b := forall d, -1 <= d <= 1 -> Alike t (step_black a d) (step_black b d).

Lemma Traps_alike t (P : axis -> axis -> Prop) x y x' y' :
  0 <= t -> Alike_after t x x' -> Alike_after t y y' -> Placed x y -> Traps P x y ->
  (forall a b a' b', Alike t a a' -> Alike t b b' -> Legal a b -> P a b -> P a' b') ->
  Placed x' y' /\ Traps P x' y'.
Proof.
  intros T X Y PL (K & C & W) H.
  assert (F : forall a b, Alike_after t a b -> fan_of blind a = fan_of blind b).
  { intros a b A. apply tabulate_eq. intros d D. now apply (Alike_mark t), A. }
  assert (B : traps (fun _ _ _ _ => true) (fan_of blind x) (fan_of blind y) = true)
    by now apply traps_iff.
  rewrite (F _ _ X), (F _ _ Y) in B. apply traps_iff in B as (PL' & K' & C' & _).
  do 3 (split; [easy|]). intros d e [S L]. specialize (X d (proj1 S)).
  specialize (Y e (proj1 (proj2 S))).
  apply (Alike_legal t _ _ _ _ T (Alike_sym _ _ _ X) (Alike_sym _ _ _ Y)) in L.
  now apply (H _ _ _ _ X Y L), W.
Qed.

Lemma after_step t a b k : 0 <= t -> Alike (t + 1) a b -> -1 <= k <= 1 ->
  Alike_after t (step_king a k) (step_king b k).
Proof. intros T A K d. now apply Alike_step. Qed.

Lemma after_stay t a b : 0 <= t -> Alike (t + 1) a b -> Alike_after t a b.
Proof.
  intros T A. replace a with (step_king a 0) by (clear; same_axis).
  replace b with (step_king b 0) by (clear; same_axis). now apply after_step.
Qed.

Lemma Slide_alike t x y x' y' r : 0 <= t -> Fits x -> Fits x' -> Alike t x x' -> Alike t y y' ->
  Slide x y r -> exists r', Slide x' y' r' /\ Alike t (put_rook x r) (put_rook x' r').
Proof.
  intros T F F' X (_ & _ & _ & (Y & _) & _) (R & N & B).
  destruct (Alike_slide t x x' r) as (r' & N' & A); try assumption. exists r'. split; [|easy].
  destruct X as (_ & _ & _ & (X & _) & _), A as (_ & _ & _ & (A & _) & _ & R').
  do 2 (split; [easy|]). contradict B. clear - T X Y A B. unfold agree in *. rules. split; lia.
Qed.

Theorem short_mates t : forall x y x' y', Alike (Z.of_nat t) x x' -> Alike (Z.of_nat t) y y' ->
  Legal x y -> Wins t x y -> Wins t x' y'.
Proof.
  induction t as [|t IH]; [easy|]. rewrite Nat2Z.inj_succ. unfold Z.succ.
  pose proof (Nat2Z.is_nonneg t) as T. assert (T1 : 0 <= Z.of_nat t + 1) by (clear; lia).
  intros x y x' y' X Y L (a & b & M & TR)%Wins_S. apply Wins_S.
  pose proof (Alike_legal _ _ _ _ _ T1 X Y L) as L'.
  destruct (Legal_fits _ _ L) as [FX FY], (Legal_fits _ _ L') as [FX' FY'].
  apply Move_iff in M as [P M]; [|easy].
  pose proof (fun a' b' A B => Traps_alike _ _ a b a' b' T A B P TR IH) as H. clear IH TR.
  destruct M as [(k & l & S & -> & ->) | [(r & S & -> & ->) | (r & S & -> & ->)]].
  - destruct (H (step_king x' k) (step_king y' l)); [apply after_step; auto; apply S.. |].
    exists (step_king x' k), (step_king y' l). rewrite Move_iff by easy. eauto 9.
  - destruct (Slide_alike _ _ _ _ _ _ T1 FX FX' X Y S) as (r' & S' & A).
    destruct (H (put_rook x' r') y'); [now apply after_stay.. |].
    exists (put_rook x' r'), y'. rewrite Move_iff by easy. eauto 9.
  - destruct (Slide_alike _ _ _ _ _ _ T1 FY FY' Y X S) as (r' & S' & A).
    destruct (H x' (put_rook y' r')); [now apply after_stay.. |].
    exists x', (put_rook y' r'). rewrite Move_iff by easy. eauto 9.
Qed.

Lemma Alike_fewer s t a b : 0 <= s <= t -> Alike t a b -> Alike s a b.
Proof.
  intros S. assert (H :
    forall l k d e, agree l d e -> k <= l -> agree k d e) by (unfold agree; lia).
  intros (L & (K & K') & (B & B') & (RK & RB) & R & R').
  repeat split; try apply R; try apply R'; (eapply H; [eassumption | clear - S; lia]).
Qed.

(* Two positions that are alike for t moves have the same distance to mate, if it is t or less. *)
Theorem clamping t x y x' y' : Alike (Z.of_nat t) x x' -> Alike (Z.of_nat t) y y' -> Legal x y ->
  forall s, (s <= t)%nat -> Wins s x y <-> Wins s x' y'.
Proof.
  intros X Y L s S. apply (Alike_fewer (Z.of_nat s)) in X, Y; [|clear - S; lia..].
  split; apply short_mates; auto using Alike_sym.
  now apply (Alike_legal _ _ _ _ _ (Nat2Z.is_nonneg s) X Y).
Qed.

Check clamping.
Print Assumptions clamping.
