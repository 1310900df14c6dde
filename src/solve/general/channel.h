/* A stream of bytes between each rank in turn and the leader's sink or source, cut into records.
 * One function can then both save and load, by naming each array once. Failure is sticky. */
#ifndef MNTB_SOLVE_GENERAL_CHANNEL_H
#define MNTB_SOLVE_GENERAL_CHANNEL_H

#include "solve/solver.h"

typedef struct channel {
    const mntb_team *team;
    const mntb_sink *sink; /* NULL when loading */
    const mntb_record_source *source;
    bool framed; /* the sink also gets each record's last byte, which marks a rank's last one */

    mntb_buffer record;
    size_t taken;
    bool ended;
    mntb_status status;
    mntb_error *error;
} channel;

/* Writes the array, or reads it. */
void channel_copy(channel *self, void *array, size_t size);
void channel_copy_buffer(channel *self, mntb_buffer *buffer);

/* Fails the channel unless the memory was there, and says whether all is well. */
bool channel_has_memory(channel *self, bool allocated);

/* Calls `copy` on each rank in turn. All the ranks call this together, and get the same status. */
mntb_status channel_run(channel self, void (*copy)(channel *self, void *context), void *context);

#endif
