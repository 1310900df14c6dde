/* The kernel for AVX2, in which a segment is two vectors. */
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

static inline vector where_equal(vector a, vector b, vector then, vector otherwise)
{
    return (vector)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)then, (__m256i)(a == b));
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

/* A running count of the chosen bytes says where each comes from, in each half of the vector. */
static inline vector load_chosen(const uint8_t *in, uint64_t chosen)
{
    const __m256i bytes_of_bits =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i bits = _mm256_set1_epi64x((long long)0x8040201008040201);
    __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)chosen), bytes_of_bits);
    __m256i is_chosen = _mm256_cmpeq_epi8(spread & bits, bits);
    vector counts = -(vector)is_chosen;
    counts += (vector)_mm256_slli_si256((__m256i)counts, 1);
    counts += (vector)_mm256_slli_si256((__m256i)counts, 2);
    counts += (vector)_mm256_slli_si256((__m256i)counts, 4);
    counts += (vector)_mm256_slli_si256((__m256i)counts, 8);
    __m256i halves = _mm256_loadu2_m128i(
        (const __m128i *)(in + __builtin_popcountll(chosen & 0xffff)), (const __m128i *)in);
    return (vector)(_mm256_shuffle_epi8(halves, (__m256i)(counts - 1)) & is_chosen);
}

#define KERNEL mntb_avx2_block_kernel
#include "table/codec/general/kernel_body.h"
#endif
