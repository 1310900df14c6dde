/* A claim is a statement that can be tested board by board. To add one, describe it in a file of
 * this folder and list it in catalogue.c; longest.c has the shortest examples.
 *
 * The claims see tables and solvers only through the public headers, as any user's program does. */
#ifndef MNTB_CLAIMS_CLAIM_H
#define MNTB_CLAIMS_CLAIM_H

#include <mntb/mntb.h>
#include <stdbool.h>

enum {
    CLAIM_MAX_PARTS = 12,
    CLAIM_SILENT = -1,        /* as a claimed value: the part says nothing about this board */
    CLAIM_NO_MATE = INT32_MAX /* as a number of moves */
};

/* White's other piece stands as the rook, whatever it is. */
typedef struct claim_squares {
    mntb_square white_king, rook, black_king;
} claim_squares;

static inline mntb_square claim_square(int file, int rank)
{
    return (mntb_square){(int16_t)file, (int16_t)rank};
}

/* Of three pieces in any order. */
static inline claim_squares claim_squares_of(const mntb_piece *pieces)
{
    claim_squares squares = {0};
    for (const mntb_piece *piece = pieces; piece < pieces + 3; piece++)
        *(piece->kind != MNTB_KING      ? &squares.rook
          : piece->colour == MNTB_WHITE ? &squares.white_king
                                        : &squares.black_king) = piece->square;
    return squares;
}

/* The board with its shorter side first. */
static inline mntb_board claim_upright(mntb_board board)
{
    return board.files > board.ranks ? (mntb_board){board.ranks, board.files} : board;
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
    bool queen;     /* White has one in place of the rook */
    bool symmetric; /* m x n and n x m are one case, and the functions get m <= n */
    claim_part parts[CLAIM_MAX_PARTS + 1];
    /* For parts that need more than U(m,n): looks at one board's table (see trial.h). */
    void (*examine)(claim_trial *trial);
} claim;

static inline mntb_table_id claim_table(const claim *subject, mntb_board board)
{
    return subject->queen ? (mntb_table_id){NULL, board, "KQvK"}
                          : (mntb_table_id){NULL, board, "KRvK"};
}

enum {
    CLAIM_ROOK = 1 /* its place among a position's pieces */
};

static inline mntb_position claim_position(const claim *subject, mntb_board board,
                                           claim_squares squares, int side_to_move)
{
    return (mntb_position){
        .board = board,
        .side_to_move = (uint8_t)side_to_move,
        .move_number = 1,
        .piece_count = 3,
        .pieces = {{squares.white_king, MNTB_WHITE, MNTB_KING},
                   {squares.rook, MNTB_WHITE, subject->queen ? MNTB_QUEEN : MNTB_ROOK},
                   {squares.black_king, MNTB_BLACK, MNTB_KING}}};
}

/* Ends with NULL. */
extern const claim *const claim_catalogue[];

/* NULL if there is none of that name. */
const claim *claim_named(const char *name);

#endif
