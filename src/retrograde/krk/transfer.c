#include "retrograde/krk/transfer.h"

#include "base/record.h"
#include "retrograde/krk/sites.h"

void solver_save_levels(const solver *self, mntb_buffer *out)
{
    mntb_buffer_append(out, self->levels.bytes, self->levels.size);
}

bool solver_load_levels(solver *self, mntb_cursor *in)
{
    for (level_counts gained; mntb_bytes_left(in) >= sizeof gained;) {
        mntb_take_bytes(in, &gained, sizeof gained);
        if (solver_end_level(self, &gained, NULL) != MNTB_OK)
            return false;
    }
    return true;
}

void solver_save_front(const solver *self, int32_t plane, mntb_buffer *out)
{
    const front *open = site_view(&self->sites[plane], self->level).open;
    mntb_put_record(out, open->bytes, open->size);
}

bool solver_load_front(solver *self, int32_t plane, mntb_cursor *in)
{
    mntb_cursor saved = mntb_take_record(in);
    size_t size = mntb_bytes_left(&saved);
    if (!size)
        return true;
    front aligned = {0};
    if (!set_list_grow(&aligned, size))
        return false;
    memcpy(aligned.bytes, saved.next, size);
    aligned.size = size;
    bool loaded = sites_publish(self, self->workspaces[0], plane, self->level, &aligned);
    set_list_free(&aligned);
    return loaded;
}

void solver_save_plane(const solver *self, int32_t plane, mntb_buffer *out)
{
    const king_plane *state = &self->planes[plane];
    mntb_buffer_append(out, state, sizeof *state);
    mntb_buffer_append(out, state->settled, plane_settled_bytes(self->shape.board));
    mntb_put_record(out, state->notes.bytes, state->notes.size);
    mntb_put_record(out, state->histories.bytes, state->histories.size);
    solver_save_front(self, plane, out);
}

bool solver_load_plane(solver *self, int32_t plane, mntb_cursor *in)
{
    king_plane *state = &self->planes[plane], fresh = *state;
    mntb_take_bytes(in, state, sizeof *state);
    state->settled = fresh.settled;
    state->notes = fresh.notes;
    state->histories = fresh.histories;
    mntb_take_bytes(in, state->settled, plane_settled_bytes(self->shape.board));
    return mntb_unpack_record(in, &state->notes) && mntb_unpack_record(in, &state->histories) &&
           solver_load_front(self, plane, in);
}
