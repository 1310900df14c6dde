/* A whole table as a NumPy array (docs/exporting.md). */
#ifndef MNTB_POSITIONS_EXPORT_H
#define MNTB_POSITIONS_EXPORT_H

#include "inspect/positions/view.h"

/* The size of the array, which may be far more than any file can have. */
double export_bytes(const mntb_ending *ending);

/* Fails at once if the array cannot be put there. It needs no table. */
mntb_status export_check_room(const mntb_ending *ending, const char *path, mntb_error *error);

/* The file appears whole or not at all. */
mntb_status export_table(const table_view *view, const char *path, mntb_progress progress,
                         mntb_error *error);

#endif
