/* One thread's scratch memory for advancing a plane, allocated once so that a level allocates
 * little. Between planes, `inputs`, `lost_at` and the marks are all zeros. */
#ifndef MNTB_SOLVE_KRK_WORKSPACE_H
#define MNTB_SOLVE_KRK_WORKSPACE_H

#include "solve/krk/frontier.h"
#include "solve/krk/history.h"
#include "solve/krk/marks.h"
#include "solve/krk/rows.h"
#include "table/codec/krk/writer.h"

/* A byte for each of Black's steps, and all eight at once. */
typedef union step_bytes {
    uint8_t of[MNTB_KING_STEPS];
    uint64_t all;
} step_bytes;

/* What Black's half knows of one pair: its entries in the frontiers around, and its lost note. */
typedef struct pair_inputs {
    uint32_t offsets[MNTB_KING_STEPS];
    step_bytes flags;
    uint32_t count, on_axis;
} pair_inputs;

enum {
    SPARE_SETS = MNTB_KING_STEPS + 4,
    RECIPROCAL_BITS = 40
};

/* White kings are numbered with a frame around the board, so a step is a constant offset. */
typedef struct workspace {
    const set_shape *shape;
    const solve_kernel *kernel;
    slab_pool *slabs;    /* for the planes' notes and histories */
    mntb_writer *writer; /* or NULL */

    uint8_t *vacant; /* the board's mask, without Black's king while a plane is advanced */
    int stride, bitmap_words;
    uint64_t stride_reciprocal;
    pair_inputs *inputs;
    uint32_t *lost_at;             /* offsets in `lost`; 0 is the empty set */
    uint32_t *losers, loser_count; /* the kings that have an offset there */
    mark_set listed, woken;        /* kings whose inputs are in use; kings beside a new loss */
    uint64_t *off_board;           /* a bitmap of the frame */
    set_list lost; /* the lost sets that have changed; between planes, a mirror image */
    set_list next;
    mntb_buffer index, restored_history, whole_history;
    mntb_buffer notes, histories; /* the plane's, for the next level */

    set_list spare_room;
    rook_set *spare[SPARE_SETS];
    rook_rows rows, spare_rows;
    uint16_t *stage_room;
    grid_builder *builder;
} workspace;

static inline int workspace_stride(mntb_board board)
{
    return board.files + 2;
}

static inline int workspace_bitmap_words(mntb_board board)
{
    return workspace_stride(board) * (board.ranks + 2) / 64 + 1;
}

static inline uint32_t king_number(int stride, mntb_square king)
{
    return (uint32_t)((king.rank + 1) * stride + king.file + 1);
}

static inline mntb_square king_square(const workspace *work, uint32_t number)
{
    int row = (int)(number * work->stride_reciprocal >> RECIPROCAL_BITS);
    return mntb_square_at((int)number - row * work->stride - 1, row - 1);
}

static inline void bitmap_set(uint64_t *bitmap, uint32_t bit)
{
    bitmap[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* With a writer, histories and symmetric positions are kept. */
workspace *workspace_create(const set_shape *shape, const solve_kernel *kernel, slab_pool *slabs,
                            mntb_writer *writer);
void workspace_destroy(workspace *work);
size_t workspace_bytes(const set_shape *shape);

/* Leaves only the empty set in `lost`. False if memory ran out. */
bool workspace_clear_lost(workspace *work);

#endif
