/* The ranks that divide one board, a tile each. A single process is a team of one, so there is one
 * way to make a table. Rank 0 leads: it alone touches files.
 *
 * Every rank makes the same team_ calls in the same order, and gets the same status from them. */
#ifndef MNTB_GENERATE_TEAM_H
#define MNTB_GENERATE_TEAM_H

#include "base/buffer.h"
#include "codec/krk/tile.h"

enum {
    TEAM_LEADER = 0,
    TEAM_NOBODY = -1
};

/* A team of one needs no functions. */
typedef struct rank_team {
    int rank, size;
    /* Sends `out` to one rank while it replaces `in` by what another sends. Either may be nobody.
     * `in` is marked as failed if its sender's `out` was, or if there is no memory for it. */
    void (*pass)(void *context, int to, const mntb_buffer *out, int from, mntb_buffer *in);
    void (*sum)(void *context, uint64_t *values, int count);
    void (*broadcast)(void *context, int from, void *bytes, size_t size);
    void *context;
} rank_team;

static inline bool team_leads(const rank_team *team)
{
    return team->rank == TEAM_LEADER;
}

void team_sum(const rank_team *team, uint64_t *values, int count);
void team_broadcast(const rank_team *team, int from, void *bytes, size_t size);
bool team_any(const rank_team *team, bool mine);

/* Gives every rank the failure of the first rank that has one. */
mntb_status team_agree(const rank_team *team, mntb_status status, mntb_error *error);

/* Gives every rank the leader's buffer. */
mntb_status team_spread(const rank_team *team, mntb_buffer *buffer, mntb_error *error);

/* Carries a record for each plane, in order, between the plane's rank and the leader. */
typedef struct plane_relay {
    const mntb_layout *layout;
    /* Appends to the record. It need not look at `failed`. */
    mntb_status (*produce)(void *context, int32_t plane, mntb_buffer *record, mntb_error *error);
    mntb_status (*consume)(void *context, int32_t plane, const mntb_buffer *record,
                           mntb_error *error);
    void *context;
} plane_relay;

mntb_status team_gather(const rank_team *team, const plane_relay *relay, mntb_error *error);
mntb_status team_scatter(const rank_team *team, const plane_relay *relay, mntb_error *error);

#endif
