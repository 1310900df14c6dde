/* All that the solver of KRvK holds between two levels. */
#ifndef MNTB_SOLVE_KRK_STATE_H
#define MNTB_SOLVE_KRK_STATE_H

#include "solve/krk/plane.h"
#include "solve/solver.h"
#include "solve/tasks/tasks.h"
#include "table/codec/krk/tile.h"

#include <stdatomic.h>

/* A square of Black's king whose frontier is read: a plane's own, or a ghost (see mesh.h). */
typedef struct mesh_node {
    mntb_square square;
    int32_t plane;
    int32_t next_ghost;     /* the next node that shows the same plane, or 0 */
    mntb_symmetry symmetry; /* takes the plane to this mesh_node */
    set_list fixed;         /* the untouched set, then the complete one */
    frontier frontiers[2];  /* in slabs, by the parity of the level that reads it */
    int readers;            /* in the tile */
    atomic_int unread; /* the last reader frees a frontier, so two levels are never held whole */
} mesh_node;

typedef struct plane_links {
    int32_t steps[MNTB_KING_STEPS]; /* nodes; -1 off the board */
} plane_links;

typedef struct longest_mate {
    int32_t moves; /* 0 if White never wins */
    mntb_krk position;
} longest_mate;

typedef struct krk_solver {
    const mntb_team *team;
    mntb_progress progress;
    const solve_kernel *kernel;
    set_shape shape;
    mntb_layout layout;
    mntb_tile tile;
    uint8_t rook_kind;
    mntb_writer *writer; /* NULL if no table is wanted */

    king_plane *planes; /* these and the links are all zeros outside the tile */
    plane_links *links;
    mesh_node *mesh; /* the planes' own, in their order, and then the ghosts */
    int32_t mesh_size;
    mntb_buffer *halos; /* for each rank, the numbers of the planes here that it reads */
    task_share share;
    workspace **workspaces; /* these two are by slot */
    level_counts *gains;
    slab_pool *frontier_slabs; /* a frontier waits for its readers, and so outlasts the rest */
    slab_pool *plane_slabs;

    int level;          /* the next one to run */
    mntb_buffer levels; /* level_counts for the whole board, one for each level that has run */
    uint64_t completed_pairs;
    int32_t planes_advanced; /* at this level, roughly; only for progress */
    unsigned planes_unreported;
    longest_mate longest; /* once it is done */
} krk_solver;

#endif
