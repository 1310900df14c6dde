(* A position is a pair of axes: the files of the pieces, and their ranks. This file restates the
   rules for such pairs, and shows that reflecting or transposing the board changes nothing. *)
From Coq Require Export Lia List Bool.
From KRK Require Export Rules.
Export ListNotations.
Open Scope Z_scope.

(* How many lines there are, and the lines of White's king, his rook and Black's king. *)
Record axis := Axis { size : Z; wk : Z; wr : Z; bk : Z }.

Definition pos x y :=
  Position (Square (wk x) (wk y)) (Square (wr x) (wr y)) (Square (bk x) (bk y)).

Definition step_king a d := Axis (size a) (wk a + d) (wr a) (bk a).
Definition step_black a d := Axis (size a) (wk a) (wr a) (bk a + d).
Definition put_rook a r := Axis (size a) (wk a) r (bk a).
Definition mirror a := Axis (size a) (size a - 1 - wk a) (size a - 1 - wr a) (size a - 1 - bk a).

Definition Fits a := 0 <= wk a < size a /\ 0 <= wr a < size a /\ 0 <= bk a < size a.
Definition Placed x y := placed (size x) (size y) (pos x y).
Definition Check x y := in_check (pos x y).
Definition Legal x y := Placed x y /\ ~ Check x y.
Definition Wins t x y := mate_within (size x) (size y) t (pos x y).

Definition Move x y x' y' :=
  size x' = size x /\ size y' = size y /\ white_move (size x) (size y) (pos x y) (pos x' y').

Definition Step d e := -1 <= d <= 1 /\ -1 <= e <= 1 /\ (d <> 0 \/ e <> 0).
Definition Reply x y d e := Step d e /\ Legal (step_black x d) (step_black y e).

(* Black is to move, and is mated or has only replies that lead to P. *)
Definition Traps (P : axis -> axis -> Prop) x y :=
  ~ black_can_take (pos x y) /\ (Check x y \/ exists d e, Reply x y d e) /\
  forall d e, Reply x y d e -> P (step_black x d) (step_black y e).

Definition Forces P x y := exists x' y', Move x y x' y' /\ Traps P x' y'.

(* What a move and its reply can do to an axis. *)
Definition Moved a a' := size a' = size a /\ -1 <= wk a' - wk a <= 1 /\ -1 <= bk a' - bk a <= 1.

Ltac fields := cbn [size wk wr bk king rook black file rank] in *.
Ltac rules :=
  unfold Reply, Step, Move, Moved, Legal, Placed, Check, Fits, white_move, black_move, king_move,
    rook_move, legal, placed, in_check, black_can_take, on_board, king_step, blocks, between,
    in_line, near, same, pos, step_king, step_black, put_rook, mirror in *;
  fields.
Ltac chess := rules; lia.

Lemma axis_eq a b : size a = size b -> wk a = wk b -> wr a = wr b -> bk a = bk b -> a = b.
Proof. destruct a, b; cbn; congruence. Qed.

Ltac same_axis := apply axis_eq; rules; lia.

Lemma Legal_fits x y : Legal x y -> Fits x /\ Fits y.
Proof. intros [(? & ? & ? & _) _]. chess. Qed.

Lemma as_axes m n p : exists x y, size x = m /\ size y = n /\ p = pos x y.
Proof.
  destruct p as [[k l] [r s] [b c]]. now exists (Axis m k r b), (Axis n l s c).
Qed.

Lemma black_move_iff x y r :
  black_move (size x) (size y) (pos x y) r <->
  exists d e, Reply x y d e /\ r = pos (step_black x d) (step_black y e).
Proof.
  split.
  - intros (L & S & K & R). exists (file (black r) - bk x), (rank (black r) - bk y).
    assert (E : r = pos (step_black x (file (black r) - bk x))
                        (step_black y (rank (black r) - bk y))).
    { clear L S. destruct r as [[] [] []]. rules. f_equal; f_equal; lia. }
    split; [split|]; [clear L E; chess | now rewrite E in L | exact E].
  - intros (d & e & [S L] & ->). split; [exact L | clear L; chess].
Qed.

Lemma Wins_S t x y : Wins (S t) x y <-> Forces (Wins t) x y.
Proof.
  split.
  - intros (q & M & T & C & W).
    destruct (as_axes (size x) (size y) q) as (x' & y' & X & Y & ->).
    exists x', y'. split; [easy|]. rewrite <- X, <- Y in C, W. split; [easy | split].
    + destruct C as [C | [r C]]; [now left | right].
      apply black_move_iff in C as (d & e & C & _). eauto.
    + intros d e R. apply W, black_move_iff. eauto.
  - intros (x' & y' & (X & Y & M) & T & C & W). exists (pos x' y').
    split; [easy|]. rewrite <- X, <- Y. split; [easy | split].
    + destruct C as [C | (d & e & C)]; [now left | right]. eexists. apply black_move_iff. eauto.
    + intros r R. apply black_move_iff in R as (d & e & R & ->). now apply W.
Qed.

(* The rook goes to line r of x. Black's king never blocks it, since he is not in check. *)
Definition Slide x y r :=
  0 <= r < size x /\ r <> wr x /\ ~ (wr y = wk y /\ between (wr x) (wk x) r).

Lemma Check_iff x y : Check x y <->
  wr x = bk x /\ ~ (wr x = wk x /\ between (wr y) (wk y) (bk y)) \/
  wr y = bk y /\ ~ (wr y = wk y /\ between (wr x) (wk x) (bk x)).
Proof.
  rules. destruct (Z.eq_dec (wr x) (bk x)) as [-> | ?], (Z.eq_dec (wr y) (bk y)) as [-> | ?]; lia.
Qed.

Lemma Move_iff x y x' y' : Legal x y ->
  Move x y x' y' <->
  Placed x' y' /\
  ((exists k l, Step k l /\ x' = step_king x k /\ y' = step_king y l) \/
   (exists r, Slide x y r /\ x' = put_rook x r /\ y' = y) \/
   (exists r, Slide y x r /\ x' = x /\ y' = put_rook y r)).
Proof.
  intros [_ C]. rewrite Check_iff in C. apply Decidable.not_or in C as [CX CY]. unfold Slide. split.
  - clear CX CY. intros (X & Y & P & B & M). split; [unfold Placed; now rewrite X, Y|].
    destruct P as (_ & P & _). destruct M as [M | (K & [I | I] & N & M & _)].
    + left. exists (wk x' - wk x), (wk y' - wk y). split; [chess | split; same_axis].
    + right; right. exists (wr y'). split; [|clear M N; split; same_axis].
      split; [apply P | split; [clear M; chess|]]. contradict M. left. chess.
    + right; left. exists (wr x'). split; [|clear M N; split; same_axis].
      split; [apply P | split; [clear M; chess|]]. contradict M. right. chess.
  - intros [P [(k & l & S & -> & ->) | [(r & S & -> & ->) | (r & S & -> & ->)]]];
      do 3 (split; [easy|]); (split; [easy|]); clear P;
      [left; clear CX CY; chess | right; clear CX | right; clear CY];
      rules; repeat split; try lia; intros [B | B]; lia.
Qed.

Lemma Move_kings x y x' y' : Move x y x' y' ->
  Moved x x' /\ Moved y y' /\ bk x' = bk x /\ bk y' = bk y.
Proof. intros (X & Y & _ & B & [[[K _] _] | [K _]]); chess. Qed.

Lemma Forces_weaken (P Q : axis -> axis -> Prop) x y :
  Forces P x y -> (forall x' y', Legal x' y' -> Moved x x' -> Moved y y' -> P x' y' -> Q x' y') ->
  Forces Q x y.
Proof.
  intros (x' & y' & M & T & C & W) H. exists x', y'. repeat (split; [assumption|]).
  intros d e R. apply Move_kings in M.
  apply H; [apply R | | | now apply W]; destruct R as [R _]; clear - M R; chess.
Qed.

Lemma Wins_more t u x y : (t <= u)%nat -> Wins t x y -> Wins u x y.
Proof.
  revert u x y. induction t as [|t IH]; [easy|]. intros [|u] x y L W; [lia|].
  apply Wins_S. apply Wins_S in W. apply (Forces_weaken _ _ _ _ W). intros. apply IH; [lia | easy].
Qed.

(* ---- Symmetry ---- *)

Lemma mirror_twice a : mirror (mirror a) = a.
Proof. same_axis. Qed.

Lemma Check_mirror x y : Check (mirror x) y <-> Check x y.
Proof. rewrite !Check_iff. split; (intros [C | C]; [left | right]); chess. Qed.

Lemma Placed_mirror x y : Placed x y -> Placed (mirror x) y.
Proof. intros (? & ? & ? & ? & ? & ?). rules. repeat split; lia. Qed.

Lemma Legal_mirror x y : Legal x y -> Legal (mirror x) y.
Proof. intros [P C]. split; [now apply Placed_mirror | now rewrite Check_mirror]. Qed.

Lemma Check_swap x y : Check x y -> Check y x.
Proof. rewrite !Check_iff. tauto. Qed.

Lemma Placed_swap x y : Placed x y -> Placed y x.
Proof. rules. tauto. Qed.

Lemma Legal_swap x y : Legal x y -> Legal y x.
Proof. intros [P C]. split; auto using Placed_swap, Check_swap. Qed.

Lemma Move_swap x y x' y' : Legal x y -> Move x y x' y' -> Move y x y' x'.
Proof.
  intros L. rewrite !Move_iff by auto using Legal_swap. intros [P%Placed_swap M]. split; [easy|].
  destruct M as [(k & l & S & M) | [(r & M) | (r & M)]]; [left | right; right | right; left].
  - exists l, k. unfold Step in *. tauto.
  - exists r. tauto.
  - exists r. tauto.
Qed.

Lemma Reply_swap x y d e : Reply x y d e -> Reply y x e d.
Proof. intros [S L]. split; [clear L; chess | now apply Legal_swap]. Qed.

Lemma Wins_swap t : forall x y, Legal x y -> Wins t x y -> Wins t y x.
Proof.
  induction t as [|t IH]; [easy|]. intros x y L (x' & y' & M & T & C & W)%Wins_S.
  apply Wins_S. exists y', x'. split; [now apply Move_swap|].
  split; [clear - T; contradict T; chess | split].
  - destruct C as [C | (d & e & C)]; eauto using Check_swap, Reply_swap.
  - intros d e R%Reply_swap. apply IH; [apply R | auto].
Qed.

Lemma Move_mirror x y x' y' : Legal x y -> Move x y x' y' -> Move (mirror x) y (mirror x') y'.
Proof.
  intros L. rewrite !Move_iff by auto using Legal_mirror. intros [P%Placed_mirror M].
  split; [easy | clear L P]. unfold Slide in *.
  destruct M as [(k & l & S & -> & ->) | [(r & S & -> & ->) | (r & S & -> & ->)]].
  - left. exists (- k), l. split; [chess | split; same_axis].
  - right; left. exists (size x - 1 - r). split; [chess | clear S; split; same_axis].
  - right; right. exists r. split; [chess | easy].
Qed.

Lemma mirror_step a d : step_black (mirror a) d = mirror (step_black a (- d)).
Proof. same_axis. Qed.

Lemma Reply_mirror x y d e : Reply (mirror x) y d e <-> Reply x y (- d) e.
Proof.
  unfold Reply. rewrite mirror_step. split; intros [S L%Legal_mirror].
  - rewrite mirror_twice in L. split; [clear L; chess | easy].
  - split; [clear L; chess | easy].
Qed.

Lemma Wins_mirror t : forall x y, Legal x y -> Wins t x y -> Wins t (mirror x) y.
Proof.
  induction t as [|t IH]; [easy|]. intros x y L (x' & y' & M & T & C & W)%Wins_S.
  apply Wins_S. exists (mirror x'), y'. split; [now apply Move_mirror|].
  split; [clear - T; contradict T; chess | split].
  - destruct C as [C | (d & e & C)]; [left; now apply Check_mirror | right].
    exists (- d), e. apply Reply_mirror. now rewrite Z.opp_involutive.
  - intros d e R%Reply_mirror. rewrite mirror_step. apply IH; [apply R | auto].
Qed.

Lemma Legal_flip x y : Legal x y -> Legal x (mirror y).
Proof. intros L. now apply Legal_swap, Legal_mirror, Legal_swap. Qed.

Lemma Wins_flip t x y : Legal x y -> Wins t x y -> Wins t x (mirror y).
Proof. intros L%Legal_swap W. auto 6 using Wins_swap, Wins_mirror, Legal_swap, Legal_mirror. Qed.

(* ---- The block ---- *)

(* Black's king is in a block of two by two squares that White's king does not touch. The block
   reaches from him by d files and e ranks. *)
Definition Block x y d e :=
  (d = 1 \/ d = -1) /\ (e = 1 \/ e = -1) /\ 0 <= bk x + d < size x /\ 0 <= bk y + e < size y /\
  (~ -1 <= wk x - bk x <= 1 /\ ~ -1 <= wk x - bk x - d <= 1 \/
   ~ -1 <= wk y - bk y <= 1 /\ ~ -1 <= wk y - bk y - e <= 1).

(* A rook outside the block attacks at most one line of it, so Black can step within it. *)
Lemma block_reply x y d e : Placed x y -> Block x y d e -> ~ black_can_take (pos x y) ->
  exists i j, (i = 0 \/ i = d) /\ (j = 0 \/ j = e) /\ Reply x y i j.
Proof.
  intros (K & R & B & RK & RB & _) (D & E & X & Y & F) T.
  assert (O : ~ ((wr x = bk x \/ wr x = bk x + d) /\ (wr y = bk y \/ wr y = bk y + e)))
    by (clear K R B RK X Y; chess).
  assert (H : exists i j, (i = 0 \/ i = d) /\ (j = 0 \/ j = e) /\ (i <> 0 \/ j <> 0) /\
                          wr x <> bk x + i /\ wr y <> bk y + j).
  { clear - O D E. destruct (Z.eq_dec (wr x) (bk x + d)); [exists 0, e; lia|].
    destruct (Z.eq_dec (wr y) (bk y + e)); [exists d, 0 | exists d, e]; lia. }
  destruct H as (i & j & I & J & N & RX & RY). exists i, j. do 2 (split; [easy|]).
  clear T O RB. split; [clear - I J N D E; chess|]. split; [|clear - RX RY; chess].
  split; [exact K|]. split; [exact R|]. split; [clear - I J X Y B; chess|]. split; [exact RK|].
  split; [clear - RX; chess | clear - F I J; chess].
Qed.
