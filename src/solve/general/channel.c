#include "solve/general/channel.h"

#include "base/error.h"

#include <string.h>

/* A record's last byte says whether its rank has more. */
enum {
    RECORD_BYTES = (1 << 22) - 2,
    LAST_RECORD = 0,
    MORE_RECORDS = 1
};

bool channel_has_memory(channel *self, bool allocated)
{
    if (!allocated && self->status == MNTB_OK)
        self->status = mntb_no_memory(self->error, "the solver's records");
    return self->status == MNTB_OK;
}

static bool is_last(const mntb_buffer *record)
{
    return record->failed || !record->size || record->bytes[record->size - 1] == LAST_RECORD;
}

/* The leader's calls of the sink and the source. A record that could not be taken is empty. */
static void put_record(channel *self)
{
    size_t size = self->record.size - (self->record.size && !self->framed);
    if (channel_has_memory(self, !self->record.failed) && size)
        self->status = self->sink->put(self->sink->context, self->record.bytes, size, self->error);
}

static void take_record(channel *self)
{
    if (self->status == MNTB_OK)
        self->status = self->source->take(self->source->context, &self->record, self->error);
    if (self->status != MNTB_OK)
        self->record.size = 0;
}

static void send(channel *self, int rank)
{
    mntb_buffer unused = {0};
    self->team->pass(self->team->context, rank, &self->record, TEAM_NOBODY, &unused);
}

static void receive(channel *self, int rank)
{
    self->team->pass(self->team->context, TEAM_NOBODY, &(mntb_buffer){0}, rank, &self->record);
}

static void flush(channel *self, uint8_t mark)
{
    if (self->ended)
        return;
    mntb_buffer_put(&self->record, mark);
    self->ended = is_last(&self->record);
    if (team_leads(self->team))
        put_record(self);
    else
        send(self, TEAM_LEADER);
    channel_has_memory(self, !self->record.failed);
    self->record.size = 0;
}

static void refill(channel *self)
{
    if (team_leads(self->team))
        take_record(self);
    else
        receive(self, TEAM_LEADER);
    channel_has_memory(self, !self->record.failed);
    self->ended = is_last(&self->record);
    self->record.size -= self->record.size > 0;
    self->taken = 0;
}

static void fail_as_malformed(channel *self)
{
    if (self->status == MNTB_OK)
        self->status =
            MNTB_FAIL(self->error, MNTB_CORRUPT_FILE, "the checkpoint has the wrong size");
}

void channel_copy(channel *self, void *array, size_t size)
{
    for (uint8_t *bytes = array; size && self->status == MNTB_OK;) {
        size_t room =
            self->sink ? RECORD_BYTES - self->record.size : self->record.size - self->taken;
        size_t part = size < room ? size : room;
        if (!part && self->sink) {
            flush(self, MORE_RECORDS);
        } else if (!part && self->ended) {
            fail_as_malformed(self);
        } else if (!part) {
            refill(self);
        } else if (self->sink) {
            mntb_buffer_append(&self->record, bytes, part);
            channel_has_memory(self, !self->record.failed);
        } else {
            memcpy(bytes, self->record.bytes + self->taken, part);
            self->taken += part;
        }
        bytes += part;
        size -= part;
    }
}

void channel_copy_buffer(channel *self, mntb_buffer *buffer)
{
    size_t size = buffer->size;
    channel_copy(self, &size, sizeof size);
    if (!self->sink) {
        buffer->size = 0;
        if (size && channel_has_memory(self, self->status || mntb_buffer_reserve(buffer, size)))
            buffer->size = size;
    }
    channel_copy(self, buffer->bytes, buffer->size);
}

/* A rank goes to the end of its records even after a failure, so that nobody waits for it. */
static void end_own_turn(channel *self)
{
    if (self->sink) {
        flush(self, LAST_RECORD);
        return;
    }
    for (;; refill(self)) {
        if (self->taken < self->record.size)
            fail_as_malformed(self);
        if (self->ended)
            return;
    }
}

static void serve_rank(channel *self, int rank)
{
    do {
        if (self->sink) {
            receive(self, rank);
            put_record(self);
        } else {
            take_record(self);
            send(self, rank);
        }
    } while (!is_last(&self->record));
}

mntb_status channel_run(channel self, void (*copy)(channel *self, void *context), void *context)
{
    /* A rank that could not take a record would leave its sender waiting for ever. */
    if (self.team->size > 1 &&
        team_any(self.team, !mntb_buffer_reserve(&self.record, RECORD_BYTES + 1))) {
        mntb_buffer_free(&self.record);
        return mntb_no_memory(self.error, "the solver's records");
    }
    copy(&self, context);
    end_own_turn(&self);
    for (int rank = 1; team_leads(self.team) && rank < self.team->size; rank++)
        serve_rank(&self, rank);
    mntb_buffer_free(&self.record);
    return team_agree(self.team, self.status, self.error);
}
