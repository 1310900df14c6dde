/* The kernel for any processor. A segment is four of the compiler's generic vectors, which
 * become SSE2 or NEON, or else plain arithmetic. */
#include "table/codec/general/kernel.h"

#ifdef __AARCH64EL__
#include <arm_neon.h>
#endif

typedef uint8_t vector __attribute__((vector_size(16)));
typedef uint64_t two_words __attribute__((vector_size(16)));

static const vector PLACES = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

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

static inline vector where_equal(vector a, vector b, vector then, vector otherwise)
{
    vector equal = (vector)(a == b);
    return (then & equal) | (otherwise & ~equal);
}

static inline uint64_t nonzero_bits(vector bytes)
{
    two_words bits = (two_words)((vector)(bytes != 0) & PLACES);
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

static inline vector load_chosen(const uint8_t *in, uint64_t chosen)
{
#ifdef __AARCH64EL__
    /* A running count of the chosen bytes says where each comes from. */
    const uint8x16_t zero = vdupq_n_u8(0);
    uint8x16_t is_chosen =
        vtstq_u8(vcombine_u8(vdup_n_u8((uint8_t)chosen), vdup_n_u8((uint8_t)(chosen >> 8))),
                 (uint8x16_t)PLACES);
    uint8x16_t counts = vshrq_n_u8(is_chosen, 7);
    counts += vextq_u8(zero, counts, 15);
    counts += vextq_u8(zero, counts, 14);
    counts += vextq_u8(zero, counts, 12);
    counts += vextq_u8(zero, counts, 8);
    return (vector)(vqtbl1q_u8(vld1q_u8(in), counts - 1) & is_chosen);
#else
    vector bytes = {0};
    for (; chosen; chosen &= chosen - 1)
        bytes[__builtin_ctzll(chosen)] = *in++;
    return bytes;
#endif
}

#define KERNEL mntb_portable_block_kernel
#include "table/codec/general/kernel_body.h"
