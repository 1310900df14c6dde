/* The folder that a batch writes to, and the files that a board has in it. */
#ifndef MNTB_GENERATE_FOLDER_H
#define MNTB_GENERATE_FOLDER_H

#include "chess/board.h"

#include <limits.h>

typedef struct table_folder {
    char path[PATH_MAX - 64]; /* leaves room for any file's name */
} table_folder;

typedef struct board_files {
    mntb_board board;
    char table[PATH_MAX], checkpoint[PATH_MAX];
} board_files;

/* The first folder of a search path. It need not exist. */
mntb_status folder_choose(table_folder *folder, const char *search_path, mntb_error *error);

/* Makes the folder and its parents, if they are missing. */
mntb_status folder_create(const table_folder *folder, mntb_error *error);

/* Makes the names of the new tables outlast a power cut. */
mntb_status folder_sync(const table_folder *folder, mntb_error *error);

/* The bytes that its disk has free; UINT64_MAX if that is not known. */
uint64_t folder_free_space(const table_folder *folder);

void folder_name_files(const table_folder *folder, mntb_board board, board_files *files);

/* Tests every checksum of the board's table. MNTB_MISSING_TABLE and MNTB_CORRUPT_FILE mean that
 * the table should be made; after any other failure the file may well be sound. */
mntb_status folder_check_table(const board_files *files, mntb_error *error);

/* The caller holds the table's draft, or has just committed it. */
void folder_remove_checkpoint(const board_files *files);

/* Removes what a killed run left of a board that needs no more work, unless a run is at it now. */
void folder_tidy(const board_files *files);

#endif
