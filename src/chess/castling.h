/* Castling, by the position's variant.
 *
 * Where no variant is named, the king's home is file number files / 2 (from 0) of its first rank:
 * e1 on 8 files, f1 on 10. The rook's is the corner, which must be at least three files away. The
 * king goes two files toward the rook, and the rook to the square that the king crossed. */
#ifndef MNTB_CHESS_CASTLING_H
#define MNTB_CHESS_CASTLING_H

#include "chess/position.h"

typedef struct mntb_castling {
    mntb_square king, king_target, rook, rook_target;
} mntb_castling;

static inline unsigned mntb_castling_right(int colour, bool kingside)
{
    return (unsigned)(kingside ? MNTB_WHITE_KINGSIDE : MNTB_WHITE_QUEENSIDE) << 2 * colour;
}

static inline bool mntb_castles_with(const mntb_variant *variant, int kind)
{
    uint64_t kinds = variant->castling.rook_kinds;
    return kinds ? kinds >> kind & 1 : kind == MNTB_ROOK;
}

/* Finds the squares of a castling. False unless king and rook are at home; the rights are not read.
 */
bool mntb_castling_of(const mntb_position *position, int colour, bool kingside,
                      mntb_castling *castling);

/* The rights whose king and rook are at home. */
unsigned mntb_possible_castling(const mntb_position *position);

/* As UCI has it: the king goes to its target. In Chess960, and wherever that is less than two
 * files toward the rook, it goes to its own rook's square instead. */
mntb_move mntb_castling_move(const mntb_variant *variant, const mntb_castling *castling);

/* In Chess960, names the rook that has a right, which is otherwise the outermost of its wing. Set
 * the variant first. It does nothing in other variants. */
void mntb_set_castling_rook(mntb_position *position, int colour, bool kingside, int file);

#endif
