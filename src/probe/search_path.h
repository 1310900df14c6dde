/* Search paths, and the names that tables have in them. */
#ifndef MNTB_PROBE_SEARCH_PATH_H
#define MNTB_PROBE_SEARCH_PATH_H

#include "codec/table.h"

/* A part of a search path, not ended by a NUL. */
typedef struct mntb_folder {
    const char *start;
    size_t length;
} mntb_folder;

/* Steps `folder`, which starts as zeros, through the path. Colons separate the folders, unless
 * the whole path names one that exists. Empty entries are skipped. */
bool mntb_next_folder(const char *search_path, mntb_folder *folder);

/* Opens the first readable file that has the name of the upright board's table. */
mntb_status mntb_search_for_table(const char *search_path, mntb_board board, mntb_file **file,
                                  mntb_error *error);

/* False unless the path ends in a table's usual name, such as KRvK-8x10.mntb. */
bool mntb_board_in_file_name(const char *path, mntb_board *board);

#endif
