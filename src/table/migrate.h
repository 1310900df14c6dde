/* Bringing an unproven table of release 1.1.0 up to date. */
#ifndef MNTB_TABLE_MIGRATE_H
#define MNTB_TABLE_MIGRATE_H

#include "table/codec/table.h"

/* Appends the same table, with today's record of its rules in the header. The blocks are not
 * changed, so these bytes may be kept only once the verifier has passed them. */
mntb_status mntb_migrate_table(const mntb_table *unproven, mntb_buffer *bytes, mntb_error *error);

#endif
