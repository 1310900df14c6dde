#include "solve/krk/output.h"

#include "solve/krk/census.h"
#include "solve/krk/relay.h"
#include "table/codec/krk/header.h"

typedef struct table_stream {
    krk_solver *solver;
    mntb_sink file;
    mntb_buffer index;
} table_stream;

static mntb_status put(const table_stream *stream, const mntb_buffer *bytes, mntb_error *error)
{
    return bytes->size ? stream->file.put(stream->file.context, bytes->bytes, bytes->size, error)
                       : MNTB_OK;
}

static mntb_status give_index(void *context, int32_t plane, mntb_buffer *record, mntb_error *error)
{
    krk_solver *self = ((table_stream *)context)->solver;
    mntb_status status = krk_need(self, mntb_writer_put_index(self->writer, plane, record), error);
    return status == MNTB_OK ? krk_go_on(self, error) : status;
}

static mntb_status take_index(void *context, int32_t plane, const mntb_buffer *record,
                              mntb_error *error)
{
    (void)plane;
    table_stream *stream = context;
    mntb_buffer_append(&stream->index, record->bytes, record->size);
    return krk_need(stream->solver, !stream->index.failed, error);
}

static mntb_status give_blocks(void *context, int32_t plane, mntb_buffer *record, mntb_error *error)
{
    krk_solver *self = ((table_stream *)context)->solver;
    mntb_status status =
        krk_need(self, mntb_writer_move_blocks(self->writer, plane, record), error);
    return status == MNTB_OK ? krk_go_on(self, error) : status;
}

static mntb_status take_blocks(void *context, int32_t plane, const mntb_buffer *record,
                               mntb_error *error)
{
    (void)plane;
    return put(context, record, error);
}

static mntb_status write_head(table_stream *stream, const mntb_statistics *census,
                              mntb_error *error)
{
    mntb_buffer head = {0};
    if (census)
        mntb_header_write(&head, &stream->solver->layout, census, &stream->index);
    mntb_status status = krk_need(stream->solver, census && !head.failed, error);
    if (status == MNTB_OK)
        status = put(stream, &head, error);
    if (status == MNTB_OK)
        status = put(stream, &stream->index, error);
    mntb_buffer_free(&head);
    return status;
}

mntb_status output_table(krk_solver *self, mntb_sink file, mntb_error *error)
{
    const mntb_team *team = self->team;
    mntb_status status = team_agree(team, levels_finish(self, error), error);
    if (status != MNTB_OK)
        return status;
    mntb_statistics *census =
        team_leads(team) ? census_take(self->layout.board, &self->levels, self->longest) : NULL;
    levels_free(self);

    table_stream stream = {self, file, {0}};
    plane_relay index = {&self->layout, give_index, take_index, &stream};
    plane_relay blocks = {&self->layout, give_blocks, take_blocks, &stream};
    status = relay_gather(team, &index, error);
    if (status == MNTB_OK && team_leads(team))
        status = write_head(&stream, census, error);
    free(census);
    mntb_buffer_free(&stream.index);
    status = team_agree(team, status, error);
    return status == MNTB_OK ? relay_gather(team, &blocks, error) : status;
}
