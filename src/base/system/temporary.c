#define _DEFAULT_SOURCE /* flock */
#include "base/system/temporary.h"

#include "base/descriptor.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A sync cannot be interrupted, so a large file is synced every so many bytes. */
enum {
    SYNC_BYTES = 32 << 20
};

static mntb_status fail(const temporary_file *file, const char *action, mntb_error *error)
{
    return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, errno, "cannot %s %s", action, file->path);
}

static void let_go(temporary_file *file)
{
    close(file->descriptor);
    file->descriptor = -1;
}

/* The last holder may have renamed or removed the file between our opening and locking it. */
static bool still_has_its_name(const temporary_file *file)
{
    struct stat held, named;
    return fstat(file->descriptor, &held) == 0 && stat(file->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* Writing through a hard link would change somebody's other file. */
static bool is_ours_alone(const temporary_file *file)
{
    struct stat facts;
    return fstat(file->descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_nlink <= 1;
}

mntb_status temporary_open(temporary_file *file, const char *target, mntb_error *error)
{
    *file = (temporary_file){.target = target, .descriptor = -1};
    errno = ENAMETOOLONG;
    if (snprintf(file->path, sizeof file->path, "%s" TEMPORARY_SUFFIX, target) >= PATH_MAX)
        return fail(file, "create", error);
    file->descriptor = mntb_open_descriptor(file->path, O_RDWR | O_CREAT | O_NOFOLLOW);
    if (file->descriptor < 0)
        return fail(file, "create", error);
    /* Some cluster file systems have no locks. Two writers of a table still cannot spoil it there:
     * they put the same bytes in the same places, and neither empties the file first. */
    bool taken = flock(file->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (taken || !still_has_its_name(file)) {
        let_go(file);
    } else if (!is_ours_alone(file)) {
        let_go(file);
        return MNTB_FAIL(error, MNTB_WRITE_FAILED,
                         "cannot use %.400s: it is no plain file, or has another name too",
                         file->path);
    }
    return MNTB_OK;
}

mntb_status temporary_write(temporary_file *file, const void *bytes, size_t size, mntb_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file->descriptor, (const uint8_t *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return fail(file, "write", error);
        done += count > 0 ? (size_t)count : 0;
    }
    bool due = (file->size + size) / SYNC_BYTES > file->size / SYNC_BYTES;
    file->size += size;
    return due && fsync(file->descriptor) != 0 ? fail(file, "sync", error) : MNTB_OK;
}

mntb_status temporary_commit(temporary_file *file, mntb_error *error)
{
    if (ftruncate(file->descriptor, (off_t)file->size) != 0)
        return fail(file, "write", error);
    if (fsync(file->descriptor) != 0)
        return fail(file, "sync", error);
    if (rename(file->path, file->target) != 0)
        return fail(file, "rename", error);
    let_go(file);
    return MNTB_OK;
}

void temporary_discard(temporary_file *file)
{
    if (!temporary_is_held(file))
        return;
    unlink(file->path);
    let_go(file);
}
