#define _DEFAULT_SOURCE /* flock */
#include "generate/draft.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A sync cannot be interrupted, so none is left with more than this to write. */
enum {
    SYNC_BYTES = 32 << 20
};

static mntb_status fail(const file_draft *draft, const char *action, mntb_error *error)
{
    return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, errno, "cannot %s %s", action, draft->path);
}

static void let_go(file_draft *draft)
{
    close(draft->descriptor);
    draft->descriptor = -1;
}

/* The last holder may have renamed or removed the file between our opening and locking it. */
static bool still_has_its_name(const file_draft *draft)
{
    struct stat held, named;
    return fstat(draft->descriptor, &held) == 0 && stat(draft->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

mntb_status draft_open(file_draft *draft, const char *target, mntb_error *error)
{
    *draft = (file_draft){.target = target, .descriptor = -1};
    errno = ENAMETOOLONG;
    if (snprintf(draft->path, sizeof draft->path, "%s" DRAFT_SUFFIX, target) >= PATH_MAX)
        return fail(draft, "create", error);
    draft->descriptor = open(draft->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (draft->descriptor < 0)
        return fail(draft, "create", error);
    /* Some cluster file systems have no locks. Two writers of a table still cannot spoil it there:
     * they put the same bytes in the same places, and neither empties the file first. */
    bool taken = flock(draft->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (taken || !still_has_its_name(draft))
        let_go(draft);
    return MNTB_OK;
}

mntb_status draft_write(file_draft *draft, const void *bytes, size_t size, mntb_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(draft->descriptor, (const uint8_t *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return fail(draft, "write", error);
        done += count > 0 ? (size_t)count : 0;
    }
    bool due = (draft->size + size) / SYNC_BYTES > draft->size / SYNC_BYTES;
    draft->size += size;
    return due && fsync(draft->descriptor) != 0 ? fail(draft, "sync", error) : MNTB_OK;
}

mntb_status draft_commit(file_draft *draft, mntb_error *error)
{
    if (ftruncate(draft->descriptor, (off_t)draft->size) != 0)
        return fail(draft, "write", error);
    if (fsync(draft->descriptor) != 0)
        return fail(draft, "sync", error);
    if (rename(draft->path, draft->target) != 0)
        return fail(draft, "rename", error);
    let_go(draft);
    return MNTB_OK;
}

void draft_discard(file_draft *draft)
{
    if (!draft_is_held(draft))
        return;
    unlink(draft->path);
    let_go(draft);
}
