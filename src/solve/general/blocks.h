/* From a sector's journals to its encoded blocks. A *batch* of blocks is one task's work: as many
 * as a page has rows for, so that a page is painted once, in the thread's own cache. */
#ifndef MNTB_SOLVE_GENERAL_BLOCKS_H
#define MNTB_SOLVE_GENERAL_BLOCKS_H

#include "solve/general/journal.h"
#include "solve/team.h"

/* A block's line in the table's index. */
typedef struct block_facts {
    uint64_t size, checksum;
} block_facts;

typedef struct table_blocks {
    block_facts *index; /* of the whole table; zeros for another rank's blocks */
    chunk_store store;
} table_blocks;

/* The batches that this rank encodes of a sector, in the order of the file. Without pawns, those
 * are the blocks whose first rows lie in its planes. */
size_t blocks_batch_count(const general_shape *shape);

typedef struct solved_sector {
    uint32_t number;
    journal *journals; /* by page and side to move */
    chunk_store *store;
} solved_sector;

/* Also counts the batch's positions in the worker's census. */
void blocks_encode(table_blocks *blocks, general_worker *worker, solved_sector sector, size_t batch,
                   chunk *encoded);

/* Gives each rank the journals that its last block needs of the planes after its own. */
void blocks_exchange(general_worker *worker, solved_sector sector, const mntb_team *team);

#endif
