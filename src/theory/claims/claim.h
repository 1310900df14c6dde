/* A claim is a statement that can be tested board by board. To add one, describe it in a file of
 * this folder and list it in catalogue.c; longest.c has the shortest examples. */
#ifndef MNTB_CLAIMS_CLAIM_H
#define MNTB_CLAIMS_CLAIM_H

#include "chess/ending.h"
#include "chess/krk.h"

enum {
    CLAIM_MAX_PARTS = 12,
    CLAIM_SILENT = -1,        /* as a claimed value: the part says nothing about this board */
    CLAIM_NO_MATE = INT32_MAX /* as a number of moves */
};

/* Of three pieces in any order. White's piece stands as the rook, whatever it is. */
static inline mntb_krk claim_krk_of(const mntb_piece *pieces)
{
    mntb_krk krk = {0};
    for (const mntb_piece *piece = pieces; piece < pieces + 3; piece++)
        *(piece->kind != MNTB_KING      ? &krk.rook
          : piece->colour == MNTB_WHITE ? &krk.white_king
                                        : &krk.black_king) = piece->square;
    return krk;
}

/* What the actual value is said to be, against the claimed one. */
typedef enum claim_relation {
    CLAIM_EQUAL,
    CLAIM_AT_MOST,
    CLAIM_AT_LEAST
} claim_relation;

/* How a part's cases are reported, beside its counterexamples. */
typedef enum claim_view {
    CLAIM_TALLY,           /* only counted */
    CLAIM_LIST,            /* one a line */
    CLAIM_GRID_OF_VALUES,  /* one a board: actual beside claimed */
    CLAIM_GRID_OF_EXCESSES /* one a board: actual less claimed */
} claim_view;

/* One equation or inequality of a claim. */
typedef struct claim_part {
    const char *label; /* NULL ends the list */
    claim_relation relation;
    claim_view view;
    int32_t (*longest)(int m, int n); /* if the part is about U(m,n): the value claimed */
    bool counts_positions;            /* rather than moves */
    const void *data;                 /* for `examine` */
} claim_part;

typedef struct claim_trial claim_trial;

typedef struct claim {
    const char *name, *summary, *statement, *source;
    const char *domain; /* `covers` in words */
    bool (*covers)(int m, int n);
    const char *default_range;
    int piece;      /* White's, for a claim on longest mates with another than the rook; else 0 */
    bool symmetric; /* m x n and n x m are one case, and the functions get m <= n */
    claim_part parts[CLAIM_MAX_PARTS + 1];
    /* For parts that need more than U(m,n): looks at one board's table (see trial.h). */
    void (*examine)(claim_trial *trial);
} claim;

static inline mntb_ending claim_ending(const claim *subject, mntb_board board)
{
    mntb_ending ending = mntb_krk_ending(board);
    ending.material.kinds[1] = (uint8_t)(subject->piece ? subject->piece : MNTB_ROOK);
    return ending;
}

static inline mntb_material_letters claim_material(const claim *subject)
{
    return mntb_spell_material(claim_ending(subject, (mntb_board){0}).material, &mntb_orthodox);
}

/* Ends with NULL. */
extern const claim *const claim_catalogue[];

/* NULL if there is none of that name. */
const claim *claim_named(const char *name);

#endif
