/* Dividing a batch among runs that do not talk to each other. */
#ifndef MNTB_GENERATE_SHARD_H
#define MNTB_GENERATE_SHARD_H

#include "generate/plan.h"

typedef struct shard_choice {
    int number, count; /* from 1 */
} shard_choice;

/* Deals the tasks that are asked for to hands of nearly equal cost, and leaves only one hand asked
 * for. The deal depends on the set of endings alone. */
mntb_status shard_keep(batch_plan *plan, shard_choice shard, mntb_error *error);

#endif
