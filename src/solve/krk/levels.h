/* The level loop. Each level steps every plane once, reading only the frontiers of the level
 * before, so planes run in any order, on any number of threads, without locks.
 *
 * An MPI rank holds only a tile of the planes. Between levels it must then be given the frontiers
 * of the planes around it (halo.h). */
#ifndef MNTB_SOLVE_KRK_LEVELS_H
#define MNTB_SOLVE_KRK_LEVELS_H

#include "solve/krk/plane.h"
#include "solve/solver.h"
#include "table/codec/krk/tile.h"

#include <stdatomic.h>

/* A square of Black's king whose frontier is read: a home square, or a ghost cell, which lies next
 * to the home squares and mirrors one. Ghosts spare the steps from thinking about symmetry. */
typedef struct mesh_cell {
    mntb_square square;
    int32_t plane;
    int32_t next_ghost;     /* the next cell that shows the same plane, or 0 */
    mntb_symmetry symmetry; /* takes the plane to this mesh_cell */
    set_list fixed;         /* the untouched set, then the complete one */
    frontier frontiers[2];  /* in slabs, by the parity of the level that reads it */
    int readers;            /* in the tile */
    atomic_int unread; /* the last reader frees a frontier, so two levels are never held whole */
} mesh_cell;

typedef struct plane_links {
    int32_t steps[MNTB_KING_STEPS]; /* cells; -1 off the board */
} plane_links;

typedef struct longest_mate {
    int32_t moves; /* 0 if White never wins */
    mntb_krk position;
} longest_mate;

typedef struct krk_solver {
    const mntb_team *team;
    mntb_progress progress;
    int threads;
    const solve_kernel *kernel;
    set_shape shape;
    mntb_layout layout;
    mntb_tile tile;
    uint8_t rook_kind;
    mntb_writer *writer; /* NULL if no table is wanted */

    king_plane *planes; /* these and the links are all zeros outside the tile */
    plane_links *links;
    mesh_cell *mesh; /* the planes' own, in their order, and then the ghosts */
    int32_t mesh_size;
    mntb_buffer *halos; /* for each rank, the numbers of the planes here that it reads */
    workspace **workspaces;
    slab_pool *frontier_slabs,
        *plane_slabs; /* a frontier waits for its neighbours, and so lasts longer */

    int level;          /* the next one to run */
    mntb_buffer levels; /* level_counts for the whole board, one for each level that has run */
    uint64_t completed_pairs;
    int32_t planes_stepped; /* at this level, about */
    unsigned planes_unreported;
    longest_mate longest; /* once it is done */
} krk_solver;

/* MNTB_OK if `allocated`, and otherwise the error. */
mntb_status krk_need(const krk_solver *self, bool allocated, mntb_error *error);

/* Reports progress, and fails if this rank is told to stop. */
mntb_status krk_go_on(const krk_solver *self, mntb_error *error);
double krk_fraction_done(const krk_solver *self);

/* Sets up the tile's planes, and frees them once only the writer is needed. */
mntb_status levels_begin(krk_solver *self, mntb_error *error);
void levels_free(krk_solver *self);

/* Runs one level on the tile, and counts what it gained there. */
mntb_status levels_step(krk_solver *self, level_counts *gained, mntb_error *error);

/* Ends the level, with the gains of all tiles. */
mntb_status levels_record(krk_solver *self, const level_counts *gained, mntb_error *error);

/* True once a level has found no new win. */
bool levels_are_done(const krk_solver *self);

/* Hands the pairs that have both wins and draws to the writer. Pairs without a win never are. */
mntb_status levels_finish(krk_solver *self, mntb_error *error);

#endif
