/* Stand-ins that the linker's --wrap puts in place of the checksum and the compressor. Nearly every
 * mutation of a real table stops at one of the two; with these it reaches the decoder. */
#include <stdint.h>
#include <string.h>
#include <zstd.h>

uint64_t __wrap_XXH3_64bits(const void *bytes, size_t size);
size_t __wrap_ZSTD_compress(void *frame, size_t capacity, const void *bytes, size_t size,
                            int level);
size_t __wrap_ZSTD_compressStream2(ZSTD_CCtx *context, ZSTD_outBuffer *out, ZSTD_inBuffer *in,
                                   ZSTD_EndDirective end);

uint64_t __wrap_XXH3_64bits(const void *bytes, size_t size)
{
    (void)bytes, (void)size;
    return 0;
}

static uint8_t *put_little_endian(uint8_t *out, uint32_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        *out++ = (uint8_t)(number >> 8 * i);
    return out;
}

/* A zstd frame of raw blocks (RFC 8878), one for each call. Its header holds the size of them all.
 */
size_t __wrap_ZSTD_compressStream2(ZSTD_CCtx *context, ZSTD_outBuffer *out, ZSTD_inBuffer *in,
                                   ZSTD_EndDirective end)
{
    enum {
        FRAME_HEADER = 9,
        BLOCK_HEADER = 3
    };
    static _Thread_local uint8_t *frame; /* NULL between frames */
    static _Thread_local uint32_t total;
    (void)context;
    if (!frame) {
        frame = (uint8_t *)out->dst + out->pos;
        out->pos += FRAME_HEADER;
        total = 0;
    }
    total += (uint32_t)in->size;
    if (in->size > 1 << 17 || out->pos + BLOCK_HEADER + in->size > out->size)
        return SIZE_MAX; /* an error code */
    uint8_t *next = put_little_endian(frame, 0xfd2fb528, 4);
    *next++ = 0xa0; /* one segment, whose size takes four bytes */
    put_little_endian(next, total, 4);
    next = put_little_endian((uint8_t *)out->dst + out->pos,
                             (uint32_t)in->size << 3 | (end == ZSTD_e_end), BLOCK_HEADER);
    if (in->size)
        memcpy(next, in->src, in->size);
    out->pos += BLOCK_HEADER + in->size;
    in->pos = in->size;
    frame = end == ZSTD_e_end ? NULL : frame;
    return 0;
}

size_t __wrap_ZSTD_compress(void *frame, size_t capacity, const void *bytes, size_t size, int level)
{
    (void)level;
    ZSTD_outBuffer out = {frame, capacity, 0};
    size_t failure =
        __wrap_ZSTD_compressStream2(NULL, &out, &(ZSTD_inBuffer){bytes, size, 0}, ZSTD_e_end);
    return failure ? failure : out.pos;
}
