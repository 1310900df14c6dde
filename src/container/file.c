#define _GNU_SOURCE /* process_vm_readv */
#include "container/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static mntb_status cut_short(const mntb_file *file, mntb_error *error)
{
    return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "%s was cut short while it was open", file->name);
}

static mntb_status read_copy(void *context, uint64_t offset, void *bytes, size_t size,
                             mntb_error *error)
{
    (void)error;
    const mntb_file *file = context;
    if (size)
        memcpy(bytes, file->copy + offset, size);
    return MNTB_OK;
}

static mntb_status read_descriptor(void *context, uint64_t offset, void *bytes, size_t size,
                                   mntb_error *error)
{
    const mntb_file *file = context;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            pread(file->descriptor, (uint8_t *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return cut_short(file, error);
        if (count > 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s",
                                    file->name);
    }
    return MNTB_OK;
}

/* Touching a mapped page that the file no longer has, or that the disk cannot give, raises
 * SIGBUS. When the kernel does the copying, it reports EFAULT instead. */
static ssize_t copy_guarded(void *to, void *from, size_t size)
{
#ifdef __linux__
    return process_vm_readv(getpid(), &(struct iovec){to, size}, 1, &(struct iovec){from, size}, 1,
                            0);
#else
    (void)to, (void)from, (void)size;
    errno = ENOSYS;
    return -1;
#endif
}

static mntb_status read_mapping(void *context, uint64_t offset, void *bytes, size_t size,
                                mntb_error *error)
{
    const mntb_file *file = context;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            copy_guarded((uint8_t *)bytes + done, file->mapping + offset + done, size - done);
        if (count < 0 && errno != EFAULT)
            return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s",
                                    file->name);
        if (count <= 0)
            return cut_short(file, error);
        done += (size_t)count;
    }
    return MNTB_OK;
}

/* A mapping holds on to the file without using up a descriptor. */
static uint8_t *try_mapping(int descriptor, uint64_t size)
{
    /* Large mappings would exhaust a 32-bit address space. */
    if (size > SIZE_MAX / 64)
        return NULL;
    uint8_t first, *mapping = mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    if (copy_guarded(&first, mapping, 1) == 1)
        return mapping;
    munmap(mapping, (size_t)size);
    return NULL;
}

/* Descriptors are given out lowest first, so a high one means that the process is running short. */
static bool can_spare(int descriptor)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) != 0 || (rlim_t)descriptor < limit.rlim_cur / 2;
}

static mntb_status make_room_for_copy(mntb_file *file, mntb_error *error)
{
    if (file->source.size < SIZE_MAX)
        file->copy = malloc((size_t)file->source.size + 1);
    file->source.read = read_copy;
    return file->copy ? MNTB_OK : mntb_no_memory(error, "a copy of the table");
}

static mntb_status take_contents(mntb_file *file, mntb_error *error)
{
    struct stat facts;
    if (fstat(file->descriptor, &facts) != 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s", file->name);
    if (!S_ISREG(facts.st_mode))
        return MNTB_FAIL(error, MNTB_UNREADABLE_FILE, "cannot read %s: it is not a regular file",
                         file->name);
    file->source.size = (uint64_t)facts.st_size;

    if (facts.st_size > MNTB_FILE_COPY_LIMIT) {
        file->mapping = try_mapping(file->descriptor, file->source.size);
        file->source.read = file->mapping ? read_mapping : read_descriptor;
        if (file->mapping || can_spare(file->descriptor))
            return MNTB_OK;
    }
    mntb_status status = make_room_for_copy(file, error);
    return status ? status : read_descriptor(file, 0, file->copy, (size_t)facts.st_size, error);
}

static mntb_file *new_file(const char *name)
{
    size_t size = strlen(name) + 1;
    mntb_file *file = malloc(sizeof *file + size);
    if (file) {
        *file = (mntb_file){.source = {.name = file->name, .context = file}, .descriptor = -1};
        memcpy(file->name, name, size);
    }
    return file;
}

mntb_status mntb_file_open(const char *path, mntb_file **result, mntb_error *error)
{
    /* Without O_NONBLOCK, a named pipe would hang the call. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        return MNTB_FAIL_SYSTEM(error, MNTB_MISSING_TABLE, errno, "cannot open %s", path);
    if (descriptor < 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot open %s", path);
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
    if (file->copy || file->mapping) {
        close(descriptor);
        file->descriptor = -1;
    }
    *result = file;
    return MNTB_OK;
}

mntb_status mntb_file_from_memory(const void *bytes, size_t size, mntb_file **result,
                                  mntb_error *error)
{
    mntb_file *file = new_file("the table in memory");
    if (!file)
        return mntb_no_memory(error, "an open table");
    file->source.size = size;
    mntb_status status = make_room_for_copy(file, error);
    if (status) {
        mntb_file_close(file);
        return status;
    }
    if (size)
        memcpy(file->copy, bytes, size);
    *result = file;
    return MNTB_OK;
}

void mntb_file_close(mntb_file *file)
{
    if (!file)
        return;
    if (file->mapping)
        munmap(file->mapping, (size_t)file->source.size);
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->copy);
    free(file);
}
