(* White's two tables. All values are in thirds of a move. In the chase he drives Black to the top
   right corner, at a price of 8 for each file and 3 for each rank ahead of his king. In the turn he
   has chosen the right side, but not yet the top or the bottom. An entry is what he needs beyond
   that price. *)
From Coq Require Import ZifyBool.
From KRK Require Export Tables.

Record attack := Attack { files : scale; ranks : scale; chase : table; turn : table }.

(* Mate in at most k thirds of a move. *)
Definition Within k x y := exists t, Wins t x y /\ 3 * Z.of_nat t <= k.

Lemma Within_more k l x y : Within k x y -> k <= l -> Within l x y.
Proof. intros (t & W & K) H. exists t. split; [easy | lia]. Qed.

Lemma Within_step k x y : 3 <= k -> Forces (Within (k - 3)) x y -> Within k x y.
Proof.
  intros K F. exists (S (Z.to_nat (k / 3 - 1))). split; [|Z.div_mod_to_equations; lia].
  apply Wins_S, (Forces_weaken _ _ _ _ F). intros x' y' _ _ _ (t & W & T).
  apply (Wins_more t); [Z.div_mod_to_equations; lia | easy].
Qed.

Lemma Within_mirror k x y : Legal x y -> Within k (mirror x) y -> Within k x y.
Proof.
  intros L (t & W%Wins_mirror & K); [|now apply Legal_mirror]. rewrite mirror_twice in W.
  now exists t.
Qed.

Lemma Within_flip k x y : Legal x y -> Within k x (mirror y) -> Within k x y.
Proof.
  intros L (t & W%Wins_flip & K); [|now apply Legal_flip]. rewrite mirror_twice in W. now exists t.
Qed.

Definition at_most (entry : option Z) k := match entry with Some v => v <=? k | None => false end.
Definition at_least (entry : option Z) k := match entry with Some v => k <=? v | None => true end.

Lemma at_most_iff entry k : at_most entry k = true <-> exists v, entry = Some v /\ v <= k.
Proof.
  destruct entry as [v|]; cbn; [rewrite Z.leb_le|]; split; eauto; try easy; intros (? & [=] & ?).
  lia.
Qed.

(* The fewest lines that White's king can have ahead of him, and behind him. *)
Definition ahead t := Z.max 0 (lead (its_code t)) + above (its_code t).
Definition behind t := ahead (flip t).

Lemma ahead_le (s : scale) long a :
  shape_ok s long = true -> Fits a -> ahead (tag_of s a) <= size a - 1 - wk a.
Proof. intros S%limits F. unfold ahead, Fits in *. cbn. unfold clamp. lia. Qed.

Lemma behind_le (s : scale) long a :
  shape_ok s long = true -> Fits a -> behind (tag_of s a) <= wk a.
Proof.
  intros S F. unfold behind. rewrite <- (tag_mirror s long) by easy.
  pose proof (ahead_le s long (mirror a) S). clear S. chess.
Qed.

(* Only the samples of at most [widest] lines are tested, or all of them if it is [None]. *)
Definition admits widest n := match widest with Some w => n <=? w | None => true end.

Definition board_samples (s : shape) widest :=
  filter (fun a => admits widest (size a)) (samples s 0 (ends s + 1)).

Definition same_code c d :=
  (lead c =? lead d) &&& (below c =? below d) &&& (above c =? above d) &&&
  (from_king c =? from_king d) &&& (from_black c =? from_black d) &&&
  (from_first c =? from_first d) &&& (from_last c =? from_last d).

Definition distinct := fold_right (fun c seen => if any (same_code c) seen then seen
else c :: seen) [].

Lemma in_distinct c codes : In c codes -> In c (distinct codes).
Proof.
  induction codes as [|d codes IH]; [easy|]. cbn. fold (distinct codes).
  destruct (any _ _) eqn:A; intros [-> | I]; cbn; auto. apply any_iff in A as (e & I & E).
  unfold same_code in E. rewrite !and_iff, !Z.eqb_eq in E. replace c with e; [easy|].
  clear - E. destruct c, e. cbn in E. f_equal; lia.
Qed.

Definition board_marks (s : scale) widest :=
  map (mark_code (tag_code s) true) (distinct (map (code_of s) (board_samples s widest))).

Definition board_shape_ok s := shape_ok s (ends s + 1).

Lemma board_sample (s : scale) widest a :
  board_shape_ok s = true -> 3 <= size a -> admits widest (size a) = true -> Fits a ->
  exists b, In b (board_samples s widest) /\
            Offers (outlook_of (tag_of s) a) (outlook_of (tag_of s) b).
Proof.
  intros S N A F. pose proof (limits _ _ S) as H.
  destruct (sample_for (tag_code s) s 0 _ S) with (a := a) as (b & I & B & O & _);
    [unfold Gaps, Fits in *; clear S A; lia.. |].
  exists b. split; [|easy]. apply filter_In. split; [easy|].
  destruct widest; [|easy]. clear - A B. cbn in *. lia.
Qed.

Section Attack.
  Variables (w : attack) (widest : option Z).
  Notation tx := (tag_of (files w)).
  Notation ty := (tag_of (ranks w)).

  Definition on_samples test :=
    all_legal test (outlooks (files w) (board_samples (files w) widest))
                   (outlooks (ranks w) (board_samples (ranks w) None)).

  Definition on_cells (test : tag -> tag -> bool) :=
    let ys := board_marks (ranks w) None in
    all (fun x => all (fun y => if legalb x y then test (label x) (label y) else true) ys)
        (board_marks (files w) widest).

  Definition shapes_ok := board_shape_ok (files w) && board_shape_ok (ranks w).
  Hypothesis shapes : shapes_ok = true.

  Lemma files_ok : board_shape_ok (files w) = true.
  Proof. now apply andb_prop in shapes. Qed.

  Lemma ranks_ok : board_shape_ok (ranks w) = true.
  Proof. now apply andb_prop in shapes. Qed.

  Definition Covered x y :=
    3 <= size x /\ 3 <= size y /\ admits widest (size x) = true /\ Legal x y.

  Lemma Covered_mirror x y : Covered x y -> Covered (mirror x) y.
  Proof. intros (? & ? & ? & ?%Legal_mirror). easy. Qed.

  Lemma Covered_flip x y : Covered x y -> Covered x (mirror y).
  Proof. intros (? & ? & ? & ?%Legal_flip). easy. Qed.

  Lemma has_samples x y : Covered x y ->
    exists a b, In a (board_samples (files w) widest) /\ In b (board_samples (ranks w) None) /\
                Offers (outlook_of tx x) (outlook_of tx a) /\
                Offers (outlook_of ty y) (outlook_of ty b).
  Proof.
    intros (X & Y & A & [FX FY]%Legal_fits).
    destruct (board_sample _ widest x files_ok) as (a & ? & ?); [easy.. |].
    destruct (board_sample _ None y ranks_ok) as (b & ? & ?); [easy.. |]. eauto 6.
  Qed.

  Lemma on_cells_at test x y : on_cells test = true -> Covered x y -> test (tx x) (ty y) = true.
  Proof.
    intros T C. destruct (has_samples x y C) as (a & b & IA & IB & OA & OB).
    assert (M : forall (s : scale) widest x a, board_shape_ok s = true -> Fits x ->
              In a (board_samples s widest) ->
              Offers (outlook_of (tag_of s) x) (outlook_of (tag_of s) a) ->
              In (mark_of (tag_of s) x) (board_marks s widest)).
    { clear. intros s widest x a S F I O%Offers_here. rewrite !here_eq in O.
      apply (f_equal (fun m => its_code (label m))) in O. change (code_of s x = code_of s a) in O.
      unfold tag_of. rewrite (mark_by_code _ _ _ S).
      replace (_ && _ && _) with true by (clear - F; unfold within, Fits in *; lia).
      apply in_map, in_distinct. rewrite O. now apply in_map. }
    destruct C as (_ & _ & _ & L). destruct (Legal_fits x y L) as [FX FY].
    unfold on_cells in T. rewrite all_iff in T. specialize (T _ (M _ _ _ _ files_ok FX IA OA)).
    rewrite all_iff in T. specialize (T _ (M _ _ _ _ ranks_ok FY IB OB)).
    now rewrite (proj2 (legalb_iff tx ty x y) L) in T.
  Qed.

  (* White gains a move in table T, unless the entry is [excused]. [rank_gain] is what a step of
     his king by -1, 0 or 1 ranks takes off the price. *)
  Definition gains (T : table) (rank_gain : Z -> Z) (excused : tag -> tag -> Z -> bool) :=
    on_samples (fun ox oy =>
      let x := label (here ox) in let y := label (here oy) in
      match T x y with
      | Some v => excused x y v |||
                  gets (fun k l => let level := v + (8 * k + rank_gain l - 3) in
                                   fun _ _ x' y' => at_most (T x' y') level) ox oy
      | None => true
      end).

  Lemma gains_sound T rank_gain excused (price : axis -> Z) :
    gains T rank_gain excused = true ->
    (forall y y', Moved y y' -> price y' + rank_gain (wk y' - wk y) <= price y) ->
    let bound x y v := 8 * (size x - 1 - wk x) + price y + v in
    (forall x y v, Covered x y -> T (tx x) (ty y) = Some v ->
       3 <= bound x y v /\ (excused (tx x) (ty y) v = true -> Within (bound x y v) x y)) ->
    forall x y v, Covered x y -> T (tx x) (ty y) = Some v -> Within (bound x y v) x y.
  Proof.
    intros G P bound B x y v. remember (Z.to_nat (bound x y v)) as n eqn:N. revert x y v N.
    induction n as [n IH] using lt_wf_ind. intros x y v -> C E.
    destruct (B x y v C E) as [B3 BE]. destruct (has_samples x y C) as (a & b & IA & IB & OA & OB).
    pose proof (Offers_here _ _ OA) as HA. pose proof (Offers_here _ _ OB) as HB.
    rewrite here_eq in HA, HB. destruct C as (X & Y & A & L).
    apply (all_legal_at tx ty _ _ _ (outlook_of tx a) (outlook_of ty b) x y) in G;
      [|now apply in_map | now apply in_map | easy..].
    cbv beta zeta in G. rewrite <- HA, <- HB in G. cbn [label mark_of] in G. rewrite E in G.
    apply or_iff in G as [G | G]; [auto|].
    apply (gets_more _ _ _ _ _ OA OB), gets_iff in G; [|easy].
    apply Within_step; [easy|]. apply (Forces_weaken _ _ _ _ G). clear G BE HA HB OA OB IA IB.
    intros x' y' L' (SX & _) MY (v' & E' & V)%at_most_iff. specialize (P _ _ MY).
    destruct MY as (SY & _).
    assert (D : bound x' y' v' <= bound x y v - 3) by (unfold bound; clear - P V SX; lia).
    apply (Within_more (bound x' y' v')); [|easy].
    apply (IH (Z.to_nat (bound x' y' v'))); [clear - D B3; lia | easy | | easy].
    unfold Covered. now rewrite SX, SY.
  Qed.

  (* ---- The chase ---- *)

  (* No entry promises less than a move, and from every position some corner is cheap enough. *)
  Definition chase_cell_ok narrow x y :=
    let cheap x y := at_most (chase w x y) (narrow + 8 * (behind x + 1) + 3 * (behind y + 1)) in
    at_least (chase w x y) (3 - 8 * ahead x - 3 * ahead y) &&&
    (cheap x y ||| cheap x (flip y) ||| cheap (flip x) y ||| cheap (flip x) (flip y)).

  Definition chase_ok narrow :=
    on_cells (chase_cell_ok narrow) &&& gains (chase w) (fun l => 3 * l) (fun _ _ _ => false).

  Variable narrow : Z.
  Hypothesis chase_checked : chase_ok narrow = true.

  Lemma chase_bound x y v : Covered x y -> chase w (tx x) (ty y) = Some v ->
    Within (8 * (size x - 1 - wk x) + 3 * (size y - 1 - wk y) + v) x y.
  Proof.
    apply and_iff in chase_checked as [K G]. revert x y v.
    apply (gains_sound _ _ _ (fun y => 3 * (size y - 1 - wk y)) G); [clear; intros; chess|].
    intros x y v C E. split; [|easy]. apply (on_cells_at _ x y) in K; [|easy].
    apply and_iff in K as [K _]. rewrite E in K. apply Z.leb_le in K.
    destruct C as (_ & _ & _ & [FX FY]%Legal_fits).
    apply (ahead_le _ _ _ files_ok) in FX. apply (ahead_le _ _ _ ranks_ok) in FY.
    clear - K FX FY. lia.
  Qed.

  Theorem narrow_bound x y : Covered x y -> Within (8 * size x + 3 * size y + narrow) x y.
  Proof.
    assert (H : forall x y, Covered x y ->
              at_most (chase w (tx x) (ty y))
                      (narrow + 8 * (behind (tx x) + 1) + 3 * (behind (ty y) + 1)) = true ->
              Within (8 * size x + 3 * size y + narrow) x y).
    { clear x y. intros x y C (v & E & V)%at_most_iff.
      apply (Within_more _ _ _ _ (chase_bound x y v C E)).
      destruct C as (_ & _ & _ & [FX FY]%Legal_fits).
      apply (behind_le _ _ _ files_ok) in FX. apply (behind_le _ _ _ ranks_ok) in FY.
      clear - V FX FY. lia. }
    intros C. assert (L : Legal x y) by apply C. apply and_iff in chase_checked as [K _].
    apply (on_cells_at _ x y) in K; [|easy]. apply and_iff in K as [_ K].
    rewrite <- (tag_mirror _ _ x files_ok), <- (tag_mirror _ _ y ranks_ok), !or_iff in K.
    destruct K as [[[K | K] | K] | K]; apply H in K; auto using Covered_mirror, Covered_flip.
    - now apply Within_flip.
    - now apply Within_mirror.
    - apply Within_mirror, Within_flip; auto using Legal_mirror.
  Qed.

  (* ---- The turn ---- *)

  (* Any step up or down may be a step away from the corner that White will take. *)
  Definition turn_ok :=
    on_cells (fun x y =>
                at_least (turn w x y) (3 - 8 * ahead x - 3 * Z.max (ahead y) (behind y))) &&&
    gains (turn w) (fun l => - 3 * Z.abs l)
          (fun x y v => at_most (chase w x y) v ||| at_most (chase w x (flip y)) v).

  Hypothesis turn_checked : turn_ok = true.

  Theorem turn_bound x y v : Covered x y -> turn w (tx x) (ty y) = Some v ->
    Within (8 * (size x - 1 - wk x) + 3 * Z.max (wk y) (size y - 1 - wk y) + v) x y.
  Proof.
    apply and_iff in turn_checked as [K G]. revert x y v.
    apply (gains_sound _ _ _ (fun y => 3 * Z.max (wk y) (size y - 1 - wk y)) G);
      [clear; intros; chess|].
    intros x y v C E. split.
    - apply (on_cells_at _ x y) in K; [|easy]. cbv beta in K. rewrite E in K. apply Z.leb_le in K.
      destruct C as (_ & _ & _ & [FX FY]%Legal_fits). pose proof (behind_le _ _ _ ranks_ok FY) as B.
      apply (ahead_le _ _ _ files_ok) in FX. apply (ahead_le _ _ _ ranks_ok) in FY.
      clear - K FX FY B. lia.
    - rewrite <- (tag_mirror _ _ y ranks_ok).
      intros [(u & U & V)%at_most_iff | (u & U & V)%at_most_iff]%or_iff;
        apply chase_bound in U; auto using Covered_flip; [|apply Within_flip in U; [|apply C]];
        apply (Within_more _ _ _ _ U); clear - V; chess.
  Qed.
End Attack.
