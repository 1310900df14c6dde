/* The level loop. Each level steps every plane once, reading only the fronts of the level before,
 * so planes run in any order, on any number of threads, without locks.
 *
 * A solver may hold only a tile of the planes. Between levels it must then be given the fronts of
 * the planes that border it (solve/transfer.h). */
#ifndef MNTB_RETROGRADE_KRK_SOLVER_H
#define MNTB_RETROGRADE_KRK_SOLVER_H

#include "codec/krk/tile.h"
#include "retrograde/krk/plane.h"
#include "retrograde/krk/solve.h"

#include <stdatomic.h>

/* A square of Black's king whose front is read: a home square, or a mirror image of one that lies
 * next to the home squares. Images spare the steps from thinking about symmetry. */
typedef struct site {
    mntb_square square;
    int32_t plane;
    int32_t next_image;     /* the next site that shows the same plane, or 0 */
    mntb_symmetry symmetry; /* takes the plane to this site */
    set_list fixed;         /* the untouched set, then the complete one */
    front fronts[2];        /* by the parity of the level that reads it */
    int readers;            /* in the tile */
    atomic_int unread;      /* the last reader frees a front, so two levels are never held whole */
} site;

typedef struct plane_links {
    int32_t steps[MNTB_KING_STEPS]; /* sites; -1 off the board */
} plane_links;

typedef struct solver {
    set_shape shape;
    const solve_kernel *kernel;
    solve_options options;
    mntb_writer *writer;
    int32_t plane_count, site_count;
    mntb_tile tile;
    king_plane *planes; /* these and the links are all zeros outside the tile */
    plane_links *links;
    site *sites; /* the planes' own, in their order, and then the images */
    int threads;
    workspace **workspaces;
    int level;          /* the next one to run */
    mntb_buffer levels; /* level_counts for the whole board, one for each level that has run */
    uint64_t completed_pairs;
} solver;

/* The board is upright. `writer` may be NULL. After any failure, a solver can only be freed. */
mntb_status solver_init(solver *self, mntb_board board, mntb_tile tile,
                        const solve_options *options, mntb_writer *writer, mntb_error *error);
void solver_free(solver *self);

/* Runs one level on the tile, and counts what it gained there. */
mntb_status solver_step(solver *self, level_counts *gained, mntb_error *error);

/* Ends the level, with the gains of all tiles. */
mntb_status solver_end_level(solver *self, const level_counts *gained, mntb_error *error);

/* True once a level has found no new win. */
bool solver_is_done(const solver *self);
double solver_fraction_done(const solver *self);

/* Hands the pairs that have both wins and draws to the writer. Pairs without a win never are. */
mntb_status solver_finish(solver *self, mntb_error *error);

solve_longest solver_longest(const solver *self);

/* Of equally long mates, the one whose black king is on the earlier rank, or else file. */
solve_longest solver_longer(solve_longest a, solve_longest b);

#endif
