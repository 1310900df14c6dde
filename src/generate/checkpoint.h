/* A solver's whole state between two steps, in one file.
 *
 * The file is a chain of records: what it belongs to, and then the solver's own. It holds raw
 * structures, so only a build of the same solver can go on from it. */
#ifndef MNTB_GENERATE_CHECKPOINT_H
#define MNTB_GENERATE_CHECKPOINT_H

#include "base/system/temporary.h"
#include "solve/solver.h"

/* A solver at work on one table. Every rank of its team makes the same calls. */
typedef struct mntb_solving {
    mntb_ending ending;
    const mntb_team *team;
    const mntb_solver *solver;
    void *state;
    mntb_progress progress; /* the solver's */
} mntb_solving;

/* Writes bytes of a table or a checkpoint, a part at a time, so that a request to stop is heard. */
mntb_status solving_write(const mntb_solving *work, double fraction, temporary_file *file,
                          const void *bytes, size_t size, mntb_error *error);

/* A failure harms neither the solver nor the last checkpoint. */
mntb_status checkpoint_save(const mntb_solving *work, const char *path, mntb_error *error);

/* Fills a new solver. MNTB_MISSING_TABLE if there is no checkpoint, and the solver is still new;
 * MNTB_CORRUPT_FILE if it is damaged or from another build. */
mntb_status checkpoint_load(const mntb_solving *work, const char *path, mntb_error *error);

#endif
