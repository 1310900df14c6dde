/* Opening files so that they are never mistaken for a standard stream. */
#ifndef MNTB_BASE_DESCRIPTOR_H
#define MNTB_BASE_DESCRIPTOR_H

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* As open(), but never gives 0 to 2: a program that runs with a standard stream closed would
 * take the file for that stream, and print into it. */
static inline int mntb_open_descriptor(const char *path, int flags)
{
    int descriptor = open(path, flags | O_CLOEXEC, 0666);
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), cause = errno;
    close(descriptor);
    errno = cause;
    return higher;
}

#endif
