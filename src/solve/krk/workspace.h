/* The inside of a workspace, for the files that step a plane. */
#ifndef MNTB_SOLVE_KRK_WORKSPACE_H
#define MNTB_SOLVE_KRK_WORKSPACE_H

#include "solve/krk/marks.h"
#include "solve/krk/plane.h"
#include "solve/krk/rows.h"

/* A byte for each of Black's steps, and all eight at once. */
typedef union step_bytes {
    uint8_t of[MNTB_KING_STEPS];
    uint64_t all;
} step_bytes;

/* The neighbouring frontiers' entries for one white king, and his note. All zeros between steps. */
typedef struct pair_cell {
    uint32_t offsets[MNTB_KING_STEPS];
    step_bytes flags;
    uint32_t count, on_axis;
} pair_cell;

enum {
    SPARE_SETS = MNTB_KING_STEPS + 4,
    RECIPROCAL_BITS = 40
};

/* White kings are numbered with a frame around the board, so a step is a constant offset. */
struct workspace {
    const set_shape *shape;
    const solve_kernel *kernel;
    slab_pool *slabs;    /* for the planes' notes and histories */
    mntb_writer *writer; /* or NULL */

    uint8_t *vacant; /* the board's mask, without Black's king during a step */
    int stride, bitmap_words;
    uint64_t stride_reciprocal;
    pair_cell *cells;
    uint32_t *lost_at;             /* offsets in `lost`; 0 is the empty set */
    uint32_t *losers, loser_count; /* the kings that have an offset there */
    mark_set listed, woken;        /* has a cell in use; is next to a new loss */
    uint64_t *off_board;           /* a bitmap of the frame */
    set_list lost;                 /* those that have changed; between steps, an image */
    set_list next;
    mntb_buffer index, restored_history, whole_history;
    mntb_buffer notes, histories; /* the plane's next ones */

    set_list spare_room;
    rook_set *spare[SPARE_SETS];
    rook_rows rows, spare_rows;
    uint16_t *stage_room;
    grid_builder *builder;
};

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

/* Black's half of a step: fills `lost`, `lost_at` and `woken`, and renews the plane's notes. */
bool step_black(king_plane *self, workspace *work, int level,
                const plane_view steps[MNTB_KING_STEPS], level_counts *counts);

/* White's half: uses those up, fills `next`, and renews the plane's histories. */
bool step_white(king_plane *self, workspace *work, int level, const plane_view *own,
                level_counts *counts);

/* Gives a pair to the writer. The squares outside its present set take `moves`; 0 is a draw. */
bool hand_over(king_plane *self, workspace *work, uint32_t number, const history *past,
               const rook_set *present, int moves);

#endif
