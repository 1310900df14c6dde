/* The bytes of a table, from a file or from memory.
 *
 * A small file is copied when it is opened, and a large one is read through its descriptor. Either
 * keeps its contents if it is renamed over or deleted. Where descriptors run short, a large file is
 * opened again for each read, so that there may be any number of tables. */
#ifndef MNTB_TABLE_CONTAINER_FILE_H
#define MNTB_TABLE_CONTAINER_FILE_H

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

typedef struct mntb_file {
    mntb_source source;
    /* One of these three is in use. */
    uint8_t *copy;
    int descriptor;
    char *full_path;
    char name[];
} mntb_file;

/* MNTB_MISSING_TABLE if nothing has that name. */
mntb_status mntb_file_open(const char *path, mntb_file **file, mntb_error *error);

/* NULL if memory has run out. */
mntb_file *mntb_file_from_memory(const void *bytes, size_t size);
void mntb_file_close(mntb_file *file);

#endif
