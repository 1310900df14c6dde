/* A segment is four vectors, which become SSE2 or NEON, and which the compiler makes up elsewhere.
 */
#include "table/codec/general/kernel.h"

typedef uint8_t vector __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

/* A product with this has the sum of a word's bytes in its top byte. */
static const uint64_t ADDS_BYTES = 0x0101010101010101;

static inline vector least(vector a, vector b)
{
    vector result;
#pragma GCC unroll 1
    for (int i = 0; i < 16; i++)
        result[i] = a[i] < b[i] ? a[i] : b[i];
    return result;
}

static inline vector greatest(vector a, vector b)
{
    vector result;
#pragma GCC unroll 1
    for (int i = 0; i < 16; i++)
        result[i] = a[i] < b[i] ? b[i] : a[i];
    return result;
}

static inline uint64_t nonzero_bits(vector bytes)
{
    const vector places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    two_words bits = (two_words)((vector)(bytes != 0) & places);
    return bits[0] * ADDS_BYTES >> 56 | bits[1] * ADDS_BYTES >> 56 << 8;
}

static inline int sum_of(vector bytes)
{
    two_words words = (two_words)bytes;
    return (int)((words[0] + words[1]) * ADDS_BYTES >> 56);
}

static inline size_t store_chosen(uint8_t *out, vector bytes, uint64_t chosen)
{
    size_t count = 0;
    for (; chosen; chosen &= chosen - 1)
        out[count++] = bytes[__builtin_ctzll(chosen)];
    return count;
}

#define KERNEL mntb_portable_encoder
#include "table/codec/general/kernel_body.h"
