/* The names of files, squares, pieces and sides. */
#ifndef MNTB_CHESS_NAMES_H
#define MNTB_CHESS_NAMES_H

#include "chess/board.h"

typedef struct mntb_name {
    char text[12];
} mntb_name;

/* Files run a...z, aa, ab...; ranks count from 1. Neither coordinate may be negative. */
mntb_name mntb_file_name(int file);
mntb_name mntb_square_name(mntb_square square);

const char *mntb_colour_name(int colour); /* "White" */
const char *mntb_kind_name(int kind);     /* "rook" */

/* As in a FEN: capitals for White. */
static inline char mntb_piece_letter(int colour, int kind)
{
    return (colour == MNTB_WHITE ? "?PNBRQK" : "?pnbrqk")[kind];
}

#endif
