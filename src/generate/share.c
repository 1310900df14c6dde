#include "generate/share.h"

#include "base/error.h"
#include "codec/krk/header.h"
#include "retrograde/krk/census.h"
#include "retrograde/krk/transfer.h"

#include <string.h>

static mntb_status need(const board_share *self, bool allocated, mntb_error *error)
{
    if (allocated)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_OUT_OF_MEMORY, "not enough memory to make the table of %dx%d",
                     self->layout.board.files, self->layout.board.ranks);
}

/* Planes read each other or not at all, so a rank reads the planes here that read its own. */
static bool list_borders(board_share *self)
{
    const solver *state = &self->solver;
    if (!(self->borders = calloc((size_t)self->team->size, sizeof *self->borders)))
        return false;
    for (int32_t plane = state->tile.first; plane < state->tile.end; plane++)
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            int32_t link = state->links[plane].steps[step];
            if (link < 0 || mntb_tile_holds(state->tile, state->sites[link].plane))
                continue;
            int rank = mntb_tile_number(&self->layout, state->sites[link].plane, self->team->size);
            mntb_buffer *list = &self->borders[rank];
            if (!list->size || ((int32_t *)(list->bytes + list->size))[-1] != plane)
                mntb_buffer_append(list, &plane, sizeof plane);
            if (list->failed)
                return false;
        }
    return true;
}

mntb_status share_init(board_share *self, const rank_team *team, mntb_board board,
                       const solve_options *options, mntb_error *error)
{
    *self = (board_share){.team = team, .layout = mntb_layout_of(board), .options = *options};
    mntb_tile tile = mntb_tile_at(&self->layout, team->rank, team->size);
    self->writer = mntb_writer_create_tile(board, tile);
    mntb_status status = need(self, self->writer, error);
    if (status == MNTB_OK)
        status = solver_init(&self->solver, board, tile, options, self->writer, error);
    if (status == MNTB_OK)
        status = need(self, list_borders(self), error);
    return team_agree(team, status, error);
}

void share_free(board_share *self)
{
    for (int rank = 0; self->borders && rank < self->team->size; rank++)
        mntb_buffer_free(&self->borders[rank]);
    free(self->borders);
    solver_free(&self->solver);
    mntb_writer_destroy(self->writer);
    *self = (board_share){0};
}

static void pack_border(const board_share *self, int rank, mntb_buffer *message)
{
    const int32_t *planes = (const int32_t *)self->borders[rank].bytes;
    message->size = 0;
    for (size_t i = 0; i < self->borders[rank].size / sizeof *planes; i++) {
        mntb_put_varint(message, (uint64_t)planes[i]);
        solver_save_front(&self->solver, planes[i], message);
    }
}

static bool unpack_border(board_share *self, const mntb_buffer *message)
{
    if (message->failed)
        return false;
    for (mntb_cursor in = mntb_cursor_over(message->bytes, message->size); mntb_bytes_left(&in);) {
        int32_t plane = (int32_t)mntb_take_varint(&in);
        if (!solver_load_front(&self->solver, plane, &in))
            return false;
    }
    return true;
}

/* All ranks send the same distance ahead at the same time, so none waits for a third. */
static bool exchange(board_share *self)
{
    const rank_team *team = self->team;
    mntb_buffer out = {0}, in = {0};
    bool whole = true;
    for (int distance = 1; distance < team->size; distance++) {
        int to = (team->rank + distance) % team->size;
        int from = (team->rank - distance + team->size) % team->size;
        bool sends = self->borders[to].size, receives = self->borders[from].size;
        if (!sends && !receives)
            continue;
        pack_border(self, to, &out);
        team->pass(team->context, sends ? to : TEAM_NOBODY, &out, receives ? from : TEAM_NOBODY,
                   &in);
        whole = whole && (!receives || unpack_border(self, &in));
    }
    mntb_buffer_free(&out);
    mntb_buffer_free(&in);
    return whole;
}

mntb_status share_exchange_borders(board_share *self, mntb_error *error)
{
    return team_agree(self->team, need(self, exchange(self), error), error);
}

static void sum_gains(const rank_team *team, level_counts *gained)
{
    uint64_t counts[sizeof *gained / sizeof(uint64_t)];
    memcpy(counts, gained, sizeof counts);
    team_sum(team, counts, sizeof counts / sizeof *counts);
    memcpy(gained, counts, sizeof counts);
}

mntb_status share_step(board_share *self, mntb_error *error)
{
    level_counts gained;
    mntb_status status = team_agree(self->team, solver_step(&self->solver, &gained, error), error);
    if (status != MNTB_OK)
        return status;
    sum_gains(self->team, &gained);
    status = team_agree(self->team, solver_end_level(&self->solver, &gained, error), error);
    return status == MNTB_OK ? share_exchange_borders(self, error) : status;
}

mntb_status share_go_on(const board_share *self, mntb_error *error)
{
    double done = self->solver.planes ? solver_fraction_done(&self->solver) : 1;
    if (!self->options.progress || self->options.progress(self->options.context, done))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INTERRUPTED, "stopped while making the table of %dx%d",
                     self->layout.board.files, self->layout.board.ranks);
}

static solve_longest longest_of_all(const board_share *self)
{
    solve_longest mine = solver_longest(&self->solver), longest = {0};
    for (int rank = 0; rank < self->team->size; rank++) {
        solve_longest theirs = mine;
        team_broadcast(self->team, rank, &theirs, sizeof theirs);
        longest = solver_longer(longest, theirs);
    }
    return longest;
}

typedef struct table_stream {
    board_share *share;
    file_draft *draft;
    mntb_buffer index;
} table_stream;

static mntb_status give_index(void *context, int32_t plane, mntb_buffer *record, mntb_error *error)
{
    board_share *self = ((table_stream *)context)->share;
    mntb_status status = need(self, mntb_writer_put_index(self->writer, plane, record), error);
    return status == MNTB_OK ? share_go_on(self, error) : status;
}

static mntb_status take_index(void *context, int32_t plane, const mntb_buffer *record,
                              mntb_error *error)
{
    (void)plane;
    table_stream *stream = context;
    mntb_buffer_append(&stream->index, record->bytes, record->size);
    return need(stream->share, !stream->index.failed, error);
}

static mntb_status give_blocks(void *context, int32_t plane, mntb_buffer *record, mntb_error *error)
{
    board_share *self = ((table_stream *)context)->share;
    mntb_status status = need(self, mntb_writer_move_blocks(self->writer, plane, record), error);
    return status == MNTB_OK ? share_go_on(self, error) : status;
}

static mntb_status take_blocks(void *context, int32_t plane, const mntb_buffer *record,
                               mntb_error *error)
{
    (void)plane;
    return draft_write(((table_stream *)context)->draft, record->bytes, record->size, error);
}

static mntb_status write_head(table_stream *stream, const mntb_statistics *census,
                              mntb_error *error)
{
    mntb_buffer head = {0};
    if (census)
        mntb_header_write(&head, &stream->share->layout, census, &stream->index);
    mntb_status status = need(stream->share, census && !head.failed, error);
    if (status == MNTB_OK)
        status = draft_write(stream->draft, head.bytes, head.size, error);
    if (status == MNTB_OK)
        status = draft_write(stream->draft, stream->index.bytes, stream->index.size, error);
    mntb_buffer_free(&head);
    return status;
}

mntb_status share_write_table(board_share *self, file_draft *draft, mntb_error *error)
{
    const rank_team *team = self->team;
    mntb_status status = team_agree(team, solver_finish(&self->solver, error), error);
    if (status != MNTB_OK)
        return status;
    solve_longest longest = longest_of_all(self);
    mntb_statistics *census =
        team_leads(team) ? census_take(self->layout.board, &self->solver.levels, longest) : NULL;
    solver_free(&self->solver);

    table_stream stream = {self, draft, {0}};
    plane_relay index = {&self->layout, give_index, take_index, &stream};
    plane_relay blocks = {&self->layout, give_blocks, take_blocks, &stream};
    status = team_gather(team, &index, error);
    if (status == MNTB_OK && team_leads(team))
        status = write_head(&stream, census, error);
    free(census);
    mntb_buffer_free(&stream.index);
    status = team_agree(team, status, error);
    return status == MNTB_OK ? team_gather(team, &blocks, error) : status;
}
