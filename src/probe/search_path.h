/* Search paths, and finding a table's file in one. */
#ifndef MNTB_PROBE_SEARCH_PATH_H
#define MNTB_PROBE_SEARCH_PATH_H

#include "table/codec/table.h"

/* A part of a search path, not ended by a NUL. */
typedef struct mntb_folder {
    const char *start;
    size_t length;
} mntb_folder;

/* Steps `folder`, which starts as zeros, through the path. Colons separate the folders, unless
 * the whole path names one that exists. Blanks after a colon and empty entries are skipped. */
bool mntb_next_folder(const char *search_path, mntb_folder *folder);

/* Opens the first readable file that has the name of a stored ending's table. */
mntb_status mntb_search_for_table(const char *search_path, const mntb_ending *stored,
                                  mntb_file **file, mntb_error *error);

/* Whether some folder has a regular file of that name. */
bool mntb_path_has_table(const char *search_path, const mntb_ending *stored);

#endif
