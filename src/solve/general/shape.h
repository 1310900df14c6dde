/* How an ending's positions lie in sets of bits, and how the men move through them.
 *
 * Planes and rows are the table's (codec/general/layout.h). A row takes a word for each 64 squares
 * of Black's king, and a plane keeps each of those words of all its rows together, as a layer. So
 * Black's king moves by shifts, and any other man by whole words: across planes if he is White's
 * king with no pawns on the board, and otherwise along a dimension.
 *
 * Only White's home squares have planes. The squares around them have ghosts: mirror images of a
 * plane, kept up to date, so that his steps need not think of symmetry. */
#ifndef MNTB_SOLVE_GENERAL_SHAPE_H
#define MNTB_SOLVE_GENERAL_SHAPE_H

#include "solve/general/kernel.h"
#include "table/codec/general/layout.h"

enum {
    MAX_KING_TERMS = 2 * MNTB_KING_STEPS
};

typedef struct king_term {
    int32_t layer; /* that the step leads to */
    int left, right;
    uint64_t mask;
} king_term;

typedef struct layer_steps {
    int count;
    king_term terms[MAX_KING_TERMS];
} layer_steps;

typedef struct ghost_plane {
    int32_t square;
    mntb_symmetry symmetry; /* takes its plane to it */
    int32_t next;           /* ghost of the same plane, or -1 */
} ghost_plane;

typedef struct plane_steps {
    int count;
    int32_t
        neighbours[MNTB_KING_STEPS]; /* a plane's number, or the count of planes plus a ghost's */
    int32_t first_ghost;             /* or -1 */
} plane_steps;

typedef struct general_shape {
    mntb_general_layout layout;
    const general_kernel *kernel;
    mntb_phase
        phase; /* under the ending's rule; never a bare king's, so the same for either side */
    int32_t area, layers;
    int32_t lag, loss_sets; /* from a loss's value to that of the move into it: see placement.h */
    size_t rows, plane_words;
    size_t strides[MNTB_MAX_MEN]; /* in rows, by man; 0 for one who has no dimension */
    /* A band is the layers that are worked on together, and skipped together. */
    int32_t band_shift, bands;   /* 1 << band_shift layers each */
    int32_t planes, ghost_count; /* of one placement of the pawns */

    uint64_t *without; /* by layer and square: the rest of the board */
    uint64_t *around;  /* by layer and square: it and the squares that touch it */
    general_route routes[MNTB_MAX_MEN];
    layer_steps *black_steps;
    plane_steps *white_steps;
    ghost_plane *ghosts;
    /* For the symmetries that a ghost has: the image of each row and, if a row is one word, of each
     * value of each of its bytes. */
    uint32_t *row_images[MNTB_SYMMETRIES];
    uint64_t (*byte_images[MNTB_SYMMETRIES])[256];
} general_shape;

/* Fails with MNTB_OUT_OF_MEMORY or MNTB_OVER_LIMIT, and must be freed even then. */
mntb_status general_shape_init(general_shape *shape, const mntb_ending *ending,
                               const general_kernel *kernel);
void general_shape_free(general_shape *shape);

static inline int colour_of(const general_shape *shape, int man)
{
    return mntb_colour_of_man(shape->layout.ending.material, man);
}

static inline uint64_t square_bit(int32_t square, int32_t layer)
{
    return (uint64_t)(square / WORD_BITS == layer) << square % WORD_BITS;
}

static inline int32_t squares_in_layer(const general_shape *shape, int32_t layer)
{
    int32_t left = shape->area - layer * WORD_BITS;
    return left < WORD_BITS ? left : WORD_BITS;
}

/* Steps the men of the first `dimensions` dimensions on, as an odometer does. */
static inline void next_squares(const general_shape *shape, int dimensions, int32_t *squares)
{
    while (dimensions-- && ++squares[shape->layout.dimensions[dimensions]] == shape->area)
        squares[shape->layout.dimensions[dimensions]] = 0;
}

static inline void next_row(const general_shape *shape, int32_t *squares)
{
    next_squares(shape, shape->layout.dimension_count, squares);
}

/* Whether all but Black's king and the man `ignored`, who may be -1, are on different squares. */
static inline bool stand_apart(const general_shape *shape, const int32_t *squares, int ignored)
{
    int king = shape->layout.black_king;
    for (int a = 1; a < shape->layout.ending.material.men; a++)
        for (int b = 0; b < a && a != king && a != ignored; b++)
            if (squares[a] == squares[b] && b != king && b != ignored)
                return false;
    return true;
}

/* The square that a step leads to, or -1. */
static inline int32_t square_after(mntb_board board, int32_t square, int files, int ranks)
{
    int file = square % board.files + files, rank = square / board.files + ranks;
    bool on_board = file >= 0 && file < board.files && rank >= 0 && rank < board.ranks;
    return on_board ? rank * board.files + file : -1;
}

#endif
