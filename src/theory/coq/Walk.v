(* The upper bound. White parks his rook on an edge, far from Black, and walks his king towards the
   centre. When he is almost at the centre's file, or meets Black, he starts the turn towards
   whichever side is cheaper. Each step of the walk brings him one rank nearer to the far end, so
   only the rook's move is lost. *)
From Coq Require Import ZifyBool.
From KRK Require Export Chase.

(* A move that leaves Black a block, and the rook out of his reach, neither stalemates nor loses. *)
Lemma safe_move (P : axis -> axis -> Prop) x y x' y' d e :
  Move x y x' y' -> Block x' y' d e -> ~ near (black (pos x' y')) (rook (pos x' y')) ->
  (forall i j, Reply x' y' i j -> P (step_black x' i) (step_black y' j)) -> Forces P x y.
Proof.
  intros M B N H. assert (T : ~ black_can_take (pos x' y')) by now intros [].
  exists x', y'. do 2 (split; [easy|]). split; [right | easy].
  destruct (block_reply x' y' d e) as (i & j & _ & _ & R); eauto.
  destruct M as (X & Y & M & _). unfold Placed. now rewrite X, Y.
Qed.

Definition inwards a := if bk a =? size a - 1 then -1 else 1.

Lemma inwards_cases a : inwards a = -1 /\ bk a = size a - 1 \/ inwards a = 1 /\ bk a <> size a - 1.
Proof. unfold inwards. destruct (Z.eqb_spec (bk a) (size a - 1)); auto. Qed.

Definition Close x y := -2 <= bk x - wk x <= 2 /\ -2 <= bk y - wk y <= 2.

(* The rook is on an edge, and more than s steps from Black. *)
Definition Parked s x y :=
  (wr x = 0 \/ wr x = size x - 1 \/ wr y = 0 \/ wr y = size y - 1) /\
  ~ (- s <= wr x - bk x <= s /\ - s <= wr y - bk y <= s).

Lemma Parked_reply s x y i j :
  Parked (s + 1) x y -> Reply x y i j -> Parked s (step_black x i) (step_black y j).
Proof. intros [E D] [(I & J & _) _]. split; [exact E | clear E; chess]. Qed.

(* The rook goes to the further end of its file, or of its rank if its king is on the file. *)
Lemma park s x y : Legal x y -> 2 * (s + 1) < size x - 1 -> size x <= size y ->
  exists x' y', (x' = x /\ y' = y \/ Move x y x' y') /\ Parked (s + 1) x' y' /\
                size x' = size x /\ size y' = size y /\ wk x' = wk x /\ wk y' = wk y /\
                bk x' = bk x /\ bk y' = bk y.
Proof.
  assert (H : forall x y, Legal x y -> 2 * (s + 1) < size x - 1 -> wr y <> wk y ->
            exists r, (put_rook x r = x \/ Move x y (put_rook x r) y) /\
                      (r = 0 \/ r = size x - 1) /\ ~ - (s + 1) <= r - bk x <= s + 1).
  { clear. intros x y L S N.
    assert (exists r, (r = 0 \/ r = size x - 1) /\ ~ - (s + 1) <= r - bk x <= s + 1) as (r & R & D).
    { destruct (Z.le_gt_cases (2 * bk x) (size x - 1)); [exists (size x - 1) | exists 0]; lia. }
    exists r. split; [|easy]. destruct (Z.eq_dec r (wr x)); [left; same_axis | right].
    apply Move_iff; [easy|]. destruct L as [(K & RK & B & _ & _ & NK) C]. rewrite Check_iff in C.
    assert (wr y <> bk y) by (clear - C N; tauto). clear C D S.
    split; [rules; repeat split; lia|]. right; left. exists r. unfold Slide. clear NK.
    split; [chess | easy]. }
  intros L S N. destruct (Z.eq_dec (wr x) (wk x)) as [E | E].
  - destruct (H x y L S) as (r & M & R & D);
      [destruct L as [(_ & _ & _ & L & _) _]; clear H; chess|].
    exists (put_rook x r), y. split; [tauto|]. split; [split; cbn; tauto | easy].
  - apply Legal_swap in L. destruct (H y x L) as (r & M & R & D); [clear H; lia | easy |].
    exists x, (put_rook y r). split; [destruct M; auto using Move_swap|].
    split; [split; cbn; tauto | easy].
Qed.

Section Walk.
  Variables (w : attack) (narrow upper : Z).
  Notation tx := (tag_of (files w)).
  Notation ty := (tag_of (ranks w)).

  (* Whether the code can be that of an axis of 9 lines or more. *)
  Definition wide (s : shape) t :=
    let c := its_code t in
    (below c =? ends s) ||| (above c =? ends s) ||| (Z.abs (lead c) =? kings s) |||
    (8 <=? below c + Z.abs (lead c) + above c).

  Lemma is_wide (s : scale) a :
    board_shape_ok s = true -> Fits a -> 9 <= size a -> wide s (tag_of s a) = true.
  Proof.
    intros (E & _ & R & K & _)%limits (W & _ & B) N. unfold wide.
    rewrite !or_iff, !Z.eqb_eq, Z.leb_le.
    cbn. unfold clamp. destruct (Z.le_ge_cases (wk a) (bk a));
      rewrite ?(Z.min_l (wk a)), ?(Z.max_r (wk a)) by easy;
      rewrite ?(Z.min_r (wk a)), ?(Z.max_l (wk a)) by easy; lia.
  Qed.

  Definition closeb x y := (Z.abs (lead (its_code x)) <=? 2) &&& (Z.abs (lead (its_code y)) <=? 2).

  (* Let White's king be h half files to the left of the centre. The right side costs him 4h more
     than from the centre, and the left 4h less. [h] is the least that makes the right too dear. *)
  Definition may_end_walk x y :=
    if wide (files w) x &&& wide (ranks w) y then
      let h := match turn w x y with Some v => Z.max 0 ((upper + 4 - v) / 4 + 1) | None => 0 end in
      negb (closeb x y) &&& (4 <? h) ||| at_most (turn w (flip x) y) (upper + 4 + 4 * h)
    else true.

  Definition walk_ok :=
    (0 <=? upper) && (4 * 8 + narrow <=? upper) &&
    (3 <=? kings (files w)) && (3 <=? kings (ranks w)) &&&
    on_cells w None may_end_walk.

  Hypothesis shapes : shapes_ok w = true.
  Hypothesis chase_checked : chase_ok w None narrow = true.
  Hypothesis turn_checked : turn_ok w None = true.
  Hypothesis walk_checked : walk_ok = true.

  Lemma constants : 0 <= upper /\ 4 * 8 + narrow <= upper /\ 3 <= kings (files w) /\ 3 <= kings
    (ranks w).
  Proof. apply and_iff in walk_checked as [H _]. clear - H. lia. Qed.

  (* The board is large, and White's king is in its lower left quarter. *)
  Definition Quarter x y := 9 <= size x <= size y /\ 2 * wk x < size x /\ 2 * wk y < size y.

  Definition budget x y := 4 * size x + 3 * (size y - 1 - Z.min (wk x) (wk y)) + upper.

  Lemma walk_ends x y : Legal x y -> Quarter x y -> Close x y \/ size x - 1 - 2 * wk x <= 4 ->
    Within (budget x y) x y.
  Proof.
    intros L Q E. pose proof (files_ok w shapes) as SX. pose proof (ranks_ok w shapes) as SY.
    assert (C : Covered None x y) by (split; [|split; [|easy]]; clear - Q; red in Q; lia).
    destruct constants as (_ & _ & KX & KY). apply and_iff in walk_checked as [_ K].
    apply (on_cells_at w None shapes _ x y) in K; [|easy]. unfold may_end_walk in K.
    destruct (Legal_fits x y L) as [FX FY].
    rewrite !is_wide in K by (try easy; clear - Q; red in Q; lia).
    set (h := match turn w _ _ with Some _ => _ | None => _ end) in K. cbv zeta in K.
    destruct (Z.lt_ge_cases (size x - 1 - 2 * wk x) h) as [H | H].
    - clear K. subst h.
      destruct (turn w (tx x) (ty y)) as [v|] eqn:V; [|clear - H Q; red in Q; lia].
      apply (turn_bound w None shapes narrow) in V; [|easy..]. apply (Within_more _ _ _ _ V).
      clear - H Q. unfold budget, Quarter in *. Z.div_mod_to_equations. lia.
    - clearbody h. apply or_iff in K as [[N K]%and_iff | K].
      + exfalso. destruct E as [[EX EY] | E]; [|clear - E K H; lia].
        apply negb_true_iff, not_true_iff_false in N. apply N, and_iff. cbn. unfold clamp.
        split; [clear - EX KX | clear - EY KY]; lia.
      + rewrite <- (tag_mirror _ _ x SX) in K. apply at_most_iff in K as (v & V & K).
        apply (turn_bound w None shapes narrow) in V; auto using Covered_mirror.
        apply Within_mirror in V; [|easy]. apply (Within_more _ _ _ _ V).
        clear - H Q K. unfold budget, Quarter in *. chess.
  Qed.

  Lemma walk (s : nat) : forall x y, Legal x y -> Quarter x y -> Parked (Z.of_nat s) x y ->
    size x - 1 - 2 * wk x <= 4 + 2 * Z.of_nat s -> Within (budget x y) x y.
  Proof.
    destruct constants as (U & _).
    induction s as [|s IH]; intros x y L Q P S; [apply walk_ends; auto|].
    assert (D : (Close x y \/ size x - 1 - 2 * wk x <= 4) \/
                ~ Close x y /\ 4 < size x - 1 - 2 * wk x)
      by (clear; unfold Close; lia).
    destruct D as [D | [F D]]; [now apply walk_ends|].
    rewrite Nat2Z.inj_succ in P, S. unfold Z.succ in *.
    assert (exists l, l = 1 /\ 2 * (wk y + 1) < size y \/
                l = 0 /\ size y <= 2 * (wk y + 1)) as [l Up].
    { clear. destruct (Z.lt_ge_cases (2 * (wk y + 1)) (size y)); eauto. }
    destruct (Legal_fits x y L) as [FX FY]. clear shapes chase_checked turn_checked walk_checked.
    unfold Quarter, Close in Q, F. apply Within_step; [clear - Q U FX FY; unfold budget; chess|].
    apply (safe_move _ _ _ (step_king x 1) (step_king y l) (inwards x) (inwards y)).
    - apply Move_iff; [easy|]. split; [|left; exists 1, l; split; [clear - Up; chess | easy]].
      destruct L as [(_ & R & B & _ & RB & _) _], P as [P _]. clear IH.
      split; [clear - FX FY Q D Up; chess|]. do 2 (split; [easy|]).
      split; [clear - FX FY P Q D Up; chess|]. split; [easy | clear - F Up; chess].
    - pose proof (inwards_cases x) as IX. pose proof (inwards_cases y) as IY.
      unfold Block, step_king, Fits in *. fields. clear IH P L S.
      split; [clear - IX; lia|]. split; [clear - IY; lia|].
      split; [clear - IX FX Q; lia|]. split; [clear - IY FY Q; lia|]. clear FX FY. lia.
    - destruct P as [_ P]. clear - P. chess.
    - intros i j R. eapply Within_more; [apply IH|].
      + apply R.
      + clear - Q D Up. unfold Quarter. chess.
      + now apply (Parked_reply _ (step_king x 1) (step_king y l)).
      + clear - S. chess.
      + clear - Q D Up. unfold budget. chess.
  Qed.

  Lemma from_quarter x y : Legal x y -> Quarter x y -> Within (4 * size x + 3 * size y + upper) x y.
  Proof.
    intros L Q. destruct (Legal_fits x y L) as [FX FY], constants as (U & _).
    assert (B : 3 <= budget x y + 3 <= 4 * size x + 3 * size y + upper)
      by (clear - FX FY Q U; unfold budget, Quarter in *; chess).
    apply (Within_more (budget x y + 3)); [|apply B].
    assert (D : Close x y \/ ~ Close x y) by (clear; unfold Close; lia).
    destruct D as [D | F]; [apply (Within_more (budget x y));
      [apply walk_ends; auto | clear; lia]|].
    assert (exists s, 1 <= Z.of_nat s /\ 2 * (Z.of_nat s + 1) < size x - 1 <= 4 + 2 * Z.of_nat s)
      as (s & S1 & S2 & S3).
    { exists (Z.to_nat (size x / 2 - 2)). clear - Q. red in Q. Z.div_mod_to_equations. lia. }
    destruct (park _ x y L S2) as (x' & y' & M & P & X & Y & KX & KY & BX & BY); [apply Q|].
    destruct M as [[-> ->] | M].
    - apply (Within_more (budget x y)); [|clear; lia].
      apply (walk s); [easy | easy | | clear - S3 FX; chess].
      destruct P as [E P]. split; [easy | clear - P; lia].
    - apply Within_step; [apply B|].
      apply (safe_move _ _ _ x' y' (inwards x) (inwards y)); [easy|..].
      + pose proof (inwards_cases x) as IX. pose proof (inwards_cases y) as IY.
        unfold Block, Close, Quarter, Fits in *. rewrite X, Y, KX, KY, BX, BY.
        split; [clear - IX; lia|]. split; [clear - IY; lia|].
        split; [clear - IX FX Q; lia|]. split; [clear - IY FY Q; lia|]. clear - IX IY F. lia.
      + destruct P as [_ P]. clear - P. chess.
      + intros i j R. eapply Within_more; [apply (walk s)|].
        * apply R.
        * unfold Quarter, step_black. fields. now rewrite X, Y, KX, KY.
        * now apply Parked_reply.
        * clear - S3 FX X KX. chess.
        * unfold budget, step_black. fields. rewrite X, Y, KX, KY. clear. lia.
  Qed.

  Theorem upper_bound x y : 3 <= size x <= size y -> Legal x y ->
    Within (4 * size x + 3 * size y + upper) x y.
  Proof.
    intros N L. destruct (Z.le_gt_cases (size x) 8) as [M | M].
    - eapply Within_more; [apply (narrow_bound w None shapes narrow); [easy|]|].
      + split; [|split; [|easy]]; clear - N; lia.
      + destruct constants as (_ & C & _). clear - C M. lia.
    - assert (H : forall x, 9 <= size x <= size y -> 2 * wk x < size x -> Legal x y ->
                            Within (4 * size x + 3 * size y + upper) x y).
      { clear x N L M. intros x N X L. destruct (Z.lt_ge_cases (2 * wk y) (size y)) as [Y | Y].
        - now apply from_quarter.
        - apply Within_flip, (from_quarter x (mirror y)); auto using Legal_flip.
          clear - N X Y. unfold Quarter. chess. }
      destruct (Z.lt_ge_cases (2 * wk x) (size x)) as [X | X].
      + apply H; [clear - N M; lia | easy..].
      + apply Within_mirror, (H (mirror x)); auto using Legal_mirror; clear - N M X; chess.
  Qed.
End Walk.
