/* Opening and closing a tablebase, and changing what it holds. */
#include "probe/arguments.h"
#include "probe/piece_map.h"
#include "probe/table_id.h"
#include "probe/tablebase.h"
#include "table/container/checksum.h"

mntb_status mntb_open(const char *search_path, mntb_tablebase **result, mntb_error *error)
{
    if (!result)
        return MNTB_FAIL_NULL(error);
    *result = NULL;
    mntb_status status = mntb_check_xxhash(error);
    if (status)
        return status;
    mntb_tablebase *tablebase = calloc(1, sizeof *tablebase);
    char *path = strdup(search_path ? search_path : "");
    if (!tablebase || !path || !mntb_cache_init(&tablebase->cache, MNTB_DEFAULT_CACHE_SIZE)) {
        free(tablebase);
        free(path);
        return mntb_no_memory(error, "a tablebase");
    }
    tablebase->search_path = path;
    tablebase->scans = 1;
    tablebase->max_men = MNTB_MAX_MEN;
    *result = tablebase;
    return MNTB_OK;
}

void mntb_close(mntb_tablebase *tablebase)
{
    if (!tablebase)
        return;
    mntb_cache_destroy(&tablebase->cache);
    mntb_free_maps(tablebase);
    mntb_free_entries(tablebase);
    mntb_free_kept_variants(tablebase);
    free(tablebase->search_path);
    free(tablebase);
}

mntb_status mntb_set_max_men(mntb_tablebase *tablebase, int men, mntb_error *error)
{
    if (!tablebase)
        return MNTB_FAIL_NULL(error);
    if (men < 3 || men > MNTB_MAX_MEN)
        return MNTB_FAIL(error, men < 3 ? MNTB_INVALID_ARGUMENT : MNTB_OVER_LIMIT,
                         "a table has from 3 to %d men, not %d", MNTB_MAX_MEN, men);
    if (men < tablebase->max_men)
        mntb_free_maps(tablebase);
    tablebase->max_men = men;
    tablebase->remembers_misses = true;
    return MNTB_OK;
}

void mntb_rescan(mntb_tablebase *tablebase)
{
    /* The number stays odd, so it never wraps round to the 0 of a new entry. */
    if (tablebase)
        atomic_fetch_add(&tablebase->scans, 2);
}

/* `opened` is the status with which the file was opened. */
static mntb_status add(mntb_tablebase *tablebase, mntb_status opened, mntb_file *file,
                       mntb_table_id *id, mntb_error *error)
{
    mntb_ending ending;
    mntb_status status = opened ? opened : mntb_add_entry(tablebase, file, &ending, error);
    if (!status && id)
        *id = mntb_id_of_ending(&ending);
    return status;
}

mntb_status mntb_add_table_file(mntb_tablebase *tablebase, const char *path, mntb_table_id *id,
                                mntb_error *error)
{
    if (!tablebase || !path)
        return MNTB_FAIL_NULL(error);
    mntb_file *file = NULL;
    mntb_status status = mntb_file_open(path, &file, error);
    return add(tablebase, status, file, id, error);
}

mntb_status mntb_add_table_memory(mntb_tablebase *tablebase, const void *bytes, size_t size,
                                  mntb_table_id *id, mntb_error *error)
{
    if (!tablebase || (!bytes && size))
        return MNTB_FAIL_NULL(error);
    mntb_file *file;
    do
        file = mntb_file_from_memory(bytes, size);
    while (!file && mntb_cache_give_way(&tablebase->cache));
    return add(tablebase, file ? MNTB_OK : mntb_no_memory(error, "a copy of the table"), file, id,
               error);
}

void mntb_set_cache_size(mntb_tablebase *tablebase, size_t bytes)
{
    if (!tablebase)
        return;
    mntb_reset_expansions(tablebase);
    mntb_cache_reset(&tablebase->cache, bytes);
}

size_t mntb_cache_in_use(mntb_tablebase *tablebase)
{
    if (!tablebase)
        return 0;
    pthread_mutex_lock(&tablebase->cache.lock);
    size_t bytes = tablebase->cache.block_bytes + tablebase->cache.reserved_bytes;
    pthread_mutex_unlock(&tablebase->cache.lock);
    return bytes;
}

const char *mntb_version(void)
{
    return MNTB_LIBRARY_VERSION;
}
