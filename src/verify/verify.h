/* Proves a table right from the rules (docs/verification.md). This folder sees only the public
 * headers, and so shares no code with the solvers. */
#ifndef MNTB_VERIFY_VERIFY_H
#define MNTB_VERIFY_VERIFY_H

#include "report.h"
#include "smaller.h"

/* Tests a table's checksums, values and statistics. That proves it right if its smaller tables
 * are. `id` has the men in the table's own order, and its board may lie either way. A table that
 * is damaged or wrong gives MNTB_CORRUPT_FILE. `options` may be NULL. */
mntb_status verify_ending(mntb_tablebase *tablebase, const mntb_table_id *id,
                          const verify_options *options, verify_report *report, mntb_error *error);

#endif
