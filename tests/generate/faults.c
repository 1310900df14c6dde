/* Preloaded into a program, makes the $FAULT_AT-th of the calls that $FAULT_CALLS names go wrong:
 * it raises $FAULT_SIGNAL if that is set, and otherwise fails. With $FAULT_RANK, only that MPI
 * rank is touched. The names are allocate, create, mkdir, write, truncate, fsync, rename, unlink,
 * flock, spill and space. With $FAULT_FREE, every disk says that it has so many bytes free. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *calls;
static long at, signal_number;
static size_t least_bytes; /* $FAULT_BYTES: smaller allocations are not counted */
static atomic_long seen;

static long setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void arm(void)
{
    at = setting("FAULT_AT");
    signal_number = setting("FAULT_SIGNAL");
    least_bytes = (size_t)setting("FAULT_BYTES");
    if (!getenv("FAULT_RANK") || setting("FAULT_RANK") == setting("OMPI_COMM_WORLD_RANK"))
        calls = getenv("FAULT_CALLS");
}

static bool fails(const char *call, int cause)
{
    static const char notice[] = "[fault injected]\n";
    if (!calls || !strstr(calls, call) || ++seen != at)
        return false;
    syscall(SYS_write, STDERR_FILENO, notice, sizeof notice - 1);
    if (signal_number)
        raise((int)signal_number);
    errno = cause;
    return !signal_number;
}

static bool allocation_fails(size_t size)
{
    return size >= least_bytes && fails("allocate", ENOMEM);
}

/* Finds the function that this library hides. */
#define NEXT(name)                                                                                 \
    static __typeof__(name) *next;                                                                 \
    if (!next)                                                                                     \
    *(void **)&next = dlsym(RTLD_NEXT, #name)

void *malloc(size_t size)
{
    NEXT(malloc);
    return allocation_fails(size) ? NULL : next(size);
}

void *calloc(size_t count, size_t size)
{
    NEXT(calloc);
    return allocation_fails(count * size) ? NULL : next(count, size);
}

void *realloc(void *bytes, size_t size)
{
    NEXT(realloc);
    return allocation_fails(size) ? NULL : next(bytes, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    NEXT(aligned_alloc);
    return allocation_fails(size) ? NULL : next(alignment, size);
}

int posix_memalign(void **bytes, size_t alignment, size_t size)
{
    NEXT(posix_memalign);
    return allocation_fails(size) ? ENOMEM : next(bytes, alignment, size);
}

int open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return flags & O_CREAT && fails("create", ENOSPC) ? -1 : openat(AT_FDCWD, path, flags, mode);
}

int mkdir(const char *path, mode_t mode)
{
    return fails("mkdir", ENOSPC) ? -1 : mkdirat(AT_FDCWD, path, mode);
}

/* Every write is short, as one on a nearly full disk is. */
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    struct stat facts;
    bool to_file = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    if (to_file && fails("write", ENOSPC))
        return -1;
    return syscall(SYS_write, descriptor, bytes, to_file && size > 64 ? size - 1 : size);
}

/* A spill file is one that has no name. What is read from it comes back with a bit flipped. */
ssize_t pread(int descriptor, void *bytes, size_t size, off_t offset)
{
    struct stat facts;
    ssize_t count = syscall(SYS_pread64, descriptor, bytes, size, offset);
    if (count > 0 && fstat(descriptor, &facts) == 0 && !facts.st_nlink && fails("spill", 0))
        *(unsigned char *)bytes ^= 1;
    return count;
}

/* Open MPI asks too, but by absolute paths. */
int statvfs(const char *path, struct statvfs *disk)
{
    NEXT(statvfs);
    int result = *path != '/' && fails("space", EIO) ? -1 : next(path, disk);
    if (result == 0 && getenv("FAULT_FREE"))
        disk->f_bavail = (unsigned long)setting("FAULT_FREE") / disk->f_frsize;
    return result;
}

int ftruncate(int descriptor, off_t size)
{
    return fails("truncate", EIO) ? -1 : (int)syscall(SYS_ftruncate, descriptor, size);
}

/* No test cuts the power, so none needs to wait for the disk. */
int fsync(int descriptor)
{
    (void)descriptor;
    return fails("fsync", EIO) ? -1 : 0;
}

int rename(const char *from, const char *to)
{
    return fails("rename", EIO) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    return fails("unlink", EIO) ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int flock(int descriptor, int operation)
{
    return fails("flock", ENOLCK) ? -1 : (int)syscall(SYS_flock, descriptor, operation);
}
