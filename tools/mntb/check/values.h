/* Reading the files of `check --values`, as `mntb longest` writes them or a spreadsheet saves them.
 */
#ifndef MNTB_CHECK_VALUES_H
#define MNTB_CHECK_VALUES_H

#include "theory/claims/values.h"

/* Rows that came from a theorem are passed over. It is an error, which leaves no values, if a file
 * has no solved row, or if a row contradicts another or is of other men or rules than the claim. */
mntb_status check_read_values(const claim *subject, const char *const *paths, size_t path_count,
                              claim_values *values, mntb_error *error);

#endif
