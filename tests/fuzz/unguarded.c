/* Stand-ins that the linker's --wrap puts in place of the checksum and the compressor. Nearly every
 * mutation of a real table stops at one of the two; with these it reaches the decoder. */
#include <stdint.h>
#include <string.h>

uint64_t __wrap_XXH3_64bits(const void *bytes, size_t size);
size_t __wrap_ZSTD_compress(void *frame, size_t capacity, const void *bytes, size_t size,
                            int level);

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

/* A zstd frame of one raw block (RFC 8878), which ZSTD_compressBound always has room for. */
size_t __wrap_ZSTD_compress(void *frame, size_t capacity, const void *bytes, size_t size, int level)
{
    (void)capacity, (void)level;
    if (size > 1 << 17)
        return SIZE_MAX; /* an error code */
    uint8_t *out = put_little_endian(frame, 0xfd2fb528, 4);
    *out++ = 0xa0; /* one segment, whose size takes four bytes */
    out = put_little_endian(out, (uint32_t)size, 4);
    out = put_little_endian(out, (uint32_t)size << 3 | 1, 3);
    memcpy(out, bytes, size);
    return (size_t)(out - (uint8_t *)frame) + size;
}
