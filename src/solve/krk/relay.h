/* Carries records between the leader of a team and the MPI ranks whose tiles hold the planes. Every
 * rank passes every record even after a failure, so that none is left waiting. */
#ifndef MNTB_SOLVE_KRK_RELAY_H
#define MNTB_SOLVE_KRK_RELAY_H

#include "solve/team.h"
#include "table/codec/krk/tile.h"

/* Gives every rank the leader's buffer. */
mntb_status relay_spread(const mntb_team *team, mntb_buffer *buffer, mntb_error *error);

/* One record for each plane, in order. */
typedef struct plane_relay {
    const mntb_layout *layout;
    /* Appends to the record. It need not look at `failed`. */
    mntb_status (*produce)(void *context, int32_t plane, mntb_buffer *record, mntb_error *error);
    mntb_status (*consume)(void *context, int32_t plane, const mntb_buffer *record,
                           mntb_error *error);
    void *context;
} plane_relay;

mntb_status relay_gather(const mntb_team *team, const plane_relay *relay, mntb_error *error);
mntb_status relay_scatter(const mntb_team *team, const plane_relay *relay, mntb_error *error);

#endif
