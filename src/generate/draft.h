/* A file that appears whole or not at all: it is written as NAME.part, synced and renamed.
 *
 * The draft is also the lock on NAME. The system drops a lock when its holder dies, so a draft
 * that can be locked is a leftover, and the next writer simply takes it over. */
#ifndef MNTB_GENERATE_DRAFT_H
#define MNTB_GENERATE_DRAFT_H

#include <limits.h>
#include <mntb/mntb.h>
#include <stdbool.h>

#define DRAFT_SUFFIX ".part"

typedef struct file_draft {
    const char *target;
    char path[PATH_MAX];
    int descriptor; /* -1 unless the draft is held */
    uint64_t size;
} file_draft;

/* Succeeds without holding the draft if another process holds it. `target` must outlive it. */
mntb_status draft_open(file_draft *draft, const char *target, mntb_error *error);

static inline bool draft_is_held(const file_draft *draft)
{
    return draft->descriptor >= 0;
}

mntb_status draft_write(file_draft *draft, const void *bytes, size_t size, mntb_error *error);

/* Puts the draft in the target's place, and lets go of it. A failure leaves the target as it was.
 */
mntb_status draft_commit(file_draft *draft, mntb_error *error);

/* Removes the draft if it is still held. */
void draft_discard(file_draft *draft);

#endif
