/* The folder that a batch writes to, and the files that an ending has in it. */
#ifndef MNTB_GENERATE_FOLDER_H
#define MNTB_GENERATE_FOLDER_H

#include "chess/ending.h"

#include <limits.h>

typedef struct table_folder {
    char path[PATH_MAX - 80]; /* leaves room for any file's name */
} table_folder;

typedef struct table_files {
    mntb_ending ending;
    char table[PATH_MAX], checkpoint[PATH_MAX];
} table_files;

/* The folder of that name, whatever it holds, or if that is NULL the first of a search path. It
 * need not exist. */
mntb_status folder_choose(table_folder *folder, const char *name, const char *search_path,
                          mntb_error *error);

/* Makes the folder and its parents, if they are missing. */
mntb_status folder_create(const table_folder *folder, mntb_error *error);

/* Makes the names of the new tables outlast a power cut. */
mntb_status folder_sync(const table_folder *folder, mntb_error *error);

/* The bytes that its disk has free; UINT64_MAX if that is not known. */
uint64_t folder_free_space(const table_folder *folder);

void folder_name_files(const table_folder *folder, const mntb_ending *ending, table_files *files);

/* Tests every checksum of the table. MNTB_MISSING_TABLE and MNTB_CORRUPT_FILE mean that
 * the table should be made; after any other failure the file may well be sound. */
mntb_status folder_check_table(const table_files *files, mntb_error *error);

/* Opens a tablebase of the tables that an ending leads to, and names one that is missing. The
 * caller closes it even if this fails. */
mntb_status folder_open_smaller(const table_folder *folder, const mntb_ending *ending,
                                mntb_tablebase **smaller, mntb_error *error);

/* The caller holds the table's temporary file, or has just committed it. */
void folder_remove_checkpoint(const table_files *files);

/* Removes what a killed run left of a table that needs no more work, unless a run is at it now. */
void folder_tidy(const table_files *files);

#endif
