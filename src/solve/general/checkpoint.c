#include "solve/general/checkpoint.h"

#include "base/error.h"
#include "solve/general/channel.h"
#include "solve/general/state.h"

#define COPY(self, object) channel_copy(self, (void *)&(object), sizeof(object))

/* A chunk goes back into a store, which may spill it. */
static void copy_chunk(channel *self, general_worker *worker, chunk_store *store, chunk *kept)
{
    size_t size = kept->size;
    const uint8_t *bytes = NULL;
    if (self->status != MNTB_OK)
        return;
    if (self->sink) {
        self->status = store_read(store, kept, &worker->scratch, &bytes, self->error);
        channel_copy_buffer(self, &(mntb_buffer){.bytes = (uint8_t *)bytes, .size = size});
        return;
    }
    channel_copy_buffer(self, &worker->scratch);
    if (self->status == MNTB_OK)
        self->status =
            store_keep(store, worker->scratch.bytes, worker->scratch.size, kept, self->error);
}

static void copy_journal(channel *self, general_worker *worker, chunk_store *store, journal *page)
{
    size_t count = page->chunks.size / sizeof(chunk);
    COPY(self, count);
    for (size_t i = 0; i < count && self->status == MNTB_OK; i++) {
        if (!self->sink)
            mntb_buffer_append(&page->chunks, &(chunk){0}, sizeof(chunk));
        if (channel_has_memory(self, !page->chunks.failed))
            copy_chunk(self, worker, store, (chunk *)page->chunks.bytes + i);
    }
    channel_copy_buffer(self, &page->tail);
}

/* Only the lines that a later step may read are saved. */
typedef bool line_test(const placement *each, int set, size_t line);

static bool has_been_started(const placement *each, int set, size_t line)
{
    (void)set;
    const general_shape *shape = each->sets.shape;
    size_t stack = line / (size_t)shape->layers % shape->plane_stacks;
    stack_men men = {{0}};
    place_slow_men(shape, stack, &men);
    return stack_is_solved(shape, &men) && (each->course.phase != PLACEMENT_STARTING ||
                                            line / slab_lines(shape) < each->course.slabs_done);
}

static bool is_recent_loss(const placement *each, int set, size_t line)
{
    const placement_sets *sets = &each->sets;
    return sets->value >= 0 &&
           sets->stamps[set][line] >= stamp_of(sets, sets->value - sets->shape->lag);
}

/* Black's ghosts are of the escapes, which are whole once they have been cleared. */
static bool is_live_ghost(const placement *each, int set, size_t line)
{
    const general_shape *shape = each->sets.shape;
    if (each->sets.winner == MNTB_WHITE)
        return is_recent_loss(each, set, own_slabs(shape) * slab_lines(shape) + line);
    return !set && (each->course.phase != PLACEMENT_CLEARING ||
                    line / slab_lines(shape) < each->course.slabs_done);
}

static void copy_lines(channel *self, const placement *each, uint64_t *words, size_t slabs, int set,
                       line_test *is_wanted)
{
    const general_shape *shape = each->sets.shape;
    for (size_t line = 0; line < slabs * slab_lines(shape) && self->status == MNTB_OK; line++)
        if (is_wanted(each, set, line))
            channel_copy(self, words + line * shape->pitch, shape->pitch * sizeof *words);
}

static void copy_placement(channel *self, const general_state *state, placement *each)
{
    const general_shape *shape = &state->shape;
    placement_sets *sets = &each->sets;
    size_t slabs = own_slabs(shape), all_slabs = slabs + ghost_slabs(shape);
    COPY(self, each->course);
    if (self->status != MNTB_OK || !placement_is_open(each) ||
        !channel_has_memory(self, self->sink || sets_allocate(sets, sector_team(state)->size > 1)))
        return;
    COPY(self, sets->winner);
    COPY(self, sets->value);
    COPY(self, sets->last_gain);
    channel_copy(self, (void *)sets->seeded, 2 * sizeof *sets->seeded);
    channel_copy(self, sets->wins, slabs * sizeof *sets->wins);
    for (int set = 0; set <= WINS; set++) {
        channel_copy(self, sets->stamps[set], all_slabs * slab_lines(shape) * sizeof(uint16_t));
        channel_copy(self, (void *)sets->slab_stamps[set],
                     all_slabs * sizeof *sets->slab_stamps[set]);
    }
    copy_lines(self, each, sets->escapes, slabs, 0, has_been_started);
    copy_lines(self, each, sets->candidates, slabs, 0, has_been_started);
    for (int set = 0; set < shape->loss_sets; set++) {
        copy_lines(self, each, sets->losses[set], slabs, set, is_recent_loss);
        copy_lines(self, each, sets->ghosts[set], ghost_slabs(shape), set, is_live_ghost);
    }
    for (size_t i = 0; i < 2 * slabs; i++)
        channel_copy_buffer(self, &sets->seeds[i]);
    for (size_t i = 0; sets->outboxes && i < slabs; i++)
        channel_copy_buffer(self, &sets->outboxes[i]);
}

static void copy_sector(channel *self, general_state *state, general_sector *sector)
{
    const general_shape *shape = &state->shape;
    general_worker *worker = state->crew.workers;
    COPY(self, sector->course);
    if (self->status != MNTB_OK || sector->course.phase == SECTOR_WAITING ||
        !channel_has_memory(self, self->sink || sector_open(sector)))
        return;
    for (size_t i = 0; i < sector->course.batches_done; i++)
        copy_chunk(self, worker, &state->blocks.store, &sector->batches[i]);
    if (sector->course.phase == SECTOR_DONE) {
        sector_close(sector);
        return;
    }
    for (size_t i = 0; i < sector_placements(shape); i++)
        copy_placement(self, state, &sector->placements[i]);
    for (size_t i = 0; sector->journals && i < sector_journals(shape); i++)
        copy_journal(self, worker, &sector->store, &sector->journals[i]);
}

static void copy_state(channel *self, void *context)
{
    general_state *state = context;
    int ranks = state->team->size;
    COPY(self, ranks);
    if (self->status == MNTB_OK && ranks != state->team->size)
        self->status =
            MNTB_FAIL(self->error, MNTB_CORRUPT_FILE, "it was written by %d MPI ranks, not by %d",
                      ranks, state->team->size);
    COPY(self, state->crew.work_done);
    for (size_t i = 0; i < state->sector_count; i++)
        copy_sector(self, state, &state->sectors[i]);
    if (!state->blocks.index)
        return;
    general_census *census = &state->crew.workers->census;
    channel_copy(self, census->slots, PLY_SLOTS * sizeof *census->slots);
    channel_copy(self, state->blocks.index,
                 mntb_general_blocks(&state->shape.layout) * sizeof *state->blocks.index);
}

mntb_status general_save(void *state, mntb_sink records, mntb_error *error)
{
    const mntb_team *team = ((general_state *)state)->team;
    return channel_run((channel){team, .sink = &records, .framed = true, .error = error},
                       copy_state, state);
}

mntb_status general_load(void *state, mntb_record_source records, mntb_error *error)
{
    const mntb_team *team = ((general_state *)state)->team;
    return channel_run((channel){team, .source = &records, .error = error}, copy_state, state);
}
