#include "probe/cached_table.h"

#include "base/error.h"
#include "probe/result_block.h"

/* The results of tables of so few men are pinned, as long as that leaves so many sixteenths of the
 * cache. Every search comes down to them, and threads then read them without writing anything. */
enum {
    MOST_MEN_PINNED = 4,
    SIXTEENTHS_UNPINNED = 12
};

static mntb_status read_header(mntb_cached_table *self, mntb_error *error)
{
    mntb_error failure;
    mntb_status status;
    do
        status = mntb_table_open(&self->file->source, &self->table, &failure);
    while (status == MNTB_OUT_OF_MEMORY && mntb_cache_give_way(self->cache));
    if (status)
        return MNTB_FAIL(error, status, "%s", failure.message);

    const mntb_contents *contents = &self->table->contents;
    self->is_krk = self->table->container.header.fields.codec == MNTB_KRK_CODEC;
    self->layout = contents->layout;
    if (self->is_krk != mntb_is_krk(&contents->ending))
        return mntb_damaged_header(self->file->name, "KRvK has a codec of its own", error);
    do
        self->slots = calloc(mntb_slot_count(self), sizeof *self->slots);
    while (!self->slots && mntb_cache_give_way(self->cache));
    if (!self->slots)
        return mntb_no_memory(error, "an open table");
    self->result_slots = self->slots + contents->blocks;
    self->longest_plies = mntb_is_dtz(&contents->ending) ? 0 : contents->statistics.length - 1;
    return MNTB_OK;
}

mntb_status mntb_open_cached_table(mntb_cache *cache, mntb_file *file, mntb_cached_table **result,
                                   mntb_error *error)
{
    mntb_cached_table *table = mntb_cache_allocate(cache, sizeof *table);
    if (!table) {
        mntb_file_close(file);
        return mntb_no_memory(error, "an open table");
    }
    *table = (mntb_cached_table){.cache = cache, .file = file};
    mntb_status status = read_header(table, error);
    if (status)
        mntb_close_cached_table(table);
    else
        *result = table;
    return status;
}

void mntb_close_cached_table(mntb_cached_table *table)
{
    free(atomic_load(&table->expansion));
    for (mntb_statistics_copy *copy = table->statistics, *next; copy; copy = next) {
        next = copy->next;
        free(copy);
    }
    free(table->slots);
    mntb_table_close(table->table);
    mntb_file_close(table->file);
    free(table);
}

static mntb_status read_results(const mntb_table *table, uint32_t number, mntb_decoded *decoded,
                                mntb_error *error)
{
    mntb_status status = mntb_table_read_block(table, number, decoded, error);
    if (status)
        return status;
    const mntb_ending *ending = &table->contents.ending;
    mntb_position men = mntb_men_of(ending, MNTB_WHITE);
    int32_t last_in_time = mntb_is_dtz(ending)
                               ? mntb_dtz_code(mntb_phase_of(&men, ending->rule).horizon, true)
                               : UINT16_MAX;
    return mntb_keep_results(decoded, last_in_time) ? mntb_no_memory(error, "a block") : MNTB_OK;
}

/* Decoding takes no lock, so a slow block holds up nobody else. */
static mntb_status load(mntb_cached_table *table, mntb_slot *slot, uint32_t number,
                        mntb_status (*read)(const mntb_table *, uint32_t, mntb_decoded *,
                                            mntb_error *),
                        mntb_error *error)
{
    mntb_decoded decoded;
    mntb_error failure;
    mntb_status status;
    do
        status = read(table->table, number, &decoded, &failure);
    while (status == MNTB_OUT_OF_MEMORY && mntb_cache_give_way(table->cache));
    if (status) {
        mntb_slot_leave(slot);
        return MNTB_FAIL(error, status, "%s", failure.message);
    }
    mntb_cache_fill(table->cache, slot, decoded);
    return MNTB_OK;
}

mntb_status mntb_load_block(mntb_cached_table *table, uint32_t number, mntb_error *error)
{
    return load(table, &table->slots[number], number, mntb_table_read_block, error);
}

mntb_status mntb_load_results(mntb_cached_table *table, uint32_t number, mntb_error *error)
{
    mntb_slot *slot = &table->result_slots[number];
    mntb_status status = load(table, slot, number, read_results, error);
    if (!status && table->table->contents.ending.material.men <= MOST_MEN_PINNED)
        mntb_cache_pin(table->cache, slot, SIXTEENTHS_UNPINNED);
    return status;
}
