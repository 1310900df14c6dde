(* The rules of king and rook against king, on a board of m files and n ranks. The theorems are
   stated in the words of this page alone. There is no castling and no move-count rule. *)
From Coq Require Export ZArith.
Open Scope Z_scope.

(* Files and ranks count from 0. *)
Record square := Square { file : Z; rank : Z }.

(* White has the king and the rook, and [black] is the lone king. *)
Record position := Position { king : square; rook : square; black : square }.

Definition same a b := file a = file b /\ rank a = rank b.

(* The same square, or a king's step away. *)
Definition near a b := -1 <= file a - file b <= 1 /\ -1 <= rank a - rank b <= 1.

Definition king_step a b := near a b /\ ~ same a b.

Definition in_line a b := file a = file b \/ rank a = rank b.

Definition between a s b := a < s < b \/ b < s < a.

(* A piece on s stands in the way from a to b, along a file or along a rank. *)
Definition blocks a s b :=
  (file a = file s /\ file s = file b /\ between (rank a) (rank s) (rank b)) \/
  (rank a = rank s /\ rank s = rank b /\ between (file a) (file s) (file b)).

Definition in_check p := in_line (rook p) (black p) /\ ~ blocks (rook p) (king p) (black p).

Definition black_can_take p := near (black p) (rook p) /\ ~ near (king p) (rook p).

Section Board.
  Variables m n : Z.

  Definition on_board s := 0 <= file s < m /\ 0 <= rank s < n.

  (* The pieces stand on three squares of the board, and the kings do not touch. *)
  Definition placed p :=
    on_board (king p) /\ on_board (rook p) /\ on_board (black p) /\
    ~ same (rook p) (king p) /\ ~ same (rook p) (black p) /\ ~ near (king p) (black p).

  (* With White to move. *)
  Definition legal p := placed p /\ ~ in_check p.

  Definition king_move p q := king_step (king p) (king q) /\ same (rook p) (rook q).

  Definition rook_move p q :=
    same (king p) (king q) /\ in_line (rook p) (rook q) /\ ~ same (rook p) (rook q) /\
    ~ blocks (rook p) (king p) (rook q) /\ ~ blocks (rook p) (black p) (rook q).

  Definition white_move p q :=
    placed q /\ same (black p) (black q) /\ (king_move p q \/ rook_move p q).

  (* Any move but the capture of the rook. *)
  Definition black_move p q :=
    legal q /\ king_step (black p) (black q) /\ same (king p) (king q) /\ same (rook p) (rook q).

  (* White, to move in p, can force mate in at most so many moves. He has a move that does not
     lose the rook, does not stalemate, and wins in one move fewer against every reply. If there
     is no reply, it is mate. *)
  Fixpoint mate_within (moves : nat) (p : position) : Prop :=
    match moves with
    | O => False
    | S fewer =>
        exists q, white_move p q /\ ~ black_can_take q /\
                  (in_check q \/ exists r, black_move q r) /\
                  forall r, black_move q r -> mate_within fewer r
    end.

  Definition enough moves := forall p, legal p -> mate_within moves p.

  (* U(m,n) = u: the least number of moves that is enough from every legal position. *)
  Definition longest_mate (u : Z) :=
    exists moves, u = Z.of_nat moves /\ enough moves /\ forall k, enough k -> (moves <= k)%nat.
End Board.
