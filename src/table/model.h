/* What encoder and decoder both know of a block so far, and from which they predict its next
 * slice. docs/format.md specifies every guess: changing one makes a new codec. */
#ifndef MNTB_TABLE_MODEL_H
#define MNTB_TABLE_MODEL_H

#include "table/block.h"
#include "table/coder.h"
#include "table/grid.h"

/* Where White's king stood in the slices that are consulted. */
enum {
    LEFT,
    TWO_LEFT,
    ABOVE,
    ABOVE_LEFT,
    ABOVE_RIGHT,
    TWO_ABOVE,
    NEIGHBOURS
};

enum {
    MNTB_MAX_BLOCK_WORDS = 1 << 26,
    CELL_MEMORY_BITS = 13,
    GUESS_SETS = 1 << MNTB_GUESSES
};

/* Slices are numbered from 1 here. Slice 0 stands for any that is absent, and has matrix 0. */
typedef struct matrix_notes {
    uint32_t cells, twins; /* offsets in the model's words and twins */
    uint16_t columns, rows;
    uint16_t to_right, below;          /* the matrices that last followed this one */
    uint16_t last_use[NEIGHBOURS + 1]; /* by the neighbour that it came from; or from anywhere */
    mntb_square last_king;
    bool reused;
    uint64_t moved; /* the components that have ever changed from one use to another */
} matrix_notes;

typedef struct mntb_model {
    mntb_coder coder;
    mntb_board board;
    bool malformed;

    mntb_slice *slices;
    uint16_t *matrix_of;
    mntb_buffer words, twins, matrices;

    /* The slice that is being coded. `given` is the encoder's, and NULL in the decoder. */
    uint32_t number, around[NEIGHBOURS];
    mntb_square white_king, black_king;
    const mntb_grid *given;

    struct {
        mntb_odds matrix[GUESS_SETS], is_new, as_expected[2][NEIGHBOURS + 1], unchanged[2][3][2][4];
        mntb_odds surprise[2][GUESS_SETS], base[GUESS_SETS], cut[GUESS_SETS], twin[GUESS_SETS],
            cell[GUESS_SETS];
        mntb_number_odds matrix_age, far_surprise, far_base, far_cut, far_twin, far_cell;
    } odds;
    uint16_t
        cell_memory[1 << CELL_MEMORY_BITS]; /* the last cell seen in each surrounding, plus 1 */
} mntb_model;

static inline uint16_t *mntb_model_words(const mntb_model *model)
{
    return (uint16_t *)model->words.bytes;
}

static inline matrix_notes *mntb_model_matrix(const mntb_model *model, uint32_t slice)
{
    return (matrix_notes *)model->matrices.bytes + model->matrix_of[slice];
}

/* Appends room for words, and returns it, or NULL. It may move the earlier ones. */
static inline uint16_t *mntb_model_extend(mntb_model *model, size_t count)
{
    model->malformed |= count > MNTB_MAX_BLOCK_WORDS - model->words.size / sizeof(uint16_t);
    uint16_t *added =
        model->malformed ? NULL : mntb_buffer_reserve(&model->words, count * sizeof *added);
    model->words.size += added ? count * sizeof *added : 0;
    return added;
}

/* Every slice starts as absent, which reads as all draws. */
mntb_model *mntb_model_create(mntb_board board, uint32_t slices, mntb_coder coder);
void mntb_model_destroy(mntb_model *model);

/* Codes the slice that the model names. The encoder gives its matrix's number, counted from 1.
 * False if memory ran out, or the model is now malformed. */
bool mntb_code_slice(mntb_model *model, uint16_t matrix);

/* The rest of a slice whose matrix has not been seen. */
bool mntb_code_new_matrix(mntb_model *model);

#endif
