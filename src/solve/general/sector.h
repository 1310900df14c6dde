/* Solving one sector: its placements of the pawns in turn, the most advanced first, so that a push
 * always leads to one that is solved. Blocks are encoded as soon as their rows are. */
#ifndef MNTB_SOLVE_GENERAL_SECTOR_H
#define MNTB_SOLVE_GENERAL_SECTOR_H

#include "solve/general/placement.h"

typedef enum sector_phase {
    SECTOR_WAITING,
    SECTOR_SEEDING,
    SECTOR_STARTING,
    SECTOR_STEPPING,
    SECTOR_ENCODING,
    SECTOR_DONE
} sector_phase;

/* How far it has come, in plain numbers that a checkpoint can copy. */
typedef struct sector_course {
    sector_phase phase;
    size_t tasks_done;                     /* in this phase */
    uint32_t blocks_encoded, planes_freed; /* the blocks are those of each side */
    int32_t greatest_value;
    mntb_longest_win longest[2];
} sector_course;

typedef struct general_sector {
    sector_course course;
    placement placement; /* its arrays exist only while the sector is being solved */
    int16_t **values;
    mntb_buffer *blocks; /* those of the whole table; NULL if it is not wanted */
} general_sector;

void sector_init(general_sector *self, uint32_t number, mntb_buffer *blocks);

/* Allocates what it needs while it is being solved. False if memory has run out. */
bool sector_open(general_sector *self, const general_shape *shape);
void sector_close(general_sector *self);
size_t sector_plane_bytes(const general_shape *shape);

/* Does a short stretch of the work, with `threads` workers from `worker` on. */
void sector_advance(general_sector *self, general_worker *worker, int threads);
double sector_fraction_done(const general_sector *self, const general_shape *shape);

/* Keeps the longer win. Between equal ones the choice does not depend on their order. */
void keep_longer_win(mntb_longest_win *kept, const mntb_longest_win *other);

#endif
