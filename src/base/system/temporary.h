/* A file that appears whole or not at all: it is written as NAME.part, synced and renamed.
 *
 * The temporary file is also the lock on NAME. The system drops a lock when its holder dies, so one
 * that can be locked is a leftover, and the next writer simply takes it over. It never has one of
 * the descriptors 0 to 2. */
#ifndef MNTB_SYSTEM_TEMPORARY_H
#define MNTB_SYSTEM_TEMPORARY_H

#include <limits.h>
#include <mntb/mntb.h>
#include <stdbool.h>

#define TEMPORARY_SUFFIX ".part"

typedef struct temporary_file {
    const char *target;
    char path[PATH_MAX];
    int descriptor; /* -1 unless the file is held */
    uint64_t size;
} temporary_file;

/* Succeeds without holding the temporary file if another process holds it. `target` must outlive
 * it. */
mntb_status temporary_open(temporary_file *file, const char *target, mntb_error *error);

static inline bool temporary_is_held(const temporary_file *file)
{
    return file->descriptor >= 0;
}

mntb_status temporary_write(temporary_file *file, const void *bytes, size_t size,
                            mntb_error *error);

/* Renames the temporary file to the target, and closes it. A failure leaves the target alone. */
mntb_status temporary_commit(temporary_file *file, mntb_error *error);

/* Removes the temporary file if it is still held. */
void temporary_discard(temporary_file *file);

#endif
