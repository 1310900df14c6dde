#include "theory/prove/save.h"

#include "base/error.h"
#include "base/system/output.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static mntb_status replace(const char *path, const mntb_buffer *contents, mntb_error *error)
{
    temporary_file file;
    mntb_status status = output_open(&file, path, error);
    if (status != MNTB_OK)
        return status;
    if (contents)
        status = temporary_write(&file, contents->bytes, contents->size, error);
    if (contents && status == MNTB_OK)
        status = temporary_commit(&file, error);
    temporary_discard(&file);
    return status;
}

/* A device, a pipe or a link must not be replaced by a file. Returns 0 or an errno value. */
static int write_through(const char *path, const mntb_buffer *contents)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return errno;
    int cause = fwrite(contents->bytes, 1, contents->size, file) == contents->size ? 0 : errno;
    return fclose(file) != 0 && !cause ? errno : cause;
}

mntb_status prove_save(const char *path, const mntb_buffer *contents, mntb_error *error)
{
    struct stat found;
    if (!*path)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the certificate's name is empty");
    mntb_status status = output_check(path, NULL, 0, error);
    if (status != MNTB_OK)
        return status;
    if (lstat(path, &found) != 0 || S_ISREG(found.st_mode))
        return replace(path, contents, error);
    /* A link that leads nowhere is refused, since it may name a table that is yet to be made. */
    int cause = stat(path, &found) != 0  ? errno
                : S_ISDIR(found.st_mode) ? EISDIR
                : contents               ? write_through(path, contents)
                                         : 0;
    if (cause)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause, "cannot write %s", path);
    return MNTB_OK;
}
