/* The MPI ranks that divide one ending. A single process is a team of one, so there is one way to
 * make a table. Rank 0 leads: it alone touches files.
 *
 * Every rank makes the same team_ calls in the same order, and gets the same status from them. */
#ifndef MNTB_SOLVE_TEAM_H
#define MNTB_SOLVE_TEAM_H

#include "base/buffer.h"

#include <mntb/mntb.h>

enum {
    TEAM_LEADER = 0,
    TEAM_NOBODY = -1
};

/* A team of one needs no functions. */
typedef struct mntb_team {
    int rank, size;
    /* Sends `out` to one rank while it replaces `in` by what another sends. Either may be nobody.
     * `in` is marked as failed if its sender's `out` was, or if there is no memory for it. */
    void (*pass)(void *context, int to, const mntb_buffer *out, int from, mntb_buffer *in);
    void (*sum)(void *context, uint64_t *values, int count);
    void (*broadcast)(void *context, int from, void *bytes, size_t size);
    void *context;
} mntb_team;

static inline const mntb_team *team_of_one(void)
{
    static const mntb_team alone = {.size = 1};
    return &alone;
}

static inline bool team_leads(const mntb_team *team)
{
    return team->rank == TEAM_LEADER;
}

static inline void team_sum(const mntb_team *team, uint64_t *values, int count)
{
    if (team->size > 1)
        team->sum(team->context, values, count);
}

static inline void team_broadcast(const mntb_team *team, int from, void *bytes, size_t size)
{
    if (team->size > 1)
        team->broadcast(team->context, from, bytes, size);
}

static inline bool team_any(const mntb_team *team, bool mine)
{
    uint64_t count = mine;
    team_sum(team, &count, 1);
    return count > 0;
}

/* Gives every rank the failure of the first rank that has one. */
static inline mntb_status team_agree(const mntb_team *team, mntb_status status, mntb_error *error)
{
    if (team->size == 1 || !team_any(team, status != MNTB_OK))
        return status;
    mntb_error first = {0};
    for (int rank = 0; rank < team->size && first.status == MNTB_OK; rank++) {
        if (rank == team->rank && status != MNTB_OK)
            first = *error;
        team_broadcast(team, rank, &first, sizeof first);
    }
    *error = first;
    return first.status;
}

#endif
