(* The lower bound. Each of Black's games, from the last to the first, is shown to last as long on
   a real board as its table says. *)
From Coq Require Import ZifyBool.
From KRK Require Export Games.

(* Black is on line i, counted from a centre that has [radius] lines of the board on either side. *)
Definition Room radius i a := radius <= bk a - i < size a - radius.

Lemma Room_mirror radius i a : Room radius i a -> Room radius (- i) (mirror a).
Proof. unfold Room. chess. Qed.

Ltac room := unfold Room, Inside, Moved in *; lia.

(* On a narrow board Black just stays in a corner's block until White's king comes. *)
Lemma corner t : forall x y, Legal x y -> 2 <= size x -> bk x <= 1 -> size y - 2 <= bk y ->
  Wins t x y -> size y - 3 - wk y <= Z.of_nat t.
Proof.
  induction t as [|t IH]; [easy|]. intros x y L N X Y (x' & y' & M & T & _ & W)%Wins_S.
  destruct (Z.le_gt_cases (size y - 3 - wk y) 1) as [F | F]; [clear - F; lia|].
  destruct (Legal_fits x y L) as [(_ & _ & FX) (FK & _ & FY)].
  pose proof (Move_kings _ _ _ _ M) as ((SX & _) & (SY & K & _) & BX & BY).
  apply Move_iff in M as [P _]; [clear L | easy].
  destruct (block_reply x' y' (1 - 2 * bk x) (2 * (size y - bk y) - 3) P) as (i & j & I & J & R);
    [clear IH W T P; unfold Block; lia | easy |].
  pose proof (fun N X Y => IH _ _ (proj2 R) N X Y (W i j R)) as H. clear IH W T P R. chess.
Qed.

Section Defence.
  Variable b : defence.
  Hypothesis checked : games_ok b = true.
  Notation s := (plane b).
  Notation tg := (tag_of s).
  Notation G := (half b).

  (* If White wins in t moves, then 3t is at least the entry of T and the bonus. *)
  Definition Lasts t (T : table) bonus x y :=
    forall v, Legal x y -> T (tg x) (tg y) = Some v -> Wins t x y -> v + bonus <= 3 * Z.of_nat t.

  Definition turn (turned : bool) a := if turned then mirror a else a.

  Lemma Lasts_reflected t T bonus p q x y :
    Lasts t T bonus (turn p x) (turn q y) -> Lasts t (reflected p q T) bonus x y.
  Proof.
    intros H v L E W. unfold reflected in E.
    rewrite <- !(plane_mirror s (plane_checked b checked)) in E.
    apply H; destruct p, q; cbn [turn]; auto using Legal_mirror, Legal_flip, Wins_mirror, Wins_flip.
  Qed.

  Lemma Lasts_transposed t T bonus x y : Lasts t T bonus y x -> Lasts t (transposed T) bonus x y.
  Proof. intros H v L E W. auto using Legal_swap, Wins_swap. Qed.

  Lemma Room_turn radius i a : Room radius i a -> Room radius (Z.abs i) (turn (i <? 0) a).
  Proof. unfold Room. destruct (Z.ltb_spec i 0); cbn [turn]; clear checked; chess. Qed.

  Lemma Room_any_turn radius p a : Room radius 0 a -> Room radius 0 (turn p a).
  Proof. destruct p; [apply Room_mirror | easy]. Qed.

  (* Black has reached a target, and its game lasts. *)
  Lemma arrive t level targets T gain bonus total x y :
    Reaches s level targets x y -> In (T, gain) targets -> Lasts t T bonus x y ->
    Legal x y /\ Wins t x y -> total <= level - gain + bonus + 3 -> total <= 3 * Z.of_nat (S t).
  Proof.
    intros R I H [L W]. destruct (R _ _ I) as (v & E & V). specialize (H v L E W). clear - H V. lia.
  Qed.

  Lemma in_box_limits u v x y w : in_box b u v x y = Some w -> u <= G /\ v <= G.
  Proof. unfold in_box. destruct (Z.leb_spec u G), (Z.leb_spec v G); easy. Qed.

  Lemma in_strip_limit u v x y w : in_strip b u v x y = Some w -> u <= G.
  Proof. unfold in_strip. destruct (Z.leb_spec u G); easy. Qed.

  Lemma box_lasts t : forall u v x y, 0 <= u -> 0 <= v -> Room G u x -> Room G v y ->
    Lasts t (in_box b u v) 0 x y.
  Proof.
    induction t as [|t IH]; [easy|]. intros u v x y U V RX RY w L E W.
    destruct (Z.ltb_spec 3 w) as [M%Z.ltb_lt | M]; [|clear - M; lia].
    destruct (in_box_limits _ _ _ _ _ E) as [UG VG].
    apply (box_holds b checked u v (conj U UG) (conj V VG) t x y w _ _ L);
      [unfold above_mate; now rewrite E, M | easy |].
    intros x' y' MX MY R I. clear L E W M.
    destruct (R _ _ (or_introl eq_refl)) as (w' & [BX BY]%in_box_limits & _).
    eapply (arrive t _ _ _ _ 0 _ _ _ R); [now left | | | clear; lia].
    - apply Lasts_reflected, IH; try apply Z.abs_nonneg; apply Room_turn; clear - RX RY MX MY; room.
    - apply I; clear - RX RY MX MY BX BY; room.
  Qed.

  (* The strip ends k ranks from its centre. *)
  Lemma strip_lasts k t : forall u v x y, 0 <= u -> 0 <= v < k -> Room G u x -> Room (k + G) v y ->
    Lasts t (in_strip b u v) (3 * (k - v)) x y.
  Proof.
    destruct (constants b checked) as (G0 & _).
    induction t as [|t IH]; [easy|]. intros u v x y U V RX RY w L E W.
    apply (strip_holds b checked u v (conj U (in_strip_limit _ _ _ _ _ E))
      (proj1 V) t x y w _ _ L E W).
    intros x' y' MX MY R I. clear L E W.
    destruct (R _ _ (or_introl eq_refl)) as (w' & BX%in_strip_limit & _).
    assert (LW : Legal x' y' /\ Wins t x' y') by (apply I; clear - RX RY MX MY BX V G0; room).
    assert (RX' : Room G (u + (bk x' - bk x)) x') by (clear - RX MX; room).
    set (j := v + (bk y' - bk y)) in *. destruct (Z.lt_ge_cases (Z.abs j) k) as [J | J].
    - eapply (arrive t _ _ _ _ (3 * (k - Z.abs j)) _ _ _ R); [now left | | easy | clear; lia].
      apply Lasts_reflected, IH; try apply Room_turn; try easy; clear - J RY MY; room.
    - eapply (arrive t _ _ _ _ 0 _ _ _ R); [right | | easy |].
      + fold j. replace (v <? Z.abs j) with true by (clear - J V; lia). now left.
      + apply Lasts_reflected, Lasts_reflected, box_lasts; [apply Z.abs_nonneg | easy | |].
        * now apply Room_turn.
        * apply Room_any_turn, Room_any_turn. clear - RY MY V. room.
      + clear - J. lia.
  Qed.

  (* The hold ends p files or q ranks from the centre. *)
  Definition hold_bonus p q u v := Z.min (8 * p + 3 * q) (3 * p + 8 * q) - price u v.

  Definition Hold_lasts t (Square : Z -> Z -> Prop) := forall p q u v x y,
    Square u v -> 0 <= u < p -> 0 <= v < q -> Room (p + G) u x -> Room (q + G) v y ->
    Lasts t (in_hold b u v) (hold_bonus p q u v) x y.

  Lemma hold_step t : Hold_lasts t (fun _ _ => True) -> Hold_lasts (S t) (fun u v => v <= u).
  Proof.
    destruct (constants b checked) as (G0 & _). intros IH p q u v x y O U V RX RY w L E W.
    apply (hold_holds b checked u v (conj (proj1 V) O) t x y w _ _ L E W).
    intros x' y' MX MY R I. clear L E W O.
    assert (LW : Legal x' y' /\ Wins t x' y') by (apply I; clear - RX RY MX MY U V G0; room).
    unfold hold_next in R. cbv zeta in R. clear I.
    set (i := u + (bk x' - bk x)) in *. set (j := v + (bk y' - bk y)) in *.
    assert (RX' : Room (p + G) i x') by (clear - RX MX; room). apply Room_turn in RX'.
    assert (RY' : Room (q + G) j y') by (clear - RY MY; room). apply Room_turn in RY'.
    assert (U' : 0 <= Z.abs i <= p) by (clear - U MX; room).
    assert (V' : 0 <= Z.abs j <= q) by (clear - V MY; room).
    clearbody i j. clear RX RY MX MY. unfold signed in R.
    set (u' := Z.abs i) in *. set (v' := Z.abs j) in *. clearbody u' v'.
    assert (A := fun T gain bonus I H =>
                   arrive t _ _ _ gain bonus (w + hold_bonus p q u v) _ _ R I
                          (Lasts_reflected t T _ (i <? 0) (j <? 0) _ _ H) LW).
    clear R LW. set (a := turn _ x') in *. set (c := turn _ y') in *. clearbody a c.
    destruct (Z.eq_dec u' p) as [-> | NU], (Z.eq_dec v' q) as [-> | NV];
      try replace (u <? p) with true in A by (clear - U; lia);
      try replace (v <? q) with true in A by (clear - V; lia); cbn [andb only_if] in A.
    - eapply (A (in_box b 0 0) _ 0);
        [do 3 right; now left | | clear; unfold hold_bonus, price; lia].
      apply box_lasts; clear - RX' RY' U V; room.
    - eapply (A (in_strip b 0 v') _ (3 * (q - v'))); [right; now left | |].
      + apply strip_lasts; clear - RX' RY' U V' NV; room.
      + clear. unfold hold_bonus. generalize (price u v). unfold price. lia.
    - eapply (A (transposed (in_strip b 0 u')) _ (3 * (p - u'))).
      + right. apply in_or_app. right. now left.
      + apply Lasts_transposed, strip_lasts; clear - RX' RY' U' V NU; room.
      + clear. unfold hold_bonus. generalize (price u v). unfold price. lia.
    - eapply (A (in_hold b u' v') _ (hold_bonus p q u' v')); [now left | |].
      + apply IH; try easy; clear - U' V' NU NV; lia.
      + clear. unfold hold_bonus. lia.
  Qed.

  Lemma hold_lasts t : Hold_lasts t (fun _ _ => True).
  Proof.
    induction t as [|t IH%hold_step]; [easy|]. intros p q u v x y _ U V RX RY.
    destruct (Z.ltb_spec u v) as [O | O]; [|now apply IH].
    unfold in_hold. rewrite (proj2 (Z.ltb_lt u v) O), <- in_hold_eighth by now apply Z.lt_le_incl.
    replace (hold_bonus p q u v) with (hold_bonus q p v u)
      by (clear; unfold hold_bonus, price; lia).
    apply Lasts_transposed, IH; auto using Z.lt_le_incl.
  Qed.

  Lemma in_wait_limits i j x y w : in_wait b i j x y = Some w -> -1 <= i <= 1 /\ -1 <= j <= 1.
  Proof.
    unfold in_wait. destruct (by_centre i j) eqn:C; [|easy]. clear - C. unfold by_centre in C. lia.
  Qed.

  Lemma wait_lasts p q t : 1 < p <= q -> forall i j x y, Room (p + G) i x -> Room (q + G) j y ->
    Lasts t (in_wait b i j) (8 * p + 3 * q + 3 * (bk y - wk y)) x y.
  Proof.
    destruct (constants b checked) as (G0 & _).
    intros P. induction t as [|t IH]; [easy|]. intros i j x y RX RY w L E W.
    destruct (in_wait_limits _ _ _ _ _ E) as [I J]. unfold in_wait in E.
    destruct (by_centre i j); [|easy]. cbv zeta in E. destruct (far b (tg y)) eqn:F.
    - apply (wait_holds b checked i j I J t x y w _ _ L); [unfold waiting; now rewrite F | easy |].
      intros x' y' MX MY R K. clear L E W F.
      eapply (arrive t _ _ _ _ (8 * p + 3 * q + 3 * (bk y' - wk y')) _ _ _ R);
        [now left | apply IH | apply K |]; clear - RX RY MX MY I J P G0; room.
    - destruct (signed _ i j _ _) as [h|] eqn:H; [|easy].
      assert (B : Lasts (S t) (signed (in_hold b) i j) (hold_bonus p q (Z.abs i) (Z.abs j)) x y).
      { apply Lasts_reflected, hold_lasts; auto using Room_turn; clear - I J P; lia. }
      specialize (B h L H W). apply Z.eqb_neq in F.
      assert (D : bk y - wk y <= lead (its_code (tg y))).
      { destruct (plane_facts s (plane_checked b checked)) as ((_ & _ & R & K & _)%limits & _).
        change (lead _) with (clamp (kings s) (bk y - wk y)) in *.
        clear - F R K. unfold clamp in *. lia. }
      set (l := lead _) in *. clearbody l. cbn [option_map] in E.
      assert (w = h - price (Z.abs i) (Z.abs j) - 3 * l) as -> by congruence.
      clear - B D P. unfold hold_bonus in B. generalize dependent (price (Z.abs i) (Z.abs j)). lia.
  Qed.

  (* White's king starts in a corner, and his rook diagonally next to Black. *)
  Definition opening lines lead := Axis lines 0 (lead - 1) lead.

  Definition start_ok lower :=
    (lower + 4 * (2 * G + 4) <=? -9) && (reach s <=? G + 1) && (G + 2 <=? kings s) &&&
    for_all (G + 2) (kings s) (G + 2) (kings s) (fun i j =>
      match in_wait b 0 0 (tg (opening 0 i)) (tg (opening 0 j)) with
      | Some v => lower + 11 * (G + 1) <=? v
      | None => false
      end).

  Theorem lower_bound lower m n : start_ok lower = true -> 3 <= m <= n ->
    exists x y, size x = m /\ size y = n /\ Legal x y /\
                forall t, Wins t x y -> 4 * m + 3 * n + lower <= 3 * Z.of_nat t.
  Proof.
    intros [C S]%and_iff N. rewrite !andb_true_iff, !Z.leb_le in C. destruct C as [[C R] K].
    destruct (constants b checked) as (G0 & _). destruct (Z.le_gt_cases m (2 * G + 4)) as [M | M].
    - exists (Axis m 0 1 0), (Axis n 0 0 (n - 1)).
      assert (L : Legal (Axis m 0 1 0) (Axis n 0 0 (n - 1)))
        by (clear - N; rules; repeat split; lia).
      do 3 (split; [easy|]). intros t W%corner; fields; [|easy|..]; clear S L checked; lia.
    - assert (exists p q, m - 2 <= 2 * (p + G) < m /\ n - 2 <= 2 * (q + G) < n) as (p & q & P & Q).
      { exists ((m - 1) / 2 - G), ((n - 1) / 2 - G). clear. Z.div_mod_to_equations. lia. }
      assert (PQ : 1 < p <= q) by (clear - P Q M N; lia).
      set (x := opening m (p + G)). set (y := opening n (n - 1 - q - G)). exists x, y.
      assert (L : Legal x y)
        by (clear - P Q PQ G0; subst x y; unfold opening; rules; repeat split; lia).
      do 3 (split; [easy|]). intros t W.
      apply (for_all_at _ _ _ _ _ (Z.min (p + G) (kings s)) (Z.min (n - 1 - q - G) (kings s))) in S;
        [|clear - PQ Q K; lia..].
      assert (T : forall lines l, G + 2 <= l ->
        tg (opening 0 (Z.min l (kings s))) = tg (opening lines l)).
      { intros lines l H. apply (plane_tag s (plane_checked b checked)); apply clamp_eq;
          clear - H R K; cbn [opening wk wr bk]; lia. }
      cbv beta in S. rewrite (T m (p + G)), (T n (n - 1 - q - G)) in S by (clear - PQ Q; lia).
      fold x y in S.
      destruct (in_wait b 0 0 (tg x) (tg y)) as [v|] eqn:E; [|easy]. apply Z.leb_le in S.
      pose proof (fun X Y => wait_lasts p q t PQ 0 0 x y X Y v L E W) as H.
      unfold Room in H. cbn [x y opening size wk bk] in H. clear - H S P Q. lia.
  Qed.
End Defence.
