/* An entry is what a tablebase knows of one table, DTM or DTZ: the open table, or that it is
 * missing. Entries are keyed by stored ending, and last until the tablebase is closed. */
#ifndef MNTB_PROBE_ENTRIES_H
#define MNTB_PROBE_ENTRIES_H

#include "probe/cached_table.h"
#include "probe/legality.h"
#include "probe/tablebase.h"

typedef struct mntb_entry {
    _Atomic(mntb_cached_table *) table; /* the newest, or NULL */
    mntb_legality legality;             /* holds the ending */
    atomic_uint missed_in;              /* the scan that last found no table */
    char *miss;                         /* the message for that */
    struct mntb_entry *next;
} mntb_entry;

static inline mntb_cached_table *mntb_table_of(const mntb_entry *entry)
{
    return atomic_load_explicit(&entry->table, memory_order_acquire);
}

/* For an entry without a table: MNTB_MISSING_TABLE if there is no need to look again. */
mntb_status mntb_recall_miss(const mntb_tablebase *tablebase, const mntb_entry *entry,
                             mntb_error *error);

/* MNTB_UNSUPPORTED_MATERIAL, for the material that has this name. */
mntb_status mntb_refuse_material(const mntb_tablebase *tablebase, const char *name,
                                 mntb_error *error);

/* Whether a stored ending's table is open or in a folder. */
bool mntb_has_table(mntb_tablebase *tablebase, const mntb_ending *stored);

/* Opens the table of any ending from the search path, if need be. After a failure the entry is
 * NULL, unless it remembers a miss. */
mntb_status mntb_require_entry(mntb_tablebase *tablebase, const mntb_ending *ending,
                               mntb_entry **entry, mntb_error *error);

/* Takes ownership of `file`, and closes it on failure. Its table replaces any other. */
mntb_status mntb_add_entry(mntb_tablebase *tablebase, mntb_file *file, mntb_ending *ending,
                           mntb_error *error);

/* There must be no readers. */
void mntb_reset_expansions(mntb_tablebase *tablebase);
void mntb_free_entries(mntb_tablebase *tablebase);

#endif
