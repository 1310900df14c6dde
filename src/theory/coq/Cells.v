(* Why finitely many cases are enough. An axis has a code, made of its distances clamped to the
   limits of a shape. Merging two lines in the middle of a long gap changes no code, now or after
   a move and its reply. So every axis has the outlook of a short one, a sample. *)
From Coq Require Import ZifyBool.
From KRK Require Export Play.

(* The limits: from the kings to the ends, between the kings, from the rook to a king, and from
   the rook to an end. *)
Record shape := Shape { ends : Z; kings : Z; reach : Z; edge : Z }.

Record code := Code {
  lead : Z; below : Z; above : Z; from_king : Z; from_black : Z; from_first : Z; from_last : Z }.

Definition clamp limit d := Z.max (- limit) (Z.min d limit).

Definition code_of s a :=
  Code (clamp (kings s) (bk a - wk a))
       (clamp (ends s) (Z.min (wk a) (bk a))) (clamp (ends s) (size a - 1 - Z.max (wk a) (bk a)))
       (clamp (reach s) (wr a - wk a)) (clamp (reach s) (wr a - bk a))
       (clamp (edge s) (wr a)) (clamp (edge s) (size a - 1 - wr a)).

Definition mirror_code c :=
  Code (- lead c) (above c) (below c) (- from_king c) (- from_black c) (from_last c) (from_first c).

Lemma clamp_opp limit d e : 0 <= limit -> d = - e -> clamp limit d = - clamp limit e.
Proof. unfold clamp. lia. Qed.

(* A sample's end gaps are at most [long] lines, and its kings at most [kings s + 2] apart. *)
Definition shape_ok s long :=
  (0 <=? ends s) && (0 <=? edge s) && (1 <=? reach s) && (edge s <=? reach s) &&
  (2 * reach s <=? kings s) && (ends s <? long) && (reach s + edge s <? long).

(* With this, every long gap has two places to merge at. *)
Definition roomy s long := (2 * reach s <? kings s) && (reach s + edge s + 1 <? long).

Lemma code_mirror s long a :
  shape_ok s long = true -> code_of s (mirror a) = mirror_code (code_of s a).
Proof.
  unfold shape_ok, code_of, mirror_code, mirror.
  cbn [size wk wr bk lead below above from_king from_black from_first from_last]. intros S.
  f_equal; try (apply clamp_opp; lia); f_equal; clear; lia.
Qed.

Definition Gaps least a :=
  least <= Z.min (wk a) (bk a) /\ least <= size a - 1 - Z.max (wk a) (bk a).

Definition samples s least long :=
  flat_map (fun lead => flat_map (fun below => flat_map (fun above =>
    let n := below + Z.abs lead + above + 1 in
    if n <? 3 then []
    else map (fun r => Axis n (below - Z.min lead 0) r (below + Z.max lead 0)) (range 0 (n - 1)))
  (range least long)) (range least long)) (range (- kings s - 2) (kings s + 2)).

Lemma in_samples s least long a : 3 <= size a -> 0 <= wr a < size a -> Gaps least a ->
  Z.min (wk a) (bk a) <= long -> size a - 1 - Z.max (wk a) (bk a) <= long ->
  Z.abs (bk a - wk a) <= kings s + 2 -> In a (samples s least long).
Proof.
  intros N R [G1 G2] B A K. apply in_flat_map. exists (bk a - wk a).
  split; [apply in_range; clear - K; lia|]. apply in_flat_map. exists (Z.min (wk a) (bk a)).
  split; [now apply in_range|]. apply in_flat_map. exists (size a - 1 - Z.max (wk a) (bk a)).
  split; [now apply in_range|]. clear G1 G2 B A K. cbv zeta.
  replace (_ + _ + _ + 1) with (size a) by lia. replace (size a <? 3) with false by lia.
  apply in_map_iff. exists (wr a). split; [same_axis | apply in_range; lia].
Qed.

(* Lines l and l + 1 become one. *)
Definition merged l i := if i <=? l then i else i - 1.
Definition merge l a := Axis (size a - 1) (merged l (wk a)) (merged l (wr a)) (merged l (bk a)).

Lemma merged_cases l i : i <= l /\ merged l i = i \/ l < i /\ merged l i = i - 1.
Proof. unfold merged. destruct (Z.leb_spec i l); lia. Qed.

Ltac merged_cases l i := destruct (merged_cases l i) as [[? ->] | [? ->]]; try lia.

Lemma clamp_eq limit d e :
  d = e \/ limit <= d /\ limit <= e \/ d <= - limit /\ e <= - limit ->
    clamp limit d = clamp limit e.
Proof. unfold clamp. lia. Qed.

Section Merging.
  Context {L : Type} (label_code : code -> L) (s : shape) (least long : Z).
  Hypothesis ok : shape_ok s long = true.

  Definition label_in a := label_code (code_of s a).
  Notation mark_of := (mark_of label_in).
  Notation fan_of := (fan_of label_in).
  Notation outlook_of := (outlook_of label_in).

  Lemma limits : 0 <= ends s < long /\ 0 <= edge s <= reach s /\ 1 <= reach s /\
                 2 * reach s <= kings s /\ reach s + edge s < long.
  Proof. unfold shape_ok in ok. lia. Qed.

  Definition mark_code fits c :=
    Mark fits ((-1 <=? lead c) && (lead c <=? 1)) (from_king c =? 0) (from_black c =? 0)
         (betweenb (from_king c) 0 (lead c)) (label_code c).

  Lemma mark_by_code a :
    mark_of a = mark_code (within a (wk a) && within a (wr a) && within a (bk a)) (code_of s a).
  Proof.
    pose proof limits as H. clear ok. unfold Play.mark_of, mark_code, betweenb.
    cbn [code_of lead from_king from_black]. unfold clamp. f_equal; lia.
  Qed.

  (* Lines l and l + 1 lie in a gap that is too long for a code, and out of both kings' reach.
     [slack] is how far each king may still step. *)
  Definition Spare slack l n k b :=
    let lo := Z.min k b in let hi := Z.max k b in
    edge s <= l /\ l + 1 + edge s < n /\
    (l + 1 + reach s + slack <= lo /\ ends s + slack < lo \/
     hi + reach s + slack <= l /\ ends s + slack < n - 1 - hi \/
     lo + reach s + slack <= l /\ l + 1 + reach s + slack <= hi /\ kings s + 2 * slack < hi - lo).

  Lemma mark_merge l a : Spare 0 l (size a) (wk a) (bk a) -> mark_of (merge l a) = mark_of a.
  Proof.
    pose proof limits as H. rewrite !mark_by_code. clear ok. destruct a as [n k r b].
    unfold Spare, merge, code_of, within. fields. intros (E1 & E2 & S).
    assert (W : forall i, (0 <=? merged l i) && (merged l i <? n - 1) = (0 <=? i) && (i <? n))
      by (clear S; intros i; merged_cases l i).
    rewrite !W. clear W. f_equal.
    destruct (Z.le_ge_cases k b);
      rewrite ?(Z.min_l k b), ?(Z.max_r k b) in * by easy;
      rewrite ?(Z.min_r k b), ?(Z.max_l k b) in * by easy;
      destruct S as [S | [S | S]]; merged_cases l k; merged_cases l b; merged_cases l r;
      f_equal; apply clamp_eq; lia.
  Qed.

  (* The kings may have stepped, and the rook may be anywhere. *)
  Lemma fan_merge l a d r : Spare 1 l (size a) (wk a) (bk a) -> -1 <= d <= 1 ->
    fan_of (Axis (size a - 1) (merged l (wk a) + d) (merged l r) (merged l (bk a))) =
    fan_of (Axis (size a) (wk a + d) r (bk a)).
  Proof.
    pose proof limits as H. intros S D. apply tabulate_eq. intros e E.
    unfold step_black. fields. symmetry. rewrite <- (mark_merge l); clear ok.
    - f_equal. unfold merge, Spare in *. fields. f_equal.
      + merged_cases l (wk a); merged_cases l (wk a + d).
      + merged_cases l (bk a); merged_cases l (bk a + e).
    - unfold Spare in *. fields. destruct S as (? & ? & [S | [S | S]]); do 2 (split; [easy|]);
        [left | right; left | right; right]; lia.
  Qed.

  Lemma slide_merge l a r : Spare 1 l (size a) (wk a) (bk a) ->
    slide label_in (merge l a) (merged l r) = slide label_in a r.
  Proof.
    pose proof limits as H. intros S. unfold slide. f_equal.
    - assert (K : wk a < l \/ l + 1 < wk a) by (clear ok; unfold Spare in S; lia).
      clear - K. unfold betweenb. cbn [merge wr wk].
      merged_cases l (wk a); merged_cases l (wr a); merged_cases l r.
    - pose proof (fan_merge l a 0 r S) as F. rewrite !Z.add_0_r in F. now apply F.
  Qed.

  Lemma fans_merge l a : Spare 1 l (size a) (wk a) (bk a) ->
    fans (outlook_of (merge l a)) = fans (outlook_of a).
  Proof. intros S. apply tabulate_eq. intros d D. now apply fan_merge. Qed.

  Lemma offers_merged l a : Spare 1 l (size a) (wk a) (bk a) ->
    Offers (outlook_of a) (outlook_of (merge l a)).
  Proof.
    intros S. split; [symmetry; now apply fans_merge|]. intros ? (r & -> & R & N)%in_slides.
    apply in_slides. cbn [merge size wr] in *.
    assert (exists q, merged l q = r /\ 0 <= q < size a) as (q & <- & Q).
    { clear - R. destruct (Z.le_gt_cases r l); [exists r; merged_cases l r|].
      exists (r + 1). merged_cases l (r + 1). }
    exists q. split; [now apply slide_merge | split; congruence].
  Qed.

  (* A move from one merged line to the other is matched by a move to the next spare line. *)
  Lemma merged_offers l a :
    Spare 1 l (size a) (wk a) (bk a) -> Spare 1 (l + 1) (size a) (wk a) (bk a) ->
    Offers (outlook_of (merge l a)) (outlook_of a).
  Proof.
    pose proof limits as H. intros S T. split; [now apply fans_merge|].
    intros ? (r & -> & R & N)%in_slides. apply in_slides. cbn [merge size wr].
    assert (B : 0 <= l /\ l + 2 < size a) by (destruct S as (? & _), T as (_ & ? & _); lia).
    destruct (Z.eq_dec (merged l r) (merged l (wr a))) as [E | E].
    - assert (merged l r = l /\ merged l (wr a) = l) as [ER ->]
        by (clear - E N; revert E; merged_cases l r; merged_cases l (wr a)).
      exists (l + 1). split; [|clear - B; lia].
      assert (M : merged l (l + 1) = l /\ merged l (l + 2) = l + 1 /\
                  merged (l + 1) (l + 1) = merged (l + 1) (l + 2)).
      { clear. merged_cases l (l + 1). merged_cases l (l + 2).
        merged_cases (l + 1) (l + 1). merged_cases (l + 1) (l + 2). }
      destruct M as (M1 & M2 & M3).
      rewrite <- (slide_merge l a r), ER by easy. rewrite <- M1 at 2. rewrite slide_merge by easy.
      rewrite <- (slide_merge (l + 1) a (l + 1)), M3, slide_merge by easy.
      now rewrite <- (slide_merge l a (l + 2)), M2.
    - exists (merged l r). rewrite slide_merge by easy. split; [easy | split; [|easy]].
      clear - B R. merged_cases l r.
  Qed.

  Hypothesis least_ok : 0 <= least <= long.

  Lemma sample_or_spare a : 3 <= size a -> 0 <= wr a < size a -> Gaps least a ->
    In a (samples s least long) \/
    exists l, Spare 1 l (size a) (wk a) (bk a) /\ 4 <= size a /\ Gaps least (merge l a) /\
              (roomy s long = true -> Spare 1 (l + 1) (size a) (wk a) (bk a)).
  Proof.
    pose proof limits as H. intros N R G. pose proof (in_samples s least long a N R G) as I.
    clear ok R. unfold Spare, Gaps, roomy, merge in *. fields.
    assert (M : forall l,
      Z.min (merged l (wk a)) (merged l (bk a)) = merged l (Z.min (wk a) (bk a)) /\
      Z.max (merged l (wk a)) (merged l (bk a)) = merged l (Z.max (wk a) (bk a))).
    { clear. intros l. pose proof (merged_cases l (Z.min (wk a) (bk a))).
      pose proof (merged_cases l (Z.max (wk a) (bk a))).
      merged_cases l (wk a); merged_cases l (bk a). }
    replace (Z.abs _) with (Z.max (wk a) (bk a) - Z.min (wk a) (bk a)) in I by (clear; lia).
    assert (O : Z.min (wk a) (bk a) <= Z.max (wk a) (bk a)) by (clear; lia).
    set (lo := Z.min (wk a) (bk a)) in *. set (hi := Z.max (wk a) (bk a)) in *. clearbody lo hi.
    destruct (Z.le_gt_cases lo long); [|right; exists (edge s)].
    1: destruct (Z.le_gt_cases (size a - 1 - hi) long); [|right; exists (hi + reach s + 1)].
    1: destruct (Z.le_gt_cases (hi - lo) (kings s + 2)); [auto | right; exists (lo + reach s + 1)].
    all: clear I; match goal with |- context [merged ?l _] =>
                    destruct (M l) as [-> ->]; merged_cases l lo; merged_cases l hi end.
  Qed.

  Theorem sample_for a : 3 <= size a -> 0 <= wr a < size a -> Gaps least a ->
    exists b, In b (samples s least long) /\ size b <= size a /\
              Offers (outlook_of a) (outlook_of b) /\
              (roomy s long = true -> Offers (outlook_of b) (outlook_of a)).
  Proof.
    remember (Z.to_nat (size a)) as n eqn:E. revert a E.
    induction n as [|n IH]; intros a E N R G; [clear - E N; lia|].
    destruct (sample_or_spare a N R G) as [I | (l & S & N' & G' & T)].
    - exists a. repeat split; auto using incl_refl, Z.le_refl.
    - destruct (IH (merge l a)) as (b & I & B & O & O'); [cbn [merge size wr].. | easy |].
      + clear - E. lia.
      + clear - N'. lia.
      + pose proof limits as (_ & H & _). destruct S as (S1 & S2 & _). clear - R H S1 S2.
        merged_cases l (wr a).
      + exists b. split; [easy|]. split; [clear - B; cbn [merge size] in B; lia|].
        split; eauto using Offers_trans, offers_merged, merged_offers.
  Qed.
End Merging.
