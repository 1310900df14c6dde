/* Release 1.1.0 could apply a promotion limit to the wrong pieces, so the library refuses such a
 * table as unproven. These calls let the verifier reach it, and keep it once it has passed. */
#ifndef MNTB_CATALOGUE_UPGRADE_H
#define MNTB_CATALOGUE_UPGRADE_H

#include "inspect/catalogue/catalogue.h"
#include "table/folder.h"

/* As mntb_search_for_table, but it takes an unproven table if there is no other. */
mntb_status upgrade_search(const char *search_path, const mntb_ending *stored, mntb_file **file,
                           mntb_error *error);

/* As mntb_add_table_file, but it takes an unproven table too. */
mntb_status upgrade_add(mntb_tablebase *tablebase, const char *path, mntb_error *error);

/* Writes the table of the file at `path` beside it, under today's name, unless that name is taken.
 * True if it did. `outcome` gets a message either way, and a status only if writing failed. */
bool upgrade_write(const mntb_table *unproven, const char *path, mntb_table_path *written,
                   mntb_error *outcome);

#endif
