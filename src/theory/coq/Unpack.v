(* Turns the numbers that export.py writes into tables. Nothing is proved of this file, and nothing
   needs to be: the checks run on whatever tables come out. *)
From Coq Require Import Uint63 PArray.
From KRK Require Export Chase Games.

(* A token copies a run of earlier cells, and then adds one cell. From its low bits up, it has that
   cell's byte (8 bits), the run's length (22) and how far back the run starts. *)
Section Tokens.
  Local Open Scope uint63_scope.

  Definition entries : array (option Z) :=
    fold_left (fun a v => a.[of_Z (v mod 256) <- Some v]) (range (-128) 126) (make 256 None).

  Definition repeat_int {A} (n : int) (f : int -> A -> A) (a : A) :=
    snd (Z.iter (to_Z n) (fun '(i, a) => (i + 1, f i a)) (0, a)).

  Definition apply_token (state : int * array (option Z)) token :=
    let (next, cells) := state in
    let count := (token >> 8) land 4194303 in
    let from := next - (token >> 30) in
    let cells := repeat_int count (fun i a => a.[next + i <- a.[from + i]]) cells in
    (next + count + 1, cells.[next + count <- entries.[token land 255]]).

  Definition unpack (count : int) (pages : list (array int)) :=
    snd (fold_left (fun state page => repeat_int (PArray.length page)
                                                 (fun i state => apply_token state page.[i]) state)
                   pages (0, make count None)).

  Definition table_at (cells : array (option Z)) (first columns : int) : table :=
    fun x y => cells.[first + number x * columns + number y].
End Tokens.

(* The code's number in the certificate's format, and then its place among those in use. *)
Definition scale_of (s : shape) (places : array int) :=
  Scale s (fun c =>
    let kings_digits := ((kings s + lead c) * (ends s + 1) + below c) * (ends s + 1) + above c in
    let rook := 2 * reach s + edge s + from_king c + from_black c + from_first c - from_last c in
    places.[of_Z (kings_digits * (4 * reach s + 2 * edge s + 1) + rook)]).

(* One of a game's tables, which are stored row by row. *)
Definition game_table cells (codes columns : Z) (i j : Z) :=
  table_at cells (of_Z ((i * columns + j) * codes * codes)) (of_Z codes).

Definition lesser (a b : option Z) :=
  match a, b with Some u, Some v => Some (Z.min u v) | None, _ => b | _, None => a end.

(* The certificate stores a turn only where it is cheaper than both chases. *)
Definition with_chases (chase turn : table) : table :=
  fun x y => lesser (turn x y) (lesser (chase x y) (chase x (flip y))).
