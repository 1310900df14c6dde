#include "solve/krk/transfer.h"

#include "base/error.h"
#include "base/record.h"
#include "solve/krk/mesh.h"
#include "solve/krk/relay.h"

void transfer_put_frontier(const krk_solver *self, int32_t plane, mntb_buffer *out)
{
    const frontier *open = mesh_view(&self->mesh[plane], self->level).open;
    mntb_put_record(out, open->bytes, open->size);
}

static bool take_piece(krk_solver *self, mntb_cursor *in, slab_piece *piece)
{
    mntb_cursor saved = mntb_take_record(in);
    return slabs_keep(self->plane_slabs, piece, saved.next, mntb_bytes_left(&saved));
}

bool transfer_take_frontier(krk_solver *self, int32_t plane, mntb_cursor *in)
{
    frontier aligned = {0};
    bool loaded = take_piece(self, in, &aligned) &&
                  mesh_publish(self, self->workspaces[0], plane, self->level, aligned);
    slabs_give_back(self->plane_slabs, &aligned);
    return loaded;
}

typedef struct transfer {
    krk_solver *solver;
    mntb_sink sink;
    mntb_record_source source;
} transfer;

static mntb_status pack_plane(void *context, int32_t plane, mntb_buffer *out, mntb_error *error)
{
    const krk_solver *self = ((transfer *)context)->solver;
    mntb_status status = krk_go_on(self, error);
    if (status != MNTB_OK)
        return status;
    const king_plane *state = &self->planes[plane];
    mntb_buffer_append(out, state, sizeof *state);
    mntb_buffer_append(out, state->settled, plane_settled_bytes(self->shape.board));
    mntb_put_record(out, state->histories.bytes, state->histories.size);
    mntb_put_record(out, state->notes.bytes, state->notes.size);
    mntb_put_record(out, state->archive.bytes, state->archive.size);
    transfer_put_frontier(self, plane, out);
    mntb_writer_save(self->writer, plane, out);
    return krk_need(self, !out->failed, error);
}

static mntb_status unpack_plane(void *context, int32_t plane, const mntb_buffer *record,
                                mntb_error *error)
{
    krk_solver *self = ((transfer *)context)->solver;
    mntb_cursor in = mntb_cursor_over(record->bytes, record->size);
    king_plane *state = &self->planes[plane], fresh = *state;
    mntb_take_bytes(&in, state, sizeof *state);
    state->settled = fresh.settled;
    state->notes = fresh.notes;
    state->histories = fresh.histories;
    state->archive = fresh.archive;
    mntb_take_bytes(&in, state->settled, plane_settled_bytes(self->shape.board));
    if (!take_piece(self, &in, &state->histories) || !take_piece(self, &in, &state->notes) ||
        !mntb_unpack_record(&in, &state->archive) || !transfer_take_frontier(self, plane, &in) ||
        !mntb_writer_load(self->writer, plane, &in))
        return krk_need(self, false, error);
    if (in.failed || mntb_bytes_left(&in))
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "a plane of the checkpoint is malformed");
    return MNTB_OK;
}

static mntb_status put_record(void *context, int32_t plane, const mntb_buffer *record,
                              mntb_error *error)
{
    (void)plane;
    mntb_sink sink = ((transfer *)context)->sink;
    return sink.put(sink.context, record->bytes, record->size, error);
}

static mntb_status take_record(void *context, int32_t plane, mntb_buffer *record, mntb_error *error)
{
    (void)plane;
    const transfer *job = context;
    mntb_status status = krk_go_on(job->solver, error);
    return status == MNTB_OK ? job->source.take(job->source.context, record, error) : status;
}

mntb_status transfer_save(krk_solver *self, mntb_sink records, mntb_error *error)
{
    transfer job = {.solver = self, .sink = records};
    plane_relay planes = {&self->layout, pack_plane, put_record, &job};
    mntb_status status =
        team_leads(self->team) ? put_record(&job, 0, &self->levels, error) : MNTB_OK;
    status = team_agree(self->team, status, error);
    return status == MNTB_OK ? relay_gather(self->team, &planes, error) : status;
}

static mntb_status load_levels(transfer *job, mntb_error *error)
{
    const mntb_team *team = job->solver->team;
    mntb_buffer levels = {0};
    mntb_status status = team_leads(team) ? take_record(job, 0, &levels, error) : MNTB_OK;
    status = team_agree(team, status, error);
    if (status == MNTB_OK)
        status = relay_spread(team, &levels, error);
    for (size_t level = 0; status == MNTB_OK && level < levels.size / sizeof(level_counts); level++)
        status = levels_record(job->solver, (const level_counts *)levels.bytes + level, error);
    mntb_buffer_free(&levels);
    return team_agree(team, status, error);
}

mntb_status transfer_load(krk_solver *self, mntb_record_source records, mntb_error *error)
{
    transfer job = {.solver = self, .source = records};
    plane_relay planes = {&self->layout, take_record, unpack_plane, &job};
    mntb_status status = load_levels(&job, error);
    return status == MNTB_OK ? relay_scatter(self->team, &planes, error) : status;
}
