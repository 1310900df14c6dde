#include "solve/general/store.h"

#include "base/descriptor.h"
#include "base/error.h"
#include "table/container/checksum.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void store_close(chunk_store *store)
{
    if (store->descriptor >= 0)
        close(store->descriptor);
    store->descriptor = -1;
    store->size = 0;
}

/* Returns the file's descriptor and a place in it, or -1 and errno. */
static int make_room(chunk_store *store, size_t size, uint64_t *offset)
{
    pthread_mutex_lock(&store->lock);
    if (store->descriptor < 0) {
        char path[PATH_MAX + 1];
        snprintf(path, sizeof path, "%s/spill-%ld-%p", store->budget->folder, (long)getpid(),
                 (void *)store);
        store->descriptor = mntb_open_descriptor(path, O_RDWR | O_CREAT | O_EXCL);
        if (store->descriptor >= 0)
            unlink(path);
    }
    *offset = store->size;
    store->size += size;
    int descriptor = store->descriptor;
    pthread_mutex_unlock(&store->lock);
    return descriptor;
}

static mntb_status spill(chunk_store *store, const uint8_t *bytes, size_t size, chunk *kept,
                         mntb_error *error)
{
    uint64_t offset;
    int descriptor = make_room(store, size, &offset);
    for (size_t done = 0; done < size;) {
        ssize_t count = descriptor < 0
                            ? -1
                            : pwrite(descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && (errno != EINTR || descriptor < 0))
            return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, errno,
                                    "cannot spill to the folder %s", store->budget->folder);
        done += count < 0 ? 0 : (size_t)count;
    }
    *kept = (chunk){.size = size, .offset = offset, .checksum = mntb_checksum(bytes, size)};
    return MNTB_OK;
}

mntb_status store_keep(chunk_store *store, const void *bytes, size_t size, chunk *kept,
                       mntb_error *error)
{
    *kept = (chunk){0};
    store_budget *budget = store->budget;
    if (!size)
        return MNTB_OK;
    if (budget->folder && atomic_load(&budget->held) + size > budget->limit)
        return spill(store, bytes, size, kept, error);
    if (!(kept->bytes = malloc(size)))
        return mntb_no_memory(error, "the solver");
    memcpy(kept->bytes, bytes, kept->size = size);
    atomic_fetch_add(&budget->held, size);
    return MNTB_OK;
}

mntb_status store_read(chunk_store *store, const chunk *kept, mntb_buffer *scratch,
                       const uint8_t **bytes, mntb_error *error)
{
    *bytes = kept->bytes;
    if (kept->bytes || !kept->size)
        return MNTB_OK;
    scratch->size = 0;
    if (!(*bytes = mntb_buffer_reserve(scratch, kept->size)))
        return mntb_no_memory(error, "the solver");
    size_t done = 0;
    for (ssize_t count = 1; count && done < kept->size; done += count < 0 ? 0 : (size_t)count) {
        count = pread(store->descriptor, scratch->bytes + done, kept->size - done,
                      (off_t)(kept->offset + done));
        if (count < 0 && errno != EINTR)
            return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno,
                                    "cannot read what was spilled to %s", store->budget->folder);
    }
    if (done < kept->size || mntb_checksum(*bytes, done) != kept->checksum)
        return MNTB_FAIL(error, MNTB_UNREADABLE_FILE, "what was spilled to %s came back damaged",
                         store->budget->folder);
    return MNTB_OK;
}

void store_drop(chunk_store *store, chunk *kept)
{
    if (kept->bytes)
        atomic_fetch_sub(&store->budget->held, kept->size);
    free(kept->bytes);
    *kept = (chunk){0};
}
