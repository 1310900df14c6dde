/* The folder that a batch writes to, and the files that an ending has in it.
 *
 * A batch replaces a file only if it holds the table that is being made, or is damaged. A table of
 * another ending, of other rules or of a newer format is never touched. */
#ifndef MNTB_GENERATE_FOLDER_H
#define MNTB_GENERATE_FOLDER_H

#include "table/folder.h"

typedef struct table_folder {
    char path[PATH_MAX - 80]; /* leaves room for any file's name */
} table_folder;

typedef struct table_files {
    mntb_ending ending;
    mntb_table_path table;
    char checkpoint[PATH_MAX];
} table_files;

/* The folder `name`, which is not split at colons, or if that is NULL the first folder of the
 * search path. It need not exist. */
mntb_status folder_choose(table_folder *folder, const char *name, const char *search_path,
                          mntb_error *error);

/* Makes the folder and its parents, if they are missing. */
mntb_status folder_create(const table_folder *folder, mntb_error *error);

/* Makes the names of the new tables outlast a power cut. */
mntb_status folder_sync(const table_folder *folder, mntb_error *error);

/* The free bytes of its disk, or UINT64_MAX if they are not known. The folder need not exist. */
uint64_t folder_free_space(const table_folder *folder);

void folder_name_files(const table_folder *folder, const mntb_ending *ending, table_files *files);

typedef enum file_state {
    FILE_SOUND,
    FILE_ABSENT,
    FILE_DAMAGED,
    FILE_IN_THE_WAY /* it is something else, or cannot be read and so may be sound */
} file_state;

/* What lies under the table's name. Without `thorough` it reads only the header and the index. For
 * the last two states, `reason` says what is wrong. */
file_state folder_inspect(const table_files *files, bool thorough, mntb_error *reason);

/* Opens a tablebase of the tables that an ending leads to, and names one that is missing. The
 * caller closes it even if this fails. */
mntb_status folder_open_smaller(const table_folder *folder, const mntb_ending *ending, size_t cache,
                                mntb_tablebase **smaller, mntb_error *error);

/* Call it with the table's lock held, or just after the table has been renamed into place. */
void folder_remove_checkpoint(const table_files *files);

/* Removes what a killed run left of a table that needs no more work, unless a run is at it now. */
void folder_tidy(const table_files *files);

#endif
