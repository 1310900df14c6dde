/* Numbers of up to 32 bits, end to end and low bits first. Reading or writing one touches the
 * eight bytes from its first. */
#ifndef MNTB_TABLE_CODEC_KRK_BITS_H
#define MNTB_TABLE_CODEC_KRK_BITS_H

#include <stdint.h>
#include <string.h>

static inline uint64_t mntb_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

static inline uint32_t mntb_bits_to_hold(uint32_t number)
{
    return number ? 32 - (uint32_t)__builtin_clz(number) : 0;
}

static inline uint32_t mntb_read_bits(const uint8_t *bytes, uint32_t first_bit, uint32_t width)
{
    uint64_t word;
    memcpy(&word, bytes + first_bit / 8, sizeof word);
    return (uint32_t)(mntb_little_endian(word) >> first_bit % 8 & ((UINT64_C(1) << width) - 1));
}

typedef struct mntb_bit_writer {
    uint8_t *next;  /* the first byte that is not yet full */
    uint64_t bits;  /* already in that byte */
    uint32_t count; /* of those bits */
} mntb_bit_writer;

static inline void mntb_write_bits(mntb_bit_writer *writer, uint32_t number, uint32_t width)
{
    uint64_t bits = writer->bits | (uint64_t)number << writer->count;
    uint64_t word = mntb_little_endian(bits);
    uint32_t count = writer->count + width;
    memcpy(writer->next, &word, sizeof word);
    *writer = (mntb_bit_writer){writer->next + count / 8, bits >> count / 8 * 8, count % 8};
}

#endif
