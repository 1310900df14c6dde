/* A segment is two vectors. */
#include "table/codec/general/kernel.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

typedef uint8_t vector __attribute__((vector_size(32)));

static inline vector least(vector a, vector b)
{
    return (vector)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

static inline vector greatest(vector a, vector b)
{
    return (vector)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

static inline uint64_t nonzero_bits(vector bytes)
{
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(bytes == 0));
}

static inline int sum_of(vector bytes)
{
    __m256i sums = _mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256());
    __m128i two = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
    return (int)(two[0] + two[1]);
}

static inline size_t store_chosen(uint8_t *out, vector bytes, uint64_t chosen)
{
    size_t count = 0;
    for (; chosen; chosen &= chosen - 1)
        out[count++] = bytes[__builtin_ctzll(chosen)];
    return count;
}

#define KERNEL mntb_avx2_encoder
#include "table/codec/general/kernel_body.h"
#endif
