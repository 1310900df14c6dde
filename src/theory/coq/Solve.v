(* A solver that is proved to compute [mate_within]. It shows that the longest mate exists wherever
   there is a bound, and gives values for small boards to compare with the program's. *)
From Coq Require Import ZifyBool.
From KRK Require Export Play.

(* The same function, with its values from 0 to n - 1 worked out once. *)
Definition stored {A} n (f : Z -> A) : Z -> A :=
  let values := map (fun i => (i, f i)) (range 0 (n - 1)) in
  fun i => match find (fun '(k, _) => k =? i) values with Some (_, v) => v | None => f i end.

Lemma stored_eq {A} n (f : Z -> A) i : stored n f i = f i.
Proof.
  unfold stored. destruct (find _ _) as [[k v]|] eqn:E; [|easy].
  apply find_some in E as [(j & [= <- <-] & _)%in_map_iff <-%Z.eqb_eq]. easy.
Qed.

Definition stored_axes {A} n (f : axis -> A) : axis -> A :=
  let g := stored n (fun k => stored n (fun r => stored n (fun b => f (Axis n k r b)))) in
  fun a => g (wk a) (wr a) (bk a).

Lemma stored_axes_eq {A} (f : axis -> A) a : stored_axes (size a) f a = f a.
Proof. unfold stored_axes. rewrite !stored_eq. now destruct a. Qed.

Definition axes n :=
  let lines := range 0 (n - 1) in
  flat_map (fun k => flat_map (fun r => map (Axis n k r) lines) lines) lines.

Lemma in_axes n a : In a (axes n) <-> size a = n /\ Fits a.
Proof.
  unfold axes, Fits. rewrite in_flat_map. split.
  - intros (k & K%in_range & (r & R%in_range & (b & <- & B%in_range)%in_map_iff)%in_flat_map).
    cbn. lia.
  - intros (<- & F). exists (wk a). split; [apply in_range; lia|]. apply in_flat_map. exists (wr a).
    split; [apply in_range; lia|]. apply in_map_iff. exists (bk a).
    split; [now destruct a | apply in_range; lia].
Qed.

Section Solver.
  Variables m n : Z.
  Let view := outlook_of (fun a : axis => a).

  Definition one_more (won : axis -> axis -> bool) :=
    let ranks := stored_axes n view in
    stored_axes m (fun x => let ox := view x in stored_axes n (fun y => let oy := ranks y in
      legalb (here ox) (here oy) &&& (won x y ||| gets (fun _ _ _ _ => won) ox oy))).

  Fixpoint solved t := match t with O => fun _ _ => false | S t => one_more (solved t) end.

  Lemma solved_iff t : forall x y, size x = m -> size y = n -> Legal x y ->
    solved t x y = true <-> Wins t x y.
  Proof.
    induction t as [|t IH]; [easy|]. intros x y X Y L. cbn [solved]. unfold one_more. cbv zeta.
    set (won := solved t) in *. clearbody won. rewrite <- X, <- Y, !stored_axes_eq. unfold view.
    rewrite and_iff, or_iff, !here_eq, legalb_iff, gets_iff, IH by easy. split.
    - intros [_ [W | F]]; [apply (Wins_more t); auto|]. apply Wins_S, (Forces_weaken _ _ _ _ F).
      intros x' y' L' [] []. apply IH; congruence.
    - intros F%Wins_S. split; [easy | right]. apply (Forces_weaken _ _ _ _ F).
      intros x' y' L' [] []. apply IH; congruence.
  Qed.

  Definition all_won (won : axis -> axis -> bool) :=
    let mark := mark_of (fun a : axis => a) in let ys := map mark (axes n) in
    all (fun x => let mx := mark x in
                  all (fun my => if legalb mx my then won x (label my) else true) ys) (axes m).

  Lemma enough_iff t :
    enough m n t <-> forall x y, size x = m -> size y = n -> Legal x y -> Wins t x y.
  Proof.
    split; [intros E x y <- <-; apply E|]. intros H p.
    destruct (as_axes m n p) as (x & y & <- & <- & ->). now apply H.
  Qed.

  Lemma all_won_iff t : all_won (solved t) = true <-> enough m n t.
  Proof.
    rewrite enough_iff. unfold all_won. cbv zeta. rewrite all_iff. split.
    - intros H x y X Y L. destruct (Legal_fits x y L) as [FX FY].
      specialize (H x (proj2 (in_axes m x) (conj X FX))). rewrite all_iff in H.
      specialize (H _ (in_map _ _ y (proj2 (in_axes n y) (conj Y FY)))).
      rewrite (proj2 (legalb_iff _ _ x y) L) in H. now apply solved_iff.
    - intros H x [X _]%in_axes. apply all_iff. intros ? (y & <- & [Y _]%in_axes)%in_map_iff.
      destruct (legalb _ _) eqn:L; [|easy]. apply legalb_iff in L. apply solved_iff; auto.
  Qed.

  Lemma enough_more t u : (t <= u)%nat -> enough m n t -> enough m n u.
  Proof. rewrite !enough_iff. eauto using Wins_more. Qed.

  Lemma longest_exactly t : enough m n (S t) -> ~ enough m n t -> longest_mate m n (Z.of_nat (S t)).
  Proof.
    intros E N. exists (S t). do 2 (split; [easy|]). intros k K.
    destruct (le_lt_dec k t); [|easy]. destruct N. now apply (enough_more k).
  Qed.

  Theorem longest_exists t : enough m n t -> exists u, longest_mate m n u.
  Proof.
    induction t as [|t IH]; intros E; [exists 0, O; auto using Nat.le_0_l|].
    destruct (all_won (solved t)) eqn:A; [now apply IH, all_won_iff|].
    eexists. apply (longest_exactly t E). now rewrite <- all_won_iff, A.
  Qed.

  Definition is_longest u :=
    (0 <? u) &&&
    let won := solved (Z.to_nat (u - 1)) in negb (all_won won) &&& all_won (one_more won).

  Theorem is_longest_sound u : is_longest u = true -> longest_mate m n u.
  Proof.
    intros [U [N%negb_true_iff E]%and_iff]%and_iff.
    replace u with (Z.of_nat (S (Z.to_nat (u - 1)))) by (clear - U; lia).
    apply longest_exactly; [now apply all_won_iff | now rewrite <- all_won_iff, N].
  Qed.
End Solver.
