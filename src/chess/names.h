/* The names of files, squares, pieces and sides. */
#ifndef MNTB_CHESS_NAMES_H
#define MNTB_CHESS_NAMES_H

#include "chess/variant.h"

typedef struct mntb_name {
    char text[12];
} mntb_name;

/* Files run a...z, aa, ab...; ranks count from 1. Neither coordinate may be negative. */
mntb_name mntb_file_name(int file);
mntb_name mntb_square_name(mntb_square square);

const char *mntb_colour_name(int colour); /* "White" */

/* "archbishop", or "fairy piece" for one that has only a letter. */
const char *mntb_piece_name(const mntb_variant *variant, int kind);

/* As in a FEN: capitals for White. The variant has the kind. */
static inline char mntb_fen_letter(const mntb_variant *variant, int colour, int kind)
{
    return (char)(variant->letters[kind] + (colour == MNTB_WHITE ? 0 : 'a' - 'A'));
}

#endif
