/* Dividing a batch among runs that do not talk to each other. A shard also makes the smaller tables
 * that its own need, unless another shard has made them in the same folder. */
#ifndef MNTB_GENERATE_SHARD_H
#define MNTB_GENERATE_SHARD_H

#include "generate/plan.h"

typedef struct shard_choice {
    int number, count; /* from 1 */
} shard_choice;

/* Divides the tasks that are asked for into shards of nearly equal cost, and leaves only the chosen
 * shard's asked for. The division depends on the set of endings alone, so the runs agree on it. */
mntb_status shard_keep(batch_plan *plan, shard_choice shard, mntb_error *error);

#endif
