#include "solve/krk/halo.h"

#include "solve/krk/transfer.h"

/* Reading is mutual: another MPI rank reads exactly those planes here that read one of its own. */
bool halo_list(krk_solver *self)
{
    if (!(self->halos = calloc((size_t)self->team->size, sizeof *self->halos)))
        return false;
    for (int32_t plane = self->tile.first; plane < self->tile.end; plane++)
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            int32_t link = self->links[plane].steps[step];
            if (link < 0 || mntb_tile_holds(self->tile, self->mesh[link].plane))
                continue;
            int rank = mntb_tile_number(&self->layout, self->mesh[link].plane, self->team->size);
            mntb_buffer *list = &self->halos[rank];
            if (!list->size || ((int32_t *)(list->bytes + list->size))[-1] != plane)
                mntb_buffer_append(list, &plane, sizeof plane);
            if (list->failed)
                return false;
        }
    return true;
}

void halo_free(krk_solver *self)
{
    for (int rank = 0; self->halos && rank < self->team->size; rank++)
        mntb_buffer_free(&self->halos[rank]);
    free(self->halos);
}

static void pack_halo(const krk_solver *self, int rank, mntb_buffer *message)
{
    const int32_t *planes = (const int32_t *)self->halos[rank].bytes;
    message->size = 0;
    for (size_t i = 0; i < self->halos[rank].size / sizeof *planes; i++) {
        mntb_put_varint(message, (uint64_t)planes[i]);
        transfer_put_frontier(self, planes[i], message);
    }
}

static bool unpack_halo(krk_solver *self, const mntb_buffer *message)
{
    if (message->failed)
        return false;
    for (mntb_cursor in = mntb_cursor_over(message->bytes, message->size); mntb_bytes_left(&in);) {
        int32_t plane = (int32_t)mntb_take_varint(&in);
        if (!transfer_take_frontier(self, plane, &in))
            return false;
    }
    return true;
}

/* In round d, every MPI rank r sends to r + d and receives from r - d, so none waits for a third.
 */
static bool exchange(krk_solver *self)
{
    const mntb_team *team = self->team;
    mntb_buffer out = {0}, in = {0};
    bool whole = true;
    for (int distance = 1; distance < team->size; distance++) {
        int to = (team->rank + distance) % team->size;
        int from = (team->rank - distance + team->size) % team->size;
        bool sends = self->halos[to].size, receives = self->halos[from].size;
        if (!sends && !receives)
            continue;
        pack_halo(self, to, &out);
        team->pass(team->context, sends ? to : TEAM_NOBODY, &out, receives ? from : TEAM_NOBODY,
                   &in);
        whole = whole && (!receives || unpack_halo(self, &in));
    }
    mntb_buffer_free(&out);
    mntb_buffer_free(&in);
    return whole;
}

mntb_status halo_exchange(krk_solver *self, mntb_error *error)
{
    return team_agree(self->team, krk_need(self, exchange(self), error), error);
}
