/* One level of retrograde analysis on a plane: all pairs of kings with Black's on one square.
 *
 * A pair's won set holds the rook squares from which White, to move, mates within so many moves.
 * It starts as the squares that give check: Black may not step into those, so counting them as won
 * makes his lost set exactly the intersection of the won sets of his steps, less stalemates.
 * White's moves stay inside the plane, so lost sets are used at once and never stored. */
#ifndef MNTB_SOLVE_KRK_PLANE_H
#define MNTB_SOLVE_KRK_PLANE_H

#include "chess/krk.h"
#include "solve/krk/frontier.h"
#include "solve/krk/history.h"
#include "solve/krk/kernel.h"
#include "solve/krk/slabs.h"
#include "table/codec/krk/writer.h"

/* What a plane sees of another: its frontier, and its pairs that are not in that. */
typedef struct plane_view {
    const frontier *open;      /* NULL off the board */
    const rook_set *untouched; /* the checks, with White's king off their lines */
    const rook_set *complete;
} plane_view;

/* What is remembered of a lost set that may still grow. */
typedef struct lost_note {
    uint32_t king; /* White's, by its number */
    uint32_t count, on_axis;
    uint8_t complete_steps[MNTB_KING_STEPS];
} lost_note;

typedef struct king_plane {
    mntb_square black_king;
    uint64_t *settled;    /* a bit for each white king that needs no more work */
    slab_piece notes;     /* of lost_note */
    slab_piece histories; /* one for each open pair, in the frontier's order */
    mntb_buffer archive;  /* the older stages of long histories */
    int32_t longest_moves;
    mntb_krk longest;
} king_plane;

/* Positions gained at one level, by side to move. */
typedef struct level_counts {
    uint64_t positions[2];
    uint64_t on_axis[2]; /* those that a reflection leaves as they are */
    uint64_t completed_pairs;
} level_counts;

/* One thread's room to work in. With a writer, histories and symmetric positions are kept. */
typedef struct workspace workspace;

workspace *workspace_create(const set_shape *shape, const solve_kernel *kernel, slab_pool *slabs,
                            mntb_writer *writer);
void workspace_destroy(workspace *work);
size_t workspace_bytes(const set_shape *shape);

size_t plane_settled_bytes(mntb_board board);
bool plane_init(king_plane *self, const workspace *work, mntb_square black_king);
void plane_free(king_plane *self, slab_pool *slabs);

/* Fills an empty list with a plane's untouched set, and then its complete one. */
bool plane_make_fixed_sets(workspace *work, mntb_square black_king, set_list *fixed);

/* Finds the losses in `level` moves and the wins in one more. The plane's next frontier
 * lasts until the workspace is used again. False if memory ran out. */
bool plane_step(king_plane *self, workspace *work, int level, const plane_view *own,
                const plane_view steps[MNTB_KING_STEPS], level_counts *counts, frontier *next);

/* Hands over the pairs that are still open when nothing changes any more: they have draws. */
bool plane_finish(king_plane *self, workspace *work, const frontier *open);

/* Reflects a frontier. The image lasts until the next step or such call. */
bool frontier_reflect(workspace *work, mntb_symmetry symmetry, frontier *reflected);

#endif
