/* Files are opened outside the lock, so two threads may open the same table, and the second closes
 * its copy. A table that is replaced stays open behind the new one, since it may have readers. */
#include "probe/entries.h"

#include "base/error.h"
#include "probe/expansion.h"
#include "probe/kept_variants.h"
#include "probe/search_path.h"
#include "table/container/name.h"

/* A server may be asked about any number of endings. Past this many, a miss is not remembered. */
enum {
    MAX_MISSING_ENTRIES = 8192
};

static mntb_entry **chain_of(mntb_tablebase *tablebase, const mntb_ending *stored)
{
    unsigned hash = 30011U * (unsigned)stored->board.files + (unsigned)stored->board.ranks;
    mntb_material_letters letters = mntb_table_material(stored);
    for (const char *letter = letters.text; *letter; letter++)
        hash = 31 * hash + (unsigned char)*letter;
    return &tablebase->entries[hash % MNTB_ENTRY_CHAINS];
}

/* The caller of this function and the next holds the lock. */
static mntb_entry *find_entry(mntb_tablebase *tablebase, const mntb_ending *stored)
{
    mntb_entry *entry = *chain_of(tablebase, stored);
    while (entry && mntb_compare_endings(&entry->legality.ending, stored))
        entry = entry->next;
    return entry;
}

static mntb_entry *find_or_make_entry(mntb_tablebase *tablebase, mntb_ending stored)
{
    mntb_entry *entry = find_entry(tablebase, &stored), **chain = chain_of(tablebase, &stored);
    if (entry || !(stored.variant = mntb_keep_variant(tablebase, stored.variant)) ||
        !(entry = calloc(1, sizeof *entry)))
        return entry;
    mntb_legality_init(&entry->legality, &stored);
    entry->next = *chain;
    return *chain = entry;
}

static mntb_entry *known_entry(mntb_tablebase *tablebase, const mntb_ending *stored)
{
    pthread_mutex_lock(&tablebase->cache.lock);
    mntb_entry *entry = find_entry(tablebase, stored);
    pthread_mutex_unlock(&tablebase->cache.lock);
    return entry;
}

bool mntb_has_table(mntb_tablebase *tablebase, const mntb_ending *stored)
{
    mntb_entry *entry = known_entry(tablebase, stored);
    if (entry && mntb_table_of(entry))
        return true;
    return !(entry && mntb_recall_miss(tablebase, entry, NULL)) &&
           mntb_path_has_table(tablebase->search_path, stored);
}

mntb_status mntb_recall_miss(const mntb_tablebase *tablebase, const mntb_entry *entry,
                             mntb_error *error)
{
    if (atomic_load(&entry->missed_in) != atomic_load(&tablebase->scans))
        return MNTB_OK;
    if (error) {
        error->status = MNTB_MISSING_TABLE;
        memcpy(error->message, entry->miss, strlen(entry->miss) + 1);
    }
    return MNTB_MISSING_TABLE;
}

static mntb_entry *remember_miss(mntb_tablebase *tablebase, const mntb_ending *stored,
                                 unsigned scan, const mntb_error *miss)
{
    pthread_mutex_lock(&tablebase->cache.lock);
    mntb_entry *entry = tablebase->missing_entries < MAX_MISSING_ENTRIES
                            ? find_or_make_entry(tablebase, *stored)
                            : find_entry(tablebase, stored);
    if (entry && !entry->miss && (entry->miss = strdup(miss->message)))
        tablebase->missing_entries++;
    if (entry && entry->miss)
        atomic_store(&entry->missed_in, scan);
    pthread_mutex_unlock(&tablebase->cache.lock);
    return entry;
}

mntb_status mntb_refuse_material(const mntb_tablebase *tablebase, const char *name,
                                 mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                     "unsupported material: there is no table for %s, only for up to %d men", name,
                     tablebase->max_men);
}

static mntb_status check_ending(const mntb_tablebase *tablebase, const mntb_ending *ending,
                                mntb_error *error)
{
    if (ending->material.men <= tablebase->max_men)
        return mntb_check_ending(ending, error);
    return mntb_refuse_material(tablebase,
                                mntb_spell_material(ending->material, ending->variant).text, error);
}

/* Takes ownership of `table`, and closes it unless it becomes the entry's. The result is NULL if
 * memory has run out. */
static mntb_entry *install(mntb_tablebase *tablebase, mntb_cached_table *table, bool replace)
{
    mntb_reset_expansions_of(table);
    pthread_mutex_lock(&tablebase->cache.lock);
    mntb_entry *entry = find_or_make_entry(tablebase, table->table->contents.ending);
    mntb_cached_table *older = table->older = entry ? mntb_table_of(entry) : NULL;
    bool wanted = entry && (replace || !older);
    if (wanted)
        atomic_store(&entry->table, table);
    if (wanted && table->is_krk &&
        mntb_area(entry->legality.ending.board) <= MNTB_MAX_EXPANDED_SQUARES)
        atomic_store(mntb_krk_shortcut(tablebase, entry->legality.ending.board), entry);
    pthread_mutex_unlock(&tablebase->cache.lock);
    if (!wanted)
        mntb_close_cached_table(table);
    else if (older)
        mntb_retire_table(older);
    return entry;
}

/* `sought` is the ending that the file was found for, or NULL if the caller gave the file. */
static mntb_status open_entry(mntb_tablebase *tablebase, mntb_file *file, const mntb_ending *sought,
                              mntb_entry **entry, mntb_ending *held, mntb_error *error)
{
    mntb_cached_table *table;
    mntb_status status = mntb_open_cached_table(&tablebase->cache, file, &table, error);
    if (status)
        return status;
    *held = table->table->contents.ending;
    if ((status = mntb_check_file_name(file->name, held, sought, error)) ||
        (status = check_ending(tablebase, held, error))) {
        mntb_close_cached_table(table);
        return status;
    }
    *entry = install(tablebase, table, !sought);
    return *entry ? MNTB_OK : mntb_no_memory(error, "an open table");
}

mntb_status mntb_add_entry(mntb_tablebase *tablebase, mntb_file *file, mntb_ending *ending,
                           mntb_error *error)
{
    mntb_entry *entry;
    return open_entry(tablebase, file, NULL, &entry, ending, error);
}

mntb_status mntb_require_entry(mntb_tablebase *tablebase, const mntb_ending *ending,
                               mntb_entry **entry, mntb_error *error)
{
    mntb_ending stored = mntb_stored_ending(ending, NULL), held;
    mntb_status status = check_ending(tablebase, ending, error);
    *entry = status ? NULL : known_entry(tablebase, &stored);
    if (status || (*entry && (mntb_table_of(*entry) ||
                              (status = mntb_recall_miss(tablebase, *entry, error)))))
        return status;

    *entry = NULL;
    unsigned scan = atomic_load(&tablebase->scans);
    mntb_file *file;
    mntb_error failure;
    do
        status = mntb_search_for_table(tablebase->search_path, &stored, &file, &failure);
    while (status == MNTB_OUT_OF_MEMORY && mntb_cache_give_way(&tablebase->cache));
    if (!status)
        return open_entry(tablebase, file, &stored, entry, &held, error);
    if (status == MNTB_MISSING_TABLE && tablebase->remembers_misses)
        *entry = remember_miss(tablebase, &stored, scan, &failure);
    return MNTB_FAIL(error, status, "%s", failure.message);
}

void mntb_reset_expansions(mntb_tablebase *tablebase)
{
    for (int chain = 0; chain < MNTB_ENTRY_CHAINS; chain++)
        for (mntb_entry *entry = tablebase->entries[chain]; entry; entry = entry->next)
            for (mntb_cached_table *table = mntb_table_of(entry); table; table = table->older)
                mntb_reset_expansions_of(table);
}

void mntb_free_entries(mntb_tablebase *tablebase)
{
    for (int chain = 0; chain < MNTB_ENTRY_CHAINS; chain++)
        for (mntb_entry *entry = tablebase->entries[chain], *next; entry; entry = next) {
            for (mntb_cached_table *table = mntb_table_of(entry), *older; table; table = older) {
                older = table->older;
                mntb_close_cached_table(table);
            }
            next = entry->next;
            free(entry->miss);
            free(entry);
        }
}
