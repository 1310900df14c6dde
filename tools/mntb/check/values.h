#ifndef MNTB_CHECK_VALUES_H
#define MNTB_CHECK_VALUES_H

#include "claims/run.h"

/* Appends a claim_value for each row of a file that `mntb longest --format tsv` wrote. A file
 * without rows, or one that contradicts a value already there, is an error. */
mntb_status check_read_values(const char *path, mntb_buffer *values, mntb_error *error);

#endif
