/* The rules of chess on any board, under the position's variant.
 *
 * Where no variant is named, a pawn promotes on the last rank, and may go two squares from its
 * second rank unless that would promote it.
 *
 * Only mntb_check_position accepts any bytes; the rest expect a position that passes it. */
#ifndef MNTB_CHESS_RULES_H
#define MNTB_CHESS_RULES_H

#include "chess/castling.h"

/* White's pieces and then Black's: the king, the fairy pieces from A, and then from the queen down
 * to the pawns. Like pieces keep their order. */
mntb_position mntb_sorted_position(const mntb_position *position);

/* ---- Attacks ---- */

/* An index into the position's pieces, or MNTB_NOBODY. */
int mntb_attacker_of(const mntb_position *position, mntb_square square, int attacking_colour);

/* Whether the piece could capture on the square, pinned or not, whoever stands there. */
bool mntb_piece_attacks(const mntb_position *position, int piece, mntb_square square);
bool mntb_in_check(const mntb_position *position, int colour);

/* ---- Legality ---- */

/* Names the cause unless the fields are in range, each side has one king, the pieces stand on
 * different squares, every pawn is on a rank that a pawn can stand on, the kings do not touch and
 * the side not to move is not in check, and no unmodelled rule bears. Castling rights and an
 * en-passant square that cannot be real are no fault: the rules ignore them. */
mntb_status mntb_check_position(const mntb_position *position, mntb_error *error);

/* Whether a pawn can just have passed over the position's en-passant square. */
bool mntb_en_passant_is_possible(const mntb_position *position);

/* Bare kings, a lone knight, or only bishops, all on squares of one colour. On the smallest boards
 * even these may mate: this is the rule of 8x8, and the tables have the truth. */
bool mntb_has_insufficient_material(const mntb_position *position);

/* ---- Moves ---- */

/* The move may be any bytes. */
bool mntb_is_legal_move(const mntb_position *position, mntb_move move);
bool mntb_has_legal_move(const mntb_position *position);

/* Writes the first `capacity` legal moves, and returns the number of all. A rook alone may have
 * 30,000. The order depends on the order of the pieces. */
size_t mntb_legal_moves(const mntb_position *position, mntb_move *moves, size_t capacity);

/* No position of this board and variant, with at most so many men, has more moves, legal or not. */
size_t mntb_most_moves(const mntb_variant *variant, mntb_board board, int men);

/* Visits the legal moves until `visit` returns false, and says whether it got through them all. */
typedef bool mntb_move_visitor(void *context, mntb_move move);
bool mntb_visit_legal_moves(const mntb_position *position, mntb_move_visitor *visit, void *context);

/* The rest need a legal move. */
bool mntb_is_castling(const mntb_position *position, mntb_move move);
int mntb_captured_by(const mntb_position *position, mntb_move move); /* or MNTB_NOBODY */

/* The pieces keep their order; those after a captured one move up. */
void mntb_make_move(mntb_position *position, mntb_move move);

#endif
