(* Black's four games. (i, j) is his king's square, counted from the centre of the board or of a
   box. He waits by the centre until White's king is near. He then holds: he gives way only at a
   price, 8 for each line in the direction that he has gone furthest and 3 in the other. When he is
   [half] lines from an edge he keeps to the strip along it, at 3 for each line, and when he is as
   near to a second edge he keeps to the box in that corner.

   This file says which tables each step leads to, and why finitely many squares are enough. *)
From Coq Require Import ZifyBool.
From KRK Require Export Plane.

(* In the hold, the lesser distance v counts modulo [period] from [start] on, and the greater one
   counts only up to [excess] more than v. *)
Record defence := Defence {
  plane : scale; half : Z; start : Z; period : Z; excess : Z;
  box : Z -> Z -> table; strip : Z -> Z -> table; hold : Z -> Z -> table; wait : Z -> Z -> table }.

Definition no_entries : table := fun _ _ => None.
Definition transposed (T : table) : table := fun x y => T y x.
Definition reflected (files ranks : bool) (T : table) : table :=
  fun x y => T (if files then flip x else x) (if ranks then flip y else y).

(* A game's tables for i, j >= 0 serve the other quarters by reflection. *)
Definition signed (F : Z -> Z -> table) i j := reflected (i <? 0) (j <? 0) (F (Z.abs i) (Z.abs j)).

Definition only_if (b : bool) (t : target) := if b then [t] else [].

Definition price u v := 8 * Z.max u v + 3 * Z.min u v.

Section Games.
  Variable b : defence.
  Notation s := (plane b).

  Definition in_box u v := if (u <=? half b) && (v <=? half b) then box b u v else no_entries.
  Definition in_strip u v := if u <=? half b then strip b u (Z.min v 2) else no_entries.

  Definition row v := if v <? start b then v else start b + (v - start b) mod period b.
  Definition in_eighth u v := hold b (row v) (Z.min (u - v) (excess b)).
  Definition in_hold u v := if u <? v then transposed (in_eighth v u) else in_eighth u v.

  Definition far y := lead (its_code y) =? kings s.
  Definition by_centre i j := (Z.abs i <=? 1) && (Z.abs j <=? 1).

  (* The standing in the wait is the entry and 3 for each rank between the kings. *)
  Definition waiting i j : table := fun x y => if far y then wait b i j x y else None.
  Definition in_wait i j : table :=
    if by_centre i j then
      let H := signed in_hold i j in let cost := price (Z.abs i) (Z.abs j) in
      fun x y => if far y then wait b i j x y
                 else option_map (fun v => v - cost - 3 * lead (its_code y)) (H x y)
    else no_entries.

  (* An entry of 3 or less in the box needs no defence: mate takes a move. *)
  Definition above_mate (T : table) : table :=
    fun x y => match T x y with Some v => if 3 <? v then Some v else None | None => None end.

  Definition box_next u v d e := [(signed in_box (u + d) (v + e), 0)].

  (* Black does not know how far the edges are, so every step outwards must also be good for the
     game that starts if it is the last. *)
  Definition strip_next u v d e :=
    let gain := 3 * (v - Z.abs (v + e)) in
    (signed in_strip (u + d) (v + e), gain) ::
    only_if (v <? Z.abs (v + e)) (reflected false (v + e <? 0) (signed in_box (u + d) 0), gain).

  Definition hold_next u v d e :=
    let i := u + d in let j := v + e in let u' := Z.abs i in let v' := Z.abs j in
    let gain := price u v - price u' v' in
    let spare k := gain + 5 * Z.max 0 (Z.min k (excess b)) in
    let turned := reflected (i <? 0) (j <? 0) in
    (signed in_hold i j, gain) ::
    only_if (u <? u') (turned (in_strip 0 v'), spare (v' - u')) ++
    only_if (v <? v') (turned (transposed (in_strip 0 u')), spare (u' - v')) ++
    only_if ((u <? u') && (v <? v')) (turned (in_box 0 0), gain).

  Definition wait_next i j d e := [(in_wait (i + d) (j + e), 3 * e)].

  Definition for_all lo hi lo' hi' (f : Z -> Z -> bool) :=
    all (fun u => all (f u) (range lo' hi')) (range lo hi).

  Lemma for_all_at lo hi lo' hi' f u v :
    for_all lo hi lo' hi' f = true -> lo <= u <= hi -> lo' <= v <= hi' -> f u v = true.
  Proof.
    intros H U V. apply (all_range _ _ _ u) in H; [|easy]. now apply (all_range _ _ _ v) in H.
  Qed.

  Definition constants_ok :=
    plane_ok s && ((0 <=? half b) && (2 <=? start b) && (1 <=? period b) && (2 <=? excess b)).

  Definition games_ok :=
    let os := plane_outlooks s in
    constants_ok &&&
    for_all 0 (half b) 0 (half b)
            (fun u v => holds os (above_mate (in_box u v)) (box_next u v) 0) &&&
    for_all 0 (half b) 0 3 (fun u v => holds os (in_strip u v) (strip_next u v) 0) &&&
    for_all 0 (start b + period b) 0 (excess b + 2)
            (fun v k => holds os (in_eighth (v + k) v) (hold_next (v + k) v) 0) &&&
    for_all (-1) 1 (-1) 1 (fun i j => holds os (waiting i j) (wait_next i j) 3).

  Hypothesis checked : games_ok = true.

  Ltac parts := pose proof checked as K; unfold games_ok in K; cbv zeta in K;
    rewrite !and_iff in K; destruct K as ((((K & Box) & Strip) & Hold) & Wait).

  Lemma plane_checked : plane_ok s = true.
  Proof. parts. now apply andb_prop in K. Qed.

  Lemma constants : 0 <= half b /\ 2 <= start b /\ 1 <= period b /\ 2 <= excess b.
  Proof. parts. apply andb_prop in K as [_ K]. clear - K. lia. Qed.

  Lemma box_holds u v : 0 <= u <= half b -> 0 <= v <= half b ->
    Holds s (above_mate (in_box u v)) (box_next u v) 0.
  Proof.
    parts. intros U V. apply (holds_sound s plane_checked), (for_all_at _ _ _ _ _ u v Box U V).
  Qed.

  Lemma wait_holds i j : -1 <= i <= 1 -> -1 <= j <= 1 -> Holds s (waiting i j) (wait_next i j) 3.
  Proof.
    parts. intros I J. apply (holds_sound s plane_checked), (for_all_at _ _ _ _ _ i j Wait I J).
  Qed.

  Lemma in_strip_far u v : 2 <= v -> in_strip u v = in_strip u 2.
  Proof. intros V. unfold in_strip. now rewrite !Z.min_r. Qed.

  Lemma strip_holds u v : 0 <= u <= half b -> 0 <= v -> Holds s (in_strip u v) (strip_next u v) 0.
  Proof.
    parts. intros U V. pose proof (fun v => for_all_at _ _ _ _ _ u v Strip U) as H. cbv beta in H.
    pose proof (holds_sound s plane_checked) as S. clear - H S V.
    destruct (Z.le_gt_cases v 3); [now apply S, H|].
    rewrite in_strip_far, <- (in_strip_far u 3) by (clear H S; lia).
    apply (Holds_same s _ (strip_next u 3)); [now apply S, H | clear H S]. intros d e _ E.
    unfold strip_next, signed. rewrite (Z.abs_eq (v + e)), (Z.abs_eq (3 + e)) by lia.
    rewrite (in_strip_far _ (v + e)), (in_strip_far _ (3 + e)) by lia.
    replace (v + e <? 0) with (3 + e <? 0) by lia. replace (v <? v + e) with (3 <? 3 + e) by lia.
    now replace (v - (v + e)) with (3 - (3 + e)) by lia.
  Qed.

  Lemma row_period v : start b <= v -> row (v + period b) = row v.
  Proof.
    destruct constants as (_ & _ & P & _). clear checked. intros V. unfold row.
    replace (v + period b <? start b) with false by lia. replace (v <? start b) with false by lia.
    replace (v + period b - start b) with (v - start b + 1 * period b) by lia.
    rewrite Z.mod_add; lia.
  Qed.

  Lemma in_hold_period u v : start b <= u -> start b <= v ->
    in_hold (u + period b) (v + period b) = in_hold u v.
  Proof.
    intros U V. unfold in_hold, in_eighth. rewrite !row_period, !Z.add_add_simpl_r_r by easy.
    now replace (u + period b <? v + period b) with (u <? v) by (clear; lia).
  Qed.

  Lemma in_hold_eighth u v : v <= u -> in_hold u v = in_eighth u v.
  Proof. unfold in_hold. now intros ->%Z.ltb_ge. Qed.

  Lemma in_hold_excess u v : excess b <= u - v -> in_hold (u + 1) v = in_hold u v.
  Proof.
    destruct constants as (_ & _ & _ & D). clear checked. intros E. rewrite !in_hold_eighth by lia.
    unfold in_eighth. f_equal. lia.
  Qed.

  Lemma hold_next_period u v d e : start b < v <= u -> -1 <= d <= 1 -> -1 <= e <= 1 ->
    hold_next (u + period b) (v + period b) d e = hold_next u v d e.
  Proof.
    intros V D E. destruct constants as (_ & H & P & _). unfold hold_next, signed. cbv zeta.
    rewrite !(Z.add_shuffle0 _ (period b)), !Z.abs_eq by (clear checked; lia).
    rewrite in_hold_period by (clear checked; lia). clear checked. rewrite !Z.add_add_simpl_r_r.
    rewrite (in_strip_far _ (u + d)), (in_strip_far _ (v + e)) by lia.
    rewrite (in_strip_far _ (u + d + _)), (in_strip_far _ (v + e + _)) by lia.
    replace (u + d + period b <? 0) with (u + d <? 0) by lia.
    replace (v + e + period b <? 0) with (v + e <? 0) by lia.
    replace (u + period b <? _) with (u <? u + d) by lia.
    replace (v + period b <? _) with (v <? v + e) by lia.
    now replace (price (u + period b) _ - _) with (price u v - price (u + d) (v + e))
      by (unfold price; lia).
  Qed.

  Lemma hold_next_excess u v d e :
    0 <= v -> excess b + 2 <= u - v -> -1 <= d <= 1 -> -1 <= e <= 1 ->
    hold_next (u + 1) v d e = hold_next u v d e.
  Proof.
    intros V U D E. destruct constants as (_ & _ & _ & H). unfold hold_next, signed. cbv zeta.
    assert (A : 0 <= Z.abs (v + e) <= v + 1) by (clear - V E; lia).
    set (v' := Z.abs (v + e)) in *. clearbody v'.
    rewrite !(Z.add_shuffle0 u 1), !Z.abs_eq, in_hold_excess by (clear checked; lia). clear checked.
    rewrite (in_strip_far _ (u + d)), (in_strip_far _ (u + d + 1)) by lia.
    replace (u + d + 1 <? 0) with (u + d <? 0) by lia.
    replace (u + 1 <? _) with (u <? u + d) by lia.
    rewrite !(Z.min_r (_ - v')), !(Z.max_l 0 (Z.min (v' - _) _)) by lia.
    now replace (price (u + 1) v - _) with (price u v - price (u + d) v') by (unfold price; lia).
  Qed.

  Lemma hold_holds u v : 0 <= v <= u -> Holds s (in_hold u v) (hold_next u v) 0.
  Proof.
    parts. clear K Box Strip Wait. destruct constants as (_ & H & P & D).
    remember (Z.to_nat u) as n eqn:N. revert u v N. induction n as [n IH] using lt_wf_ind.
    intros u v -> V.
    destruct (Z.le_gt_cases v (start b + period b)) as [A | A];
      [destruct (Z.le_gt_cases (u - v) (excess b + 2)) as [B | B]|].
    - rewrite in_hold_eighth by easy. replace u with (v + (u - v)) by ring.
      apply (holds_sound s plane_checked),
        (for_all_at _ _ _ _ _ v (u - v) Hold); clear - V A B; lia.
    - replace u with (u - 1 + 1) by ring. rewrite in_hold_excess by (clear - B; lia).
      apply (Holds_same s _ (hold_next (u - 1) v)).
      + apply (IH (Z.to_nat (u - 1))); clear - V B D; lia.
      + intros d e. apply hold_next_excess; clear - V B; lia.
    - replace u with (u - period b + period b) by ring.
      replace v with (v - period b + period b) by ring.
      rewrite in_hold_period by (clear - A V; lia).
      apply (Holds_same s _ (hold_next (u - period b) (v - period b))).
      + apply (IH (Z.to_nat (u - period b))); clear - V A H P; lia.
      + intros d e. apply hold_next_period. clear - A V. lia.
  Qed.
End Games.
