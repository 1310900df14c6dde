(* Black's tables know nothing of the edges, so they are tested on a plane: a board whose ends are
   out of reach. White can do there all that he can on a real board. Each table belongs to a
   square for Black's king, and each step of his leads to other tables, the step's targets. An
   entry is Black's standing in thirds of a move, and a move of White's may lower it by 3. *)
From Coq Require Import ZifyBool.
From KRK Require Export Tables.

(* A table, and what is added to its entries. *)
Definition target := (table * Z)%type.

Definition reaches level (targets : list target) x y :=
  all (fun '(T, gain) => match T x y with Some v => level <=? v + gain | None => false end) targets.

Definition pad g a := Axis (size a + 2 * g) (wk a + g) (wr a + g) (bk a + g).

Lemma Check_pad g x y : Check (pad g x) (pad g y) <-> Check x y.
Proof. rewrite !Check_iff. unfold pad. split; (intros [C | C]; [left | right]); chess. Qed.

Lemma Placed_pad g x y : 0 <= g -> Placed x y -> Placed (pad g x) (pad g y).
Proof. intros G (? & ? & ? & ? & ? & ?). unfold pad. rules. repeat split; lia. Qed.

Lemma Legal_pad g x y : 0 <= g -> Legal x y -> Legal (pad g x) (pad g y).
Proof. intros G [P C]. split; [now apply Placed_pad | now rewrite Check_pad]. Qed.

Lemma Move_pad g x y x' y' :
  0 <= g -> Legal x y -> Move x y x' y' -> Move (pad g x) (pad g y) (pad g x') (pad g y').
Proof.
  intros G L. rewrite !Move_iff by auto using Legal_pad. intros [P M].
  split; [now apply Placed_pad | clear L P]. unfold Slide, pad in *.
  destruct M as [(k & l & S & -> & ->) | [(r & S & -> & ->) | (r & S & -> & ->)]].
  - left. exists k, l. split; [easy | clear S; split; same_axis].
  - right; left. exists (r + g). split; [chess | easy].
  - right; right. exists (r + g). split; [chess | easy].
Qed.

Lemma pad_step g a d : step_black (pad g a) d = pad g (step_black a d).
Proof. unfold pad. same_axis. Qed.

Definition Inside a := 0 <= bk a < size a.

(* Black's replies on the plane are real ones, unless they leave the real board. *)
Lemma Forces_pad g (P Q : axis -> axis -> Prop) x y : 0 <= g -> Legal x y -> Forces P x y ->
  (forall x' y', Moved x x' -> Moved y y' -> (Inside x' -> Inside y' -> Legal x' y' /\ P x' y') ->
                 Q (pad g x') (pad g y')) ->
  Forces Q (pad g x) (pad g y).
Proof.
  intros G L (x' & y' & M & T & C & W) H. exists (pad g x'), (pad g y').
  split; [now apply Move_pad|]. split; [clear - T; contradict T; unfold pad in T; chess | split].
  - destruct C as [C | (d & e & S & R)]; [left; now apply Check_pad | right].
    exists d, e. split; [easy|]. rewrite !pad_step. now apply Legal_pad.
  - intros d e [S R]. rewrite !pad_step in *. pose proof (Move_kings _ _ _ _ M) as K.
    apply H; [clear - S K; chess.. |]. intros X Y.
    assert (Legal (step_black x' d) (step_black y' e)); [|split; [easy | now apply W]].
    apply Move_iff in M as [(PK & PR & _) _]; [|easy]. destruct R as [(_ & _ & _ & A & B & N) R].
    split; [|now rewrite <- (Check_pad g)]. do 3 (split; [easy|]).
    clear - A B N. unfold pad in *. rules. repeat split; lia.
Qed.

Section Plane.
  Variable s : scale.
  Notation tg := (tag_of s).

  Definition margin := reach s + 2.
  Definition plane_ok := shape_ok s margin && roomy s margin && (ends s =? 0) && (edge s =? 0).
  Definition plane_outlooks := outlooks s (samples s margin margin).

  (* After every move of White's, Black takes the rook, is stalemated, or has a step that reaches
     all its targets. A step of White's king up lowers the standing by [approach]. *)
  Definition holds os (T : table) (next : Z -> Z -> list target) approach :=
    let targets := tabulate (fun d => tabulate (next d)) in
    all_legal (fun ox oy =>
      match T (label (here ox)) (label (here oy)) with
      | Some v => negb (gets (fun _ l => let level := v + (approach * l - 3) in
                                fun d e x y => negb (reaches level (pick (pick targets d) e) x y))
                             ox oy)
      | None => true
      end) os os.

  Hypothesis ok : plane_ok = true.

  Lemma plane_facts : shape_ok s margin = true /\ roomy s margin = true /\ ends s = 0 /\ edge s = 0.
  Proof. unfold plane_ok in ok. rewrite !andb_true_iff, !Z.eqb_eq in ok. tauto. Qed.

  Lemma plane_tag a b :
    clamp (kings s) (bk a - wk a) = clamp (kings s) (bk b - wk b) ->
    clamp (reach s) (wr a - wk a) = clamp (reach s) (wr b - wk b) ->
    clamp (reach s) (wr a - bk a) = clamp (reach s) (wr b - bk b) -> tg a = tg b.
  Proof.
    unfold tag_of, label_in, code_of. destruct plane_facts as (_ & _ & -> & ->). intros -> -> ->.
    assert (Z0 : forall d, clamp 0 d = 0) by (clear; unfold clamp; lia). now rewrite !Z0.
  Qed.

  Lemma tag_pad g a : tg (pad g a) = tg a.
  Proof. apply plane_tag; f_equal; cbn; clear; lia. Qed.

  Lemma plane_mirror a : tg (mirror a) = flip (tg a).
  Proof. apply (tag_mirror s margin), plane_facts. Qed.

  Lemma plane_sample a : Fits a ->
    exists o, In o plane_outlooks /\ Offers o (outlook_of tg (pad margin a)).
  Proof.
    intros F. destruct plane_facts as (S & R & _). pose proof (limits _ _ S) as (_ & _ & H & _).
    destruct (sample_for (tag_code s) s margin margin S) with (a := pad margin a)
      as (b & I & _ & _ & O); [clear - F H; unfold Gaps, pad, margin; chess.. |].
    exists (outlook_of tg b). split; [now apply in_map | now apply O].
  Qed.

  Definition Reaches level (targets : list target) x y :=
    forall T gain, In (T, gain) targets -> exists v, T (tg x) (tg y) = Some v /\ level <= v + gain.

  (* What [holds] means on a real board: to show a <= b, one may assume that Black has made such a
     step, and that White wins one move sooner after it. *)
  Definition Holds (T : table) (next : Z -> Z -> list target) approach :=
    forall t x y v a b, Legal x y -> T (tg x) (tg y) = Some v -> Wins (S t) x y ->
      (forall x' y', Moved x x' -> Moved y y' ->
         Reaches (v - 3 + approach * (wk y' - wk y)) (next (bk x' - bk x) (bk y' - bk y)) x' y' ->
         (Inside x' -> Inside y' -> Legal x' y' /\ Wins t x' y') -> a <= b) ->
      a <= b.

  Theorem holds_sound T next approach :
    holds plane_outlooks T next approach = true -> Holds T next approach.
  Proof.
    intros H t x y v a b L E W%Wins_S K. destruct (Z.le_gt_cases a b) as [| N]; [easy | exfalso].
    assert (G : 0 <= margin)
      by (destruct plane_facts as ((_ & _ & R & _)%limits & _); clear - R; unfold margin; lia).
    destruct (Legal_fits x y L) as [(ox & IX & OX)%plane_sample (oy & IY & OY)%plane_sample].
    pose proof (Offers_here _ _ OX) as HX. pose proof (Offers_here _ _ OY) as HY.
    rewrite here_eq in HX, HY. pose proof (Legal_pad margin x y G L) as LP.
    apply (all_legal_at tg tg _ _ _ ox oy (pad margin x) (pad margin y)) in H; [|easy..].
    cbv beta in H. rewrite HX, HY in H. cbn [label mark_of] in H. rewrite !tag_pad, E in H.
    apply negb_true_iff, not_true_iff_false in H.
    apply H, (gets_more _ _ _ _ _ OX OY), gets_iff; [easy|].
    apply (Forces_pad _ _ _ _ _ G L W). intros x' y' MX MY I. clear H HX HY OX OY IX IY LP W.
    rewrite !tag_pad. cbn [pad wk bk]. rewrite !Z.add_add_simpl_r_r.
    rewrite (pick_tabulate (fun d => tabulate (next d))), pick_tabulate by (apply MX || apply MY).
    apply negb_true_iff, not_true_iff_false. intros R.
    enough (a <= b) as C by (clear - N C; lia). apply (K x' y'); [easy | easy | | easy].
    intros U gain IU. unfold reaches in R. rewrite all_iff in R. specialize (R _ IU).
    cbn beta iota in R.
    destruct (U (tg x') (tg y')) as [u|]; [|easy]. exists u. split; [easy | clear - R; lia].
  Qed.

  Lemma Holds_same T next next' approach : Holds T next approach ->
    (forall d e, -1 <= d <= 1 -> -1 <= e <= 1 -> next' d e = next d e) -> Holds T next' approach.
  Proof.
    intros H E t x y v a b L V W K. apply (H t x y v a b L V W). intros x' y' MX MY.
    rewrite <- E by (apply MX || apply MY). now apply K.
  Qed.
End Plane.
