/* The solver's state as a run of records. Saving and loading go through the same code, which names
 * each array once. */
#include "base/error.h"
#include "base/pages.h"
#include "solve/general/state.h"

#include <string.h>

enum {
    RECORD_BYTES = 1 << 22
};

/* Failure is sticky. */
typedef struct channel {
    const mntb_sink *sink; /* NULL when loading */
    const mntb_record_source *source;
    mntb_buffer record;
    size_t taken;
    mntb_status status;
    mntb_error *error;
} channel;

static bool has_memory(channel *self, bool allocated)
{
    if (!allocated && self->status == MNTB_OK)
        self->status = mntb_no_memory(self->error, "a checkpoint");
    return self->status == MNTB_OK;
}

static void flush(channel *self)
{
    if (has_memory(self, !self->record.failed) && self->record.size)
        self->status = self->sink->put(self->sink->context, self->record.bytes, self->record.size,
                                       self->error);
    self->record.size = 0;
}

static void copy(channel *self, void *array, size_t size)
{
    for (uint8_t *bytes = array; size && self->status == MNTB_OK;) {
        size_t room =
            self->sink ? RECORD_BYTES - self->record.size : self->record.size - self->taken;
        size_t part = size < room ? size : room;
        if (!part && self->sink) {
            flush(self);
        } else if (!part) {
            self->status = self->source->take(self->source->context, &self->record, self->error);
            self->taken = 0;
        } else if (self->sink) {
            mntb_buffer_append(&self->record, bytes, part);
            has_memory(self, !self->record.failed);
        } else {
            memcpy(bytes, self->record.bytes + self->taken, part);
            self->taken += part;
        }
        bytes += part;
        size -= part;
    }
}

static void copy_buffer(channel *self, mntb_buffer *buffer)
{
    size_t size = buffer->size;
    copy(self, &size, sizeof size);
    if (!self->sink && size && has_memory(self, mntb_buffer_reserve(buffer, size)))
        buffer->size = size;
    copy(self, buffer->bytes, size);
}

static void copy_values(channel *self, const general_shape *shape, int16_t **values)
{
    bool present = *values;
    copy(self, &present, sizeof present);
    if (present && !*values)
        *values = mntb_allocate_pages(sector_plane_bytes(shape));
    if (present && has_memory(self, *values))
        copy(self, *values, sector_plane_bytes(shape));
}

static void copy_sector(channel *self, const general_shape *shape, general_sector *sector)
{
    placement *work = &sector->placement;
    copy(self, &sector->course, sizeof sector->course);
    copy(self, &work->turn, sizeof work->turn);
    if (sector->course.phase == SECTOR_WAITING || sector->course.phase == SECTOR_DONE)
        return;
    if (!has_memory(self, self->sink || sector_open(sector, shape)))
        return;
    copy(self, work->escapes, placement_set_words(shape) * sizeof(uint64_t));
    copy(self, work->candidates, placement_set_words(shape) * sizeof(uint64_t));
    for (int set = 0; set < shape->loss_sets; set++) {
        copy(self, work->losses[set], placement_set_words(shape) * sizeof(uint64_t));
        copy(self, work->ghosts[set], placement_ghost_words(shape) * sizeof(uint64_t));
        copy(self, work->changed[set], placement_flags(shape));
    }
    copy(self, work->changed[WIN_FLAGS], placement_flags(shape));
    copy(self, work->findings, (size_t)shape->planes * sizeof *work->findings);
    for (size_t list = 0; list < placement_seed_lists(shape); list++)
        copy_buffer(self, &work->seeds[list]);
    for (uint32_t plane = 0; sector->values && plane < shape->layout.planes_per_sector; plane++)
        copy_values(self, shape, &sector->values[plane]);
}

static mntb_status copy_state(channel self, general_state *state)
{
    const mntb_general_layout *layout = &state->shape.layout;
    for (uint32_t sector = 0; sector < layout->sectors; sector++)
        copy_sector(&self, &state->shape, &state->sectors[sector]);
    if (state->blocks) {
        general_census *census = &state->crew.workers->census;
        copy(&self, census->slots, PLY_SLOTS * sizeof *census->slots);
        for (uint32_t block = 0; block < mntb_general_blocks(layout); block++)
            copy_buffer(&self, &state->blocks[block]);
    }
    if (self.sink)
        flush(&self);
    else if (self.status == MNTB_OK && self.taken != self.record.size)
        self.status =
            MNTB_FAIL(self.error, MNTB_CORRUPT_FILE, "the checkpoint has bytes left over");
    mntb_buffer_free(&self.record);
    return self.status;
}

mntb_status general_save(void *state, mntb_sink records, mntb_error *error)
{
    return copy_state((channel){.sink = &records, .error = error}, state);
}

mntb_status general_load(void *state, mntb_record_source records, mntb_error *error)
{
    return copy_state((channel){.source = &records, .error = error}, state);
}
