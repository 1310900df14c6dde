/* All the ranks that mpirun has started, as a team. One thread of a rank calls MPI at a time.
 * An MPI error, such as a rank that has died, ends every rank. */
#ifndef MNTB_MPI_WORLD_H
#define MNTB_MPI_WORLD_H

#include "generate/plan.h"
#include "solve/team.h"

#include <mpi.h>

typedef struct mpi_world {
    mntb_team team;
    uint64_t bytes_sent; /* through the team's `pass` */
} mpi_world;

void world_join(mpi_world *world);
void world_leave(void);

/* Fills in the limits that are 0 with a rank's share of its machine. All ranks get the memory of
 * the smallest, so that any of them can take any table. */
plan_limits world_share_limits(plan_limits asked);

/* Sleeps until MPI_Wait would return at once: that call keeps a processor busy while it waits. */
void world_doze(MPI_Request request);

#endif
