/* A *plane* is all the pairs that have Black's king on one square.
 *
 * A pair's won set starts as the squares that give check. Black may not step into those, so
 * counting them as won makes his lost set exactly the intersection of the won sets of his steps,
 * less the stalemates. The pair is *untouched* while that is all, *open* once it has a real win,
 * and *complete* when every square is won. Only an open pair stores a set. */
#ifndef MNTB_SOLVE_KRK_PLANE_H
#define MNTB_SOLVE_KRK_PLANE_H

#include "chess/krk.h"
#include "solve/krk/workspace.h"

/* What a plane sees of another: its frontier, and its pairs that are not in that. */
typedef struct plane_view {
    const frontier *open;      /* NULL off the board */
    const rook_set *untouched; /* the checks, with White's king off their lines */
    const rook_set *complete;
} plane_view;

/* A lost set is not stored. While it may still grow, this much is: enough to count its gains. */
typedef struct lost_note {
    uint32_t king; /* White's, by its number */
    uint32_t count, on_axis;
    uint8_t complete_steps[MNTB_KING_STEPS];
} lost_note;

typedef struct king_plane {
    mntb_square black_king;
    uint64_t *settled;    /* a bit for each white king whose pair is complete or illegal */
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

size_t plane_settled_bytes(mntb_board board);
bool plane_init(king_plane *self, const workspace *work, mntb_square black_king);
void plane_free(king_plane *self, slab_pool *slabs);

/* Fills an empty list with a plane's untouched set, and then its complete one. */
bool plane_make_fixed_sets(workspace *work, mntb_square black_king, set_list *fixed);

/* Gives a pair to the writer. The squares outside its present set take `moves`; 0 is a draw. */
bool hand_over(king_plane *self, workspace *work, uint32_t number, const history *past,
               const rook_set *present, int moves);

/* Hands over the pairs that are still open when nothing changes any more: they have draws. */
bool plane_finish(king_plane *self, workspace *work, const frontier *open);

/* Reflects a frontier. The image lasts until the workspace is used again. */
bool frontier_reflect(workspace *work, mntb_symmetry symmetry, frontier *reflected);

#endif
