#define _XOPEN_SOURCE 700 /* realpath */
#include "table/container/file.h"

#include "base/descriptor.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COPY_LIMIT = 32 * 1024,
    KEPT_DESCRIPTORS = 512 /* leaves room below the 1,024 that the program can give to select() */
};

static mntb_status cannot(const char *action, const char *name, mntb_error *error)
{
    return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot %s %s", action, name);
}

/* Without O_NONBLOCK, a named pipe would hang the call. */
static int open_to_read(const char *path)
{
    return mntb_open_descriptor(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
}

static mntb_status read_at(int descriptor, const char *name, uint64_t offset, uint8_t *bytes,
                           size_t size, mntb_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s was cut short while it was open", name);
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return cannot("read", name, error);
    }
    return MNTB_OK;
}

/* If another file has taken the name, the checksums of the blocks tell. */
static mntb_status read_file(void *context, uint64_t offset, void *bytes, size_t size,
                             mntb_error *error)
{
    const mntb_file *file = context;
    if (file->copy) {
        memcpy(bytes, file->copy + offset, size);
        return MNTB_OK;
    }
    int descriptor = file->full_path ? open_to_read(file->full_path) : file->descriptor;
    if (descriptor < 0)
        return cannot("open", file->name, error);
    mntb_status status = read_at(descriptor, file->name, offset, bytes, size, error);
    if (file->full_path)
        close(descriptor);
    return status;
}

/* Descriptors are given out lowest first, so a high one means that the process is running short. */
static bool can_keep(int descriptor)
{
    struct rlimit limit;
    return descriptor < KEPT_DESCRIPTORS &&
           (getrlimit(RLIMIT_NOFILE, &limit) != 0 || (rlim_t)descriptor < limit.rlim_cur / 2);
}

static mntb_status take_contents(mntb_file *file, mntb_error *error)
{
    struct stat facts;
    if (fstat(file->descriptor, &facts) != 0)
        return cannot("read", file->name, error);
    if (!S_ISREG(facts.st_mode))
        return MNTB_FAIL(error, MNTB_UNREADABLE_FILE, "cannot read %s: it is not a regular file",
                         file->name);
    file->source.size = (uint64_t)facts.st_size;
    if (facts.st_size > COPY_LIMIT) {
        if (!can_keep(file->descriptor))
            file->full_path = realpath(file->name, NULL);
        return MNTB_OK;
    }
    if (!(file->copy = malloc((size_t)facts.st_size + 1)))
        return mntb_no_memory(error, "a copy of the table");
    return read_at(file->descriptor, file->name, 0, file->copy, (size_t)facts.st_size, error);
}

static mntb_file *new_file(const char *name)
{
    size_t size = strlen(name) + 1;
    mntb_file *file = malloc(sizeof *file + size);
    if (file) {
        *file =
            (mntb_file){{.name = file->name, .context = file, .read = read_file}, .descriptor = -1};
        memcpy(file->name, name, size);
    }
    return file;
}

mntb_status mntb_file_open(const char *path, mntb_file **result, mntb_error *error)
{
    int descriptor = open_to_read(path);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        return MNTB_FAIL_SYSTEM(error, MNTB_MISSING_TABLE, errno, "cannot open %s", path);
    if (descriptor < 0)
        return cannot("open", path, error);
    mntb_file *file = new_file(path);
    if (!file) {
        close(descriptor);
        return mntb_no_memory(error, "an open table");
    }
    file->descriptor = descriptor;
    mntb_status status = take_contents(file, error);
    if (status) {
        mntb_file_close(file);
        return status;
    }
    if (file->copy || file->full_path) {
        close(descriptor);
        file->descriptor = -1;
    }
    *result = file;
    return MNTB_OK;
}

mntb_file *mntb_file_from_memory(const void *bytes, size_t size)
{
    mntb_file *file = new_file("the table in memory");
    if (!file || size == SIZE_MAX || !(file->copy = malloc(size + 1))) {
        free(file);
        return NULL;
    }
    file->source.size = size;
    if (size)
        memcpy(file->copy, bytes, size);
    return file;
}

void mntb_file_close(mntb_file *file)
{
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->copy);
    free(file->full_path);
    free(file);
}
