#include "solve/krk/krk.h"

#include "base/error.h"
#include "solve/krk/cost.h"
#include "solve/krk/halo.h"
#include "solve/krk/output.h"
#include "solve/krk/transfer.h"

#include <string.h>

static void destroy(void *state)
{
    krk_solver *self = state;
    if (!self)
        return;
    halo_free(self);
    levels_free(self);
    mntb_writer_destroy(self->writer);
    mntb_buffer_free(&self->levels);
    set_shape_free(&self->shape);
    free(self);
}

static mntb_status set_up(krk_solver *self, bool table, const char *kernel, mntb_error *error)
{
    self->tile = mntb_tile_at(&self->layout, self->team->rank, self->team->size);
    mntb_status status = solve_choose_kernel(kernel, &self->shape, &self->kernel, error);
    if (status == MNTB_OK && table) {
        self->writer = mntb_writer_create_tile(self->shape.board, self->tile);
        status = krk_need(self, self->writer, error);
    }
    if (status == MNTB_OK)
        status = levels_begin(self, error);
    return status == MNTB_OK ? krk_need(self, halo_list(self), error) : status;
}

static mntb_status create(const mntb_ending *ending, bool table, const mntb_solve_options *options,
                          const mntb_team *team, void **state, mntb_error *error)
{
    krk_solver *self = malloc(sizeof *self);
    if (self)
        *self = (krk_solver){.team = team,
                             .progress = options->progress,
                             .share.slots = options->threads,
                             .shape = set_shape_of(ending->board),
                             .layout = mntb_layout_of(ending->board),
                             .rook_kind = ending->material.kinds[1]};
    mntb_status status =
        self ? set_up(self, table, options->kernel, error) : mntb_no_memory(error, "a solver");
    status = team_agree(team, status, error);
    if (status != MNTB_OK)
        destroy(self);
    *state = status == MNTB_OK ? self : NULL;
    return status;
}

/* Of equally long mates, the one whose black king is on the earlier rank, or else file. */
static longest_mate longer(longest_mate a, longest_mate b)
{
    if (a.moves != b.moves)
        return a.moves > b.moves ? a : b;
    mntb_square first = a.position.black_king, second = b.position.black_king;
    int order = first.rank == second.rank ? first.file - second.file : first.rank - second.rank;
    return order <= 0 ? a : b;
}

static void find_longest(krk_solver *self)
{
    longest_mate mine = {0};
    for (int32_t number = self->tile.first; number < self->tile.end; number++)
        mine = longer(
            mine, (longest_mate){self->planes[number].longest_moves, self->planes[number].longest});
    for (int rank = 0; rank < self->team->size; rank++) {
        longest_mate theirs = mine;
        team_broadcast(self->team, rank, &theirs, sizeof theirs);
        self->longest = longer(self->longest, theirs);
    }
}

static void sum_gains(const mntb_team *team, level_counts *gained)
{
    uint64_t counts[sizeof *gained / sizeof(uint64_t)];
    memcpy(counts, gained, sizeof counts);
    team_sum(team, counts, sizeof counts / sizeof *counts);
    memcpy(gained, counts, sizeof counts);
}

static mntb_status step(void *state, bool *done, mntb_error *error)
{
    krk_solver *self = state;
    level_counts gained;
    mntb_status status = team_agree(self->team, levels_run_next(self, &gained, error), error);
    if (status != MNTB_OK)
        return status;
    sum_gains(self->team, &gained);
    status = team_agree(self->team, levels_record(self, &gained, error), error);
    if (status != MNTB_OK)
        return status;
    *done = levels_are_done(self);
    if (*done)
        find_longest(self);
    return halo_exchange(self, error);
}

static double fraction_done(const void *state)
{
    return krk_fraction_done(state);
}

static mntb_status save(void *state, mntb_sink records, mntb_error *error)
{
    return transfer_save(state, records, error);
}

static mntb_status load(void *state, mntb_record_source records, mntb_error *error)
{
    mntb_status status = transfer_load(state, records, error);
    return status == MNTB_OK ? halo_exchange(state, error) : status;
}

static mntb_longest_win longest(const void *state, int colour)
{
    const krk_solver *self = state;
    if (colour == MNTB_BLACK || !self->longest.moves)
        return (mntb_longest_win){.plies = -1};
    mntb_krk krk = self->longest.position;
    return (mntb_longest_win){2 * self->longest.moves - 1,
                              {{krk.white_king, MNTB_WHITE, MNTB_KING},
                               {krk.rook, MNTB_WHITE, self->rook_kind},
                               {krk.black_king, MNTB_BLACK, MNTB_KING}}};
}

static mntb_status write_table(void *state, mntb_sink file, mntb_error *error)
{
    return output_table(state, file, error);
}

const mntb_solver mntb_krk_solver = {.estimate = krk_estimate,
                                     .most_threads = krk_most_threads,
                                     .create = create,
                                     .destroy = destroy,
                                     .step = step,
                                     .fraction_done = fraction_done,
                                     .save = save,
                                     .load = load,
                                     .longest = longest,
                                     .write = write_table};
