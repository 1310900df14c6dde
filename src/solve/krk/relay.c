#include "solve/krk/relay.h"

#include "base/error.h"

static mntb_status no_memory(mntb_error *error)
{
    return mntb_no_memory(error, "a part of a table or checkpoint");
}

static void hand_over(const mntb_team *team, int from, int to, mntb_buffer *record)
{
    mntb_buffer nothing = {0};
    if (from != to && team->rank == from)
        team->pass(team->context, to, record, TEAM_NOBODY, &nothing);
    else if (from != to && team->rank == to)
        team->pass(team->context, TEAM_NOBODY, &nothing, from, record);
}

mntb_status relay_spread(const mntb_team *team, mntb_buffer *buffer, mntb_error *error)
{
    for (int rank = 0; rank < team->size; rank++)
        hand_over(team, TEAM_LEADER, rank, buffer);
    return team_agree(team, buffer->failed ? no_memory(error) : MNTB_OK, error);
}

/* A rank that has failed goes on passing records, marked as failed, so that none waits for ever. */
static mntb_status relay_planes(const mntb_team *team, const plane_relay *relay, bool to_leader,
                                mntb_error *error)
{
    mntb_buffer record = {0};
    mntb_status status = MNTB_OK;
    bool lost = false;
    for (int32_t plane = 0; plane < relay->layout->planes; plane++) {
        int owner = mntb_tile_number(relay->layout, plane, team->size);
        int from = to_leader ? owner : TEAM_LEADER, to = to_leader ? TEAM_LEADER : owner;
        record.size = 0;
        if (team->rank == from && status == MNTB_OK && !lost)
            status = relay->produce(relay->context, plane, &record, error);
        record.failed |= status != MNTB_OK;
        hand_over(team, from, to, &record);
        lost |= record.failed;
        if (team->rank == to && status == MNTB_OK && !lost)
            status = relay->consume(relay->context, plane, &record, error);
    }
    mntb_buffer_free(&record);
    /* If a record was lost and no rank knows of another reason, memory ran out. */
    status = team_agree(team, status, error);
    return status == MNTB_OK && team_any(team, lost) ? no_memory(error) : status;
}

mntb_status relay_gather(const mntb_team *team, const plane_relay *relay, mntb_error *error)
{
    return relay_planes(team, relay, true, error);
}

mntb_status relay_scatter(const mntb_team *team, const plane_relay *relay, mntb_error *error)
{
    return relay_planes(team, relay, false, error);
}
