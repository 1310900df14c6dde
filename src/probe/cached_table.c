#include "probe/cached_table.h"

#include "base/error.h"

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
        self->slots = calloc(contents->blocks, sizeof *self->slots);
    while (!self->slots && mntb_cache_give_way(self->cache));
    return self->slots ? MNTB_OK : mntb_no_memory(error, "an open table");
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

/* Decoding takes no lock, so a slow block holds up nobody else. */
mntb_status mntb_load_block(mntb_cached_table *table, uint32_t number, mntb_error *error)
{
    mntb_decoded decoded;
    mntb_error failure;
    mntb_status status;
    do
        status = mntb_table_read_block(table->table, number, &decoded, &failure);
    while (status == MNTB_OUT_OF_MEMORY && mntb_cache_give_way(table->cache));
    if (status) {
        mntb_slot_leave(&table->slots[number]);
        return MNTB_FAIL(error, status, "%s", failure.message);
    }
    mntb_cache_fill(table->cache, &table->slots[number], decoded);
    return MNTB_OK;
}
