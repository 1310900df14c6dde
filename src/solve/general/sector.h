/* Solving one sector. A push takes a pawn nearer to promotion, so the placements are solved in
 * *waves*, by the sum of the steps that their pawns have left, and those of a wave side by side.
 * Then the journals are encoded. No sector needs another. */
#ifndef MNTB_SOLVE_GENERAL_SECTOR_H
#define MNTB_SOLVE_GENERAL_SECTOR_H

#include "solve/general/blocks.h"
#include "solve/general/placement.h"

typedef enum sector_phase {
    SECTOR_WAITING,
    SECTOR_SOLVING,
    SECTOR_ENCODING,
    SECTOR_DONE
} sector_phase;

/* Plain data, so that a checkpoint can copy it. */
typedef struct sector_course {
    sector_phase phase;
    int32_t wave;
    size_t batches_done;
    int32_t greatest_value;
    mntb_longest_win longest[2];
} sector_course;

typedef struct general_sector {
    sector_course course;
    const general_shape *shape;
    uint32_t number;
    table_blocks *blocks; /* NULL if no table is made */
    chunk *batches;       /* once it is open, if a table is made */

    /* These exist only while it is open. */
    placement *placements;
    journal *journals; /* by page and side to move; NULL if no values are needed */
    chunk_store store;
} general_sector;

static inline size_t sector_placements(const general_shape *shape)
{
    return shape->layout.pawn_count ? shape->layout.planes_per_sector : 1;
}

static inline size_t plane_journals(const general_shape *shape)
{
    return 2 * shape->plane_slabs * shape->slab_pages;
}

static inline size_t sector_journals(const general_shape *shape)
{
    return shape->layout.planes_per_sector * plane_journals(shape);
}

void sector_init(general_sector *self, const general_shape *shape, uint32_t number,
                 table_blocks *blocks, store_budget *budget);

/* Allocates what it needs while it is being solved. False if memory has run out. */
bool sector_open(general_sector *self);
void sector_close(general_sector *self); /* keeps the batches */
void sector_free(general_sector *self);

/* Works until it is done, or the crew pauses or stops. `work` is its share of ALL_THE_WORK. `team`
 * is the ranks that divide its planes, which call this together. */
void sector_advance(general_sector *self, general_worker *worker, const mntb_team *team,
                    int64_t work);

#endif
