/* Which file of a folder holds an ending's table. */
#ifndef MNTB_TABLE_FOLDER_H
#define MNTB_TABLE_FOLDER_H

#include "chess/ending.h"

#include <limits.h>

typedef struct mntb_table_path {
    char text[PATH_MAX + 1]; /* one that was cut to fit is too long to name a file */
} mntb_table_path;

/* Sets `path` to the file to read the stored ending's table from, or else to write it to. That is
 * the file of its name, unless there is none and the file of its short name holds this very table.
 * The folder is the first `length` characters, at least one.
 *
 * The result is MNTB_OK, whether or not the file exists, but for one case: if the short name holds
 * the table but it is unproven, it is MNTB_MISSING_TABLE with a message that says what to do. */
mntb_status mntb_locate_table(const char *folder, size_t length, const mntb_ending *stored,
                              mntb_table_path *path, mntb_error *error);

#endif
