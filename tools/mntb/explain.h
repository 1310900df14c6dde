/* The two things that explain shows. Both return the exit code. */
#ifndef MNTB_EXPLAIN_H
#define MNTB_EXPLAIN_H

#include "problem.h"

/* The control table of one king's field. */
int explain_field(const problem *posed, int colour, cli_format format);

/* The squares that a piece attacks. The position need not be legal. */
int explain_reach(const mntb_position *position, int piece, cli_format format);

typedef struct piece_name {
    char text[16];
} piece_name;

/* "Ne4" for either colour; a pawn has its P. */
static inline piece_name name_piece(const mntb_position *position, mntb_piece piece)
{
    piece_name name;
    snprintf(name.text, sizeof name.text, "%c%s", mntb_variant_of(position)->letters[piece.kind],
             mntb_square_name(piece.square).text);
    return name;
}

static inline const char *colour_key(int colour)
{
    return colour == MNTB_WHITE ? "white" : "black";
}

#endif
