#include "probe/tablebase.h"

#include "probe/arguments.h"
#include "probe/dense.h"
#include "probe/search_path.h"

#include <string.h>

static void free_entry(mntb_entry *entry)
{
    free(atomic_load(&entry->dense));
    free(entry->slots);
    if (entry->table)
        mntb_table_close(entry->table);
    mntb_file_close(entry->file);
    free(entry);
}

static mntb_status check_file_name(const mntb_entry *entry, mntb_error *error)
{
    mntb_board named, held = entry->layout.board;
    if (!mntb_board_in_file_name(entry->file->name, &named) ||
        mntb_same_board(mntb_upright(named), held))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s holds the table for %dx%d, not for %dx%d",
                     entry->file->name, (int)held.files, (int)held.ranks, (int)named.files,
                     (int)named.ranks);
}

static mntb_status read_header(mntb_entry *entry, mntb_error *error)
{
    mntb_status status = mntb_table_open(&entry->file->source, &entry->table, error);
    if (status)
        return status;
    entry->layout = *(const mntb_layout *)entry->table->contents.layout;
    entry->slots = calloc(entry->layout.blocks, sizeof *entry->slots);
    if (!entry->slots)
        return mntb_no_memory(error, "an open table");
    mntb_dense_reset(entry);
    return check_file_name(entry, error);
}

/* The file becomes the entry's, or is closed. */
static mntb_status new_entry(mntb_tablebase *tablebase, mntb_file *file, mntb_entry **result,
                             mntb_error *error)
{
    mntb_entry *entry = calloc(1, sizeof *entry);
    if (!entry) {
        mntb_file_close(file);
        return mntb_no_memory(error, "an open table");
    }
    entry->file = file;
    entry->cache = &tablebase->cache;
    mntb_status status = read_header(entry, error);
    if (status)
        free_entry(entry);
    else
        *result = entry;
    return status;
}

/* The caller holds the lock. The entry hides any earlier one for its board. */
static void publish(mntb_tablebase *tablebase, mntb_entry *entry)
{
    unsigned chain = mntb_chain_of(entry->layout.board);
    entry->next = atomic_load(&tablebase->chains[chain]);
    atomic_store(&tablebase->chains[chain], entry);
}

mntb_status mntb_require_entry(mntb_tablebase *tablebase, mntb_board board, mntb_entry **entry,
                               mntb_error *error)
{
    *entry = mntb_find_entry(tablebase, board);
    if (*entry)
        return MNTB_OK;
    mntb_file *file;
    mntb_entry *opened;
    mntb_status status =
        mntb_search_for_table(tablebase->search_path, mntb_upright(board), &file, error);
    if (status || (status = new_entry(tablebase, file, &opened, error)))
        return status;

    pthread_mutex_lock(&tablebase->cache.lock);
    mntb_entry *rival = mntb_find_entry(tablebase, board);
    if (!rival)
        publish(tablebase, opened);
    pthread_mutex_unlock(&tablebase->cache.lock);
    if (rival)
        free_entry(opened);
    *entry = rival ? rival : opened;
    return MNTB_OK;
}

static mntb_status add(mntb_tablebase *tablebase, mntb_file *file, mntb_board *board,
                       mntb_error *error)
{
    mntb_entry *entry;
    mntb_status status = new_entry(tablebase, file, &entry, error);
    if (status)
        return status;
    pthread_mutex_lock(&tablebase->cache.lock);
    publish(tablebase, entry);
    pthread_mutex_unlock(&tablebase->cache.lock);
    if (board)
        *board = entry->layout.board;
    return MNTB_OK;
}

mntb_status mntb_add_file(mntb_tablebase *tablebase, const char *path, mntb_board *board,
                          mntb_error *error)
{
    if (!tablebase || !path)
        return MNTB_FAIL_NULL(error);
    mntb_file *file;
    mntb_status status = mntb_file_open(path, &file, error);
    return status ? status : add(tablebase, file, board, error);
}

mntb_status mntb_add_memory(mntb_tablebase *tablebase, const void *bytes, size_t size,
                            mntb_board *board, mntb_error *error)
{
    if (!tablebase || (!bytes && size))
        return MNTB_FAIL_NULL(error);
    mntb_file *file;
    mntb_status status = mntb_file_from_memory(bytes, size, &file, error);
    return status ? status : add(tablebase, file, board, error);
}

mntb_status mntb_open(const char *search_path, mntb_tablebase **result, mntb_error *error)
{
    if (!result)
        return MNTB_FAIL_NULL(error);
    *result = NULL;
    mntb_tablebase *tablebase = calloc(1, sizeof *tablebase);
    char *path = strdup(search_path ? search_path : "");
    if (!tablebase || !path || !mntb_cache_init(&tablebase->cache, MNTB_DEFAULT_CACHE_SIZE)) {
        free(tablebase);
        free(path);
        return mntb_no_memory(error, "a tablebase");
    }
    tablebase->search_path = path;
    *result = tablebase;
    return MNTB_OK;
}

static void for_each_entry(mntb_tablebase *tablebase, void (*visit)(mntb_entry *))
{
    for (int chain = 0; chain < MNTB_CHAINS; chain++)
        for (mntb_entry *entry = atomic_load(&tablebase->chains[chain]), *next; entry;
             entry = next) {
            next = entry->next;
            visit(entry);
        }
}

void mntb_close(mntb_tablebase *tablebase)
{
    if (!tablebase)
        return;
    mntb_cache_destroy(&tablebase->cache);
    for_each_entry(tablebase, free_entry);
    free(tablebase->search_path);
    free(tablebase);
}

void mntb_set_cache_size(mntb_tablebase *tablebase, size_t bytes)
{
    if (!tablebase)
        return;
    for_each_entry(tablebase, mntb_dense_reset);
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
