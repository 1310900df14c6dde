/* The two ways to share a batch. Every rank calls them; the leader's `run` gets the results. */
#ifndef MNTB_MPI_MODES_H
#define MNTB_MPI_MODES_H

#include "generate/generation.h"
#include "world.h"

/* Each rank takes whole boards, the costliest first, as it comes free. */
void deal_boards(mpi_world *world, generation *run);

/* All ranks work on each board in turn. */
void split_boards(mpi_world *world, generation *run);

#endif
