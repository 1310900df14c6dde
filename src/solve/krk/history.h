/* A pair's *history* is the won sets that it has had, each kept as a small *stage*. Every stage
 * contains the one before, so a square's distance to mate is that of the first stage that has it.
 * When the pair is complete, its history becomes a grid of distances for the table, and is dropped.
 */
#ifndef MNTB_SOLVE_KRK_HISTORY_H
#define MNTB_SOLVE_KRK_HISTORY_H

#include "base/buffer.h"
#include "solve/krk/simplify.h"

/* The stages follow. The pair's present set is not among them, since the frontier has it. */
struct history {
    unsigned bytes : 31, has_archive : 1;
    uint16_t stages, present_moves;
};

enum {
    STAGE_COLUMNS = 16
};

/* A won set as a small matrix of bits, whose size does not grow with the board. The words are each
 * column's first file, each row's first rank, and for each STAGE_COLUMNS columns the rows' bits. */
struct history_stage {
    uint16_t moves, columns, rows;
    uint16_t words[];
};

static inline size_t stage_bytes(size_t columns, size_t rows)
{
    size_t words = columns + rows + rows * ((columns + STAGE_COLUMNS - 1) / STAGE_COLUMNS);
    return (sizeof(history_stage) + 2 * words + _Alignof(history) - 1) & -_Alignof(history);
}

static inline const history_stage *history_first_stage(const history *past)
{
    return (const history_stage *)(past + 1);
}

static inline const history_stage *stage_next(const history_stage *stage)
{
    return (const history_stage *)((const uint8_t *)stage +
                                   stage_bytes(stage->columns, stage->rows));
}

static inline const uint16_t *stage_ranks(const history_stage *stage)
{
    return stage->words + stage->columns;
}

/* For making a stage: two lists with an entry for each lane, and a vector to spare after each. */
static inline size_t stage_room_words(const set_shape *shape)
{
    return 2 * ((size_t)shape->board.ranks + VECTOR_BYTES);
}

/* Appends to `list` the history of a pair whose set has changed at `moves`. That is a copy of
 * `past` with its present set, `replaced`, as one more stage; or an empty one if `past` is NULL. */
bool history_extend(mntb_buffer *list, const set_shape *shape, const solve_kernel *kernel,
                    const history *past, const rook_set *replaced, uint16_t *room, int moves);

/* A history is copied at every level, and a few grow for as many levels as the board has ranks. So
 * the stages of a long one move to the plane's archive. `last` is the last history of the list. */
bool history_archive_if_long(mntb_buffer *list, history *last, uint32_t king, mntb_buffer *archive);

/* Takes a pair's stages out of the archive, and returns its whole history in `room`, or NULL. */
const history *history_restore(mntb_buffer *archive, uint32_t king, const history *recent,
                               mntb_buffer *room);

typedef struct grid_builder grid_builder;

grid_builder *grid_builder_create(const set_shape *shape, const solve_kernel *kernel);
void grid_builder_destroy(grid_builder *builder);

/* Squares that no stage holds take the present moves, or are draws if those are 0. The grid lasts
 * until the next call; NULL means that memory ran out. */
const mntb_grid *history_to_grid(grid_builder *builder, const history *past, king_pair kings);

#endif
