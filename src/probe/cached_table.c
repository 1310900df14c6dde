/* Opening a table, and loading its blocks. If memory runs out, the cache gives way and the step is
 * tried again, so only a cache with nothing left to evict can fail a probe. */
#include "probe/cached_table.h"

#include "base/error.h"
#include "probe/result_block.h"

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
    self->abridges = mntb_abridges_black(&contents->ending);
    self->longest_plies = contents->statistics.length - 1;
    self->last_in_time = INT32_MAX - 1;
    if (mntb_is_dtz(&contents->ending)) {
        mntb_position men = mntb_men_of(&contents->ending, MNTB_WHITE);
        self->longest_plies = 0;
        self->last_in_time =
            mntb_dtz_code(mntb_phase_of(&men, contents->ending.rule).horizon, true);
    }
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

void mntb_free_expansions(mntb_cached_table *table)
{
    for (int form = 0; form < MNTB_FORMS; form++) {
        free(atomic_exchange(&table->forms[form].expansion, NULL));
        atomic_store(&table->forms[form].bytes, 0);
    }
}

void mntb_close_cached_table(mntb_cached_table *table)
{
    mntb_free_expansions(table);
    for (mntb_statistics_copy *copy = table->statistics, *next; copy; copy = next) {
        next = copy->next;
        free(copy);
    }
    free(table->slots);
    mntb_table_close(table->table);
    mntb_file_close(table->file);
    free(table);
}

/* Decoding takes no lock, so a slow block holds up nobody else. */
mntb_status mntb_load_block(mntb_cached_table *table, mntb_form form, uint32_t number,
                            mntb_error *error)
{
    mntb_slot *slot = (form == MNTB_RESULTS ? table->result_slots : table->slots) + number;
    mntb_decoded decoded;
    mntb_error failure;
    mntb_status status;
    do {
        status = mntb_table_read_block(table->table, number, &decoded, &failure);
        if (!status && form == MNTB_RESULTS && mntb_keep_results(&decoded, table->last_in_time))
            status = mntb_no_memory(&failure, "a block");
    } while (status == MNTB_OUT_OF_MEMORY && mntb_cache_give_way(table->cache));
    if (status) {
        mntb_slot_leave(slot);
        return MNTB_FAIL(error, status, "%s", failure.message);
    }
    mntb_cache_fill(table->cache, slot, decoded);
    return MNTB_OK;
}
