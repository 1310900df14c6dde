/* The model of a KRvK block: the slices coded so far, and the probabilities learnt from them. It
 * predicts the next slice from its neighbours, and the coder spends bits only on the surprises.
 *
 * The encoder and the decoder must hold the same model at every step. docs/format.md specifies
 * each guess and the words used here, so changing a guess makes a new codec. */
#ifndef MNTB_TABLE_CODEC_KRK_MODEL_H
#define MNTB_TABLE_CODEC_KRK_MODEL_H

#include "table/codec/krk/coder.h"
#include "table/codec/krk/grid.h"
#include "table/codec/krk/layout.h"

enum {
    FILES,
    RANKS
};

enum {
    WAYS = MNTB_LANES, /* the moves of the kings that lead from a neighbour to a slice */
    SINGLE_STEPS = 4,  /* the first ways: one king moves one line */
    MNTB_MAX_BLOCK_WORDS = 1 << 26,
    CELL_MEMORY_BITS = 13,
    PACE_LINES = 64
};

typedef struct coded_slice {
    uint32_t
        starts;     /* in the model's words: each column's first file, then each row's first rank */
    uint32_t cells; /* in the model's words: the matrix, row by row */
    uint16_t columns, rows, base;
} coded_slice;

/* What the encoder is to write. */
typedef struct given_slice {
    uint16_t columns, rows;
    const uint16_t *components; /* the columns' starts, the rows' starts and the base */
    const uint16_t *cells;      /* only if the matrix is new */
} given_slice;

/* Slices are numbered from 1 here. Slice 0 stands for any that is absent, and has matrix 0. */
typedef struct slice_notes {
    uint16_t matrix;
    int16_t white[2], black[2]; /* the kings' lines, by axis */
} slice_notes;

typedef struct matrix_notes {
    uint16_t followers[WAYS];    /* the matrix that last came after this one, each way */
    uint16_t last_use[WAYS + 1]; /* the last slice to have it, by each way and then by any */
    uint16_t columns, rows;
    bool reused;
    uint32_t cells, duplicates; /* offsets in the model's words and duplicates */
    uint64_t moved;             /* the components that have ever changed from one use to another */
} matrix_notes;

/* How far a cut last moved from some line. */
typedef struct cut_pace {
    bool known;
    uint16_t lines;
} cut_pace;

typedef struct mntb_model {
    mntb_coder coder;
    mntb_board board;
    mntb_extent extent;
    mntb_lanes strides; /* how many slices back each neighbour is */
    bool malformed;

    coded_slice *slices;
    slice_notes *notes;
    mntb_buffer words, duplicates, matrices, scratch;

    /* The slice that is being coded. In the decoder `given` is all zeros. */
    uint32_t number;
    uint16_t around[WAYS]; /* its neighbours' numbers */
    given_slice given;

    struct {
        mntb_probability matrix[MNTB_GUESS_SETS], is_new, as_expected[2][WAYS + 1],
            unchanged[2][3][2][4];
        mntb_probability surprise[2][MNTB_GUESS_SETS], base[MNTB_GUESS_SETS], cut[MNTB_GUESS_SETS],
            duplicate[MNTB_GUESS_SETS], cell[MNTB_GUESS_SETS];
        mntb_number_contexts matrix_age, far_surprise, far_base, far_cut, far_duplicate, far_cell;
    } contexts;
    cut_pace paces[WAYS + 1][2][PACE_LINES];
    uint16_t cell_memory[1 << CELL_MEMORY_BITS]; /* by a hash of its context: last cell + 1 */
} mntb_model;

static inline uint16_t *mntb_model_words(const mntb_model *model)
{
    return (uint16_t *)model->words.bytes;
}

static inline matrix_notes *mntb_model_matrix(const mntb_model *model, uint32_t slice)
{
    return (matrix_notes *)model->matrices.bytes + model->notes[slice].matrix;
}

static inline int mntb_model_side(const mntb_model *model, int axis)
{
    return axis == FILES ? model->board.files : model->board.ranks;
}

/* Appends room for words, and returns it, or NULL. It may move the earlier ones. A vector may be
 * read or written at any word. */
static inline uint16_t *mntb_model_extend(mntb_model *model, size_t count)
{
    model->malformed |= count > MNTB_MAX_BLOCK_WORDS - model->words.size / sizeof(uint16_t);
    uint16_t *added =
        model->malformed ? NULL
                         : mntb_buffer_reserve(&model->words, (count + MNTB_LANES) * sizeof *added);
    model->words.size += added ? count * sizeof *added : 0;
    return added;
}

/* first ? a : b, without the branch, which would often be guessed wrong. */
static inline int mntb_pick(bool first, int a, int b)
{
    return b ^ ((a ^ b) & -(int)first);
}

static inline bool mntb_cut_is_at(int start, int line)
{
    return (unsigned)(start - line) <= 1;
}

static inline bool mntb_cut_is_near(int start, int line)
{
    return (unsigned)(start - line + 2) <= 5;
}

/* Where a cut of one slice goes in another, if it stays with the king that it is beside. */
static inline int mntb_carry_cut(int start, int axis, const slice_notes *from,
                                 const slice_notes *to)
{
    int with_black = mntb_pick(mntb_cut_is_near(start, from->black[axis]),
                               to->black[axis] - from->black[axis], 0);
    return start + mntb_pick(mntb_cut_is_at(start, from->white[axis]),
                             to->white[axis] - from->white[axis], with_black);
}

/* Every slice starts as absent, which reads as all draws. */
mntb_model *mntb_model_create(mntb_board board, mntb_extent extent, mntb_coder coder);
void mntb_model_destroy(mntb_model *model);

/* a + b - c, for the bases a and b of two neighbours and c of the slice that is a step from both,
 * if the block has such slices. */
int mntb_expected_base(const mntb_model *model, int otherwise);

#endif
