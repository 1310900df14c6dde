/* The bytes of a table. A file keeps its contents if it is renamed over or deleted, and gives an
 * error, never a signal, if it is cut short. */
#ifndef MNTB_CONTAINER_FILE_H
#define MNTB_CONTAINER_FILE_H

#include <mntb/mntb.h>

/* Where a table's bytes come from. `read` fills all of `bytes` or fails, is never asked for bytes
 * past `size`, and may be called from several threads at once. */
typedef struct mntb_source {
    const char *name; /* for messages */
    uint64_t size;
    void *context;
    mntb_status (*read)(void *context, uint64_t offset, void *bytes, size_t size,
                        mntb_error *error);
} mntb_source;

/* A file up to this size is copied into memory, and a larger one is mapped. If that fails, it is
 * read through its descriptor, or copied after all where descriptors are scarce. */
enum {
    MNTB_FILE_COPY_LIMIT = 32 * 1024
};

typedef struct mntb_file {
    mntb_source source;
    /* At most one of these three is in use. */
    uint8_t *copy;
    uint8_t *mapping;
    int descriptor;
    char name[];
} mntb_file;

/* MNTB_MISSING_TABLE if nothing has that name. */
mntb_status mntb_file_open(const char *path, mntb_file **file, mntb_error *error);
mntb_status mntb_file_from_memory(const void *bytes, size_t size, mntb_file **file,
                                  mntb_error *error);
void mntb_file_close(mntb_file *file);

#endif
