#include "theory/prove/seal.h"

#include "base/error.h"

#include <xxhash.h>
#include <zstd.h>

enum {
    COMPRESSION_LEVEL = 15
};

static bool put_compressed(mntb_buffer *file, const mntb_buffer *cells)
{
    size_t room = ZSTD_compressBound(cells->size);
    void *frame = mntb_buffer_reserve(file, room);
    if (!frame)
        return false;
    size_t size = ZSTD_compress(frame, room, cells->bytes, cells->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size))
        return false;
    file->size += size;
    return true;
}

mntb_status prove_seal(mntb_buffer *file, mntb_buffer *cells, mntb_error *error)
{
    mntb_buffer_put(file, '\n');
    bool packed = !cells->failed && put_compressed(file, cells);
    mntb_buffer_free(cells);
    if (packed) {
        XXH64_canonical_t sum;
        XXH64_canonicalFromHash(&sum, XXH64(file->bytes, file->size, 0));
        mntb_buffer_append(file, sum.digest, sizeof sum.digest);
    }
    return packed && !file->failed ? MNTB_OK : mntb_no_memory(error, "the certificate");
}
