#include "base/system/output.h"

#include "base/descriptor.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MOST_TEMPORARY_NAMES = 1000
};

static bool is_named_like_a_table(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && !strcasecmp(suffix, ".mntb");
}

/* Every format of table starts with these four bytes. A file that cannot be read may be one. */
static mntb_status refuse_table(const char *path, mntb_error *error)
{
    char magic[4] = "";
    int file = mntb_open_descriptor(path, O_RDONLY);
    int cause = file < 0 || read(file, magic, sizeof magic) < 0 ? errno : 0;
    if (file >= 0)
        close(file);
    if (cause)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause,
                                "will not replace %s, which cannot be read", path);
    if (!memcmp(magic, "MNTB", sizeof magic))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "will not replace %s: it is a table", path);
    return MNTB_OK;
}

mntb_status output_check(const char *path, const char *const *inputs, size_t input_count,
                         mntb_error *error)
{
    if (is_named_like_a_table(path))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "will not write %s: a name that ends in .mntb is a table's", path);
    struct stat output, input;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return MNTB_OK;
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i] && stat(inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "will not replace %s: this command reads it", path);
    return refuse_table(path, error);
}

mntb_status output_open(temporary_file *file, const char *path, mntb_error *error)
{
    *file = (temporary_file){.target = path, .descriptor = -1};
    struct stat facts;
    if (lstat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return MNTB_FAIL(error, MNTB_WRITE_FAILED, "will not replace %s: it is no plain file",
                         path);
    for (int tried = 0; tried < MOST_TEMPORARY_NAMES; tried++) {
        errno = ENAMETOOLONG;
        if (snprintf(file->path, sizeof file->path, "%s%s%.0d" TEMPORARY_SUFFIX, path,
                     tried ? "." : "", tried) < PATH_MAX)
            file->descriptor = mntb_open_descriptor(file->path, O_RDWR | O_CREAT | O_EXCL);
        if (temporary_is_held(file))
            return MNTB_OK;
        if (errno != EEXIST)
            break;
    }
    return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, errno, "cannot create %s", file->path);
}
