(* One move and its reply, as a program. All that the rules need to know of an axis is gathered
   once, in its outlook, and [gets] plays on two outlooks. Every check in this development is a
   call of [gets], and [gets_iff] says what it computes. *)
From Coq Require Import ZifyBool.
From KRK Require Export Axes.

(* These stop at the first answer, which the library's do not under vm_compute. *)
Notation "a &&& b" := (if a then b else false) (at level 40, left associativity).
Notation "a ||| b" := (if a then true else b) (at level 50, left associativity).

Fixpoint all {A} (f : A -> bool) l := match l with [] => true | a :: l => f a &&& all f l end.
Fixpoint any {A} (f : A -> bool) l := match l with [] => false | a :: l => f a ||| any f l end.

Lemma and_iff (a b : bool) : a &&& b = true <-> a = true /\ b = true.
Proof. apply andb_true_iff. Qed.

Lemma or_iff (a b : bool) : a ||| b = true <-> a = true \/ b = true.
Proof. apply orb_true_iff. Qed.

Lemma all_iff {A} f (l : list A) : all f l = true <-> forall a, In a l -> f a = true.
Proof. rewrite <- forallb_forall. induction l; cbn; [easy|]. destruct (f a); easy. Qed.

Lemma any_iff {A} f (l : list A) : any f l = true <-> exists a, In a l /\ f a = true.
Proof. rewrite <- existsb_exists. induction l; cbn; [easy|]. destruct (f a); easy. Qed.

(* Both ends are included. *)
Definition range lo hi := map (fun i => lo + Z.of_nat i) (seq 0 (Z.to_nat (hi + 1 - lo))).

Lemma in_range lo hi i : In i (range lo hi) <-> lo <= i <= hi.
Proof.
  unfold range. rewrite in_map_iff. split.
  - intros (k & <- & H%in_seq). lia.
  - exists (Z.to_nat (i - lo)). rewrite in_seq. lia.
Qed.

Lemma all_range f lo hi i : all f (range lo hi) = true -> lo <= i <= hi -> f i = true.
Proof. rewrite all_iff, <- in_range. auto. Qed.

(* The values of a function at -1, 0 and 1. *)
Inductive three A := Three (back stay forward : A).
Arguments Three {A}.
Definition tabulate {A} (f : Z -> A) := Three (f (-1)) (f 0) (f 1).
Definition pick {A} (t : three A) d :=
  let (back, stay, forward) := t in match d with Zneg _ => back | 0 => stay | Zpos _ => forward end.

Lemma pick_tabulate {A} (f : Z -> A) d : -1 <= d <= 1 -> pick (tabulate f) d = f d.
Proof. intros H. assert (d = -1 \/ d = 0 \/ d = 1) as [-> | [-> | ->]] by lia; easy. Qed.

Lemma tabulate_eq {A} (f g : Z -> A) :
  (forall d, -1 <= d <= 1 -> f d = g d) -> tabulate f = tabulate g.
Proof. intros H. unfold tabulate. now rewrite !H. Qed.

Definition steps := [(1, 1); (0, 1); (1, 0); (-1, 1); (1, -1); (-1, 0); (0, -1); (-1, -1)].

Lemma in_steps d e : In (d, e) steps <-> Step d e.
Proof. unfold Step. cbn. rewrite !pair_equal_spec. lia. Qed.

Definition betweenb a s b := (a <? s) && (s <? b) || (b <? s) && (s <? a).

Section Play.
  (* The label is what a table may know of an axis. *)
  Context {L : Type} (label_of : axis -> L).

  Record mark := Mark {
    fits : bool; kings_near : bool; rook_at_king : bool; rook_at_black : bool;
    shields : bool; (* White's king is between the rook and Black's *)
    label : L }.

  Definition within a i := (0 <=? i) && (i <? size a).

  Definition mark_of a :=
    Mark (within a (wk a) && within a (wr a) && within a (bk a))
         ((-1 <=? wk a - bk a) && (wk a - bk a <=? 1)) (wr a =? wk a) (wr a =? bk a)
         (betweenb (wr a) (wk a) (bk a)) (label_of a).

  Definition kings_stand x y := fits x &&& fits y &&& negb (kings_near x &&& kings_near y).
  Definition taken x y := rook_at_black x &&& rook_at_black y.
  Definition placedb x y :=
    kings_stand x y &&& negb (rook_at_king x &&& rook_at_king y) &&& negb (taken x y).
  Definition checkb x y :=
    rook_at_black x &&& negb (rook_at_king x &&& shields y) |||
    rook_at_black y &&& negb (rook_at_king y &&& shields x).
  Definition legalb x y := placedb x y &&& negb (checkb x y).

  (* The marks after each step of Black's. *)
  Definition fan_of a := tabulate (fun d => mark_of (step_black a d)).

  (* The fans after each step of White's king, and after each move of the rook along the axis.
     The flag says whether the rook crosses the line of its king. *)
  Record outlook := Outlook { fans : three (three mark); slides : list (bool * three mark) }.

  Definition slide a r := (betweenb (wr a) (wk a) r, fan_of (put_rook a r)).

  Definition outlook_of a :=
    Outlook (tabulate (fun d => fan_of (step_king a d)))
            (map (slide a) (filter (fun r => negb (r =? wr a)) (range 0 (size a - 1)))).

  Definition here o := pick (pick (fans o) 0) 0.

  (* [good] judges a step of Black's by its files and ranks, and the labels that it leads to. *)
  Definition traps (good : Z -> Z -> L -> L -> bool) fx fy :=
    placedb (pick fx 0) (pick fy 0) &&&
    all (fun '(d, e) =>
           let x := pick fx d in let y := pick fy e in
           if kings_stand x y
           then if checkb x y then negb (taken x y) else good d e (label x) (label y)
           else true) steps &&&
    (checkb (pick fx 0) (pick fy 0) ||| any (fun '(d, e) => legalb (pick fx d) (pick fy e)) steps).

  (* Here [good] is first given the step of White's king. *)
  Definition gets (good : Z -> Z -> Z -> Z -> L -> L -> bool) ox oy :=
    any (fun '(k, l) => traps (good k l) (pick (fans ox) k) (pick (fans oy) l)) steps |||
    let good := good 0 0 in
    any (fun '(crosses, f) => negb (rook_at_king (here oy) &&& crosses) &&&
                              traps good f (pick (fans oy) 0)) (slides ox) |||
    any (fun '(crosses, f) => negb (rook_at_king (here ox) &&& crosses) &&&
                              traps good (pick (fans ox) 0) f) (slides oy).

  Lemma pick_fan a d : -1 <= d <= 1 -> pick (fan_of a) d = mark_of (step_black a d).
  Proof. apply (pick_tabulate (fun d => mark_of (step_black a d))). Qed.

  Lemma pick_fan_0 a : pick (fan_of a) 0 = mark_of a.
  Proof. rewrite pick_fan by lia. f_equal. same_axis. Qed.

  Lemma pick_fans a d : -1 <= d <= 1 -> pick (fans (outlook_of a)) d = fan_of (step_king a d).
  Proof. apply (pick_tabulate (fun d => fan_of (step_king a d))). Qed.

  Lemma pick_fans_0 a : pick (fans (outlook_of a)) 0 = fan_of a.
  Proof. rewrite pick_fans by lia. f_equal. same_axis. Qed.

  Lemma here_eq a : here (outlook_of a) = mark_of a.
  Proof. unfold here. now rewrite pick_fans_0, pick_fan_0. Qed.

  Lemma in_slides a s :
    In s (slides (outlook_of a)) <-> exists r, s = slide a r /\ 0 <= r < size a /\ r <> wr a.
  Proof.
    cbn [slides outlook_of]. rewrite in_map_iff.
    split; intros (r & E & H); exists r; rewrite filter_In, in_range in *; split; auto; lia.
  Qed.

  (* [a] offers White every move that [b] does. *)
  Definition Offers a b := fans a = fans b /\ incl (slides b) (slides a).

  Lemma Offers_here a b : Offers a b -> here a = here b.
  Proof. unfold here. now intros [-> _]. Qed.

  Lemma Offers_trans a b c : Offers a b -> Offers b c -> Offers a c.
  Proof. intros [] []. split; [congruence | eauto using incl_tran]. Qed.

  Lemma gets_more good ox oy ox' oy' :
    Offers ox' ox -> Offers oy' oy -> gets good ox oy = true -> gets good ox' oy' = true.
  Proof.
    unfold gets, here. intros [-> X] [-> Y]. cbv zeta. rewrite !or_iff, !any_iff.
    intros [H | [(s & S & H) | (s & S & H)]]; eauto 6.
  Qed.

  (* Runs a test on every legal pair of axes. *)
  Definition all_legal (test : outlook -> outlook -> bool) oxs oys :=
    all (fun ox => let x := here ox in
                   all (fun oy => if legalb x (here oy) then test ox oy else true) oys) oxs.
End Play.

Arguments mark : clear implicits.
Arguments outlook : clear implicits.

(* ---- What these compute ---- *)

Ltac marks :=
  unfold legalb, placedb, checkb, kings_stand, taken, mark_of, within, betweenb;
  cbn [fits kings_near rook_at_king rook_at_black shields];
  rewrite ?or_iff, ?and_iff, ?negb_true_iff, <- ?not_true_iff_false, ?and_iff.

Lemma slides_iff {L} (lx ly : axis -> L) (test : three (mark L) -> bool) x y :
  any (fun '(crosses, f) => negb (rook_at_king (mark_of ly y) &&& crosses) &&& test f)
      (slides (outlook_of lx x)) = true <->
  exists r, Slide x y r /\ test (fan_of lx (put_rook x r)) = true.
Proof.
  assert (B : forall r, negb (rook_at_king (mark_of ly y) &&& betweenb (wr x) (wk x) r) = true <->
                        ~ (wr y = wk y /\ between (wr x) (wk x) r))
    by (intros r; marks; unfold between; lia).
  rewrite any_iff. unfold Slide. split.
  - intros (s & (r & -> & R)%in_slides & [H%B T]%and_iff). now exists r.
  - intros (r & (R & N & H%B) & T). exists (slide lx x r).
    split; [apply in_slides; eauto | now apply and_iff].
Qed.

Section Meaning.
  Context {L : Type} (lx ly : axis -> L).

  Lemma checkb_iff x y : checkb (mark_of lx x) (mark_of ly y) = true <-> Check x y.
  Proof.
    rewrite Check_iff. marks. unfold between.
    now rewrite !orb_true_iff, !andb_true_iff, !Z.eqb_eq, !Z.ltb_lt.
  Qed.

  Lemma taken_iff x y : taken (mark_of lx x) (mark_of ly y) = true <-> wr x = bk x /\ wr y = bk y.
  Proof. marks. lia. Qed.

  Lemma kings_stand_iff x y : kings_stand (mark_of lx x) (mark_of ly y) = true <->
    Fits x /\ Fits y /\ ~ near (king (pos x y)) (black (pos x y)).
  Proof. marks. rules. rewrite !andb_true_iff, !Z.leb_le, !Z.ltb_lt. tauto. Qed.

  Lemma placedb_iff x y : placedb (mark_of lx x) (mark_of ly y) = true <-> Placed x y.
  Proof.
    unfold placedb. rewrite !and_iff, !negb_true_iff, <- !not_true_iff_false.
    rewrite kings_stand_iff, taken_iff, and_iff. cbn [mark_of rook_at_king].
    rewrite !Z.eqb_eq. rules. tauto.
  Qed.

  Lemma legalb_iff x y : legalb (mark_of lx x) (mark_of ly y) = true <-> Legal x y.
  Proof.
    unfold legalb.
    now rewrite and_iff, negb_true_iff, <- not_true_iff_false, placedb_iff, checkb_iff.
  Qed.

  Lemma judges_iff (good : bool) x y : ~ (wr x = wk x /\ wr y = wk y) ->
    (if kings_stand (mark_of lx x) (mark_of ly y)
     then if checkb (mark_of lx x) (mark_of ly y) then negb (taken (mark_of lx x) (mark_of ly y))
     else good
     else true) = true <->
    ~ (kings_stand (mark_of lx x) (mark_of ly y) = true /\ wr x = bk x /\ wr y = bk y) /\
    (Legal x y -> good = true).
  Proof.
    intros K. rewrite <- legalb_iff, <- taken_iff. unfold legalb, placedb.
    replace (rook_at_king (mark_of lx x) &&& rook_at_king (mark_of ly y)) with false
      by (symmetry; rewrite <- not_true_iff_false, and_iff; cbn; lia).
    assert (H : taken (mark_of lx x) (mark_of ly y) = true ->
      checkb (mark_of lx x) (mark_of ly y) = true)
      by (rewrite taken_iff, checkb_iff, Check_iff; left; chess).
    destruct (kings_stand _ _), (checkb _ _), (taken _ _); cbn; intuition easy.
  Qed.

  Lemma can_take_iff x y : Placed x y ->
    black_can_take (pos x y) <->
    exists d e, Step d e /\
      kings_stand (mark_of lx (step_black x d)) (mark_of ly (step_black y e)) = true /\
      wr x = bk x + d /\ wr y = bk y + e.
  Proof.
    intros (K & R & _ & _ & RB & _). split.
    - intros T. exists (wr x - bk x), (wr y - bk y). rewrite kings_stand_iff.
      rules. repeat split; lia.
    - intros (d & e & S & (_ & _ & N)%kings_stand_iff & X & Y). chess.
  Qed.

  Lemma traps_iff good x y :
    traps good (fan_of lx x) (fan_of ly y) = true <->
    Placed x y /\
    Traps (fun x' y' => good (bk x' - bk x) (bk y' - bk y) (lx x') (ly y') = true) x y.
  Proof.
    unfold traps, Traps. rewrite !and_iff, or_iff, !pick_fan_0, placedb_iff, checkb_iff.
    rewrite all_iff, any_iff. cbn [bk step_black].
    assert (A : (exists s, In s steps /\
                   (let '(d, e) := s in
                    legalb (pick (fan_of lx x) d) (pick (fan_of ly y) e)) = true) <->
                exists d e, Reply x y d e).
    { split.
      - intros ([d e] & S%in_steps & H). rewrite !pick_fan, legalb_iff in H by apply S.
        now exists d, e.
      - intros (d & e & S & H). exists (d, e).
        now rewrite in_steps, !pick_fan, legalb_iff by apply S. }
    rewrite A. clear A. split.
    - intros [[P H] C]. split; [easy|].
      assert (J := fun d e (S : Step d e) => H (d, e) (proj2 (in_steps d e) S)).
      cbv beta iota zeta in J.
      split; [|split; [easy|]].
      + intros (d & e & S & T)%can_take_iff; [|easy]. specialize (J d e S).
        rewrite !pick_fan in J by apply S. apply judges_iff in J; [now apply J | apply P].
      + intros d e [S R]. specialize (J d e S). rewrite !pick_fan in J by apply S.
        rewrite !Z.add_simpl_l. apply judges_iff in J; [now apply J | apply P].
    - intros (P & T & C & H). split; [split; [easy|] | easy]. intros [d e] S%in_steps. cbv zeta.
      rewrite !pick_fan by apply S. apply judges_iff; [apply P|]. split.
      + intros N. apply T, can_take_iff; eauto.
      + intros R. specialize (H d e (conj S R)). now rewrite !Z.add_simpl_l in H.
  Qed.

  Theorem gets_iff good x y : Legal x y ->
    gets good (outlook_of lx x) (outlook_of ly y) = true <->
    Forces (fun x' y' => good (wk x' - wk x) (wk y' - wk y) (bk x' - bk x) (bk y' - bk y)
                              (lx x') (ly y') = true) x y.
  Proof.
    intros Lg. unfold gets. cbv zeta. rewrite !or_iff, !here_eq, !pick_fans_0.
    rewrite (slides_iff lx ly (fun f => traps (good 0 0) f (fan_of ly y))).
    rewrite (slides_iff ly lx (fun f => traps (good 0 0) (fan_of lx x) f)), any_iff.
    unfold Forces, Traps. cbn [wk step_black]. split.
    - intros [([k l] & S%in_steps & T) | [(r & S & T) | (r & S & T)]];
        rewrite ?pick_fans in T by apply S; apply traps_iff in T as [P T].
      + exists (step_king x k), (step_king y l). rewrite Move_iff by easy. split; [eauto 9|].
        cbn [wk step_king]. now rewrite !Z.add_simpl_l.
      + exists (put_rook x r), y. rewrite Move_iff by easy. split; [eauto 9|].
        cbn [wk put_rook]. now rewrite !Z.sub_diag.
      + exists x, (put_rook y r). rewrite Move_iff by easy. split; [eauto 9|].
        cbn [wk put_rook]. now rewrite !Z.sub_diag.
    - intros (x' & y' & M & T). apply Move_iff in M; [|easy].
      destruct M as [P [(k & l & S & -> & ->) | [(r & S & -> & ->) | (r & S & -> & ->)]]];
        cbn [wk step_king put_rook] in T; rewrite ?Z.add_simpl_l, ?Z.sub_diag in T.
      + left. exists (k, l). rewrite in_steps, !pick_fans, traps_iff by apply S. easy.
      + right; left. exists r. now rewrite traps_iff.
      + right; right. exists r. now rewrite traps_iff.
  Qed.

  Lemma all_legal_at test oxs oys ox oy x y :
    all_legal test oxs oys = true -> In ox oxs -> In oy oys ->
    here ox = mark_of lx x -> here oy = mark_of ly y -> Legal x y -> test ox oy = true.
  Proof.
    unfold all_legal. rewrite all_iff. intros H IX IY X Y Lg%legalb_iff.
    specialize (H _ IX). cbv zeta in H. rewrite all_iff in H. specialize (H _ IY).
    now rewrite X, Y, Lg in H.
  Qed.
End Meaning.
