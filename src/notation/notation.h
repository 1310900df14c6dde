/* Positions and moves as text (docs/positions.md). Text to read need not end in a NUL. Positions
 * to write must pass mntb_check_position. */
#ifndef MNTB_NOTATION_NOTATION_H
#define MNTB_NOTATION_NOTATION_H

#include "base/buffer.h"
#include "chess/names.h"
#include "chess/rules.h"

#include <mntb/diagram.h>

/* ---- Reading ---- */

enum {
    /* Bytes in one position's text: room for the longest board and a whole mate on it. */
    MNTB_MAX_TEXT = 1 << 21
};

typedef struct mntb_read_options {
    mntb_board board; /* of a piece list, and a FEN must agree; zeros leave it to the text */
    bool game_end;    /* a PGN game with a FEN tag stands for its last position, not its first */
    bool problem;     /* a Lichess puzzle stands for the position after its first move */
    const mntb_variant *variant; /* NULL leaves it to the text */
    mntb_rule rule; /* the position gets it, and the moves in the text keep the clocks by it */

    /* Looks up the variant that a text names, as mntb_find_variant does if this is NULL. */
    mntb_status (*find_variant)(void *finder, const char *name, const mntb_variant **variant,
                                mntb_error *error);
    void *finder;
} mntb_read_options;

typedef struct mntb_reading {
    mntb_position position; /* legal, with only such castling and en passant as can be real */
    bool piece_list;        /* the form says nothing of castling, and none is granted */
    int32_t mate_in;        /* moves, if the text stipulates a direct mate; otherwise 0 */
    char other_aim[48];     /* any other stipulation, such as "h#2"; mostly empty */
    char warning[MNTB_WARNING_TEXT_SIZE]; /* what was ignored or assumed; mostly empty */
} mntb_reading;

/* Reads a position in any of its forms. `options` may be NULL.
 * After MNTB_ILLEGAL_POSITION the reading still holds the board, the pieces and the side. */
mntb_status mntb_read_position(const char *text, size_t length, const mntb_read_options *options,
                               mntb_reading *reading, mntb_error *error);

/* A legal move, in UCI's form or in SAN. Signs such as "!?", "e.p." or "±" may be joined to it. */
mntb_status mntb_read_move(const mntb_position *position, const char *text, size_t length,
                           mntb_move *move, mntb_error *error);

/* Plays a list of moves, which may have move numbers and signs between them. */
mntb_status mntb_play_moves(mntb_position *position, const char *text, size_t length,
                            mntb_error *error);

/* A whole square name. It may lie off any given board. */
bool mntb_read_square(const char *text, size_t length, mntb_square *square);

/* ---- Writing ---- */

typedef struct mntb_move_text {
    char text[32];
} mntb_move_text;

mntb_move_text mntb_move_to_uci(const mntb_position *position, mntb_move move);

/* The move must be legal. The rules supply what tells it from others, and the + or #. */
mntb_move_text mntb_move_san(const mntb_position *position, mntb_move move);

typedef struct mntb_material_text {
    char text[MNTB_MAX_PIECES + 2];
} mntb_material_text;

/* "KRvK", White first. */
mntb_material_text mntb_material_name(const mntb_position *position);

/* These append to the buffer, and keep a NUL after its end. The caller checks `failed`. */

void mntb_write_fen(mntb_buffer *out, const mntb_position *position);

/* Whole lines. On a large board, runs of empty files and ranks are left out and marked. */
void mntb_write_diagram(mntb_buffer *out, const mntb_position *position);

/* The arrow lies on the board, and the lifted piece is one of the position's. */
void mntb_write_picture(mntb_buffer *out, const mntb_diagram *diagram, mntb_diagram_style style);

#endif
