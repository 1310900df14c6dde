/* The two ways to share a batch. Every rank calls them; the leader's batch gets the results. */
#ifndef MNTB_MPI_MODES_H
#define MNTB_MPI_MODES_H

#include "generate/batch.h"

/* Each rank takes whole tables as it comes free: those that the scheduler picks. */
void deal_tables(const mntb_team *team, batch *work);

/* All ranks work on each table in turn. */
void split_tables(const mntb_team *team, batch *work);

/* The progress of a rank that does not lead: it shows nothing, and stops on a signal. */
int follower_go_on(void *context, const char *stage, double fraction);

#endif
