/* A board's whole state between two levels, in one file.
 *
 * The file is a chain of records: what it belongs to, the levels, and then each plane. It knows
 * nothing of tiles, so any number of ranks can go on from it. It holds raw structures, so only a
 * build of the same solver can. Every rank of the team makes these calls. */
#ifndef MNTB_GENERATE_CHECKPOINT_H
#define MNTB_GENERATE_CHECKPOINT_H

#include "generate/share.h"

/* A failure harms neither the share nor the last checkpoint. */
mntb_status checkpoint_save(board_share *share, const char *path, mntb_error *error);

/* Fills a new share. MNTB_MISSING_TABLE if there is no checkpoint, and the share is still new;
 * MNTB_CORRUPT_FILE if it is damaged or from another build. */
mntb_status checkpoint_load(board_share *share, const char *path, mntb_error *error);

#endif
