/* A variant in Fairy-Stockfish's terms, which are wider than ours. A section changes its parent's
 * outline, and only the result must be one that mntb models. */
#ifndef MNTB_VARIANTS_OUTLINE_H
#define MNTB_VARIANTS_OUTLINE_H

#include "chess/variant.h"
#include "notation/variants/keys.h"
#include "notation/variants/section.h"

enum {
    OUTLINE_MAX_SIDE = 26,
    OUTLINE_LETTERS = 26
};

typedef struct outline_piece {
    char key[16];   /* such as "archbishop" or "customPiece1"; empty if the letter is free */
    char betza[48]; /* empty for a built-in parent's piece, which has `movement` */
    mntb_movement movement;
    const char *name;
    bool promotes[2]; /* pawns of that colour may become this */
    int limit;
} outline_piece;

/* For each rank, a bit for each file. */
typedef struct outline_region {
    uint32_t ranks[OUTLINE_MAX_SIDE];
    bool from_own_side; /* so Black's ranks count from the top, however many there are */
} outline_region;

/* Arrays of two go by colour, or in castling by wing. Files and ranks count from 0. */
typedef struct outline {
    int files, ranks;
    outline_piece pieces[OUTLINE_LETTERS];
    char start[INI_LINE_SIZE];
    outline_region promotion[2], double_step[2], en_passant[2];
    bool must_promote, has_double_step, immobility_illegal;
    char en_passant_types[2][8];
    bool castling, chess960;
    int castling_rank, king_targets[2], rook_files[2];
    char castling_rooks[2][8];
    char counting[16];
    unmodelled_keys unmodelled;
} outline;

/* NULL gives the rules of chess with no pieces, as for a section that has no parent. */
void outline_of_variant(outline *out, const mntb_variant *variant);

/* A fault is named with its line. */
mntb_status outline_apply(outline *out, ini_section *section, mntb_error *error);

/* For outline_apply. */
mntb_status outline_apply_pieces(outline *out, ini_section *section, mntb_error *error);
void outline_inherit_pieces(outline *out, const mntb_variant *variant);

#endif
